"""Decides which game a request opens: the one that its slot has, or a new one."""

from datetime import date

from game.progress.daily_tries import is_try_pending, load_unfinished_try
from game.replay.recording import Recording
from game.rules.registry import SELECTABLE_MODES
from game.simulation.game import Game
from game.storage.keys import LAST_SLOT_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import Marker
from game.storage.save_repository import find_slot_with_started_game, load_save
from game.storage.saved_game import SavedGame, create_initial_save
from game.storage.slots import DAILY_SLOT, DEFAULT_SLOT, DUEL_SLOT, FRIEND_SLOT, PRACTICE_SLOT, SLOTS, Slot
from game.ui.activities.replay import ReplayActivity
from game.ui.navigation.daily_launcher import DailyLauncher
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.session import Session
from game.ui.urls import GameRequest


class GameSelector:
    def __init__(self, session: Session, launcher: GameLauncher, daily_launcher: DailyLauncher) -> None:
        self._session = session
        self._launcher = launcher
        self._daily_launcher = daily_launcher

    def open_request(self, request: GameRequest) -> None:
        session = self._session
        session.save_game()
        if request.rules and request.rules.mode not in request.slot.modes:  # a duel cannot be a challenge
            request = GameRequest(SLOTS[request.rules.mode])
        slot, saved = request.slot, load_save(session.store, request.slot)
        if slot is DAILY_SLOT:
            is_requested = saved and saved.is_started and saved.record.config.seed == request.seed
            self._daily_launcher.open_daily(
                (saved and is_requested and saved.record.daily_date) or session.get_today()
            )
        elif saved and request.is_satisfied_by(saved.record.config):
            session.load_game(slot, _apply_request(saved, request))
        elif request.config:
            record = slot.create_record(
                request.config, target_score=request.target_score, target_name=request.target_name
            )
            self._launcher.start_game(slot, create_initial_save(record))
        elif next_record := slot.create_next_record(session.get_today()):
            self._launcher.start_game(slot, create_initial_save(next_record))
        else:
            self.open_request(GameRequest(DEFAULT_SLOT))

    def open_slot(self, slot: Slot) -> None:
        """Resume the game in progress in `slot`, even a daily of another date, or else open its default."""
        if not self._launcher.resume_game(slot):
            self.open_request(GameRequest(slot))

    def open_last_game(self) -> None:
        self._session.save_game()
        self.open_slot(_find_last_slot(self._session.store, self._session.get_today()))

    def open_duel(self, ai_difficulty: int) -> None:
        """An `ai_difficulty` of 0 is a friend. The slot's save, started or not, stores the difficulty.

        A change of opponent starts a new series, unless a game against that opponent is in progress.
        """
        session = self._session
        slot, other_slot = (DUEL_SLOT, FRIEND_SLOT) if ai_difficulty else (FRIEND_SLOT, DUEL_SLOT)
        session.save_game()
        saved = load_save(session.store, slot)
        is_from_other_slot = session.autosave is not None and session.autosave.slot is other_slot
        if (
            saved
            and saved.record.ai_difficulty == ai_difficulty
            and (saved.is_started or not is_from_other_slot)
        ):
            self.open_request(GameRequest(slot))
        else:
            saved = create_initial_save(slot.create_duel_record(ai_difficulty))
            self._launcher.start_game(slot, saved, self._claim_displayed_slot)

    def _claim_displayed_slot(self) -> None:
        if autosave := self._session.autosave:
            autosave.claim_slot()

    def open_replay(
        self, recording: Recording, own_game: Game | None = None, drop_index: int | None = None
    ) -> None:
        """With `drop_index`, the replay opens paused after that many drops."""
        session = self._session
        session.save_game()
        activity = ReplayActivity(recording, session.store, session.get_today, own_game)
        session.set_activity(activity)
        if drop_index is not None:
            activity.seek_to_linked_drop(drop_index)

    def replay_displayed_game(self) -> None:
        if recording := self._session.activity.get_recording():
            self.open_replay(recording, own_game=self._session.game)

    def leave_replay(self) -> None:
        if self._session.suspended_activity:
            self._session.set_activity(self._session.suspended_activity)
        elif not self._session.autosave:
            self.open_last_game()

    def navigate_back(self) -> None:
        if self._session.dialogs.stack:
            self._session.dialogs.dismiss_top()
        elif on_back := self._session.activity.on_back:
            on_back()
        else:
            self.leave_replay()


def _apply_request(saved: SavedGame, request: GameRequest) -> SavedGame:
    """A game that has not started takes the requested rules, or for a random seed the latest."""
    record = saved.record
    if request.target_score is not None:
        record = record._replace(target_score=request.target_score, target_name=request.target_name)
    rules = request.rules if request.slot.has_known_seed else SELECTABLE_MODES[record.config.rules.mode]
    if saved.is_started or rules is None or rules == record.config.rules:
        return saved._replace(record=record)
    return create_initial_save(record._replace(config=record.config._replace(rules=rules)))


def _find_last_slot(store: RecordStore, today: date) -> Slot:
    """Return the slot of the latest drop, unless that would open an empty practice game."""
    marker = store.read_record(LAST_SLOT_KEY, Marker) or Marker()
    if (slot := SLOTS.get(marker.value)) is None:
        return find_slot_with_started_game(store) or DEFAULT_SLOT
    saved = load_save(store, slot)
    if saved and saved.is_started:
        return slot
    next_slot = slot.get_next_slot(saved.record) if saved else slot
    if next_slot not in (DAILY_SLOT, PRACTICE_SLOT) and not (saved and saved.record.daily_date):
        return next_slot
    if load_unfinished_try(store) or (slot is DAILY_SLOT and is_try_pending(store, today, today)):
        return DAILY_SLOT
    return find_slot_with_started_game(store) or DAILY_SLOT
