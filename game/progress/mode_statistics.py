"""The statistics of one mode: its average score, the trend of that, and how often each tier is reached."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.storage.record_types import MAX_RECENT_SCORES, RecentScore, StatisticsRecord

MIN_TREND_GAME_COUNT, MAX_TREND_GAME_COUNT = 2, 10


class Trend(NamedTuple):
    game_count: int  # of the latest games
    average_score: float  # of those games
    earlier_average_score: float  # of all the games before them


class ModeStatistics(NamedTuple):
    game_count: int
    total_score: int
    recent_scores: tuple[int, ...]  # oldest first
    # Omits games from releases that did not store their biggest tier, so its total can be below `game_count`.
    game_count_by_biggest_tier: Counter[int]

    @property
    def average_score(self) -> float:
        return self.total_score / self.game_count

    def compute_trend(self) -> Trend | None:
        """Compare the latest games, at most half of all, with the others. Return None if they are too few."""
        game_count = min(MAX_TREND_GAME_COUNT, len(self.recent_scores), self.game_count // 2)
        if game_count < MIN_TREND_GAME_COUNT:
            return None
        latest_total = sum(self.recent_scores[-game_count:])
        earlier_average = (self.total_score - latest_total) / (self.game_count - game_count)
        return Trend(game_count, latest_total / game_count, earlier_average)

    def count_games_reaching(self, tier: int) -> int:
        return sum(count for biggest, count in self.game_count_by_biggest_tier.items() if biggest >= tier)


def add_finished_game(record: StatisticsRecord, score: RecentScore, biggest_tier: int) -> StatisticsRecord:
    mode, counters = score.mode, Counter(record.counters)
    game_count, total_score = _get_totals(record, mode)
    counters[f"finished.{mode}"], counters[f"points.{mode}"] = game_count + 1, total_score + score.score
    counters[f"biggest.{mode}.{biggest_tier}"] += 1
    recent_scores = [*record.recent_scores, score]
    if len(recent_scores) > MAX_RECENT_SCORES:
        # Evict from the mode that has the most scores, so that every mode keeps a history.
        [(evicted_mode, _)] = Counter(recent.mode for recent in recent_scores).most_common(1)
        game_count, total_score = _get_totals(record._replace(counters=counters), evicted_mode)
        counters[f"finished.{evicted_mode}"], counters[f"points.{evicted_mode}"] = game_count, total_score
        recent_scores.remove(next(recent for recent in recent_scores if recent.mode == evicted_mode))
    return record._replace(counters=dict(counters), recent_scores=tuple(recent_scores))


def compute_mode_statistics(records: Iterable[StatisticsRecord], mode: str) -> ModeStatistics:
    """Combine the records of all devices."""
    game_count = total_score = 0
    recent_scores: list[RecentScore] = []
    tier_counts, tier_prefix = Counter[int](), f"biggest.{mode}."
    for record in records:
        record_game_count, record_total_score = _get_totals(record, mode)
        game_count, total_score = game_count + record_game_count, total_score + record_total_score
        recent_scores += (recent for recent in record.recent_scores if recent.mode == mode)
        for name, count in record.counters.items():
            if name.startswith(tier_prefix) and (tier := name.removeprefix(tier_prefix)).isdecimal():
                tier_counts[int(tier)] += count
    recent_scores.sort(key=lambda recent: recent.date)
    return ModeStatistics(
        game_count, total_score, tuple(recent.score for recent in recent_scores), tier_counts
    )


def _get_totals(record: StatisticsRecord, mode: str) -> tuple[int, int]:
    """Return the number of games in `mode` and their total score.

    A record of an earlier release has no such counters, so its recent scores are all that is known.
    """
    scores = [recent.score for recent in record.recent_scores if recent.mode == mode]
    game_count = record.counters.get(f"finished.{mode}", 0)
    if game_count < len(scores):
        return len(scores), sum(scores)
    return game_count, record.counters.get(f"points.{mode}", 0)
