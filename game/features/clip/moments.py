"""Rates each drop of a game by its merges, and selects the moments that the slider offers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

MAX_MOMENT_COUNT = 100
_CHAIN_BONUS = 0.1  # the fraction that each merge adds to the rating of its drop
# In fast play one chain spans several drops, so the drops within this many ticks add to a rating.
_NEIGHBOR_TICKS = 120
_NEIGHBOR_WEIGHT = 0.5


class Moment(NamedTuple):
    drop_index: int  # the number of drops before it
    rating: float
    merged_tier: int  # of the biggest fruit that merged before the next drop, or 0 if none did


def list_moments(merge_history: Iterable[tuple[int, int]], drop_times: Sequence[int]) -> list[Moment]:
    """Divide the drops into at most MAX_MOMENT_COUNT equal ranges, and return the best moment of each.

    `merge_history` is that of a `ReplayTimeline`, and `drop_times` those of a `PlaybackSchedule`.
    """
    drop_count = len(drop_times)
    tiers_by_drop: list[list[int]] = [[] for _ in drop_times]
    for tier, previous_drop_count in merge_history:
        tiers_by_drop[max(0, previous_drop_count - 1)].append(tier)
    ratings = [sum(2**tier for tier in tiers) * (1 + _CHAIN_BONUS * len(tiers)) for tiers in tiers_by_drop]
    prefix_sums = [0, *accumulate(ratings)]
    moments = []
    for index, (time, rating) in enumerate(zip(drop_times, ratings, strict=True)):
        first_index = bisect_left(drop_times, time - _NEIGHBOR_TICKS)
        end_index = bisect_right(drop_times, time + _NEIGHBOR_TICKS)
        neighbor_rating = prefix_sums[end_index] - prefix_sums[first_index] - rating
        total_rating = rating + _NEIGHBOR_WEIGHT * min(rating, neighbor_rating)
        moments.append(Moment(index, total_rating, max(tiers_by_drop[index], default=0)))
    range_count = min(drop_count, MAX_MOMENT_COUNT)
    ranges = (
        moments[index * drop_count // range_count : (index + 1) * drop_count // range_count]
        for index in range(range_count)
    )
    return [candidates[find_best_index(candidates)] for candidates in ranges]


def find_best_index(moments: Sequence[Moment]) -> int:
    """Return the index of the highest rating. The latest wins a tie, because its bowl is fuller."""
    return max(range(len(moments)), key=lambda index: (moments[index].rating, index))
