"""Converts touch, pen and mouse events to aim and drops, and shows the hints that teach the gestures."""

from functools import partial
from math import inf

from game.rendering.view_geometry import create_view_geometry
from game.rules.parameters import Rules
from game.simulation.game import Game
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import PointerInput
from game.ui.dialog_stack import DialogButton
from game.ui.hud.banner import Banner
from game.ui.i18n import localize_text
from game.ui.input.gestures import Gesture, GestureRecognizer
from game.ui.input.hover import HoverTracker
from game.ui.input.human_controller import HumanController
from game.ui.player_context import PlayerContext
from game.ui.pointer_event import PointerEvent
from game.ui.preferences import Preferences
from game.ui.status_messages import StatusMessages

FOCUS_CLICK_MS = 250  # a window's focus event comes at most this long before the click that caused it
_CANCEL_HINT_DELAY_MS = 2000
_TAP_HINT_DURATION_MS = 2500
_TAP_COUNT_BEFORE_OFFER = 2
_MAX_OFFER_COUNT = 3


def convert_to_bowl_coordinates(event: PointerEvent, rules: Rules) -> PointerInput:
    view = create_view_geometry(rules)
    width, height = view.scene_size
    return PointerInput(
        event.phase,
        event.pointer_id,
        x=event.x_fraction * width + view.left_x,
        y=(1 - event.y_fraction) * height + view.bottom_y,
        pixel_size=width / max(1, event.board_rect.width),
        is_mouse=event.is_mouse,
        is_on_board=event.is_on_board,
        is_primary_button=event.is_primary_button,
        event=event,
    )


class PointerHandler:
    def __init__(
        self,
        controller: HumanController,
        actions: ActionDispatcher,
        preferences: Preferences,
        messages: StatusMessages,
        banner: Banner,
    ) -> None:
        self._controller = controller
        self._actions = actions
        self._preferences = preferences
        self._messages = messages
        self._banner = banner
        self._gestures = GestureRecognizer()
        self._hover_trackers = {"mouse": HoverTracker(), "pen": HoverTracker()}  # by pointer type
        self._aim_x: float | None = None  # the last aim that a pointer requested, while a pointer has the aim
        self._focus_click_deadline_ms = 0.0  # a click before this time may be meant only to focus the window
        self._press_time_ms = 0.0
        self._tap_count = 0
        self._offer_count = 0
        self._hint_key = ""

    @property
    def is_cancelling(self) -> bool:
        return self._gestures.is_cancelling

    def handle_blur(self) -> None:
        self._focus_click_deadline_ms = inf

    def handle_focus(self, time_ms: float) -> None:
        self._focus_click_deadline_ms = min(self._focus_click_deadline_ms, time_ms + FOCUS_CLICK_MS)

    def reset_input(self) -> None:
        self._gestures.cancel_presses()
        self._aim_x = None
        self._set_hint("")

    def release_aim(self) -> None:
        """Call when another device has aimed."""
        self._release_hover_trackers()
        self._aim_x = None
        self.consume_press()

    def restore_aim(self, game: Game) -> None:
        """Call when the computer's turn ends. `game` ignored the pointer's aim during that turn."""
        if self._aim_x is not None:
            game.request_aim(self._aim_x)

    def consume_press(self) -> None:
        """Call at each drop, so that a finger that is still down does not drop again when it is released."""
        self._gestures.deactivate_press()
        self._tap_count = 0
        self._set_hint("")

    def handle_event(self, event: PointerEvent, player: PlayerContext, screen: Screen) -> None:
        gestures, game, is_radial = self._gestures, player.game, player.scene.view.is_radial
        gesture = gestures.recognize_gesture(
            event,
            tap_to_drop=self._preferences.settings.tap_to_drop,
            is_focus_click=event.is_mouse and event.time_ms < self._focus_click_deadline_ms,
            is_radial=is_radial,
        )
        if event.phase == "down":
            self._focus_click_deadline_ms, self._press_time_ms = 0, event.time_ms
        if screen != Screen.PLAYING:
            gestures.cancel_presses()
            return
        point = convert_to_bowl_coordinates(event, game.rules)
        bowl_x = game.geometry.get_aim(point.x, point.y)
        if gesture is Gesture.AIM:
            if event.pointer_type in self._hover_trackers:
                self._hover_trackers[event.pointer_type] = HoverTracker()
            self._take_aim(game, bowl_x, event)
        elif gesture is Gesture.DROP:
            self._actions.dispatch_action("drop")
        elif event.phase == "move" and gestures.active_pointer_id != event.pointer_id:
            self._handle_hover(game, bowl_x, event)
        is_long_press = (
            gestures.active_pointer_id is not None
            and event.time_ms - self._press_time_ms > _CANCEL_HINT_DELAY_MS
        )
        cancel_hint_key = "hint.call_off_core" if is_radial else "hint.call_off"
        self._set_hint("hint.called_off" if self.is_cancelling else cancel_hint_key * is_long_press)
        if gesture is Gesture.TAP:
            self._show_tap_hint()

    def _handle_hover(self, game: Game, bowl_x: float, event: PointerEvent) -> None:
        if tracker := self._hover_trackers.get(event.pointer_type):
            current_x = game.aim_x if self._aim_x is None else self._aim_x
            if (x := tracker.handle_move(event, bowl_x, current_x)) is not None:
                self._gestures.deactivate_press()
                self._take_aim(game, x, event)

    def _take_aim(self, game: Game, x: float, event: PointerEvent) -> None:
        """Aim at `x`, and release every device except the pointer that sent `event`."""
        self._controller.reset_input()
        self._release_hover_trackers(except_type=event.pointer_type)
        self._aim_x = x
        game.request_aim(x)

    def _release_hover_trackers(self, except_type: str = "") -> None:
        for pointer_type, tracker in self._hover_trackers.items():
            if pointer_type != except_type:
                tracker.release_aim()

    def _show_tap_hint(self) -> None:
        """A tap only aims, so explain how to drop, and after repeated taps offer the setting."""
        self._messages.set_message("hint", localize_text("hint.tap"), _TAP_HINT_DURATION_MS)
        self._tap_count += 1
        if self._tap_count == _TAP_COUNT_BEFORE_OFFER and self._offer_count < _MAX_OFFER_COUNT:
            self._offer_count += 1
            enable = partial(self._preferences.change_setting, "tap_to_drop", True)
            self._banner.show_offer(
                localize_text("offer.tap"), DialogButton(localize_text("settings.tap_to_drop"), enable)
            )

    def _set_hint(self, key: str) -> None:
        if key != self._hint_key:
            self._hint_key = key
            self._messages.set_message("hint", key and localize_text(key))
