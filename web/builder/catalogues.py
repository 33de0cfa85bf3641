"""Splits the catalogues: the page has the loading screen's strings, and downloads one whole catalogue."""

import json
import re

from .archives import read_tree
from .cache import Cache
from .compressed_assets import CompressedAsset, compress_asset
from .paths import PAGE_DIRECTORY

type Catalogues = dict[str, dict[str, str]]
"""Strings by key, for each language."""


def read_catalogues() -> Catalogues:
    files = read_tree(PAGE_DIRECTORY / "strings")
    return {name.removesuffix(".json"): json.loads(data) for name, data in files.items()}


def format_loading_catalogues(catalogues: Catalogues) -> str:
    """Return JSON with the error messages, and the strings that the template uses outside its dialogs."""
    markup = (PAGE_DIRECTORY / "template.html").read_text(encoding="utf-8").partition("</main>")[0]
    keys = set(re.findall('data-(?:text|label)="([^"]+)"', markup))
    return _format_json(
        {
            language: {key: text for key, text in strings.items() if key in keys or key.startswith("error.")}
            for language, strings in catalogues.items()
        }
    )


def build_catalogue_assets(cache: Cache, catalogues: Catalogues) -> list[CompressedAsset]:
    return [
        compress_asset(cache, f"strings-{language}", "json", _format_json(strings).encode(), is_lazy=True)
        for language, strings in catalogues.items()
    ]


def _format_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
