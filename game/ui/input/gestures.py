"""Recognises pointer gestures. Only a deliberate gesture drops a fruit, and one gesture drops one."""

from enum import Enum, auto

from game.ui.pointer_event import DRAG_THRESHOLD_PX, PointerEvent

TAKEOVER_THRESHOLD_PX = 24  # more than a resting thumb moves
CANCEL_THRESHOLD_PX = 60  # of outward travel, along any path
CANCEL_STROKE_PX = 16  # of outward travel in one vertical stroke, for a drag that is already near the edge
HOLD_MS = 350
ACTIVE_DRAG_TIMEOUT_MS = 2000
DOUBLE_CLICK_MS = 400  # from the first release to the second press
DOUBLE_CLICK_RADIUS_PX, DOUBLE_TAP_RADIUS_PX = 24, 48
# Fractions of the board's height. A drag that has moved above the first or below the second is cancelled.
_CANCEL_TOP, _CANCEL_BOTTOM = 0.06, 0.985
_CANCEL_RADIUS = 0.06  # of the zone at a radial playfield's centre, as a fraction of the board's width


class Gesture(Enum):
    AIM = auto()  # at the pointer's position
    DROP = auto()  # at the current aim, which is what the player has seen
    TAP = auto()


class _Press:
    def __init__(self, event: PointerEvent, *, is_focus_click: bool) -> None:
        self.first_event = self.last_event = event
        self.anchor_event = event  # the last one that moved further than a threshold
        self.is_focus_click = is_focus_click  # if so, it drops only after a drag
        self.has_dragged = False
        self.is_tracking = True  # the aim follows it
        self._min_y = self._max_y = event.y
        self._stroke_start_y = event.y  # where the current vertical stroke began

    @property
    def is_cancelling(self) -> bool:
        y, y_fraction = self.last_event.y, self.last_event.y_fraction
        if y_fraction < _CANCEL_TOP:
            return self._max_y - y >= CANCEL_THRESHOLD_PX or self._stroke_start_y - y >= CANCEL_STROKE_PX
        return y_fraction > _CANCEL_BOTTOM and (
            y - self._min_y >= CANCEL_THRESHOLD_PX or y - self._stroke_start_y >= CANCEL_STROKE_PX
        )

    def advance_anchor(self, event: PointerEvent) -> None:
        """Call before `event` becomes `last_event`. A sideways or reversed step ends the vertical stroke."""
        anchor, self.anchor_event = self.anchor_event, event
        was_cancelling = self.is_cancelling
        self._min_y, self._max_y = min(self._min_y, event.y), max(self._max_y, event.y)
        if was_cancelling:  # so that a sideways step beyond the edge does not undo the cancellation
            return
        if abs(event.x - anchor.x) > abs(event.y - anchor.y):
            self._stroke_start_y = event.y
        elif (event.y - anchor.y) * (anchor.y - self._stroke_start_y) < 0:
            self._stroke_start_y = anchor.y


class _RadialPress(_Press):
    """A press on a radial playfield. Every edge is a valid aim, so a drag to the centre cancels instead."""

    _max_centre_distance = 0.0

    @property
    def is_cancelling(self) -> bool:
        event = self.last_event
        max_distance = max(self._max_centre_distance, self.first_event.centre_distance)
        inward_travel_px = (max_distance - event.centre_distance) * event.board_rect.width
        return event.centre_distance < _CANCEL_RADIUS and inward_travel_px >= CANCEL_STROKE_PX

    def advance_anchor(self, event: PointerEvent) -> None:
        self.anchor_event = event
        self._max_centre_distance = max(self._max_centre_distance, event.centre_distance)


