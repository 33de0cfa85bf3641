"""Queries on each date's counted daily try: whether it can still be played, and its result."""

from datetime import date

from game.progress.leaderboards import read_top_ten
from game.replay.codec import try_decode_recording
from game.rules.daily import Streak, compute_streak, get_daily_config, parse_daily_seed
from game.rules.game_record import GameRecord
from game.rules.registry import RELEASED_RULES
from game.simulation.snapshot import create_initial_snapshot
from game.storage.keys import DAILY_PREFIX, get_daily_key, get_daily_practice_key, get_key_suffix
from game.storage.record_store import RecordStore
from game.storage.record_types import DailyTry
from game.storage.save_repository import load_started_save
from game.storage.saved_game import SavedGame
from game.storage.slots import DAILY_SLOT

ARCHIVE_REVISION_ID = "day"  # the `revision_id` of a finished game returned by `load_daily_result`


def read_daily_try(store: RecordStore, daily_date: date) -> DailyTry | None:
    return store.read_record(get_daily_key(daily_date), DailyTry)


def list_played_dates(store: RecordStore) -> list[date]:
    seeds = filter(str.isdecimal, map(get_key_suffix, store.list_keys(DAILY_PREFIX)))
    return sorted(filter(None, (parse_daily_seed(int(seed)) for seed in seeds)))


def read_streak(store: RecordStore, today: date) -> Streak:
    return compute_streak(list_played_dates(store), today)


def can_be_counted_try(store: RecordStore, daily_date: date, game_id: str | None) -> bool:
    """Return whether the game `game_id` (None for a new game) can be the counted try of `daily_date`."""
    daily_try = read_daily_try(store, daily_date)
    is_available = daily_try is None or daily_try.open_game_id == game_id
    return is_available and store.read_any_record(get_daily_practice_key(daily_date)) is None


def load_unfinished_try(store: RecordStore) -> SavedGame | None:
    saved = load_started_save(store, DAILY_SLOT)
    if saved and (daily_date := saved.record.daily_date) and saved.record.is_counted_daily:
        return saved if can_be_counted_try(store, daily_date, saved.record.game_id) else None
    return None


def is_try_pending(store: RecordStore, daily_date: date | None, today: date) -> bool:
    """Return whether the counted try of `daily_date` can still be played, which rules out practice."""
    if daily_date is None:
        return False
    if (saved := load_unfinished_try(store)) and saved.record.daily_date == daily_date:
        return True
    return daily_date >= today and can_be_counted_try(store, daily_date, game_id=None)


def load_daily_result(store: RecordStore, daily_date: date) -> SavedGame | None:
    """Return the counted try of `daily_date` as a finished game, or None if it is absent or unfinished.

    The snapshot has fruit only if the try is the last daily game that ended.
    """
    daily_try, unfinished_save = read_daily_try(store, daily_date), load_unfinished_try(store)
    if daily_try is None or (unfinished_save and unfinished_save.record.daily_date == daily_date):
        return None
    ended_save = store.read_record(DAILY_SLOT.ended_game_key, SavedGame)
    if (
        ended_save
        and ended_save.record.is_counted_daily
        and (ended_save.record.daily_date, ended_save.snapshot.score) == (daily_date, daily_try.score)
    ):
        return ended_save._replace(revision_id=ARCHIVE_REVISION_ID)
    config = get_daily_config(daily_date)
    if daily_try.is_classic:
        config = config._replace(rules=RELEASED_RULES[0])
    entries = read_top_ten(store, DAILY_SLOT.get_leaderboard_id(config.rules))
    entry = next(
        (entry for entry in entries if (entry.date, entry.score) == (daily_date, daily_try.score)), None
    )
    biggest_tier = min(entry.biggest_tier if entry else daily_try.biggest_tier, config.rules.max_tier)
    snapshot = create_initial_snapshot(config)._replace(
        fruit=(), score=daily_try.score, biggest_tier=biggest_tier, is_over=True
    )
    if recording := try_decode_recording(entry.replay_code if entry else daily_try.replay_code, config):
        snapshot = snapshot._replace(moves=recording.moves, tick=recording.last_tick)
    record = GameRecord(entry.game_id if entry else "0", config, daily_date=daily_date)
    return SavedGame(record, snapshot, ARCHIVE_REVISION_ID)
