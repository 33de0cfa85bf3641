"""A texture atlas of every sprite, each rasterised from SVG at the display's scale on first use."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from math import ceil

import pygame
from pygame._render import Renderer, Texture

from game.rendering import svg_assets
from game.rendering.svg_assets import (
    BIRD_NAMES,
    BIRD_SIZE,
    FACE_VIEW_BOX,
    FULL_VIEW_BOX,
    GLYPH_VIEW_BOX,
    ICON_VIEW_BOX,
    VIEW_BOX_SIZE,
    MarkupBuilder,
    SpriteKey,
    SpriteSource,
    ViewBox,
)
from game.rendering.view_geometry import create_view_geometry
from game.rendering.window import BLEND_MODE_ALPHA
from game.rules.parameters import Rules

MAX_TEXTURE_SIZE = 4096  # pixels per side: the lowest texture size limit among phone GPUs
FRUIT_EXPRESSIONS = ("falling", "squeezed", "merged", "worried", "blink")
BIRD_EXPRESSIONS = ("happy", "falling", "merged", "worried", "blink")
MAX_GLYPH_SCALE = 2.5  # glyphs are rasterised at this scale, so that enlarged text stays sharp
_PADDING_PIXELS = 2  # between sprites, so that filtering a rotated sprite samples no adjacent one
# The side length, in world units, at which each icon is rasterised.
_ICON_SIZES = {"disc": 70, "ring": 150, "halo": 80, "cross": 40, "star": 32, "droplet": 24}
_ICON_SIZES |= {"rays": 200, "confetti": 20, "crown": 80, "slice": 50, "chain-star": 40}
_ICON_SIZES |= dict.fromkeys(("boater", "sailor", "flower", "bobble", "aerial", "party"), 46)
# Sprites are rasterised in horizontal bands of about this many pixels, each taking a few milliseconds.
# A watermelon in one piece would allocate megabytes, and WebAssembly memory never shrinks.
BAND_PIXELS = 50_000


def get_badge_radius(fruit_radius: float) -> float:
    """Return the radius, in world units, of the number badge on a fruit of `fruit_radius`."""
    return 8.5 + fruit_radius / 9


def rasterise_rows(
    markup: str, view_box: ViewBox, size: tuple[int, int], first_row: int, row_count: int
) -> pygame.Surface:
    """Return `row_count` rows, from `first_row`, of `view_box` in `markup` rasterised at `size` pixels."""
    left, top, width, height = view_box
    row_height = height / size[1]
    band_view_box = f"{left} {top + first_row * row_height} {width} {row_count * row_height}"
    svg = f'<svg width="{size[0]}" height="{row_count}" viewBox="{band_view_box}">{markup}</svg>'
    return pygame.image.load(BytesIO(svg.encode()), "svg")


class TextureAtlas(dict[SpriteKey, pygame.Rect]):
    """Maps a sprite key to its rect in `texture`. Looking up a missing key rasterises that sprite.

    The keys are:
    - `("fruit", tier)`: the body with the happy face
    - `("body", tier)`: the body without a face
    - `(expression, tier)`: a face without the body
    - `("number", tier)`: the badge that shows `tier + 1`
    - `("twin", tier)`: the ring around a fruit of the held tier
    - `(bird_name, expression)` and `(bird_name, "wing")`
    - `("core", expression)`, on a planet
    - `"line"` (the danger line), `"gradient"` (its glow) and `"guide"` (the aim guide)
    - a glyph name or an icon name
    """

    def __init__(self, renderer: Renderer, rules: Rules, scale: float) -> None:
        """`scale` is in pixels per world unit. It is reduced until the atlas fits `MAX_TEXTURE_SIZE`."""
        super().__init__()
        self._sources: dict[SpriteKey, tuple[ViewBox, MarkupBuilder]] = {}
        sprite_sizes: dict[SpriteKey, tuple[float, float]] = {}
        for key, view_box, world_scale, build_markup in _iter_sprite_sources(rules):
            self._sources[key] = view_box, build_markup
            sprite_sizes[key] = view_box[2] * world_scale, view_box[3] * world_scale
        self._sprite_rects, texture_size = _pack_sprites(sprite_sizes, scale)
        while max(texture_size) > MAX_TEXTURE_SIZE:
            scale *= 0.95
            self._sprite_rects, texture_size = _pack_sprites(sprite_sizes, scale)
        # A stack with the widest sprite on top, so that the slowest ones are rasterised before play starts.
        self._pending_keys = sorted(sprite_sizes, key=sprite_sizes.__getitem__)
        self._rasterised_row_counts: dict[SpriteKey, int] = {}
        self.texture = Texture(renderer, texture_size, depth=32)
        self.texture.blend_mode = BLEND_MODE_ALPHA

    def __missing__(self, key: SpriteKey) -> pygame.Rect:
        while key not in self:
            self._rasterise_band(key)
        return self[key]

    def rasterise_pending(self) -> bool:
        """Rasterise about one band of the unused sprites, so that a later merge does not stall a frame.

        Return whether any sprite is still pending.
        """
        pixel_count = 0
        while self._pending_keys and pixel_count < BAND_PIXELS / 2:
            if self._pending_keys[-1] in self:
                self._pending_keys.pop()
            else:
                pixel_count += self._rasterise_band(self._pending_keys[-1])
        return bool(self._pending_keys)

    def _rasterise_band(self, key: SpriteKey) -> int:
        """Rasterise the next band of the sprite `key` into `texture`, and return the band's pixel count."""
        rect, first_row = self._sprite_rects[key], self._rasterised_row_counts.get(key, 0)
        row_count = min(rect.height - first_row, ceil(BAND_PIXELS / rect.width))
        view_box, build_markup = self._sources[key]
        band = rasterise_rows(build_markup(), view_box, rect.size, first_row, row_count)
        # A tuple, because given a `Rect`, pygame-ce 2.5's `Texture.update` reads an uninitialised size and
        # may write at the texture's origin.
        band_area = rect.x, rect.y + first_row, rect.width, row_count
        self.texture.update(band, band_area)
        self._rasterised_row_counts[key] = first_row + row_count
        if first_row + row_count == rect.height:
            self[key] = rect
        return row_count * rect.width


