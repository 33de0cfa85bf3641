"""Aiming with a mouse that has no button down, or with a pen above the screen."""

from math import hypot

from game.ui.pointer_event import PointerEvent

STROKE_TIMEOUT_MS = 120
_MIN_STRAIGHT_COSINE = 0.5  # of the sharpest turn within one stroke


class HoverTracker:
    """A stroke that leaves the board was heading for a button, so the aim from before it is restored."""

    def __init__(self) -> None:
        self._last_event: PointerEvent | None = None
        self._stroke_start: PointerEvent | None = None
        self._aim_before_stroke = 0.0
        self._release_event: PointerEvent | None = None

    def release_aim(self) -> None:
        """Call when another device has aimed. The pointer must then move by the drag threshold to aim."""
        self._release_event, self._stroke_start = self._last_event, None

    def handle_move(self, event: PointerEvent, bowl_x: float, aim_x: float) -> float | None:
        """Return the new aim, if any. `bowl_x` is the pointer's position, and `aim_x` the current aim."""
        last, self._last_event = self._last_event or event, event
        if self._release_event and not event.is_far_from(self._release_event):
            return None
        self._release_event, start = None, self._stroke_start
        if (
            not (start and last.is_on_board)
            or event.time_ms - last.time_ms > STROKE_TIMEOUT_MS
            or _is_sharp_turn(start, last, event)
        ):
            self._stroke_start, self._aim_before_stroke = last, aim_x
        if event.is_on_board:
            return bowl_x
        return self._aim_before_stroke if last.is_on_board else None


def _is_sharp_turn(start: PointerEvent, corner: PointerEvent, end: PointerEvent) -> bool:
    ax, ay, bx, by = corner.x - start.x, corner.y - start.y, end.x - corner.x, end.y - corner.y
    return bool(bx or by) and ax * bx + ay * by <= _MIN_STRAIGHT_COSINE * hypot(ax, ay) * hypot(bx, by)
