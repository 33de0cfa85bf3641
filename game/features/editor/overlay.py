"""Draws what the editor adds to the bowl: the dragged item, the selection, its handle and the cursor."""

from math import dist, radians

from game.features.editor import items
from game.features.editor.editor import CURSOR_REACH, Editor
from game.features.editor.input_handler import EditorInput
from game.features.editor.items import Item
from game.features.puzzles.puzzle import ObjectiveKind, PuzzleFruit
from game.rendering.scene import Scene
from game.rendering.sprite_batch import WHITE, SpriteBatch
from game.rendering.view_geometry import GUIDE_COLOUR
from game.rules.arena import Point
from game.simulation.game import Game

_DOT_SPACING = 9
_HANDLE_RADIUS = 12
_TARGET_LINE_COLOUR = (52, 160, 84)


class EditorScene(Scene):
    def __init__(self, game: Game, editor: Editor, editor_input: EditorInput) -> None:
        super().__init__(game)
        self._editor = editor
        self._input = editor_input
        self.shows_held_fruit = False
        self.overlays.append(self._draw_overlay)

    def draw(self, batch: SpriteBatch) -> None:
        """During a drag the game has no arena, so that a move of the pointer does not rebuild it."""
        puzzle, drag = self._editor.puzzle, self._editor.drag
        if drag:
            arena = items.replace_items(puzzle, [*self._editor.list_undragged_items(), drag.item]).arena
            batch.set_tint()
            batch.draw_arena(arena, [radians(wheel.angle_degrees) for wheel in arena.wheels])
        super().draw(batch)

    def has_game_changed(self, min_distance: float) -> bool:
        return True  # ticks run only while fruit falls or the cursor moves

    def _draw_overlay(self, batch: SpriteBatch) -> None:
        editor, puzzle = self._editor, self._editor.puzzle
        if puzzle.objective.kind is ObjectiveKind.LINE:
            batch.set_tint(_TARGET_LINE_COLOUR)
            _draw_dotted_line(batch, (4, puzzle.objective.value), (puzzle.width - 4, puzzle.objective.value))
            batch.set_tint()
        if editor.drag:
            if isinstance(fruit := editor.drag.item, PuzzleFruit):
                batch.draw_fruit(*fruit)
        elif self._input.shows_cursor or self._input.is_hovering:
            self._draw_tool_preview(batch)
        if (item := editor.selected_item) and self.game.is_at_rest:
            self._draw_selection(batch, item)
        if self._input.shows_cursor:
            _draw_marker(batch, editor.cursor, 7)
        batch.set_tint()

    def _draw_tool_preview(self, batch: SpriteBatch) -> None:
        """Outline what a press at the cursor would place."""
        editor, puzzle = self._editor, self._editor.puzzle
        if items.find_item_index(puzzle, editor.cursor, CURSOR_REACH) is None:
            item = items.move_item(puzzle, editor.item_by_tool[editor.tool_name], editor.cursor)
            batch.set_tint(GUIDE_COLOUR, 0.55)
            for start, end, radius in items.list_item_capsules(puzzle, item):
                if start == end:
                    batch.draw_sprite("halo", *start, radius * 1.05)
                else:
                    _draw_dotted_line(batch, start, end)

    def _draw_selection(self, batch: SpriteBatch, item: Item) -> None:
        puzzle, drag = self._editor.puzzle, self._editor.drag
        capsules = items.list_item_capsules(puzzle, item)
        batch.set_tint(GUIDE_COLOUR)
        for start, end, radius in capsules:
            if start == end:
                dot_count = round(6.28 * (radius + 6) / _DOT_SPACING)
                batch.draw_progress_ring(*start, radius + 6, 1, dot_count, dot_radius=2.6)
            else:
                _draw_dotted_line(batch, start, end)
        if drag is None or drag.is_handle:
            handle = items.clamp_point(puzzle, items.get_handle_point(puzzle, item))
            _draw_marker(batch, handle, _HANDLE_RADIUS)
            batch.set_tint(GUIDE_COLOUR)
            batch.draw_sprite("cross", *handle, 0.6 * _HANDLE_RADIUS, radians(45))


def _draw_marker(batch: SpriteBatch, point: Point, radius: float) -> None:
    for colour, scale in ((WHITE, 1.2), (GUIDE_COLOUR, 1.05), (WHITE, 0.8)):
        batch.set_tint(colour)
        batch.draw_sprite("disc", *point, radius * scale)


def _draw_dotted_line(batch: SpriteBatch, start: Point, end: Point) -> None:
    gap_count = max(1, round(dist(start, end) / _DOT_SPACING))
    for index in range(gap_count + 1):
        x, y = (a + (b - a) * index / gap_count for a, b in zip(start, end, strict=True))
        batch.draw_sprite("disc", x, y, 2.6)
