"""The interface through which an activity takes input before the game's bindings do."""

from enum import IntEnum
from typing import Literal, NamedTuple

from game.ui.pointer_event import PointerEvent


class GamepadButton(IntEnum):
    """The indices of the standard gamepad layout."""

    A = 0
    B = 1
    X = 2
    Y = 3
    LEFT_BUMPER = 4
    RIGHT_BUMPER = 5
    LEFT_TRIGGER = 6
    RIGHT_TRIGGER = 7
    SELECT = 8
    START = 9
    DPAD_UP = 12
    DPAD_DOWN = 13
    DPAD_LEFT = 14
    DPAD_RIGHT = 15


class PointerInput(NamedTuple):
    phase: Literal["down", "move", "up", "cancel"]
    pointer_id: int
    x: float  # in bowl units from the left wall. The point can be outside the bowl
    y: float  # in bowl units up from the floor
    pixel_size: float  # of a CSS pixel, in bowl units
    is_mouse: bool
    is_on_board: bool  # False over a control
    is_primary_button: bool
    event: PointerEvent


class KeyInput(NamedTuple):
    key: str  # as in the DOM's KeyboardEvent, but a letter is lower-case and Latin
    is_down: bool
    is_repeat: bool
    has_shift: bool
    has_control: bool  # Ctrl or Cmd
    code: str  # the physical position, as in the DOM's KeyboardEvent


class RawInputHandler:
    """Receives input while no dialog is open. A method returns True to withhold it from the game's bindings.

    The page is rendered after consumed input, except a pointer's move and a stick's.
    """

    @property
    def is_cancelling(self) -> bool:
        """Whether a drag that this handler has consumed is cancelling the first player's drop."""
        return False

    def handle_pointer(self, pointer: PointerInput) -> bool:
        return False

    def observe_pointer(self, pointer: PointerInput) -> None:
        """Called instead of `handle_pointer` while a dialog is open, to detect a double click on a button."""

    def handle_key(self, key: KeyInput) -> bool:
        """Not called for a key that the focused control uses."""
        return False

    def handle_gamepad_button(self, gamepad_index: int, button: int, *, is_down: bool) -> bool:
        return False

    def handle_stick(self, gamepad_index: int, x: float, y: float) -> bool:
        """`x` runs from -1 at the left to 1, and `y` from -1 at the bottom to 1."""
        return False

    def handle_screen_button(self, *, is_down: bool) -> bool:
        """Called for the on-screen arrows and the Drop button."""
        return False

    def handle_gamepad_disconnection(self, gamepad_index: int) -> None:
        """Called even while a dialog is open."""

    def reset_input(self) -> None:
        """Forget held input, because its release may never arrive."""
