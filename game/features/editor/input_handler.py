"""Converts pointer, key and gamepad input to the editor's operations."""

from math import dist, hypot

from game.features.editor.editor import TOOL_NAMES, Editor
from game.rules.arena import Point
from game.simulation.game import Game
from game.simulation.match import Controller
from game.ui.activities.raw_input import GamepadButton, KeyInput, PointerInput, RawInputHandler
from game.ui.input.human_controller import REPEAT_DELAY_TICKS, STICK_DEAD_ZONE
from game.ui.user_interface import UserInterface

# In CSS pixels, for a finger. A mouse has `_MOUSE_PRECISION` times as much.
_REACH_PIXELS, _HANDLE_REACH_PIXELS, _DRAG_THRESHOLD_PIXELS = 12, 24, 6
_MOUSE_PRECISION = 0.5
_KEY_STEP, _FINE_KEY_STEP, _DPAD_STEP, _MAX_STEP_PER_TICK = 10, 1, 5, 4  # in bowl units
_DIRECTION_BY_KEY = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
_DIRECTION_BY_BUTTON: dict[int, Point] = {
    GamepadButton.DPAD_LEFT: (-1, 0),
    GamepadButton.DPAD_RIGHT: (1, 0),
    GamepadButton.DPAD_UP: (0, 1),
    GamepadButton.DPAD_DOWN: (0, -1),
}
# The command without Shift, and with it.
_COMMANDS_BY_KEY = {
    " ": ("activate", "activate"),
    "Enter": ("activate", "activate"),
    "Escape": ("cancel", "cancel"),
    "Delete": ("delete", "delete"),
    "Backspace": ("delete", "delete"),
    "+": ("enlarge", "enlarge"),
    "=": ("enlarge", "enlarge"),
    "-": ("shrink", "shrink"),
    "n": ("select-next", "select-previous"),
    "r": ("rotate-right", "rotate-left"),
    "t": ("test", "test"),
    "y": ("redo", "redo"),
    "z": ("undo", "redo"),
}
_REPEATABLE_COMMANDS = ("enlarge", "shrink", "rotate-left", "rotate-right", "undo", "redo")
_COMMAND_BY_BUTTON: dict[int, str] = {
    GamepadButton.A: "activate",
    GamepadButton.B: "undo",
    GamepadButton.X: "delete",
    GamepadButton.LEFT_BUMPER: "shrink",
    GamepadButton.RIGHT_BUMPER: "enlarge",
    GamepadButton.LEFT_TRIGGER: "rotate-left",
    GamepadButton.RIGHT_TRIGGER: "rotate-right",
    GamepadButton.START: "test",
}


