"""Estimates the player's strength, on a scale that is the same for every daily.

A strength of 0 is no points, and 1, 2 and 3 are the day's bronze, silver and gold scores. It is linear
between them, and above gold.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from game.progress.daily_tries import list_played_dates, read_daily_try
from game.progress.mode_statistics import compute_mode_statistics
from game.progress.statistics import read_device_statistics
from game.rules.daily import get_daily_config
from game.rules.registry import CLASSIC
from game.storage.record_store import RecordStore

DEFAULT_STRENGTH = 1.0
MIN_STRENGTH, MAX_STRENGTH = 0.5, 4.0
_SAMPLE_SIZE = 5
_MIN_DAILY_COUNT = 3  # with fewer dailies, Classic games complete the sample
# Classic has no medals. These are computed like a daily's, from the medians of `random` and `placer`.
_CLASSIC_MEDAL_SCORES = (1230, 2470, 3720)


def convert_to_strength(score: int, medal_scores: Sequence[int]) -> float:
    thresholds = (0, *medal_scores)
    index = sum(score >= threshold for threshold in medal_scores[:-1])
    return index + (score - thresholds[index]) / (thresholds[index + 1] - thresholds[index])


def convert_to_score(strength: float, medal_scores: Sequence[int]) -> int:
    thresholds = (0, *medal_scores)
    index = min(int(strength), len(medal_scores) - 1)
    return round(thresholds[index] + (strength - index) * (thresholds[index + 1] - thresholds[index]))


def estimate_strength(store: RecordStore) -> float:
    """Return the median strength of the player's latest games, rounded to a tenth."""
    strengths = list(islice(_iter_daily_strengths(store), _SAMPLE_SIZE))
    if len(strengths) < _MIN_DAILY_COUNT:
        scores = compute_mode_statistics(read_device_statistics(store), CLASSIC.mode).recent_scores
        latest_scores = scores[len(strengths) - _SAMPLE_SIZE :]
        strengths += [convert_to_strength(score, _CLASSIC_MEDAL_SCORES) for score in latest_scores]
    if not strengths:
        return DEFAULT_STRENGTH
    strengths.sort()
    median = (strengths[len(strengths) // 2] + strengths[(len(strengths) - 1) // 2]) / 2
    return round(min(max(median, MIN_STRENGTH), MAX_STRENGTH), 1)


def _iter_daily_strengths(store: RecordStore) -> Iterator[float]:
    """Yield the strength of each finished counted try, latest first."""
    for day in reversed(list_played_dates(store)):
        if (daily_try := read_daily_try(store, day)) and not daily_try.open_game_id:
            medal_scores = get_daily_config(day).rules.medal_scores
            yield convert_to_strength(
                daily_try.score, _CLASSIC_MEDAL_SCORES if daily_try.is_classic else medal_scores
            )