class GestureRecognizer:
    """Any number of pointers may be down. The active one aims, and drops when it is released."""

    def __init__(self) -> None:
        self._presses: dict[int, _Press] = {}
        self._active_press: _Press | None = None
        self._last_control_event: PointerEvent | None = None

    @property
    def active_pointer_id(self) -> int | None:
        return self._active_press.first_event.pointer_id if self._active_press else None

    @property
    def is_cancelling(self) -> bool:
        return self._active_press is not None and self._active_press.is_cancelling

    def cancel_presses(self) -> None:
        self._presses, self._active_press = {}, None

    def deactivate_press(self) -> None:
        """A pointer that is down must then move by TAKEOVER_THRESHOLD_PX to become active again."""
        self._set_active_press(None)

    def recognize_gesture(
        self, event: PointerEvent, *, tap_to_drop: bool, is_focus_click: bool = False, is_radial: bool = False
    ) -> Gesture | None:
        """`is_focus_click` is whether a press may be meant only to give the window its focus back."""
        if event.phase == "down":
            return self._handle_down(
                event, _RadialPress if is_radial else _Press, is_focus_click=is_focus_click
            )
        if (press := self._presses.get(event.pointer_id)) is None:
            self._track_control_release(event)
            return None
        if event.phase == "move":
            return self._handle_move(press, event)
        del self._presses[event.pointer_id]
        if press is not self._active_press:
            return None
        self.deactivate_press()
        if event.phase == "cancel" or press.is_cancelling or (press.is_focus_click and not press.has_dragged):
            return None
        is_long_press = event.time_ms - press.first_event.time_ms >= HOLD_MS
        return (
            Gesture.DROP
            if press.has_dragged or is_long_press or tap_to_drop or event.is_mouse
            else Gesture.TAP
        )

    def _handle_down(
        self, event: PointerEvent, press_type: type[_Press], *, is_focus_click: bool
    ) -> Gesture | None:
        # The pointer's previous release may have been missed, for example outside an iframe.
        if self._presses.pop(event.pointer_id, None) is self._active_press:
            self._active_press = None
        if not event.is_on_board:
            self._last_control_event = event
            return None
        is_accidental = event.target == "near-control" or self._is_second_click(event)
        if not event.is_primary_button or (is_accidental and event.is_mouse):
            return None
        press = self._presses[event.pointer_id] = press_type(event, is_focus_click=is_focus_click)
        if is_accidental:
            return None  # the touch is ignored until it drags
        active = self._active_press
        if (
            active
            and active.has_dragged
            and event.time_ms - active.anchor_event.time_ms < ACTIVE_DRAG_TIMEOUT_MS
        ):
            return None  # palm rejection: the touch is ignored until it drags
        self._set_active_press(press)
        return Gesture.AIM

    def _track_control_release(self, event: PointerEvent) -> None:
        """A double click is timed from the first release, unless that press was dragged away."""
        previous = self._last_control_event
        if (
            previous
            and (previous.phase, event.phase, previous.pointer_id) == ("down", "up", event.pointer_id)
            and not previous.is_far_from(event, DOUBLE_TAP_RADIUS_PX)
        ):
            self._last_control_event = event

    def _is_second_click(self, event: PointerEvent) -> bool:
        """The second click of a double click on Resume targets the board, because the button is hidden."""
        previous = self._last_control_event
        radius_px = DOUBLE_CLICK_RADIUS_PX if event.is_mouse else DOUBLE_TAP_RADIUS_PX
        return (
            previous is not None
            and event.time_ms - previous.time_ms < DOUBLE_CLICK_MS
            and not previous.is_far_from(event, radius_px)
        )

    def _handle_move(self, press: _Press, event: PointerEvent) -> Gesture | None:
        if event.board_rect != press.last_event.board_rect:  # the layout has changed, as when a phone rotates
            press.advance_anchor(event)
            press.is_tracking = False
        is_aiming = press is self._active_press and press.is_tracking
        if event.is_far_from(press.anchor_event, DRAG_THRESHOLD_PX if is_aiming else TAKEOVER_THRESHOLD_PX):
            press.advance_anchor(event)
            press.last_event = event
            self._set_active_press(press)
            is_aiming = press.has_dragged = press.is_tracking = True
        press.last_event = event
        return Gesture.AIM if is_aiming else None

    def _set_active_press(self, press: _Press | None) -> None:
        if press is not self._active_press:
            self._active_press = press
            for other in self._presses.values():
                other.anchor_event = other.last_event
