"""Migrates format 1 records at start-up and on storage events, since a format 1 tab may still be open.

Records are copied rather than moved, so that such a tab keeps its data. The originals are deleted when the
store is full, or after LEGACY_RETENTION without a change.
"""

from binascii import crc32
from collections.abc import Callable
from datetime import date, timedelta

from game.progress.daily_tries import can_be_counted_try
from game.progress.leaderboards import get_entry_leaderboard, trim_leaderboard
from game.progress.merge_rules import MergeSource, apply_change, derive_practice_id, plan_change
from game.storage import keys, migrations
from game.storage.migration_state import MigrationState
from game.storage.migrations import LEGACY_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import LeaderboardEntry, Settings, parse_settings, serialize_settings
from game.storage.result_log import OUTCOME_FINISHED, has_ended, has_outcome
from game.storage.save_repository import find_set_aside_game, remove_ended_games
from game.storage.saved_game import SavedGame
from game.storage.schemas import ParsedRecord
from game.storage.slots import DAILY_SLOT, SLOTS, Slot
from game.storage.validation import FieldReader, NewerFormatError, parse_json, require_object
from game.tasks import Steps

LEGACY_RETENTION = timedelta(days=30)
# "device" precedes "album": a format 1 tab that kept its device id but lost its statistics record would
# restart that record from zero under the same id.
# "result" and "ended" precede "game", whose migration overwrites the `game_ids` entries that they look up.
_MIGRATION_ORDER = ("device", "best", "album", "result", "ended", "game")


