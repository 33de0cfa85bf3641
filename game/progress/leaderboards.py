"""Best scores and top tens. Each write merges with the stored value, so tabs cannot lower a score."""

from collections.abc import Mapping

from game.storage.keys import RESULT_PREFIX, get_best_key, get_result_key
from game.storage.record_store import RecordStore
from game.storage.record_types import BestScore, LeaderboardEntry
from game.storage.slots import SLOTS, LeaderboardId

LEADERBOARD_SIZE = 10

type EntriesByKey = Mapping[str, LeaderboardEntry]
"""Leaderboard entries by storage key."""


def read_best_score(store: RecordStore, key: str) -> int:
    best = store.read_record(key, BestScore)
    return best.score if best else 0


def update_best_score(store: RecordStore, key: str, score: int) -> None:
    if score > read_best_score(store, key):
        store.write_record(key, BestScore(score))


def read_highest_score(store: RecordStore, mode: str) -> int:
    """Return the highest score in `mode`, on a random seed or a known one."""
    key = get_best_key(mode)
    return max(
        [
            read_best_score(store, key),
            *(best.score for best in store.read_records(f"{key}:", BestScore).values()),
        ]
    )


def read_entries(store: RecordStore, leaderboard: LeaderboardId) -> EntriesByKey:
    entries = store.read_records(get_result_key(leaderboard.slot.name, ""), LeaderboardEntry)
    return {key: entry for key, entry in entries.items() if entry.mode == leaderboard.mode}


def sort_keys_by_rank(entries: EntriesByKey) -> list[str]:
    return sorted(entries, key=lambda key: (-entries[key].score, entries[key].date, key))


def read_top_ten(store: RecordStore, leaderboard: LeaderboardId) -> list[LeaderboardEntry]:
    entries = read_entries(store, leaderboard)
    return [entries[key] for key in sort_keys_by_rank(entries)[:LEADERBOARD_SIZE]]


def get_entry_leaderboard(key: str, entry: LeaderboardEntry) -> LeaderboardId:
    return LeaderboardId(SLOTS[key.split(":")[1]], entry.mode)


def list_used_leaderboards(store: RecordStore) -> set[LeaderboardId]:
    entries = store.read_records(RESULT_PREFIX, LeaderboardEntry)
    return {get_entry_leaderboard(key, entry) for key, entry in entries.items()}


def is_top_ten_score(store: RecordStore, leaderboard: LeaderboardId, score: int) -> bool:
    entries = read_top_ten(store, leaderboard)
    return score > (entries[-1].score if len(entries) == LEADERBOARD_SIZE else 0)


def add_entry(store: RecordStore, leaderboard: LeaderboardId, entry: LeaderboardEntry) -> None:
    key = get_result_key(leaderboard.slot.name, entry.game_id)
    if key in sort_keys_by_rank({**read_entries(store, leaderboard), key: entry})[:LEADERBOARD_SIZE]:
        store.write_record(key, entry)
        trim_leaderboard(store, leaderboard)


def trim_leaderboard(store: RecordStore, leaderboard: LeaderboardId) -> None:
    """Remove the entries below LEADERBOARD_SIZE, but only if every entry above them is persisted."""
    ranked_keys = sort_keys_by_rank(read_entries(store, leaderboard))
    if all(map(store.is_persisted, ranked_keys[:LEADERBOARD_SIZE])):
        for key in ranked_keys[LEADERBOARD_SIZE:]:
            store.remove_record(key)
