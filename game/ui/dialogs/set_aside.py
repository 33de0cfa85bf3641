"""The data dialog's list of games that were set aside, where each can be restored or deleted."""

from collections.abc import Sequence

from game.storage.save_repository import (
    MAX_SET_ASIDE_PER_SLOT,
    SetAsideGame,
    list_set_aside_games,
    restore_set_aside_game,
)
from game.storage.saved_game import SavedGame
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_text
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.result_text import describe_save, format_scores
from game.ui.session import Session
from game.ui.status_messages import StatusMessages
from game.ui.storage_sync import StorageSync

_ROWS_PER_PAGE = 10  # only the listed saves are parsed, and an earlier release may have left hundreds


class SetAsideSection:
    def __init__(
        self, session: Session, launcher: GameLauncher, storage_sync: StorageSync, messages: StatusMessages
    ) -> None:
        self._session = session
        self._store = session.store
        self._launcher = launcher
        self._storage_sync = storage_sync
        self._messages = messages
        self._row_limit = _ROWS_PER_PAGE

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("aside-more", self._show_more_rows)
        actions.add_handler("restore-set-aside", self._restore_game, str)
        actions.add_handler("delete-aside", self._prompt_to_delete_one, str)
        actions.add_handler("clear-aside", self._prompt_to_delete_all)

    def reset_state(self) -> None:
        self._row_limit = _ROWS_PER_PAGE

    def render_section(self, dom: DomCommandBuffer) -> None:
        games = list_set_aside_games(self._store)
        dom.set_visible("aside", is_visible=bool(games))
        rows = [
            (game, saved)
            for game in games[: self._row_limit]
            if (saved := self._store.read_record(game.key, SavedGame))
        ]
        dom.set_text(
            "aside-count", localize_text("aside.count", count=len(games), limit=MAX_SET_ASIDE_PER_SLOT)
        )
        dom.set_list_items("aside-row", range(len(rows)))
        for index, (game, saved) in enumerate(rows):
            name, score = localize_text(f"slot.{game.slot.name}"), format_scores(saved.snapshot.scores)
            dom.set_text(
                f"aside-row-{index}-restore", localize_text("aside.bring_back", game=name, score=score)
            )
            dom.set_aria_label(
                f"aside-row-{index}-delete", localize_text("aside.delete", game=name, score=score)
            )
            for button in ("restore", "delete"):
                dom.set_attribute(f"aside-row-{index}-{button}", "data-detail", game.key)
        dom.set_visible("aside-more", is_visible=len(games) > self._row_limit)
        dom.set_visible("aside-clear", is_visible=len(games) > 1)

    def _show_more_rows(self) -> None:
        self._row_limit += _ROWS_PER_PAGE

    def _find_game(self, key: str) -> tuple[SetAsideGame, SavedGame] | None:
        """Return None if another tab has removed `key` since it was listed."""
        game = next((game for game in list_set_aside_games(self._store) if game.key == key), None)
        saved = self._store.read_record(key, SavedGame)
        return (game, saved) if game and saved else None

    def _restore_game(self, key: str) -> None:
        self._session.save_game()
        if found := self._find_game(key):
            game, _ = found
            if restore_set_aside_game(self._store, game):
                self._launcher.resume_game(game.slot)
            else:
                self._messages.show_toast(localize_text("storage.failed"))

    def _prompt_to_delete_one(self, key: str) -> None:
        if found := self._find_game(key):
            game, saved = found
            self._prompt_to_delete(
                [game], localize_text("aside.delete_one", game=describe_save(game.slot, saved))
            )

    def _prompt_to_delete_all(self) -> None:
        self._storage_sync.finish_migration()
        games = list_set_aside_games(self._store)
        self._prompt_to_delete(games, localize_text("aside.delete_many", count=len(games)))

    def _prompt_to_delete(self, games: Sequence[SetAsideGame], body: LocalizedText) -> None:
        def delete_games() -> None:
            for game in games:
                self._store.force_remove_record(game.key)

        cancel, delete = (
            DialogButton(localize_text("cancel")),
            DialogButton(localize_text("delete"), delete_games),
        )
        self._session.dialogs.queue_prompt(PromptDialog(localize_text("aside"), body, cancel, delete))
