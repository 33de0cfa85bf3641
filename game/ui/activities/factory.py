"""Chooses the activity and the controller for a game that is played here."""

from game.progress.autosave import Autosave
from game.simulation.game import Game
from game.simulation.match import Controller
from game.tasks import TaskQueue
from game.ui.activities.duel import DuelActivity
from game.ui.activities.race import RaceActivity
from game.ui.activities.solo import SoloActivity


def create_activity(autosave: Autosave, controller: Controller, session_tasks: TaskQueue) -> SoloActivity:
    """`controller` makes the moves of the person at this device."""
    record = autosave.record
    if record.inherited_drop_count:
        controller = _ContinuedGameController(controller, record.inherited_drop_count)
    if record.ghost_code:
        return RaceActivity(autosave, controller, session_tasks)
    return (DuelActivity if len(record.players) > 1 else SoloActivity)(autosave, controller)


class _ContinuedGameController(Controller):
    """Stops time until the player's first drop. Otherwise a pile in danger would be lost while they aim."""

    def __init__(self, controller: Controller, inherited_drop_count: int) -> None:
        self._controller = controller
        self._inherited_drop_count = inherited_drop_count

    @property
    def needs_ticks(self) -> bool:
        return self._controller.needs_ticks

    @property
    def is_aiming(self) -> bool:
        return self._controller.needs_ticks

    def update_game(self, game: Game) -> None:
        self._controller.update_game(game)

    def is_blocking_tick(self, game: Game) -> bool:
        return game.drop_count == self._inherited_drop_count and not game.cooldown_ticks
