"""Short finished games for the tests of the review's screens."""

from functools import cache

from game.features.review.analysis import ReviewAnalysis
from game.replay.recording import create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.tasks import run_to_completion
from tests.support.bots import choose_random_x, play_bot_game

DROP_INTERVAL_TICKS = 60
REVIEWABLE_DROP_COUNT = 24
MAX_SEED = 40


def record_random_game(config, drop_count):
    """Return a recording of `drop_count` random drops, finished when the last one's cooldown ends."""
    game = Game.from_config(config)
    for _ in play_bot_game(game, choose_random_x, DROP_INTERVAL_TICKS):
        if game.drop_count == drop_count and not game.cooldown_ticks:
            game.apply_move(Move(game.tick, MoveType.FINISH))
    return create_recording(game)


@cache
def create_reviewable_recording(rules=CLASSIC):
    """Return the recording with the lowest seed whose review has a missed chance and a best drop."""
    for seed in range(MAX_SEED):
        recording = record_random_game(GameConfig(rules, seed), REVIEWABLE_DROP_COUNT)
        analysis = ReviewAnalysis(recording)
        run_to_completion(analysis.run_analysis())
        if analysis.missed_chances and analysis.best_drop:
            return recording
    raise AssertionError(f"no {rules.mode} game with a seed under {MAX_SEED} has a missed chance")
