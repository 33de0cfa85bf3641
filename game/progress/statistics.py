"""Lifetime counters.

Each device increments only its own `StatisticsRecord`, so an import keeps the higher `revision` of each.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from game.progress.counters import GameCounters
from game.progress.mode_statistics import add_finished_game
from game.replay.codec import try_decode_recording
from game.replay.recording import Recording, create_replay_slot
from game.storage.keys import DEVICE_ID_KEY, RESULT_PREFIX, STATISTICS_PREFIX, get_key_suffix
from game.storage.migrations import LEGACY_STATISTICS_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import (
    LeaderboardEntry,
    Marker,
    RecentScore,
    StatisticsRecord,
)
from game.storage.result_log import count_outcomes
from game.storage.slots import generate_id
from game.tasks import Steps

_SLICE_TICKS = 8


def add_counters(store: RecordStore, counters: Mapping[str, int]) -> None:
    _update_own_record(
        store, lambda record: record._replace(counters=dict(Counter(record.counters) + Counter(counters)))
    )


def add_score(store: RecordStore, score: RecentScore, biggest_tier: int) -> None:
    _update_own_record(store, lambda record: add_finished_game(record, score, biggest_tier))


def read_device_statistics(store: RecordStore) -> list[StatisticsRecord]:
    return list(store.read_records(STATISTICS_PREFIX, StatisticsRecord).values())


def read_statistics(store: RecordStore) -> StatisticsRecord:
    """Return the sum of every `StatisticsRecord` and of the outcome counts in the result log."""
    records = read_device_statistics(store)
    counters = sum((Counter(statistics.counters) for statistics in records), count_outcomes(store))
    recent_scores = [score for statistics in records for score in statistics.recent_scores]
    return StatisticsRecord(counters, tuple(sorted(recent_scores, key=lambda score: score.date)))


def backfill_legacy_statistics(store: RecordStore) -> Steps[None]:
    """Simulate each leaderboard game that predates the album, and store its complete counters."""
    records = store.read_records(LEGACY_STATISTICS_PREFIX, StatisticsRecord)
    for result_key in store.list_keys(RESULT_PREFIX):
        statistics_key = LEGACY_STATISTICS_PREFIX + get_key_suffix(result_key)[:16]
        statistics = records.get(statistics_key)
        if (
            statistics
            and not statistics.revision
            and (entry := store.read_record(result_key, LeaderboardEntry))
        ):
            counts = Counter(statistics.counters)
            if recording := try_decode_recording(entry.replay_code):
                counts |= yield from _count_replay_events(recording)
            store.write_record(statistics_key, statistics._replace(counters=dict(counts), revision=1))


def _update_own_record(store: RecordStore, update: Callable[[StatisticsRecord], StatisticsRecord]) -> None:
    if (device_id := store.read_record(DEVICE_ID_KEY, Marker)) is None:
        store.write_record(DEVICE_ID_KEY, device_id := Marker(generate_id()))
    key = STATISTICS_PREFIX + device_id.value
    record = store.read_record(key, StatisticsRecord) or StatisticsRecord({})
    store.write_record(key, update(record)._replace(revision=record.revision + 1))


def _count_replay_events(recording: Recording) -> Steps[Counter[str]]:
    player_slot = create_replay_slot(recording)
    counters = GameCounters(player_slot.game, {})
    while player_slot.is_running:
        player_slot.advance_ticks(_SLICE_TICKS)
        for event in player_slot.drain_events():
            counters.handle_event(event)
        yield
    return counters.counts
