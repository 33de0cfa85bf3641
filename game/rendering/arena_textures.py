"""The textures of an arena's floor and obstacles.

They are outside the atlas, because the editor changes the arena in every frame of a drag.
"""

from math import ceil

from pygame._render import Renderer, Texture

from game.rendering.arena_svg import Drawing, build_floor_drawing, build_obstacle_drawing
from game.rendering.atlas import BAND_PIXELS, rasterise_rows
from game.rendering.bowl_svg import apply_palette
from game.rendering.svg_assets import ViewBox
from game.rendering.window import BLEND_MODE_ALPHA
from game.rules.arena import Arena, ObstacleKind

type ArenaSprite = tuple[Texture, ViewBox]


class ArenaTextures:
    """Holds the sprites of one arena. Obstacles of one kind and size share a sprite, whatever their pose."""

    def __init__(self, renderer: Renderer, bowl_width: int, scale: float, palette: tuple[str, ...]) -> None:
        """`scale` is in pixels per world unit, and `palette` is the theme's."""
        self.floor_sprite: ArenaSprite | None = None
        self.obstacle_sprites: dict[tuple[ObstacleKind, int], ArenaSprite] = {}  # by kind and size
        self._renderer = renderer
        self._bowl_width = bowl_width
        self._scale = scale
        self._palette = palette
        self._arena = Arena()

    def set_arena(self, arena: Arena) -> None:
        """Rasterise the sprites that `arena` adds, and release those that it does not use."""
        if arena is self._arena:
            return
        if arena.floor != self._arena.floor:
            self.floor_sprite = (
                self._create_sprite(build_floor_drawing(arena.floor, self._bowl_width))
                if arena.floor
                else None
            )
        self.obstacle_sprites = {
            key: self.obstacle_sprites.get(key) or self._create_sprite(build_obstacle_drawing(*key))
            for key in {(obstacle.kind, obstacle.size) for obstacle in arena.obstacles}
        }
        self._arena = arena

    def _create_sprite(self, drawing: Drawing) -> ArenaSprite:
        view_box, markup = drawing
        markup = apply_palette(markup, self._palette)
        width, height = size = ceil(view_box[2] * self._scale), ceil(view_box[3] * self._scale)
        texture = Texture(self._renderer, size, depth=32)
        texture.blend_mode = BLEND_MODE_ALPHA
        band_height = ceil(BAND_PIXELS / width)
        for first_row in range(0, height, band_height):
            row_count = min(band_height, height - first_row)
            band = rasterise_rows(markup, view_box, size, first_row, row_count)
            texture.update(band, (0, first_row, width, row_count))
        return texture, view_box
