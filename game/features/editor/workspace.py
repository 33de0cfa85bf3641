"""Opens drafts, switches between editing and testing, and runs the editor's commands."""

from collections.abc import Callable
from functools import partial

from game.features.editor.activity import EditorActivity
from game.features.editor.document import DraftDocument
from game.features.editor.draft_source import DraftSource
from game.features.editor.editor import Editor
from game.features.editor.starting_points import BLANK_PUZZLE, create_puzzle_from_game
from game.features.puzzles.drafts import MAX_DRAFT_COUNT, can_add_draft, list_drafts
from game.features.puzzles.puzzle import Puzzle, PuzzleFruit
from game.ui.i18n import localize_text
from game.ui.user_interface import UserInterface


class Workspace:
    def __init__(self, ui: UserInterface) -> None:
        self._ui = ui
        self._activity: EditorActivity | None = None

    @property
    def displayed_activity(self) -> EditorActivity | None:
        return self._activity if self._activity is self._ui.session.activity else None

    def get_editor(self) -> Editor:
        """Requires that a draft has been opened."""
        assert self._activity
        return self._activity.editor

    def open_draft(self, draft_id: str) -> None:
        """If there is no draft with `draft_id`, open the last saved one, or else a blank level."""
        store = self._ui.session.store
        drafts = list_drafts(store)
        draft = min(drafts, key=lambda draft: draft.draft_id != draft_id, default=None)
        if draft_id and not (draft and draft.draft_id == draft_id):
            self._ui.messages.show_toast(localize_text("editor.no_draft"))
        if draft and self._activity and draft == self.get_editor().document.saved_draft:
            self._display_editor(self.get_editor())  # with its undo history
        else:
            self._open_document(DraftDocument(store, draft.puzzle if draft else BLANK_PUZZLE, draft))

    def create_draft(self, puzzle: Puzzle) -> None:
        store = self._ui.session.store
        if can_add_draft(store):
            document = DraftDocument(store, puzzle)
            document.save_puzzle()
            self._open_document(document)
        else:
            self._ui.messages.show_toast(localize_text("editor.too_many_drafts", count=MAX_DRAFT_COUNT))

    def edit_displayed_position(self, _route_value: str) -> None:
        if game := self._ui.session.activity.get_editable_game():
            self.create_draft(create_puzzle_from_game(game))

    def select_tool(self, tool_name: str) -> None:
        if activity := self.displayed_activity:
            activity.editor.select_tool(tool_name)
            activity.raw_input.focus_board()

    def select_fruit(self, tier: int) -> None:
        self.get_editor().item_by_tool["fruit"] = PuzzleFruit(tier, 0, 0)
        self._ui.session.dialogs.close_all()
        self.select_tool("fruit")

    def run_command(self, command: str) -> None:
        if not self.displayed_activity:
            return
        editor = self.get_editor()
        source = DraftSource(self._ui, editor.document, partial(self._display_editor, editor))
        handlers: dict[str, Callable[[], None]] = {
            "activate": editor.activate_cursor,
            "cancel": editor.clear_selection,
            "delete": editor.delete_item,
            "enlarge": partial(editor.resize_item, 1),
            "redo": partial(editor.step_history, 1),
            "rotate-left": partial(editor.rotate_item, 1),
            "rotate-right": partial(editor.rotate_item, -1),
            "select-next": partial(editor.select_adjacent_item, 1),
            "select-previous": partial(editor.select_adjacent_item, -1),
            "share": source.share_if_solved,
            "shrink": partial(editor.resize_item, -1),
            "test": source.start_test,
            "undo": partial(editor.step_history, -1),
        }
        handlers[command]()

    def _open_document(self, document: DraftDocument) -> None:
        self._display_editor(Editor(document, self._ui.dom, self._ui.messages))

    def _display_editor(self, editor: Editor) -> None:
        session = self._ui.session
        session.save_game()
        editor.cancel_drag()
        self._activity = EditorActivity(self._ui, editor)
        session.set_activity(self._activity)
        editor.announce_text(localize_text("editor"), editor.describe_counts())
