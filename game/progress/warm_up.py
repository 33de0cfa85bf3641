"""Runs the code of a drop before the player's first one.

A browser compiles each WebAssembly function on its first call, and cffi resolves each C function on its first
use. Both would otherwise happen in the frame of the first drop.
"""

from collections.abc import Callable
from datetime import date

from game.progress.autosave import Autosave
from game.rules.registry import CLASSIC
from game.storage.backend import MemoryStore
from game.storage.record_store import RecordStore
from game.storage.saved_game import create_initial_save
from game.storage.slots import SLOTS


def simulate_first_drop(get_today: Callable[[], date]) -> None:
    """Drop a fruit in a temporary game, run one tick, and save the game to a temporary store."""
    slot = SLOTS[CLASSIC.mode]
    record = slot.create_next_record(get_today())
    assert record
    store = RecordStore(MemoryStore(), show_warning=lambda _message_key: None)
    autosave = Autosave(store, slot, create_initial_save(record), get_today)
    autosave.game.request_drop()
    autosave.game.step()
    for event in autosave.game.drain_events():
        autosave.handle_event(event)
