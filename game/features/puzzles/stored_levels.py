"""Reads the `StoredLevel` records under one key prefix, which are the drafts or the kept levels."""

from functools import lru_cache

from game.features.puzzles.level_codec import decode_puzzle
from game.features.puzzles.puzzle import Puzzle
from game.replay.frames import LinkError
from game.storage.keys import get_key_suffix
from game.storage.record_store import RecordStore
from game.storage.record_types import StoredLevel


def read_stored_levels(store: RecordStore, prefix: str) -> dict[str, StoredLevel]:
    """Return the records by id, the latest first."""
    items = store.read_records(prefix, StoredLevel).items()
    return {
        get_key_suffix(key): level for key, level in sorted(items, key=lambda item: -item[1].sequence_number)
    }


def get_next_sequence_number(levels: dict[str, StoredLevel]) -> int:
    return 1 + max((level.sequence_number for level in levels.values()), default=0)


@lru_cache(maxsize=256)
def try_decode_puzzle(code: str) -> Puzzle | None:
    """Return None if `code` is invalid, or only a later release can decode it."""
    try:
        return decode_puzzle(code)
    except LinkError:
        return None
