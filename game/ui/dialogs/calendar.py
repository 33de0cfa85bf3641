"""A month of dailies: the medals won, the streak, and a button for each date up to today."""

from datetime import date, timedelta
from functools import partial

from game.progress.daily_tries import read_daily_try, read_streak
from game.rules.registry import DAILY_VARIANTS
from game.storage.record_types import DailyTry
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.device_monitor import DeviceMonitor
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_date, localize_text
from game.ui.navigation.daily_launcher import DailyLauncher
from game.ui.result_text import get_medal_name
from game.ui.session import Session

_DAYS_PER_WEEK = 7
_MAX_MONTH_LENGTH = 31
_FIRST_MONTH = date(2020, 1, 1)


class CalendarDialog(Dialog):
    def __init__(self, session: Session, daily_launcher: DailyLauncher, device: DeviceMonitor) -> None:
        super().__init__("calendar")
        self._session = session
        self._daily_launcher = daily_launcher
        self._device = device
        self._month_start = _FIRST_MONTH

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("calendar", partial(self._session.open_dialog, self))
        actions.add_handler("month", self._change_month, int)
        actions.add_handler("date", self._open_date, int)

    def reset_state(self) -> None:
        self._month_start = self._session.get_today().replace(day=1)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        store, today, start = self._session.store, self._session.get_today(), self._month_start
        month_name = localize_text(f"month.{start.month}")
        dom.set_text("month", localize_text("calendar.month", month=month_name, year=str(start.year)))
        # With "disabled", a button would lose the focus.
        dom.set_aria_flag("month-before", "aria-disabled", start <= _FIRST_MONTH)
        dom.set_aria_flag("month-after", "aria-disabled", start >= today.replace(day=1))
        first_weekday = self._device.info.first_weekday
        dom.set_list_items("weekday", range(_DAYS_PER_WEEK))
        for column in range(_DAYS_PER_WEEK):
            weekday = (first_weekday + column) % _DAYS_PER_WEEK
            dom.set_text(f"weekday-{column}-name", localize_text(f"weekday.{weekday}"))
            dom.set_attribute(f"weekday-{column}-art", "data-art", DAILY_VARIANTS[weekday].icon_name)
        days = [
            day
            for offset in range(_MAX_MONTH_LENGTH)
            if (day := start + timedelta(offset)).month == start.month
        ]
        dom.set_attribute("days", "data-from", str((start.weekday() - first_weekday) % _DAYS_PER_WEEK))
        dom.set_list_items("date", (day.day for day in days))
        streak = read_streak(store, today)
        for day in days:
            daily_try, is_forgiven = read_daily_try(store, day), day in streak.forgiven_dates
            dom.set_text(f"date-{day.day}-number", day.day)
            dom.set_attribute(
                f"date-{day.day}-medal", "data-medal", str(daily_try.medal) if daily_try else ""
            )
            dom.set_attribute(f"date-{day.day}-medal", "data-forgiven", is_forgiven)
            dom.set_attribute(f"date-{day.day}", "disabled", day > today)
            dom.set_attribute(f"date-{day.day}", "aria-current", day == today and "date")
            dom.set_aria_label(f"date-{day.day}", _describe_date(day, daily_try, is_forgiven=is_forgiven))
        dom.set_text("days-running", localize_text("menu.streak", days=streak.current_length))
        dom.set_text(
            "tomorrow", localize_text("calendar.next", twist=_get_variant_name(today + timedelta(1)))
        )

    def _change_month(self, month_offset: int) -> None:
        start = (self._month_start + timedelta(15 + 30 * month_offset)).replace(day=1)
        if _FIRST_MONTH <= start <= self._session.get_today():
            self._month_start = start

    def _open_date(self, day_of_month: int) -> None:
        day = self._month_start.replace(day=day_of_month)
        if self._session.dialogs.top is self and day <= self._session.get_today():
            self._daily_launcher.open_calendar_date(day)


def _get_variant_name(day: date) -> LocalizedText:
    return localize_text(f"slot.{DAILY_VARIANTS[day.weekday()].mode}")


def _describe_date(day: date, daily_try: DailyTry | None, *, is_forgiven: bool) -> list[Content]:
    parts: list[Content] = [localize_date(day), _get_variant_name(day)]
    if daily_try:
        parts += [daily_try.score, *[get_medal_name(daily_try.medal)] * bool(daily_try.medal)]
    return [*parts, *[localize_text("calendar.forgiven")] * is_forgiven]
