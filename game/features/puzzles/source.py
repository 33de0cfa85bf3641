"""Where a puzzle comes from, and therefore what follows solving it."""

from typing import Protocol

from game.features.puzzles.puzzle import Puzzle
from game.ui.dialog_stack import DialogButton
from game.ui.i18n import Content


class PuzzleSource(Protocol):
    """A campaign level, a level from a link, or the editor's draft."""

    puzzle: Puzzle
    number: int | None  # in the campaign, from 1

    def get_url(self) -> str:
        """Return the relative URL that opens the puzzle again."""

    def get_title(self) -> Content: ...

    def get_description(self) -> Content:
        """Return a line to display with the objective, such as a tip or the maker's drop count, or ""."""

    def get_star_count(self) -> int:
        """Return the stars of the player's best solution, or 0."""

    def record_solution(self, drop_xs: tuple[int, ...]) -> None: ...

    def list_buttons(self, *, is_solved: bool) -> list[DialogButton]:
        """Return at most two ways to continue when an attempt has ended, the main one first."""

    def get_exit_button(self) -> DialogButton:
        """Return the button, available throughout, that leads to the map, the list or the editor."""
