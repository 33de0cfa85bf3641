"""A daily's recap: one character for the highlight of each segment of its drops, and one for its ending.

A fruit is its tier as a hex digit. Stored recaps use these characters, so they must not change.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.rules.game_result import EndReason

NO_MERGE, LONG_CHAIN, CLOSE_CALL, OVERFLOW, FINISHED_BY_PLAYER = "-", "L", "W", "X", "F"
MAX_SEGMENT_COUNT = 7
RECAP_PATTERN = f"[-0-9aLWXF]{{0,{MAX_SEGMENT_COUNT + 1}}}"
MIN_SEGMENT_DROPS = 5  # the merge of a shorter segment could reveal a fruit of the sequence
MIN_CHAIN_LENGTH = 4


class DropOutcome(NamedTuple):
    """What happened between one drop and the next."""

    merged_tier: int = 0  # of the biggest fruit that a merge created, or 0 if there was no merge
    chain_length: int = 0
    has_close_call: bool = False  # an overflow warning ended before its timeout


def create_recap(outcomes: Sequence[DropOutcome], end_reason: EndReason) -> str:
    """Return the recap of a game with one of `outcomes` for each drop."""
    segment_count = min(len(outcomes) // MIN_SEGMENT_DROPS, MAX_SEGMENT_COUNT)
    boundaries = [len(outcomes) * index // max(segment_count, 1) for index in range(segment_count + 1)]
    segments = [
        DropOutcome(*map(max, zip(*outcomes[start:end], strict=True))) for start, end in pairwise(boundaries)
    ]
    tiers = [segment.merged_tier for segment in segments]
    highlights = (
        _select_highlight(segment, has_biggest_fruit=index == tiers.index(max(tiers)))
        for index, segment in enumerate(segments)
    )
    return "".join(highlights) + (OVERFLOW if end_reason is EndReason.OVERFLOW else FINISHED_BY_PLAYER)


def _select_highlight(segment: DropOutcome, *, has_biggest_fruit: bool) -> str:
    if not has_biggest_fruit:
        if segment.has_close_call:
            return CLOSE_CALL
        if segment.chain_length >= MIN_CHAIN_LENGTH:
            return LONG_CHAIN
    return f"{segment.merged_tier:x}" if segment.merged_tier else NO_MERGE
