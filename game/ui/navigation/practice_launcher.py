"""Continues a game from an earlier drop, as practice: Rewind, and Play from here in a replay."""

from collections.abc import Iterable

from game.progress.autosave import Autosave
from game.simulation.snapshot import Snapshot
from game.storage.record_store import RecordStore
from game.storage.saved_game import SavedGame
from game.storage.slots import PRACTICE_SLOT
from game.tasks import Steps
from game.ui.activities.base import Activity
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.session import Session


class PracticeLauncher:
    def __init__(self, session: Session, launcher: GameLauncher) -> None:
        self._session = session
        self._launcher = launcher

    def continue_replay(self) -> None:
        if snapshot := self._session.activity.get_practice_snapshot():
            self._start_practice(snapshot)

    def rewind_game(self) -> None:
        activity = self._session.activity
        if activity.autosave and activity.can_rewind:
            activity.tasks.cancel_foreground_tasks()
            activity.tasks.start_task(
                self._rewind_when_ready(activity, activity.autosave), shows_progress=True
            )

    def _rewind_when_ready(self, activity: Activity, autosave: Autosave) -> Steps[None]:
        """The checkpoint is normally found during the game-over animation. Opening a dialog ends the wait."""
        while (checkpoint := autosave.rewind_checkpoint) is None:
            activity.start_checkpoint_search().run_slice()
            yield
            if self._session.dialogs.stack:
                return
        history = [
            snapshot for snapshot in autosave.game.snapshot_history or () if snapshot.tick < checkpoint.tick
        ]
        # A game's store goes with its config, and the checkpoint can be from before both were replaced.
        store = autosave.store if checkpoint.config == autosave.game.config else None
        self._start_practice(checkpoint, history, store)

    def _start_practice(
        self, snapshot: Snapshot, history: Iterable[Snapshot] = (), store: RecordStore | None = None
    ) -> None:
        session = self._session

        def prepare_game() -> None:
            session.dialogs.close_all()  # a position within a cooldown would open paused
            if session.game.snapshot_history is not None:
                session.game.snapshot_history.extend(history)

        record = PRACTICE_SLOT.create_practice_record(snapshot.config, snapshot.drop_count)
        self._launcher.start_game(PRACTICE_SLOT, SavedGame(record, snapshot), prepare_game, store)
