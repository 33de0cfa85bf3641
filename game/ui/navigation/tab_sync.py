"""Tells the player when another tab has continued, ended or replaced the displayed game."""

from functools import partial

from game.progress.autosave import Autosave
from game.progress.tab_conflicts import SlotOwnership
from game.storage.save_repository import load_started_save
from game.storage.saved_game import create_initial_save
from game.ui.activities.base import Screen
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import localize_text
from game.ui.navigation.game_launcher import GameLauncher, is_save_unchanged
from game.ui.navigation.game_selector import GameSelector
from game.ui.result_text import format_scores
from game.ui.session import Session


class TabSync:
    def __init__(self, session: Session, launcher: GameLauncher, selector: GameSelector) -> None:
        self._session = session
        self._launcher = launcher
        self._selector = selector

    def check_for_conflicts(self) -> None:
        dialogs = self._session.dialogs
        dialogs.close_invalid_prompts()
        if autosave := self._session.autosave:
            autosave.refresh_best_score()
            if not dialogs.is_blocked:
                self._prompt_about_conflict(autosave, autosave.get_ownership())
        elif not dialogs.is_blocked:
            self._session.activity.check_for_conflicts()

    def drop_or_report_conflict(self) -> bool:
        """Return whether another tab had taken the slot, in which case the player is prompted instead.

        That tab's storage event can arrive late, so the slot is checked before each drop.
        """
        autosave = self._session.autosave
        if autosave is None or self._session.screen != Screen.PLAYING:
            return False
        ownership = autosave.get_ownership()
        if ownership is SlotOwnership.OWNED:
            autosave.game.request_drop()
        elif ownership is SlotOwnership.TAKEN:
            self._launcher.start_game(autosave.slot, create_initial_save(autosave.record))
        else:
            self._prompt_about_conflict(autosave, ownership)
        return ownership is not SlotOwnership.OWNED

    def _prompt_about_conflict(self, autosave: Autosave, ownership: SlotOwnership) -> None:
        if ownership in (SlotOwnership.OWNED, SlotOwnership.TAKEN):  # an unstarted game has nothing to lose
            return
        session, slot = self._session, autosave.slot
        stored, open_stored = load_started_save(session.store, slot), partial(self._selector.open_slot, slot)
        body, safe, other = localize_text("tabs.ended"), DialogButton(localize_text("ok"), open_stored), None
        if ownership is SlotOwnership.MOVED_ON:
            body, safe = localize_text("tabs.body"), DialogButton(localize_text("tabs.pick_up"), open_stored)
        elif ownership is SlotOwnership.REPLACED and stored:
            body = localize_text("tabs.replaced", score=format_scores(stored.snapshot.scores))
            safe = DialogButton(localize_text("ask.go_there"), open_stored)
            other = DialogButton(localize_text("tabs.keep"), autosave.claim_slot)

        def is_conflict_unchanged() -> bool:
            is_same = session.autosave is autosave and autosave.get_ownership() is ownership
            return is_same and (
                other is None or stored is None or is_save_unchanged(session.store, slot, stored)
            )

        prompt = PromptDialog(localize_text("tabs.title"), body, safe, other, is_valid=is_conflict_unchanged)
        session.dialogs.queue_prompt(prompt)
