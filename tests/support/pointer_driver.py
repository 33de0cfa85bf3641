"""Sends touch, pen and mouse events to an `AppDriver`. Positions are in bowl units, with y pointing down."""

from game.rendering.svg_assets import WALL_THICKNESS

BOARD_RECT = (0, 0, 468, 694)


class PointerDriver:
    """One pointing device. Its events are 16 ms apart, plus any time added by `advance_time`."""

    def __init__(self, tab, pointer_type="touch"):
        self.tab, self.pointer_type, self.board_rect, self.time_ms = tab, pointer_type, BOARD_RECT, 10_000
        self._positions = {}

    def advance_time(self, duration_ms):
        self.time_ms += duration_ms
        return self

    def send_event(self, phase, x=None, y=300, *, pointer_id=1, target="stage", is_primary_button=True):
        """Send an event for `pointer_id`. If `x` is None, reuse that pointer's last position."""
        if x is not None:
            self._positions[pointer_id] = x + WALL_THICKNESS, y
        self.advance_time(16)
        fields = [
            phase,
            pointer_id,
            self.pointer_type,
            *self._positions[pointer_id],
            target,
            is_primary_button,
            self.time_ms,
        ]
        self.tab.send_message("pointer", fields, self.board_rect)
        return self

    def press_at(self, *position, **options):
        return self.send_event("down", *position, **options)

    def move_to(self, *position, **options):
        return self.send_event("move", *position, **options)

    def release(self, *position, **options):
        return self.send_event("up", *position, **options)

    def tap_at(self, *position, **options):
        return self.press_at(*position, **options).release(*position, **options)

    def drag_to(self, x, **options):
        """Press 30 units to the left of `x` and move to `x`, without releasing."""
        return self.press_at(x - 30, **options).move_to(x, **options)

    @property
    def drop_positions(self):
        """The x coordinate of each drop made so far."""
        return [move.x for move in self.tab.game.move_log.moves]

    @property
    def aim_x(self):
        return round(self.tab.game.aim_x)
