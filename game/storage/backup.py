"""Exports all stored data as one JSON file, and parses an export of any format version."""

import json
import re
from typing import NamedTuple

from game.storage.keys import DAMAGED_PREFIX, SET_ASIDE_PREFIX
from game.storage.migrations import ConvertedRecords, convert_record, convert_set_aside_record
from game.storage.record_store import RecordStore
from game.storage.record_types import LogShard, StatisticsRecord
from game.storage.result_log import merge_shards
from game.storage.rival_records import RivalDaily, RivalRace
from game.storage.schemas import (
    FORMAT_VERSION,
    ParsedRecord,
    estimate_work,
    parse_key,
    parse_record,
    serialize_record,
)
from game.storage.validation import (
    FieldReader,
    JsonObject,
    NewerFormatError,
    TooManyContainersError,
    format_json,
    parse_json,
    require_object,
)
from game.tasks import SliceBudget, Steps

# localStorage holds 5.2 million characters and a record takes at least 40, so the export of a full store is
# within both limits.
MAX_FILE_BYTES = 8_000_000
MAX_CONTAINERS = 150_000  # JSON objects and arrays: records, fruit and moves
_CHARACTERS_PER_SLICE = 200_000
_APP_NAME = "melon-drop"


class Backup(NamedTuple):
    records: dict[str, ParsedRecord]  # by storage key, converted to FORMAT_VERSION
    format_version: int = FORMAT_VERSION  # the file's `version` field
    newer_record_count: int = 0  # records skipped because only a later release can parse them


class BackupError(ValueError):
    def __init__(self, message_key: str, location: str = "") -> None:
        """`message_key` is the error text for the player. `location` is the invalid key or field."""
        super().__init__(message_key, location)
        self.message_key = message_key
        self.location = location


def format_backup(store: RecordStore) -> str:
    """Return the JSON text of an export of `store`.

    Set-aside games, which are too many to parse, and records that cannot be parsed go under `unchecked` as
    raw text.
    """
    records: JsonObject = {
        key: store.read_unknown_fields(key) | serialize_record(record)
        for key in _list_exported_keys(store)
        if not key.startswith(SET_ASIDE_PREFIX) and (record := store.read_any_record(key))
    }
    # List the keys again, because `read_any_record` moves a damaged record to a new key.
    texts = {key: store.read_text(key) for key in _list_exported_keys(store) if key not in records}
    backup = {"app": _APP_NAME, "version": FORMAT_VERSION, "records": records, "unchecked": texts}
    # Escape spaces and ">", so that `parse_pasted_backup` can delete those that line wrapping and email
    # quoting insert.
    return format_json(backup).replace(" ", "\\u0020").replace(">", "\\u003e")


def _list_exported_keys(store: RecordStore) -> list[str]:
    return [key for key in store.list_keys() if not (parsed := parse_key(key)) or parsed.schema.is_exported]


def check_file_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise BackupError("import.too_big")


def parse_backup_file(content: bytes) -> Steps[Backup]:
    check_file_size(len(content))
    text = content.decode(json.detect_encoding(content), "replace")
    return (yield from _parse_backup("".join(text.splitlines())))


def parse_pasted_backup(pasted_text: str) -> Steps[Backup]:
    """Parse `pasted_text` without its whitespace and ">" quote marks.

    A text field replaces each line break with a space, even in the middle of a number.
    """
    check_file_size(len(pasted_text))
    return (yield from _parse_backup("".join(pasted_text.split()).replace(">", "")))


def _parse_backup(text: str) -> Steps[Backup]:
    """Parse and validate the export in `text`, ignoring anything outside its outermost braces."""
    text = text[max(0, text.find("{")) : text.rfind("}") + 1 or None]
    if f'"{_APP_NAME}"' not in text:
        raise BackupError("import.not_ours")
    if len(text) > _CHARACTERS_PER_SLICE:
        yield
    fields, reader = _parse_envelope(text), _BackupReader()
    try:
        version = fields.check_version(FORMAT_VERSION)
        yield from reader.read_records(version, fields.get_value("records"))
    except NewerFormatError:
        raise BackupError("import.newer") from None
    except ValueError:
        raise BackupError("import.damaged", reader.location[:60]) from None
    if isinstance(texts := fields.get_value("unreadable" if version == 1 else "unchecked"), dict):
        yield from reader.read_texts(version, texts)
    return Backup(reader.records, version, reader.newer_record_count)


def _parse_envelope(text: str) -> FieldReader:
    try:
        data = parse_json(text, MAX_CONTAINERS)
    except TooManyContainersError:
        raise BackupError("import.too_much") from None
    except ValueError:
        has_app_name = re.search(f'"app"\\s*:\\s*"{_APP_NAME}"', text)
        raise BackupError("import.cut_off" if has_app_name else "import.not_ours") from None
    if not isinstance(data, dict) or data.get("app") != _APP_NAME:
        raise BackupError("import.not_ours")
    return FieldReader("export", data)


class _BackupReader:
    def __init__(self) -> None:
        self.records: ConvertedRecords = {}
        self.newer_record_count = 0
        self.location = "version"  # the field or key being read
        self._budget = SliceBudget()

    def read_records(self, version: int, value: object) -> Steps[None]:
        """Add the export's `records` object, `value`. Raise ValueError if any record is invalid."""
        self.location = "records"
        for key, data in require_object("records", value).items():
            self.location = key
            try:
                additions = convert_record(key, data, {}) if version == 1 else {key: parse_record(key, data)}
            except NewerFormatError:
                if version == 1:  # a later release never writes format 1, so reject the file
                    raise
                additions, self.newer_record_count = {}, self.newer_record_count + 1
            yield from self._add_records(additions)

    def read_texts(self, version: int, texts: JsonObject) -> Steps[None]:
        """Add the records in `texts`, the export's raw JSON texts by key. Skip any that is invalid."""
        for key, text in texts.items():
            yield from self._budget.spend_work()
            if not isinstance(text, str) or key.startswith(DAMAGED_PREFIX):
                continue
            try:
                data = parse_json(text, MAX_CONTAINERS)
                yield from self._add_records(
                    convert_set_aside_record(key, data) if version == 1 else {key: parse_record(key, data)}
                )
            except ValueError as error:
                self.newer_record_count += isinstance(error, NewerFormatError)

    def _add_records(self, additions: ConvertedRecords) -> Steps[None]:
        """Merge `additions` into `self.records`. Several format 1 records can convert to the same key."""
        work_units = 0
        for file_key, parsed in additions.items():
            # A rival's key is derived from its fields, which an editor or a Unicode normaliser can change.
            key = parsed.record.key if isinstance(parsed.record, RivalDaily | RivalRace) else file_key
            match self.records[key].record if key in self.records else None, parsed.record:
                case None, _:
                    self.records[key] = parsed
                case LogShard() as earlier_shard, LogShard() as shard:
                    self.records[key] = parsed._replace(record=merge_shards(earlier_shard, shard))
                case StatisticsRecord(revision=earlier_revision), StatisticsRecord(revision=revision):
                    if revision > earlier_revision:
                        self.records[key] = parsed
            work_units += estimate_work(parsed.record)
        yield from self._budget.spend_work(work_units or 1)
