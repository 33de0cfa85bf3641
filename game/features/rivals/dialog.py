"""The Rivals dialog: its selected date, and the actions on its rows."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from game.features.rivals.rows import render_standings, render_summaries
from game.features.rivals.standings import OWN_NAME, RivalTable
from game.progress.rivals import read_rival_records
from game.replay.codec import decode_recording
from game.replay.recording import Recording, RecordingDetails
from game.rules.daily import get_daily_config
from game.storage.keys import derive_id
from game.storage.rival_records import RivalDaily
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog, DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_date, localize_text
from game.ui.navigation.router import Router
from game.ui.result_text import isolate_player_name
from game.ui.rival_tracker import RivalTracker
from game.ui.session import Session


class RivalsDialog(Dialog):
    def __init__(self, session: Session, router: Router, tracker: RivalTracker) -> None:
        super().__init__("rivals")
        self._session = session
        self._router = router
        self._tracker = tracker
        self._selected_date = date.min
        self.on_date_change = self.reset_state
        # Called on each render, for sections that other modules own, such as `#rival-ghost`.
        self.section_renderers: list[Callable[[DomCommandBuffer], None]] = []

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("rival-date", self._change_date, int)
        actions.add_handler("rival-race", partial(self._open_daily, self._router.start_race), str)
        actions.add_handler("rival-watch", partial(self._open_daily, self._router.open_route), str)
        actions.add_handler("rival-remove", self._confirm_name_removal, str)
        actions.add_handler("rival-remove-all", self._confirm_table_removal)

    def reset_state(self) -> None:
        self._selected_date = self._session.get_today()
        self._tracker.start_verification()

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        table = self._read_table()
        dom.set_attribute("rivals", "data-empty", not table.names)
        dom.set_visible("rival-empty", is_visible=not table.names)
        dom.set_visible("rival-daily", is_visible=bool(table.names))
        dom.set_visible("rival-names", is_visible=bool(table.names))
        if table.names:
            self._render_date(dom, table)
            render_summaries(dom, table.list_summaries())
        for render_section in self.section_renderers:
            render_section(dom)

    def _read_table(self) -> RivalTable:
        return RivalTable(self._session.store, self._session.get_today())

    def _render_date(self, dom: DomCommandBuffer, table: RivalTable) -> None:
        day, today = _clamp_date(self._selected_date, table), self._session.get_today()
        standings, is_pending = table.list_standings(day), table.is_pending(day)
        dom.set_text("rival-date", localize_text("ask.daily_title") if day == today else localize_date(day))
        dom.set_text("rival-twist", localize_text(f"slot.{get_daily_config(day).rules.mode}"))
        # With "disabled", a button would lose the focus.
        dom.set_aria_flag("rival-date-before", "aria-disabled", day == table.week_dates[0])
        dom.set_aria_flag("rival-date-after", "aria-disabled", day == table.last_date)
        is_locked = is_pending and day > today
        render_standings(dom, standings, is_pending=is_pending, is_locked=is_locked)
        note: Content = ""
        if all(standing.daily.name == OWN_NAME for standing in standings):
            note = localize_text("rivals.no_links")
        elif is_pending:
            note = localize_text("rivals.locked" if is_locked else "rivals.hidden")
        dom.set_text("rival-note", note)

    def _change_date(self, day_offset: int) -> None:
        table = self._read_table()
        day = _clamp_date(self._selected_date, table) + timedelta(day_offset)
        self._selected_date = _clamp_date(day, table)

    def _open_daily(self, open_recording: Callable[[Recording], None], key: str) -> None:
        """Do nothing if another tab has removed the record at `key`."""
        daily = self._session.store.read_record(key, RivalDaily)
        if daily and daily.score is not None:
            details = RecordingDetails(is_counted_daily=True, player_name=daily.name)
            open_recording(decode_recording(daily.code)._replace(score=daily.score, details=details))

    def _confirm_name_removal(self, name_id: str) -> None:
        for name in self._read_table().names:
            if derive_id(name) == name_id:
                self._confirm_removal(localize_text("rivals.ask_name", name=isolate_player_name(name)), name)

    def _confirm_table_removal(self) -> None:
        self._confirm_removal(localize_text("rivals.ask_all"), None)

    def _confirm_removal(self, title: LocalizedText, name: str | None) -> None:
        """A `name` of None removes every record."""
        store = self._session.store

        def remove_records() -> None:
            for key, record in read_rival_records(store).items():
                if name in (None, record.name):
                    store.remove_record(key)

        self._session.dialogs.queue_prompt(
            PromptDialog(
                title,
                localize_text("rivals.ask_body"),
                DialogButton(localize_text("cancel")),
                DialogButton(localize_text("rivals.remove"), remove_records),
            )
        )


def _clamp_date(day: date, table: RivalTable) -> date:
    return min(max(day, table.week_dates[0]), table.last_date)
