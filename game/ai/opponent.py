"""The computer player in a duel. Like a human, it uses only the pile, the held fruit and the next fruit."""

from collections.abc import Callable, Iterator

from game.ai.evaluator import OutcomeWeights, evaluate_outcome
from game.ai.lookahead import find_exposed_fruit, simulate_candidate_drops
from game.rules.aim import clamp_aim
from game.rules.fruit_sequence import get_random_fraction
from game.simulation.game import Game
from game.simulation.match import Controller
from game.simulation.moves import Move, MoveType
from game.tasks import Steps

type DropSearch = Iterator[float | None]
"""Yields once per time slice: a drop x that is better than all previous ones, or None."""

_EXPOSED_MERGE_WEIGHT = 0.7  # weight of a merge left to the opponent; below 1 because it may be missed
_HEIGHT_COST_PER_PIXEL = 0.01  # points per pixel of pile height; small enough to only break ties
_MIN_SEARCH_TICKS = 24
_MAX_SEARCH_TICKS = 54
_AIM_EASING_TICKS = 20
_AIM_EASING_FACTOR = 0.22


def _get_random_x(game: Game) -> float:
    return game.rules.width * get_random_fraction(game.config.seed, 2 * game.drop_count)


def _search_randomly(game: Game) -> DropSearch:
    """Use `_search_greedily` with probability 1/8, and otherwise yield a random x."""
    is_greedy = get_random_fraction(game.config.seed, 2 * game.drop_count + 1) < 1 / 8
    yield from _search_greedily(game) if is_greedy else (_get_random_x(game),)


def _search_greedily(game: Game) -> DropSearch:
    """Yield the x of the highest exposed same-tier fruit, or else the x with the lowest landing point."""
    rules, radius = game.rules, game.rules.radii[game.current_tier]
    if exposed_fruit := find_exposed_fruit(game, game.current_tier):
        yield max(exposed_fruit)[1]
    else:
        candidate_xs = range(radius, rules.width - radius + 1, radius)
        yield min(candidate_xs, key=lambda x: game.pile.find_landing_y(x, radius))


def _search_with_lookahead(game: Game) -> DropSearch:
    """Simulate each candidate drop, and value it as points gained minus points conceded to the opponent."""
    best_value = None
    weights = OutcomeWeights(
        point_value=1,
        exposure_value=-game.rules.points_by_tier[game.next_tier] * _EXPOSED_MERGE_WEIGHT,
        overflow_cost=game.turn_order.forfeit_points,
        height_cost_per_pixel=_HEIGHT_COST_PER_PIXEL,
    )
    for x, trial_game in simulate_candidate_drops(game):
        if trial_game is None:
            yield None
            continue
        value = evaluate_outcome(trial_game, trial_game.score, game.next_tier, weights)
        if best_value is None or value > best_value:
            best_value = value
            yield x


SEARCH_BY_DIFFICULTY: dict[int, Callable[[Game], DropSearch]] = {
    1: _search_randomly,
    2: _search_greedily,
    3: _search_with_lookahead,
}


class AiController(Controller):
    """Plays the second player's turns, and delegates the first player's to `human_controller`.

    A search still running after `_MAX_SEARCH_TICKS` is stopped, and its best x so far is used.
    """

    def __init__(
        self,
        game: Game,
        ai_difficulty: int,
        human_controller: Controller,
        schedule_task: Callable[[Steps[None]], object],
    ) -> None:
        """`schedule_task` must advance the generator that it receives on each frame."""
        self._game, self._human_controller, self._schedule_task = game, human_controller, schedule_task
        self._search_drop = SEARCH_BY_DIFFICULTY[ai_difficulty]
        game.has_computer_opponent = True
        self._turn_ticks = 0  # ticks elapsed in the computer's current turn
        self._is_searching = False
        self._drop_turn_tick = 0  # the value of `_turn_ticks` at which to drop
        self._target_x = 0.0

    @property
    def needs_ticks(self) -> bool:
        return self._game.is_computer_turn or self._human_controller.needs_ticks

    def update_game(self, game: Game) -> None:
        if not game.is_computer_turn:
            self._human_controller.update_game(game)
        elif game.is_at_rest:
            self._advance_turn(game)

    def _advance_turn(self, game: Game) -> None:
        if not self._turn_ticks:
            self._target_x, self._is_searching = game.aim_x, True
            self._schedule_task(self._run_search(game))
        self._turn_ticks += 1
        if self._is_searching or self._turn_ticks <= _MIN_SEARCH_TICKS:
            self._drop_turn_tick = self._turn_ticks + _AIM_EASING_TICKS
            self._is_searching &= self._turn_ticks < _MAX_SEARCH_TICKS
        x = round(clamp_aim(game.rules, game.current_tier, self._target_x))
        game.set_aim(game.aim_x + (x - game.aim_x) * _AIM_EASING_FACTOR)
        if self._turn_ticks == self._drop_turn_tick:
            self._turn_ticks = 0
            game.apply_move(Move(game.tick, MoveType.DROP, x))

    def _run_search(self, game: Game) -> Steps[None]:
        drop_count = game.drop_count
        for x in self._search_drop(game):
            if not self._is_searching or game.drop_count != drop_count:
                return
            self._target_x = self._target_x if x is None else x
            yield
        self._is_searching = False
