"""Runs the loop in a desktop window, for development: the bowl alone, with the score in the title bar."""

import asyncio
from collections.abc import Iterator
from datetime import date

import pygame

from game.app.loop import run_app
from game.app.messages import RawMessage
from game.rendering.renderer import CanvasRenderer
from game.rules.parameters import TICKS_PER_SECOND
from game.storage.backend import KeyValueStore, MemoryStore
from game.ui.dom import DomCommand

_DOM_KEY_NAMES = {
    pygame.K_LEFT: "ArrowLeft",
    pygame.K_RIGHT: "ArrowRight",
    pygame.K_DOWN: "ArrowDown",
    pygame.K_SPACE: " ",
    pygame.K_RETURN: "Enter",
    pygame.K_ESCAPE: "Escape",
    pygame.K_p: "p",
}
_POINTER_PHASES = {pygame.MOUSEBUTTONDOWN: "down", pygame.MOUSEMOTION: "move", pygame.MOUSEBUTTONUP: "up"}
_VIEW = {"width": 468, "ratio": 1, "accelerated": True} | dict.fromkeys(
    ("dark", "reducedMotion", "touch", "seeThrough", "wide", "tall", "portrait"), False
)
_BOARD_RECT = [0, 0, 468, 694]
_TITLE_SUFFIX_BY_SCREEN = {"paused": " - paused", "over": " - game over, Enter to play again"}


class DesktopHost:
    def __init__(self) -> None:
        self.store: KeyValueStore = MemoryStore()
        self.canvas = CanvasRenderer()
        self._messages: list[RawMessage] = [["start", "", "", "", _VIEW, False]]
        self._frame_limiter = pygame.time.Clock()

    async def wait_for_input(
        self, commands: list[DomCommand], *, needs_frame: bool
    ) -> tuple[list[RawMessage], float | None]:
        for command in commands:
            match command:
                case ("scheduleAction", int(delay_ms), *action):
                    message = ["action", *action]
                    asyncio.get_running_loop().call_later(delay_ms / 1000, self._queue_message, message)
                case ("loadFeature", name):
                    self._queue_message(["feature", name, True])
                case ("reply", {"score": score, "best": best, "screen": str(screen)}):
                    self.canvas.window.title = (
                        f"Melon Drop - {score} (best {best}){_TITLE_SUFFIX_BY_SCREEN.get(screen, '')}"
                    )
        self._frame_limiter.tick(TICKS_PER_SECOND)
        await asyncio.sleep(0)
        messages, self._messages = [*self._messages, *_read_input(), ["state"]], []
        return messages, pygame.time.get_ticks() if needs_frame else None

    def get_time_ms(self) -> float:
        return pygame.time.get_ticks()

    def get_today(self) -> date:
        return date.today()

    def _queue_message(self, message: RawMessage) -> None:
        self._messages.append(message)


def _read_input() -> Iterator[RawMessage]:
    for event in pygame.event.get():
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            raise SystemExit
        if event.type in _POINTER_PHASES:
            is_primary_button = getattr(event, "button", 1) == 1
            yield [
                "pointer",
                [
                    _POINTER_PHASES[event.type],
                    1,
                    "mouse",
                    *event.pos,
                    "stage",
                    is_primary_button,
                    pygame.time.get_ticks(),
                ],
                _BOARD_RECT,
            ]
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _DOM_KEY_NAMES:
            yield ["key", _DOM_KEY_NAMES[event.key], "", event.type == pygame.KEYDOWN, False, ""]
        elif event.type == pygame.WINDOWEXPOSED:
            yield ["redraw"]


def start_game_loop() -> None:
    asyncio.run(run_app(DesktopHost()))
