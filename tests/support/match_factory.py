"""Plays Versus matches with no display."""

from random import Random

from game.features.versus.rules import MatchConfig, Variant
from game.features.versus.series import MatchRecording, VersusSeries
from game.simulation.moves import Move, MoveType

COMPUTER_CONFIG = MatchConfig(Variant.ATTACK, 7, ai_difficulty=1)
FRIEND_CONFIG = MatchConfig(Variant.ATTACK, 7)


def play_ticks(versus_round, tick_count):
    """Both players drop as fast as they can, at an x that depends only on the player and the tick."""
    for _ in range(tick_count):
        if versus_round.is_over:
            break
        for index, game in enumerate(versus_round.games):
            if not game.cooldown_ticks:
                x = Random(2 * game.tick + index).randrange(int(game.rules.width))
                game.apply_move(Move(game.tick, MoveType.DROP, x))
        versus_round.step()


def forfeit_round(versus_round, loser_index):
    game = versus_round.games[loser_index]
    game.apply_move(Move(game.tick, MoveType.FINISH))


def finish_series(series, loser_indexes=(1, 1), tick_count=100):
    """Play `tick_count` ticks of each round, after which the next of `loser_indexes` forfeits it."""
    for loser_index in loser_indexes:
        if series.round.is_over:
            series.start_next_round()
        play_ticks(series.round, tick_count)
        forfeit_round(series.round, loser_index)
    return series.create_recording()


def record_match(config=COMPUTER_CONFIG, loser_indexes=(1, 0, 1), tick_count=200):
    return finish_series(VersusSeries("", MatchRecording(config)), loser_indexes, tick_count)
