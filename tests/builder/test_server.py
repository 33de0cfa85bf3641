"""The static file server: compression, sub-paths, revalidation and path traversal."""

import gzip
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from web.builder.archives import write_tree
from web.builder.server import serve_directory


@pytest.fixture
def send_get(tmp_path):
    write_tree(
        tmp_path, {"site/index.html": b"<p>page", "site/part.bin": b"compressed", "outside.txt": b"no"}
    )
    with serve_directory(tmp_path / "site", sub_path="games/melon") as url:

        def send_get(path, headers=()):
            connection = HTTPConnection(urlsplit(url).netloc)
            connection.request("GET", path, headers=dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            connection.close()
            return response

        yield send_get


def test_only_text_is_gzipped_and_only_if_accepted(send_get):
    headers = {"Accept-Encoding": "gzip, br"}
    assert gzip.decompress(send_get("/games/melon/?seed=1", headers).body) == b"<p>page"
    assert send_get("/games/melon/index.html").body == b"<p>page"
    assert send_get("/games/melon/part.bin", headers).body == b"compressed"


def test_file_is_resent_only_if_its_etag_changed(send_get, tmp_path):
    headers = {"If-None-Match": send_get("/games/melon/").headers["ETag"]}
    assert send_get("/games/melon/", headers).status == 304
    (tmp_path / "site/index.html").write_text("new")
    assert send_get("/games/melon/", headers).body == b"new"


@pytest.mark.parametrize(
    "path",
    ["/index.html", "/games/melon/nothing", "/games/melon/../outside.txt", "/games/melon/%2e%2e/outside.txt"],
)
def test_path_outside_the_served_directory_returns_404(send_get, path):
    assert send_get(path).status == 404


def test_server_starts_without_a_reverse_dns_lookup(tmp_path, monkeypatch):
    lookups = []
    monkeypatch.setattr(socket, "getfqdn", lookups.append)
    with serve_directory(tmp_path) as url:
        assert urlsplit(url).port > 0
    assert lookups == []
