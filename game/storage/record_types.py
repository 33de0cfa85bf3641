"""Each stored record type with its parser and serialiser, except `SavedGame` and `MigrationState`."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from game.rules.parameters import MAX_SCORE
from game.rules.recap import RECAP_PATTERN
from game.rules.registry import LATEST_RULES
from game.storage.saved_game import ID_PATTERN, REPLAY_CODE_PATTERN, require_slot_mode
from game.storage.slots import Slot
from game.storage.validation import (
    MAX_SAFE_INTEGER,
    FieldReader,
    JsonObject,
    omit_falsy_values,
    require_date,
    require_int,
    require_known_identifier,
    require_list,
    require_object,
    require_pattern,
)

LANGUAGES = ("auto", "en", "ja", "ko", "zh", "es")
MAX_RECENT_SCORES = 60
MAX_STARS_PER_LEVEL = 3
_NAME_PATTERN = r"[\w-]{0,20}"


class Settings(NamedTuple):
    """The player's preferences.

    An unrecognised `motion`, `language`, `look` or `color_scheme` is preserved, and behaves as the default.
    """

    sound: bool = True  # False when muted
    vibration: bool = True
    motion: str = "auto"
    language: str = "auto"
    tap_to_drop: bool = False
    music_volume: int = 60  # in percent
    effects_volume: int = 80
    buttons: bool = True  # whether the Left, Drop and Right buttons are visible
    look: str = ""  # the theme name
    color_scheme: str = "auto"  # "light", "dark", or "auto" to follow the system
    numbers: bool = False  # whether each fruit displays its tier, counted from 1
    player_name: str = ""  # added to the links of the player's own games


def parse_settings(fields: FieldReader) -> Settings:
    defaults = Settings()
    return Settings(
        sound=fields.get_bool("sound"),
        vibration=fields.get_bool("vibration"),
        motion=fields.get_string("motion", _NAME_PATTERN),
        language=fields.get_string("language", _NAME_PATTERN),
        tap_to_drop=fields.get_bool("tap_to_drop"),
        music_volume=fields.get_int("music_volume", 100, defaults.music_volume),
        effects_volume=fields.get_int("effects_volume", 100, defaults.effects_volume),
        buttons=fields.get_bool("buttons", defaults.buttons),
        look=fields.get_string("look", _NAME_PATTERN, defaults.look),
        color_scheme=fields.get_string("color_scheme", _NAME_PATTERN, defaults.color_scheme),
        numbers=fields.get_bool("numbers", defaults.numbers),
        player_name=fields.get_player_name("player_name"),
    )


def serialize_settings(settings: Settings) -> JsonObject:
    return {
        "sound": settings.sound,
        "vibration": settings.vibration,
        "motion": settings.motion,
        "language": settings.language,
        "tap_to_drop": settings.tap_to_drop,
        "music_volume": settings.music_volume,
        "effects_volume": settings.effects_volume,
        "buttons": settings.buttons,
        "look": settings.look,
        "color_scheme": settings.color_scheme,
        "numbers": settings.numbers,
        **omit_falsy_values({"player_name": settings.player_name}),
    }


class BestScore(NamedTuple):
    score: int


def parse_best_score(fields: FieldReader) -> BestScore:
    return BestScore(fields.get_int("score", MAX_SCORE))


def serialize_best_score(best: BestScore) -> JsonObject:
    return {"score": min(best.score, MAX_SCORE)}


class DailyTry(NamedTuple):
    """The progress or result of the one daily game that counts for a date."""

    score: int
    medal: int = 0
    biggest_tier: int = 0
    open_game_id: str = ""  # the id of the game that can still raise `score`, or "" once it has ended
    replay_code: str = ""
    is_classic: bool = False  # played in the first release, whose dailies used the Classic rules
    recap: str = ""  # from `create_recap`; empty until the game ends, and in records of earlier releases


def parse_daily_try(fields: FieldReader) -> DailyTry:
    return DailyTry(
        score=fields.get_int("score", MAX_SCORE),
        medal=fields.get_int("medal", 3, default=0),
        biggest_tier=fields.get_int("tier", default=0),
        open_game_id=fields.get_string("open", f"({ID_PATTERN})?", default=""),
        replay_code=fields.get_string("replay", REPLAY_CODE_PATTERN, default=""),
        is_classic=fields.get_bool("classic", default=False),
        recap=fields.get_string("recap", RECAP_PATTERN, default=""),
    )


def serialize_daily_try(daily_try: DailyTry) -> JsonObject:
    optional_fields: JsonObject = {
        "medal": daily_try.medal,
        "tier": daily_try.biggest_tier,
        "open": daily_try.open_game_id,
        "replay": daily_try.replay_code,
        "classic": daily_try.is_classic,
        "recap": daily_try.recap,
    }
    return {"score": min(daily_try.score, MAX_SCORE), **omit_falsy_values(optional_fields)}


class LeaderboardEntry(NamedTuple):
    game_id: str
    score: int
    date: date
    mode: str
    biggest_tier: int
    replay_code: str


def parse_leaderboard_entry(fields: FieldReader, slot: Slot) -> LeaderboardEntry:
    mode = require_slot_mode(slot, require_known_identifier("mode", fields.get_value("mode"), LATEST_RULES))
    return LeaderboardEntry(
        game_id=fields.get_string("id", ID_PATTERN),
        score=fields.get_int("score", MAX_SCORE),
        date=require_date("date", fields.get_value("date")),
        mode=mode,
        biggest_tier=fields.get_int("tier", LATEST_RULES[mode].max_tier),
        replay_code=fields.get_string("replay", r"[\w-]+"),
    )


def serialize_leaderboard_entry(entry: LeaderboardEntry) -> JsonObject:
    return {
        "id": entry.game_id,
        "score": min(entry.score, MAX_SCORE),
        "date": entry.date.isoformat(),
        "mode": entry.mode,
        "tier": entry.biggest_tier,
        "replay": entry.replay_code,
    }


class RecentScore(NamedTuple):
    date: date
    mode: str  # not checked against the registry, because a later release may add modes
    score: int


class StatisticsRecord(NamedTuple):
    """One device's lifetime counters and recent scores. Only that device writes to it."""

    counters: Mapping[str, int]
    recent_scores: tuple[RecentScore, ...] = ()
    revision: int = 0


