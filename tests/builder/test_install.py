"""The `melon-drop` command, installed outside the checkout from a wheel and from a git URL."""

import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.support.build_output import SITE
from web.builder.paths import ROOT
from web.builder.subprocesses import run_command

ROOT_FILES = ["pyproject.toml", "LICENSE", "main.py", "package.json", "package-lock.json", ".gitignore"]
PIP = [sys.executable, "-m", "pip"]
OFFLINE_FLAGS = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


@pytest.fixture
def source(tmp_path):
    """A copy of the working tree, so that uncommitted changes are tested too."""
    for directory in ("game", "web"):
        shutil.copytree(ROOT / directory, tmp_path / "source" / directory)
    for file in ROOT_FILES:
        shutil.copy(ROOT / file, tmp_path / "source")
    return tmp_path / "source"


def install_and_start(tmp_path, requirement, *arguments):
    target = tmp_path / "installed"
    run_command(*PIP, "install", *OFFLINE_FLAGS, "--no-compile", "--target", target, requirement)
    assert {path.name for path in target.iterdir() if path.suffix != ".dist-info"} == {"bin", "melon_drop"}
    shutil.rmtree(tmp_path / "source")
    command = [sys.executable, target / "bin/melon-drop", *arguments]
    environment = os.environ | {"PYTHONPATH": str(target)}
    return subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)


def test_wheel_install_builds_identical_assets_in_the_working_directory(source, tmp_path):
    run_command(*PIP, "wheel", *OFFLINE_FLAGS, "--wheel-dir", tmp_path, source)
    with install_and_start(tmp_path, next(tmp_path.glob("*.whl")), "build") as builder:
        assert "Built" in builder.communicate()[0]
    assert {file.name for file in (tmp_path / "dist/web").glob("*.bin")} == {
        file.name for file in SITE.glob("*.bin")
    }
    assert (tmp_path / "dist/melon-drop.html").is_file()


def test_git_install_serves_the_game(source, tmp_path):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run_command(*git, "init")
    run_command(*git, "add", ".")
    run_command(*git, "commit", "--no-gpg-sign", "--message", "Everything")
    with install_and_start(tmp_path, f"git+{source.as_uri()}", "serve", "--port", "0") as server:
        try:
            url = next(match[0] for line in server.stdout if (match := re.search(r"http://\S+", line)))
            with urlopen(url) as response:
                assert b"<title>Melon Drop" in response.read()
        finally:
            server.terminate()
