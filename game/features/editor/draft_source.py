"""Testing a draft as a puzzle, and sharing it once it is solved."""

from collections.abc import Callable

from game.features.editor.document import DraftDocument
from game.features.puzzles.activity import open_puzzle
from game.features.puzzles.shared_link import share_puzzle
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import Content, localize_text
from game.ui.user_interface import UserInterface


class DraftSource:
    number: int | None = None

    def __init__(
        self, ui: UserInterface, document: DraftDocument, return_to_editor: Callable[[], None]
    ) -> None:
        self._ui = ui
        self._document = document
        self._return_to_editor = return_to_editor
        self.puzzle = document.puzzle

    def start_test(self) -> None:
        open_puzzle(self._ui, self, on_back=self._return_to_editor)

    def share_if_solved(self) -> None:
        if self.puzzle.solution:
            share_puzzle(self._ui, self.puzzle)
            return
        cancel = DialogButton(localize_text("cancel"))
        self._ui.session.dialogs.queue_prompt(
            PromptDialog(
                localize_text("editor.unsolved"),
                localize_text("editor.solve_first"),
                DialogButton(localize_text("editor.test"), self.start_test),
                middle=cancel,
                dismiss=cancel,
            )
        )

    def get_url(self) -> str:
        return self._document.url

    def get_title(self) -> Content:
        return self.puzzle.title or localize_text("editor.untitled")

    def get_description(self) -> Content:
        if solution := self.puzzle.solution:
            return localize_text("editor.solved", count=len(solution))
        return localize_text("editor.solve_to_share")

    def get_star_count(self) -> int:
        solution = self.puzzle.solution
        return self.puzzle.get_star_count(len(solution)) if solution else 0

    def record_solution(self, drop_xs: tuple[int, ...]) -> None:
        self._document.record_solution(drop_xs)
        self.puzzle = self._document.puzzle

    def list_buttons(self, *, is_solved: bool) -> list[DialogButton]:
        return [DialogButton(localize_text("share"), self.share_if_solved)] if is_solved else []

    def get_exit_button(self) -> DialogButton:
        return DialogButton(localize_text("editor.edit"), self._return_to_editor)
