"""After a crash, determines whether a save caused it. A save is set aside only if that is reproduced."""

from collections.abc import Callable

from game.storage.backend import KeyValueStore, MemoryStore
from game.storage.keys import CRASH_CHECK_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import Marker
from game.storage.save_repository import load_started_save, set_aside_save
from game.storage.saved_game import SavedGame, create_initial_save
from game.storage.slots import SLOTS, Slot

type TrialRunner = Callable[[KeyValueStore, str], None]
"""Plays a few frames of the game that a URL opens from a store."""


def quarantine_crashing_saves(store: RecordStore, run_trial: TrialRunner) -> list[Slot]:
    """A save is the cause if it crashes on its own, and a new game with the same config does not."""
    crashing_slots = []
    fatal_trial = store.read_record(CRASH_CHECK_KEY, Marker)
    for slot in SLOTS.values():
        if (saved := load_started_save(store, slot)) is None:
            continue
        trial = Marker(f"{slot.name}_{saved.revision_id}")
        if fatal_trial != trial:
            if _does_crash(run_trial, slot, create_initial_save(saved.record)):
                continue
            # A WebAssembly trap ends Python at once, so the next start finds this record as `fatal_trial`.
            store.write_record(CRASH_CHECK_KEY, trial)
            has_crashed = _does_crash(run_trial, slot, saved)
            store.remove_record(CRASH_CHECK_KEY)
            # One crash may be caused by the device, so it must happen twice.
            if not has_crashed or not _does_crash(run_trial, slot, saved):
                continue
        if not set_aside_save(store, slot):
            store.lock_key(slot.save_key)
        crashing_slots.append(slot)
    store.remove_record(CRASH_CHECK_KEY)
    return crashing_slots


def _does_crash(run_trial: TrialRunner, slot: Slot, saved: SavedGame) -> bool:
    store = RecordStore(MemoryStore(), lambda message_key: None)
    store.write_record(slot.save_key, saved)
    try:
        run_trial(store.backend, str(slot.get_url(saved.record)))
    except Exception:
        return True
    return False
