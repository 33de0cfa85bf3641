"""Runs `puzzle_fairness.py` on the shipped WebAssembly module, whose rounding can differ from native."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.build_output import decompress_asset, extract_game_files
from tests.tools import puzzle_fairness
from web.builder.bundler import install_bundler
from web.builder.cache import Cache
from web.builder.runtime import build_runtime

# The shipped module cannot compile an imported file, so the script includes the source of `puzzle_fairness`.
SCRIPT_TEMPLATE = """
import json, launch
launch.install_game_importer()
{fairness_source}
from game.features.puzzles.campaign import LEVELS
puzzle_by_id = dict(LEVELS)
print(json.dumps([{expression} for puzzle in map(puzzle_by_id.get, {level_ids!r})]))
"""


def evaluate_in_runtime(expression, levels):
    """Return the value of `expression` for each of `levels`, as the last build defines them.

    `expression` can use `puzzle` and the names in `puzzle_fairness`, and must be serializable as JSON.
    """
    script = SCRIPT_TEMPLATE.format(
        fairness_source=Path(puzzle_fairness.__file__).read_text(encoding="utf-8"),
        expression=expression,
        level_ids=[level.level_id for level in levels],
    )
    cache = Cache.for_current_user()
    with cache.acquire_lock():
        runtime = build_runtime(cache, install_bundler(cache))
    with TemporaryDirectory() as temp_directory:
        image_path, module_path = Path(temp_directory, "image"), Path(temp_directory, "module")
        image_path.write_bytes(decompress_asset("image"))
        module_path.write_bytes(decompress_asset("runtime"))
        runtime = replace(runtime, cache=Cache(Path(temp_directory, "cache")))
        return json.loads(runtime.run_script(script, extract_game_files(), image_path, module_path))


def measure_fairness_in_runtime(levels, trial_count):
    rows = evaluate_in_runtime(f"measure_fairness(puzzle, {trial_count})", levels)
    return [puzzle_fairness.Fairness(*row) for row in rows]
