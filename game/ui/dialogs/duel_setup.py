"""The choice of a duel's opponent: the computer at one of its difficulties, or a friend."""

from collections.abc import Callable

from game.storage.record_store import RecordStore
from game.storage.save_repository import load_started_save
from game.storage.slots import DUEL_SLOT, FRIEND_SLOT
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.navigation.game_selector import GameSelector
from game.ui.result_text import describe_progress


class DuelSetupDialog(Dialog):
    def __init__(self, store: RecordStore, selector: GameSelector, clear_devices: Callable[[], None]) -> None:
        super().__init__("duel")
        self._store = store
        self._selector = selector
        self._clear_devices = clear_devices

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("duel", self._open_duel, int)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        for slot in (DUEL_SLOT, FRIEND_SLOT):
            saved = load_started_save(self._store, slot)
            for difficulty in slot.ai_difficulties:
                is_saved = saved is not None and saved.record.ai_difficulty == difficulty
                dom.set_text(
                    f"duel-{difficulty}",
                    describe_progress(saved.snapshot.scores) if saved and is_saved else "",
                )

    def _open_duel(self, ai_difficulty: int) -> None:
        self._clear_devices()
        self._selector.open_duel(ai_difficulty)
