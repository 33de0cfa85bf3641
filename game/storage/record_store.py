"""Validates and caches records in a key-value store that may be denied, full, damaged or shared.

Each record has its own key, so corruption or another tab's write affects only that record.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.storage.backend import KeyValueStore, MemoryStore
from game.storage.keys import DAMAGED_PREFIX, STORAGE_PREFIX
from game.storage.saved_game import SavedGame
from game.storage.schemas import StoredRecord, get_write_priority, parse_key, parse_record, serialize_record
from game.storage.validation import JsonObject, NewerFormatError, format_json, parse_json


class _CacheEntry(NamedTuple):
    """The result of parsing `text`. It is reused for as long as the backend returns the same text."""

    text: str | None
    record: StoredRecord | None = None
    unknown_fields: Mapping[str, object] = {}
    # If not empty, `text` must not be overwritten, and this is the warning to show on a write.
    lock_message_key: str = ""


class RecordStore:
    """A record that the backend rejects stays in memory, and is readable until the page closes."""

    def __init__(self, backend: KeyValueStore, show_warning: Callable[[str], None]) -> None:
        """`show_warning` receives the message key of a warning for the player, at most once per key."""
        self.backend = backend
        # Called when the backend rejects a write. Returns whether it deleted anything.
        self.free_space: Callable[[], bool] = lambda: False
        self._show_warning = show_warning
        self._shown_warnings: set[str] = set()
        self._cache: dict[str, _CacheEntry] = {}
        self._unpersisted_keys: set[str] = set()

    def copy_to_memory(self) -> "RecordStore":
        """Return a store with the same records, whose changes are never persisted."""
        backend = MemoryStore()
        backend.texts = {
            STORAGE_PREFIX + key: text for key in self.list_keys() if (text := self.read_text(key))
        }
        return RecordStore(backend, self._show_warning)

    def is_persisted(self, key: str) -> bool:
        return key not in self._unpersisted_keys

    def list_keys(self, prefix: str = "") -> list[str]:
        stored_keys = {
            key.removeprefix(STORAGE_PREFIX) for key in self.backend.list_keys(STORAGE_PREFIX + prefix)
        }
        return sorted(key for key in stored_keys | self._unpersisted_keys if key.startswith(prefix))

    def read_text(self, key: str) -> str | None:
        """Return the JSON text of `key` without validating it."""
        if key in self._unpersisted_keys and (entry := self._load_entry(key)).record:
            return format_json({**entry.unknown_fields, **serialize_record(entry.record)})
        return self.backend.read_text(STORAGE_PREFIX + key)

    def read_record[R: StoredRecord](self, key: str, record_type: type[R]) -> R | None:
        record = self.read_any_record(key)
        return record if isinstance(record, record_type) else None

    def read_any_record(self, key: str) -> StoredRecord | None:
        return self._load_entry(key).record

    def read_records[R: StoredRecord](self, prefix: str, record_type: type[R]) -> dict[str, R]:
        return {
            key: record for key in self.list_keys(prefix) if (record := self.read_record(key, record_type))
        }

    def read_unknown_fields(self, key: str) -> JsonObject:
        return dict(self._load_entry(key).unknown_fields)

    def write_record(
        self,
        key: str,
        record: StoredRecord,
        unknown_fields: JsonObject | None = None,
        text: str | None = None,
    ) -> bool:
        """Store `record` at `key`, and return whether the backend accepted it.

        `unknown_fields` are merged into those of the stored record. `text` is the JSON of `record`, if the
        caller has already formatted it.
        """
        entry = self._load_entry(key)
        kept_fields = entry.unknown_fields if _is_same_entity(entry.record, record) else {}
        unknown_fields = {**kept_fields, **(unknown_fields or {})}
        if unknown_fields or text is None:
            text = format_json(unknown_fields | serialize_record(record))
        if not entry.lock_message_key and (text == entry.text or self._write_text(key, text)):
            self._set_entry(key, _CacheEntry(text, record, unknown_fields))
            return True
        self._cache[key] = entry._replace(record=record, unknown_fields=unknown_fields)
        self._unpersisted_keys.add(key)
        self.warn_once(entry.lock_message_key or "storage.failed")
        return False

    def remove_record(self, key: str) -> None:
        """Remove the record at `key`. If `key` is locked, discard only the in-memory copy."""
        if self._load_entry(key).lock_message_key:
            del self._cache[key]
            self._unpersisted_keys.discard(key)
        else:
            self.force_remove_record(key)

    def force_remove_record(self, key: str) -> None:
        """Remove `key` from the backend without parsing its text or checking its lock."""
        self.backend.remove_key(STORAGE_PREFIX + key)
        self._cache.pop(key, None)
        self._unpersisted_keys.discard(key)
        self._retry_failed_writes()

    def move_record(self, source_key: str, target_key: str) -> bool:
        """Move a record from `source_key` to `target_key`.

        Return False, and change nothing, if the record is persisted and the backend rejects it at
        `target_key`.
        """
        entry = self._load_entry(source_key)
        assert entry.record
        was_stored = entry.text is not None and not entry.lock_message_key
        if was_stored:
            self.backend.remove_key(STORAGE_PREFIX + source_key)  # before the write, to free its quota
        if not self.write_record(target_key, entry.record, dict(entry.unknown_fields)) and was_stored:
            del self._cache[target_key]
            self._unpersisted_keys.discard(target_key)
            self.backend.write_text(STORAGE_PREFIX + source_key, entry.text or "")
            return False
        self.remove_record(source_key)
        return True

    def _retry_failed_writes(self) -> None:
        """Retry the writes that the backend rejected, in order of `get_write_priority`."""
        for key in sorted(self._unpersisted_keys, key=lambda key: (get_write_priority(key), key)):
            entry = self._load_entry(key)
            # `_load_entry` discards the key from `_unpersisted_keys` if another tab has written it.
            if entry.record and key in self._unpersisted_keys:
                self.write_record(key, entry.record)

    def lock_key(self, key: str, message_key: str = "storage.failed") -> None:
        """Treat `key` as empty, and never overwrite its stored text, until the page closes."""
        self._set_entry(
            key, _CacheEntry(self.backend.read_text(STORAGE_PREFIX + key), lock_message_key=message_key)
        )

    def quarantine_record(self, key: str) -> None:
        """Treat the record at `key` as damaged. A feature calls this if a field that it parses is invalid."""
        self._set_entry(key, self._quarantine_text(key, self.read_text(key) or ""))

    def store_damaged_text(self, key: str, text: str) -> bool:
        """Store `text` at the first free `damaged:` key for `key`. Return whether the write succeeded."""
        target_key, copy_number = DAMAGED_PREFIX + key, 1
        while self.read_text(target_key) not in (None, text):
            copy_number += 1
            target_key = f"{DAMAGED_PREFIX}{copy_number}:{key}"
        return self._write_text(target_key, text)

    def warn_once(self, message_key: str) -> None:
        if message_key not in self._shown_warnings:
            self._shown_warnings.add(message_key)
            self._show_warning(message_key)

    def _write_text(self, key: str, text: str) -> bool:
        while not self.backend.write_text(STORAGE_PREFIX + key, text):
            if not self.free_space():
                return False
        return True

    def _load_entry(self, key: str) -> _CacheEntry:
        text, entry = self.backend.read_text(STORAGE_PREFIX + key), self._cache.get(key)
        if entry is None or entry.text != text:
            self._set_entry(key, entry := self._parse_text(key, text))
        return entry

    def _set_entry(self, key: str, entry: _CacheEntry) -> None:
        parsed_key = parse_key(key)
        if parsed_key and not parsed_key.schema.is_cached and not entry.lock_message_key:
            self._cache.pop(key, None)
        else:
            self._cache[key] = entry
        self._unpersisted_keys.discard(key)

    def _parse_text(self, key: str, text: str | None) -> _CacheEntry:
        if text is None:
            return _CacheEntry(None)
        if parse_key(key) is None:
            return _CacheEntry(text, lock_message_key="storage.newer")
        try:
            return _CacheEntry(text, *parse_record(key, parse_json(text)))
        except NewerFormatError:
            return _CacheEntry(text, lock_message_key="storage.newer")
        except ValueError:
            return self._quarantine_text(key, text)

    def _quarantine_text(self, key: str, text: str) -> _CacheEntry:
        """Move the invalid `text` to a `damaged:` key. If the store is full, leave it at `key`, locked."""
        self.warn_once("storage.damaged")
        self.backend.remove_key(STORAGE_PREFIX + key)  # before the write, to free its quota
        if self.store_damaged_text(key, text):
            return _CacheEntry(None)
        self.backend.write_text(STORAGE_PREFIX + key, text)
        return _CacheEntry(text, lock_message_key="storage.failed")


def _is_same_entity(stored: StoredRecord | None, record: StoredRecord) -> bool:
    """Return False if `stored` and `record` are different games, which must not share unknown fields."""
    if isinstance(stored, SavedGame) and isinstance(record, SavedGame):
        return stored.record.game_id == record.record.game_id
    return True
