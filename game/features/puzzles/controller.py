"""Makes a person's drops in a puzzle attempt, and buffers one that is requested before the pile rests."""

from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.simulation.game import Game
from game.simulation.match import Controller

DOUBLE_TAP_TICKS = 24  # a request this soon after a drop is ignored


class PuzzleController(Controller):
    """Controls the current `attempt.game`, so an undo requires a new controller."""

    def __init__(self, attempt: PuzzleAttempt, aim_controller: Controller) -> None:
        self.buffered_drop_x: int | None = None
        self._attempt = attempt
        self._aim_controller = aim_controller
        self._status_cache_key: object = None
        self._status = AttemptStatus.READY

    @property
    def needs_ticks(self) -> bool:
        return self._aim_controller.needs_ticks or self.buffered_drop_x is not None

    def get_status(self) -> AttemptStatus:
        """Evaluating the objective reads the whole pile, so the result is cached until the game changes."""
        game = self._attempt.game
        if self._status_cache_key != (cache_key := (game.tick, game.drop_count)):
            self._status_cache_key, self._status = cache_key, self._attempt.get_status()
        return self._status

    def is_exhausted(self, game: Game) -> bool:
        return self.get_status() not in (AttemptStatus.READY, AttemptStatus.MOVING)

    def request_drop(self, x: int) -> None:
        attempt, game = self._attempt, self._attempt.game
        if self.get_status() is AttemptStatus.READY:
            self.buffered_drop_x = None
            attempt.drop_fruit(x)
        elif attempt.remaining_drop_count and game.tick - game.move_log.last_drop_tick >= DOUBLE_TAP_TICKS:
            self.buffered_drop_x = x

    def update_game(self, game: Game) -> None:
        self._aim_controller.update_game(game)
        if self.buffered_drop_x is not None and game.is_at_rest:
            aim_x = game.aim_x
            self.request_drop(self.buffered_drop_x)
            game.set_aim(aim_x)
