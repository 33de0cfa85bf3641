"""The dialog for stored data: games set aside, installation, export and import."""

from game.ui.action_dispatcher import ActionDispatcher
from game.ui.device_monitor import DeviceMonitor
from game.ui.dialog_stack import Dialog
from game.ui.dialogs.import_export import ImportExportSection
from game.ui.dialogs.set_aside import SetAsideSection
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text


class DataDialog(Dialog):
    def __init__(self, device: DeviceMonitor, *sections: ImportExportSection | SetAsideSection) -> None:
        super().__init__("data")
        self._device = device
        self._sections = sections

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("install", self._device.install_app)
        actions.add_handler("open-outside-frame", self._device.open_outside_frame)
        for section in self._sections:
            section.register_actions(actions)

    def reset_state(self) -> None:
        for section in self._sections:
            section.reset_state()

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        info = self._device.info
        dom.set_text("data-note", localize_text("offer.frame" if info.has_ephemeral_storage else "data.note"))
        dom.set_visible("data-offline", is_visible=info.is_offline_ready)
        dom.set_visible("data-install", is_visible=info.is_installable)
        dom.set_visible("data-own-page", is_visible=info.has_ephemeral_storage)
        for section in self._sections:
            section.render_section(dom)
