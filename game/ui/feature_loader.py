"""Loads a package of `game.features`, with its art, markup and strings, when it is first needed."""

from collections.abc import Callable
from types import ModuleType
from typing import Literal, NamedTuple

from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.session import Session
from game.ui.urls import FeatureRoute

type FeatureName = Literal["clip", "editor", "help", "puzzles", "review", "rivals", "versus"]

_DEPENDENCY_BY_FEATURE: dict[FeatureName, FeatureName] = {"editor": "puzzles"}
_FEATURE_BY_PARAMETER: dict[str, FeatureName] = {
    "computer-race": "rivals",  # not in any URL: it races the computer in the displayed daily
    "puzzle": "puzzles",
    "level": "puzzles",
    "review": "review",  # it reviews the displayed game, so it follows a replay's code in a URL
    "versus": "versus",
    "match": "versus",
    "editor": "editor",
    "editor-position": "editor",  # not in any URL: it edits the displayed replay's position
}


class _Request(NamedTuple):
    name: FeatureName
    callback: Callable[[], object]
    view: object  # the activity and the dialogs at the time of the request


class FeatureLoader:
    def __init__(
        self, session: Session, dom: DomCommandBuffer, install_package: Callable[[ModuleType], None]
    ) -> None:
        self._session = session
        self._dom = dom
        self._install_package = install_package
        self._installed_names: set[FeatureName] = set()
        self._request: _Request | None = None
        self.route_handlers: dict[str, Callable[[str], None]] = {}  # by URL parameter; a feature adds its own
        self.request_handlers: dict[str, Callable[..., object]] = {}  # for the features' own scripts

    @property
    def is_loading(self) -> bool:
        """Whether the player is waiting for a feature. Leaving the view that requested it ends the wait."""
        return self._request is not None and self._request.view == self._get_view()

    def run_with_feature(self, name: FeatureName, callback: Callable[[], object]) -> None:
        """Call `callback` now if the feature is installed, and otherwise once it is."""
        self._request = None
        if missing_name := self._find_missing_feature(name):
            self._request = _Request(name, callback, self._get_view())
            self._dom.load_feature(missing_name)
        else:
            callback()

    def open_route(self, route: FeatureRoute) -> None:
        name = _FEATURE_BY_PARAMETER[route.parameter]
        self.run_with_feature(name, lambda: self.route_handlers[route.parameter](route.value))

    def find_missing_route_feature(self, route: FeatureRoute) -> FeatureName | None:
        return self._find_missing_feature(_FEATURE_BY_PARAMETER[route.parameter])

    def handle_download(self, name: FeatureName, *, is_successful: bool) -> None:
        if is_successful and name not in self._installed_names:
            self._installed_names.add(name)
            self._install_package(__import__(f"game.features.{name}", fromlist=["install_feature"]))
        request = self._request
        if request is None or name not in (request.name, _DEPENDENCY_BY_FEATURE.get(request.name)):
            return
        is_awaited, self._request = self.is_loading, None
        if is_awaited and is_successful:
            self.run_with_feature(request.name, request.callback)
        elif is_awaited:
            self._prompt_to_retry(request)

    def _find_missing_feature(self, name: FeatureName) -> FeatureName | None:
        """Return the next feature to download before `name` can run: its dependency, itself, or None."""
        names = _DEPENDENCY_BY_FEATURE.get(name, name), name
        return next((candidate for candidate in names if candidate not in self._installed_names), None)

    def _get_view(self) -> object:
        return self._session.activity, self._session.dialogs.stack

    def _prompt_to_retry(self, request: _Request) -> None:
        retry = DialogButton(
            localize_text("retry"), lambda: self.run_with_feature(request.name, request.callback)
        )
        cancel = DialogButton(localize_text("cancel"))
        self._session.dialogs.queue_prompt(
            PromptDialog(
                localize_text("error.not_loaded"),
                localize_text("error.download"),
                retry,
                middle=cancel,
                dismiss=cancel,
            )
        )
