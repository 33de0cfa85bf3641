"""The dialog into which a link or a code is pasted."""

from game.replay.codec import NewerLinkError
from game.replay.frames import LinkError
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.navigation.router import Router
from game.ui.urls import parse_pasted_text


class OpenLinkDialog(Dialog):
    def __init__(self, router: Router) -> None:
        super().__init__("paste")
        self._router = router
        self._error_message: Content = ""

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("paste", self._open_pasted_text, str)

    def reset_state(self) -> None:
        self._error_message = ""

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        dom.set_text("paste-error", self._error_message)

    def _open_pasted_text(self, pasted_text: str) -> None:
        self._error_message = ""
        try:
            route = parse_pasted_text(pasted_text)
        except LinkError as error:
            if isinstance(error, NewerLinkError) and error.code:
                self._router.report_link_error(error, f"#replay={error.code}")
            else:
                self._error_message = localize_text(error.args[0])
        else:
            self._router.open_route(route)
