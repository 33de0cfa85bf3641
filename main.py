"""Melon Drop: selects the host for this platform and starts the main loop."""

import sys

if sys.platform == "wasi":
    from game.host.browser import start_game_loop
else:
    from game.host.desktop import start_game_loop

if __name__ == "__main__":
    start_game_loop()
