"""Identifies the input devices that two people can share, and records which player has joined with which."""

from typing import Literal, NamedTuple

from game.ui.activities.base import Screen
from game.ui.activities.raw_input import GamepadButton, KeyInput
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import LocalizedText, localize_text
from game.ui.session import Session

DROP = 0
"""A command is DROP, or an aim direction: -1 or 1."""


class Device(NamedTuple):
    kind: Literal["gamepad", "left_keys", "arrow_keys", "mouse", "touch"]
    number: int = 0  # a gamepad's index, or the side of a split touch screen


LEFT_KEYS, ARROW_KEYS = Device("left_keys"), Device("arrow_keys")
MOUSE, TOUCH = Device("mouse"), Device("touch")
COMMAND_BY_GAMEPAD_BUTTON: dict[int, int] = {
    GamepadButton.DPAD_LEFT: -1,
    GamepadButton.DPAD_RIGHT: 1,
    GamepadButton.DPAD_DOWN: DROP,
    GamepadButton.A: DROP,
}
_LEFT_COMMAND_BY_CODE = {"KeyA": -1, "KeyD": 1, "KeyS": DROP}
_ARROW_COMMAND_BY_KEY = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowDown": DROP}
_STRING_KEY_BY_KIND = {
    "gamepad": "device.gamepad",
    "left_keys": "device.left_keys",
    "arrow_keys": "device.arrow_keys",
    "mouse": "device.mouse",
    "touch": "device.touch",
}


def identify_key(key: KeyInput) -> tuple[Device, int] | None:
    """Return the half of the keyboard that has `key`, and its command. Letters match by physical position."""
    if key.has_control and key.is_down:
        return None
    if key.code in _LEFT_COMMAND_BY_CODE:
        return LEFT_KEYS, _LEFT_COMMAND_BY_CODE[key.code]
    return (ARROW_KEYS, _ARROW_COMMAND_BY_KEY[key.key]) if key.key in _ARROW_COMMAND_BY_KEY else None


def describe_device(device: Device) -> LocalizedText:
    return localize_text(_STRING_KEY_BY_KIND[device.kind], number=device.number + 1)


class DeviceAssignment:
    """Each of two players has at most one device, and each device at most one player."""

    def __init__(self, session: Session) -> None:
        self.devices: list[Device | None] = [None, None]  # by player index
        self._session = session

    @property
    def is_complete(self) -> bool:
        return None not in self.devices

    def get_player_index(self, device: Device) -> int | None:
        return self.devices.index(device) if device in self.devices else None

    def get_keyboard_halves(self) -> list[Device]:
        """Return the halves of the keyboard that have joined."""
        return [device for device in (LEFT_KEYS, ARROW_KEYS) if device in self.devices]

    def assign_device(self, device: Device, preferred_index: int) -> int | None:
        """Assign `device` to player `preferred_index` if vacant, or else to the other. Return the index."""
        for index in (preferred_index, 1 - preferred_index):
            if self.devices[index] is None:
                self.devices[index] = device
                return index
        return None

    def remove_gamepad(self, gamepad_index: int) -> None:
        """If a player has that gamepad, unassign it, and pause a game in progress with an explanation."""
        device, session = Device("gamepad", gamepad_index), self._session
        if (index := self.get_player_index(device)) is None:
            return
        self.devices[index] = None
        if session.screen != Screen.OVER:
            session.save_game()
            body = localize_text("device.disconnected", player=index + 1)
            session.dialogs.queue_prompt(
                PromptDialog(localize_text("paused"), body, DialogButton(localize_text("resume")))
            )
