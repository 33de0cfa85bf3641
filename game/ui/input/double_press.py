"""Detects the second press of a double press whose first closed a dialog, so that it drops no fruit."""

from collections.abc import Callable

from game.ui.input.gestures import DOUBLE_CLICK_MS
from game.ui.session import Session


class DoublePressDetector:
    def __init__(self, session: Session, get_time_ms: Callable[[], float]) -> None:
        self._session = session
        self._get_time_ms = get_time_ms
        self._deadline_ms_by_source: dict[int | str, float] = {}

    def record_press(self, source: int | str) -> bool:
        """Return whether to ignore this press. `source` is a gamepad's index for its A, or " " for Space."""
        deadline_ms = self._deadline_ms_by_source.pop(source, None)
        if self._session.dialogs.stack:
            self._deadline_ms_by_source[source] = self._get_time_ms() + DOUBLE_CLICK_MS
            return False
        return deadline_ms is not None and self._get_time_ms() < deadline_ms

    def clear_presses(self) -> None:
        """Call at any other press, after which a drop is deliberate."""
        self._deadline_ms_by_source.clear()
