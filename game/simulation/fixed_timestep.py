"""Converts animation frame timestamps, at any refresh rate, into whole simulation ticks and a display lag."""

from math import ceil

from game.rules.parameters import TICKS_PER_SECOND

MAX_CATCH_UP_TICKS = 4
# A frame is interpolated if its interval, or the mean interval, is below these. Both are in ticks.
_SHORT_INTERVAL, _SHORT_MEAN_INTERVAL = 0.75, 0.88
_MAX_INTERVAL_SAMPLE = 1.25  # limits the effect of one late frame on the mean
_SAMPLE_WEIGHT = 0.2
# Locks the ticks to a display within 0.2% of 60 Hz, such as 59.94 Hz, which would otherwise skip a tick.
_MAX_DRIFT_CORRECTION, _LOCK_INTERVAL_TOLERANCE = 0.002, 0.05
_ROUNDING_TOLERANCE = 1e-6


class FixedTimestep:
    """Above 60 Hz the simulation runs up to one tick ahead of the display, which interpolates back.

    At 60 Hz and below, each frame displays the nearest whole tick, so timestamp jitter has no effect.
    """

    def __init__(self) -> None:
        self.lag_ticks = 0.0  # how far the displayed time is behind the simulation's, from 0 to 1
        self.elapsed_ticks = 0.0  # how far the displayed time advanced in the last frame
        self._last_time_ms: float | None = None
        self._accumulated_ticks = 0.0  # wall-clock time minus simulation time
        self._mean_interval = 1.0

    def reset_time(self) -> None:
        """Discard the last frame's timestamp, so that the time until the next frame is not simulated."""
        self._last_time_ms = None
        self._accumulated_ticks = self.lag_ticks = 0.0

    def consume_due_ticks(self, time_ms: float) -> int:
        """Return the tick count for the frame at `time_ms`. Ticks beyond `MAX_CATCH_UP_TICKS` are dropped."""
        last_time_ms, self._last_time_ms = self._last_time_ms, time_ms
        if last_time_ms is None:
            interval = self._mean_interval if self._mean_interval < _SHORT_MEAN_INTERVAL else 1
        elif (interval := (time_ms - last_time_ms) * TICKS_PER_SECOND / 1000) > 0:
            self._mean_interval += _SAMPLE_WEIGHT * (
                min(interval, _MAX_INTERVAL_SAMPLE) - self._mean_interval
            )
        else:
            self.elapsed_ticks = 0
            return 0
        due_ticks = self._accumulated_ticks + interval
        if interval < _SHORT_INTERVAL or self._mean_interval < _SHORT_MEAN_INTERVAL:
            tick_count = ceil(due_ticks - _ROUNDING_TOLERANCE)
            remainder = due_ticks - tick_count
            lag_ticks = max(
                0, min(-remainder, self.lag_ticks + tick_count)
            )  # the display never runs backwards
        else:
            tick_count, lag_ticks = round(due_ticks), 0
            remainder = due_ticks - tick_count
            if abs(self._mean_interval - 1) < _LOCK_INTERVAL_TOLERANCE:
                remainder -= max(-_MAX_DRIFT_CORRECTION, min(remainder, _MAX_DRIFT_CORRECTION))
        tick_count = min(tick_count, MAX_CATCH_UP_TICKS)
        self.elapsed_ticks = tick_count + self.lag_ticks - lag_ticks
        self._accumulated_ticks, self.lag_ticks = remainder, lag_ticks
        return tick_count
