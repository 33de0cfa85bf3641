"""A game's state as plain values, sufficient to resume the game or to replay it from the start."""

from typing import NamedTuple

from game.physics.arena_bodies import WheelState
from game.physics.world import BodyState
from game.rules.combo import ComboState
from game.rules.game_config import GameConfig
from game.rules.overflow import OverflowTimers
from game.rules.parameters import Rules
from game.simulation.moves import Move, MoveType


class FruitState(NamedTuple):
    id: int
    tier: int
    body_state: BodyState
    spawn_tick: int = 0
    chain_length: int = 0  # number of consecutive merges that produced this fruit; 0 for a dropped fruit
    timers: OverflowTimers = OverflowTimers()


class Snapshot(NamedTuple):
    config: GameConfig
    aim_x: float
    fruit: tuple[FruitState, ...]
    moves: tuple[Move, ...] = ()
    tick: int = 0
    score: int = 0
    biggest_tier: int = 0
    is_at_rest: bool = True
    is_over: bool = False
    longest_chain: int = 0
    combo_state: ComboState = ComboState()
    second_player_score: int = 0  # the second player's part of `score` in a duel
    wheel_states: tuple[WheelState, ...] = ()  # empty for the initial angles

    @property
    def drop_count(self) -> int:
        return sum(move.type is MoveType.DROP for move in self.moves)

    @property
    def scores(self) -> tuple[int, ...]:
        return compute_player_scores(self.config.rules, self.score, self.second_player_score)


def compute_player_scores(rules: Rules, total_score: int, second_player_score: int) -> tuple[int, ...]:
    """Return the score of each player who drops into the bowl."""
    return (total_score - second_player_score, second_player_score)[: rules.player_count]


def create_initial_snapshot(config: GameConfig) -> Snapshot:
    """Return the state of a game before its first move."""
    rows = enumerate(config.initial_fruit, start=1)
    fruit = tuple(
        FruitState(fruit_id, tier, BodyState(*body_fields)) for fruit_id, (tier, *body_fields) in rows
    )
    return Snapshot(config, config.rules.width / 2, fruit)
