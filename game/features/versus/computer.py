"""The computer player in Versus: its difficulties, and the controller that limits it to a human pace."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.evaluator import observe_game, rank_drops
from game.features.versus.round import VersusRound
from game.rules.aim import clamp_aim
from game.rules.fruit_sequence import SEED_LIMIT, get_random_fraction
from game.simulation.game import Game
from game.simulation.match import Controller
from game.simulation.moves import Move, MoveType

REACTION_VARIATION = 0.25  # a reaction time differs from `Skill.reaction_ticks` by at most this fraction
_AIM_EASING_FACTOR = 0.35  # the aim covers at most this fraction of the remaining distance per tick
_MISTAKE_RANK_FRACTION = 0.5  # a mistake selects uniformly from this fraction of the drops, the worst ones
_RANDOM_VALUES_PER_DROP = 5


class Skill(NamedTuple):
    reaction_ticks: int  # mean delay from a drop to the start of the next search
    aim_speed: float  # maximum, in pixels per tick
    aim_error: float  # maximum, in pixels; the distribution is triangular
    mistake_probability: float


SKILL_BY_DIFFICULTY = {
    1: Skill(reaction_ticks=130, aim_speed=4, aim_error=20, mistake_probability=0.85),
    2: Skill(reaction_ticks=55, aim_speed=8, aim_error=20, mistake_probability=0.15),
    3: Skill(reaction_ticks=40, aim_speed=12, aim_error=5, mistake_probability=0),
}


class ComputerController(Controller):
    """For each drop, waits for its reaction time, searches one step per tick, moves the aim, and drops."""

    def __init__(self, skill: Skill, seed: int) -> None:
        """`seed` determines the errors and the reaction times."""
        self._skill, self._seed = skill, seed
        self._drop_count: int | None = None  # the game's `drop_count` when `_steps` was created
        self._steps: Iterator[None] = iter(())

    def update_game(self, game: Game) -> None:
        if game.drop_count != self._drop_count:  # an automatic drop also cancels the current search
            self._drop_count, self._steps = game.drop_count, self._play_drop(game)
        next(self._steps, None)

    def _play_drop(self, game: Game) -> Iterator[None]:
        """Yield once per tick until the held fruit is dropped."""
        skill = self._skill
        reaction_fraction, mistake_fraction, rank_fraction, *error_fractions = (
            get_random_fraction(self._seed, _RANDOM_VALUES_PER_DROP * game.drop_count + index)
            for index in range(_RANDOM_VALUES_PER_DROP)
        )
        for _ in range(round(skill.reaction_ticks * (1 + REACTION_VARIATION * (2 * reaction_fraction - 1)))):
            yield
        ranked_xs = yield from rank_drops(observe_game(game))
        mistake_index = -1 - int(rank_fraction * _MISTAKE_RANK_FRACTION * len(ranked_xs))
        index = mistake_index if mistake_fraction < skill.mistake_probability else 0
        target_x = ranked_xs[index] + skill.aim_error * (sum(error_fractions) - 1)
        drop_x = round(clamp_aim(game.rules, game.current_tier, target_x))
        while abs(distance := drop_x - game.aim_x) > 1:
            game.set_aim(
                game.aim_x + min(max(distance * _AIM_EASING_FACTOR, -skill.aim_speed), skill.aim_speed)
            )
            yield
        while not game.apply_move(Move(game.tick, MoveType.DROP, drop_x)):
            yield


def create_computer_controller(
    versus_round: VersusRound, player_index: int, ai_difficulty: int
) -> Controller:
    """Return a controller for one round. Its `update_game` must be called once per tick."""
    # The offset makes its random values independent of the stones' positions and of the other player's.
    seed = versus_round.games[player_index].config.seed + SEED_LIMIT * (1 + player_index)
    return ComputerController(SKILL_BY_DIFFICULTY[ai_difficulty], seed)
