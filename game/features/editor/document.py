"""An open draft: its undo history, and saving after each change."""

from game.features.editor.validation import is_same_play
from game.features.puzzles.drafts import Draft, save_draft
from game.features.puzzles.puzzle import Puzzle
from game.storage.record_store import RecordStore

_MAX_UNDO_COUNT = 200


class DraftDocument:
    def __init__(self, store: RecordStore, puzzle: Puzzle, saved_draft: Draft | None = None) -> None:
        """A document with no `saved_draft` is not stored until it changes."""
        self._store = store
        self.saved_draft = saved_draft
        self._versions = [puzzle]
        self._version_index = 0
        self._is_editing_title = False

    @property
    def puzzle(self) -> Puzzle:
        return self._versions[self._version_index]

    @property
    def draft_id(self) -> str:
        return self.saved_draft.draft_id if self.saved_draft else ""

    @property
    def url(self) -> str:
        return f"?editor={self.draft_id}" if self.draft_id else "?editor"

    def can_step_history(self, direction: int) -> bool:
        """`direction` is -1 for undo and 1 for redo."""
        return 0 <= self._version_index + direction < len(self._versions)

    def step_history(self, direction: int) -> None:
        """Requires `can_step_history`."""
        self._version_index += direction
        self._is_editing_title = False
        self.save_puzzle()

    def commit_puzzle(self, puzzle: Puzzle) -> None:
        """Make `puzzle` the next version. Consecutive changes of the title are one version."""
        if puzzle == self.puzzle:
            return
        is_title_edit = is_same_play(puzzle, self.puzzle)
        kept_count = self._version_index + (not (is_title_edit and self._is_editing_title))
        self._versions = [*self._versions[:kept_count][-_MAX_UNDO_COUNT:], puzzle]
        self._version_index, self._is_editing_title = len(self._versions) - 1, is_title_edit
        self.save_puzzle()

    def record_solution(self, drop_xs: tuple[int, ...]) -> None:
        """Store `drop_xs` in each version that it solves, unless the current solution is as short."""
        puzzle = self.puzzle
        if not puzzle.solution or len(drop_xs) < len(puzzle.solution):
            self._versions = [
                version._replace(solution=drop_xs) if is_same_play(version, puzzle) else version
                for version in self._versions
            ]
            self.save_puzzle()

    def save_puzzle(self) -> None:
        self.saved_draft = save_draft(self._store, self.puzzle, self.saved_draft)
