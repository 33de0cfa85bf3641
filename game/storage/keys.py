"""Constants and builders for storage keys. docs/storage.md lists the record that each key holds."""

from binascii import crc32
from datetime import date

from game.rules.daily import get_daily_seed

# Format 1 releases rewrite and delete keys that start with "melon-drop:", so this prefix must not match.
STORAGE_PREFIX = "melon-drop-2:"

SETTINGS_KEY = "settings"
LAST_SLOT_KEY = "last"
DEVICE_ID_KEY = "device"
ANNOUNCED_STATISTICS_KEY = "told"
INSTALL_OFFERED_KEY = "offered"
CRASH_CHECK_KEY = "trial"
MIGRATION_KEY = "migration"

STATISTICS_PREFIX = "album:"
SET_ASIDE_PREFIX = "aside:"
BEST_PREFIX = "best:"
DAILY_PREFIX = "daily:"
DAMAGED_PREFIX = "damaged:"
DRAFT_PREFIX = "draft:"
KEPT_LEVEL_PREFIX = "level:"
LOG_PREFIX = "log:"
MATCH_PREFIX = "match:"
DAILY_PRACTICE_PREFIX = "rehearsed:"
RESULT_PREFIX = "result:"
RIVAL_PREFIX = "rival:"  # the common prefix of the next three
OWN_DAILY_PREFIX = "rival:own:"
RIVAL_DAILY_PREFIX = "rival:daily:"
RIVAL_RACE_PREFIX = "rival:race:"
STARS_PREFIX = "stars:"


def derive_id(text: str) -> str:
    """Return a deterministic id of 12 hex digits for `text`."""
    data = text.encode()
    return f"{crc32(data):08x}{crc32(data[::-1]):08x}"[:12]


def get_best_key(mode: str, seed: int | None = None) -> str:
    return f"{BEST_PREFIX}{mode}" if seed is None else f"{BEST_PREFIX}{mode}:{seed}"


def get_daily_key(day: date) -> str:
    return f"{DAILY_PREFIX}{get_daily_seed(day)}"


def get_daily_practice_key(day: date) -> str:
    return f"{DAILY_PRACTICE_PREFIX}{get_daily_seed(day)}"


def get_log_key(game_id: str) -> str:
    """Return the key of the shard for the last hex digit of `game_id`: a lookup reads 1/16 of the log."""
    return f"{LOG_PREFIX}{game_id[-1]}"


def get_result_key(slot_name: str, entry_id: str) -> str:
    return f"{RESULT_PREFIX}{slot_name}:{entry_id}"


def get_key_suffix(key: str) -> str:
    """Return the part of `key` after its last colon: an id, a seed or a slot name."""
    return key.rpartition(":")[2]
