"""Parses the game's Python source, for tests that check the names and string keys that it uses."""

import ast
from pathlib import Path

GAME_DIRECTORY = Path(__file__).parents[2] / "game"


def iter_python_nodes():
    """Yield every AST node of every module under game/."""
    for path in GAME_DIRECTORY.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_bytes()))
