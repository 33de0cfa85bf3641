"""Opens a level from a link, and verifies its maker's solution."""

from functools import partial

from game.features.puzzles.activity import open_puzzle
from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.features.puzzles.level_codec import decode_puzzle, encode_puzzle, format_level_fragment
from game.features.puzzles.puzzle import Puzzle
from game.features.puzzles.shared_levels import MAX_KEPT_LEVEL_COUNT, find_kept_level, keep_level
from game.features.puzzles.shared_link import share_puzzle
from game.replay.frames import LinkError
from game.tasks import Steps
from game.ui.dialog_stack import DialogButton
from game.ui.i18n import Content, localize_text
from game.ui.user_interface import UserInterface


def open_shared_level(ui: UserInterface, code: str) -> None:
    try:
        puzzle = decode_puzzle(code)
    except LinkError as error:
        ui.router.report_link_error(error, "#" + format_level_fragment(code))
        return
    source = SharedSource(ui, puzzle)
    source.keep_level()
    open_puzzle(ui, source)
    ui.session.activity.tasks.start_task(source.verify_solution())


def get_level_title(puzzle: Puzzle) -> Content:
    return puzzle.title or localize_text("shared.untitled")


class SharedSource:
    """`puzzle` has no solution until `verify_solution` has confirmed the one in the link."""

    number: int | None = None

    def __init__(self, ui: UserInterface, linked_puzzle: Puzzle) -> None:
        self.puzzle = linked_puzzle._replace(solution=())
        self._ui = ui
        self._linked_puzzle = linked_puzzle
        self._code = encode_puzzle(linked_puzzle)
        self._is_verification_pending = True
        self._drop_counts: set[int] = set()  # of this visit's solutions, which a full list cannot store

    def keep_level(self, drop_count: int = 0) -> None:
        if not keep_level(self._ui.session.store, self._code, drop_count):
            self._ui.messages.show_toast(localize_text("shared.full", limit=MAX_KEPT_LEVEL_COUNT))

    def verify_solution(self) -> Steps[None]:
        yield  # `start_task` runs the first slice at once, which would delay the level's first frame
        attempt = PuzzleAttempt(self._linked_puzzle)
        if (yield from attempt.simulate_drops(self._linked_puzzle.solution)) is AttemptStatus.SOLVED:
            self.puzzle = self.puzzle._replace(solution=attempt.drop_xs)
        self._is_verification_pending = False

    def get_url(self) -> str:
        return "#" + format_level_fragment(self._code)

    def get_title(self) -> Content:
        return get_level_title(self.puzzle)

    def get_description(self) -> Content:
        if self._is_verification_pending:
            return localize_text("shared.checking")
        maker_count, own_count = len(self.puzzle.solution), self._get_best_drop_count()
        if not maker_count:
            return localize_text("shared.unverified")
        if not own_count:
            return localize_text("shared.to_beat", maker=maker_count)
        if own_count == maker_count:
            return localize_text("shared.matched", maker=maker_count)
        key = "shared.beaten" if own_count < maker_count else "shared.behind"
        return localize_text(key, own=own_count, maker=maker_count)

    def get_star_count(self) -> int:
        drop_count = self._get_best_drop_count()
        return drop_count and self.puzzle.get_star_count(drop_count)

    def record_solution(self, drop_xs: tuple[int, ...]) -> None:
        self._drop_counts.add(len(drop_xs))
        self.keep_level(len(drop_xs))

    def list_buttons(self, *, is_solved: bool) -> list[DialogButton]:
        share = DialogButton(localize_text("share"), partial(share_puzzle, self._ui, self._linked_puzzle))
        return [share] if is_solved else []

    def get_exit_button(self) -> DialogButton:
        open_list = partial(self._ui.actions.dispatch_action, "open", "shared-levels")
        return DialogButton(localize_text("shared.title"), open_list)

    def _get_best_drop_count(self) -> int:
        level = find_kept_level(self._ui.session.store, self._code)
        return min(filter(None, (*self._drop_counts, level.best_drop_count if level else 0)), default=0)
