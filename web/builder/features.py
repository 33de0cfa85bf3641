"""Packs each lazily loaded feature: its bytecode and art, and its markup, styles, strings and script."""

import json
from dataclasses import dataclass
from pathlib import Path

from .archives import Files, create_tar
from .bundler import Bundler
from .cache import Cache
from .catalogues import Catalogues
from .compressed_assets import CompressedAsset, compress_asset
from .paths import PAGE_DIRECTORY


@dataclass(frozen=True)
class PackedFeature:
    asset: CompressedAsset
    script: str  # empty if the feature has no script.js


def pack_feature(cache: Cache, bundler: Bundler, name: str, game_files: Files) -> PackedFeature:
    """`game_files` are the feature's entry in `GameArchive.feature_files`."""
    directory = PAGE_DIRECTORY / "features" / name
    files = {
        **game_files,
        **{f"page/strings/{code}.json": text.encode() for code, text in _merge_catalogues(directory).items()},
        "page/template.html": b"".join(path.read_bytes() for path in sorted(directory.glob("*.html"))),
        "page/style.css": bundler.bundle_file(directory / "style.css").encode(),
    }
    script = ""
    if (entry_point := directory / "script.js").exists():
        # runtime/feature-loader.js reads the exports from this global.
        script = bundler.bundle_file(entry_point, "--global-name=featureScript")
        files["page/script.js"] = script.encode()
    asset = compress_asset(cache, f"feature-{name}", "tar", create_tar(files), is_lazy=True)
    return PackedFeature(asset, script)


def _merge_catalogues(directory: Path) -> dict[str, str]:
    """Return JSON for each language, from its files anywhere under `directory`/strings."""
    catalogues: Catalogues = {}
    for path in sorted(directory.glob("strings/**/*.json")):
        catalogues.setdefault(path.stem, {}).update(json.loads(path.read_bytes()))
    return {language: json.dumps(strings, ensure_ascii=False) for language, strings in catalogues.items()}
