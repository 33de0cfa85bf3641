"""Validators for untrusted JSON. Each returns the typed value, or raises a ValueError naming the field."""

import json
import re
from collections.abc import Collection
from datetime import date

from game.replay.player_names import sanitize_player_name

type JsonObject = dict[str, object]

MAX_SAFE_INTEGER = 2**53  # every integer up to this is exact in a double, and so in any JSON parser
_MAX_DEPTH = 16  # the limit on nested bracket pairs, and separately on unclosed brackets


class NewerFormatError(ValueError):
    """The data was written by a later release, and must not be modified or removed."""


class TooManyContainersError(ValueError):
    """The JSON text has more objects and arrays than `max_container_count`."""


def parse_json(text: str, max_container_count: int = MAX_SAFE_INTEGER) -> object:
    """Parse `text` after checking its nesting depth and its number of objects and arrays.

    In a browser, deep nesting overflows the WebAssembly stack before Python can raise RecursionError.
    """
    brackets = re.sub(r'(?:"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+)++', "", text)
    brackets = brackets.replace("{", "[").replace("}", "]")
    if (container_count := brackets.count("[")) > max_container_count:
        raise TooManyContainersError(
            f"text has {container_count} objects and arrays, expected at most {max_container_count}"
        )
    for _ in range(_MAX_DEPTH):
        brackets = brackets.replace("[]", "")
    if brackets.count("[") > _MAX_DEPTH:
        raise ValueError(f"text is {text!r:.60}, expected at most {_MAX_DEPTH} levels of nesting")
    return json.loads(text)


def format_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _create_error(name: str, value: object, expected: str) -> ValueError:
    return ValueError(f"{name:.60} is {value!r:.60}, expected {expected}")


def require_int(name: str, value: object, minimum: int = 0, maximum: int = MAX_SAFE_INTEGER) -> int:
    if isinstance(value, float) and value.is_integer():  # some editors write 12 as 12.0
        value = int(value)
    if type(value) is not int or not minimum <= value <= maximum:
        raise _create_error(name, value, f"an integer from {minimum} to {maximum}")
    return value


def require_float(name: str, value: object, minimum: float, maximum: float) -> float:
    # The range check also rejects NaN, for which every comparison is false.
    if isinstance(value, bool) or not isinstance(value, int | float) or not minimum <= value <= maximum:
        raise _create_error(name, value, f"a number from {minimum} to {maximum}")
    return float(value)


def require_pattern(name: str, value: object, pattern: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value, re.ASCII):
        raise _create_error(name, value, f"a string that matches {pattern}")
    return value


def require_date(name: str, value: object) -> date:
    text = require_pattern(name, value, r"\d{4}-\d\d-\d\d")
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise _create_error(name, value, "a valid calendar date") from None


def require_known_identifier(name: str, value: object, known_values: Collection[str]) -> str:
    """Raise NewerFormatError if `value` is a well-formed identifier that is not in `known_values`."""
    if (identifier := require_pattern(name, value, "[a-z_]+")) not in known_values:
        raise NewerFormatError(f"{name} is {identifier!r:.60}, expected one of {', '.join(known_values)}")
    return identifier


def require_list(
    name: str, value: object, min_length: int = 0, max_length: int = MAX_SAFE_INTEGER
) -> list[object]:
    if not isinstance(value, list) or not min_length <= len(value) <= max_length:
        raise _create_error(name, value, f"a list of {min_length} to {max_length} items")
    return value


def require_object(name: str, value: object) -> JsonObject:
    if not isinstance(value, dict):
        raise _create_error(name, value, "an object")
    return value


class FieldReader:
    """Validates the fields of a JSON object, and tracks which have not been read.

    A field is required unless the getter is given a `default`.
    """

    def __init__(self, name: str, value: object) -> None:
        self._data = require_object(name, value)
        self.unread_fields = dict(self._data)

    def get_value(self, name: str, default: object = None) -> object:
        self.unread_fields.pop(name, None)
        return self._data.get(name, default)

    def get_int(self, name: str, maximum: int = MAX_SAFE_INTEGER, default: int | None = None) -> int:
        return require_int(name, self.get_value(name, default), 0, maximum)

    def get_optional_int(self, name: str, maximum: int) -> int | None:
        return None if self.get_value(name) is None else self.get_int(name, maximum)

    def get_bool(self, name: str, default: bool | None = None) -> bool:
        if not isinstance(value := self.get_value(name, default), bool):
            raise _create_error(name, value, "true or false")
        return value

    def get_string(self, name: str, pattern: str, default: str | None = None) -> str:
        return require_pattern(name, self.get_value(name, default), pattern)

    def get_player_name(self, name: str) -> str:
        """Return the optional string field `name`, sanitized. Only a value of another type is an error."""
        if not isinstance(value := self.get_value(name, ""), str):
            raise _create_error(name, value, "a string")
        return sanitize_player_name(value)

    def get_list(
        self, name: str, max_length: int = MAX_SAFE_INTEGER, *, is_required: bool = True
    ) -> list[object]:
        return require_list(name, self.get_value(name, None if is_required else []), 0, max_length)

    def get_counters(self, name: str) -> dict[str, int]:
        return {
            require_pattern(f"a key of {name}", key, r"[\w.]{1,40}"): require_int(key, count)
            for key, count in require_object(name, self.get_value(name, {})).items()
        }

    def check_version(self, latest_version: int) -> int:
        if (version := require_int("version", self.get_value("version"), 1)) > latest_version:
            raise NewerFormatError(f"version is {version}, expected at most {latest_version}")
        return version


def omit_falsy_values(data: JsonObject) -> JsonObject:
    """Return `data` without the fields that are None, False, zero or empty."""
    return {name: value for name, value in data.items() if value}
