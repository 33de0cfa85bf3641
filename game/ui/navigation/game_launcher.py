"""Starts a game in a slot. No game in progress is replaced without a prompt."""

from collections.abc import Callable
from functools import partial

from game.storage.record_store import RecordStore
from game.storage.save_repository import find_game_to_evict, load_started_save, set_aside_save
from game.storage.saved_game import SavedGame
from game.storage.slots import Slot
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import LocalizedText, localize_text
from game.ui.result_text import describe_save, format_scores, get_message_values
from game.ui.session import Session


class GameLauncher:
    def __init__(self, session: Session) -> None:
        self._session = session

    def start_game(
        self,
        slot: Slot,
        saved: SavedGame,
        on_start: Callable[[], None] = lambda: None,
        store: RecordStore | None = None,
    ) -> None:
        """Prompt first if `slot` has another game in progress. `on_start` is called only if the game starts.

        `store` is where the game is autosaved, by default the player's own.
        """
        session = self._session
        store = store or session.store
        existing = load_started_save(store, slot)

        def claim_slot() -> None:
            session.load_game(slot, saved, store).autosave.claim_slot()
            on_start()

        if existing:
            safe, middle = self._create_existing_game_buttons(slot, existing)
            if session.is_uninitialized:
                session.load_game(slot, saved, store)
            prompt = PromptDialog(
                localize_text("ask.unfinished"),
                _describe_replacement(store, slot, existing),
                safe=safe,
                other=DialogButton(
                    localize_text("ask.start_new"), partial(self._vacate_slot, store, slot, claim_slot)
                ),
                middle=middle,
                is_valid=partial(is_save_unchanged, store, slot, existing),
            )
            session.dialogs.queue_prompt(prompt)
        elif saved.is_started:
            self._vacate_slot(store, slot, claim_slot)
        else:
            session.load_game(slot, saved, store)
            on_start()

    def resume_game(self, slot: Slot) -> bool:
        """Load the game in progress in `slot`. Return whether there is one."""
        self._session.save_game()
        if saved := load_started_save(self._session.store, slot):
            self._session.load_game(slot, saved)
        return saved is not None

    def _create_existing_game_buttons(
        self, slot: Slot, existing: SavedGame
    ) -> tuple[DialogButton, DialogButton | None]:
        """Return the default button and, unless `existing` is already displayed, one that opens it."""
        session, resume = self._session, partial(self.resume_game, slot)
        if session.is_uninitialized:  # the page was opened for the new game, so no other is displayed
            return DialogButton(localize_text("ask.keep"), resume), None
        cancel = DialogButton(localize_text("cancel"))
        open_existing = DialogButton(localize_text("ask.go_there"), resume)
        keep_playing = DialogButton(localize_text("ask.keep"), session.dialogs.close_all)
        autosave = session.autosave
        if autosave is None or autosave.game.is_over:
            return cancel, open_existing
        if not session.is_game_persistent:
            return keep_playing, open_existing
        if (autosave.record.game_id, autosave.revision_id) == (existing.record.game_id, existing.revision_id):
            return keep_playing, None
        return cancel if autosave.slot is slot else keep_playing, open_existing

    def _vacate_slot(self, store: RecordStore, slot: Slot, claim_slot: Callable[[], None]) -> None:
        """Set aside the game in `slot` if the slot requires it, and then call `claim_slot`.

        If `store` has no room to set the game aside, prompt again.
        """
        self._session.save_game()
        existing = load_started_save(store, slot)
        if existing and slot.is_set_aside_on_replace:
            if evicted := find_game_to_evict(store, slot):
                store.remove_record(evicted.key)
            if not set_aside_save(store, slot):
                prompt = PromptDialog(
                    localize_text("ask.unfinished"),
                    localize_text("ask.no_room", score=format_scores(existing.snapshot.scores)),
                    safe=self._create_existing_game_buttons(slot, existing)[0],
                    other=DialogButton(localize_text("ask.start_new"), claim_slot),
                    is_valid=partial(is_save_unchanged, store, slot, existing),
                )
                self._session.dialogs.queue_prompt(prompt)
                return
        claim_slot()


def is_save_unchanged(store: RecordStore, slot: Slot, saved: SavedGame) -> bool:
    """Return whether `slot` still has `saved` in progress, with no drop since."""
    current = load_started_save(store, slot)
    return current is not None and current.revision_id == saved.revision_id


def _describe_replacement(store: RecordStore, slot: Slot, existing: SavedGame) -> LocalizedText:
    score = format_scores(existing.snapshot.scores)
    evicted = find_game_to_evict(store, slot) if slot.is_set_aside_on_replace else None
    if evicted and (oldest := store.read_record(evicted.key, SavedGame)):
        return localize_text("ask.replace_race_full", score=score, oldest=describe_save(slot, oldest))
    return localize_text(slot.replace_prompt_key, score=score, **get_message_values(existing.record))
