"""Runs inside the runtime, on the shipped module and image, and exercises rarely used code paths.

It prints the name of each module that was not found, even if the ImportError was caught. A call to an omitted
C function traps.
"""

import sys
from importlib import import_module

import launch


def check_condition(condition):
    """Replaces `assert`, which PYTHONOPTIMIZE strips."""
    if not condition:
        raise AssertionError


class MissingModuleReporter:
    """The last finder on `sys.meta_path`, so it is called only for a module that no other finder has."""

    def find_spec(self, name, path=None, target=None):
        print("missing", name)


def import_all_game_modules():
    import os

    code_by_module = launch.install_game_importer()
    for file_name in os.listdir("assets/game/features"):
        import_module(f"game.features.{file_name.removesuffix('.bytecode')}")
    for name in list(code_by_module):
        import_module(name)


def import_external_modules():
    with open("imports.txt") as file:
        for name in file.read().split():
            import_module(name)


def decode_text_encodings():
    import json

    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"):
        check_condition(json.loads('{"果": 1}'.encode(encoding)) == {"果": 1})
    check_condition(b"\xff".decode("ascii", "replace") != b"\xff".decode("latin-1"))
    json.dumps({"a": [float("inf")]}, indent=1, sort_keys=True)


def format_error_messages():
    import datetime
    import json
    import re

    failing_calls = [
        lambda: json.loads("{"),
        lambda: json.loads("[" * 2000),
        lambda: json.lods,
        lambda: re.compile("("),
        lambda: int("果"),
        lambda: b"\xff".decode(),
        lambda: open("missing.svg"),  # noqa: SIM115
        lambda: datetime.date.fromisoformat("2027-02-30"),
    ]
    for failing_call in failing_calls:
        try:
            failing_call()
        except Exception as error:
            check_condition(str(error))


def print_errors_to_stderr():
    """Print a chained traceback, a warning and a finalizer's error. Each tolerates a missing module."""
    import gc
    import io
    import warnings

    class FailingFinalizer:
        def __del__(self):
            raise LookupError

    sys.stderr = output = io.StringIO()
    try:
        raise KeyError from OSError("the cause")
    except KeyError as error:
        sys.excepthook(KeyError, error, error.__traceback__)
    warnings.warn("the warning", stacklevel=1)
    cycle = FailingFinalizer()
    cycle.reference = cycle
    del cycle
    gc.collect()
    sys.stderr = sys.__stderr__
    for expected_text in ("the cause", "in print_errors_to_stderr", "the warning", "LookupError"):
        check_condition(expected_text in output.getvalue())


def call_rare_stdlib_functions():
    import collections
    import datetime
    import enum
    import functools
    import random
    import re
    import typing

    day = datetime.date.fromisoformat("2028-02-29")
    check_condition(f"{day:%Y %j}" == "2028 060")
    check_condition(day.timetuple().tm_yday == 60)
    check_condition(datetime.date.today().isocalendar().week)
    check_condition(collections.Counter("aab").most_common(1) == [("a", 2)])
    check_condition(collections.UserDict(a=1).copy() == {"a": 1})
    check_condition(random.Random("text").random() == random.Random("text").random())
    check_condition(re.sub("(?i)(é)•", r"\1", "É•") == "É")
    check_condition(functools.lru_cache(abs)(-1) == 1)
    check_condition("Later" in repr(typing.Callable[[int], "Later"]))  # noqa: F821
    check_condition(enum.Flag("Side", "LEFT RIGHT")(3).name == "LEFT|RIGHT")


def simulate_game_and_load_svg():
    import pygame

    from game.rules.game_config import GameConfig
    from game.rules.registry import SELECTABLE_MODES
    from game.simulation.game import Game

    game = Game.from_config(GameConfig(SELECTABLE_MODES["classic"], 1))
    while game.score <= 50 and not game.is_over:
        game.request_drop()
        game.step()
    check_condition(game.score > 50)
    surface = pygame.image.load_sized_svg("assets/game/rendering/art/watermelon.svg", (64, 64))
    check_condition(surface.get_at((32, 32)).a > 200)


if __name__ == "__main__":
    print_errors_to_stderr()
    sys.meta_path.append(MissingModuleReporter())
    import_all_game_modules()
    import_external_modules()
    decode_text_encodings()
    format_error_messages()
    call_rare_stdlib_functions()
    simulate_game_and_load_svg()
    print("finished")
