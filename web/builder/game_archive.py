"""Compiles the game to bytecode, and runs pygbag to archive it and to render the page template."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from .archives import Files, create_tar, read_archive, read_tree, write_tree
from .cache import Cache
from .paths import BOOTSTRAP_DIRECTORY, GAME_DIRECTORY, PAGE_DIRECTORY, ROOT, TITLE
from .runtime import Runtime
from .subprocesses import run_command

DESKTOP_ONLY_FILES = ("host/desktop.py",)
FEATURE_PATH_PATTERN = re.compile(r"game/features/(\w+)")


@dataclass(frozen=True)
class GameArchive:
    tar: bytes
    html: str
    feature_files: Mapping[str, Files]  # by feature name; `tar` omits them


def read_game_files() -> Files:
    """Return the files of `game/` that the browser build needs, keyed by path from the project root."""
    return {
        f"game/{name}": data
        for name, data in read_tree(GAME_DIRECTORY).items()
        if name.endswith((".py", ".svg", ".json")) and name not in DESKTOP_ONLY_FILES
    }


def build_game_archive(
    cache: Cache, runtime: Runtime, image_path: Path, game_files: Files, icon_path: Path
) -> GameArchive:
    main_source = (ROOT / "main.py").read_bytes()
    template_path = PAGE_DIRECTORY / "template.html"
    compiler_path = BOOTSTRAP_DIRECTORY / "compile_game.py"

    def write_archive(output_directory: Path) -> None:
        modules = {name: data for name, data in game_files.items() if name.endswith(".py")}
        modules["main.py"] = main_source
        assets = {name: data for name, data in game_files.items() if name not in modules}
        listing = runtime.run_script(compiler_path.read_text(encoding="utf-8"), modules, image_path)
        for path, bytecode_hex in map(str.split, listing.splitlines()):
            assets[path] = bytes.fromhex(bytecode_hex)
        for path in list(assets):
            if match := FEATURE_PATH_PATTERN.match(path):
                write_tree(output_directory / "features" / match[1], {f"assets/{path}": assets.pop(path)})
        with cache.create_temp_directory() as temp_directory:
            write_tree(temp_directory / "game", {"main.py": main_source, **assets})
            run_command(
                *(sys.executable, "-m", "pygbag", "--build", "--no_opt", "--template", template_path),
                *("--icon", icon_path, "--cdn", "./", "--title", TITLE, "game"),
                cwd=temp_directory,
            )
            (temp_directory / "game/build/web/index.html").rename(output_directory / "index.html")
            entries = read_archive(temp_directory / "game/build/web/game.tar.gz", "")
        # pygbag archives in directory order, which varies between machines. Sort for a reproducible build.
        sorted_entries = {f"assets/{name}": entries[name] for name in sorted(entries)}
        (output_directory / "game.tar").write_bytes(create_tar(sorted_entries))

    inputs = [image_path.parent.name, main_source, *game_files, *game_files.values()]
    step_directory = cache.run_step(
        "game",
        [*inputs, template_path, compiler_path, version("pygbag")],
        write_archive,
        "Packaging the game with pygbag",
    )
    html = (step_directory / "index.html").read_text(encoding="utf-8")
    feature_files = {path.name: read_tree(path) for path in sorted(step_directory.glob("features/*"))}
    return GameArchive((step_directory / "game.tar").read_bytes(), html, feature_files)
