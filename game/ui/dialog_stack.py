"""The stack of open dialogs. Only the top one is displayed, and no dialog can cover a blocking one."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText


class Dialog:
    """A dialog whose content is all in the template. Subclasses add state, and render it."""

    def __init__(self, element_id: str) -> None:
        self.element_id = element_id
        self.url = ""  # if set, it replaces the activity's URL in the address bar
        self.on_date_change: Callable[[], None] | None = None

    def reset_state(self) -> None:
        """Called each time that the player opens the dialog."""

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        pass


class DialogButton(NamedTuple):
    label: LocalizedText
    on_press: Callable[[], object] = lambda: None


class BlockingDialog(Dialog):
    """A dialog that stays on top until one of `buttons`, which are keyed by role, is pressed.

    Escape and Back press the button with the role "dismiss" if there is one, and otherwise "safe".
    Another tab can change the data that the dialog is about. It is closed once `is_valid` returns False.
    """

    def __init__(
        self, element_id: str, buttons: dict[str, DialogButton], is_valid: Callable[[], bool] = lambda: True
    ) -> None:
        super().__init__(element_id)
        self.buttons = buttons
        self.is_valid = is_valid


class PromptDialog(BlockingDialog):
    """A title, a body and up to three visible buttons.

    `safe` is the default. `other` gives something up, and `middle` is a compromise between the two.
    """

    def __init__(
        self,
        title: LocalizedText,
        body: LocalizedText,
        safe: DialogButton,
        other: DialogButton | None = None,
        middle: DialogButton | None = None,
        is_valid: Callable[[], bool] = lambda: True,
        dismiss: DialogButton | None = None,
    ) -> None:
        buttons = {"safe": safe, "middle": middle, "other": other, "dismiss": dismiss}
        super().__init__("ask", {role: button for role, button in buttons.items() if button}, is_valid)
        self.title = title
        self.body = body

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        dom.set_text("ask-title", self.title)
        dom.set_text("ask-body", self.body)
        for role in ("safe", "middle", "other"):
            dom.set_visible(f"ask-{role}", is_visible=role in self.buttons)
            if button := self.buttons.get(role):
                dom.set_text(f"ask-{role}", button.label)


class DialogStack:
    def __init__(self) -> None:
        self.stack: tuple[Dialog, ...] = ()

    @property
    def top(self) -> Dialog | None:
        return self.stack[-1] if self.stack else None

    @property
    def is_blocked(self) -> bool:
        return isinstance(self.top, BlockingDialog)

    def push_dialog(self, dialog: Dialog) -> None:
        """Put `dialog` on top, unless a blocking dialog is there."""
        if not self.is_blocked:
            self.close_dialog(dialog)
            self.stack += (dialog,)

    def queue_prompt(self, prompt: BlockingDialog) -> None:
        """Insert `prompt` above the non-blocking dialogs, and below any blocking ones that are open."""
        index = sum(not isinstance(dialog, BlockingDialog) for dialog in self.stack)
        self.stack = (*self.stack[:index], prompt, *self.stack[index:])

    def press_button(self, role: str) -> None:
        """Close the top dialog if it has a button with `role`. A non-blocking dialog has only "safe"."""
        top = self.top
        if isinstance(top, BlockingDialog):
            if role in top.buttons:
                self.stack = self.stack[:-1]
                if top.is_valid():
                    top.buttons[role].on_press()
        elif role == "safe":
            self.stack = self.stack[:-1]

    def dismiss_top(self) -> None:
        top = self.top
        self.press_button(
            "dismiss" if isinstance(top, BlockingDialog) and "dismiss" in top.buttons else "safe"
        )

    def close_dialog(self, dialog: Dialog) -> None:
        self.stack = tuple(other for other in self.stack if other is not dialog)

    def close_invalid_prompts(self) -> None:
        self.stack = tuple(
            dialog for dialog in self.stack if not isinstance(dialog, BlockingDialog) or dialog.is_valid()
        )

    def close_all(self) -> None:
        self.stack = ()

    def render_top(self, dom: DomCommandBuffer) -> None:
        if top := self.top:
            top.render_dialog(dom)
        dom.show_dialog(top.element_id if top else "", top)
