"""Restricts each input device to its own player's turns, in a duel between two people."""

from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Activity, Screen
from game.ui.activities.raw_input import KeyInput, PointerInput, RawInputHandler
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.input.aim_arbiter import AimArbiter
from game.ui.input.devices import (
    ARROW_KEYS,
    COMMAND_BY_GAMEPAD_BUTTON,
    DROP,
    LEFT_KEYS,
    MOUSE,
    TOUCH,
    Device,
    DeviceAssignment,
    describe_device,
    identify_key,
)
from game.ui.session import Session


class DuelDevices(RawInputHandler):
    """A filter in front of the game's bindings: it consumes the events of a device that must not move now.

    The first device plays both turns. From the time that a second joins, each plays only its player's turns.
    """

    def __init__(self, session: Session, aim: AimArbiter, actions: ActionDispatcher) -> None:
        self._session = session
        self._aim = aim
        self._actions = actions
        self._assignment = DeviceAssignment(session)
        self._is_exclusive = False  # two devices have joined, even if one has since disconnected
        self._last_pointer_device: Device | None = None  # the source of an on-screen button's events

    def attach_to_activity(self, activity: Activity) -> None:
        """Filter the input of `activity` if people take turns in it. A rematch keeps the assignment."""
        if activity.alternates_human_players:
            activity.raw_input = self
            activity.on_turn_change = self._handle_turn_change
        elif activity.is_played_here and any(self._assignment.devices):
            self.clear_devices()

    def clear_devices(self) -> None:
        self._assignment = DeviceAssignment(self._session)
        self._is_exclusive = False

    def render_devices(self, dom: DomCommandBuffer) -> None:
        is_visible = self._is_exclusive and self._session.activity.raw_input is self
        for index, device in enumerate(self._assignment.devices):
            name = describe_device(device) if device else localize_text("device.join")
            player = localize_text("duel.player", player=index + 1)
            dom.set_text(f"player-{index}-device", [player, name] if is_visible else "")

    def handle_key(self, key: KeyInput) -> bool:
        self._last_pointer_device = None
        if key.key == " " and not key.has_control:
            halves = self._assignment.get_keyboard_halves() or [ARROW_KEYS]
            if len(halves) > 1:  # Space belongs to neither half
                return self._session.screen == Screen.PLAYING
            binding: tuple[Device, int] | None = halves[0], DROP
        else:
            binding = identify_key(key)
        if binding is None:
            return False
        device, command = binding
        if self._filter_event(device, is_press=key.is_down and not key.is_repeat):
            return True
        if device != LEFT_KEYS:
            return False
        if command != DROP:
            self._aim.handle_direction(command, is_down=key.is_down)
        elif key.is_down and not key.is_repeat:
            self._actions.dispatch_action("drop")
        return self._session.screen == Screen.PLAYING

    def handle_gamepad_button(self, gamepad_index: int, button: int, *, is_down: bool) -> bool:
        return button in COMMAND_BY_GAMEPAD_BUTTON and self._filter_event(
            Device("gamepad", gamepad_index), is_press=is_down
        )

    def handle_stick(self, gamepad_index: int, x: float, y: float) -> bool:
        return self._filter_event(Device("gamepad", gamepad_index), is_press=False)

    def handle_pointer(self, pointer: PointerInput) -> bool:
        device = MOUSE if pointer.is_mouse else TOUCH
        if pointer.phase == "down":
            self._last_pointer_device = device
            if not pointer.is_on_board:
                return False
        return self._filter_event(device, is_press=pointer.phase == "down" and pointer.is_primary_button)

    def handle_screen_button(self, *, is_down: bool) -> bool:
        if device := self._last_pointer_device:
            return self._filter_event(device, is_press=is_down)
        return self._is_exclusive

    def handle_gamepad_disconnection(self, gamepad_index: int) -> None:
        self._assignment.remove_gamepad(gamepad_index)

    def _filter_event(self, device: Device, *, is_press: bool) -> bool:
        """Return whether to consume an event of `device`. If `is_press`, an unassigned device joins."""
        if self._session.screen != Screen.PLAYING:
            return False
        assignment, current_index = self._assignment, self._session.game.current_player_index
        if (index := assignment.get_player_index(device)) is not None:
            return self._is_exclusive and index != current_index
        is_first_device = not (self._is_exclusive or any(assignment.devices))
        if is_press and assignment.assign_device(device, current_index) is not None and not is_first_device:
            if not self._is_exclusive and assignment.devices[current_index] == device:
                self._aim.reset_input()
            self._is_exclusive = True
        return not is_first_device

    def _handle_turn_change(self) -> None:
        if self._is_exclusive:
            for device in self._assignment.devices:
                if device and device.kind == "gamepad":  # the stick's return to 0 may be filtered out
                    self._aim.handle_tilt(device.number, 0, 0)
            self._aim.reset_input()
