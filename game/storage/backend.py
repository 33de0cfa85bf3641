"""The key-value protocol through which records are stored, and its in-memory implementation."""

from typing import Protocol


class KeyValueStore(Protocol):
    """No method raises. If access is denied, the store is empty and `write_text` returns False."""

    def read_text(self, key: str) -> str | None: ...
    def write_text(self, key: str, text: str) -> bool: ...
    def remove_key(self, key: str) -> None: ...
    def list_keys(self, prefix: str) -> list[str]: ...


class MemoryStore:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def read_text(self, key: str) -> str | None:
        return self.texts.get(key)

    def write_text(self, key: str, text: str) -> bool:
        self.texts[key] = text
        return True

    def remove_key(self, key: str) -> None:
        self.texts.pop(key, None)

    def list_keys(self, prefix: str) -> list[str]:
        return [key for key in self.texts if key.startswith(prefix)]
