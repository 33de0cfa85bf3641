"""The schema of `SavedGame`: a game's record, simulation snapshot and counters."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from game.replay.codec import decode_recording
from game.rules.daily import find_daily_date, parse_daily_seed
from game.rules.game_config import GameConfig
from game.rules.game_record import GameRecord, PracticeReason, SeriesTally, create_players
from game.rules.parameters import MAX_SCORE
from game.rules.recap import DropOutcome
from game.simulation.moves import MoveType
from game.simulation.snapshot import Snapshot, create_initial_snapshot
from game.storage.slots import DAILY_SLOT, PRACTICE_SLOT, Slot
from game.storage.snapshot_schema import (
    parse_config,
    parse_moves,
    parse_state,
    serialize_config,
    serialize_moves,
    serialize_state,
)
from game.storage.validation import (
    FieldReader,
    JsonObject,
    omit_falsy_values,
    require_int,
    require_known_identifier,
    require_list,
)

ID_PATTERN = "[0-9a-f]{1,16}"
REPLAY_CODE_PATTERN = r"[\w-]*"


class SavedGame(NamedTuple):
    record: GameRecord
    snapshot: Snapshot
    revision_id: str = ""  # regenerated at each drop, so that a tab can detect another tab's drops
    has_beaten_best: bool = False
    is_first_try: bool = False  # the seed had no best score at this game's first drop
    score_history: tuple[int, ...] = ()  # the score at each drop, if `Slot.has_known_seed`; for race charts
    counters: Mapping[str, int] = {}  # already added to the lifetime statistics
    rewind_checkpoint: Snapshot | None = None  # the state that Rewind restores, once the game is over
    drop_outcomes: tuple[DropOutcome, ...] = ()  # for the recap of a daily's counted try

    @property
    def is_started(self) -> bool:
        """Whether a human has made a drop. The computer's opening drop does not start a game."""
        drops = (move for move in self.snapshot.moves if move.type is MoveType.DROP)
        return next(islice(drops, self.record.automatic_drop_count, None), None) is not None


def create_initial_save(record: GameRecord) -> SavedGame:
    return SavedGame(record, create_initial_snapshot(record.config))


def serialize_save(saved: SavedGame) -> JsonObject:
    return serialize_save_without_moves(saved) | {"moves": serialize_moves(saved.snapshot.moves)}


def serialize_save_without_moves(saved: SavedGame) -> JsonObject:
    record, checkpoint = saved.record, saved.rewind_checkpoint
    optional_fields: JsonObject = {
        "ai_difficulty": record.ai_difficulty,
        "ghost": record.ghost_code,
        "target_name": record.target_name,
        "practice": record.practice_reason,
        "inherited_drops": record.inherited_drop_count,
        "series": record.series_tally.game_count and [min(count, MAX_SCORE) for count in record.series_tally],
        "revision": saved.revision_id,
        "beat_best": saved.has_beaten_best,
        "first_try": saved.is_first_try,
        "score_history": [min(score, MAX_SCORE) for score in saved.score_history],
        "counters": saved.counters,
        "outcomes": "".join(f"{tier:x}{chain:x}{flag:x}" for tier, chain, flag in saved.drop_outcomes),
        "rewind": checkpoint and serialize_state(checkpoint) | {"move_count": len(checkpoint.moves)},
    }
    return {
        "id": record.game_id,
        **serialize_config(record.config),
        **({} if record.target_score is None else {"target": record.target_score}),
        **serialize_state(saved.snapshot),
        **omit_falsy_values(optional_fields),
    }


def parse_save(fields: FieldReader, slot: Slot, *, is_over: bool = False) -> SavedGame:
    record = _parse_game_record(fields, slot)
    moves = parse_moves(record.config.rules, fields.get_list("moves"))
    scores = fields.get_list("score_history", len(moves), is_required=False)
    checkpoint = None
    if (rewind := fields.get_value("rewind")) is not None:
        rewind_fields = FieldReader("rewind", rewind)
        earlier_moves = moves[: rewind_fields.get_int("move_count", len(moves))]
        checkpoint = parse_state(rewind_fields, record.config, earlier_moves, is_over=False)
    return SavedGame(
        record=record,
        snapshot=parse_state(fields, record.config, moves, is_over=is_over),
        revision_id=fields.get_string("revision", r"\w{0,32}", default=""),
        has_beaten_best=fields.get_bool("beat_best", default=False),
        is_first_try=fields.get_bool("first_try", default=False),
        score_history=tuple(require_int("score_history", score, 0, MAX_SCORE) for score in scores),
        counters=fields.get_counters("counters"),
        rewind_checkpoint=checkpoint,
        drop_outcomes=_parse_drop_outcomes(fields),
    )


def _parse_drop_outcomes(fields: FieldReader) -> tuple[DropOutcome, ...]:
    digits = [int(digit, 16) for digit in fields.get_string("outcomes", "([0-9a][0-9a-f][01])*", default="")]
    return tuple(map(DropOutcome, digits[::3], digits[1::3], map(bool, digits[2::3])))


def require_slot_mode(slot: Slot, mode: str) -> str:
    if mode not in slot.modes:
        raise ValueError(f"mode is {mode!r}, expected one of {slot.modes} in the slot {slot.name!r}")
    return mode


def _parse_game_record(fields: FieldReader, slot: Slot) -> GameRecord:
    config = parse_config(fields)
    require_slot_mode(slot, config.rules.mode)
    daily_date = parse_daily_seed(config.seed) if slot is DAILY_SLOT else find_daily_date(config)
    if slot is DAILY_SLOT and daily_date is None:
        raise ValueError(f"seed is {config.seed}, expected a date as YYYYMMDD")
    reason = fields.get_value("practice")
    if reason is None and (slot is PRACTICE_SLOT or (daily_date and slot is not DAILY_SLOT)):
        raise ValueError(
            f"practice is missing, expected a reason for seed {config.seed} in the slot {slot.name!r}"
        )
    difficulties = slot.ai_difficulties
    ai_difficulty = require_int(
        "ai_difficulty", fields.get_value("ai_difficulty", 0), difficulties[0], difficulties[-1]
    )
    return GameRecord(
        game_id=fields.get_string("id", ID_PATTERN),
        config=config,
        players=create_players(config, ai_difficulty, _parse_ghost_code(fields, config)),
        daily_date=daily_date,
        practice_reason=None if reason is None else _parse_practice_reason(reason),
        inherited_drop_count=fields.get_int("inherited_drops", default=0),
        target_score=fields.get_optional_int("target", MAX_SCORE),
        target_name=fields.get_player_name("target_name"),
        series_tally=_parse_series_tally(fields),
    )


def _parse_series_tally(fields: FieldReader) -> SeriesTally:
    counts = require_list("series", fields.get_value("series", [0, 0, 0]), 3, 3)
    return SeriesTally(*(require_int("series", count, 0, MAX_SCORE) for count in counts))


def _parse_practice_reason(value: object) -> PracticeReason:
    return PracticeReason(require_known_identifier("practice", value, list(PracticeReason)))


def _parse_ghost_code(fields: FieldReader, config: GameConfig) -> str:
    code = fields.get_string("ghost", REPLAY_CODE_PATTERN, default="")
    if code and (
        config.rules.player_count > 1 or decode_recording(code).config != config._replace(level=None)
    ):
        raise ValueError(
            f"ghost is {code!r:.60}, expected a one-player {config.rules.mode} game with seed {config.seed}"
        )
    return code
