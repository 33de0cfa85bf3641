"""The achievement table. Each row has a statistic, its target value, and optionally a theme to unlock."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from game.progress.daily_tries import read_streak
from game.progress.leaderboards import read_highest_score
from game.progress.statistics import read_statistics
from game.rules.registry import SELECTABLE_MODES
from game.storage.keys import DAILY_PREFIX, STARS_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import DailyTry, LevelStars


class Achievement(NamedTuple):
    name: str
    icon_name: str
    statistic_name: str
    target_value: int = 1
    theme_name: str = ""


ACHIEVEMENTS = (
    Achievement("merge", "cherry", "merges"),
    Achievement("chain3", "strawberry", "chain", 3),
    Achievement("close_call", "grape", "close_call"),
    Achievement("classic1", "orange", "best.classic", 1000, theme_name="picnic"),
    Achievement("pineapple", "pineapple", "grown.pineapple"),
    Achievement("daily", "orange", "games.daily"),
    Achievement("puzzle", "strawberry", "stars"),
    Achievement("busy_drop", "lemon", "busy_drop"),
    Achievement("fever", "dekopon", "fever"),
    Achievement("duel", "apple", "duel.won"),
    Achievement("versus", "grape", "versus.won"),
    Achievement("planet1", "orange", "best.planet", 1000),
    Achievement("race", "peach", "race.won", theme_name="seaside"),
    Achievement("melon", "melon", "grown.melon"),
    Achievement("classic2", "pear", "best.classic", 2000),
    Achievement("streak3", "persimmon", "streak", 3, theme_name="blossom"),
    Achievement("chain5", "apple", "chain", 5, theme_name="snow"),
    Achievement("quick_pineapple", "pineapple", "quick.pineapple"),
    Achievement("stars75", "peach", "stars", 75),
    Achievement("doubler", "grape", "best.doubler", 5000),
    Achievement("marathon", "persimmon", "best.marathon", 3500),
    Achievement("watermelon", "watermelon", "grown.watermelon", theme_name="space"),
    Achievement("gold", "lemon", "gold"),
    Achievement("streak7", "dekopon", "streak", 7),
    Achievement("classic3", "melon", "best.classic", 3000),
    Achievement("duel_hard", "pear", "duel.won_hard"),
    Achievement("planet2", "melon", "best.planet", 2500),
    Achievement("versus_hard", "pineapple", "versus.won_hard"),
    Achievement("quick_watermelon", "watermelon", "quick.watermelon"),
    Achievement("stars180", "melon", "stars", 180),
    Achievement("pair", "watermelon", "pair"),
)


def count_stars(store: RecordStore) -> int:
    return sum(stars.star_count for stars in store.read_records(STARS_PREFIX, LevelStars).values())


def compute_statistics(store: RecordStore) -> Counter[str]:
    """Return the lifetime counters plus the derived `chain`, `best.MODE`, `streak`, `gold` and `stars`."""
    statistics = Counter(read_statistics(store).counters)
    statistics["chain"] = max(length for length in range(20) if statistics[f"chain.{length}"] or not length)
    for mode in SELECTABLE_MODES:
        statistics[f"best.{mode}"] = read_highest_score(store, mode)
    statistics["streak"] = read_streak(store, date.max).longest_length
    statistics["gold"] = sum(
        daily_try.medal == 3 for daily_try in store.read_records(DAILY_PREFIX, DailyTry).values()
    )
    statistics["stars"] = count_stars(store)
    return statistics


def list_unlocked_achievements(statistics: Counter[str]) -> list[Achievement]:
    return [
        achievement
        for achievement in ACHIEVEMENTS
        if statistics[achievement.statistic_name] >= achievement.target_value
    ]
