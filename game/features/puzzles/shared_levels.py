"""Stores the levels that the player has opened from links."""

from game.features.puzzles.stored_levels import get_next_sequence_number, read_stored_levels
from game.storage.keys import KEPT_LEVEL_PREFIX, derive_id
from game.storage.record_store import RecordStore
from game.storage.record_types import StoredLevel

MAX_KEPT_LEVEL_COUNT = 100


def find_kept_level(store: RecordStore, code: str) -> StoredLevel | None:
    level = store.read_record(_get_key(code), StoredLevel)
    return level if level and level.code == code else None


def keep_level(store: RecordStore, code: str, drop_count: int = 0) -> bool:
    """Store the level `code`, and a solution's `drop_count` if it is the lowest. Never evict another level.

    Return False if the level is not in the list, and the list is full or another level has its key.
    """
    key, level = _get_key(code), find_kept_level(store, code)
    if level is None:
        levels = read_stored_levels(store, KEPT_LEVEL_PREFIX)
        if len(levels) >= MAX_KEPT_LEVEL_COUNT or store.read_any_record(key):
            return False
        level = StoredLevel(code, get_next_sequence_number(levels))
    store.write_record(key, level.merge_drop_count(drop_count))
    return True


def _get_key(code: str) -> str:
    """The key depends only on `code`, so tabs and imports do not duplicate a level."""
    return KEPT_LEVEL_PREFIX + derive_id(code)
