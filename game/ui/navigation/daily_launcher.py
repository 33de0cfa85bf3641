"""Opens the daily of a date: its counted try while that is pending, and afterwards its result."""

from datetime import date

from game.progress.daily_tries import is_try_pending, load_daily_result
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.rules.daily import get_daily_config
from game.rules.game_record import create_players
from game.storage.save_repository import load_save, load_started_save
from game.storage.saved_game import SavedGame, create_initial_save
from game.storage.slots import DAILY_SLOT, PRACTICE_SLOT
from game.tasks import Steps
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.session import Session


class DailyLauncher:
    def __init__(self, session: Session, launcher: GameLauncher) -> None:
        self._session = session
        self._launcher = launcher

    def open_daily(
        self, day: date, ghost_code: str | None = None, challenge: Recording | None = None
    ) -> None:
        """`ghost_code` replaces the ghost of a pending try, and None keeps it."""
        session = self._session
        session.save_game()
        saved, config = load_save(session.store, DAILY_SLOT), get_daily_config(day)
        if saved and saved.record.daily_date != day:
            saved = None
        if not (saved and saved.is_started) and self.show_result(day):
            return
        saved = saved or create_initial_save(DAILY_SLOT.create_record(config))
        record = saved.record
        if ghost_code is not None and record.config == config:
            record = record._replace(players=create_players(config, ghost_code=ghost_code))
        if challenge:
            record = record._replace(target_score=challenge.score, target_name=challenge.details.player_name)
        if not saved.is_started:
            self._launcher.start_game(DAILY_SLOT, saved._replace(record=record), session.save_game)
        elif record == saved.record:
            session.load_game(DAILY_SLOT, saved)
        else:
            session.load_game(DAILY_SLOT, saved._replace(record=record)).autosave.claim_slot()

    def open_calendar_date(self, day: date) -> None:
        """A past `day` that has no counted try opens as practice."""
        store, today = self._session.store, self._session.get_today()
        if day == today or is_try_pending(store, day, today):
            self.open_daily(day)
            return
        self._session.save_game()
        if self.show_result(day):
            return
        saved = load_started_save(store, PRACTICE_SLOT)
        if not (saved and saved.record.daily_date == day and self._launcher.resume_game(PRACTICE_SLOT)):
            self.start_practice(day)

    def start_practice(self, day: date) -> None:
        record = PRACTICE_SLOT.create_practice_record(get_daily_config(day))
        self._launcher.start_game(PRACTICE_SLOT, create_initial_save(record))

    def show_result(self, day: date) -> bool:
        """Display the end screen of the counted try of `day`. Return whether there is one."""
        if (saved := load_daily_result(self._session.store, day)) is None:
            return False
        activity = self._session.load_game(DAILY_SLOT, saved)
        if not saved.snapshot.fruit and (recording := activity.get_recording()):
            activity.tasks.start_task(self._rebuild_final_pile(saved, recording))
        return True

    def _rebuild_final_pile(self, saved: SavedGame, recording: Recording) -> Steps[None]:
        yield  # so that the caller has finished opening the game before it is replaced
        runner = ReplayRunner(recording)
        yield from runner.seek_to_limit()
        if recording.is_reproduced_by(runner.game):
            self._session.replace_game(DAILY_SLOT, saved._replace(snapshot=runner.game.create_snapshot()))
