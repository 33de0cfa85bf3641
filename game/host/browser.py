"""Runs the loop in a page. web/page/runtime/bridge.js is the other half."""

import json
import time
from collections.abc import Awaitable, Coroutine, Generator
from datetime import date
from types import coroutine
from typing import TYPE_CHECKING

import bridge

from game.rendering.window import RenderWindow

if TYPE_CHECKING:  # `start_game_loop` imports the rest of the game while the GPU compiles the shaders
    from game.app.messages import RawMessage
    from game.rendering.renderer import CanvasRenderer
    from game.storage.backend import KeyValueStore
    from game.ui.dom import DomCommand

type HostInput = tuple[list[RawMessage], float | None]
"""The queued messages, and the frame's time in milliseconds if a frame is due."""


class BrowserStore:
    """localStorage. A host call returns None if storage is blocked or full."""

    def read_text(self, key: str) -> str | None:
        text: str | None = bridge.call_host("readText", key)
        return text

    def write_text(self, key: str, text: str) -> bool:
        return bridge.call_host("writeText", key, text) is not None

    def remove_key(self, key: str) -> None:
        bridge.call_host("removeKey", key)

    def list_keys(self, prefix: str) -> list[str]:
        keys: list[str] = json.loads(bridge.call_host("listKeys", prefix) or "[]")
        return keys


class BrowserHost:
    def __init__(self, canvas: "CanvasRenderer") -> None:
        self.store: KeyValueStore = BrowserStore()
        self.canvas = canvas

    def get_today(self) -> date:
        return date(*json.loads(bridge.call_host("getToday")))

    def get_time_ms(self) -> float:
        return 1000 * time.monotonic()

    def wait_for_input(self, commands: list["DomCommand"], *, needs_frame: bool) -> Awaitable[HostInput]:
        if commands:
            bridge.call_host("setCommands", json.dumps(commands))
        return _suspend_loop(needs_frame)


@coroutine
def _suspend_loop(needs_frame: bool) -> Generator[bool, HostInput, HostInput]:
    return (yield needs_frame)


def start_game_loop() -> None:
    """Register the callback with which the page resumes the loop. It returns whether a frame is needed.

    The page calls it directly from `requestAnimationFrame`, once a frame, so asyncio is not needed.
    """
    window = RenderWindow()
    if bridge.call_host("hasGpu"):
        window.precompile_shaders()
        bridge.call_host("flushGpu")
    from game.app.loop import run_app
    from game.rendering.renderer import CanvasRenderer

    loop: Coroutine[bool, HostInput | None, None] = run_app(BrowserHost(CanvasRenderer(window)))

    def resume_loop(messages_json: str, frame_time_ms: float) -> bool:
        """`frame_time_ms` is negative between frames."""
        messages = json.loads(messages_json) if messages_json else []
        return loop.send((messages, frame_time_ms if frame_time_ms >= 0 else None))

    loop.send(None)
    bridge.connect(resume_loop)
