"""Routes a named action to its handler. Buttons, fields, keys, gamepads and timers share these names."""

from collections.abc import Callable
from typing import Any, Literal, overload

type ActionName = Literal[
    "accept-offer",
    "advance-match-replay",
    "album",
    "announce-unlocks",
    "answer",
    "aside-more",
    "back",
    "calendar",
    "check-date",
    "clear-aside",
    "clear-message",
    "close",
    "continue-match",
    "continue-puzzle",
    "continue-replay",
    "copied-data",
    "copy-campaign-level",
    "copy-data",
    "create-draft",
    "date",
    "decline-offer",
    "delete-aside",
    "delete-draft",
    "drop",
    "duel",
    "edit-floor",
    "edit-level",
    "edit-position",
    "edit-sequence",
    "editor-command",
    "exit-puzzle",
    "export",
    "install",
    "kept-level-more",
    "kept-level-play",
    "kept-level-remove",
    "kept-level-share",
    "language-failed",
    "leave-replay",
    "month",
    "move-clip",
    "mute",
    "new-game",
    "offer-install",
    "offline-ready",
    "open",
    "open-draft",
    "open-editor",
    "open-level",
    "open-match",
    "open-outside-frame",
    "paste",
    "paste-data",
    "pause",
    "play",
    "race",
    "race-computer",
    "race-listed",
    "race-rival-ghost",
    "restore-set-aside",
    "retry-puzzle",
    "review",
    "rewind",
    "rival-date",
    "rival-race",
    "rival-remove",
    "rival-remove-all",
    "rival-watch",
    "save-clip",
    "seek",
    "select-campaign-copy",
    "select-clip-kind",
    "select-editor-fruit",
    "select-editor-tool",
    "select-finding",
    "select-help-topic",
    "select-leaderboard",
    "select-next-finding",
    "select-previous-finding",
    "select-statistics-mode",
    "select-theme",
    "select-versus-variant",
    "select-world",
    "set-import-option",
    "set-player-name",
    "set-start-at-drop",
    "setting",
    "share",
    "share-clip",
    "share-match",
    "shared",
    "show-hint",
    "speed",
    "start-clip",
    "start-sound",
    "step",
    "swap",
    "try-finding",
    "undo-drop",
    "unlock-input",
    "update-checked",
    "volume",
    "warm-up",
    "watch-finding",
    "watch-last",
    "watch-listed",
    "watch-match",
]

type _Parser[T] = Callable[[Any], T]


class ActionDispatcher:
    def __init__(self, on_dispatch: Callable[[], None]) -> None:
        """`on_dispatch` is called after each action, because it can change anything that the page displays.

        The exception is "drop", which is frequent, and whose effects arrive as the game's events.
        """
        self._on_dispatch = on_dispatch
        self._handlers: dict[ActionName, tuple[Callable[..., object], tuple[_Parser[object], ...]]] = {}

    @property
    def action_names(self) -> set[ActionName]:
        return set(self._handlers)

    @overload
    def add_handler(self, name: ActionName, handler: Callable[[], object], /) -> None: ...
    @overload
    def add_handler[A](
        self, name: ActionName, handler: Callable[[A], object], parser: _Parser[A], /
    ) -> None: ...
    @overload
    def add_handler[A, B](
        self, name: ActionName, handler: Callable[[A, B], object], first: _Parser[A], second: _Parser[B], /
    ) -> None: ...
    def add_handler(
        self, name: ActionName, handler: Callable[..., object], /, *parsers: _Parser[object]
    ) -> None:
        """Each of `parsers` converts one argument from the page to the type that `handler` takes."""
        self._handlers[name] = handler, parsers

    def notify_change(self) -> None:
        """Call after input that has changed the state without an action."""
        self._on_dispatch()

    def dispatch_action(self, name: ActionName, *arguments: object) -> None:
        """Raise KeyError if `name` has no handler. `arguments` may omit a handler's optional parameters."""
        handler, parsers = self._handlers[name]
        handler(*(parsers[index](argument) for index, argument in enumerate(arguments)))
        if name != "drop":
            self._on_dispatch()
