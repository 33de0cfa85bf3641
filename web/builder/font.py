"""Subsets the page's font to the characters in use, and embeds it in a style sheet."""

import base64
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from .bundler import Bundler
from .cache import Cache
from .paths import PAGE_DIRECTORY

# Each font file, and the range of CSS `font-weight` values that it covers.
WEIGHT_RANGES = {"fredoka-latin-500-normal.woff": "100 600", "fredoka-latin-600-normal.woff": "601 900"}
# Characters in text generated at run time: dates, numbers and pasted links.
_RUNTIME_CHARACTERS = "".join(map(chr, range(32, 127))) + "\u00a0"
_FIRST_CJK_CHARACTER = "\u2e80"


def collect_used_characters() -> str:
    paths = [*PAGE_DIRECTORY.rglob("*.html"), *PAGE_DIRECTORY.rglob("strings/**/*.json")]
    text = _RUNTIME_CHARACTERS + "".join(path.read_text(encoding="utf-8") for path in paths)
    return "".join(sorted(character for character in set(text) if character < _FIRST_CJK_CHARACTER))


def build_font_css(cache: Cache, bundler: Bundler) -> str:
    font_directory = bundler.node_modules / "@fontsource" / "fredoka" / "files"
    characters = collect_used_characters()

    def format_font_face(filename: str) -> str:
        encoded_font = base64.b64encode(_subset_font(font_directory / filename, characters)).decode()
        return (
            f"@font-face{{font-family:Fredoka;font-weight:{WEIGHT_RANGES[filename]};"
            f"src:url(data:font/woff;base64,{encoded_font})}}"
        )

    def write_css(output_directory: Path) -> None:
        (output_directory / "font.css").write_text("".join(map(format_font_face, WEIGHT_RANGES)))

    inputs = [*(font_directory / filename for filename in WEIGHT_RANGES), characters, version("fonttools")]
    return (cache.run_step("font", inputs, write_css, "Subsetting the font") / "font.css").read_text()


def _subset_font(font_path: Path, characters: str) -> bytes:
    from fontTools import subset, ttLib  # Imported lazily: it is slow, and most builds hit the cache.

    font, buffer = ttLib.TTFont(font_path, recalcTimestamp=False), BytesIO()
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.save(buffer)
    return buffer.getvalue()
