"""A pointer event from the page, in CSS pixels."""

from math import dist, hypot
from typing import Literal, NamedTuple

DRAG_THRESHOLD_PX = 8


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class PointerEvent(NamedTuple):
    phase: Literal["down", "move", "up", "cancel"]
    pointer_id: int
    pointer_type: str  # "mouse", "touch" or "pen"
    x: float
    y: float
    target: Literal["stage", "control", "near-control", ""]  # only a "down" event can be "near-control"
    is_primary_button: bool  # with no modifier key
    time_ms: float
    board_rect: Rect  # at the time of the event

    @property
    def x_fraction(self) -> float:
        """0 at the board's left edge and 1 at its right edge."""
        return (self.x - self.board_rect.left) / max(1, self.board_rect.width)

    @property
    def y_fraction(self) -> float:
        """0 at the board's top edge and 1 at its bottom edge."""
        return (self.y - self.board_rect.top) / max(1, self.board_rect.height)

    @property
    def centre_distance(self) -> float:
        """The distance from a square board's centre, as a fraction of its width."""
        return hypot(self.x_fraction - 0.5, self.y_fraction - 0.5)

    @property
    def is_mouse(self) -> bool:
        return self.pointer_type == "mouse"

    @property
    def is_on_board(self) -> bool:
        """A mouse counts anywhere beside the bowl too. A finger there is more likely holding the phone."""
        if self.target == "near-control":
            return not self.is_mouse and 0 <= self.x_fraction <= 1 and 0 <= self.y_fraction <= 1
        is_beside = self.is_mouse and self.target != "control" and 0 <= self.y_fraction <= 1
        return is_beside or self.target == "stage"

    def is_far_from(self, other: "PointerEvent", threshold_px: float = DRAG_THRESHOLD_PX) -> bool:
        return dist((self.x, self.y), (other.x, other.y)) >= threshold_px
