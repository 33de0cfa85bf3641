"""Shares a level as a link."""

from game.features.puzzles.level_codec import encode_puzzle, format_level_fragment
from game.features.puzzles.limits import sanitize_title
from game.features.puzzles.puzzle import Puzzle
from game.ui.i18n import localize_text
from game.ui.user_interface import UserInterface


def share_puzzle(ui: UserInterface, puzzle: Puzzle) -> None:
    """Open the share dialog. The message omits the drop count, which the recipient's game verifies."""
    title = sanitize_title(puzzle.title)
    message = (
        localize_text("shared.message_titled", title=title) if title else localize_text("shared.message")
    )
    ui.share_dialog.share_fragment(format_level_fragment(encode_puzzle(puzzle)), message)
