"""Key bindings."""

from typing import Literal, NamedTuple

from game.ui.action_dispatcher import ActionDispatcher, ActionName
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import KeyInput
from game.ui.input.aim_arbiter import AimArbiter
from game.ui.input.double_press import DoublePressDetector
from game.ui.session import Session

_DIRECTION_BY_KEY = {"ArrowLeft": -1, "ArrowRight": 1}
_BUTTON_ACTIVATION_KEYS = (" ", "Enter")
_SLIDER_KEYS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
_SWAP_KEYS = ("s", "ArrowUp")
_ACTION_BY_LETTER: dict[str, ActionName] = {"p": "pause", "m": "mute"}
_ACTION_BY_SCREEN_AND_KEY: dict[tuple[Screen, str], ActionName] = {
    (Screen.PLAYING, " "): "drop",
    (Screen.PLAYING, "ArrowDown"): "drop",
    (Screen.OVER, "Enter"): "new-game",
    (Screen.REPLAY, " "): "pause",
}

type FocusType = Literal["composition", "field", "slider", "checkbox", "button", ""]
"""The kind of control that has the focus.

A "field" takes typed text, as a <select> does for type-ahead. "composition" is a field whose input method
has consumed the key.
"""

# The keys that each control uses, among those that have a binding here.
_NATIVE_KEYS_BY_FOCUS: dict[FocusType, tuple[str, ...]] = {
    "slider": _SLIDER_KEYS,
    "checkbox": (" ",),
    "button": _BUTTON_ACTIVATION_KEYS,
}


class KeyEvent(NamedTuple):
    key: str | None  # as in the DOM's KeyboardEvent. Autofill sends events with neither `key` nor `code`
    code: str | None
    is_down: bool
    is_repeat: bool
    focus: FocusType
    has_shift: bool = False
    has_control: bool = False  # Ctrl or Cmd


class KeyboardHandler:
    def __init__(
        self,
        session: Session,
        aim: AimArbiter,
        actions: ActionDispatcher,
        double_presses: DoublePressDetector,
    ) -> None:
        self._session = session
        self._aim = aim
        self._actions = actions
        self._double_presses = double_presses

    def handle_event(self, event: KeyEvent) -> bool:
        """Return whether the page must prevent the key's default action."""
        key = _normalize_key(event)
        direction = _DIRECTION_BY_KEY.get(key)
        if event.is_down and not event.is_repeat:
            if key != " ":
                self._double_presses.clear_presses()
            elif self._double_presses.record_press(key) and not event.focus:
                return True
        if self._offer_raw_key(key, event):
            return True
        if key == "Meta":  # macOS sends no keyup for a key that is released while Cmd is down
            self._aim.release_directions()
        elif direction and not event.is_down:  # whichever control has the focus by now
            self._aim.handle_direction(direction, is_down=False)
        if event.focus == "composition":
            return key == "Escape"  # or the browser would also close the dialog
        if _is_repeated_activation(key, event):
            return True  # or the repeat would press whichever button gets the focus next
        if _is_used_by_control(key, event.focus):
            return False
        if event.has_control:  # a shortcut of the browser
            return False
        if direction:
            return event.is_down and self._press_direction(direction)
        action = self._find_action(key)
        if action and event.is_down and not event.is_repeat:
            self._actions.dispatch_action(action)
        return action is not None

    def _offer_raw_key(self, key: str, event: KeyEvent) -> bool:
        """Return whether the activity has consumed the event."""
        raw_input = self._session.raw_input
        if (
            raw_input is None
            or event.focus == "composition"
            or _is_repeated_activation(key, event)
            or _is_used_by_control(key, event.focus)
        ):
            return False
        is_consumed = raw_input.handle_key(
            KeyInput(
                key, event.is_down, event.is_repeat, event.has_shift, event.has_control, event.code or ""
            )
        )
        if is_consumed:
            self._actions.notify_change()
        return is_consumed

    def _press_direction(self, direction: int) -> bool:
        """Return whether the arrow key has a binding on the current screen."""
        screen = self._session.screen
        if screen == Screen.REPLAY and not self._session.dialogs.stack:
            self._actions.dispatch_action("step", direction)
            return True
        self._aim.handle_direction(direction, is_down=True)
        return screen == Screen.PLAYING

    def _find_action(self, key: str) -> ActionName | None:
        session = self._session
        if not session.dialogs.stack and key in session.activity.actions_by_key:
            return session.activity.actions_by_key[key]
        if key == "Escape":
            return "close" if session.dialogs.stack else "pause"
        if key in _ACTION_BY_LETTER:
            return _ACTION_BY_LETTER[key]
        if key in _SWAP_KEYS and session.screen == Screen.PLAYING and session.game.rules.has_pocket:
            return "swap"
        if session.dialogs.stack:
            return None
        return _ACTION_BY_SCREEN_AND_KEY.get((session.screen, key))


def _is_repeated_activation(key: str, event: KeyEvent) -> bool:
    return event.is_repeat and key in _BUTTON_ACTIVATION_KEYS and (event.focus, key) != ("field", " ")


def _is_used_by_control(key: str, focus: FocusType) -> bool:
    return key != "Escape" if focus == "field" else key in _NATIVE_KEYS_BY_FOCUS.get(focus, ())


def _normalize_key(event: KeyEvent) -> str:
    """A Latin layout uses the key's character. Any other uses the character at that position in QWERTY."""
    key, code = event.key or "", event.code or ""
    if len(key) == 1 and key.isascii():
        return key.lower()
    return " " if code == "Space" else code[3:].lower() if code.startswith("Key") else key
