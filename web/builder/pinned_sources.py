"""The third-party source archives of the runtime, pinned by SHA-256, and a downloader for each mirror."""

import os
import re
import shutil
from functools import partial
from pathlib import Path

from .download import (
    Mirror,
    MirrorUnavailableError,
    PinnedSource,
    create_download_error,
    download_from_base_url,
    download_url,
)
from .errors import BuildError
from .subprocesses import run_command

APT_HELPER = "/usr/lib/apt/apt-helper"


def download_from_package_index(project: str, destination: Path) -> None:
    from unearth import PackageFinder  # Imported lazily: it is slow, and only a cache miss needs it.

    finder = PackageFinder(index_urls=os.environ.get("PIP_INDEX_URL", "").split(), ignore_compatibility=True)
    try:
        links = {package.link.filename: package.link for package in finder.find_all_packages(project)}
    except Exception as error:  # unearth propagates the exception types of its HTTP client.
        raise create_download_error(destination.name, error) from error
    if destination.name not in links:
        raise create_download_error(destination.name, "the Python package index did not list it")
    download_url(links[destination.name].url_without_fragment, destination)


def download_from_debian(pool_directory: str, sha256: str, destination: Path) -> None:
    """Download from the first Debian mirror in apt's sources that has the file, using apt's proxy.

    A mirror that returns an HTTP error is skipped: mirrors delete a version once no Debian release contains
    it, and proxies may deny source archives. Other failures are reported only for a confirmed mirror.
    """
    mirror_error = None
    for mirror_url, is_confirmed in _find_debian_mirrors().items():
        url = f"{mirror_url}pool/main/{pool_directory}/{destination.name}"
        try:
            run_command(APT_HELPER, "download-file", url, destination, f"SHA256:{sha256}")
            return
        except BuildError as error:
            destination.unlink(missing_ok=True)  # apt would resume a partial file from the next mirror.
            if is_confirmed and not re.search(r"\s[45]\d\d\s", str(error)):
                mirror_error = error
    if mirror_error:
        raise create_download_error(destination.name, "the Debian mirror failed") from mirror_error
    raise MirrorUnavailableError


def _find_debian_mirrors() -> dict[str, bool]:
    """Map each candidate mirror URL to whether its Release file confirms that it is Debian's main archive.

    apt has no Release files before `apt-get update`. A source without one is a candidate if its URL has the
    form of a Debian mirror or mirror list, which some vendors' repositories also have.
    """
    if not shutil.which("apt-get"):
        return {}
    indexed_sources = _list_apt_sources()
    indexed_urls = {url for url, _ in indexed_sources}
    confirmed_mirrors = {url: True for url, release in indexed_sources if release == "Debian/Debian"}
    return confirmed_mirrors | {
        url: False
        for url, _ in _list_apt_sources("--no-release-info")
        if url not in indexed_urls and url.endswith(("/debian/", "/debian.list/"))
    }


def _list_apt_sources(*options: str) -> list[tuple[str, str]]:
    """Return `(URL, "Origin/Label")` for each apt source with a `main` component."""
    line_format = "$(COMPONENT) $(REPO_URI) $(ORIGIN)/$(LABEL)"
    output = run_command("apt-get", "indextargets", *options, "--format", line_format)
    return re.findall(r"^main (\S+) (.*)$", output, re.MULTILINE)


def _create_pypi_source(project: str, filename: str, sha256: str) -> PinnedSource:
    return [Mirror(filename, sha256, partial(download_from_package_index, project))]


def _create_debian_mirror(pool_path: str, sha256: str) -> Mirror:
    pool_directory, _, filename = pool_path.rpartition("/")
    return Mirror(filename, sha256, partial(download_from_debian, pool_directory, sha256))


def _create_upstream_mirror(url: str, sha256: str) -> Mirror:
    base_url, _, filename = url.rpartition("/")
    return Mirror(filename, sha256, partial(download_from_base_url, f"{base_url}/"))


_CPYTHON_SHA256 = "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640"

# Debian repacks the SDL archives without some directories that are not compiled, so their hashes differ.
PINNED_SOURCES: dict[str, PinnedSource] = {
    "python": [
        _create_debian_mirror("p/python3.13/python3.13_3.13.5.orig.tar.xz", _CPYTHON_SHA256),
        _create_upstream_mirror(
            "https://www.python.org/ftp/python/3.13.5/Python-3.13.5.tar.xz", _CPYTHON_SHA256
        ),
    ],
    "sdl": [
        _create_debian_mirror(
            "libs/libsdl2/libsdl2_2.32.4+dfsg.orig.tar.gz",
            "d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277",
        ),
        _create_upstream_mirror(
            "https://github.com/libsdl-org/SDL/releases/download/release-2.32.4/SDL2-2.32.4.tar.gz",
            "f15b478253e1ff6dac62257ded225ff4e7d0c5230204ac3450f1144ee806f934",
        ),
    ],
    "sdl_image": [
        _create_debian_mirror(
            "libs/libsdl2-image/libsdl2-image_2.8.8+dfsg.orig.tar.gz",
            "3d807efed04b0b567f2a2dec4f899e90d1527be30f1450ad26215f2cd9956759",
        ),
        _create_upstream_mirror(
            "https://github.com/libsdl-org/SDL_image/releases/download/release-2.8.8/SDL2_image-2.8.8.tar.gz",
            "2213b56fdaff2220d0e38c8e420cbe1a83c87374190cba8c70af2156097ce30a",
        ),
    ],
    "pygame": _create_pypi_source(
        "pygame-ce",
        "pygame_ce-2.5.9.tar.gz",
        "3c5fc2def54d7efa57cdbfb8ab00db8f36625d3fc24240aa25798bdaab04b1d0",
    ),
    "pymunk": _create_pypi_source(
        "pymunk", "pymunk-7.5.0.tar.gz", "ed0b5bcfd49f5f042f399b05a8bedef099bca5829b2cd601b6f1cdffc1a6a8f8"
    ),
    "cffi": _create_pypi_source(
        "cffi", "cffi-2.1.1.tar.gz", "dd31f52ea1086513bb9df30f8fcee9b8918323ae067a3d5b78bc826a000712be"
    ),
}
