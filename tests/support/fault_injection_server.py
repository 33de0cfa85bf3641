"""A loopback HTTP server that injects a fault into the response for selected files, and logs each request.

A fault is a function `(handler, body)` that writes the response.
"""

import threading
from contextlib import contextmanager
from fnmatch import fnmatch

from web.builder.server import StaticFileHandler, serve_directory


def send_response(
    handler, body, *, content_length=None, content_type="application/octet-stream", headers=None
):
    """Send `body` as a minimal static host does: uncompressed, and cacheable for a year."""
    handler.send_response(200)
    handler.send_header("Content-Type", content_type)
    handler.send_header("Content-Length", str(content_length or len(body)))
    for name, value in (headers or {}).items():
        handler.send_header(name, value)
    handler.send_header("Cache-Control", "max-age=31536000")
    handler.end_headers()
    handler.wfile.write(body)


def send_uncompressed(handler, body):
    send_response(handler, body)


def send_with_gzip_sniffing(handler, body):
    """Add `Content-Encoding: gzip` if `body` starts with gzip's magic number, as itch.io does."""
    send_response(handler, body, headers={"Content-Encoding": "gzip"} if body.startswith(b"\x1f\x8b") else {})


def inject_script(handler, body):
    send_response(handler, body + b'<script defer src="shop.js"></script>', content_type="text/html")


def create_redirect(location):
    def send_redirect(handler, body):
        handler.send_response(302)
        handler.send_header("Location", location)
        handler.send_header("Content-Length", "0")
        handler.end_headers()

    return send_redirect


def send_not_found(handler, body):
    handler.send_error(404)


def close_mid_body(handler, body):
    send_response(handler, body[: len(body) // 2], content_length=len(body))
    handler.close_connection = True


def send_truncated(handler, body):
    """Omit the last byte of `body`, with a matching Content-Length."""
    send_response(handler, body[:-1])


def send_corrupted(handler, body):
    """Flip one bit in the middle of `body`."""
    index = len(body) // 2
    send_response(handler, body[:index] + bytes([body[index] ^ 1]) + body[index + 1 :])


def send_wrong_checksum(handler, body):
    """Flip one bit in the CRC-32 of the xz stream `body`, whose data still decompresses."""
    footer_bytes = 12
    index_bytes = 4 * (int.from_bytes(body[-8:-4], "little") + 1)
    index = len(body) - footer_bytes - index_bytes - 1
    send_response(handler, body[:index] + bytes([body[index] ^ 1]) + body[index + 1 :])


def send_captive_portal_page(handler, body):
    send_response(handler, b"<!doctype html><title>Sign in to this network</title>", content_type="text/html")


def stall_mid_body(handler, body):
    close_mid_body(handler, body)
    handler.server_state.shutdown_event.wait()


class ServerState:
    def __init__(self):
        self.url = ""
        self.faults = {}  # Keyed by an fnmatch pattern for the filename.
        self.requests = []  # The filename of each request, in order.
        self.shutdown_event = threading.Event()


@contextmanager
def serve_with_faults(directory, sub_path="", port=0):
    """Serve `directory` until the context exits, and yield the mutable `ServerState`."""
    state = ServerState()

    class FaultInjectionHandler(StaticFileHandler):
        server_state = state

        def send_file(self, name, body):
            if state.shutdown_event.is_set():  # A keep-alive connection must not outlive the server.
                self.close_connection = True
                return
            state.requests.append(name)
            for pattern, fault in list(state.faults.items()):
                if fnmatch(name, pattern):
                    fault(self, body)
                    return
            super().send_file(name, body)

    with serve_directory(directory, port, sub_path, FaultInjectionHandler) as state.url:
        try:
            yield state
        finally:
            state.shutdown_event.set()
