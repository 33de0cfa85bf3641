"""The settings dialog."""

from game.storage.record_types import serialize_settings
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.device_monitor import DeviceMonitor
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.feedback.audio_manager import AudioManager
from game.ui.preferences import Preferences


class SettingsDialog(Dialog):
    def __init__(self, preferences: Preferences, audio: AudioManager, device: DeviceMonitor) -> None:
        super().__init__("settings")
        self._preferences = preferences
        self._audio = audio
        self._device = device

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("setting", self._preferences.change_setting, str, lambda value: value)
        actions.add_handler("volume", self._audio.change_volume, str, int)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        for name, value in serialize_settings(self._preferences.settings).items():
            if name not in ("look", "player_name"):  # their controls are in the album and in Share
                dom.set_field_value(f"setting-{name}", value)
        dom.set_visible("vibration", is_visible=self._device.info.has_vibration_motor)
