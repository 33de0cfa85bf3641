"""Measures the start-up time that each of launch.py's patches to Python's private attributes saves.

Usage, after a build: python -m tests.builder.measure_launch_patches [--rounds N]
"""

import argparse
import random
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from tests.support.build_output import decompress_asset
from web.builder.bundler import install_bundler
from web.builder.cache import Cache
from web.builder.game_archive import read_game_files
from web.builder.import_scanner import find_external_imports
from web.builder.paths import BOOTSTRAP_DIRECTORY
from web.builder.runtime import build_runtime
from web.builder.subprocesses import run_command

META_PATH_IMPORTER = """
from importlib.machinery import ModuleSpec

def install_game_importer():
    with open(f"{ASSETS_DIRECTORY}/game.bytecode", "rb") as file:
        code_by_module = marshal.loads(file.read())

    class GameImporter:
        def find_spec(self, name, path, target=None):
            if code := code_by_module.get(name):
                return ModuleSpec(name, self, is_package=code.co_filename.endswith("__init__.py"))

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            code = code_by_module.pop(module.__name__)
            module.__file__ = f"{ASSETS_DIRECTORY}/{code.co_filename}"
            exec(code, vars(module))

    sys.meta_path.insert(0, GameImporter())
    return code_by_module
"""

BASELINE = "as shipped"
# Each value is appended to launch.py, and overrides one patch with the standard behaviour.
VARIANTS = {
    BASELINE: "",
    "as shipped (control)": "",
    "without the _find_and_load patch": META_PATH_IMPORTER,
    "without the NamedTupleMeta patch": "_create_unchecked_named_tuple = typing.NamedTupleMeta.__new__",
}


def build_variant_commands(directory):
    """Build an image for each of `VARIANTS` in `directory`, and return the command that times each."""
    user_cache = Cache.for_current_user()
    with user_cache.acquire_lock():
        bundler = install_bundler(user_cache)
        runtime = replace(build_runtime(user_cache, bundler), cache=Cache(directory / "cache"))
    timer = bundler.bundle_file(
        Path(__file__).with_name("time_startup.js"), "--platform=node", "--format=esm"
    )
    timer_path, module_path, tar_path = (directory / name for name in ("timer.mjs", "module", "game.tar"))
    timer_path.write_text(timer)
    module_path.write_bytes(decompress_asset("runtime"))
    tar_path.write_bytes(decompress_asset("game"))
    launch_source = (BOOTSTRAP_DIRECTORY / "launch.py").read_text(encoding="utf-8")
    imports = find_external_imports(read_game_files())
    commands = {}
    for name, override in VARIANTS.items():
        (directory / "launch.py").write_text(launch_source + override, encoding="utf-8")
        with patch("web.builder.runtime.BOOTSTRAP_DIRECTORY", directory):
            commands[name] = ["node", timer_path, module_path, runtime.build_image(imports), tar_path]
    return commands


def format_mean_difference(samples, baseline_samples):
    """Format the mean of the per-round differences, with its 95% confidence interval."""
    differences = [sample - baseline for sample, baseline in zip(samples, baseline_samples, strict=True)]
    margin = 1.96 * statistics.stdev(differences) / len(differences) ** 0.5
    return f"{statistics.mean(differences):+.1f} ± {margin:.1f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, metavar="N", help="runs of each variant")
    round_count = parser.parse_args().rounds
    if round_count < 2:
        parser.error(f"--rounds is {round_count}, expected at least 2")
    samples = {name: [] for name in VARIANTS}
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as directory:
        commands = build_variant_commands(Path(directory))
        for _ in range(round_count):
            for name in rng.sample(list(VARIANTS), len(VARIANTS)):
                samples[name].append(float(run_command(*commands[name])))
    for name, times_ms in samples.items():
        difference = "" if name == BASELINE else format_mean_difference(times_ms, samples[BASELINE])
        print(f"{name:36}{statistics.mean(times_ms):6.1f} ms  {difference}")


if __name__ == "__main__":
    main()
