"""The editing state of one draft, and the operations that every input device shares."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from game.features.editor import items
from game.features.editor.descriptions import describe_item, describe_shape, get_item_name
from game.features.editor.document import DraftDocument
from game.features.editor.items import Item
from game.features.editor.validation import EditRefusedError, prepare_edit
from game.features.puzzles.puzzle import Puzzle, PuzzleFruit
from game.rules.arena import Obstacle, ObstacleKind, Point
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_text
from game.ui.status_messages import StatusMessages

_DEFAULT_SIZE_BY_KIND = {
    ObstacleKind.PEG: 10,
    ObstacleKind.BUMPER: 22,
    ObstacleKind.PLANK: 60,
    ObstacleKind.WHEEL: 55,
    ObstacleKind.BASKET: 45,
}
TOOL_NAMES = ("fruit", "stone", *(kind.name.lower() for kind in _DEFAULT_SIZE_BY_KIND))
CURSOR_REACH = 4  # how far from the cursor an item's surface may be, in bowl units


class Drag(NamedTuple):
    item: Item  # as it would be if released now
    item_index: int | None  # None for a new item
    offset: Point  # from the pointer to the item's center, or to its handle
    is_handle: bool = False


class Editor:
    def __init__(self, document: DraftDocument, dom: DomCommandBuffer, messages: StatusMessages) -> None:
        self.document = document
        self._dom = dom
        self._messages = messages
        puzzle = document.puzzle
        obstacles = (Obstacle(kind, 0, 0, size) for kind, size in _DEFAULT_SIZE_BY_KIND.items())
        stone = PuzzleFruit(len(puzzle.base_rules.fruit_names) + 1, 0, 0)
        # The item that each tool places.
        self.item_by_tool: dict[str, Item] = dict(
            zip(TOOL_NAMES, (PuzzleFruit(3, 0, 0), stone, *obstacles), strict=True)
        )
        self.tool_name = "fruit"
        self.selected_index: int | None = None
        self.drag: Drag | None = None
        self.cursor: Point = puzzle.width // 2, puzzle.danger_line_y // 2
        # Called when the draft changes or a drag starts or ends, with the state from which fruit has fallen.
        self.on_display_change: Callable[[Puzzle | None], None] = lambda unsettled_puzzle: None

    @property
    def puzzle(self) -> Puzzle:
        return self.document.puzzle

    @property
    def selected_item(self) -> Item | None:
        if self.drag:
            return self.drag.item
        return None if self.selected_index is None else items.list_items(self.puzzle)[self.selected_index]

    @property
    def active_item(self) -> Item:
        """What resizing and rotating apply to: the selected item, or else the one that the tool places."""
        return self.selected_item or self.item_by_tool[self.tool_name]

    def list_undragged_items(self) -> list[Item]:
        dragged_index = self.drag.item_index if self.drag else None
        return [item for index, item in enumerate(items.list_items(self.puzzle)) if index != dragged_index]

    def announce_text(self, *sentences: LocalizedText) -> None:
        self._dom.announce_text(sentences)

    def describe_counts(self) -> LocalizedText:
        puzzle = self.puzzle
        return localize_text("editor.counts", fruit=len(puzzle.fruit), obstacles=len(puzzle.arena.obstacles))

    def apply_puzzle(self, proposed: Puzzle) -> bool:
        """Commit `proposed` as one undo step and return True, or display why it is refused."""
        try:
            puzzle, unsettled_puzzle = prepare_edit(self.puzzle, proposed)
        except EditRefusedError as error:
            self.refuse_edit(error.args[0])
            return False
        self.document.commit_puzzle(puzzle)
        self.on_display_change(unsettled_puzzle)
        return True

    def refuse_edit(self, message_key: str) -> None:
        self._messages.show_toast(localize_text(message_key))

    def step_history(self, direction: int) -> None:
        """Undo for a `direction` of -1, and redo for 1."""
        if self.drag:
            self.cancel_drag()
        elif self.document.can_step_history(direction):
            self.document.step_history(direction)
            self.selected_index = None
            self.on_display_change(None)
            self.announce_text(
                localize_text("editor.undone" if direction < 0 else "editor.redone"),
                self.describe_counts(),
            )

    def select_tool(self, tool_name: str) -> None:
        self.tool_name = tool_name
        self.clear_selection()
        self.announce_text(localize_text("editor.tool", shape=describe_shape(self.puzzle, self.active_item)))

    def clear_selection(self) -> None:
        self.selected_index = None
        self.cancel_drag()

    def select_adjacent_item(self, direction: int) -> None:
        """Select the next item for a `direction` of 1 or the previous for -1, and put the cursor on it."""
        all_items = items.list_items(self.puzzle)
        if all_items and not self.drag:
            index = min(direction, 0) if self.selected_index is None else self.selected_index + direction
            self.selected_index = index % len(all_items)
            item = all_items[self.selected_index]
            self.cursor = item.x, item.y
            self.announce_text(describe_item(self.puzzle, item))

    def move_cursor(self, point: Point) -> None:
        """The dragged item follows. Without one, the cursor stays in the bowl."""
        if drag := self.drag:
            target = point[0] + drag.offset[0], point[1] + drag.offset[1]
            transform = items.drag_handle if drag.is_handle else items.move_item
            self.drag = drag._replace(item=transform(self.puzzle, drag.item, target))
        self.cursor = items.clamp_point(self.puzzle, point)

    def announce_cursor(self) -> None:
        index = items.find_item_index(self.puzzle, self.cursor, CURSOR_REACH)
        if self.drag:
            self.announce_text(describe_item(self.puzzle, self.drag.item))
        elif index is None:
            self.announce_text(
                localize_text("editor.cursor", x=round(self.cursor[0]), y=round(self.cursor[1]))
            )
        else:
            self.announce_text(describe_item(self.puzzle, items.list_items(self.puzzle)[index]))

    def start_drag(self, point: Point, reach: float, handle_reach: float = 0) -> None:
        """Grab the handle within `handle_reach` of `point`, an item within `reach`, or else a new item."""
        puzzle, selected_item = self.puzzle, self.selected_item
        if selected_item:
            handle = items.get_handle_point(puzzle, selected_item)
            distance = dist(point, items.clamp_point(puzzle, handle))
            if distance < min(handle_reach, dist(point, (selected_item.x, selected_item.y))):
                offset = handle[0] - point[0], handle[1] - point[1]
                self._set_drag(Drag(selected_item, self.selected_index, offset, is_handle=True))
                return
        self.selected_index = index = items.find_item_index(puzzle, point, reach)
        if index is None:
            self._set_drag(
                Drag(items.move_item(puzzle, self.item_by_tool[self.tool_name], point), None, (0, 0))
            )
        else:
            item = items.list_items(puzzle)[index]
            self._set_drag(Drag(item, index, (item.x - point[0], item.y - point[1])))

    def finish_drag(self) -> None:
        if drag := self.drag:
            self.cancel_drag()
            self._commit_item(drag.item_index, drag.item)

    def cancel_drag(self) -> None:
        if self.drag:
            self._set_drag(None)

    def activate_cursor(self) -> None:
        """Release the dragged item, or grab the one at the cursor, or else place a new one there."""
        if self.drag:
            self.finish_drag()
            return
        item, index = self.selected_item, self.selected_index
        if item and self.cursor == (item.x, item.y):  # even if another item overlaps it
            self._set_drag(Drag(item, index, (0, 0)))
        else:
            self.start_drag(self.cursor, CURSOR_REACH)
        if self.selected_index is None:
            self.finish_drag()
        else:
            self.announce_text(
                localize_text("editor.grabbed", item=describe_item(self.puzzle, self.active_item))
            )

    def resize_item(self, direction: int) -> None:
        if item := items.step_size(self.puzzle, self.active_item, direction):
            self._replace_active_item(item)

    def rotate_item(self, direction: int) -> None:
        """`direction` is 1 for anticlockwise and -1 for clockwise."""
        if items.can_rotate(self.active_item):
            self._replace_active_item(
                items.rotate_item(self.active_item, direction * items.ANGLE_STEP_DEGREES)
            )

    def delete_item(self) -> None:
        self.cancel_drag()
        if (index := self.selected_index) is not None:
            all_items = items.list_items(self.puzzle)
            name = get_item_name(self.puzzle, all_items.pop(index))
            if self.apply_puzzle(items.replace_items(self.puzzle, all_items)):
                self.selected_index = None
                self.announce_text(localize_text("editor.deleted", name=name))

    def _set_drag(self, drag: Drag | None) -> None:
        self.drag = drag
        self.on_display_change(None)

    def _replace_active_item(self, item: Item) -> None:
        if self.drag:
            self.drag = self.drag._replace(item=item)
            self.announce_cursor()
        elif self.selected_index is None:
            self.item_by_tool[self.tool_name] = item
            self.select_tool(self.tool_name)
        else:
            self._commit_item(self.selected_index, item)

    def _commit_item(self, index: int | None, item: Item) -> None:
        """Replace the item at `index` with `item`, or add `item` if `index` is None, and select it."""
        all_items = items.list_items(self.puzzle)
        if index is None:
            index = len(self.puzzle.arena.obstacles) if isinstance(item, Obstacle) else len(all_items)
            all_items.insert(index, item)
            key = "editor.placed"
        else:
            key = "editor.selected" if item == all_items[index] else "editor.changed"
            all_items[index] = item
        if self.apply_puzzle(items.replace_items(self.puzzle, all_items)):
            self.selected_index = index
            self.announce_text(localize_text(key, item=describe_item(self.puzzle, self.active_item)))
