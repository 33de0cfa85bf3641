"""Commands for the page, which web/page/dom/commands.js executes. Each is one typed method."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from game.audio.arranger import Bar
from game.audio.instruments import Instrument, Note
from game.ui.action_dispatcher import ActionName
from game.ui.i18n import Content, LocalizedText

type DomCommand = tuple[object, ...]
"""The name of a function in web/page/dom/commands.js, followed by its arguments."""

type TimerAction = ActionName | Literal["blink"]

_UNSET = object()


class DomCommandBuffer:
    """Collects commands until the host drains them.

    A method that sets lasting state sends its command only if the value differs from the last one sent.
    """

    def __init__(self) -> None:
        self._commands: list[DomCommand] = []
        self._sent_values: dict[DomCommand, object] = {}
        self._props_by_component: dict[object, object] = {}
        self._displayed_dialog: object = None
        self._announced_status: list[LocalizedText] = []

    def drain_commands(self) -> list[DomCommand]:
        commands, self._commands = self._commands, []
        return commands

    def render_component[*Props](
        self, render: Callable[["DomCommandBuffer", *Props], None], *props: *Props
    ) -> None:
        """Call `render`, which must depend only on the immutable `props`, unless they equal its last ones."""
        if self._props_by_component.get(render) != props:
            self._props_by_component[render] = props
            render(self, *props)

    # Elements

    def set_text(self, element_id: str, content: Content) -> None:
        self._send_if_changed(("setText", element_id), content)

    def set_aria_label(self, element_id: str, content: Content) -> None:
        self._send_if_changed(("setAriaLabel", element_id), content)

    def set_attribute(self, element_id: str, name: str, value: str | bool) -> None:
        """A boolean `value` adds or removes the attribute."""
        self._send_if_changed(("setAttribute", element_id, name), value)

    def set_aria_flag(self, element_id: str, name: str, value: bool) -> None:
        """Set an ARIA attribute, whose values are the strings "true" and "false"."""
        self._send_if_changed(("setAttribute", element_id, name), "true" if value else "false")

    def set_visible(self, element_id: str, *, is_visible: bool) -> None:
        self._send_if_changed(("setAttribute", element_id, "hidden"), not is_visible)

    def set_style_property(self, element_id: str, name: str, value: float) -> None:
        self._send_if_changed(("setStyleProperty", element_id, name), value)

    def set_root_property(self, name: str, value: str | float) -> None:
        self._send_if_changed(("setRootProperty", name), value)

    def set_field_value(self, element_id: str, value: object) -> None:
        """Always sent, because the player can change the field's value too."""
        self._send_command("setFieldValue", element_id, value)

    def set_list_items(self, template_id: str, keys: Iterable[object]) -> None:
        """Display a copy of the template for each of `keys`, with the key for "#" in its attributes."""
        self._send_if_changed(("setListItems", template_id), list(map(str, keys)))

    def show_dialog(self, element_id: str, dialog: object) -> None:
        """A different `dialog` reopens the same element, so that a screen reader reads each prompt."""
        if dialog is not self._displayed_dialog:
            self._displayed_dialog = dialog
            self._send_command("showDialog", element_id)

    def set_language(self, language: str) -> None:
        self._send_if_changed(("setLanguage",), language)

    def set_color_scheme(self, color_scheme: str) -> None:
        self._send_if_changed(("setColorScheme",), color_scheme)

    def set_history(self, url: str, depth: int) -> None:
        """`depth` is the number of presses of Back that stay inside the game."""
        self._send_if_changed(("setHistory",), (url, depth))

    # Focus and screen reader

    def set_focus(self, element_id: str) -> None:
        """An empty `element_id` leaves the focus where it is."""
        self._send_if_changed(("setFocus",), element_id)

    def move_focus(self, direction: int, *, is_horizontal: bool) -> None:
        self._send_command("moveFocus", direction, is_horizontal)

    def activate_focused_control(self) -> None:
        self._send_command("activateFocusedControl")

    def announce_text(self, content: Content) -> None:
        self._send_command("announceText", content)

    def announce_status(self, sentences: list[LocalizedText]) -> None:
        """Announce `sentences` once, however many renders repeat them."""
        if sentences and sentences != self._announced_status:
            self.announce_text(sentences)
        self._announced_status = sentences

    # Sound and vibration

    def set_instruments(self, instruments: Mapping[str, Instrument]) -> None:
        self._send_if_changed(("setInstruments",), instruments)

    def set_volumes(self, gain_by_channel: dict[str, float]) -> None:
        self._send_if_changed(("setVolumes",), gain_by_channel)

    def set_audio_paused(self, *, is_paused: bool) -> None:
        self._send_if_changed(("setAudioPaused",), is_paused)

    def set_music_enabled(self, *, is_enabled: bool) -> None:
        self._send_if_changed(("setMusicEnabled",), is_enabled)

    def play_notes(self, channel: str, notes: list[Note]) -> None:
        self._send_command("playNotes", channel, notes)

    def prerender_notes(self, notes: list[Note]) -> None:
        self._send_command("prerenderNotes", notes)

    def play_bar(self, bar: Bar) -> None:
        self._send_command("playBar", *bar)

    def hide_audio_prompt(self) -> None:
        self._send_command("hideAudioPrompt")

    def vibrate_device(self, pattern_ms: list[int]) -> None:
        self._send_command("vibrateDevice", pattern_ms)

    # Sharing and files

    def set_share_data(self, link: str, message: LocalizedText, full_link: str, *, is_url: bool) -> None:
        """Without a hosted address, `link` is a code for pasting and `is_url` is False."""
        self._send_if_changed(("setShareData",), (link, message, is_url, full_link))

    def set_share_picture(
        self, file_name: str, caption: LocalizedText, subtitle: list[LocalizedText], fruit_count: int
    ) -> None:
        """The page ignores `fruit_count`. It makes a pile that is rebuilt later count as a change."""
        self._send_if_changed(("setSharePicture",), (file_name, caption, subtitle, fruit_count))

    def clear_share_picture(self) -> None:
        self._send_if_changed(("setSharePicture",), None)

    def open_share_sheet(self) -> None:
        self._send_command("openShareSheet")

    def download_file(self, file_name: str, text: str) -> None:
        self._send_command("downloadFile", file_name, text)

    def copy_export(self, text: str) -> None:
        self._send_command("copyExport", text)

    def read_selected_file(self) -> None:
        self._send_command("readSelectedFile")

    # Browser

    def schedule_action(self, delay_ms: int, action: TimerAction, *arguments: str) -> None:
        """Have the page send `action` back. A second call with the same `arguments` restarts the timer."""
        self._send_command("scheduleAction", delay_ms, action, *arguments)

    def send_reply(self, value: object) -> None:
        """Set the return value of the JavaScript call that delivered the current message."""
        self._send_command("reply", value)

    def open_url(self, url: str) -> None:
        self._send_command("openUrl", url)

    def prompt_install(self) -> None:
        self._send_command("promptInstall")

    def request_persistent_storage(self) -> None:
        """Only the first call is sent."""
        self._send_if_changed(("requestPersistentStorage",), True)

    def set_wake_lock(self, *, is_enabled: bool) -> None:
        """While `is_enabled`, the page keeps the screen awake."""
        self._send_if_changed(("setWakeLock",), is_enabled)

    def load_feature(self, name: str) -> None:
        """The page answers with a `feature` message."""
        self._send_command("loadFeature", name)

    def call_feature(self, feature_name: str, command_name: str, *arguments: object) -> None:
        """Run a command of the feature's own script. The feature wraps each one in a typed method."""
        self._send_command("callFeature", feature_name, command_name, *arguments)

    def check_for_update(self) -> None:
        self._send_command("checkForUpdate")

    def reload_page(self) -> None:
        self._send_command("reloadPage")

    def _send_command(self, *command: object) -> None:
        self._commands.append(command)

    def _send_if_changed(self, target: DomCommand, value: object) -> None:
        if self._sent_values.get(target, _UNSET) != value:
            self._sent_values[target] = value
            self._commands.append((*target, value))
