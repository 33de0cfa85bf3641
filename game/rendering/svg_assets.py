"""SVG markup for every sprite: the files in `art/`, and the glyphs and plain icons defined here."""

import os
from collections.abc import Callable
from functools import cache
from math import tau

VIEW_BOX_SIZE = 260  # the side of a fruit's view box, in which the physics circle has radius 100
FULL_VIEW_BOX = (-VIEW_BOX_SIZE / 2, -VIEW_BOX_SIZE / 2, VIEW_BOX_SIZE, VIEW_BOX_SIZE)
ICON_VIEW_BOX = (-10, -10, 20, 20)
FACE_VIEW_BOX = (-72, -57, 144, 134)
GLYPH_VIEW_BOX = (0, 0, 20, 26)
BIRD_SIZE = 78  # the side of the bird's sprite, in world units
STONE_NAMES = "pebble", "stone", "boulder"  # the art of the tiers after the fruit, from the smallest
BIRD_NAMES = "bird", "rival"  # by player index
_RIVAL_COLOUR_MAP = {
    "#a5e4ff": "#ffd9e8",
    "#6cc4fa": "#ffa0c4",
    "#4aa3ee": "#f57aaa",
    "#3d8fe0": "#e85c96",
    "#1f5aa0": "#a82a62",
}
# How far bowl.svg extends beyond the interior, in world units: at each side, below the floor, above the rim.
WALL_THICKNESS = 14
BASE_HEIGHT = 24
LIP_HEIGHT = 10
LINE_THICKNESS = 8  # of the danger line, in world units
LINE_OUTLINE_COLOUR = "#b9604c"  # has a contrast ratio of at least 3:1 on the light and dark backgrounds
TWIN_RING_MARGIN = 6  # world units from a fruit's physics circle to the edge of its twin ring's sprite

type ViewBox = tuple[float, float, float, float]  # left, top, width, height, in SVG units
type SpriteKey = str | tuple[str, int | str]
type MarkupBuilder = Callable[[], str]
type SpriteSource = tuple[SpriteKey, ViewBox, float, MarkupBuilder]  # the float is world units per SVG unit

# Glyphs as stroked SVG paths, so that the canvas needs no font.
_GLYPH_PATHS = {
    "0": "M10 5c-6.5 0-6.5 16 0 16s6.5-16 0-16z",
    "1": "M7 8l4-3v16",
    "2": "M5.5 8.5c1-5 10-4.5 9 1c-.5 3-6 7-9 11.5h9.5",
    "3": "M6 6.5c6-4.5 12 4 3.5 6c9 1 4 12.5-4 7",
    "4": "M13 21V5L5 16.5h10.5",
    "5": "M14 5H7l-1 7c11-3.5 11.5 13-.5 8",
    "6": "M13 5C3 6 3.5 21 10 21c7 0 6-13-4.5-7.5",
    "7": "M5.5 5h9L8.5 21",
    "8": "M10 12c-6-1-5-7 0-7s6 6 0 7c-7 1-6 9 0 9s7-8 0-9z",
    "9": "M7 21C17 20 16.5 5 10 5C3 5 4 18 14.5 12.5",
    "+": "M10 8.5v9M5.5 13h9",
    ".": "M10 20.9v.1",
    "z": "M6 10h8l-8 9h8",
}
GLYPH_NAMES = tuple(_GLYPH_PATHS)

# These icons are white so that `set_tint` can give them any colour. Their view box is -10 to 10 on each axis.
_ICON_MARKUP = {
    "disc": '<circle r="9.5" fill="#fff"/>',
    "ring": '<circle r="9.3" fill="none" stroke="#fff" stroke-width=".7"/>',
    "halo": '<circle r="9.3" fill="none" stroke="#fff" stroke-width=".85" stroke-dasharray="2.3 1.35"/>',
    "rays": '<radialGradient id="fade" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="9.8">'
    '<stop offset="45%" stop-color="#fff"/><stop offset="100%" stop-color="#fff" stop-opacity="0"/>'
    '</radialGradient><path fill="url(#fade)" d="M-1.4-9.9h2.8L-1.4 9.9h2.8zM-9.9-1.4v2.8L9.9-1.4v2.8z'
    "M3.7-9.3l2.5 1.4L-6.2 7.9l2.5 1.4zM-3.7-9.3l-2.5 1.4L6.2 7.9l-2.5 1.4z"
    'M9.3-3.7l-1.4-2.5L-7.9 6.2l-1.4-2.5zM-9.3-3.7l1.4-2.5L7.9 6.2l1.4-2.5z"/>',
    "gradient": '<linearGradient id="fade" gradientUnits="userSpaceOnUse" x1="0" y1="-10" x2="0" y2="10">'
    '<stop offset="0%" stop-color="#fff"/><stop offset="100%" stop-color="#fff" stop-opacity="0"/>'
    '</linearGradient><path fill="url(#fade)" d="M-10-10h20v20h-20z"/>',
    "ring-gradient": '<radialGradient id="fade" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="9.8">'
    '<stop offset="55%" stop-color="#fff" stop-opacity="0"/><stop offset="100%" stop-color="#fff"/>'
    '</radialGradient><circle r="9.8" fill="url(#fade)"/>',
    "confetti": '<rect x="-8" y="-4.5" width="16" height="9" rx="2" fill="#fff"/>',
    "cross": '<path d="M-6-6L6 6M6-6L-6 6" stroke="#fff" stroke-width="4" stroke-linecap="round"/>',
    "star": '<path d="M0-9.5Q1.5-1.5 9.5 0Q1.5 1.5 0 9.5Q-1.5 1.5-9.5 0Q-1.5-1.5 0-9.5z" fill="#fff"/>',
    "droplet": '<path d="M0-9.5C3-4 6-1 6 3.5a6 6 0 0 1-12 0C-6-1-3-4 0-9.5z" fill="#fff"/>',
}


