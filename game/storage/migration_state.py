"""The schema of `MigrationState`, which tracks the format 1 records that have been migrated."""

from collections.abc import Mapping, Set
from datetime import date
from typing import NamedTuple

from game.storage.record_types import Settings, parse_settings, serialize_settings
from game.storage.saved_game import ID_PATTERN
from game.storage.validation import FieldReader, JsonObject, require_date, require_object, require_pattern


class MigrationState(NamedTuple):
    last_change_date: date  # the last date on which a new or changed format 1 record was migrated
    checksums: Set[str] = frozenset()  # the CRC-32 of each migrated record's key and text
    # The format 1 settings at the last migration, against which later changes are detected.
    settings: Settings = Settings()
    # Maps a slot name to the (fingerprint, game id) of the last format 1 game migrated from that slot.
    game_ids: Mapping[str, tuple[str, str]] = {}


def parse_migration_state(fields: FieldReader) -> MigrationState:
    games = require_object("games", fields.get_value("games"))
    pattern = f"{ID_PATTERN},{ID_PATTERN}"
    pairs = {
        slot_name: require_pattern(slot_name, pair, pattern).split(",") for slot_name, pair in games.items()
    }
    return MigrationState(
        last_change_date=require_date("date", fields.get_value("date")),
        checksums=frozenset(fields.get_string("checksums", "[0-9a-f,]*").split(",")),
        settings=parse_settings(FieldReader("settings", fields.get_value("settings"))),
        game_ids={slot_name: (fingerprint, game_id) for slot_name, (fingerprint, game_id) in pairs.items()},
    )


def serialize_migration_state(state: MigrationState) -> JsonObject:
    return {
        "date": state.last_change_date.isoformat(),
        "checksums": ",".join(sorted(state.checksums)),
        "settings": serialize_settings(state.settings),
        "games": {slot_name: ",".join(pair) for slot_name, pair in state.game_ids.items()},
    }
