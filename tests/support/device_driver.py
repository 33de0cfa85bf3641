"""Sends the input of one of two players' devices to an `AppDriver`, through one interface."""

from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import WALL_THICKNESS
from tests.support.pointer_driver import PointerDriver

_BUTTON_BY_COMMAND = {-1: 14, 1: 15, 0: 0}
LEFT_KEYS = {-1: ("a", "KeyA"), 1: ("d", "KeyD"), 0: ("s", "KeyS")}
ARROW_KEYS = {-1: ("ArrowLeft",) * 2, 1: ("ArrowRight",) * 2, 0: ("ArrowDown",) * 2}


class KeysDevice:
    """Half a keyboard. A command is -1 or 1 to aim, or 0 to drop."""

    def __init__(self, tab, key_by_command):
        self.tab, self._key_by_command = tab, key_by_command

    def send_command(self, command, *, is_down):
        self.tab.send_message("key", *self._key_by_command[command], is_down, False, "")

    def press_drop(self):
        for is_down in (True, False):
            self.send_command(0, is_down=is_down)

    def send_random_event(self, rng):
        self.send_command(rng.choice((-1, 0, 1)), is_down=rng.random() < 0.6)


class GamepadDevice(KeysDevice):
    def __init__(self, tab, gamepad_index):
        self.tab, self._gamepad_index, self._buttons, self._tilt = tab, gamepad_index, set(), 0

    def send_command(self, command, *, is_down):
        (self._buttons.add if is_down else self._buttons.discard)(_BUTTON_BY_COMMAND[command])
        self.tilt_stick(self._tilt)

    def tilt_stick(self, tilt):
        self._tilt = tilt
        self.tab.send_message("gamepad", self._gamepad_index, tilt, sorted(self._buttons))

    def disconnect_device(self):
        self.tab.send_message("gamepad-disconnected", self._gamepad_index)

    def send_random_event(self, rng):
        if rng.random() < 0.3:
            self.tilt_stick(rng.choice((-1, 0, 0.6)))
        else:
            super().send_random_event(rng)


class PointerDevice:
    """A mouse or a finger that presses in the bowl `side_index`. Positions are in that bowl's units."""

    def __init__(self, tab, pointer_type, side_index=0):
        self._pointer, self._pointer_id = PointerDriver(tab, pointer_type), 2 + side_index
        width, height = get_scene_size(tab.game.rules)
        self._pointer.board_rect = 0, 0, width, height
        self._offset_x = side_index and tab.session.activity.opponent_view.placement.left * width
        self._bowl_width = width - 2 * WALL_THICKNESS

    def send_event(self, phase, x, y=200):
        self._pointer.send_event(phase, self._offset_x + x, y, pointer_id=self._pointer_id)
        return self

    def press_drop(self, x=100):
        self.send_event("down", x - 30).send_event("move", x).send_event("up", x)

    def send_random_event(self, rng):
        """A press is in the device's own bowl, but a move can cross to the other."""
        phase = rng.choice(("down", "move", "move", "up", "up", "cancel"))
        self.send_event(phase, self._bowl_width * (rng.random() if phase == "down" else rng.uniform(-1, 2)))


def create_device(tab, name, side_index=0):
    if name in ("mouse", "touch"):
        return PointerDevice(tab, name, side_index)
    if name.startswith("gamepad"):
        return GamepadDevice(tab, int(name[-1]))
    return KeysDevice(tab, {"left keys": LEFT_KEYS, "arrow keys": ARROW_KEYS}[name])
