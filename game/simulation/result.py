"""Derives the `GameResult` of a finished game, for all code that records or displays one."""

from game.rules.game_record import GameRecord
from game.rules.game_result import EndReason, GameResult
from game.simulation.game import Game
from game.simulation.moves import MoveType


def compute_result(record: GameRecord, game: Game, ghost_score: int | None = None) -> GameResult:
    """Return the result of `game`. `ghost_score` is the final score of a race's ghost, if known."""
    return GameResult(
        end_reason=_get_end_reason(game),
        scores=game.scores if ghost_score is None else (*game.scores, ghost_score),
        last_player_index=game.current_player_index,
        biggest_tier=game.biggest_tier,
        medal=game.rules.get_medal(game.score) if record.is_counted_daily else 0,
    )


def _get_end_reason(game: Game) -> EndReason:
    if any(move.type is MoveType.FINISH for move in game.move_log.moves[-1:]):
        return EndReason.FINISHED_BY_PLAYER
    return EndReason.TIME_UP if game.is_time_up else EndReason.OVERFLOW
