"""Derives the module that the page loads from the full module, which the build runs.

Both have the same function table and data addresses, so one memory image serves both.
"""

import fnmatch
import tomllib
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from . import wasm
from .bundler import Bundler
from .errors import BuildError
from .paths import RUNTIME_DIRECTORY
from .runtime import Runtime
from .subprocesses import run_command

OMITTED_FUNCTIONS_PATH = RUNTIME_DIRECTORY / "omitted_functions.toml"
TRAP_FUNCTION_NAME = "runtime/diagnostics.c:trap_omitted_function"
WASM_OPT_FLAGS = """--remove-unused-module-elements --duplicate-function-elimination --strip-producers
    --strip-target-features"""


def build_shipped_module(runtime: Runtime, bundler: Bundler) -> bytes:
    """Return the module without its data, which the image contains, and without the omitted functions."""

    def write_module(output_directory: Path) -> None:
        globs = chain(*tomllib.loads(OMITTED_FUNCTIONS_PATH.read_text(encoding="utf-8")).values())
        module = wasm.strip_data_sections(runtime.module_path.read_bytes())
        module_path = output_directory / "module.wasm"
        module_path.write_bytes(replace_with_traps(module, runtime.read_function_names(), globs))
        wasm_opt_path = bundler.node_modules / "binaryen" / "bin" / "wasm-opt"
        run_command("node", wasm_opt_path, module_path, *WASM_OPT_FLAGS.split(), "-o", module_path)

    inputs = [runtime.directory.name, OMITTED_FUNCTIONS_PATH, bundler.node_modules / "binaryen/package.json"]
    directory = runtime.cache.run_step("shipped-module", inputs, write_module, "Removing unused functions")
    return (directory / "module.wasm").read_bytes()


def replace_with_traps(module: bytes, function_names: Sequence[str], globs: Iterable[str]) -> bytes:
    """Give each function whose entry in `function_names` matches one of `globs` the trap function's body."""
    omitted_names: set[str] = set()
    for glob in globs:
        if not (matching_names := fnmatch.filter(function_names, glob)):
            raise BuildError(f"{glob} matches no function: update web/runtime/{OMITTED_FUNCTIONS_PATH.name}.")
        omitted_names.update(matching_names)
    bodies = wasm.read_function_bodies(module)
    trap_body = bodies[function_names.index(TRAP_FUNCTION_NAME)]
    new_bodies = [
        trap_body if name in omitted_names else body
        for name, body in zip(function_names, bodies, strict=True)
    ]
    return wasm.replace_function_bodies(module, new_bodies)
