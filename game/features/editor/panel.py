"""The toolbar, the level's summary and the palette around the bowl, and the dialog that picks a fruit."""

from collections.abc import Callable

from game.features.editor import items
from game.features.editor.activity import EditorActivity
from game.features.editor.descriptions import format_dimensions, get_art_name, get_item_name, get_tier_name
from game.features.editor.editor import TOOL_NAMES, Editor
from game.features.puzzles.objective_text import describe_objective
from game.features.puzzles.puzzle import Puzzle, PuzzleFruit
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text

_PANEL_NAMES = ("toolbar", "summary", "hint", "selection", "palette", "keys", "gamepad")


def render_editor_panel(dom: DomCommandBuffer, activity: EditorActivity | None) -> None:
    for name in _PANEL_NAMES:
        dom.set_visible(f"editor-{name}", is_visible=activity is not None)
    if activity is None:
        return
    editor = activity.editor
    puzzle, item = editor.puzzle, editor.active_item
    is_enabled_by_command = {
        "undo": editor.document.can_step_history(-1),
        "redo": editor.document.can_step_history(1),
        "select-next": bool(items.list_items(puzzle)),
        "shrink": items.step_size(puzzle, item, -1) is not None,
        "enlarge": items.step_size(puzzle, item, 1) is not None,
        "rotate-left": items.can_rotate(item),
        "rotate-right": items.can_rotate(item),
        "delete": editor.selected_index is not None,
    }
    for command, is_enabled in is_enabled_by_command.items():
        dom.set_attribute(f"editor-{command}", "disabled", not is_enabled)
    dom.set_text("editor-selection-name", get_item_name(puzzle, item))
    dom.set_text("editor-selection-size", format_dimensions(puzzle, item))
    dom.set_aria_label(
        "editor-select-next", localize_text("editor.select_next", name=get_item_name(puzzle, item))
    )
    for tool_name in TOOL_NAMES:
        dom.set_aria_flag(f"editor-tool-{tool_name}", "aria-pressed", tool_name == editor.tool_name)
    dom.set_attribute("editor-tool-fruit-art", "data-art", get_art_name(puzzle, _get_tool_tier(editor)))
    dom.set_text(
        "editor-hint", "" if editor.drag or items.list_items(puzzle) else localize_text("editor.hint")
    )
    dom.render_component(_render_summary, puzzle)


def _render_summary(dom: DomCommandBuffer, puzzle: Puzzle) -> None:
    dom.set_attribute("editor-share", "data-solved", bool(puzzle.solution))
    dom.set_aria_label("editor-share", localize_text("share" if puzzle.solution else "editor.share_locked"))
    dom.set_text("editor-objective", describe_objective(puzzle))
    dom.set_text("editor-drop-limit", localize_text("editor.drop_count", count=puzzle.drop_limit))
    dom.set_list_items("editor-preview", range(puzzle.drop_limit))
    for index in range(puzzle.drop_limit):
        tier = puzzle.sequence[index % len(puzzle.sequence)]
        dom.set_attribute(f"editor-preview-{index}", "data-art", get_art_name(puzzle, tier))
        dom.set_aria_label(f"editor-preview-{index}", get_tier_name(puzzle, tier))


def _get_tool_tier(editor: Editor) -> int:
    fruit = editor.item_by_tool["fruit"]
    assert isinstance(fruit, PuzzleFruit)
    return fruit.tier


class FruitPickerDialog(Dialog):
    def __init__(self, get_editor: Callable[[], Editor]) -> None:
        super().__init__("fruit-picker")
        self._get_editor = get_editor

    def reset_state(self) -> None:
        self._get_editor().select_tool("fruit")

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        editor = self._get_editor()
        tiers = range(len(editor.puzzle.base_rules.fruit_names))
        dom.set_list_items("picker-fruit", tiers)
        for tier in tiers:
            dom.set_aria_label(f"picker-fruit-{tier}", get_tier_name(editor.puzzle, tier))
            dom.set_aria_flag(f"picker-fruit-{tier}", "aria-pressed", tier == _get_tool_tier(editor))
            dom.set_attribute(f"picker-fruit-{tier}-art", "data-art", get_art_name(editor.puzzle, tier))
