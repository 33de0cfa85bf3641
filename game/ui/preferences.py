"""The player's settings, as last read from storage or changed here."""

from game.storage.keys import SETTINGS_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import Settings, parse_settings, serialize_settings
from game.storage.validation import FieldReader


class Preferences:
    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self.settings = Settings()

    def reload_settings(self) -> None:
        self.settings = self._store.read_record(SETTINGS_KEY, Settings) or Settings()

    def change_setting(self, name: str, value: object) -> None:
        self.settings = parse_settings(
            FieldReader("settings", serialize_settings(self.settings) | {name: value})
        )
        self._store.write_record(SETTINGS_KEY, self.settings)

    def toggle_mute(self) -> None:
        self.change_setting("sound", not self.settings.sound)
