"""Blinking and sleeping for the fruit and the bird.

A timer drives this instead of the frame loop, so a blink costs only two frames. After
`BLINK_COUNT_BEFORE_SLEEP` blinks without input, all eyes close and the timer stops.
"""

from random import Random

BLINK_COUNT_BEFORE_SLEEP = 6
_BLINK_DURATION_MS = 150
_IDLE_INTERVAL_RANGE_MS = 8000, 12_000  # between blinks while the pile is at rest
_ACTIVE_INTERVAL_RANGE_MS = 2000, 4000  # between blinks while the pile moves, when they cost no extra frames
BIRD_ID = 0  # represents the bird in `closed_eye_ids`; fruit ids start at 1


class IdleAnimation:
    def __init__(self) -> None:
        self.closed_eye_ids: list[int] = []
        self.is_asleep = False
        self._rng = Random()
        self._remaining_blink_count = 0
        self._is_timer_pending = False

    def reset_idle_timer(self) -> int | None:
        """Postpone sleep after player input.

        Return the delay in milliseconds before `handle_timer` is due, or None if a timer is already pending.
        """
        self._remaining_blink_count = BLINK_COUNT_BEFORE_SLEEP
        if self._is_timer_pending:
            return None
        self.closed_eye_ids, self.is_asleep, self._is_timer_pending = [], False, True
        return self._rng.randint(*_ACTIVE_INTERVAL_RANGE_MS)

    def handle_timer(self, fruit_ids: list[int], *, is_pile_at_rest: bool) -> int | None:
        """End the current blink, start one for a random sample of `fruit_ids` and the bird, or fall asleep.

        Return the delay in milliseconds before the next call, or None once asleep.
        """
        if self.closed_eye_ids and not self.is_asleep:
            self.closed_eye_ids = []
            interval_range_ms = _IDLE_INTERVAL_RANGE_MS if is_pile_at_rest else _ACTIVE_INTERVAL_RANGE_MS
            return self._rng.randint(*interval_range_ms)
        if not self._remaining_blink_count:
            self.closed_eye_ids, self.is_asleep, self._is_timer_pending = [BIRD_ID, *fruit_ids], True, False
            return None
        self._remaining_blink_count -= 1
        self.closed_eye_ids = self._rng.sample([BIRD_ID, *fruit_ids], 1 + len(fruit_ids) // 5)
        return _BLINK_DURATION_MS

    def stop_blinking(self) -> bool:
        """Open all eyes and clear the timer state. Return whether any were closed, which needs a redraw."""
        had_closed_eyes = bool(self.closed_eye_ids)
        self.closed_eye_ids, self.is_asleep, self._is_timer_pending = [], False, False
        return had_closed_eyes
