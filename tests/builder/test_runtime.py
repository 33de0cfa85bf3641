"""The runtime and its memory image under Node: completeness, reproducibility and random seeding.

Also covers the shipped module, which omits the functions in omitted_functions.toml.
"""

import re
import shutil
from pathlib import Path

import pytest

from tests.builder.measure_launch_patches import build_variant_commands
from tests.support.build_output import decompress_asset, extract_game_files, extract_tar
from web.builder import sources
from web.builder.archives import read_archive, write_tree
from web.builder.bundler import install_bundler
from web.builder.cache import Cache
from web.builder.download import fetch_source
from web.builder.errors import BuildError
from web.builder.game_archive import build_game_archive, read_game_files
from web.builder.import_scanner import find_external_imports
from web.builder.paths import ROOT
from web.builder.pinned_sources import PINNED_SOURCES
from web.builder.runtime import PYTHON_ENVIRONMENT
from web.builder.shipped_module import build_shipped_module, replace_with_traps
from web.builder.subprocesses import run_command

RARE_PATHS_SCRIPT = Path(__file__).with_name("rare_paths.py").read_text(encoding="utf-8")
IMPORTS = find_external_imports(read_game_files())


@pytest.fixture
def run_on_shipped_image(runtime, tmp_path):
    """Return a function that runs a script on the shipped module and image."""
    (tmp_path / "image").write_bytes(decompress_asset("image"))
    (tmp_path / "module").write_bytes(decompress_asset("runtime"))
    import_list = "\n".join({name.partition(".")[0] for name in IMPORTS}).encode()
    files = extract_game_files() | {"imports.txt": import_list}

    def run_script(script, extra_files=None):
        all_files = files | (extra_files or {})
        return runtime.run_script(script, all_files, tmp_path / "image", tmp_path / "module")

    return run_script


@pytest.fixture
def launch_main(runtime, run_on_shipped_image, tmp_path):
    """Return a function that installs `main_source` as main.py and calls `launch.start_game`."""

    def launch_source(main_source):
        bytecode = f"launch.marshal.dumps(dict(main=compile({main_source!r}, 'main.py', 'exec')))"
        bytecode_hex = runtime.run_script(f"print({bytecode}.hex())", {}, tmp_path / "image")
        return run_on_shipped_image(
            "launch.start_game()", {"assets/game.bytecode": bytes.fromhex(bytecode_hex)}
        )

    return launch_source


def test_rare_paths_need_no_missing_module_or_omitted_function(run_on_shipped_image):
    assert run_on_shipped_image(RARE_PATHS_SCRIPT).splitlines() == ["finished"]


def test_rare_paths_script_detects_a_missing_codec(run_on_shipped_image):
    with pytest.raises(BuildError, match="utf-8-sig"):
        run_on_shipped_image(f"import sys; del sys.modules['encodings.utf_8_sig']\n{RARE_PATHS_SCRIPT}")


def test_each_start_from_the_image_has_a_new_random_seed(launch_main):
    main_source = "import os, random; print(random.random(), random.Random().random(), os.urandom(8).hex())"
    first, second = (launch_main(main_source).split() for _ in range(2))
    assert len({*first, *second}) == 6


def test_exception_is_reported_with_file_and_line(launch_main):
    with pytest.raises(BuildError, match=r'(?s)"main\.py", line 2.*ZeroDivisionError'):
        launch_main("\n1 / 0")


@pytest.mark.parametrize("call", ["eval('1')", "import pygame; pygame.Vector2(1, 2)"])
def test_omitted_function_traps_and_reports_file_and_line(launch_main, call):
    with pytest.raises(BuildError, match=r'(?s)omitted_functions\.toml.*"main\.py", line 2'):
        launch_main(f"\n{call}")


def test_omitted_function_glob_without_a_match_fails_the_build(runtime):
    with pytest.raises(BuildError, match=r"\*:misspelled matches no function"):
        replace_with_traps(runtime.module_path.read_bytes(), runtime.read_function_names(), ["*:misspelled"])


def test_image_holds_no_large_unused_module_or_ast_class(runtime, tmp_path):
    script = "import sys; print(*sys.modules, *(cls.__module__ for cls in object.__subclasses__()))"
    (tmp_path / "image").write_bytes(decompress_asset("image"))
    module_names = set(runtime.run_script(script, {}, tmp_path / "image").split())
    assert module_names & {"ast", "ipaddress", "platform", "pymunk", "urllib.parse"} == {"pymunk"}


def test_namedtuple_with_too_many_fields_is_rejected_by_name(run_on_shipped_image):
    with pytest.raises(BuildError, match="Row has 33 fields, expected at most 32"):
        run_on_shipped_image(
            "import collections; collections.namedtuple('Row', map('n{}'.format, range(33)))"
        )


