"""The main loop: wait for the host, handle its messages, and run a frame if one is due."""

from collections.abc import Awaitable
from datetime import date
from typing import Protocol

from game.app.application import App
from game.app.messages import RawMessage, parse_message
from game.rendering.renderer import CanvasRenderer
from game.storage.backend import KeyValueStore
from game.ui.dom import DomCommand


class Host(Protocol):
    store: KeyValueStore
    canvas: CanvasRenderer

    def get_today(self) -> date:
        """Return the player's local date."""

    def get_time_ms(self) -> float:
        """Return a monotonic time for budgeting tasks. The simulation must not depend on it."""

    def wait_for_input(
        self, commands: list[DomCommand], *, needs_frame: bool
    ) -> Awaitable[tuple[list[RawMessage], float | None]]:
        """Execute `commands`. Resume with the new messages, and with the frame's time if a frame is due."""


async def run_app(host: Host) -> None:
    app = App(host.store, host.canvas, host.get_today, host.get_time_ms)
    while True:
        messages, frame_time_ms = await host.wait_for_input(
            app.dom.drain_commands(), needs_frame=app.needs_frame
        )
        for message in messages:
            app.handle_message(parse_message(message))
        if frame_time_ms is not None:
            app.run_frame(frame_time_ms)
