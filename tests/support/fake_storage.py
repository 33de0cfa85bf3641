"""An in-memory fake of localStorage, with a quota."""

from game.storage.backend import MemoryStore
from game.storage.keys import STORAGE_PREFIX
from game.storage.schemas import serialize_record
from game.storage.validation import format_json


class FakeStorage(MemoryStore):
    """Rejects a write that would take keys and texts over `quota_characters`. 0 denies all writes."""

    def __init__(self, texts=(), quota_characters=10**7):
        super().__init__()
        self.texts.update(texts)
        self.quota_characters = quota_characters

    @classmethod
    def from_records(cls, records):
        """Create a store from `records`, which maps each unprefixed key to a record or to raw text."""
        return cls(
            {
                STORAGE_PREFIX + key: record
                if isinstance(record, str)
                else format_json(serialize_record(record))
                for key, record in records.items()
            }
        )

    def write_text(self, key, text):
        return count_characters({**self.texts, key: text}) <= self.quota_characters and super().write_text(
            key, text
        )

    def exhaust_quota(self):
        self.quota_characters = count_characters(self.texts)

    def list_record_keys(self):
        return sorted(key.removeprefix(STORAGE_PREFIX) for key in self.texts)


def count_characters(texts):
    return sum(len(key) + len(text) for key, text in texts.items())
