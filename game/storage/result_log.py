"""The result log: the ids of the games that have ended, grouped by outcome.

Adding an id is idempotent and merging two logs is a set union, so a reload, a second tab or an import cannot
count an outcome twice. The log also identifies a stale save of a finished game.
"""

from collections import Counter

from game.storage.keys import LOG_PREFIX, get_log_key
from game.storage.record_store import RecordStore
from game.storage.record_types import LogShard

OUTCOME_FINISHED = "games"  # an outcome's name is also the name of its lifetime counter
OUTCOME_UNCOUNTED = "uncounted"  # a practice game or an abandoned game
OUTCOME_MIGRATED = "migrated"  # finished in format 1, so a StatisticsRecord already counts it
MAX_UNCOUNTED_PER_SHARD = 100


def has_outcome(store: RecordStore, game_id: str, *outcomes: str) -> bool:
    shard = store.read_record(get_log_key(game_id), LogShard)
    return shard is not None and any(game_id in shard.game_ids.get(outcome, ()) for outcome in outcomes)


def has_ended(store: RecordStore, game_id: str) -> bool:
    return has_outcome(store, game_id, OUTCOME_FINISHED, OUTCOME_UNCOUNTED, OUTCOME_MIGRATED)


def add_outcomes(store: RecordStore, game_id: str, *outcomes: str) -> None:
    key, addition = get_log_key(game_id), LogShard(dict.fromkeys(outcomes, (game_id,)))
    store.write_record(key, merge_shards(store.read_record(key, LogShard), addition))


def merge_shards(local_shard: LogShard | None, incoming_shard: LogShard) -> LogShard:
    game_ids = dict(local_shard.game_ids) if local_shard else {}
    for outcome, incoming_ids in incoming_shard.game_ids.items():
        merged_ids = tuple(dict.fromkeys(game_ids.get(outcome, ()) + incoming_ids))
        game_ids[outcome] = (
            merged_ids[-MAX_UNCOUNTED_PER_SHARD:] if outcome == OUTCOME_UNCOUNTED else merged_ids
        )
    return LogShard(game_ids)


def count_outcomes(store: RecordStore) -> Counter[str]:
    counters = Counter[str]()
    for shard in store.read_records(LOG_PREFIX, LogShard).values():
        migrated_ids = set(shard.game_ids.get(OUTCOME_MIGRATED, ()))
        for outcome, game_ids in shard.game_ids.items():
            counters[outcome] += len(set(game_ids) - migrated_ids)
    del counters[OUTCOME_UNCOUNTED], counters[OUTCOME_MIGRATED]
    return counters
