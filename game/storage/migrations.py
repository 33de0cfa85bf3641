"""Converts the records of format 1, from storage or from an export, to the current format."""

import re
from binascii import crc32
from collections.abc import Mapping, Sequence

from game.replay.codec import try_decode_recording
from game.rules.daily import find_daily_date, parse_daily_seed
from game.rules.game_config import GameConfig
from game.rules.game_record import PracticeReason
from game.rules.registry import LATEST_RULES
from game.simulation.moves import Move, MoveType
from game.storage import keys
from game.storage.keys import derive_id
from game.storage.record_types import LeaderboardEntry, LogShard, RecentScore, StatisticsRecord
from game.storage.result_log import OUTCOME_MIGRATED
from game.storage.saved_game import SavedGame
from game.storage.schemas import FORMAT_VERSION, ParsedRecord, parse_record
from game.storage.slots import CHALLENGE_SLOT, DAILY_SLOT, PRACTICE_SLOT, RACE_SLOT, SLOTS, Slot
from game.storage.snapshot_schema import compute_cooldown_ticks, parse_config
from game.storage.validation import FieldReader, JsonObject, require_object

LEGACY_PREFIX = "melon-drop:"
# The key prefix of a statistics record derived from one leaderboard entry that predates the album.
LEGACY_STATISTICS_PREFIX = f"{keys.STATISTICS_PREFIX}old"

_RENAMED_SAVE_FIELDS = {
    "stamp": "revision",
    "level": "ai_difficulty",
    "trail": "score_history",
    "deeds": "counters",
}
_SLOT_NAME_PATTERN = "|".join(SLOTS)
_LEGACY_KEY_PATTERN = (
    rf"settings|told|last|trial|offered|device|album:\w{{1,32}}|best:[a-z]+(:\d{{1,16}})?"
    rf"|(game|ended):({_SLOT_NAME_PATTERN})|result:({_SLOT_NAME_PATTERN}):\w{{1,32}}"
)

type ConvertedRecords = dict[str, ParsedRecord]
type KnownGameIds = Mapping[str, tuple[str, str]]
"""Maps a slot name to the (fingerprint, game id) of the last game migrated from that slot."""


def is_legacy_key(key: str) -> bool:
    return re.fullmatch(_LEGACY_KEY_PATTERN, key, re.ASCII) is not None


def parse_legacy_set_aside_key(key: str) -> tuple[int, str] | None:
    """Parse `aside:KEY` or `aside:NUMBER:KEY` into (NUMBER or 1, KEY). Return None for any other `key`."""
    match = re.fullmatch(r"aside:(?:(\d{1,9}):)?(.+)", key, re.ASCII)
    return (int(match[1] or 1), match[2]) if match else None


def convert_record(key: str, value: object, known_ids: KnownGameIds) -> ConvertedRecords:
    """Convert the format 1 record `value` at `key` to current records, with its direct equivalent first.

    Raise NewerFormatError if it comes from a later release, and ValueError if it is invalid.
    """
    if not is_legacy_key(key):
        raise ValueError(f"key is {key!r:.60}, expected a format 1 key")
    FieldReader(key, value).check_version(1)
    data = require_object(key, value) | {"version": FORMAT_VERSION}
    match key.split(":"):
        case ["best", "daily", seed] if parse_daily_seed(int(seed)):
            # Only the first release omits `medal`. The try may still be in progress, so `open` is set to its
            # game id, which is the seed.
            daily_fields = {"open": str(int(seed)), "classic": "medal" not in data}
            return _parse_single_record(f"{keys.DAILY_PREFIX}{int(seed)}", data | daily_fields)
        case ["best", *_]:
            data.pop("medal", None)
        case ["game" | "ended", slot_name]:
            return _convert_save(key, SLOTS[slot_name], data, known_ids)
        case ["result", slot_name, _]:
            return _convert_result(key, SLOTS[slot_name], data, known_ids)
        case ["last" | "offered"]:
            data = {"version": FORMAT_VERSION, "value": data.get("slot")}
        case ["device" | "trial"]:
            # A format 1 tab keeps incrementing the statistics of its device id, so this release generates a
            # new id.
            return {}
    return _parse_single_record(key, data)


def convert_set_aside_record(key: str, value: object) -> ConvertedRecords:
    """Convert the format 1 record `value` at an `aside:` key.

    A saved game stays set aside. A result, best score or statistics record is restored, because the first
    release also set aside valid records that it did not recognise.
    """
    sequence_number, original_key = parse_legacy_set_aside_key(key) or (0, "")
    records = convert_record(original_key, value, {})
    if not original_key.startswith(("game:", "result:", "album:", "best:")):
        # Other keys hold device state, such as settings, that has since been superseded.
        return {}
    if (parsed := records.get(original_key)) and isinstance(saved := parsed.record, SavedGame):
        slot_name = keys.get_key_suffix(original_key)
        return {f"{keys.SET_ASIDE_PREFIX}{slot_name}:{sequence_number}:{saved.record.game_id}": parsed}
    return records


def compute_fingerprints(config: GameConfig, moves: Sequence[Move]) -> list[str]:
    """Return one checksum for each drop in `moves`, covering `config` and every drop up to that one."""
    checksum = crc32(f"{config.rules.mode} {config.rules.version} {config.seed}".encode())
    drops = (f" {move.tick} {move.x}".encode() for move in moves if move.type is MoveType.DROP)
    return [f"{(checksum := crc32(drop, checksum)):x}" for drop in drops]


