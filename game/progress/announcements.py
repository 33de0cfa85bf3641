"""Remembers which one-time messages this browser has shown: lessons, and unlocks in the album."""

from collections.abc import Iterable

from game.storage.keys import ANNOUNCED_STATISTICS_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import StatisticsRecord


def read_announced_keys(store: RecordStore) -> set[str]:
    record = store.read_record(ANNOUNCED_STATISTICS_KEY, StatisticsRecord)
    return set(record.counters if record else ())


def add_announced_keys(store: RecordStore, new_keys: Iterable[str]) -> set[str]:
    """Return all the stored keys, including any that another tab has added."""
    keys = read_announced_keys(store).union(new_keys)
    store.write_record(ANNOUNCED_STATISTICS_KEY, StatisticsRecord(dict.fromkeys(sorted(keys), 1)))
    return keys
