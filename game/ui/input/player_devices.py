"""Routes each input device to one of two players who play at the same time, each in their own bowl."""

from collections.abc import Callable, Sequence
from functools import partial

from game.simulation.match import Controller
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import GamepadButton, KeyInput, PointerInput, RawInputHandler
from game.ui.i18n import LocalizedText, localize_text
from game.ui.input.devices import (
    ARROW_KEYS,
    COMMAND_BY_GAMEPAD_BUTTON,
    DROP,
    MOUSE,
    Device,
    DeviceAssignment,
    describe_device,
    identify_key,
)
from game.ui.input.human_controller import HumanController
from game.ui.input.pointer import PointerHandler
from game.ui.player_context import PlayerContext
from game.ui.pointer_event import PointerEvent, Rect
from game.ui.session import Session

_MENU_BUTTONS = (GamepadButton.SELECT, GamepadButton.START)


class PlayerDevices(RawInputHandler):
    """The `raw_input` of an activity with two human players. Create it with `ui.create_player_devices`.

    A device joins with its first press while the screen is PLAYING. The activity passes `controllers` to its
    players, and must not advance its games unless `is_ready`, which a gamepad's disconnection makes false.
    """

    def __init__(
        self,
        session: Session,
        create_pointer_handler: Callable[[HumanController, ActionDispatcher], PointerHandler],
        get_players: Callable[[], Sequence[PlayerContext]],
        can_drop: Callable[[], bool],
        on_change: Callable[[], None],
    ) -> None:
        self._session = session
        self._get_players = get_players
        self._can_drop = can_drop
        self._on_change = on_change
        self._assignment = DeviceAssignment(session)
        self._controllers = HumanController(), HumanController()
        self._pointer_handlers: list[PointerHandler] = []
        for index, controller in enumerate(self._controllers):
            actions = ActionDispatcher(lambda: None)
            actions.add_handler("drop", partial(self._drop_fruit, index))
            self._pointer_handlers.append(create_pointer_handler(controller, actions))
        self._player_index_by_touch_id: dict[int, int] = {}

    @property
    def controllers(self) -> Sequence[Controller]:
        """By player index. Player 0 has the left bowl."""
        return self._controllers

    @property
    def is_ready(self) -> bool:
        """Whether both players have joined."""
        return self._assignment.is_complete

    @property
    def is_cancelling(self) -> bool:
        return self._pointer_handlers[0].is_cancelling

    def get_device(self, player_index: int) -> Device | None:
        return self._assignment.devices[player_index]

    def describe_player_device(self, player_index: int) -> LocalizedText:
        """Return the name of that player's device, or an invitation to join."""
        device = self.get_device(player_index)
        return describe_device(device) if device else localize_text("device.join")

    def handle_key(self, key: KeyInput) -> bool:
        if key.key == "Meta":  # macOS sends no keyup for a key that is released while Cmd is down
            for device in self._assignment.get_keyboard_halves():
                self._controllers[self._assignment.devices.index(device)].release_directions()
        if key.key == " ":
            if len(halves := self._assignment.get_keyboard_halves()) != 1:
                return self._session.screen == Screen.PLAYING
            binding: tuple[Device, int] | None = halves[0], DROP
        else:
            binding = identify_key(key)
        if binding is None:
            return False
        return self._handle_command(*binding, is_down=key.is_down, is_repeat=key.is_repeat)

    def handle_gamepad_button(self, gamepad_index: int, button: int, *, is_down: bool) -> bool:
        device, command = Device("gamepad", gamepad_index), COMMAND_BY_GAMEPAD_BUTTON.get(button)
        if command is None and button not in _MENU_BUTTONS and device not in self._assignment.devices:
            command = DROP  # any other button joins too
        return command is not None and self._handle_command(device, command, is_down=is_down)

    def handle_stick(self, gamepad_index: int, x: float, y: float) -> bool:
        index = self._assignment.get_player_index(Device("gamepad", gamepad_index))
        if index is not None and self._controllers[index].set_tilt(gamepad_index, x):
            self._controllers[index].release_directions()
        return True

    def handle_screen_button(self, *, is_down: bool) -> bool:
        """The on-screen arrows and Drop belong to neither player."""
        return True

    def handle_gamepad_disconnection(self, gamepad_index: int) -> None:
        was_ready = self.is_ready
        self._assignment.remove_gamepad(gamepad_index)
        if was_ready and not self.is_ready:
            self._on_change()

    def handle_pointer(self, pointer: PointerInput) -> bool:
        event = pointer.event
        if event.phase == "down":
            self._player_index_by_touch_id.pop(event.pointer_id, None)
        if self._session.screen != Screen.PLAYING:
            return False
        index = self._route_mouse(event) if event.is_mouse else self._route_touch(event)
        if index is not None:
            handler, player = self._pointer_handlers[index], self._get_players()[index]
            handler.handle_event(
                event._replace(board_rect=self._get_board_rect(event, index)), player, Screen.PLAYING
            )
            player.scene.is_cancelling = handler.is_cancelling
        return True

    def observe_pointer(self, pointer: PointerInput) -> None:
        for handler, player in zip(self._pointer_handlers, self._get_players(), strict=True):
            handler.handle_event(pointer.event, player, Screen.PAUSED)

    def reset_input(self) -> None:
        self._player_index_by_touch_id.clear()
        for index, player in enumerate(self._get_players()):
            if (device := self.get_device(index)) and device.kind == "gamepad":
                self._controllers[index].set_tilt(device.number, 0)  # its return to 0 may never arrive
            self._controllers[index].reset_input()
            self._pointer_handlers[index].reset_input()
            player.game.cancel_buffered_drop()
            player.scene.is_cancelling = False

    def _handle_command(
        self, device: Device, command: int, *, is_down: bool, is_repeat: bool = False
    ) -> bool:
        """Return whether the event is consumed. On other screens the device operates the page's controls."""
        index, is_playing = self._assignment.get_player_index(device), self._session.screen == Screen.PLAYING
        if index is None:
            if is_playing and is_down and not is_repeat:
                self._join_device(device, preferred_index=int(device == ARROW_KEYS))
        elif not is_down:
            if command != DROP:
                self._controllers[index].release_direction(command)
        elif is_playing and command != DROP:
            self._get_players()[index].game.nudge_aim(self._controllers[index].press_direction(command))
        elif is_playing and not is_repeat:
            self._drop_fruit(index)
        return is_playing

    def _route_mouse(self, event: PointerEvent) -> int | None:
        """Return the index of the player who receives `event`. Nobody receives a joining press."""
        index = self._assignment.get_player_index(MOUSE)
        if index is None and self._is_joining_press(event):
            self._join_device(MOUSE, self._get_side_index(event))
        return index

    def _route_touch(self, event: PointerEvent) -> int | None:
        """As `_route_mouse`. A touch belongs to the side where it began, even if it crosses to the other."""
        if event.phase == "move":
            return self._player_index_by_touch_id.get(event.pointer_id)
        if event.phase != "down":
            return self._player_index_by_touch_id.pop(event.pointer_id, None)
        index = self._get_side_index(event)
        device = Device("touch", index)
        if self.get_device(index) == device:
            self._player_index_by_touch_id[event.pointer_id] = index
            return index
        if self.get_device(index) is None and self._is_joining_press(event):
            self._join_device(device, index)
        return None

    def _is_joining_press(self, event: PointerEvent) -> bool:
        return event.phase == "down" and event.is_primary_button and event.target == "stage"

    def _join_device(self, device: Device, preferred_index: int) -> None:
        if self._assignment.assign_device(device, preferred_index) is not None:
            self._on_change()

    def _get_board_rect(self, event: PointerEvent, player_index: int) -> Rect:
        """Return the rectangle of that player's scene. `event.board_rect` is player 0's."""
        rect, opponent = event.board_rect, self._session.activity.opponent_view
        if not (player_index and opponent):
            return rect
        scale, left, bottom = opponent.placement
        top = rect.top + rect.height * (1 - bottom - scale)
        return Rect(rect.left + rect.width * left, top, rect.width * scale, rect.height * scale)

    def _get_side_index(self, event: PointerEvent) -> int:
        first, second = event.board_rect, self._get_board_rect(event, 1)
        return int(event.x > (first.left + first.width + second.left) / 2)

    def _drop_fruit(self, player_index: int) -> None:
        self._pointer_handlers[player_index].consume_press()
        if self.is_ready and self._can_drop():
            self._get_players()[player_index].game.request_drop()
