"""Gamepad bindings. Buttons are numbered as in the standard gamepad layout."""

from typing import NamedTuple

from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import GamepadButton
from game.ui.dom import DomCommandBuffer
from game.ui.input.aim_arbiter import AimArbiter
from game.ui.input.double_press import DoublePressDetector
from game.ui.session import Session

_AIM_DIRECTIONS: dict[int, int] = {GamepadButton.DPAD_LEFT: -1, GamepadButton.DPAD_RIGHT: 1}
_FOCUS_DIRECTIONS: dict[int, int] = {GamepadButton.DPAD_UP: -1, GamepadButton.DPAD_DOWN: 1, **_AIM_DIRECTIONS}


class GamepadState(NamedTuple):
    gamepad_index: int
    stick_tilt: float  # of the stick, from -1 at the left to 1
    pressed_buttons: frozenset[int]
    vertical_tilt: float = 0  # from -1 at the bottom to 1


class GamepadHandler:
    def __init__(
        self,
        session: Session,
        aim: AimArbiter,
        actions: ActionDispatcher,
        dom: DomCommandBuffer,
        double_presses: DoublePressDetector,
    ) -> None:
        self._session = session
        self._aim = aim
        self._actions = actions
        self._double_presses = double_presses
        self._dom = dom
        self._buttons_by_gamepad: dict[int, frozenset[int]] = {}

    def has_new_press(self, state: GamepadState) -> bool:
        """Call before `handle_state`. Return whether `state` has a button down that was up before."""
        return bool(state.pressed_buttons - self._buttons_by_gamepad.get(state.gamepad_index, frozenset()))

    def handle_state(self, state: GamepadState) -> None:
        previous_buttons = self._buttons_by_gamepad.get(state.gamepad_index, frozenset())
        self._buttons_by_gamepad[state.gamepad_index] = state.pressed_buttons
        raw_input = self._session.raw_input
        if not (
            raw_input and raw_input.handle_stick(state.gamepad_index, state.stick_tilt, state.vertical_tilt)
        ):
            self._aim.handle_tilt(state.gamepad_index, state.stick_tilt, state.vertical_tilt)
        for button in previous_buttons - state.pressed_buttons:
            is_consumed = self._offer_raw_button(state.gamepad_index, button, is_down=False)
            if button in _AIM_DIRECTIONS and not is_consumed:
                self._aim.handle_direction(_AIM_DIRECTIONS[button], is_down=False)
        is_playing = self._session.screen == Screen.PLAYING
        for button in sorted(state.pressed_buttons - previous_buttons):
            if button != GamepadButton.A:
                self._double_presses.clear_presses()
            elif self._double_presses.record_press(state.gamepad_index) and is_playing:
                continue
            if not self._offer_raw_button(state.gamepad_index, button, is_down=True):
                self._handle_press(button)

    def handle_disconnection(self, gamepad_index: int) -> None:
        if raw_input := self._session.activity.raw_input:
            raw_input.handle_gamepad_disconnection(gamepad_index)

    def _offer_raw_button(self, gamepad_index: int, button: int, *, is_down: bool) -> bool:
        """Return whether the activity has consumed the event."""
        raw_input = self._session.raw_input
        if raw_input and raw_input.handle_gamepad_button(gamepad_index, button, is_down=is_down):
            self._actions.notify_change()
            return True
        return False

    def _handle_press(self, button: int) -> None:
        screen, dispatch_action = self._session.screen, self._actions.dispatch_action
        activity_action = self._session.activity.actions_by_gamepad_button.get(button)
        if activity_action and not self._session.dialogs.stack:
            dispatch_action(activity_action)
        elif button == GamepadButton.B:
            dispatch_action("close")
        elif button == GamepadButton.SELECT:
            dispatch_action("open", "menu")
        elif button == GamepadButton.START:
            dispatch_action(
                "new-game" if screen == Screen.OVER and not self._session.dialogs.stack else "pause"
            )
        elif screen != Screen.PLAYING:
            if button == GamepadButton.A:
                self._dom.activate_focused_control()
            elif button in _FOCUS_DIRECTIONS:
                self._dom.move_focus(_FOCUS_DIRECTIONS[button], is_horizontal=button in _AIM_DIRECTIONS)
        elif button in _AIM_DIRECTIONS:
            self._aim.handle_direction(_AIM_DIRECTIONS[button], is_down=True)
        elif button in (GamepadButton.A, GamepadButton.DPAD_DOWN):
            dispatch_action("drop")
        elif button in (GamepadButton.X, GamepadButton.Y, GamepadButton.DPAD_UP):
            dispatch_action("swap")
