"""Parses and serialises the parts of a `Snapshot`: its config, moves and simulation state."""

from collections.abc import Sequence
from itertools import pairwise

from game.physics.world import BodyState
from game.rules.combo import ComboState
from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_config import GameConfig, Level
from game.rules.geometry import create_geometry
from game.rules.overflow import OverflowTimers
from game.rules.parameters import MAX_SCORE, ComboParameters, InitialFruit, Rules
from game.rules.registry import LATEST_RULES, find_rules
from game.simulation.moves import Move, MoveLog, MoveType
from game.simulation.snapshot import FruitState, Snapshot
from game.storage.validation import (
    FieldReader,
    JsonObject,
    NewerFormatError,
    format_json,
    omit_falsy_values,
    require_float,
    require_int,
    require_known_identifier,
    require_list,
    require_object,
)

_MAX_SPEED = 10_000
_MAX_ANGLE = 1e9
# The stored `mode` for each first player. A release without rematches leaves an unknown mode untouched,
# whereas it would ignore a new field and resume the game with the turns exchanged.
_MODE_SUFFIXES = ("", "_second")


def serialize_config(config: GameConfig) -> JsonObject:
    mode = config.rules.mode + _MODE_SUFFIXES[config.first_player_index]
    data: JsonObject = {"mode": mode, "rules_version": config.rules.version, "seed": config.seed}
    if level := config.level:
        fruit = [
            {"tier": tier, "x": x, "y": y, "vx": vx, "vy": vy} for tier, x, y, vx, vy in level.initial_fruit
        ]
        data["level"] = {"fruit": fruit, "merging": level.is_merging_enabled}
    return data


def parse_config(fields: FieldReader) -> GameConfig:
    stored_modes = {
        mode + _MODE_SUFFIXES[player_index]: (mode, player_index)
        for mode, latest_rules in LATEST_RULES.items()
        for player_index in range(latest_rules.player_count)
    }
    mode, first_player_index = stored_modes[
        require_known_identifier("mode", fields.get_value("mode"), stored_modes)
    ]
    version = require_int("rules_version", fields.get_value("rules_version"), 1)
    if (rules := find_rules(mode, version)) is None:
        raise NewerFormatError(f"rules_version is {version}, expected a released version of {mode}")
    level = fields.get_value("level")
    seed = fields.get_int("seed", SEED_LIMIT - 1)
    return GameConfig(rules, seed, None if level is None else parse_level(rules, level), first_player_index)


def parse_level(rules: Rules, value: object) -> Level:
    """Parse `value`, which is `{fruit: [{tier, x, y, vx, vy}], merging}`. `vx` and `vy` default to 0."""
    fields = FieldReader("level", value)
    rows = (
        require_object("fruit", row)
        for row in fields.get_list("fruit", 2 * rules.overflow_parameters.max_fruit_count)
    )
    initial_fruit = tuple(
        InitialFruit(
            require_int("tier", row.get("tier"), 0, rules.max_tier),
            *_parse_body_state(rules, row.get("x"), row.get("y"), row.get("vx", 0), row.get("vy", 0)),
        )
        for row in rows
    )
    return Level(initial_fruit, fields.get_bool("merging"))


def serialize_state(snapshot: Snapshot) -> JsonObject:
    """Serialise `snapshot` without its config and moves."""
    data: JsonObject = {
        "fruit": _serialize_fruit(snapshot.config.rules, snapshot.fruit),
        "tick": snapshot.tick,
        "score": min(snapshot.score, MAX_SCORE),  # a hand-edited save can start at MAX_SCORE and exceed it
        "biggest_tier": snapshot.biggest_tier,
        "resting": snapshot.is_at_rest,
        "aim_x": snapshot.aim_x,
    }
    if snapshot.combo_state.remaining_fever_drops is not None:
        data["fever_drops"] = snapshot.combo_state.remaining_fever_drops
    return data | omit_falsy_values(
        {
            "longest_chain": snapshot.longest_chain,
            "meter": snapshot.combo_state.meter_value,
            "second_score": min(snapshot.second_player_score, MAX_SCORE),
        }
    )


def parse_state(fields: FieldReader, config: GameConfig, moves: Sequence[Move], *, is_over: bool) -> Snapshot:
    rules = config.rules
    tick, score = fields.get_int("tick"), fields.get_int("score", MAX_SCORE)
    rows = fields.get_list("fruit", rules.overflow_parameters.max_fruit_count + 1)
    snapshot = Snapshot(
        config=config,
        aim_x=require_float("aim_x", fields.get_value("aim_x"), 0, rules.width),
        fruit=tuple(_parse_fruit(row, rules, tick) for row in rows),
        moves=tuple(moves),
        tick=tick,
        score=score,
        second_player_score=fields.get_int("second_score", score if rules.player_count > 1 else 0, default=0),
        combo_state=_parse_combo_state(fields, rules.combo_parameters)
        if rules.combo_parameters
        else ComboState(),
        biggest_tier=fields.get_int("biggest_tier", rules.max_tier),
        is_at_rest=fields.get_bool("resting"),
        is_over=is_over,
        longest_chain=fields.get_int("longest_chain", len(rules.fruit_names), default=0),
    )
    for previous, current in pairwise(snapshot.fruit):
        if current.id <= previous.id:
            raise ValueError(f"fruit.id is {current.id}, expected more than the previous id {previous.id}")
    if rules.time_limit_ticks and tick > (max_tick := rules.time_limit_ticks - (not is_over)):
        raise ValueError(f"tick is {tick}, expected at most {max_tick} under time_limit_ticks")
    if moves and moves[-1].tick > tick:
        raise ValueError(f"tick is {tick}, expected at least the last move's tick {moves[-1].tick}")
    if moves and moves[-1].type is MoveType.FINISH and not is_over:
        raise ValueError(f"moves[-1].type is '{moves[-1].type}', expected another type in an unfinished game")
    if snapshot.is_at_rest and (cooldown_ticks := compute_cooldown_ticks(snapshot)):
        raise ValueError(f"resting is true, expected false while cooldown_ticks is {cooldown_ticks}")
    return snapshot


