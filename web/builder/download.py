"""Downloads a pinned file into the cache. A file is stored only if its SHA-256 matches the pin."""

import hashlib
import http.client
import shutil
import urllib.request
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import truststore

from .cache import Cache
from .errors import BuildError

TIMEOUT_SECONDS = 60


class MirrorUnavailableError(Exception):
    """The mirror is not configured on this machine, or does not serve the file. The next one is tried."""


@dataclass(frozen=True)
class Mirror:
    """One location of a pinned file. `download_to` takes a destination path that ends in `filename`."""

    filename: str
    sha256: str
    download_to: Callable[[Path], None]


type PinnedSource = Sequence[Mirror]
"""Interchangeable mirrors, in order of preference."""


def fetch_source(cache: Cache, source: PinnedSource) -> Path:
    """Return the cached path of `source`, downloading it from the first available mirror on a cache miss."""
    download_directory = cache.directory / "downloads"
    for mirror in source:
        if _has_sha256(download_directory / mirror.filename, mirror.sha256):
            return download_directory / mirror.filename
    # Use the system trust store: Python's own is empty on macOS, and lacks corporate root certificates.
    truststore.inject_into_ssl()
    for mirror in source[:-1]:
        with suppress(MirrorUnavailableError):
            return _download_and_verify(cache, mirror, download_directory)
    return _download_and_verify(cache, source[-1], download_directory)


def download_from_base_url(base_url: str, destination: Path) -> None:
    download_url(base_url + destination.name, destination)


def download_url(url: str, destination: Path) -> None:
    request = urllib.request.Request(url, headers={"User-Agent": "melon-drop"})
    try:
        with (
            urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response,
            destination.open("wb") as file,
        ):
            shutil.copyfileobj(response, file)
    except (OSError, http.client.HTTPException) as error:
        raise create_download_error(destination.name, error) from error


def create_download_error(filename: str, cause: object) -> BuildError:
    return BuildError(f"Could not download {filename} ({cause}): check the network and run the build again.")


def _download_and_verify(cache: Cache, mirror: Mirror, download_directory: Path) -> Path:
    with cache.create_temp_directory() as temp_directory:
        temp_path = temp_directory / mirror.filename
        mirror.download_to(temp_path)
        if not _has_sha256(temp_path, mirror.sha256):
            raise BuildError(
                f"{mirror.filename} has the wrong SHA-256 (expected {mirror.sha256}) and was discarded: "
                "run the build again, and check your proxy or mirror if the error persists."
            )
        print(f"  downloaded {mirror.filename}", flush=True)
        download_directory.mkdir(exist_ok=True)
        return temp_path.replace(download_directory / mirror.filename)


def _has_sha256(path: Path, expected_sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == expected_sha256
