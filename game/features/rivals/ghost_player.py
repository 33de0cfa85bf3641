"""Plays a daily as the computer, aiming for the score that corresponds to a strength.

The points per drop vary little with skill, which mostly determines how soon the bowl fills. So the skill
adapts to how full the bowl is for the score so far, and the closest of a few games is used.
"""

from math import pi

from game.ai.evaluator import Observation, observe_game, rank_drops
from game.features.rivals.ghost_strength import convert_to_score
from game.replay.recording import Recording, RecordingDetails, create_recording
from game.rules.fruit_sequence import SEED_LIMIT, get_random_fraction
from game.rules.game_config import GameConfig
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.tasks import Steps

MAX_GAME_COUNT = 6
SCORE_TOLERANCE = 0.08  # a game whose score differs from the target by at most this fraction ends the search
_SLICE_TICKS = 8
_AIM_ERROR = 3  # maximum, in pixels. It makes the games differ even at the highest skill
_MISTAKE_RANK_FRACTION = 1 / 3  # a mistake selects uniformly from this fraction of the drops, the worst ones
_RANDOM_VALUES_PER_DROP = 3
# The strengths that a constant skill of 0 and of 1 reach in a median game.
_RANDOM_PLAY_STRENGTH, _BEST_PLAY_STRENGTH = 1.0, 2.6
# The fruit's area as a fraction of the area below the line is linear in the score, between these values.
_INITIAL_FILL, _FINAL_FILL = 0.13, 0.64
_SKILL_GAIN = 4.0


class GhostSearch:
    """Its result depends only on `config`, which must have medal scores, and on `strength`."""

    def __init__(self, config: GameConfig, strength: float) -> None:
        self._config = config
        self._base_skill = (strength - _RANDOM_PLAY_STRENGTH) / (_BEST_PLAY_STRENGTH - _RANDOM_PLAY_STRENGTH)
        self.target_score = convert_to_score(strength, config.rules.medal_scores)
        self.progress = 0.0  # from 0 to 1. The search can end at any value
        self._recordings: list[Recording] = []

    @property
    def game_count(self) -> int:
        """The number of games that have ended."""
        return len(self._recordings)

    def run_search(self) -> Steps[None]:
        while self.game_count < MAX_GAME_COUNT:
            recording = yield from self._play_game()
            self._recordings.append(recording)
            if self._get_error(recording) <= SCORE_TOLERANCE:
                return

    def get_closest_recording(self) -> Recording:
        """Return the game whose score is closest to `target_score`. Call after `run_search`."""
        recording = min(self._recordings, key=self._get_error)
        return recording._replace(details=RecordingDetails(is_computer_player=True))

    def _get_error(self, recording: Recording) -> float:
        return abs(recording.score / self.target_score - 1)

    def _play_game(self) -> Steps[Recording]:
        """Drop only at rest, because a ghost is displayed in its state before each drop while it waits."""
        game = Game.from_config(self._config)
        # The offset makes each game's random values independent of the others'.
        random_seed = self._config.seed + SEED_LIMIT * (1 + self.game_count)
        while not game.is_over:
            if game.is_at_rest:
                observation = observe_game(game)
                fullness = _compute_fullness(observation)
                game_progress = min(max(fullness, 0), 1)
                self.progress = max(self.progress, (self.game_count + game_progress) / MAX_GAME_COUNT)
                skill = self._base_skill + _SKILL_GAIN * (fullness - game.score / self.target_score)
                x = yield from _choose_drop(observation, skill, random_seed, game.drop_count)
                game.apply_move(Move(game.tick, MoveType.DROP, x))
                game.drain_events()
            game.step()
            if game.tick % _SLICE_TICKS == 0:
                yield
        return create_recording(game)


def _compute_fullness(observation: Observation) -> float:
    """Return the fraction of its final score that a median game with this pile has."""
    rules = observation.rules
    fruit_area = pi * sum(fruit.radius * fruit.radius for fruit in observation.fruit)
    return (fruit_area / (rules.width * rules.danger_line_y) - _INITIAL_FILL) / (_FINAL_FILL - _INITIAL_FILL)


def _choose_drop(observation: Observation, skill: float, random_seed: int, drop_index: int) -> Steps[int]:
    """Return the best drop with probability `skill`, a mistake with probability `-skill`, or else any."""
    skill_fraction, rank_fraction, error_fraction = (
        get_random_fraction(random_seed, _RANDOM_VALUES_PER_DROP * drop_index + index)
        for index in range(_RANDOM_VALUES_PER_DROP)
    )
    ranked_xs = yield from rank_drops(observation)
    if skill_fraction < skill:
        x = ranked_xs[0]
    else:
        rank_range = len(ranked_xs) * (_MISTAKE_RANK_FRACTION if skill_fraction < -skill else 1)
        x = ranked_xs[-1 - int(rank_fraction * rank_range)]
    return x + round(_AIM_ERROR * (2 * error_fraction - 1))