@pytest.mark.parametrize("field_count", [0, 1, 2, 32])
def test_namedtuple_of_any_allowed_size_accepts_keywords_and_defaults(run_on_shipped_image, field_count):
    script = f"""from collections import namedtuple
names = [f"n{{index}}" for index in range({field_count})]
Row = namedtuple("Row", names, defaults=[9][:{field_count}])
print(*Row(**{{name: name for name in reversed(names[:-1])}}))"""
    expected = [*(f"n{index}" for index in range(field_count - 1)), "9"][:field_count]
    assert run_on_shipped_image(script).split() == expected


def test_image_built_in_another_directory_equals_the_shipped_image(runtime):
    bundler = install_bundler(Cache.for_current_user())
    assert runtime.build_image(IMPORTS).read_bytes() == decompress_asset("image")
    assert build_shipped_module(runtime, bundler) == decompress_asset("runtime")


def test_assets_contain_no_build_machine_paths(runtime):
    for role in ("runtime", "image"):
        assert not re.search(
            b"scratch/tmp|site-packages/zig|" + re.escape(bytes(ROOT)), decompress_asset(role)
        )


def test_changed_optimization_level_recompiles_the_game(runtime, cache):
    def build_tar(level):
        image = runtime.build_image([], PYTHON_ENVIRONMENT | {"PYTHONOPTIMIZE": level})
        game_files = {"game/a.py": b"assert print, 'a reason'"}
        return build_game_archive(cache, runtime, image, game_files, ROOT / "dist/web/favicon.png").tar

    assert [b"a reason" in build_tar(level) for level in "20"] == [False, True]


def test_unavailable_module_fails_the_build_and_is_named(runtime):
    with pytest.raises(BuildError, match="_socket"):
        runtime.build_image(["socket"])


def test_archive_contains_bytecode_and_art_but_no_desktop_host(run_on_shipped_image):
    names = set(extract_game_files())
    assert {name for name in names if name.endswith(".py")} == {"assets/main.py"}
    assert "assets/game/rendering/art/watermelon.svg" in names
    modules = run_on_shipped_image("print(*launch.install_game_importer())").split()
    assert ("game.host.browser" in modules, "game.host.desktop" in modules) == (True, False)


def test_a_feature_is_absent_from_the_game_archive_and_the_page():
    assert b"HelpDialog" in decompress_asset("feature-help")
    assert b"HelpDialog" not in decompress_asset("game")
    assert b"help-panel" not in (ROOT / "dist/web/index.html").read_bytes()


def test_compiled_named_tuple_keeps_fields_methods_and_traceback_lines(runtime, cache):
    source = b"""from typing import NamedTuple
class Row(NamedTuple):
    a: Unknown
    b: Unknown = 2
    twice = property(lambda row: 2 * row.b)
    def __str__(row): return "a row"
def fail(row: Unknown, *more: Unknown) -> Unknown:
    raise KeyError(row, row.twice, str(row))"""
    image = runtime.build_image(IMPORTS)
    game_files = {"game/__init__.py": b"", "game/a.py": source}
    archive = build_game_archive(cache, runtime, image, game_files, ROOT / "dist/web/favicon.png")
    with pytest.raises(BuildError, match=r'(?s)"game/a\.py", line 8.*Row\(a=1, b=2\), 4, .a row'):
        runtime.run_script(
            "launch.install_game_importer(); from game import a; a.fail(a.Row(1))",
            extract_tar(archive.tar),
            image,
        )


def test_import_scanner_includes_function_bodies_and_excludes_game_modules():
    source = b"import game.rules, bridge\nfrom . import x\ndef later():\n    from urllib import parse\n"
    assert find_external_imports({"game/a.py": source}) == ["urllib", "urllib.parse"]


def test_syntax_error_is_reported_with_file_and_line():
    with pytest.raises(BuildError, match=r"^game/a\.py, line 2: "):
        find_external_imports({"game/a.py": b"x = 1\nx = = 2\n"})


def test_pygame_override_is_patched_in_a_copy(cache, tmp_path, monkeypatch):
    shutil.copytree(cache.for_current_user().directory / "downloads", cache.directory / "downloads")
    original_files = read_archive(fetch_source(cache, PINNED_SOURCES["pygame"]), "src_")
    original_files["src_c/base.c"] += b"/* override */"
    write_tree(tmp_path / "override", original_files)
    monkeypatch.setenv("MELON_DROP_PYGAME", str(tmp_path / "override"))
    sources.prepare_sources(cache, tmp_path / "work")
    patched = (tmp_path / "work/pygame/src_c/base.c").read_bytes()
    assert (b"/* override */" in patched, b"SDL_ttf" in patched) == (True, False)
    assert (tmp_path / "override/src_c/base.c").read_bytes() == original_files["src_c/base.c"]


def test_pygame_override_without_pygame_source_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setenv("MELON_DROP_PYGAME", str(tmp_path))
    with pytest.raises(BuildError, match="expected a pygame-ce source directory"):
        sources.get_pygame_override()


def test_every_variant_of_the_start_up_measurement_runs_the_game(tmp_path):
    for command in build_variant_commands(tmp_path).values():
        assert float(run_command(*command)) > 0
