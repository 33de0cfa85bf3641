"""Decides whether a pile at rest meets a puzzle's objective."""

from game.features.puzzles.puzzle import Objective, ObjectiveKind
from game.rules.arena import BASKET_DEPTH_RATIO, ObstacleKind
from game.simulation.game import Game


def is_objective_met(objective: Objective, game: Game) -> bool:
    rules, value = game.rules, objective.value
    fruit_states = [state for state in game.pile.get_fruit_states({}) if not rules.is_stone(state.tier)]
    match objective.kind:
        case ObjectiveKind.GROW:
            return any(state.chain_length and state.tier >= value for state in fruit_states)
        case ObjectiveKind.EMPTY:
            return not fruit_states
        case ObjectiveKind.CHAIN:
            return game.longest_chain >= value
        case ObjectiveKind.BASKET:
            return any(
                state.tier == value and _is_in_basket(game, *state.body_state[:2]) for state in fruit_states
            )
        case ObjectiveKind.LINE:
            return not any(game.world.find_ids_above(value))


def _is_in_basket(game: Game, x: float, y: float) -> bool:
    return any(
        abs(x - basket.x) < basket.size and 0 < y - basket.y < BASKET_DEPTH_RATIO * basket.size
        for basket in game.rules.arena.obstacles
        if basket.kind is ObstacleKind.BASKET
    )
