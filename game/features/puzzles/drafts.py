"""Stores the editor's drafts."""

from typing import NamedTuple

from game.features.puzzles.level_codec import encode_puzzle
from game.features.puzzles.puzzle import Puzzle
from game.features.puzzles.stored_levels import (
    get_next_sequence_number,
    read_stored_levels,
    try_decode_puzzle,
)
from game.storage.keys import DRAFT_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import StoredLevel
from game.storage.slots import generate_id

MAX_DRAFT_COUNT = 50
_MAX_LISTED_COUNT = 2 * MAX_DRAFT_COUNT  # an import keeps all of its drafts, even beyond MAX_DRAFT_COUNT


class Draft(NamedTuple):
    draft_id: str
    puzzle: Puzzle


def list_drafts(store: RecordStore) -> list[Draft]:
    """Return the drafts, the last saved first. One that this release cannot decode stays stored."""
    levels = list(read_stored_levels(store, DRAFT_PREFIX).items())[:_MAX_LISTED_COUNT]
    return [
        Draft(draft_id, puzzle) for draft_id, level in levels if (puzzle := try_decode_puzzle(level.code))
    ]


def can_add_draft(store: RecordStore) -> bool:
    """Return whether the editor may start another draft. `save_draft` itself never refuses or evicts one."""
    return len(list_drafts(store)) < MAX_DRAFT_COUNT


def save_draft(store: RecordStore, puzzle: Puzzle, previous: Draft | None = None) -> Draft:
    """Store `puzzle` over `previous`, the result of the last save or of `list_drafts`, or as a new draft.

    If another tab has changed `previous`, both versions are kept and the result has a new id. Raise
    LimitError if `puzzle` exceeds a limit.
    """
    code, levels = encode_puzzle(puzzle), read_stored_levels(store, DRAFT_PREFIX)
    draft_id = previous.draft_id if previous else generate_id()
    stored = levels.get(draft_id)
    if previous and stored and stored.code not in (code, encode_puzzle(previous.puzzle)):
        draft_id = generate_id()
    store.write_record(DRAFT_PREFIX + draft_id, StoredLevel(code, get_next_sequence_number(levels)))
    return Draft(draft_id, puzzle)


def delete_draft(store: RecordStore, draft_id: str) -> None:
    store.remove_record(DRAFT_PREFIX + draft_id)
