"""The daily game: one config for each calendar date, and the streak of dates played."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from game.rules.game_config import GameConfig
from game.rules.registry import DAILY_VARIANTS, find_rules

FORGIVENESS_PERIOD_DAYS = 7  # a streak survives one missed date in any period of this length
FIRST_LAYOUT_DATE = date(2027, 2, 1)  # a Monday. Every earlier date has version 1 of its weekday's variant
# The rules version for each day of a cycle that starts on `FIRST_LAYOUT_DATE`. Stored results and links are
# matched to dates by it, so it must never change: a new schedule needs a later first date of its own.
_VERSION_CYCLE = (
    *(2, 1, 2, 1, 2, 1, 2),
    *(2, 2, 1, 1, 1, 3, 1),
    *(2, 1, 1, 3, 1, 1, 3),
    *(2, 3, 1, 2, 1, 2, 1),
    *(2, 1, 3, 1, 3, 1, 1),
)


class Streak(NamedTuple):
    current_length: int  # number of dates played; a forgiven date is not counted
    longest_length: int
    forgiven_dates: tuple[date, ...]


def get_daily_seed(day: date) -> int:
    """Return the date as a number, so 4 January 2027 is 20270104. This mapping must never change."""
    return day.year * 10_000 + day.month * 100 + day.day


def parse_daily_seed(seed: int) -> date | None:
    """Return the date whose daily seed is `seed`, or None if `seed` is not a valid YYYYMMDD."""
    try:
        return date(seed // 10_000, seed // 100 % 100, seed % 100)
    except (ValueError, OverflowError):
        return None


def get_daily_config(day: date) -> GameConfig:
    day_offset = (day - FIRST_LAYOUT_DATE).days
    version = _VERSION_CYCLE[day_offset % len(_VERSION_CYCLE)] if day_offset >= 0 else 1
    rules = find_rules(DAILY_VARIANTS[day.weekday()].mode, version)
    assert rules
    return GameConfig(rules, get_daily_seed(day))


def find_daily_date(config: GameConfig) -> date | None:
    """Return the date whose daily config equals `config`, or None if there is none."""
    day = parse_daily_seed(config.seed)
    return day if day and get_daily_config(day) == config else None


def compute_streak(played_dates: Iterable[date], today: date) -> Streak:
    """Compute the streak. Dates after `today` are ignored, and an unplayed `today` is not a miss."""
    length = longest_length = 0
    forgiven_dates: list[date] = []
    dates = sorted(day for day in set(played_dates) if day <= today)
    for index, day in enumerate(dates):
        length += 1
        longest_length = max(longest_length, length)
        next_date = dates[index + 1] if index + 1 < len(dates) else today
        missed_count = (next_date - day).days - 1
        if missed_count == 1 and _can_forgive(day + timedelta(1), forgiven_dates):
            forgiven_dates.append(day + timedelta(1))
        elif missed_count > 0:
            length = 0
    return Streak(length, longest_length, tuple(forgiven_dates))


def _can_forgive(missed_date: date, forgiven_dates: list[date]) -> bool:
    return not forgiven_dates or (missed_date - forgiven_dates[-1]).days >= FORGIVENESS_PERIOD_DAYS