def get_asset_path(asset_name: str) -> str:
    return os.path.join(os.path.dirname(__file__), "art", f"{asset_name}.svg")


def _read_markup(asset_name: str) -> str:
    """Return the contents of the file's root `<svg>` element."""
    with open(get_asset_path(asset_name), "rb") as file:
        return file.read().decode().replace("</svg>", "").partition(">")[2]


@cache
def read_layers(asset_name: str) -> dict[str, str]:
    """Return the markup of each `<g id="...">` layer by id, prefixed with the file's gradient definitions."""
    gradients, *groups = _read_markup(asset_name).split('<g id="')
    return {group.partition('"')[0]: f"{gradients}<g>{group.partition('>')[2]}" for group in groups}


def build_layer_markup(asset_name: str, *layer_names: str) -> str:
    return "".join(read_layers(asset_name)[layer_name] for layer_name in layer_names)


def build_bird_markup(bird_name: str, *layer_names: str) -> str:
    """Return the layers `layer_names` of bird.svg, recoloured from blue to pink if `bird_name` is "rival"."""
    markup = build_layer_markup("bird", *layer_names)
    if bird_name == "rival":
        for source_colour, rival_colour in _RIVAL_COLOUR_MAP.items():
            markup = markup.replace(source_colour, rival_colour)
    return markup


def build_glyph_markup(character: str) -> str:
    """Return the glyph for `character` as a white stroke over a wider brown outline."""
    prefix = f'<path d="{_GLYPH_PATHS[character]}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return f'{prefix} stroke="#5a2617" stroke-width="7.5"/>{prefix} stroke="#fff" stroke-width="3.6"/>'


def get_icon_markup(icon_name: str) -> str:
    """Return the white icon `icon_name` from `_ICON_MARKUP`, or else the coloured one from `art/`."""
    return _ICON_MARKUP.get(icon_name) or _read_markup(icon_name)


def build_danger_line_markup(length: int) -> str:
    """Return a bar with diagonal stripes and an outline, in a view box of `length` by `LINE_THICKNESS`."""
    stripes = "".join(f"M{x} 7l6-6h10l-6 6z" for x in range(length % 20 // 2 + 2, length - 16, 20))
    return (
        f'<path d="M0 1h{length}v6H0z" fill="#fff3e0"/><path d="{stripes}" fill="#e0705a"/>'
        f'<path d="M0 1h{length}M0 7h{length}" stroke="{LINE_OUTLINE_COLOUR}" stroke-width="1.6"/>'
    )


def build_danger_ring_markup(radius: int) -> str:
    """Return the danger line as a striped circle of `radius` around the origin."""
    prefix, stripe_length = f'<circle r="{radius}" fill="none"', tau * radius / 120
    return (
        f'{prefix} stroke="{LINE_OUTLINE_COLOUR}" stroke-width="{LINE_THICKNESS + 1}"/>'
        f'{prefix} stroke="#fff3e0" stroke-width="6"/>'
        f'{prefix} stroke="#e0705a" stroke-width="6" stroke-dasharray="{stripe_length} {stripe_length}"/>'
    )


def build_guide_markup(length: int) -> str:
    """Return a vertical line of white dots, centred in a view box of 6 by `length`."""
    path = "".join(f"M3 {y}v.1" for y in range(6, length, 12))
    return f'<path d="{path}" stroke="#fff" stroke-width="3.6" stroke-linecap="round"/>'


def build_twin_ring_markup(radius: int) -> str:
    """Return a ring around a fruit of `radius`: white with dark edges, so that it shows on any background."""
    prefix = f'<circle r="{radius + 2.4}" fill="none"'
    return (
        f'{prefix} stroke="#2f6cb3" stroke-width="4.8" opacity=".7"/>'
        f'{prefix} stroke="#fff" stroke-width="2.4" opacity=".85"/>'
    )


def build_number_badge_markup(number: int) -> str:
    """Return `number`, of one or two digits, in white on a dark disc. The view box is that of an icon."""
    digits = str(number)
    scale = 0.7 if len(digits) == 1 else 0.56
    markup = '<circle r="9.2" fill="#3a2230" stroke="#fff" stroke-width="1"/>'
    for index, digit in enumerate(digits):
        offset_x = 11 * index - 5.5 * (len(digits) - 1) - 10
        markup += (
            f'<path d="{_GLYPH_PATHS[digit]}" transform="scale({scale}) translate({offset_x} -13)" '
            'fill="none" stroke="#fff" stroke-width="3.2" stroke-linecap="round" stroke-linejoin="round"/>'
        )
    return markup