def _parse_single_record(key: str, data: JsonObject) -> ConvertedRecords:
    return {key: parse_record(key, data)}


def _find_game_id(slot: Slot, config: GameConfig, moves: Sequence[Move], known_ids: KnownGameIds) -> str:
    """Return an id for a format 1 game, which stores none, or "" if it cannot be identified.

    A random seed is unique, so the id is derived from it. If `slot.has_known_seed`, the fingerprints of
    `moves` are looked up in `known_ids`.
    """
    if not slot.has_known_seed:
        return derive_id(f"{slot.name} {config.seed}")
    # A race's result is stored under the challenge slot, so search both.
    slots = (CHALLENGE_SLOT, RACE_SLOT) if slot is CHALLENGE_SLOT else (slot,)
    ids_by_fingerprint = dict(known_ids[candidate.name] for candidate in slots if candidate.name in known_ids)
    fingerprints = compute_fingerprints(config, moves) if ids_by_fingerprint else ()
    return next(filter(None, map(ids_by_fingerprint.get, fingerprints)), "")


def _convert_save(key: str, slot: Slot, data: JsonObject, known_ids: KnownGameIds) -> ConvertedRecords:
    data = {_RENAMED_SAVE_FIELDS.get(name, name): value for name, value in data.items()}
    config = parse_config(FieldReader(key, data))
    cooldown_ticks, is_practice = data.pop("cooldown_ticks", None), data.pop("practice", False)
    if (slot is DAILY_SLOT and is_practice) or (slot is not DAILY_SLOT and find_daily_date(config)):
        data["practice"] = PracticeReason.DAILY_REPEAT
    elif slot is PRACTICE_SLOT:
        data["practice"] = PracticeReason.CONTINUED
    if not config.rules.combo_parameters:
        data = {name: value for name, value in data.items() if name not in ("meter", "fever_drops")}
    if slot is DAILY_SLOT and _has_mismatched_ghost(data, config):
        del data["ghost"]
    saved, unknown_fields = parse_record(key, data | {"id": "0"})
    assert isinstance(saved, SavedGame)
    if cooldown_ticks != (expected_ticks := compute_cooldown_ticks(saved.snapshot)):
        raise ValueError(f"cooldown_ticks is {cooldown_ticks!r:.60}, expected {expected_ticks}")
    game_id = _find_game_id(slot, config, saved.snapshot.moves, known_ids) or (
        str(config.seed) if saved.record.is_counted_daily else derive_id(f"{config.seed} {saved.revision_id}")
    )
    saved = saved._replace(record=saved.record._replace(game_id=game_id))
    return {key: ParsedRecord(saved, unknown_fields)} | (
        _create_migrated_log_shard(game_id) if saved.snapshot.is_over else {}
    )


def _has_mismatched_ghost(data: JsonObject, config: GameConfig) -> bool:
    """Return whether the ghost in the save `data` was recorded with a config other than `config`.

    At midnight, format 1 could save the new daily with the previous date's ghost. The rest of the save is
    valid.
    """
    ghost = try_decode_recording(code) if isinstance(code := data.get("ghost"), str) else None
    return ghost is not None and ghost.config != config


def _convert_result(key: str, slot: Slot, data: JsonObject, known_ids: KnownGameIds) -> ConvertedRecords:
    is_in_album, biggest_tier = data.pop("in_album", False), data.pop("biggest_tier", None)
    entry, unknown_fields = parse_record(key, data | {"id": "0", "tier": biggest_tier})
    assert isinstance(entry, LeaderboardEntry)
    game_id = ""
    if recording := try_decode_recording(entry.replay_code):
        game_id = _find_game_id(slot, recording.config, recording.moves, known_ids)
        # A daily with medals has one result, so its seed is its id. The first release, which had no medals,
        # recorded every try of a date.
        if slot is DAILY_SLOT and recording.config.rules.medal_scores:
            game_id = game_id or str(recording.config.seed)
    records = {key: ParsedRecord(entry._replace(game_id=game_id or derive_id(key)), unknown_fields)}
    if not is_in_album:
        statistics_key = LEGACY_STATISTICS_PREFIX + keys.get_key_suffix(key)[:16]
        records[statistics_key] = ParsedRecord(_create_minimal_statistics(entry), {})
    return records | (_create_migrated_log_shard(game_id) if game_id else {})


def _create_minimal_statistics(entry: LeaderboardEntry) -> StatisticsRecord:
    """Return the counters that can be derived from `entry` without simulating its replay."""
    grown_counters = {
        f"grown.{fruit}": 1 for fruit in LATEST_RULES[entry.mode].fruit_names[: entry.biggest_tier + 1]
    }
    counters = {"games": 1, "merges": int(entry.score > 0), **grown_counters}
    return StatisticsRecord(counters, (RecentScore(entry.date, entry.mode, entry.score),))


def _create_migrated_log_shard(game_id: str) -> ConvertedRecords:
    return {keys.get_log_key(game_id): ParsedRecord(LogShard({OUTCOME_MIGRATED: (game_id,)}), {})}
