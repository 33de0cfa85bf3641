"""The records behind the table of rivals, with their keys, parsers and serialisers."""

from datetime import date
from enum import IntEnum
from typing import NamedTuple

from game.replay.player_names import MAX_NAME_LENGTH, sanitize_player_name
from game.rules.daily import get_daily_seed
from game.rules.parameters import MAX_SCORE
from game.storage.keys import OWN_DAILY_PREFIX, RIVAL_DAILY_PREFIX, RIVAL_RACE_PREFIX, derive_id
from game.storage.saved_game import ID_PATTERN
from game.storage.validation import FieldReader, JsonObject, omit_falsy_values, require_date

MAX_CODE_LENGTH = 4_000  # about 1,000 drops


class RivalDaily(NamedTuple):
    """A counted daily. An empty `name` means the player's own try."""

    name: str
    day: date
    code: str  # a result of `encode_moves`, so it has no claimed score
    score: int | None = None  # simulated on this device; None until then, and if `is_invalid`
    is_invalid: bool = False  # `code` is not a finished game of the daily of `day`

    @property
    def key(self) -> str:
        seed = get_daily_seed(self.day)
        if not self.name:
            return f"{OWN_DAILY_PREFIX}{seed}"
        return f"{RIVAL_DAILY_PREFIX}{seed}:{derive_id(self.name)}:{derive_id(self.code)}"

    @property
    def needs_verification(self) -> bool:
        return self.score is None and not self.is_invalid


def parse_rival_daily(fields: FieldReader) -> RivalDaily:
    return RivalDaily(
        _parse_name(fields),
        require_date("date", fields.get_value("date")),
        fields.get_string("code", rf"[\w-]{{1,{MAX_CODE_LENGTH}}}"),
        fields.get_optional_int("score", MAX_SCORE),
        fields.get_bool("invalid", default=False),
    )


def serialize_rival_daily(daily: RivalDaily) -> JsonObject:
    fields: JsonObject = {"name": daily.name, "date": daily.day.isoformat(), "code": daily.code}
    if daily.score is not None:
        fields["score"] = daily.score
    return fields | omit_falsy_values({"invalid": daily.is_invalid})


class RaceOutcome(IntEnum):
    """The player's outcome. The values are stored, and a merge keeps the lower."""

    LOST = 0
    TIED = 1
    WON = 2
    NOT_RACED = 3


class RivalRace(NamedTuple):
    """The player's first finished race against one recording of `name`."""

    name: str
    ghost_id: str
    outcome: RaceOutcome
    day: date  # of the race or, if NOT_RACED, of opening the link

    @property
    def key(self) -> str:
        return f"{RIVAL_RACE_PREFIX}{derive_id(self.name)}:{self.ghost_id}"


def parse_rival_race(fields: FieldReader) -> RivalRace:
    return RivalRace(
        _parse_name(fields),
        fields.get_string("ghost", ID_PATTERN),
        RaceOutcome(fields.get_int("outcome", RaceOutcome.NOT_RACED.value)),
        require_date("date", fields.get_value("date")),
    )


def serialize_rival_race(race: RivalRace) -> JsonObject:
    return {
        "name": race.name,
        "ghost": race.ghost_id,
        "outcome": race.outcome.value,
        "date": race.day.isoformat(),
    }


def _parse_name(fields: FieldReader) -> str:
    return sanitize_player_name(fields.get_string("name", f"(?s).{{0,{MAX_NAME_LENGTH}}}"))
