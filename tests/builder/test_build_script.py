"""build.sh selects a supported Python from a PATH of fake interpreters."""

import shutil
import subprocess

import pytest

from web.builder.paths import ROOT

# Passes or fails the version check, and creates a .venv whose Python prints the interpreter's name.
FAKE_PYTHON = """#!/bin/sh
case "$1 $2" in
  -c*) exit {version_check_status} ;;
  "-m venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python ;;
  "-m web.builder") echo "built with {name}" ;;
esac
"""


@pytest.fixture
def run_build_script(tmp_path):
    """Return a function that runs a copy of build.sh with `{interpreter name: is supported}` on PATH."""
    shutil.copy(ROOT / "build.sh", tmp_path)
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    tool_directory, python_directory = tmp_path / "tools", tmp_path / "directory with spaces"
    tool_directory.mkdir()
    python_directory.mkdir()
    for tool in ("bash", "cmp", "cp", "dirname", "mkdir", "rm"):
        (tool_directory / tool).symlink_to(shutil.which(tool))

    def run_script(interpreters):
        for name, is_supported in interpreters.items():
            script = FAKE_PYTHON.format(name=name, version_check_status=0 if is_supported else 1)
            (python_directory / name).write_text(script)
            (python_directory / name).chmod(0o755)
        environment = {"PATH": f"{tool_directory}:{tmp_path / 'missing'}:{python_directory}"}
        return subprocess.run(
            [tmp_path / "build.sh"], env=environment, capture_output=True, text=True, check=False
        )

    return run_script


@pytest.mark.parametrize(
    ("interpreters", "expected"),
    [
        ({"python3": True, "python3.14": True}, "python3"),
        ({"python3": False, "python3.11": False, "python3.14": True}, "python3.14"),
        ({"python3.14": False, "python3.14-config": True, "python3.21": True}, "python3.21"),
        ({"python3": False, "python": True}, "python"),
    ],
)
def test_first_supported_python_on_path_is_used(run_build_script, interpreters, expected):
    result = run_build_script(interpreters)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith(f"built with {expected}\n")


@pytest.mark.parametrize("interpreters", [{}, {"python3": False, "python3.11": False}])
def test_missing_python_is_reported(run_build_script, interpreters):
    result = run_build_script(interpreters)
    assert result.returncode == 1
    assert result.stderr == "melon-drop: no supported Python is on PATH: install Python 3.14 or newer.\n"
