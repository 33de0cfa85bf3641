"""Conflict resolution: plans how an imported or migrated record changes the local store."""

from collections.abc import Container
from typing import NamedTuple

from game.progress.daily_tries import can_be_counted_try, read_daily_try
from game.progress.leaderboards import get_entry_leaderboard, read_entries
from game.progress.personal_bests import list_own_recordings
from game.progress.rivals import merge_rival_record
from game.rules.game_record import GameRecord, PracticeReason
from game.rules.registry import CLASSIC
from game.simulation.moves import is_move_prefix
from game.storage.keys import DAILY_PREFIX, DRAFT_PREFIX, SET_ASIDE_PREFIX, derive_id, get_key_suffix
from game.storage.migrations import compute_fingerprints
from game.storage.record_store import RecordStore
from game.storage.record_types import (
    BestScore,
    DailyTry,
    LeaderboardEntry,
    LevelStars,
    LogShard,
    Marker,
    SavedMatch,
    Settings,
    StatisticsRecord,
    StoredLevel,
)
from game.storage.result_log import OUTCOME_UNCOUNTED, has_ended, merge_shards
from game.storage.rival_records import RivalDaily, RivalRace
from game.storage.save_repository import add_set_aside_game, find_set_aside_game, load_save, load_started_save
from game.storage.saved_game import SavedGame
from game.storage.schemas import ParsedRecord, StoredRecord, parse_key
from game.storage.slots import DAILY_SLOT, Slot
from game.storage.validation import JsonObject


class MergeSource(NamedTuple):
    """Properties of the export or format 1 store that an incoming record comes from."""

    finished_ids: Container[str] = ()
    # True for a format 1 export, where copies of one game can get different ids.
    has_derived_ids: bool = False


class RecordChange(NamedTuple):
    source_key: str
    target_key: str  # the bare SET_ASIDE_PREFIX means that `apply_change` allocates a set-aside key
    slot: Slot | None
    old_record: StoredRecord | None
    new_record: StoredRecord
    unknown_fields: JsonObject
    is_destructive: bool = False  # `new_record` would overwrite local data that it does not include

    @property
    def is_set_aside(self) -> bool:
        return self.target_key.startswith(SET_ASIDE_PREFIX)


def plan_change(
    store: RecordStore, key: str, parsed: ParsedRecord, source: MergeSource
) -> RecordChange | None:
    parsed_key, incoming = parse_key(key), parsed.record
    if parsed_key is None or not parsed_key.schema.is_exported:
        return None
    change = RecordChange(key, key, parsed_key.slot, None, incoming, parsed.unknown_fields)
    if isinstance(incoming, SavedGame) and change.slot:
        return _plan_save_change(store, change, change.slot, incoming, source)
    if isinstance(incoming, SavedMatch):
        return _plan_match_change(store, change, incoming, source)
    local = store.read_any_record(key)
    if isinstance(local, StoredLevel) and isinstance(incoming, StoredLevel) and local.code != incoming.code:
        return _plan_draft_copy(store, change, incoming) if key.startswith(DRAFT_PREFIX) else None
    if (merged := _merge_record(store, key, local, incoming, source)) is None or merged == local:
        return None
    return change._replace(old_record=local, new_record=merged, is_destructive=isinstance(merged, Settings))


def apply_change(store: RecordStore, change: RecordChange) -> bool:
    """Write `change.new_record`, and return whether the backend accepted it."""
    if change.is_set_aside and change.slot and isinstance(change.new_record, SavedGame):
        return add_set_aside_game(store, change.slot, change.new_record, change.unknown_fields)
    return store.write_record(change.target_key, change.new_record, change.unknown_fields)


def is_known_finished(store: RecordStore, saved: SavedGame, source: MergeSource) -> bool:
    record, moves = saved.record, saved.snapshot.moves
    if has_ended(store, record.game_id) or record.game_id in source.finished_ids:
        return True
    if not source.has_derived_ids or record.is_practice:
        return False
    return any(is_move_prefix(moves, own.moves) for own in list_own_recordings(store, record.config))


def _merge_record(
    store: RecordStore, key: str, local: StoredRecord | None, incoming: StoredRecord, source: MergeSource
) -> StoredRecord | None:
    match local, incoming:
        case _, Settings():
            return None if incoming == (local or Settings()) else incoming
        case BestScore(), BestScore():
            return max(local, incoming)
        case LevelStars(), LevelStars():
            return max(local, incoming)
        case StoredLevel(), StoredLevel():
            return local.merge_drop_count(incoming.best_drop_count)
        case StatisticsRecord(), StatisticsRecord():
            return incoming if incoming.revision > local.revision else None
        case DailyTry(), DailyTry():
            return _merge_daily_tries(store, local, incoming, source)
        case LogShard() | None, LogShard():
            # Skip OUTCOME_UNCOUNTED, so that a game abandoned on one device can be continued on another.
            counted = {
                outcome: ids for outcome, ids in incoming.game_ids.items() if outcome != OUTCOME_UNCOUNTED
            }
            return merge_shards(local, LogShard(counted)) if counted else None
        case _, RivalDaily() | RivalRace():
            return merge_rival_record(local, incoming)
        case None, LeaderboardEntry():
            return None if _is_duplicate_result(store, key, incoming) else incoming
        case None, Marker():
            # Ignore another device's practice marker if this device has started that date's try.
            return None if store.read_any_record(DAILY_PREFIX + get_key_suffix(key)) else incoming
    return incoming if local is None else None


def _plan_draft_copy(store: RecordStore, change: RecordChange, incoming: StoredLevel) -> RecordChange | None:
    """Add a draft that differs from the local one as a copy. Its derived id makes the import idempotent."""
    copy_key = DRAFT_PREFIX + derive_id(incoming.code)
    return None if store.read_any_record(copy_key) else change._replace(target_key=copy_key)


