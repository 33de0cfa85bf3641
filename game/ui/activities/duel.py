"""A game in which two players take turns in one bowl: the player and a friend, or the computer."""

from collections.abc import Callable

from game.ai.opponent import AiController
from game.progress.autosave import Autosave
from game.rules.game_result import GameResult
from game.simulation.game import Game
from game.simulation.match import Controller
from game.tasks import Steps
from game.ui.activities.solo import SoloActivity
from game.ui.i18n import LocalizedText
from game.ui.mode_presentation import ResultText
from game.ui.result_text import get_mode_title


class DuelActivity(SoloActivity):
    def __init__(self, autosave: Autosave, controller: Controller) -> None:
        if ai_difficulty := autosave.record.ai_difficulty:
            controller = AiController(autosave.game, ai_difficulty, controller, self._start_drop_search)
        else:
            self.alternates_human_players = True
            controller = _TurnObserver(controller, autosave.game, self._notify_turn_change)
        super().__init__(autosave, controller)

    def get_title(self) -> LocalizedText:
        return get_mode_title(self.record)

    def describe_result(self, result: GameResult) -> ResultText:
        return self.presentation.describe_result(self.record, result, is_own_game=True)

    def _notify_turn_change(self) -> None:
        if self.on_turn_change:
            self.on_turn_change()

    def _start_drop_search(self, steps: Steps[None]) -> None:
        self.tasks.start_task(steps, changes_page=False)


class _TurnObserver(Controller):
    """Delegates to `controller`, and calls `on_turn_change` before held input can move the next fruit."""

    def __init__(self, controller: Controller, game: Game, on_turn_change: Callable[[], None]) -> None:
        self._controller = controller
        self._game = game
        self._player_index = game.current_player_index
        self._on_turn_change = on_turn_change

    @property
    def needs_ticks(self) -> bool:
        return self._controller.needs_ticks or self._player_index != self._game.current_player_index

    def update_game(self, game: Game) -> None:
        if self._player_index != game.current_player_index:
            self._player_index = game.current_player_index
            self._on_turn_change()
        self._controller.update_game(game)
