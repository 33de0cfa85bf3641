"""The desktop host: `python main.py` opens a playable window. Uses SDL's dummy video driver."""

import os
import re
import subprocess
import sys
from pathlib import Path

# Posts mouse clicks at one position to SDL's event queue until the window title has a score, then quits.
AUTOPLAY_SCRIPT = """
import runpy
import pygame
from game.host.desktop import DesktopHost

wait_for_input = DesktopHost.wait_for_input

def click_and_wait(host, commands, *, needs_frame):
    title = host.canvas.window.title
    if title.startswith("Melon Drop - ") and not title.startswith("Melon Drop - 0 "):
        print(title, host.canvas.window.size[0])
        pygame.event.post(pygame.Event(pygame.QUIT))
    for event_type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(event_type, pos=(0, 300), button=1))
    return wait_for_input(host, commands, needs_frame=needs_frame)

DesktopHost.wait_for_input = click_and_wait
runpy.run_path("main.py", run_name="__main__")
"""


def test_clicks_in_the_window_drop_fruit_until_the_title_bar_shows_a_score():
    process = subprocess.run(
        [sys.executable, "-c", AUTOPLAY_SCRIPT],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (process.returncode, process.stderr) == (0, "")
    assert re.search(r"^Melon Drop - ([1-9]\d*) \(best \1\) 468$", process.stdout, re.MULTILINE)