class EditorInput(RawInputHandler, Controller):
    """As a `Controller`, it moves the cursor while a stick or the D-pad is held."""

    def __init__(self, ui: UserInterface, editor: Editor) -> None:
        self._ui = ui
        self._editor = editor
        self.shows_cursor = False  # after a key or a gamepad
        self.is_hovering = False  # a mouse is in the bowl
        self._press: PointerInput | None = None
        self._has_dragged = False
        self._is_navigating_controls = False  # the gamepad moves the focus instead of the cursor
        self._velocity: Point = 0, 0  # as a fraction of the maximum
        self._delay_ticks = 0
        self._tilt_by_gamepad: dict[int, Point] = {}

    @property
    def needs_ticks(self) -> bool:
        return any(self._velocity)

    def update_game(self, game: Game) -> None:
        self._delay_ticks -= 1
        if self.needs_ticks and self._delay_ticks < 0:
            previous_cursor = self._editor.cursor
            self._step_cursor(self._velocity, _MAX_STEP_PER_TICK)
            if self._editor.cursor == previous_cursor:  # or a stuck stick would keep requesting frames
                self._velocity = 0, 0

    def reset_input(self) -> None:
        self._editor.cancel_drag()
        self._press, self._velocity = None, (0, 0)

    def focus_board(self) -> None:
        self._is_navigating_controls = False
        self._ui.dom.set_focus("")  # or the next command would be skipped as unchanged
        self._ui.dom.set_focus("board")

    def handle_pointer(self, pointer: PointerInput) -> bool:
        editor, press, point = self._editor, self._press, (pointer.x, pointer.y)
        scale = pointer.pixel_size * (_MOUSE_PRECISION if pointer.is_mouse else 1)
        if press is None:
            margin, puzzle = _HANDLE_REACH_PIXELS * scale, editor.puzzle
            is_in_bowl = pointer.is_on_board and (
                -margin <= pointer.x <= puzzle.width + margin
                and -margin <= pointer.y <= puzzle.danger_line_y + margin
            )
            self.is_hovering = is_in_bowl and pointer.is_mouse
            if is_in_bowl and pointer.phase == "down" and pointer.is_primary_button:
                self._press, self._has_dragged, self.shows_cursor = pointer, False, False
                editor.cancel_drag()
                editor.start_drag(point, _REACH_PIXELS * scale, _HANDLE_REACH_PIXELS * scale)
            elif self.is_hovering and not editor.drag:
                self.shows_cursor = False
                editor.move_cursor(point)
        elif pointer.pointer_id == press.pointer_id:
            self._has_dragged |= dist(point, (press.x, press.y)) > _DRAG_THRESHOLD_PIXELS * scale
            if pointer.phase == "cancel":
                self.reset_input()
            elif self._has_dragged:
                editor.move_cursor(point)
            if pointer.phase == "up":
                self._press = None
                editor.finish_drag()
        return True

    def handle_key(self, key: KeyInput) -> bool:
        commands = _COMMANDS_BY_KEY.get(key.key)
        if not key.is_down or (key.has_control and key.key not in ("y", "z")):
            return False
        if direction := _DIRECTION_BY_KEY.get(key.key):
            self.focus_board()
            self._step_cursor(direction, _FINE_KEY_STEP if key.has_shift else _KEY_STEP)
            self._editor.announce_cursor()
        elif commands:
            command = commands[key.has_shift]
            self.shows_cursor |= command in ("activate", "select-next", "select-previous")
            if command in _REPEATABLE_COMMANDS or not key.is_repeat:
                self._ui.actions.dispatch_action("editor-command", command)
        elif key.key in map(str, range(1, len(TOOL_NAMES) + 1)):
            self._editor.select_tool(TOOL_NAMES[int(key.key) - 1])
        else:
            return False
        return True

    def handle_gamepad_button(self, gamepad_index: int, button: int, *, is_down: bool) -> bool:
        direction = _DIRECTION_BY_BUTTON.get(button)
        if not is_down:
            if direction:
                self._stop_cursor()
        elif self._is_navigating_controls and button in (GamepadButton.Y, GamepadButton.B):
            self.focus_board()
        elif button == GamepadButton.Y:
            self._is_navigating_controls = True
            self.reset_input()
            self._ui.dom.set_focus("")
            self._ui.dom.set_focus(f"editor-tool-{self._editor.tool_name}")
        elif self._is_navigating_controls and (direction or button == GamepadButton.A):
            return False
        elif direction:
            self._step_cursor(direction, _DPAD_STEP)
            self._velocity, self._delay_ticks = direction, REPEAT_DELAY_TICKS
        elif button in _COMMAND_BY_BUTTON:
            self.shows_cursor = True
            self._ui.actions.dispatch_action("editor-command", _COMMAND_BY_BUTTON[button])
        else:
            return False
        return True

    def handle_stick(self, gamepad_index: int, x: float, y: float) -> bool:
        magnitude = hypot(x, y)
        tilt = (x * magnitude, y * magnitude) if magnitude > STICK_DEAD_ZONE else (0, 0)
        if tilt != self._tilt_by_gamepad.get(gamepad_index, (0, 0)):
            self._tilt_by_gamepad[gamepad_index] = tilt
            if not any(tilt):
                self._stop_cursor()
            else:
                self._velocity, self._delay_ticks = tilt, 0
                if self._is_navigating_controls:
                    self.focus_board()
        return True

    def _stop_cursor(self) -> None:
        self._velocity = 0, 0
        if not self._is_navigating_controls:
            self._editor.announce_cursor()

    def _step_cursor(self, direction: Point, distance: float) -> None:
        x, y = self._editor.cursor
        self.shows_cursor, self.is_hovering = True, False
        self._editor.move_cursor((x + direction[0] * distance, y + direction[1] * distance))
