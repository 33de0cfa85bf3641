"""From the last tick to Play again: the score counts up, and input that was meant for the game is ignored."""

from game.simulation.events import Event, GameEnded
from game.storage.record_store import RecordStore
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.hud.result_panel import get_main_button_id, render_result_panel

COUNT_UP_TICKS = 144
_UNSKIPPABLE_TICKS = 30  # a press this soon after the end was made before the player saw it
_SCORE_RISE_TICKS = 84
_TICKS_PER_SCORE_UPDATE = 3

RESULT_LOCK_MS = 1000  # the card's buttons are disabled for this long after it appears
_LOCKED_BUTTON_IDS = ("again", "day-result", "rewind", "over-review", "over-share", "over-watch")


class GameOverSequence:
    """The count-up runs on ticks and can be skipped. The lock that follows runs on a timer and cannot."""

    def __init__(self, dom: DomCommandBuffer) -> None:
        self._dom = dom
        self.remaining_ticks = 0  # until the card appears
        self._is_lock_timer_pending = False

    @property
    def is_input_locked(self) -> bool:
        return self.remaining_ticks > 0 or self._is_lock_timer_pending

    def reset_for_new_game(self) -> None:
        self.remaining_ticks, self._is_lock_timer_pending = 0, False

    def handle_event(self, event: Event, *, reduced_motion: bool) -> None:
        """Call only for a game that is played here."""
        if isinstance(event, GameEnded):
            self.remaining_ticks = COUNT_UP_TICKS
            if reduced_motion:
                self._end_count_up()

    def handle_press(self, *, has_open_dialog: bool) -> bool:
        """Call for a press of any key, button or pointer. Return whether it skipped the count-up."""
        can_skip = not has_open_dialog and 0 < self.remaining_ticks <= COUNT_UP_TICKS - _UNSKIPPABLE_TICKS
        if can_skip:
            self._end_count_up()
        return can_skip

    def lock_input(self, duration_ms: int) -> None:
        self._is_lock_timer_pending = True
        self._dom.schedule_action(duration_ms, "unlock-input")

    def unlock_input(self) -> None:
        self._is_lock_timer_pending = False

    def advance_ticks(self, tick_count: int) -> None:
        if tick_count < self.remaining_ticks:
            self.remaining_ticks -= tick_count
        elif self.remaining_ticks:
            self._end_count_up()

    def render_count_up(self, activity: Activity) -> None:
        elapsed_ticks = COUNT_UP_TICKS - _UNSKIPPABLE_TICKS - self.remaining_ticks
        if self.remaining_ticks and elapsed_ticks > 0 and activity.presentation.has_single_score:
            progress = min(1, (elapsed_ticks - elapsed_ticks % _TICKS_PER_SCORE_UPDATE) / _SCORE_RISE_TICKS)
            self._dom.set_text("count", round(activity.game.score * progress * (2 - progress)))
        else:
            self._dom.set_text("count", "")

    def render_card(self, activity: Activity, store: RecordStore) -> None:
        is_visible = activity.has_score and activity.is_finished and not self.remaining_ticks
        is_enabled = is_visible and not self.is_input_locked
        self.render_count_up(activity)
        render_result_panel(self._dom, activity, store, is_visible=is_visible)
        self._dom.render_component(_render_buttons, is_enabled)
        has_card_focus = is_enabled and activity.autosave is not None
        self._dom.set_focus(get_main_button_id(activity) if has_card_focus else activity.get_focus_id())

    def _end_count_up(self) -> None:
        self.remaining_ticks = 0
        self.lock_input(RESULT_LOCK_MS)


def _render_buttons(dom: DomCommandBuffer, is_enabled: bool) -> None:
    for element_id in _LOCKED_BUTTON_IDS:
        dom.set_attribute(element_id, "disabled", not is_enabled)
