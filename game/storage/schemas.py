"""Maps each key pattern to its record parser, and each record type to its serialiser."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from game.storage import record_types as types
from game.storage import rival_records as rivals
from game.storage.migration_state import MigrationState, parse_migration_state, serialize_migration_state
from game.storage.saved_game import ID_PATTERN, SavedGame, parse_save, serialize_save
from game.storage.slots import SLOTS, Slot
from game.storage.validation import FieldReader, JsonObject, NewerFormatError

FORMAT_VERSION = 2

type StoredRecord = (
    types.Settings
    | types.BestScore
    | types.DailyTry
    | types.LeaderboardEntry
    | types.StatisticsRecord
    | types.LogShard
    | types.LevelStars
    | types.StoredLevel
    | types.SavedMatch
    | types.Marker
    | rivals.RivalDaily
    | rivals.RivalRace
    | SavedGame
    | MigrationState
)


class ParsedRecord(NamedTuple):
    record: StoredRecord
    unknown_fields: JsonObject  # added by a later release, and written back unchanged


class RecordSchema(NamedTuple):
    # A regular expression. Its capturing group, if any, is a slot name, and `parse` receives that `Slot`.
    key_pattern: str
    parse: Callable[..., StoredRecord]
    is_exported: bool = True
    is_cached: bool = True  # False for a large record that is rarely read


# In order of write priority, which applies when the store is nearly full.
_SCHEMAS = (
    RecordSchema(r"best:[a-z]+(?::\d{1,16})?", types.parse_best_score),
    RecordSchema("stars:[a-z_]{1,40}", types.parse_level_stars),
    RecordSchema(r"rehearsed:\d{1,8}", types.parse_marker),
    RecordSchema(r"daily:\d{1,8}", types.parse_daily_try),
    RecordSchema("game:([a-z]+)", parse_save),
    RecordSchema("match:(?:computer|friend)", types.parse_saved_match),
    RecordSchema(f"(?:draft|level):{ID_PATTERN}", types.parse_stored_level),
    RecordSchema(r"result:([a-z]+):\w{1,32}", types.parse_leaderboard_entry),
    RecordSchema("log:[0-9a-f]", types.parse_log_shard),
    RecordSchema("settings", types.parse_settings),
    RecordSchema(r"album:\w{1,32}", types.parse_statistics),
    RecordSchema(rf"aside:([a-z]+):\d{{1,9}}:{ID_PATTERN}", parse_save, is_cached=False),
    RecordSchema("told", types.parse_statistics, is_exported=False),
    RecordSchema("ended:([a-z]+)", partial(parse_save, is_over=True), is_exported=False, is_cached=False),
    RecordSchema("last|trial|offered|device", types.parse_marker, is_exported=False),
    RecordSchema("migration", parse_migration_state, is_exported=False),
    RecordSchema(f"rival:race:{ID_PATTERN}:{ID_PATTERN}", rivals.parse_rival_race),
    RecordSchema(rf"rival:daily:\d{{1,8}}:{ID_PATTERN}:{ID_PATTERN}", rivals.parse_rival_daily),
    RecordSchema(r"rival:own:\d{1,8}", rivals.parse_rival_daily, is_exported=False),
)

_SERIALIZERS: dict[type, Callable[[Any], JsonObject]] = {
    types.BestScore: types.serialize_best_score,
    types.DailyTry: types.serialize_daily_try,
    types.LevelStars: types.serialize_level_stars,
    types.StoredLevel: types.serialize_stored_level,
    types.LogShard: types.serialize_log_shard,
    types.Marker: types.serialize_marker,
    types.LeaderboardEntry: types.serialize_leaderboard_entry,
    types.SavedMatch: types.serialize_saved_match,
    types.Settings: types.serialize_settings,
    types.StatisticsRecord: types.serialize_statistics,
    rivals.RivalDaily: rivals.serialize_rival_daily,
    rivals.RivalRace: rivals.serialize_rival_race,
    SavedGame: serialize_save,
    MigrationState: serialize_migration_state,
}


class ParsedKey(NamedTuple):
    schema: RecordSchema
    slot: Slot | None


@lru_cache
def parse_key(key: str) -> ParsedKey | None:
    """Return the schema and the slot for `key`, or None if this release does not recognise it."""
    for schema in _SCHEMAS:
        if match := re.fullmatch(schema.key_pattern, key, re.ASCII):
            if not match.lastindex:
                return ParsedKey(schema, None)
            return ParsedKey(schema, SLOTS[match[1]]) if match[1] in SLOTS else None
    return None


def get_write_priority(key: str) -> int:
    """Return the index of the schema of `key` in `_SCHEMAS`. Lower values are written first."""
    parsed_key = parse_key(key)
    return _SCHEMAS.index(parsed_key.schema) if parsed_key else len(_SCHEMAS)


def estimate_work(record: StoredRecord) -> int:
    """Return the cost of validating or merging `record`, where a small record costs 1."""
    if isinstance(record, SavedGame):
        return 10 + (len(record.snapshot.moves) + len(record.snapshot.fruit)) // 4
    return 10 if isinstance(record, types.LeaderboardEntry | rivals.RivalDaily | rivals.RivalRace) else 1


def parse_record(key: str, value: object) -> ParsedRecord:
    """Validate and parse the JSON `value` stored at `key`.

    Raise NewerFormatError if it comes from a later release, and ValueError if it is invalid.
    """
    if (parsed_key := parse_key(key)) is None:
        raise NewerFormatError(f"key is {key!r:.60}, expected a match for a pattern in _SCHEMAS")
    (schema, slot), fields = parsed_key, FieldReader(key, value)
    fields.check_version(FORMAT_VERSION)
    record = schema.parse(fields, slot) if slot else schema.parse(fields)
    return ParsedRecord(record, fields.unread_fields)


def serialize_record(record: StoredRecord) -> JsonObject:
    return {"version": FORMAT_VERSION, **_SERIALIZERS[type(record)](record)}
