"""Updates the table of rivals in the background, so that it is ready before its feature is downloaded."""

from collections.abc import Callable

from game.progress.rivals import (
    add_link,
    evict_rival_record,
    list_unverified_dailies,
    mark_own_recording,
    remove_excess_records,
    verify_daily,
)
from game.replay.recording import Recording
from game.storage.rival_records import RivalDaily
from game.tasks import Steps, Task
from game.ui.session import Session


class RivalTracker:
    def __init__(self, session: Session, request_update: Callable[[], None]) -> None:
        self._session = session
        self._request_update = request_update
        self._task: Task | None = None
        self._handled_state: object = None
        store, free_other_space = session.store, session.store.free_space
        store.free_space = lambda: free_other_space() or evict_rival_record(store)

    def handle_link(self, recording: Recording) -> None:
        if recording.details.player_name:
            add_link(self._session.store, recording, self._session.get_today())
            self.start_verification()

    def handle_finished_game(self, player_name: str) -> None:
        """Act once for each finished game of the player's, and again if `player_name` is typed later."""
        activity = self._session.activity
        state = activity, bool(player_name)
        if activity.is_finished and activity.is_own_game and state != self._handled_state:
            self._handled_state = state
            if player_name and (recording := activity.get_recording()):
                mark_own_recording(self._session.store, recording)
            if activity.record.is_counted_daily:
                self.start_verification()

    def start_verification(self) -> None:
        """Remove expired records, and recompute each score that this device has not yet recomputed."""
        remove_excess_records(self._session.store, self._session.get_today())
        if not (self._task and self._task.is_pending):
            self._task = self._session.background_tasks.start_task(self._verify_dailies())

    def _verify_dailies(self) -> Steps[None]:
        """Each daily is simulated at most once, because a full store can evict its result."""
        session, simulated_dailies = self._session, set[RivalDaily]()
        while True:
            dailies = list_unverified_dailies(session.store, session.get_today())
            if (daily := next((item for item in dailies if item not in simulated_dailies), None)) is None:
                return
            simulated_dailies.add(daily)
            yield  # so that no simulation delays the caller's frame
            yield from verify_daily(session.store, daily)
            self._request_update()
