"""Downloads, extracts and patches the runtime's sources as web/runtime/build_config.toml specifies."""

import os
import re
import shutil
import sys
import tomllib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .archives import read_archive, write_tree
from .cache import Cache
from .download import fetch_source
from .errors import BuildError
from .paths import BUILD_CONFIG_PATH, RUNTIME_DIRECTORY
from .pinned_sources import PINNED_SOURCES
from .subprocesses import run_command

# Not extracted: these hold half of the files, and none that is compiled or imported.
SKIPPED_DIRECTORIES = ("Lib/test/", "Doc/", "Misc/", "docs/", "test/", "examples/")
EMIT_BINDINGS_SCRIPT = """import runpy
runpy.run_path("pymunk/pymunk_extension_build.py")["ffibuilder"].emit_c_code("_chipmunk.c")"""


def load_build_config() -> dict[str, Any]:
    return tomllib.loads(BUILD_CONFIG_PATH.read_text(encoding="utf-8"))


def get_pygame_override() -> Path | None:
    """Return the source directory in MELON_DROP_PYGAME, if set. The LGPL requires a way to relink."""
    if not (directory := os.environ.get("MELON_DROP_PYGAME")):
        return None
    if not Path(directory, "src_c", "base.c").is_file():
        raise BuildError(
            f"MELON_DROP_PYGAME is {directory}, expected a pygame-ce source directory with src_c/base.c."
        )
    return Path(directory)


def prepare_sources(cache: Cache, source_root: Path) -> None:
    """Extract each pinned source to `source_root / name`, apply the patches and emit pymunk's bindings."""

    def extract_source(name: str) -> None:
        if name == "pygame" and (override_directory := get_pygame_override()):
            shutil.copytree(override_directory, source_root / name)
        else:
            files = read_archive(fetch_source(cache, PINNED_SOURCES[name]), "")
            used_files = {path: files[path] for path in files if not path.startswith(SKIPPED_DIRECTORIES)}
            write_tree(source_root / name, used_files)

    with ThreadPoolExecutor() as executor:
        list(executor.map(extract_source, PINNED_SOURCES))
    shutil.copytree(RUNTIME_DIRECTORY, source_root / "runtime")
    (source_root / "sdl/include/SDL_config.h").unlink()  # It would shadow runtime/include/SDL_config.h.
    for patch in load_build_config()["patch"]:
        _apply_patch(patch, source_root)
    run_command(sys.executable, "-c", EMIT_BINDINGS_SCRIPT, cwd=source_root / "pymunk")


def select_files(directory: Path, selector: Mapping[str, Any]) -> list[str]:
    """Return the paths in `directory` that match a glob in `selector["files"]` and none in its "exclude"."""
    paths = {
        path.relative_to(directory).as_posix() for glob in selector["files"] for path in directory.glob(glob)
    }
    excluded_globs = selector.get("exclude", ())
    return sorted(path for path in paths if not any(fnmatchcase(path, glob) for glob in excluded_globs))


def read_python_library(source_root: Path) -> dict[str, bytes]:
    """Return the files that the config's `[library]` table selects, keyed by their path under `lib/`."""
    return {
        Path("lib", package, path).as_posix(): (source_root / selector["directory"] / path).read_bytes()
        for package, selector in load_build_config()["library"].items()
        for path in select_files(source_root / selector["directory"], selector)
    }


def _apply_patch(patch: Mapping[str, Any], source_root: Path) -> None:
    total_match_count = 0
    for path in select_files(source_root, patch):
        original_text = (source_root / path).read_text(encoding="utf-8")
        patched_text, match_count = re.subn(patch["pattern"], patch["replacement"], original_text)
        (source_root / path).write_text(patched_text, encoding="utf-8")
        total_match_count += match_count
    if not total_match_count:
        raise BuildError(
            f"A patch pattern matches nothing in {patch['files'][0]}: "
            "update it in web/runtime/build_config.toml."
        )
