"""Starts a race against the computer's ghost, from the offer in an unstarted daily or from Rivals."""

from datetime import date

from game.features.rivals.ghost_player import GhostSearch
from game.features.rivals.ghost_strength import convert_to_score, estimate_strength
from game.progress.daily_tries import is_try_pending, read_daily_try
from game.replay.codec import try_decode_recording
from game.rules.daily import get_daily_config
from game.rules.game_result import GhostIdentity
from game.storage.save_repository import load_save
from game.storage.slots import DAILY_SLOT
from game.tasks import Steps, Task
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_date, localize_text
from game.ui.navigation.router import Router
from game.ui.result_text import describe_ghost_player
from game.ui.session import Session


class GhostRaceDialog(Dialog):
    """Displays the progress of a `GhostSearch`. Closing it cancels the search."""

    def __init__(self, session: Session, router: Router, actions: ActionDispatcher) -> None:
        super().__init__("ghost-preparation")
        self._session = session
        self._router = router
        self._actions = actions
        self._task: Task | None = None
        self._progress_percent = 0
        self._description: list[LocalizedText] = []

    def race_displayed_daily(self) -> None:
        """Do nothing if the player has dropped a fruit while the feature was downloading."""
        if self._session.activity.can_race_computer:
            self.start_race()

    def start_race(self) -> None:
        if not self._session.dialogs.is_blocked:
            self._start_search(self._select_date())

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        dom.set_text("ghost-preparation-daily", self._description)
        dom.set_attribute("ghost-progress", "value", str(self._progress_percent))

    def render_section(self, dom: DomCommandBuffer) -> None:
        """Render `#rival-ghost` in the Rivals dialog."""
        store, day = self._session.store, self._select_date()
        if identity := self._find_attached_ghost(day):
            name = describe_ghost_player(identity)
            notes = [localize_text("ghost.attached_named" if name else "ghost.attached", name=name)]
        else:
            score = convert_to_score(estimate_strength(store), get_daily_config(day).rules.medal_scores)
            is_counted = is_try_pending(store, day, self._session.get_today())
            notes = [
                localize_text("ghost.target", score=round(score, -1)),
                localize_text("ghost.counted" if is_counted else "slot.practice"),
            ]
        dom.set_text("rival-ghost-daily", _describe_daily(day))
        dom.set_text("rival-ghost-note", notes)
        dom.set_text("rival-ghost-race", localize_text("ghost.open_race" if identity else "race.computer"))

    def _select_date(self) -> date:
        """Return the date of the displayed daily if that has not started, and otherwise today."""
        activity = self._session.activity
        return (activity.can_race_computer and activity.record.daily_date) or self._session.get_today()

    def _find_attached_ghost(self, day: date) -> GhostIdentity | None:
        """Return the ghost of the pending try of `day`, if it has one. The computer's never replaces it."""
        store = self._session.store
        saved = load_save(store, DAILY_SLOT)
        if saved and saved.record.daily_date == day and is_try_pending(store, day, self._session.get_today()):
            recording = try_decode_recording(saved.record.ghost_code)
            return recording.ghost_identity if recording else None
        return None

    def _start_search(self, day: date) -> None:
        session = self._session
        if self._task:
            self._task.cancel()
        if self._find_attached_ghost(day):
            self._router.daily_launcher.open_daily(day)
            return
        self._progress_percent, self._description = 0, _describe_daily(day)
        session.open_dialog(self)
        self._task = session.tasks.start_task(self._prepare_race(day))

    def _prepare_race(self, day: date) -> Steps[None]:
        session = self._session
        was_pending_today = day == session.get_today() and is_try_pending(session.store, day, day)
        search = GhostSearch(get_daily_config(day), estimate_strength(session.store))
        for _ in search.run_search():
            if (percent := int(100 * search.progress)) != self._progress_percent:
                self._progress_percent = percent
                self._actions.notify_change()
            yield
            if self not in session.dialogs.stack:
                return
        session.dialogs.close_dialog(self)
        if session.dialogs.is_blocked:  # opening the race would discard a prompt about another tab's change
            return
        today = session.get_today()
        if was_pending_today and day != today and read_daily_try(session.store, day) is None:
            self._start_search(today)  # the date has changed, and an unstarted daily follows it
        elif self._find_attached_ghost(day):  # by another tab
            self._router.daily_launcher.open_daily(day)
        else:
            self._router.start_race(search.get_closest_recording())


def _describe_daily(day: date) -> list[LocalizedText]:
    return [localize_date(day), localize_text(f"slot.{get_daily_config(day).rules.mode}")]
