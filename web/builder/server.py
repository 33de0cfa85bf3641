"""A static file server on loopback. It gzips the same content types as GitHub Pages."""

import gzip
import hashlib
import mimetypes
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from .errors import BuildError

HOST = "127.0.0.1"
CONTENT_TYPES = {
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
# A response is gzipped if its content type contains one of these substrings.
COMPRESSIBLE_TYPES = ("text/", "javascript", "json", "xml", "wasm")


class StaticFileHandler(BaseHTTPRequestHandler):
    """Serves `directory` under the URL path `prefix`. Tests inject faults by overriding `send_file`."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *args: Any, directory: Path, prefix: str) -> None:
        self.directory = directory
        self.prefix = prefix
        with suppress(ConnectionError):  # A browser closes the connection when it aborts a download.
            super().__init__(*args)

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(self.prefix) + ("index.html" if path.endswith("/") else "")
        file = self.directory / name
        if path.startswith(self.prefix) and file.is_file() and file.resolve().is_relative_to(self.directory):
            self.send_file(name, file.read_bytes())
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_file(self, name: str, body: bytes) -> None:
        content_type = (
            CONTENT_TYPES.get(Path(name).suffix)
            or mimetypes.guess_type(name)[0]
            or "application/octet-stream"
        )
        etag = f'W/"{hashlib.sha1(body, usedforsecurity=False).hexdigest()}"'
        is_unmodified = self.headers["If-None-Match"] == etag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_unmodified else HTTPStatus.OK)
        is_compressible = any(substring in content_type for substring in COMPRESSIBLE_TYPES)
        if is_compressible and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = _gzip_body(body)
            self.send_header("Content-Encoding", "gzip")
        charset = "; charset=utf-8" if content_type.startswith("text/") else ""
        self.send_header("Content-Type", content_type + charset)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", etag)
        self.end_headers()
        if self.command == "GET" and not is_unmodified:
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Disable request logging."""


class _LoopbackServer(ThreadingHTTPServer):
    def server_bind(self) -> None:
        """Bind without `HTTPServer`'s call to `socket.getfqdn`, which can block for 35 s on macOS."""
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()


@contextmanager
def serve_directory(
    directory: Path,
    port: int = 0,
    sub_path: str = "",
    handler_class: type[StaticFileHandler] = StaticFileHandler,
) -> Iterator[str]:
    """Serve `directory` until the context exits. Yield its base URL, which ends in a slash."""
    prefix = f"/{sub_path.strip('/')}/".replace("//", "/")
    create_handler = partial(handler_class, directory=directory.resolve(), prefix=prefix)
    try:
        server = _LoopbackServer((HOST, port), create_handler)
    except OSError as error:
        raise BuildError(
            f"Cannot bind port {port} ({error.strerror}): choose another with --port N."
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}{prefix}"
        finally:
            server.shutdown()


@lru_cache(maxsize=64)
def _gzip_body(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6)
