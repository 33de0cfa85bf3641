"""The actions New game and Play again."""

from functools import partial

from game.progress.autosave import Autosave
from game.progress.daily_tries import is_try_pending
from game.progress.leaderboards import is_top_ten_score
from game.progress.tab_conflicts import SlotOwnership
from game.simulation.moves import Move, MoveType
from game.storage.save_repository import load_started_save
from game.storage.saved_game import create_initial_save
from game.storage.slots import DAILY_SLOT
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import localize_text
from game.ui.navigation.daily_launcher import DailyLauncher
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.session import Session


class NewGameHandler:
    def __init__(self, session: Session, launcher: GameLauncher, daily_launcher: DailyLauncher) -> None:
        self._session = session
        self._launcher = launcher
        self._daily_launcher = daily_launcher

    def request_new_game(self) -> None:
        """Prompt first if the displayed game is in progress."""
        autosave = self._session.autosave
        if self._session.dialogs.is_blocked:
            return
        if autosave is None:
            self._session.activity.request_new_game()
        elif autosave.is_in_progress:
            self._session.dialogs.queue_prompt(self._create_prompt(autosave))
        else:
            self._start_next_game(autosave)

    def _create_prompt(self, autosave: Autosave) -> PromptDialog:
        game, is_counted_daily = autosave.game, autosave.record.is_counted_daily
        leaderboard_id = autosave.slot.get_leaderboard_id(game.rules)
        is_top_ten = autosave.is_ranked and is_top_ten_score(autosave.store, leaderboard_id, game.score)
        if is_counted_daily:
            body_key, restart = "ask.new_daily", self._finish_and_restart
        else:
            body_key, restart = "ask.new_ranks" if is_top_ten else "ask.new_body", self._abandon_and_restart
        finish = DialogButton(localize_text("ask.finish"), partial(self._finish_game, autosave))
        return PromptDialog(
            localize_text("ask.new_title"),
            localize_text(body_key, score=game.score),
            safe=DialogButton(localize_text("ask.keep")),
            other=DialogButton(localize_text("ask.start_new"), partial(restart, autosave)),
            middle=finish if is_top_ten or is_counted_daily else None,
            is_valid=lambda: autosave.get_ownership() is SlotOwnership.OWNED,
        )

    def _start_next_game(self, autosave: Autosave) -> None:
        store, today, record = self._session.store, self._session.get_today(), autosave.record
        if autosave.slot is DAILY_SLOT and record.daily_date:
            if is_try_pending(store, today, today) and not autosave.is_archived:
                self._daily_launcher.open_daily(today)
            else:
                self._daily_launcher.start_practice(record.daily_date)
            return
        slot = autosave.slot.get_next_slot(record)
        next_record = (
            autosave.create_next_record() if slot is autosave.slot else slot.create_next_record(today)
        )
        assert next_record
        if load_started_save(store, slot):  # a game in another store must not replace the player's save
            store = autosave.store
        self._launcher.start_game(slot, create_initial_save(next_record), store=store)

    def _finish_game(self, autosave: Autosave) -> None:
        self._session.dialogs.close_all()
        autosave.game.apply_move(Move(autosave.game.tick, MoveType.FINISH))

    def _finish_and_restart(self, autosave: Autosave) -> None:
        """A daily's counted try always gets a result."""
        self._finish_game(autosave)
        self._session.activity.player.slot.drain_events()
        self._start_next_game(autosave)

    def _abandon_and_restart(self, autosave: Autosave) -> None:
        # The slot's next game stays displayed if a prompt from `_start_next_game` is cancelled.
        self._session.load_game(autosave.slot, autosave.abandon_game(), autosave.store)
        self._start_next_game(autosave)
