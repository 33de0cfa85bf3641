"""Displays the editor's draft in the bowl."""

from game.features.editor import items
from game.features.editor.editor import Editor
from game.features.editor.input_handler import EditorInput
from game.features.editor.overlay import EditorScene
from game.features.editor.settling import create_display_game
from game.features.puzzles.puzzle import Puzzle
from game.rules.arena import Arena
from game.rules.game_record import GameRecord
from game.simulation.game import Game
from game.simulation.match import Match, PlayerSlot
from game.ui.activities.base import Activity, Screen
from game.ui.i18n import LocalizedText, localize_text
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface


class EditorActivity(Activity):
    """The draft is always at rest. The displayed game repeats the fall that brought it there."""

    layout_name = "editor"
    has_score = False
    history_depth = 1
    raw_input: EditorInput

    def __init__(self, ui: UserInterface, editor: Editor) -> None:
        self._ui = ui
        self.editor = editor
        self.raw_input = EditorInput(ui, editor)
        editor.on_display_change = self._replace_player
        super().__init__(self._create_player(create_display_game(editor.puzzle, is_at_rest=True)))

    @property
    def record(self) -> GameRecord:
        return GameRecord("", self.game.config)

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        return Screen.EDITING

    def get_url(self) -> str:
        return self.editor.document.url

    def get_board_label(self) -> LocalizedText:
        return localize_text("editor.board")

    def get_test_state(self) -> dict[str, object]:
        puzzle = self.editor.puzzle
        obstacles = [obstacle._asdict() for obstacle in puzzle.arena.obstacles]
        return {"editor": {"obstacles": obstacles, "solution": puzzle.solution}}

    def _replace_player(self, unsettled_puzzle: Puzzle | None) -> None:
        puzzle, drag = self.editor.puzzle, self.editor.drag
        if drag:  # the scene draws the dragged item and the arena
            puzzle = items.replace_items(puzzle, self.editor.list_undragged_items())._replace(arena=Arena())
        reduced_motion = self.player.scene.reduced_motion
        if reduced_motion or self._ui.session.dialogs.stack:
            unsettled_puzzle = None
        game = create_display_game(unsettled_puzzle or puzzle, is_at_rest=unsettled_puzzle is None)
        self.player = self._create_player(game)
        self.player.scene.reduced_motion = reduced_motion
        self.match = Match(self.player.slot)
        self._ui.actions.notify_change()

    def _create_player(self, game: Game) -> PlayerContext:
        player = PlayerContext(PlayerSlot(game, self.raw_input), self.raw_input)
        player.scene = EditorScene(game, self.editor, self.raw_input)
        return player