def compute_cooldown_ticks(snapshot: Snapshot) -> int:
    last_drop = next((move for move in reversed(snapshot.moves) if move.type is MoveType.DROP), None)
    cooldown_ticks = snapshot.config.rules.drop_parameters.cooldown_ticks
    return max(0, last_drop.tick + cooldown_ticks - snapshot.tick) if last_drop else 0


def serialize_moves(moves: Sequence[Move]) -> list[tuple[int, object]]:
    return [
        (tick, x if move_type is MoveType.DROP else None if move_type is MoveType.RESTORE else move_type)
        for tick, move_type, x in moves
    ]


def parse_moves(rules: Rules, rows: list[object]) -> list[Move]:
    return MoveLog(rules, map(_parse_move, rows)).moves


class MovesEncoder:
    """Formats one game's moves as JSON incrementally. The move log is append-only, so the text is cached."""

    def __init__(self) -> None:
        self._move_count = 0
        self._text = ""

    def format_moves(self, moves: Sequence[Move]) -> str:
        if new_moves := moves[self._move_count :]:
            self._text += "," + format_json(serialize_moves(new_moves))[1:-1]
            self._move_count = len(moves)
        return f"[{self._text[1:]}]"


def _parse_move(row: object) -> Move:
    tick, argument = require_list("move", row, 2, 2)
    tick = require_int("move.tick", tick)
    if argument is None:
        return Move(tick, MoveType.RESTORE)
    if isinstance(argument, str):
        return Move(tick, MoveType(require_known_identifier("move.type", argument, list(MoveType))))
    return Move(tick, MoveType.DROP, require_int("move.x", argument))


def _serialize_fruit(rules: Rules, fruit: Sequence[FruitState]) -> list[tuple[float, ...]]:
    """Return one row for each fruit, with its `BodyState` clamped to the range that `_parse_fruit` accepts.

    Clamping is needed because a fruit can penetrate a wall for one tick.
    """
    if not fruit:
        return []
    ids, tiers, body_states, spawn_ticks, chain_lengths, timers = zip(*fruit, strict=True)
    columns = [
        column
        if low <= min(column) and max(column) <= high
        else [max(low, min(high, value)) for value in column]
        for column, (low, high) in zip(
            zip(*body_states, strict=True), _get_body_state_bounds(rules), strict=True
        )
    ]
    return list(
        zip(ids, tiers, *columns, spawn_ticks, chain_lengths, *zip(*timers, strict=True), strict=True)
    )


def _parse_fruit(row: object, rules: Rules, tick: int) -> FruitState:
    fruit_id, tier, *body_values, spawn_tick, chain_length, above_ticks, still_ticks = require_list(
        "fruit", row, 12, 12
    )
    tier = require_int("tier", tier, 0, len(rules.radii) - 1)  # a stone's tier exceeds `max_tier`
    return FruitState(
        id=require_int("fruit.id", fruit_id, 1),
        tier=tier,
        body_state=BodyState(*_parse_body_state(rules, *body_values)),
        spawn_tick=require_int("born_tick", spawn_tick, 0, tick),
        chain_length=require_int("chain", chain_length, 0, tier),  # each merge in a chain adds one tier
        timers=OverflowTimers(
            require_int("above_ticks", above_ticks, 0, rules.limits.above_ticks),
            require_int("still_ticks", still_ticks, 0, rules.limits.above_ticks),
        ),
    )


def _get_body_state_bounds(rules: Rules) -> tuple[tuple[float, float], ...]:
    """Return the (minimum, maximum) of each `BodyState` field, in field order."""
    speed_bounds = -_MAX_SPEED, _MAX_SPEED
    return (
        *create_geometry(rules).position_bounds,
        speed_bounds,
        speed_bounds,
        (-_MAX_ANGLE, _MAX_ANGLE),
        speed_bounds,
    )


def _parse_body_state(rules: Rules, *values: object) -> list[float]:
    """Validate `values`, which are the leading fields of a `BodyState`, in field order."""
    columns = zip(BodyState._fields, values, _get_body_state_bounds(rules), strict=False)
    return [require_float(name, value, *bounds) for name, value, bounds in columns]


def _parse_combo_state(fields: FieldReader, combo: ComboParameters) -> ComboState:
    meter = fields.get_int("meter", combo.meter_capacity - 1, default=0)
    fever_drops = fields.get_optional_int("fever_drops", combo.fever_drop_count)
    return ComboState(meter) if fever_drops is None else ComboState(remaining_fever_drops=fever_drops)
