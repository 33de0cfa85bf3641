"""The short-lived messages around the bowl."""

from collections.abc import Callable
from typing import Literal

from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_text

type MessageElement = Literal["hint", "lesson", "cheer", "alarm", "toast"]

_VISIBLE_ELEMENT_IDS = ("hint", "lesson", "cheer", "toast")
_TOAST_DURATION_MS = 5000


class StatusMessages:
    def __init__(self, dom: DomCommandBuffer, on_change: Callable[[], None]) -> None:
        self._dom = dom
        self._on_change = on_change
        self._contents: dict[str, Content] = {}  # the latest is last
        self._lesson_picture = "", ""  # the lesson's string key, and the name of a fruit

    def set_message(self, element_id: MessageElement, content: Content, duration_ms: int = 0) -> None:
        """With a `duration_ms` of 0, the message stays until it is replaced or cleared."""
        self._update_message_content(element_id, content)
        if duration_ms:
            self._dom.schedule_action(duration_ms, "clear-message", element_id)

    def show_toast(self, message: LocalizedText) -> None:
        self.set_message("toast", message, _TOAST_DURATION_MS)

    def show_lesson(self, lesson: LocalizedText, fruit_name: str, duration_ms: int) -> None:
        self._lesson_picture = str(lesson["key"]), fruit_name
        self.set_message("lesson", lesson, duration_ms)

    def clear_message(self, element_id: str) -> None:
        self._update_message_content(element_id, "")

    def render_messages(self, *, is_working: bool, has_fruit: bool) -> None:
        """While `is_working`, a progress message replaces the toast.

        Below a bowl that `has_fruit` there is room for one message, so only one is displayed: the toast,
        which may be a warning, or else the latest.
        """
        contents = {element_id: content for element_id, content in self._contents.items() if content}
        self._dom.set_text("alarm", contents.pop("alarm", ""))  # for screen readers only
        toast = contents.pop("toast", "")
        if is_working or toast:
            contents["toast"] = localize_text("working") if is_working else toast
        displayed_ids = list(contents)[-1:] if has_fruit else contents
        self._dom.set_attribute("messages", "data-compact", has_fruit)
        for element_id in _VISIBLE_ELEMENT_IDS:
            self._dom.set_text(element_id, contents[element_id] if element_id in displayed_ids else "")
        if self._contents.get("lesson"):
            lesson_key, fruit_name = self._lesson_picture
            self._dom.set_attribute("lesson-picture", "data-lesson", lesson_key)
            self._dom.set_attribute("lesson-picture", "data-art", fruit_name)

    def _update_message_content(self, element_id: str, content: Content) -> None:
        if self._contents.get(element_id, "") != content:
            self._contents.pop(element_id, None)
            self._contents[element_id] = content
            self._on_change()
