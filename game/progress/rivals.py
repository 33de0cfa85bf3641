"""Adds friends' games to the table of rivals, recomputes their scores, and bounds the table's size."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from game.progress.daily_tries import read_daily_try
from game.progress.personal_bests import list_own_recordings
from game.replay.codec import encode_recording, try_decode_recording
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.rules.daily import find_daily_date, get_daily_config
from game.rules.game_result import GameResult
from game.storage.keys import (
    OWN_DAILY_PREFIX,
    RIVAL_DAILY_PREFIX,
    RIVAL_PREFIX,
    RIVAL_RACE_PREFIX,
    STORAGE_PREFIX,
    derive_id,
)
from game.storage.record_store import RecordStore
from game.storage.result_log import add_outcomes, has_outcome
from game.storage.rival_records import MAX_CODE_LENGTH, RaceOutcome, RivalDaily, RivalRace
from game.storage.slots import RACE_SLOT
from game.tasks import Steps

WEEK_LENGTH_DAYS = 7
MAX_DAILIES_PER_DATE = 30
MAX_DAILIES_PER_NAME_AND_DATE = 3
MAX_RACE_COUNT = 300
MAX_DAILY_TICKS = 300_000  # bounds the cost of one verification
_OUTCOME_RIVAL_RACE = "rival_race"  # logged under a race's game id
_OUTCOME_NAMED = "named"  # logged under the ghost id of an own game whose link can have a name
_OUTCOME_BY_WINNER_INDEX = {0: RaceOutcome.WON, 1: RaceOutcome.LOST, None: RaceOutcome.TIED}

type RivalRecord = RivalDaily | RivalRace


def encode_moves(recording: Recording) -> str:
    """Return the code of `recording` without its claimed score and its details."""
    return encode_recording(Recording(recording.config, 0, recording.last_tick, recording.moves))


def add_link(store: RecordStore, recording: Recording, today: date) -> None:
    """Store a friend's counted daily. Any other game that can be raced adds only its name."""
    if not _is_rival_recording(store, recording):
        return
    name, day = recording.details.player_name, find_daily_date(recording.config)
    if day is None:
        _add_record(store, RivalRace(name, _get_ghost_id(recording), RaceOutcome.NOT_RACED, today), today)
    elif recording.details.is_counted_daily and len(code := encode_moves(recording)) <= MAX_CODE_LENGTH:
        _add_record(store, RivalDaily(name, day, code), today)


def add_race(store: RecordStore, game_id: str, ghost: Recording, result: GameResult, today: date) -> None:
    """Store the `result` of the counted race `game_id`, unless `ghost` has already been raced."""
    if _is_rival_recording(store, ghost) and not has_outcome(store, game_id, _OUTCOME_RIVAL_RACE):
        add_outcomes(store, game_id, _OUTCOME_RIVAL_RACE)
        outcome = _OUTCOME_BY_WINNER_INDEX[result.winner_index]
        _add_record(store, RivalRace(ghost.details.player_name, _get_ghost_id(ghost), outcome, today), today)


def mark_own_recording(store: RecordStore, recording: Recording) -> None:
    """Log `recording` as the player's, so that its link is recognised after it has left the top ten."""
    add_outcomes(store, _get_ghost_id(recording), _OUTCOME_NAMED)


def merge_rival_record(local: object, incoming: RivalRecord) -> RivalRecord | None:
    """Return the record to import, or None. An imported score is discarded, to be recomputed."""
    if not incoming.name:
        return None
    if isinstance(incoming, RivalDaily):
        return None if local else RivalDaily(incoming.name, incoming.day, incoming.code)
    return min(local, incoming) if isinstance(local, RivalRace) else incoming


def list_excess_keys(store: RecordStore, additions: Iterable[RivalRecord], today: date) -> set[str]:
    """Return the keys, among the stored records and `additions`, that exceed a limit.

    The result depends only on the set of records, not on the order in which they arrived. A stored daily of
    a later date is kept, because a change of time zone can move `today` back.
    """
    records, excess_keys = read_rival_records(store), set()
    for addition in additions:
        if isinstance(addition, RivalDaily) and (addition.day - today).days > 1:
            excess_keys.add(addition.key)
        else:
            records[addition.key] = addition
    counts, races = Counter[object](), []
    for key, record in sorted(records.items()):
        if isinstance(record, RivalRace):
            races.append((record.outcome is RaceOutcome.NOT_RACED, today - record.day, key))
        elif (today - record.day).days >= WEEK_LENGTH_DAYS:
            excess_keys.add(key)
        elif record.name:
            is_name_full = counts[record.day, record.name] == MAX_DAILIES_PER_NAME_AND_DATE
            if is_name_full or counts[record.day] == MAX_DAILIES_PER_DATE:
                excess_keys.add(key)
            else:
                counts.update([record.day, (record.day, record.name)])
    return excess_keys | {key for _, _, key in sorted(races)[MAX_RACE_COUNT:]}


