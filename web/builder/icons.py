"""Renders the site's icons and its link preview image from the game's fruit SVGs."""

from importlib.metadata import version
from pathlib import Path

import resvg_py

from .cache import Cache
from .paths import GAME_DIRECTORY

BACKGROUND_COLOR = "#fff4dc"

# Filename: (size in pixels, fruit scale). An icon with a scale is one that the OS masks or makes opaque, so
# it gets padding and a background. With None, the fruit fills a transparent icon.
ICONS = {
    "favicon.png": (96, None),
    "icon-192.png": (192, None),
    "icon-512.png": (512, None),
    "icon-maskable.png": (512, 0.76),
    "icon-apple.png": (180, 0.88),
}

PREVIEW_FILENAME = "preview.png"
_PREVIEW_SIZE = 1200, 630
# (name, centre x, centre y, size, rotation in degrees). Some apps crop the image to its central square.
_PREVIEW_FRUIT = (
    ("pineapple", 232, 452, 400, -12),
    ("melon", 985, 432, 430, 10),
    ("watermelon", 602, 368, 600, 0),
    ("peach", 1120, 205, 230, 18),
    ("apple", 92, 232, 200, -16),
    ("orange", 862, 128, 160, 14),
    ("grape", 312, 168, 150, 12),
    ("strawberry", 182, 72, 110, -20),
    ("cherry", 1010, 66, 96, 22),
)
_ART_DIRECTORY = GAME_DIRECTORY / "rendering" / "art"


def build_icons(cache: Cache) -> Path:
    """Return a directory that contains each of `ICONS` and `PREVIEW_FILENAME`."""

    def write_icons(output_directory: Path) -> None:
        for filename, (size, scale) in ICONS.items():
            element = _format_fruit_element("watermelon", size / 2, size / 2, size * (scale or 1), 0)
            background = BACKGROUND_COLOR if scale else None
            (output_directory / filename).write_bytes(_render_png(size, size, element, background))
        elements = "".join(_format_fruit_element(*fruit) for fruit in _PREVIEW_FRUIT)
        preview = _render_png(*_PREVIEW_SIZE, elements, BACKGROUND_COLOR)
        (output_directory / PREVIEW_FILENAME).write_bytes(preview)

    svg_paths = [_ART_DIRECTORY / f"{name}.svg" for name, *_ in _PREVIEW_FRUIT]
    return cache.run_step("icons", [*svg_paths, version("resvg-py")], write_icons, "Rendering the icons")


def _format_fruit_element(name: str, x: float, y: float, size: float, degrees: float) -> str:
    bounds = f'x="{x - size / 2}" y="{y - size / 2}" width="{size}" height="{size}"'
    return f'<image href="{name}.svg" {bounds} transform="rotate({degrees} {x} {y})"/>'


def _render_png(width: int, height: int, elements: str, background: str | None) -> bytes:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{elements}</svg>'
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg, resources_dir=str(_ART_DIRECTORY), background=background, skip_system_fonts=True
        )
    )
