"""Determines whether a tab's game still owns its slot. Another tab or an import can change that."""

from enum import Enum, auto

from game.progress.daily_tries import read_daily_try
from game.rules.game_record import GameRecord
from game.storage.record_store import RecordStore
from game.storage.result_log import has_ended
from game.storage.save_repository import load_save
from game.storage.slots import DAILY_SLOT, Slot


class SlotOwnership(Enum):
    OWNED = auto()  # the slot has this revision of this game, or no started game
    MOVED_ON = auto()  # the slot has another revision of this game
    ENDED = auto()  # this game was finished or abandoned, or its duel series has advanced without it
    REPLACED = auto()  # the slot has a different started game, and this game has started too
    TAKEN = auto()  # the slot has a different started game, and this game has not started


def get_ownership(
    store: RecordStore, slot: Slot, record: GameRecord, revision_id: str, *, is_started: bool
) -> SlotOwnership:
    """Compare the game `record` at `revision_id` with the save in `slot`.

    `is_started` is whether this game has been saved with a human's drop.
    """
    if has_ended(store, record.game_id):
        return SlotOwnership.ENDED
    stored = load_save(store, slot)
    if stored and stored.is_started:
        stored_record = stored.record
        if stored_record.game_id == record.game_id:
            return SlotOwnership.OWNED if stored.revision_id == revision_id else SlotOwnership.MOVED_ON
        if is_started:
            return SlotOwnership.REPLACED
        is_same_start = stored_record.config == record.config and (
            slot is DAILY_SLOT or stored_record.players == record.players
        )
        return SlotOwnership.MOVED_ON if is_same_start else SlotOwnership.TAKEN
    # A missing save was cleared or damaged, so this tab still owns the slot and rewrites it.
    if is_started:
        return SlotOwnership.ENDED if stored else SlotOwnership.OWNED
    if stored and stored.record.supersedes_series(record):
        return SlotOwnership.ENDED
    daily_date = record.daily_date if record.is_counted_daily else None
    daily_try = read_daily_try(store, daily_date) if daily_date else None
    return (
        SlotOwnership.ENDED if daily_try and daily_try.open_game_id != record.game_id else SlotOwnership.OWNED
    )