def read_rival_records(store: RecordStore) -> dict[str, RivalRecord]:
    records = ((key, store.read_any_record(key)) for key in store.list_keys(RIVAL_PREFIX))
    return {key: record for key, record in records if isinstance(record, RivalDaily | RivalRace)}


def remove_excess_records(store: RecordStore, today: date) -> None:
    for key in list_excess_keys(store, (), today):
        store.remove_record(key)


def evict_rival_record(store: RecordStore) -> bool:
    """Free space by deleting the oldest daily, or else a race. Return whether there was one."""
    for prefix in (RIVAL_DAILY_PREFIX, OWN_DAILY_PREFIX, RIVAL_RACE_PREFIX):
        for key in sorted(store.backend.list_keys(STORAGE_PREFIX + prefix)):
            if store.read_any_record(key.removeprefix(STORAGE_PREFIX)):  # None for a later release's record
                store.backend.remove_key(key)
                return True
    return False


def read_own_daily(store: RecordStore, day: date) -> RivalDaily | None:
    """Return the player's finished try of `day`, with its score if that has been recomputed."""
    daily_try = read_daily_try(store, day)
    if daily_try is None or not 0 < len(daily_try.replay_code) <= MAX_CODE_LENGTH:
        return None
    daily = RivalDaily("", day, daily_try.replay_code)
    stored = store.read_record(daily.key, RivalDaily)
    return stored if stored and stored.code == daily.code else daily


def list_unverified_dailies(store: RecordStore, today: date) -> list[RivalDaily]:
    """Return the dailies to simulate, latest first, including the player's if there is a rival."""
    records = [record for record in read_rival_records(store).values() if record.name]
    dailies = [record for record in records if isinstance(record, RivalDaily)]
    own_dates = (today - timedelta(offset) for offset in range(-1, WEEK_LENGTH_DAYS))
    dailies += filter(None, (read_own_daily(store, day) for day in own_dates if records))
    return sorted(
        (daily for daily in dailies if daily.needs_verification), key=lambda daily: today - daily.day
    )


def verify_daily(store: RecordStore, daily: RivalDaily) -> Steps[None]:
    """Simulate `daily`, and store its score unless its record has been removed in the meantime."""
    recording, score = try_decode_recording(daily.code, get_daily_config(daily.day)), None
    if recording and recording.last_tick <= MAX_DAILY_TICKS:
        runner = ReplayRunner(recording)
        yield from runner.seek_to_limit()
        score = runner.game.score if runner.game.is_over else None
    if not daily.name or store.read_record(daily.key, RivalDaily):
        store.write_record(daily.key, daily._replace(score=score, is_invalid=score is None))


def _get_ghost_id(recording: Recording) -> str:
    """The id depends on the config and the moves alone, so that editing a link's numbers cannot change it."""
    return derive_id(encode_moves(recording._replace(last_tick=0)))


def _is_rival_recording(store: RecordStore, recording: Recording) -> bool:
    """Return whether `recording` is a named, counted, one-player game that someone else has played."""
    config, details = recording.config, recording.details
    if not (details.player_name and recording.moves and config.rules.mode in RACE_SLOT.modes):
        return False
    if details.is_practice or details.inherited_drop_count or details.is_computer_player:
        return False
    ghost_id = _get_ghost_id(recording)
    return not has_outcome(store, ghost_id, _OUTCOME_NAMED) and ghost_id not in map(
        _get_ghost_id, list_own_recordings(store, config)
    )


def _add_record(store: RecordStore, record: RivalRecord, today: date) -> None:
    stored = store.read_any_record(record.key)
    if stored is None or (isinstance(stored, RivalRace) and stored.outcome is RaceOutcome.NOT_RACED):
        excess_keys = list_excess_keys(store, [record], today)
        for key in excess_keys:
            store.remove_record(key)
        if record.key not in excess_keys:
            store.write_record(record.key, record)
