"""Updates the displayed daily and dialogs when the local date changes, at midnight or with the time zone."""

from datetime import date

from game.storage.saved_game import create_initial_save
from game.storage.slots import DAILY_SLOT
from game.ui.navigation.daily_launcher import DailyLauncher
from game.ui.session import Session

DATE_CHECK_INTERVAL_MS = 60_000


class DateRollover:
    def __init__(self, session: Session, daily_launcher: DailyLauncher) -> None:
        self._session = session
        self._daily_launcher = daily_launcher
        self._last_date: date | None = None

    @property
    def is_date_relevant(self) -> bool:
        """Whether a change of date would change what is displayed."""
        return self._is_unstarted_daily() or any(
            dialog.on_date_change for dialog in self._session.dialogs.stack
        )

    def apply_date_change(self) -> bool:
        """Return whether the date differs from that of the previous call, or from the displayed daily's."""
        session, today = self._session, self._session.get_today()
        has_changed, self._last_date = self._last_date not in (None, today), today
        if self._is_unstarted_daily() and session.activity.record.daily_date != today:
            stack, aim_x, has_changed = session.dialogs.stack, session.game.aim_x, True
            if not self._daily_launcher.show_result(today):
                saved = create_initial_save(DAILY_SLOT.create_next_record(today))
                session.load_game(DAILY_SLOT, saved).game.request_aim(aim_x)
            session.dialogs.stack = stack
        for dialog in session.dialogs.stack if has_changed else ():
            if dialog.on_date_change:
                dialog.on_date_change()
        return has_changed

    def _is_unstarted_daily(self) -> bool:
        """A daily belongs to the date of its first drop, so until then it follows the calendar."""
        autosave = self._session.autosave
        if autosave is None or autosave.slot is not DAILY_SLOT:
            return False
        return not (autosave.game.is_started or autosave.game.is_over)
