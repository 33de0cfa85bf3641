"""The command line: each common failure prints one line with its remedy."""

from urllib.parse import urlsplit

import pytest

from web.builder.cli import main
from web.builder.server import serve_directory


@pytest.fixture(autouse=True)
def temporary_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def get_error_line(capsys, *arguments):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_port_in_use_is_reported_before_the_build(tmp_path, capsys):
    with serve_directory(tmp_path) as url:
        assert "choose another with --port" in get_error_line(
            capsys, "serve", "--port", str(urlsplit(url).port)
        )
    assert not (tmp_path / "dist").exists()


def test_missing_node_is_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install Node 26 or newer" in get_error_line(capsys, "build")


def test_unsupported_node_version_is_reported(tmp_path, monkeypatch, capsys):
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.19.0\n")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "v18.19.0 is too old" in get_error_line(capsys, "build")


@pytest.mark.parametrize(
    "option", ["--port=70000", "--port=-1", "--address=example.org", "--address=ftp://a/"]
)
def test_invalid_option_is_rejected_with_the_expected_format(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", option])
    assert f": got {option.partition('=')[2]!r}, expected an " in capsys.readouterr().err
