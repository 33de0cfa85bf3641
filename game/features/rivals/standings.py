"""Derives the table of rivals from the stored records. It uses only scores that this device has simulated."""

from collections import Counter
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from game.progress.daily_tries import is_try_pending
from game.progress.rivals import WEEK_LENGTH_DAYS, encode_moves, read_own_daily, read_rival_records
from game.replay.codec import try_decode_recording
from game.rules.daily import get_daily_config
from game.storage.record_store import RecordStore
from game.storage.rival_records import RaceOutcome, RivalDaily, RivalRace

OWN_NAME = ""  # no link has an empty name, so a friend can share the name that the player has typed
MEDALS = (3, 2, 1)  # gold, silver and bronze


class Standing(NamedTuple):
    """One name's row for one date. `score` is None while it is unverified, invalid or a spoiler."""

    daily: RivalDaily
    score: int | None = None
    rank: int = 0  # from 1; equal scores have equal ranks
    medal: int = 0


class RivalSummary(NamedTuple):
    name: str
    medal_counts: tuple[int, ...]  # in the order of MEDALS
    outcome_counts: Counter[RaceOutcome]


class RivalTable:
    def __init__(self, store: RecordStore, today: date) -> None:
        self._store = store
        self._today = today
        self.week_dates = [today - timedelta(offset) for offset in reversed(range(WEEK_LENGTH_DAYS))]
        self._own_dailies = {day: read_own_daily(store, day) for day in (*self.week_dates, self.tomorrow)}
        records = [record for record in read_rival_records(store).values() if record.name]
        self._races = [record for record in records if isinstance(record, RivalRace)]
        self._dailies = [
            record
            for record in records
            if isinstance(record, RivalDaily) and record.day in self._own_dailies and not self._is_own(record)
        ]
        self.names = {record.name for record in self._dailies} | {race.name for race in self._races}

    @property
    def tomorrow(self) -> date:
        return self._today + timedelta(1)

    @property
    def last_date(self) -> date:
        """Tomorrow if a friend in a later time zone has played it, and otherwise today."""
        return max([self._today, *(daily.day for daily in self._dailies)])

    def is_pending(self, day: date) -> bool:
        return is_try_pending(self._store, day, self._today)

    def list_standings(self, day: date) -> list[Standing]:
        """Return the rows of `day` by rank or, while the player's try is pending, by name with no scores."""
        dailies_by_name: dict[str, RivalDaily] = {}
        for daily in filter(None, (self._own_dailies[day], *self._dailies)):
            if daily.day == day:
                dailies_by_name[daily.name] = min(
                    daily, dailies_by_name.get(daily.name, daily), key=_get_precedence
                )
        dailies = sorted(dailies_by_name.values(), key=lambda daily: (daily.name.casefold(), daily.name))
        if not dailies or self.is_pending(day):
            return [Standing(daily) for daily in dailies]
        scores, rules = [daily.score or 0 for daily in dailies], get_daily_config(day).rules
        standings = [
            Standing(
                daily,
                daily.score,
                1 + sum(score > daily.score for score in scores),
                rules.get_medal(daily.score),
            )
            for daily in dailies
            if daily.score is not None
        ]
        standings.sort(key=lambda standing: standing.rank)
        return standings + [Standing(daily) for daily in dailies if daily.score is None]

    def list_summaries(self) -> list[RivalSummary]:
        """Return a row for the player and for each name, by medals and then by number of races."""
        medal_counts = Counter(
            (standing.daily.name, standing.medal)
            for day in self.week_dates
            for standing in self.list_standings(day)
        )
        outcome_counts = {name: Counter[RaceOutcome]() for name in (OWN_NAME, *self.names)}
        for race in self._races:
            if race.outcome is not RaceOutcome.NOT_RACED:
                outcome_counts[race.name][race.outcome] += 1
        summaries = [
            RivalSummary(name, tuple(medal_counts[name, medal] for medal in MEDALS), outcome_counts[name])
            for name in sorted(outcome_counts, key=lambda name: (name.casefold(), name))
        ]
        return sorted(summaries, key=lambda row: (row.medal_counts, row.outcome_counts.total()), reverse=True)

    def _is_own(self, daily: RivalDaily) -> bool:
        """The player's link from another device is stored as a rival's, until an import brings that try."""
        own_daily = self._own_dailies[daily.day]
        return own_daily is not None and _strip_code(own_daily.code) == daily.code


def _get_precedence(daily: RivalDaily) -> tuple[bool, int, str]:
    """Of one name's valid links for a date the lowest score counts, so a second try cannot improve it.

    An unverified link comes first, because its score may be the lowest.
    """
    return daily.is_invalid, -1 if daily.score is None else daily.score, daily.code


@lru_cache(maxsize=WEEK_LENGTH_DAYS + 1)
def _strip_code(code: str) -> str | None:
    recording = try_decode_recording(code)
    return encode_moves(recording) if recording else None