def parse_statistics(fields: FieldReader) -> StatisticsRecord:
    rows = (require_list("recent", row, 3, 3) for row in fields.get_list("recent", MAX_RECENT_SCORES))
    recent_scores = tuple(
        RecentScore(
            require_date("date", iso_date),
            require_pattern("mode", mode, "[a-z_]{1,20}"),
            require_int("score", score, 0, MAX_SCORE),
        )
        for iso_date, mode, score in rows
    )
    return StatisticsRecord(fields.get_counters("counts"), recent_scores, fields.get_int("revision"))


def serialize_statistics(statistics: StatisticsRecord) -> JsonObject:
    rows = [
        (played_on.isoformat(), mode, min(score, MAX_SCORE))
        for played_on, mode, score in statistics.recent_scores
    ]
    return {"counts": statistics.counters, "recent": rows, "revision": statistics.revision}


class LogShard(NamedTuple):
    """The part of the result log whose game ids end in one hex digit."""

    game_ids: Mapping[str, tuple[str, ...]]  # by outcome, oldest first


def parse_log_shard(fields: FieldReader) -> LogShard:
    outcomes = require_object("outcomes", fields.get_value("outcomes"))
    pattern = f"{ID_PATTERN}(?:,{ID_PATTERN})*+"
    return LogShard(
        {name: tuple(require_pattern(name, ids, pattern).split(",")) for name, ids in outcomes.items()}
    )


def serialize_log_shard(shard: LogShard) -> JsonObject:
    return {"outcomes": {outcome: ",".join(game_ids) for outcome, game_ids in shard.game_ids.items()}}


class LevelStars(NamedTuple):
    """The best result in one level of the campaign."""

    star_count: int


def parse_level_stars(fields: FieldReader) -> LevelStars:
    return LevelStars(fields.get_int("stars", MAX_STARS_PER_LEVEL))


def serialize_level_stars(stars: LevelStars) -> JsonObject:
    return {"stars": stars.star_count}


class StoredLevel(NamedTuple):
    """A level from a link, or a draft. Only the feature `puzzles` decodes `code`."""

    code: str
    sequence_number: int  # lists display the highest first
    best_drop_count: int = 0  # of this player's shortest solution to a level from a link, or 0

    def merge_drop_count(self, drop_count: int) -> "StoredLevel":
        """Return the level with the lower of the two counts, where 0 means unsolved."""
        return self._replace(best_drop_count=min(filter(None, (self.best_drop_count, drop_count)), default=0))


def parse_stored_level(fields: FieldReader) -> StoredLevel:
    return StoredLevel(
        fields.get_string("code", r"[\w-]+"), fields.get_int("order"), fields.get_int("drops", default=0)
    )


def serialize_stored_level(level: StoredLevel) -> JsonObject:
    order = min(level.sequence_number, MAX_SAFE_INTEGER)
    return {"code": level.code, "order": order, **omit_falsy_values({"drops": level.best_drop_count})}


class SavedMatch(NamedTuple):
    """A match in progress. Only the feature `versus` parses `state`."""

    match_id: str
    revision_id: str  # regenerated at each write
    elapsed_ticks: int  # in all rounds
    state: str


def parse_saved_match(fields: FieldReader) -> SavedMatch:
    return SavedMatch(
        fields.get_string("id", ID_PATTERN),
        fields.get_string("revision", ID_PATTERN),
        fields.get_int("ticks"),
        fields.get_string("state", ".+"),
    )


def serialize_saved_match(saved: SavedMatch) -> JsonObject:
    return {
        "id": saved.match_id,
        "revision": saved.revision_id,
        "ticks": saved.elapsed_ticks,
        "state": saved.state,
    }


class Marker(NamedTuple):
    """A record whose existence is a flag. `value` optionally holds a slot name or an id."""

    value: str = ""


def parse_marker(fields: FieldReader) -> Marker:
    return Marker(fields.get_string("value", r"\w{0,64}", default=""))


def serialize_marker(marker: Marker) -> JsonObject:
    return omit_falsy_values({"value": marker.value})
