"""A non-modal prompt: one message and one button, which do not pause the game."""

from collections.abc import Callable

from game.ui.dialog_stack import DialogButton
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText


class Banner:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._offer: tuple[LocalizedText, DialogButton] | None = None

    @property
    def is_visible(self) -> bool:
        return self._offer is not None

    def show_offer(self, message: LocalizedText, button: DialogButton) -> None:
        self._offer = message, button
        self._on_change()

    def hide_offer(self) -> None:
        if self._offer:
            self._offer = None
            self._on_change()

    def accept_offer(self) -> None:
        if offer := self._offer:
            self.hide_offer()
            offer[1].on_press()

    def render_banner(self, dom: DomCommandBuffer) -> None:
        if self._offer:
            message, button = self._offer
            dom.set_text("offer-text", message)
            dom.set_text("offer-accept", button.label)
        dom.set_visible("offer", is_visible=self.is_visible)
