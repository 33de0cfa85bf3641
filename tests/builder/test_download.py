"""Pinned downloads from a loopback server with injected faults: no invalid file enters the cache."""

import hashlib
import shutil
from dataclasses import replace
from functools import partial
from urllib.parse import urlsplit

import pytest

from tests.support import fault_injection_server
from web.builder import pinned_sources
from web.builder.archives import write_tree
from web.builder.download import Mirror, download_from_base_url, fetch_source
from web.builder.errors import BuildError

FILENAME = "example-1.0.tar.gz"
CONTENT = bytes(range(256)) * 64
SHA256 = hashlib.sha256(CONTENT).hexdigest()

# Each apt source is (URL, the "Origin/Label" of its Release file). None means `apt-get update` has not run.
DEBIAN_SOURCE = ("http://mirror.test/debian/", "Debian/Debian")
VENDOR_SOURCE = ("http://vendor.test/debian/", "Vendor/Vendor")


@pytest.fixture
def server(tmp_path):
    index = f'<a href="../../{FILENAME}">{FILENAME}</a>'.encode()
    write_tree(tmp_path / "mirror", {FILENAME: CONTENT, "simple/example/index.html": index})
    with fault_injection_server.serve_with_faults(tmp_path / "mirror") as server:
        yield server


def create_source(url):
    return [Mirror(FILENAME, SHA256, partial(download_from_base_url, url))]


def test_file_is_downloaded_once(cache, server):
    source = create_source(server.url)
    assert [fetch_source(cache, source).read_bytes() for _ in range(2)] == [CONTENT, CONTENT]
    assert server.requests == [FILENAME]


@pytest.mark.parametrize(
    ("fault", "expected_message"),
    [
        (fault_injection_server.send_corrupted, "wrong SHA-256"),
        (fault_injection_server.send_captive_portal_page, "wrong SHA-256"),
        (fault_injection_server.close_mid_body, "run the build again"),
        (fault_injection_server.send_not_found, "404"),
    ],
)
def test_failed_download_raises_a_one_line_error_and_caches_nothing(cache, server, fault, expected_message):
    server.faults[FILENAME] = fault
    with pytest.raises(BuildError, match=expected_message) as error_info:
        fetch_source(cache, create_source(server.url))
    assert FILENAME in str(error_info.value)
    assert "\n" not in str(error_info.value)
    assert not [path for path in cache.directory.rglob("*") if path.is_file()]
    server.faults.clear()
    assert fetch_source(cache, create_source(server.url)).read_bytes() == CONTENT


def test_corrupted_cache_file_is_downloaded_again(cache, server):
    fetch_source(cache, create_source(server.url)).write_bytes(b"corrupted")
    assert fetch_source(cache, create_source(server.url)).read_bytes() == CONTENT


def test_refused_connection_is_reported_as_a_network_error(cache, tmp_path):
    with fault_injection_server.serve_with_faults(tmp_path) as stopped_server:
        pass
    with pytest.raises(BuildError, match="check the network"):
        fetch_source(cache, create_source(stopped_server.url))


