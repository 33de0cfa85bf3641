"""The list of levels kept from links, where each can be played, shared again or removed."""

from functools import partial

from game.features.puzzles.objective_text import describe_objective
from game.features.puzzles.shared_levels import MAX_KEPT_LEVEL_COUNT
from game.features.puzzles.shared_link import share_puzzle
from game.features.puzzles.shared_source import get_level_title, open_shared_level
from game.features.puzzles.stored_levels import read_stored_levels, try_decode_puzzle
from game.storage.keys import KEPT_LEVEL_PREFIX
from game.storage.record_types import StoredLevel
from game.ui.dialog_stack import Dialog, DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.user_interface import UserInterface

_ROWS_PER_PAGE = 10  # only the listed levels are decoded


def install_shared_levels(ui: UserInterface) -> None:
    """Register the route `#level=CODE`, and the dialog with its actions."""
    dialog = SharedLevelsDialog(ui)
    dialog.register_actions()
    ui.add_dialog(dialog)
    ui.features.route_handlers["level"] = partial(open_shared_level, ui)


class SharedLevelsDialog(Dialog):
    """An action does nothing if another tab has removed its level since the list was rendered."""

    def __init__(self, ui: UserInterface) -> None:
        super().__init__("shared-levels")
        self._ui = ui
        self._store = ui.session.store
        self._row_limit = _ROWS_PER_PAGE

    def register_actions(self) -> None:
        add_handler = self._ui.actions.add_handler
        add_handler("kept-level-more", self._show_more_rows)
        add_handler("kept-level-play", self._play_level, str)
        add_handler("kept-level-remove", self._prompt_to_remove, str)
        add_handler("kept-level-share", self._share_level, str)

    def reset_state(self) -> None:
        self._row_limit = _ROWS_PER_PAGE

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        levels = read_stored_levels(self._store, KEPT_LEVEL_PREFIX)
        dom.set_text(
            "kept-count",
            localize_text("shared.count", count=len(levels), limit=MAX_KEPT_LEVEL_COUNT)
            if levels
            else localize_text("shared.empty"),
        )
        rows = list(levels.items())[: self._row_limit]
        dom.set_list_items("kept-row", range(len(rows)))
        for index, (level_id, level) in enumerate(rows):
            _render_row(dom, f"kept-row-{index}", level_id, level)
        dom.set_visible("kept-more", is_visible=len(levels) > self._row_limit)

    def _show_more_rows(self) -> None:
        self._row_limit += _ROWS_PER_PAGE

    def _read_level(self, level_id: str) -> StoredLevel | None:
        return self._store.read_record(KEPT_LEVEL_PREFIX + level_id, StoredLevel)

    def _play_level(self, level_id: str) -> None:
        if level := self._read_level(level_id):
            open_shared_level(self._ui, level.code)

    def _share_level(self, level_id: str) -> None:
        if (level := self._read_level(level_id)) and (puzzle := try_decode_puzzle(level.code)):
            share_puzzle(self._ui, puzzle)

    def _prompt_to_remove(self, level_id: str) -> None:
        if level := self._read_level(level_id):
            remove_level = partial(self._store.remove_record, KEPT_LEVEL_PREFIX + level_id)
            prompt = PromptDialog(
                localize_text("shared.title"),
                localize_text("shared.confirm_removal", title=_get_title(level)),
                safe=DialogButton(localize_text("cancel")),
                other=DialogButton(localize_text("delete"), remove_level),
            )
            self._ui.session.dialogs.queue_prompt(prompt)


def _get_title(level: StoredLevel) -> Content:
    puzzle = try_decode_puzzle(level.code)
    return get_level_title(puzzle) if puzzle else localize_text("shared.unreadable")


def _render_row(dom: DomCommandBuffer, row_id: str, level_id: str, level: StoredLevel) -> None:
    puzzle, title = try_decode_puzzle(level.code), _get_title(level)
    details: list[Content] = [describe_objective(puzzle)] if puzzle else []
    if level.best_drop_count:
        details.append(localize_text("shared.solved", count=level.best_drop_count))
    dom.set_attribute(row_id, "data-solved", bool(level.best_drop_count))
    dom.set_text(f"{row_id}-title", title)
    dom.set_text(f"{row_id}-details", details)
    dom.set_aria_label(f"{row_id}-share", localize_text("shared.share", title=title))
    dom.set_aria_label(f"{row_id}-remove", localize_text("shared.remove", title=title))
    dom.set_visible(f"{row_id}-share", is_visible=puzzle is not None)
    for button in ("play", "share", "remove"):
        dom.set_attribute(f"{row_id}-{button}", "data-detail", level_id)
