"""The `melon-drop` command, which `build.sh` also calls."""

import argparse
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from .cache import Cache
from .errors import BuildError
from .pipeline import build_distribution
from .server import serve_directory

SIGINT_EXIT_CODE = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _create_parser().parse_args(arguments)
    output_directory = Path("dist").absolute()
    try:
        if options.command == "serve":
            # Bind first, so that a port in use is reported before a long build.
            with serve_directory(output_directory / "web", options.port) as url:
                _run_build(output_directory, options)
                print(f"Play at {url} (Ctrl+C stops the server)", flush=True)
                threading.Event().wait()
        else:
            _run_build(output_directory, options)
    except (BuildError, OSError) as error:
        print(f"melon-drop: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return SIGINT_EXIT_CODE
    return 0


def _run_build(output_directory: Path, options: argparse.Namespace) -> None:
    start_time = time.monotonic()
    build_distribution(output_directory, Cache.for_current_user(), options.address, options.source_url)
    seconds = time.monotonic() - start_time
    print(f"Built dist/web/, dist/melon-drop-web.zip and dist/melon-drop.html in {seconds:.1f} s", flush=True)


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="melon-drop", description="Build Melon Drop into ./dist, or play it."
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    build_parser = subparsers.add_parser("build", help="write the site, its zip and the single file")
    serve_parser = subparsers.add_parser("serve", help="build, then serve the site on loopback")
    serve_parser.add_argument(
        "--port", type=_parse_port, default=8000, metavar="N", help="8000 by default; 0 selects a free port"
    )
    for subparser in (build_parser, serve_parser):
        subparser.add_argument(
            "--address",
            type=_parse_url,
            default="",
            metavar="URL",
            help="URL of the hosted site, for links shared from the single file",
        )
        subparser.add_argument(
            "--source-url",
            type=_parse_url,
            default="",
            metavar="URL",
            help="URL of the source code of this build, for licences.txt",
        )
    return parser


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"got {text!r}, expected an integer from 0 to 65535")
    return int(text)


def _parse_url(text: str) -> str:
    url = urlsplit(text)
    if text and (url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment):
        raise argparse.ArgumentTypeError(
            f"got {text!r}, expected an absolute HTTP or HTTPS URL without a query or fragment, "
            "such as https://example.org/melon-drop/"
        )
    return text