def test_python_packages_are_downloaded_from_pip_index_url(cache, server, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", server.url + "simple/")
    mirror = Mirror(FILENAME, SHA256, partial(pinned_sources.download_from_package_index, "example"))
    with pytest.raises(BuildError, match="did not list it"):
        fetch_source(cache, [replace(mirror, filename="example-2.0.tar.gz")])
    assert fetch_source(cache, [mirror]).read_bytes() == CONTENT


@pytest.fixture
def sdl_source(server, tmp_path):
    """SDL's mirrors, with the upstream URL replaced by one on `server` that redirects twice."""
    debian, upstream = pinned_sources.PINNED_SOURCES["sdl"]
    write_tree(
        tmp_path / "mirror", {f"releases/{upstream.filename}": b"", "objects/1": b"", "objects/2": CONTENT}
    )
    server.faults = {
        "releases/*": fault_injection_server.create_redirect("/objects/1"),
        "objects/1": fault_injection_server.create_redirect("/objects/2"),
    }
    download = partial(upstream.download_to.func, f"{server.url}releases/")
    return [replace(debian, sha256=SHA256), replace(upstream, sha256=SHA256, download_to=download)]


@pytest.fixture
def install_fake_apt(tmp_path, monkeypatch):
    """Return a function that replaces PATH with a fake apt, or with no apt if `sources` is empty.

    `helper_script` is the body of apt-helper, which gets the URL as $2 and the destination as $3. The
    function returns a file that logs each requested URL.
    """

    def install(sources, helper_script=""):
        request_log = tmp_path / "requested_urls"
        request_log.touch()
        all_targets = "".join(f"main {url} $(ORIGIN)/$(LABEL)\n" for url, _ in sources)
        indexed_targets = "".join(f"main {url} {release}\n" for url, release in sources if release)
        scripts = {
            "apt-get": f"""case "$*" in *--no-release-info*) echo '{all_targets}' ;;
                *) echo '{indexed_targets}' ;; esac""",
            "apt-helper": f'echo "$2" >> {request_log}\n{helper_script}',
        }
        for name, script in scripts.items() if sources else ():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(pinned_sources, "APT_HELPER", str(tmp_path / "apt-helper"))
        return request_log

    return install


@pytest.fixture
def copy_script(tmp_path):
    """An apt-helper script that succeeds."""
    return f'{shutil.which("cp")} {tmp_path}/mirror/{FILENAME} "$3"'


def create_http_error_script(status):
    """Return an apt-helper script that fails with the message format of apt 2.6."""
    return f'echo "E: Failed to fetch $2  {status}  Reason [IP: 127.0.0.1 80]" >&2; exit 100'


@pytest.mark.parametrize(
    ("sources", "helper_script"),
    [
        pytest.param([], "", id="no apt"),
        pytest.param([("http://mirror.test/ubuntu/", "Ubuntu/Ubuntu")], "", id="Ubuntu"),
        pytest.param([DEBIAN_SOURCE], create_http_error_script(403), id="403"),
        pytest.param([DEBIAN_SOURCE], create_http_error_script(404), id="404"),
        pytest.param([DEBIAN_SOURCE], create_http_error_script(503), id="503"),
        pytest.param([(VENDOR_SOURCE[0], None)], "exit 100", id="unidentified source is unreachable"),
    ],
)
def test_unavailable_debian_mirror_falls_back_to_upstream_and_follows_redirects(
    cache, sdl_source, install_fake_apt, sources, helper_script
):
    install_fake_apt(sources, helper_script)
    file = fetch_source(cache, sdl_source)
    assert (file.name, file.read_bytes()) == ("SDL2-2.32.4.tar.gz", CONTENT)


def test_upstream_file_with_a_wrong_hash_is_rejected(cache, server, sdl_source, install_fake_apt):
    install_fake_apt([])
    server.faults["objects/2"] = fault_injection_server.send_corrupted
    with pytest.raises(BuildError, match=r"SDL2-2\.32\.4.* wrong SHA-256"):
        fetch_source(cache, sdl_source)


@pytest.mark.parametrize(
    "mirror",
    [DEBIAN_SOURCE, ("http://mirror.test/proxy/", "Debian/Debian"), ("http://mirror.test/debian/", None)],
    ids=["standard path", "custom path", "before apt-get update"],
)
def test_only_the_debian_mirror_is_requested_if_it_has_the_file(
    cache, server, sdl_source, install_fake_apt, copy_script, mirror
):
    security_source = ("http://security.test/debian/", "Debian/Debian-Security")
    request_log = install_fake_apt([VENDOR_SOURCE, security_source, mirror], copy_script)
    assert fetch_source(cache, sdl_source).read_bytes() == CONTENT
    (requested_url,) = request_log.read_text().split()
    assert requested_url.startswith(f"{mirror[0]}pool/main/libs/libsdl2/")
    assert server.requests == []


def test_each_unidentified_apt_source_is_tried_once_before_upstream(
    cache, server, sdl_source, install_fake_apt, copy_script
):
    sources = [(VENDOR_SOURCE[0], None), (VENDOR_SOURCE[0], None), (DEBIAN_SOURCE[0], None)]
    script = f'case "$2" in *vendor*) {create_http_error_script(403)} ;; *) {copy_script} ;; esac'
    request_log = install_fake_apt(sources, script)
    assert fetch_source(cache, sdl_source).read_bytes() == CONTENT
    assert [urlsplit(url).hostname for url in request_log.read_text().split()] == [
        "vendor.test",
        "mirror.test",
    ]
    assert server.requests == []


def test_unreachable_debian_mirror_is_reported(cache, server, sdl_source, install_fake_apt):
    install_fake_apt([DEBIAN_SOURCE], "exit 100")
    with pytest.raises(BuildError, match="the Debian mirror failed"):
        fetch_source(cache, sdl_source)
    assert server.requests == []