def _iter_sprite_sources(rules: Rules) -> Iterator[SpriteSource]:
    """Yield each sprite's key, view box, scale from SVG units to world units, and markup builder."""
    asset_names = rules.fruit_names + svg_assets.STONE_NAMES
    for tier, radius in enumerate(rules.radii):
        scale, build_fruit = radius / 100, partial(svg_assets.build_layer_markup, asset_names[tier])
        yield ("body", tier), FULL_VIEW_BOX, scale, partial(build_fruit, "body")
        yield ("fruit", tier), FULL_VIEW_BOX, scale, partial(build_fruit, "body", "happy")
        for expression in FRUIT_EXPRESSIONS:
            yield (expression, tier), FACE_VIEW_BOX, scale, partial(build_fruit, expression)
    for bird_name in BIRD_NAMES:
        scale, build_bird = BIRD_SIZE / VIEW_BOX_SIZE, partial(svg_assets.build_bird_markup, bird_name)
        for expression in BIRD_EXPRESSIONS:
            yield (bird_name, expression), FULL_VIEW_BOX, scale, partial(build_bird, "body", expression)
        yield (bird_name, "wing"), FULL_VIEW_BOX, scale, partial(build_bird, "wing")
    for name in svg_assets.GLYPH_NAMES:
        yield name, GLYPH_VIEW_BOX, MAX_GLYPH_SCALE, partial(svg_assets.build_glyph_markup, name)
    for name, size in _ICON_SIZES.items():
        yield name, ICON_VIEW_BOX, size / 20, partial(svg_assets.get_icon_markup, name)
    yield from create_view_geometry(rules).iter_sprite_sources()
    yield "guide", (0, 0, 6, rules.spawn_y), 1, partial(svg_assets.build_guide_markup, rules.spawn_y)
    for tier, radius in enumerate(rules.radii[: len(rules.fruit_names)]):
        build_badge = partial(svg_assets.build_number_badge_markup, tier + 1)
        yield ("number", tier), ICON_VIEW_BOX, get_badge_radius(radius) / 10, build_badge
        if tier < rules.drop_parameters.tier_count:
            half_size = radius + svg_assets.TWIN_RING_MARGIN
            view_box = -half_size, -half_size, 2 * half_size, 2 * half_size
            yield ("twin", tier), view_box, 1, partial(svg_assets.build_twin_ring_markup, radius)


def _pack_sprites(
    sprite_sizes: dict[SpriteKey, tuple[float, float]], scale: float
) -> tuple[dict[SpriteKey, pygame.Rect], tuple[int, int]]:
    """Pack the sprites into rows, tallest first. Return each one's rect and the texture size, in pixels."""
    texture_width = min(MAX_TEXTURE_SIZE, ceil(1000 * scale))
    rects = {}
    x = y = row_height = 0
    for key, (width, height) in sorted(sprite_sizes.items(), key=lambda item: -item[1][1]):
        rect = pygame.Rect(x, y, ceil(width * scale), ceil(height * scale))
        if rect.right > texture_width:
            x, y, row_height = 0, y + row_height + _PADDING_PIXELS, 0
            rect.topleft = x, y
        rects[key] = rect
        x, row_height = rect.right + _PADDING_PIXELS, max(row_height, rect.height)
    return rects, (texture_width, y + row_height)
