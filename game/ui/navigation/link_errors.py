"""Explains why a link does not open. For a link from a later release, it also updates the game."""

from collections.abc import Callable
from functools import partial

from game.replay.codec import NewerLinkError
from game.replay.frames import LinkError
from game.replay.recording import Recording
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_text
from game.ui.navigation.game_selector import GameSelector
from game.ui.session import Session


class _UpdatePrompt(PromptDialog):
    """Keeps the link in the address bar, so that the updated game opens it after the reload."""

    def __init__(
        self,
        cause: LocalizedText,
        url: str,
        update: DialogButton,
        leave: DialogButton,
        attempt: DialogButton | None,
    ) -> None:
        title = localize_text("link.other_title")
        super().__init__(title, cause, update, other=leave, middle=attempt, dismiss=leave)
        self.url = url
        self.is_reload_requested = False
        self._cause = cause

    def set_status(self, status: LocalizedText) -> None:
        self.body = localize_text("link.status", cause=self._cause, status=status)


class LinkErrorHandler:
    def __init__(self, session: Session, dom: DomCommandBuffer, selector: GameSelector) -> None:
        self._session = session
        self._dom = dom
        self._selector = selector

    def report_error(self, error: LinkError, url: str, open_challenge: Callable[[Recording], None]) -> None:
        """`url` is the link's query and fragment."""
        leave = self.prepare_link_prompt()
        if not isinstance(error, NewerLinkError):
            prompt = PromptDialog(localize_text("link.title"), localize_text(error.args[0]), leave)
            self._session.dialogs.queue_prompt(prompt)
            return
        challenge = error.challenge
        update_prompt: _UpdatePrompt = _UpdatePrompt(
            cause=localize_text(error.args[0], score=challenge and challenge.score),
            url=url,
            update=DialogButton(
                localize_text("link.update"),
                lambda: self._check_for_update(update_prompt, is_reload_requested=True),
            ),
            leave=leave,
            attempt=challenge
            and DialogButton(localize_text("replay.try"), partial(open_challenge, challenge)),
        )
        self._check_for_update(update_prompt, is_reload_requested=False)

    def prepare_link_prompt(self) -> DialogButton:
        """Make sure that a game is displayed, and return the button that abandons the link.

        For a link that was chosen in a dialog, it returns to that dialog. Otherwise it opens a normal game.
        """
        if self._session.dialogs.stack:
            return DialogButton(localize_text("cancel"))
        if self._session.is_uninitialized:
            self._selector.open_last_game()
        return DialogButton(localize_text("link.normal"), self._selector.leave_replay)

    def handle_update_check(self, is_updated: bool) -> None:
        """A request by the player always reloads, because only a service worker can detect an update."""
        for prompt in self._session.dialogs.stack:
            if isinstance(prompt, _UpdatePrompt):
                if is_updated or prompt.is_reload_requested:
                    self._dom.reload_page()
                else:
                    prompt.set_status(localize_text("link.no_update"))

    def _check_for_update(self, prompt: _UpdatePrompt, *, is_reload_requested: bool) -> None:
        prompt.is_reload_requested = is_reload_requested
        prompt.set_status(localize_text("link.updating"))
        self._session.dialogs.queue_prompt(prompt)
        self._dom.check_for_update()
