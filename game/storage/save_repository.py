"""Loads saves from slots and manages set-aside games. The loaders skip games in the result log."""

from typing import NamedTuple

from game.storage.keys import SET_ASIDE_PREFIX
from game.storage.record_store import RecordStore
from game.storage.result_log import has_ended
from game.storage.saved_game import SavedGame
from game.storage.slots import SLOTS, Slot
from game.storage.validation import JsonObject

# Replacing a race evicts the oldest set-aside game at this limit. Imports and migrations may exceed it.
MAX_SET_ASIDE_PER_SLOT = 10


class SetAsideGame(NamedTuple):
    """The components of a set-aside game's key, so that games can be listed without parsing their saves."""

    sequence_number: int
    key: str
    game_id: str
    slot: Slot


def load_save(store: RecordStore, slot: Slot) -> SavedGame | None:
    saved = store.read_record(slot.save_key, SavedGame)
    return saved if saved and not has_ended(store, saved.record.game_id) else None


def load_started_save(store: RecordStore, slot: Slot) -> SavedGame | None:
    """Return the save in `slot` if it has a human's drop and has not ended."""
    saved = load_save(store, slot)
    return saved if saved and saved.is_started else None


def find_slot_with_started_game(store: RecordStore) -> Slot | None:
    return next((slot for slot in SLOTS.values() if load_started_save(store, slot)), None)


def list_set_aside_games(store: RecordStore, slot: Slot | None = None) -> list[SetAsideGame]:
    """Return the set-aside games of `slot`, or of every slot if it is None, newest first."""
    games = []
    for key in store.list_keys(SET_ASIDE_PREFIX + (f"{slot.name}:" if slot else "")):
        match key.split(":"):
            case [_, slot_name, sequence_number, game_id] if (
                slot_name in SLOTS and sequence_number.isdecimal()
            ):
                games.append(SetAsideGame(int(sequence_number), key, game_id, SLOTS[slot_name]))
    return sorted(games, reverse=True)


def find_set_aside_game(store: RecordStore, game_id: str) -> SetAsideGame | None:
    return next((game for game in list_set_aside_games(store) if game.game_id == game_id), None)


def remove_set_aside_game(store: RecordStore, game_id: str) -> None:
    if game := find_set_aside_game(store, game_id):
        store.remove_record(game.key)


def remove_ended_games(store: RecordStore) -> None:
    """Delete each save whose id is in the result log, as after an import or a migration."""
    for slot in SLOTS.values():
        if store.read_any_record(slot.save_key) and load_save(store, slot) is None:
            store.remove_record(slot.save_key)
    for game in list_set_aside_games(store):
        if has_ended(store, game.game_id):
            store.remove_record(game.key)


def find_game_to_evict(store: RecordStore, slot: Slot) -> SetAsideGame | None:
    """Return the oldest set-aside game of `slot` if it has MAX_SET_ASIDE_PER_SLOT or more."""
    games = list_set_aside_games(store, slot)
    return games[-1] if len(games) >= MAX_SET_ASIDE_PER_SLOT else None


def add_set_aside_game(store: RecordStore, slot: Slot, saved: SavedGame, unknown_fields: JsonObject) -> bool:
    """Store `saved` as a set-aside game, replacing any with its id. Return whether it was persisted."""
    return store.write_record(_allocate_set_aside_key(store, slot, saved), saved, unknown_fields)


def set_aside_save(store: RecordStore, slot: Slot) -> bool:
    """Move the started game in `slot`, if any, to a set-aside key. Return False if the store is full."""
    saved = load_started_save(store, slot)
    return saved is None or store.move_record(slot.save_key, _allocate_set_aside_key(store, slot, saved))


def restore_set_aside_game(store: RecordStore, game: SetAsideGame) -> bool:
    """Move `game` into its slot, setting aside the game there. Return False if the store is full."""
    return set_aside_save(store, game.slot) and store.move_record(game.key, game.slot.save_key)


def _allocate_set_aside_key(store: RecordStore, slot: Slot, saved: SavedGame) -> str:
    games, game_id = list_set_aside_games(store), saved.record.game_id
    new_key = f"{SET_ASIDE_PREFIX}{slot.name}:{games[0].sequence_number + 1 if games else 1}:{game_id}"
    return next((game.key for game in games if game.game_id == game_id), new_key)
