"""Reads the output of the last build, which `./build.sh test` runs before pytest."""

import io
import lzma
import tarfile

from tests.support.page_sources import FEATURE_DIRECTORIES
from web.builder.paths import ROOT

DIST = ROOT / "dist"
SITE = DIST / "web"
ASSET_ROLES = ["runtime", "image", "game"]


def get_asset_path(role):
    (path,) = SITE.glob(f"{role}-*.bin")
    return path


def decompress_asset(role):
    return lzma.decompress(get_asset_path(role).read_bytes())


def extract_tar(tar):
    with tarfile.open(fileobj=io.BytesIO(tar)) as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def extract_game_files():
    """Return the files of the game and of every feature."""
    roles = ["game", *(f"feature-{name}" for name in FEATURE_DIRECTORIES)]
    return {path: data for role in roles for path, data in extract_tar(decompress_asset(role)).items()}