class LegacySync:
    def __init__(self, store: RecordStore, get_today: Callable[[], date]) -> None:
        self._store = store
        self._get_today = get_today
        self._state = MigrationState(date.min)
        self._deletable_key = ""  # the format 1 key that `_free_space` may delete to fit its converted record
        store.free_space = self._free_space

    def migrate_records(self) -> bool:
        """Migrate each new or changed record. Return whether any set-aside records remain to migrate."""
        store, today = self._store, self._get_today()
        if not (legacy_keys := self._list_keys()):
            return False
        texts = self._read_texts(legacy_keys)
        checksums = {key: _compute_checksum(key, text) for key, text in texts.items()}
        stored_state = store.read_record(keys.MIGRATION_KEY, MigrationState) or MigrationState(today)
        migrated_checksums = {
            checksum for checksum in checksums.values() if checksum in stored_state.checksums
        }
        pending_keys = [key for key in texts if checksums[key] not in migrated_checksums]
        self._state = stored_state._replace(checksums=migrated_checksums)
        for key in sorted(filter(migrations.is_legacy_key, pending_keys), key=_get_migration_order):
            if self._migrate_text(key, texts[key]):
                migrated_checksums.add(checksums[key])
        if migrated_checksums - stored_state.checksums:
            remove_ended_games(store)
            store.write_record(keys.MIGRATION_KEY, self._state._replace(last_change_date=today))
        elif today - stored_state.last_change_date > LEGACY_RETENTION:
            self._delete_migrated_originals()
            store.remove_record(keys.MIGRATION_KEY)
        return len(texts) < len(legacy_keys)

    def migrate_set_aside_records(self) -> Steps[None]:
        """Move the format 1 set-aside records, one per time slice, because they can fill the whole store."""
        backend = self._store.backend
        parsed_keys = {
            key: parsed for key in self._list_keys() if (parsed := migrations.parse_legacy_set_aside_key(key))
        }
        for key in sorted(parsed_keys, key=parsed_keys.__getitem__):
            if (text := backend.read_text(LEGACY_PREFIX + key)) is not None and self._migrate_text(key, text):
                backend.remove_key(LEGACY_PREFIX + key)
            yield

    def _list_keys(self) -> list[str]:
        return [key.removeprefix(LEGACY_PREFIX) for key in self._store.backend.list_keys(LEGACY_PREFIX)]

    def _read_texts(self, legacy_keys: list[str]) -> dict[str, str]:
        """Return the stored text of each of `legacy_keys`, except those of set-aside records."""
        read_text = self._store.backend.read_text
        return {
            key: text
            for key in legacy_keys
            if not key.startswith(keys.SET_ASIDE_PREFIX)
            and (text := read_text(LEGACY_PREFIX + key)) is not None
        }

    def _free_space(self) -> bool:
        # Keep the format 1 settings. Without them a format 1 tab would store the defaults, which
        # `_merge_settings` would apply as the player's changes.
        if self._delete_migrated_originals(kept_key=keys.SETTINGS_KEY):
            return True
        deletable_key, self._deletable_key = self._deletable_key, ""
        if deletable_key:
            self._store.backend.remove_key(LEGACY_PREFIX + deletable_key)
        return bool(deletable_key)

    def _delete_migrated_originals(self, kept_key: str = "") -> bool:
        texts = self._read_texts(self._list_keys()) if self._state.checksums else {}
        texts.pop(kept_key, None)
        migrated_keys = [
            key for key, text in texts.items() if _compute_checksum(key, text) in self._state.checksums
        ]
        for key in migrated_keys:
            self._store.backend.remove_key(LEGACY_PREFIX + key)
        return bool(migrated_keys)

    def _migrate_text(self, key: str, text: str) -> bool:
        """Return whether `text` was fully persisted in the current format. If not, `key` still holds it."""
        previous_state = self._state
        try:
            is_persisted = self._merge_records(key, self._convert_text(key, text))
        except NewerFormatError:
            return False
        except ValueError:
            if not key.startswith(keys.SET_ASIDE_PREFIX):
                self._store.warn_once("storage.damaged")
            self._deletable_key = key
            is_persisted = self._store.store_damaged_text(key, text)
        self._deletable_key = ""
        if not is_persisted:
            self._state = previous_state  # so that the next attempt applies the same changes
            if self._store.backend.read_text(LEGACY_PREFIX + key) is None:
                self._store.backend.write_text(LEGACY_PREFIX + key, text)
        return is_persisted

    def _convert_text(self, key: str, text: str) -> migrations.ConvertedRecords:
        value = parse_json(text)
        if key.startswith(keys.SET_ASIDE_PREFIX):
            return migrations.convert_set_aside_record(key, value)
        records = migrations.convert_record(key, value, self._state.game_ids)
        if key == keys.SETTINGS_KEY:
            return {key: records[key]._replace(record=self._merge_settings(require_object(key, value)))}
        if key.startswith("game:") and isinstance(saved := records[key].record, SavedGame):
            return {
                key: records[key]._replace(record=self._track_game_id(SLOTS[keys.get_key_suffix(key)], saved))
            }
        return records

    def _merge_settings(self, data: dict[str, object]) -> Settings:
        """Return the current settings with the fields of `data` that changed since the last migration.

        A missing field is not a change, because the first release omits the fields that were added later.
        """
        previous = serialize_settings(self._state.settings)
        changes = {name: data[name] for name in previous if data.get(name, previous[name]) != previous[name]}
        local_settings = self._store.read_record(keys.SETTINGS_KEY, Settings) or Settings()
        self._state = self._state._replace(
            settings=parse_settings(FieldReader("settings", previous | changes))
        )
        return parse_settings(FieldReader("settings", serialize_settings(local_settings) | changes))

    def _track_game_id(self, slot: Slot, saved: SavedGame) -> SavedGame:
        """Record the id of `saved` in `game_ids`, so that later saves of the same game get the same id.

        Return `saved`, with a practice id if it is a daily that cannot be its date's counted try.
        """
        game_ids, record = dict(self._state.game_ids), saved.record
        _, previous_id = game_ids.pop(slot.name, ("", ""))
        daily_date = record.daily_date if saved.is_started and record.is_counted_daily else None
        if daily_date and record.game_id != previous_id:
            is_later_try = has_ended(self._store, record.game_id) or not can_be_counted_try(
                self._store, daily_date, record.game_id
            )
            record = record._replace(game_id=derive_practice_id(saved)) if is_later_try else record
        if fingerprints := migrations.compute_fingerprints(record.config, saved.snapshot.moves):
            game_ids[slot.name] = fingerprints[-1], record.game_id
        self._state = self._state._replace(game_ids=game_ids)
        return saved._replace(record=record)

    def _merge_records(self, legacy_key: str, records: migrations.ConvertedRecords) -> bool:
        """Merge `records` into the store, and return whether all were persisted.

        `legacy_key` is deletable only during the last write, so that there is space to restore it on failure.
        """
        is_persisted = True
        for index, (key, parsed) in reversed(list(enumerate(records.items()))):
            self._deletable_key = legacy_key if index == 0 and is_persisted else ""
            self._merge_record(key, parsed)
            is_persisted &= self._store.is_persisted(key)
            if isinstance(saved := parsed.record, SavedGame) and (
                game := find_set_aside_game(self._store, saved.record.game_id)
            ):
                is_persisted &= self._store.is_persisted(game.key)
        return is_persisted

    def _merge_record(self, key: str, parsed: ParsedRecord) -> None:
        store, record = self._store, parsed.record
        if self._should_copy_unmerged(key, parsed):
            store.write_record(key, record, parsed.unknown_fields)
        elif change := plan_change(store, key, parsed, MergeSource()):
            # A destructive change means that the slot has another game in progress. There is no prompt during
            # migration, so set the incoming game aside.
            apply_change(
                store, change._replace(target_key=keys.SET_ASIDE_PREFIX) if change.is_destructive else change
            )
            if isinstance(record, LeaderboardEntry):
                self._deletable_key = ""
                trim_leaderboard(store, get_entry_leaderboard(key, record))

    def _should_copy_unmerged(self, key: str, parsed: ParsedRecord) -> bool:
        """Return whether to write `parsed` directly instead of through `plan_change`.

        That applies to the settings, which are already merged, and to records that an import ignores.
        """
        store, record = self._store, parsed.record
        if isinstance(record, SavedGame):
            if record.snapshot.is_over:
                return not has_outcome(store, record.record.game_id, OUTCOME_FINISHED)
            is_slot_template = (
                not record.is_started and key != DAILY_SLOT.save_key and key.startswith("game:")
            )
            return is_slot_template and store.read_any_record(key) is None
        if key in (keys.ANNOUNCED_STATISTICS_KEY, keys.INSTALL_OFFERED_KEY):
            return store.read_any_record(key) is None
        return key in (keys.SETTINGS_KEY, keys.LAST_SLOT_KEY)


def _compute_checksum(key: str, text: str) -> str:
    return f"{crc32(f'{key} {text}'.encode(errors='replace')):x}"


def _get_migration_order(key: str) -> tuple[int, str]:
    key_type = key.partition(":")[0]
    return _MIGRATION_ORDER.index(key_type) if key_type in _MIGRATION_ORDER else len(_MIGRATION_ORDER), key
