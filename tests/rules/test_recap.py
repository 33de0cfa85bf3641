"""A daily's recap: the division into segments, the choice of each highlight, and the ending."""

import re

import pytest

from game.rules.game_result import EndReason
from game.rules.recap import RECAP_PATTERN, DropOutcome, create_recap


def create_outcomes(*segment_outcomes):
    """Return five drops for each of `segment_outcomes`, of which only the third has that outcome."""
    padding = [DropOutcome()] * 2
    return [outcome for middle in segment_outcomes for outcome in (*padding, middle, *padding)]


def test_a_close_call_overrides_a_long_chain_which_overrides_the_merged_fruit():
    outcomes = create_outcomes(
        DropOutcome(),
        DropOutcome(3, 3),
        DropOutcome(5, 4),
        DropOutcome(5, 4, has_close_call=True),
        DropOutcome(10, 1),
    )
    assert create_recap(outcomes, EndReason.OVERFLOW) == "-3LWaX"


def test_the_first_segment_with_the_biggest_fruit_always_has_that_fruit():
    outcomes = create_outcomes(*[DropOutcome(8, 5, has_close_call=True)] * 2)
    assert create_recap(outcomes, EndReason.FINISHED_BY_PLAYER) == "8WF"


@pytest.mark.parametrize(("drop_count", "expected_length"), [(0, 1), (4, 1), (9, 2), (35, 8), (2000, 8)])
def test_a_segment_has_at_least_five_drops_and_a_recap_at_most_eight_characters(drop_count, expected_length):
    recap = create_recap([DropOutcome(2, 1)] * drop_count, EndReason.OVERFLOW)
    assert len(recap) == expected_length
    assert re.fullmatch(RECAP_PATTERN, recap)
