"""Imports a backup in two steps: `plan_import` lists the changes, and `apply_import` writes them."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from typing import NamedTuple

from game.progress.autosave import finish_replaced_try
from game.progress.leaderboards import (
    LEADERBOARD_SIZE,
    get_entry_leaderboard,
    read_entries,
    sort_keys_by_rank,
    trim_leaderboard,
)
from game.progress.merge_rules import MergeSource, RecordChange, apply_change, is_known_finished, plan_change
from game.progress.rivals import list_excess_keys
from game.storage.backup import Backup
from game.storage.keys import SET_ASIDE_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import LeaderboardEntry, LogShard
from game.storage.result_log import OUTCOME_FINISHED, OUTCOME_MIGRATED
from game.storage.rival_records import RivalDaily, RivalRace
from game.storage.save_repository import load_started_save, remove_ended_games
from game.storage.saved_game import SavedGame
from game.storage.schemas import estimate_work, get_write_priority, parse_key
from game.storage.slots import DAILY_SLOT, SLOTS, LeaderboardId, Slot
from game.tasks import SliceBudget, Steps

type SlotGame = tuple[Slot, SavedGame]


class ImportPlan(NamedTuple):
    backup: Backup
    source: MergeSource
    changes: list[RecordChange]
    displaced_entries: list[LeaderboardEntry]  # local entries that imported ones would evict from a top ten
    games_finished_locally: list[SlotGame]  # in progress in the file, but finished on this device
    games_finished_in_file: list[SlotGame]  # in progress on this device, but finished in the file


class ImportOutcome(NamedTuple):
    applied_changes: list[RecordChange]
    is_persisted: bool


def plan_import(store: RecordStore, backup: Backup, today: date) -> Steps[ImportPlan]:
    source = MergeSource(_collect_finished_ids(backup), has_derived_ids=backup.format_version == 1)
    changes, finished_locally, budget = [], [], SliceBudget()
    for key, parsed in backup.records.items():
        if change := plan_change(store, key, parsed, source):
            changes.append(change)
        elif isinstance(saved := parsed.record, SavedGame) and saved.is_started:
            slot = (parse_key(key) or (None, None))[1]
            if slot and key == slot.save_key and is_known_finished(store, saved, source):
                finished_locally.append((slot, saved))
        yield from budget.spend_work(estimate_work(parsed.record))
    changes, displaced_entries = _rank_entries(store, _omit_excess_rivals(store, changes, today))
    changes.sort(
        key=lambda change: (get_write_priority(change.target_key), _get_sequence_number(change.source_key))
    )
    local_saves = ((slot, load_started_save(store, slot)) for slot in SLOTS.values())
    finished_in_file = [
        (slot, saved) for slot, saved in local_saves if saved and saved.record.game_id in source.finished_ids
    ]
    return ImportPlan(backup, source, changes, displaced_entries, finished_locally, finished_in_file)


def apply_import(
    store: RecordStore,
    plan: ImportPlan,
    accepted_changes: Collection[RecordChange],
    get_today: Callable[[], date],
) -> Steps[ImportOutcome]:
    """Apply the non-destructive changes of `plan`, and the destructive ones in `accepted_changes`.

    Each change is planned again first. If another tab has since advanced the game that it would replace, it
    no longer equals the accepted change and is skipped.
    """
    applied_changes, is_persisted, budget = [], True, SliceBudget()
    for planned_change in plan.changes:
        change = plan_change(
            store, planned_change.source_key, plan.backup.records[planned_change.source_key], plan.source
        )
        if change and isinstance(change.new_record, LeaderboardEntry):
            change = change._replace(is_destructive=planned_change.is_destructive)
        if change and (not change.is_destructive or change in accepted_changes):
            if change.target_key == DAILY_SLOT.save_key and isinstance(change.new_record, SavedGame):
                finish_replaced_try(store, change.new_record.record.game_id, get_today)
            applied_changes.append(change)
            is_persisted &= apply_change(store, change)
        yield from budget.spend_work(estimate_work(planned_change.new_record))
    for leaderboard in _group_entries(applied_changes):
        trim_leaderboard(store, leaderboard)
    remove_ended_games(store)
    return ImportOutcome(applied_changes, is_persisted)


def _collect_finished_ids(backup: Backup) -> set[str]:
    shards = [parsed.record for parsed in backup.records.values() if isinstance(parsed.record, LogShard)]
    return {
        game_id
        for shard in shards
        for outcome in (OUTCOME_FINISHED, OUTCOME_MIGRATED)
        for game_id in shard.game_ids.get(outcome, ())
    }


def _omit_excess_rivals(store: RecordStore, changes: list[RecordChange], today: date) -> list[RecordChange]:
    records = (change.new_record for change in changes)
    additions = [record for record in records if isinstance(record, RivalDaily | RivalRace)]
    excess_keys = list_excess_keys(store, additions, today)
    return [change for change in changes if change.target_key not in excess_keys]


def _get_sequence_number(key: str) -> int:
    return int(key.split(":")[2]) if key.startswith(SET_ASIDE_PREFIX) else 0


def _group_entries(changes: Iterable[RecordChange]) -> dict[LeaderboardId, dict[str, LeaderboardEntry]]:
    groups: dict[LeaderboardId, dict[str, LeaderboardEntry]] = {}
    for change in changes:
        if isinstance(entry := change.new_record, LeaderboardEntry):
            groups.setdefault(get_entry_leaderboard(change.target_key, entry), {})[change.target_key] = entry
    return groups


def _rank_entries(
    store: RecordStore, changes: list[RecordChange]
) -> tuple[list[RecordChange], list[LeaderboardEntry]]:
    """Return the changes to keep, and the local leaderboard entries that they would evict.

    An imported entry outside the top ten is omitted. One that would evict a local entry is marked
    destructive.
    """
    is_destructive_by_key, displaced_entries = {}, []
    for leaderboard, incoming_entries in _group_entries(changes).items():
        local_entries = read_entries(store, leaderboard)
        top_keys = sort_keys_by_rank({**incoming_entries, **local_entries})[:LEADERBOARD_SIZE]
        displaced_entries += [
            local_entries[key] for key in sort_keys_by_rank(local_entries) if key not in top_keys
        ]
        for row_index, key in enumerate(
            (key for key in top_keys if key not in local_entries), start=len(local_entries)
        ):
            is_destructive_by_key[key] = row_index >= LEADERBOARD_SIZE
    ranked_changes = [
        change._replace(is_destructive=is_destructive_by_key.get(change.target_key, change.is_destructive))
        for change in changes
        if change.target_key in is_destructive_by_key or not isinstance(change.new_record, LeaderboardEntry)
    ]
    return ranked_changes, displaced_entries
