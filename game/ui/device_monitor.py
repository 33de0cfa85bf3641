"""Tracks the browser's capabilities, and offers the ways to keep stored data that suit them."""

from collections.abc import Callable
from typing import Any

from game.progress.personal_bests import has_any_score
from game.simulation.events import Event, GameEnded, PileSettled
from game.storage.keys import INSTALL_OFFERED_KEY
from game.storage.record_types import Marker
from game.ui.activities.base import Screen
from game.ui.device_info import DeviceInfo
from game.ui.dialog_stack import Dialog, DialogButton
from game.ui.dom import DomCommandBuffer
from game.ui.hud.banner import Banner
from game.ui.i18n import localize_text
from game.ui.session import Session

_INSTALL_OFFER_DELAY_MS = 6000


class DeviceMonitor:
    def __init__(
        self,
        session: Session,
        dom: DomCommandBuffer,
        banner: Banner,
        open_transfer_dialog: Callable[[], None],
    ) -> None:
        self.info = DeviceInfo()
        self._session = session
        self._dom = dom
        self._banner = banner
        self._open_transfer_dialog = open_transfer_dialog

    def update_info(self, changed_fields: dict[str, Any]) -> None:
        previous = self.info
        self.info = info = previous._replace(**changed_fields)
        if info.has_ephemeral_storage and not previous.has_ephemeral_storage:
            button = DialogButton(localize_text("offer.own_page"), self.open_outside_frame)
            self._banner.show_offer(localize_text("offer.frame"), button)
        # On iOS, an app on the home screen shares no storage with the browser that installed it.
        elif (
            info.is_ios
            and info.is_installed
            and not previous.is_installed
            and not has_any_score(self._session.store)
        ):
            button = DialogButton(localize_text("move.paste"), self._open_transfer_dialog)
            self._banner.show_offer(localize_text("offer.move"), button)

    def handle_event(self, event: Event) -> None:
        if isinstance(event, PileSettled | GameEnded) and self._session.is_game_persistent:
            if isinstance(event, GameEnded) or not self.info.prompts_for_persistent_storage:
                self._dom.request_persistent_storage()
            if isinstance(event, GameEnded) and self.info.is_installable:
                self._dom.schedule_action(_INSTALL_OFFER_DELAY_MS, "offer-install")

    def offer_install(self) -> None:
        """The offer is made once in each browser, and only on an end screen with no dialog."""
        session = self._session
        is_on_end_screen = session.screen == Screen.OVER and not session.dialogs.stack
        if (
            is_on_end_screen
            and self.info.is_installable
            and not session.store.read_any_record(INSTALL_OFFERED_KEY)
        ):
            session.store.write_record(INSTALL_OFFERED_KEY, Marker())
            button = DialogButton(localize_text("install"), self.install_app)
            self._banner.show_offer(localize_text("offer.install"), button)

    def install_app(self) -> None:
        """iOS has no install prompt, so there a dialog gives instructions."""
        if self.info.can_prompt_install:
            self._dom.prompt_install()
        else:
            self._session.open_dialog(Dialog("install"))

    def open_outside_frame(self) -> None:
        self._dom.open_url(self.info.standalone_url)