def _plan_match_change(
    store: RecordStore, change: RecordChange, incoming: SavedMatch, source: MergeSource
) -> RecordChange | None:
    def is_finished(saved: SavedMatch) -> bool:
        return has_ended(store, saved.match_id) or saved.match_id in source.finished_ids

    local = store.read_record(change.target_key, SavedMatch)
    if is_finished(incoming):
        return None
    if local is None or is_finished(local):
        return change
    if local.match_id != incoming.match_id:
        return change._replace(old_record=local, is_destructive=True)
    return change._replace(old_record=local) if incoming.elapsed_ticks > local.elapsed_ticks else None


def _merge_daily_tries(
    store: RecordStore, local: DailyTry, incoming: DailyTry, source: MergeSource
) -> DailyTry:
    """Return `local`, unless `incoming` is a later state of the same try."""
    game_id = local.open_game_id
    if not game_id or has_ended(store, game_id):
        return local
    if incoming.open_game_id == game_id:
        return incoming if incoming.score > local.score else local
    return incoming if game_id in source.finished_ids else local


def _is_duplicate_result(store: RecordStore, key: str, entry: LeaderboardEntry) -> bool:
    """Return whether the store already has a result for `entry.game_id`, or for a daily's `entry.date`.

    Format 1 could record one game or date twice. Its entries, whose keys do not end in their game ids, are
    all kept.
    """
    leaderboard = get_entry_leaderboard(key, entry)
    for other_key, other_entry in read_entries(store, leaderboard).items():
        if other_entry.game_id == entry.game_id and entry.game_id in map(get_key_suffix, (key, other_key)):
            return True
    daily_try = read_daily_try(store, entry.date) if leaderboard.slot is DAILY_SLOT else None
    if daily_try is None or daily_try.open_game_id == entry.game_id or entry.mode == CLASSIC.mode:
        return False
    return daily_try.score != entry.score or any(
        other_entry.date == entry.date for other_entry in read_entries(store, leaderboard).values()
    )


def _plan_save_change(
    store: RecordStore, change: RecordChange, slot: Slot, incoming: SavedGame, source: MergeSource
) -> RecordChange | None:
    # A set-aside game was never finished, so do not match it to a finished game by its first drops.
    if change.is_set_aside:
        source = source._replace(has_derived_ids=False)
    if is_known_finished(store, incoming, source):
        return None
    if not incoming.is_started:
        return change if _can_import_series(store, slot, incoming.record, source) else None
    record, local = incoming.record, load_started_save(store, slot)
    if local and local.record.game_id in source.finished_ids:
        local = None
    if local and _is_same_game(local, incoming, source):
        if _is_continuation(local, incoming):
            return None
        is_diverged = not _is_continuation(incoming, local)
        # Choosing between two branches of a counted daily would amount to a second try.
        if is_diverged and record.is_counted_daily:
            return None
        incoming = incoming._replace(record=record._replace(game_id=local.record.game_id))
        return change._replace(
            target_key=slot.save_key, old_record=local, new_record=incoming, is_destructive=is_diverged
        )
    if (
        (daily_date := record.daily_date)
        and record.is_counted_daily
        and not can_be_counted_try(store, daily_date, record.game_id)
    ):
        practice_record = record._replace(
            game_id=derive_practice_id(incoming), practice_reason=PracticeReason.DAILY_REPEAT
        )
        return _plan_save_change(
            store,
            change._replace(target_key=SET_ASIDE_PREFIX),
            slot,
            incoming._replace(record=practice_record),
            source,
        )
    change = change._replace(new_record=incoming)
    if game := find_set_aside_game(store, record.game_id):
        set_aside = store.read_record(game.key, SavedGame)
        is_ahead = (
            set_aside and _is_continuation(incoming, set_aside) and not _is_continuation(set_aside, incoming)
        )
        return change._replace(target_key=game.key) if is_ahead else None
    return (
        change if change.is_set_aside else change._replace(old_record=local, is_destructive=local is not None)
    )


def _can_import_series(store: RecordStore, slot: Slot, incoming: GameRecord, source: MergeSource) -> bool:
    """Return whether the unstarted game `incoming` has a duel series, and would replace no local progress."""
    if not incoming.series_tally.game_count:
        return False
    local = load_save(store, slot)
    if local is None or local.record.game_id in source.finished_ids:
        return True
    return not local.is_started and incoming.supersedes_series(local.record)


def derive_practice_id(saved: SavedGame) -> str:
    """Derive an id from the first drop of `saved`, a daily that cannot be the counted try.

    A separate id is needed because every format 1 try of one date converts to the same id.
    """
    return derive_id(compute_fingerprints(saved.record.config, saved.snapshot.moves)[0])


def _is_same_game(local: SavedGame, incoming: SavedGame, source: MergeSource) -> bool:
    if local.record.game_id == incoming.record.game_id:
        return True
    is_same_start = local.record._replace(game_id="") == incoming.record._replace(game_id="")
    return (
        source.has_derived_ids
        and is_same_start
        and (_is_continuation(local, incoming) or _is_continuation(incoming, local))
    )


def _is_continuation(later: SavedGame, earlier: SavedGame) -> bool:
    """Return whether `later` is the same state as `earlier`, or a state reached by continuing it."""
    return is_move_prefix(earlier.snapshot.moves, later.snapshot.moves) and (
        earlier.snapshot.tick <= later.snapshot.tick
        or not is_move_prefix(later.snapshot.moves, earlier.snapshot.moves)
    )
