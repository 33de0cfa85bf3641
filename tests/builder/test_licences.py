"""LGPL compliance: each form of the game contains the pygame-ce patches and locates the other source."""

import re
import subprocess
import sys
from datetime import date

import pytest

from tests.support.build_output import DIST, SITE
from web.builder.archives import read_archive, read_tree, write_tree
from web.builder.cache import Cache
from web.builder.cli import main
from web.builder.download import fetch_source
from web.builder.licences import SECTION_SEPARATOR
from web.builder.pinned_sources import PINNED_SOURCES
from web.builder.sources import load_build_config, prepare_sources

SOURCE_URL = "https://example.org/melon-drop/tree/abc123"


def read_notices(output_directory):
    """Return the text of licences.txt in the site, the zip and the single file."""
    single_file = (output_directory / "melon-drop.html").read_text(encoding="utf-8")
    return [
        (output_directory / "web" / "licences.txt").read_text(encoding="utf-8"),
        read_archive(output_directory / "melon-drop-web.zip", "licences.txt")["licences.txt"].decode(),
        re.search(r'(?s)id="licences">(.*?)</script>', single_file)[1],
    ]


@pytest.fixture
def patch_script():
    sections = (SITE / "licences.txt").read_text(encoding="utf-8").split(SECTION_SEPARATOR)
    (script,) = (section for section in sections if section.startswith("# Patches to pygame-ce"))
    return script


def test_every_form_contains_the_patch_script_and_identifies_the_unpatched_archive(patch_script):
    (mirror,) = PINNED_SOURCES["pygame"]
    for notices in read_notices(DIST):
        assert patch_script in notices
        assert mirror.filename in notices
        assert mirror.sha256 in notices


def test_patch_script_reproduces_the_compiled_pygame_source(patch_script, tmp_path):
    user_cache = Cache.for_current_user()
    with user_cache.acquire_lock():
        original_files = read_archive(fetch_source(user_cache, PINNED_SOURCES["pygame"]), "src_")
        prepare_sources(user_cache, tmp_path / "compiled")
    write_tree(tmp_path / "patched", original_files)
    subprocess.run([sys.executable, "-c", patch_script], cwd=tmp_path / "patched", check=True)
    patched_files, compiled_files = read_tree(tmp_path / "patched"), read_tree(tmp_path / "compiled/pygame")
    assert [name for name in patched_files if patched_files[name] != compiled_files[name]] == []
    assert patched_files["src_c/base.c"] != original_files["src_c/base.c"]


def test_each_pygame_patch_has_its_date_and_reason(patch_script):
    patches = [patch for patch in load_build_config()["patch"] if patch["files"][0].startswith("pygame/")]
    assert patches
    for patch in patches:
        assert isinstance(patch["date"], date)
        assert f"# {patch['date']}: {patch['reason']}" in patch_script


def test_source_url_is_stated_in_every_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["build", "--source-url", SOURCE_URL]) == 0
    for notices in read_notices(tmp_path / "dist"):
        assert f"Source: {SOURCE_URL}\n" in notices
