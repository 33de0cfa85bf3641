"""Runs external programs, and converts their failures to `BuildError`."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .errors import BuildError


def run_command(
    *command: str | Path,
    cwd: Path | None = None,
    error_message: str = "",
    environment: Mapping[str, str] = {},
) -> str:
    """Run `command` with `environment` added to `os.environ`, and return its stdout.

    A non-zero exit status raises `BuildError` with `error_message`, or by default with the program's output.
    """
    program = str(command[0])
    executable = shutil.which(program)
    if executable is None:
        raise BuildError(f"{program} was not found: install it and add it to PATH.")
    result = subprocess.run(
        [executable, *command[1:]],
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        output_tail = (result.stderr or result.stdout).strip()[-4000:]
        raise BuildError(error_message or f"{Path(program).name} failed:\n{output_tail}")
    return result.stdout
