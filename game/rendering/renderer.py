"""Renders a `Scene` to the window, and manages the canvas resolution and the GPU resources."""

from collections.abc import Callable
from io import BytesIO
from math import ceil
from typing import NamedTuple

import pygame
from pygame._render import Renderer, Texture

from game.rendering.arena_textures import ArenaTextures
from game.rendering.atlas import TextureAtlas
from game.rendering.opponent_view import BowlPlacement, OpponentView
from game.rendering.scene import Scene
from game.rendering.sprite_batch import SpriteBatch, get_scene_size
from game.rendering.view_geometry import create_view_geometry
from game.rendering.window import RenderWindow
from game.rules.arena import Arena
from game.rules.parameters import Rules

MAX_PIXEL_RATIO = 2  # a device pixel ratio of 3 looks barely sharper and doubles the cost of a frame
SOFTWARE_MAX_WIDTH = 400  # in pixels: the canvas width limit without GPU acceleration
# Debounces resizing: the old atlas is drawn stretched until the scale is stable for this many frames.
_ATLAS_REBUILD_DELAY_FRAMES = 8
_FIRST_BOWL = BowlPlacement(1, 0, 0)
_BACKGROUND_COLOURS = {False: (255, 236, 207), True: (42, 31, 61)}  # by `DisplayConfig.is_dark`


class DisplayConfig(NamedTuple):
    """The host's display properties, which determine the canvas size and background."""

    width: float = 468  # in CSS pixels
    pixel_ratio: float = 1  # device pixels per CSS pixel
    is_dark: bool = False
    is_accelerated: bool = True
    is_transparent: bool = False  # if true, the host draws the bowl and the background behind the canvas
    min_width_pixels: int = 0  # for screenshots: a minimum canvas width that applies to the next frame
    second_bowl: BowlPlacement | None = None  # of a ghost or an opponent
    palette: tuple[str, ...] = ()  # the theme's colours for the bowl and the arena

    @property
    def canvas_extension(self) -> tuple[float, float]:
        """The width and height that `second_bowl` adds to the canvas, as fractions of the scene's."""
        if self.second_bowl is None:
            return 0, 0
        scale, left, bottom = self.second_bowl
        return max(0, round(left + scale - 1, 6)), max(0, round(bottom + scale - 1, 6))


def get_bowl_height_fraction(rules: Rules) -> float:
    """Return the bowl image's height as a fraction of the scene's. Their bottom edges are aligned."""
    view = create_view_geometry(rules)
    return view.image_height / view.scene_size[1]


def get_layout_rules(rules: Rules) -> Rules:
    """Return `rules` without the values that affect neither the atlas nor the bowl's image."""
    return rules._replace(arena=Arena(), vanishing_tier=None)


class CanvasRenderer:
    """Draws scenes, and rebuilds the atlas when the rules or the `DisplayConfig` require it."""

    def __init__(self, window: RenderWindow | None = None) -> None:
        self._render_window = window or RenderWindow()
        self.window = self._render_window.sdl_window
        self._display_config = DisplayConfig()
        self._batch: SpriteBatch | None = None
        self._second_batch: SpriteBatch | None = None
        self._bowl_texture: Texture | None = None
        self._applied_config: tuple[Rules, DisplayConfig] | None = None
        self._rules_pair: tuple[Rules, Rules] | None = None  # the last drawn rules, and their layout rules
        self._scale = self._atlas_scale = 0.0  # pixels per world unit, of the canvas and of the atlas
        self._frames_until_atlas_rebuild = 0

    def set_display_config(self, display_config: DisplayConfig) -> None:
        self._display_config = display_config

    def release_gpu_resources(self) -> None:
        """Release the textures and the renderer, as after a lost GPU context. `draw_scene` recreates them.

        Textures are released first, because destroying a renderer invalidates its textures.
        """
        self._discard_batches()
        self._bowl_texture = self._applied_config = None
        self._render_window.release_renderer()

    def draw_scene(self, scene: Scene, opponent: OpponentView | None = None) -> None:
        rules = scene.game.rules
        if not self._rules_pair or self._rules_pair[0] is not rules:
            self._rules_pair = rules, get_layout_rules(rules)
        renderer, batch = self._prepare_frame(self._rules_pair[1])
        renderer.clear()
        second_bowl = self._display_config.second_bowl if opponent or scene.ghost_game else None
        if self._bowl_texture:
            for placement in filter(None, (_FIRST_BOWL, second_bowl)):
                self._draw_bowl(self._bowl_texture, rules, placement)
        scene.draw(batch)
        if second_bowl:
            draw = opponent.scene.draw if opponent else scene.draw_ghost
            self._draw_second_scene(renderer, batch, rules, second_bowl, draw)
            if opponent:
                opponent.effects.draw(batch)
        renderer.present()

    def run_deferred_work(self, scene: Scene, opponent: OpponentView | None = None) -> bool:
        """Count down to a scheduled atlas rebuild, or else rasterise some pending sprites.

        Return whether work remains for another frame.
        """
        if self._frames_until_atlas_rebuild:
            self._frames_until_atlas_rebuild -= 1
            if not self._frames_until_atlas_rebuild:
                self._discard_batches()
                self.draw_scene(scene, opponent)
            return True
        return self._batch is not None and self._batch.atlas.rasterise_pending()

    def _create_batch(
        self, renderer: Renderer, rules: Rules, scale: float, canvas_offset: tuple[float, float]
    ) -> SpriteBatch:
        arena_textures = ArenaTextures(renderer, rules.width, scale, self._display_config.palette)
        return SpriteBatch(TextureAtlas(renderer, rules, scale), arena_textures, rules, canvas_offset)

    def _discard_batches(self) -> None:
        self._batch = self._second_batch = None

    def _get_canvas_offset(self, rules: Rules, placement: BowlPlacement) -> tuple[float, float]:
        """Return the top left corner of the scene at `placement`, in the first scene's world units."""
        width, height = get_scene_size(rules)
        top = 1 + self._display_config.canvas_extension[1] - placement.bottom - placement.scale
        return width * placement.left, height * top

    def _draw_bowl(self, texture: Texture, rules: Rules, placement: BowlPlacement) -> None:
        left, top = self._get_canvas_offset(rules, placement)
        width, height = (length * placement.scale for length in get_scene_size(rules))
        bowl_height = height * get_bowl_height_fraction(rules)
        texture.draw(None, (left, top + height - bowl_height, width, bowl_height))

    def _draw_second_scene(
        self,
        renderer: Renderer,
        first_batch: SpriteBatch,
        rules: Rules,
        placement: BowlPlacement,
        draw: Callable[[SpriteBatch], None],
    ) -> None:
        """Equal scenes share an atlas. A smaller one has its own, because downscaled sprites would alias."""
        scale = self._scale * placement.scale
        if self._second_batch is None:
            left, top = self._get_canvas_offset(rules, placement)
            offset = left / placement.scale, top / placement.scale
            if placement.scale == 1:
                self._second_batch = SpriteBatch(first_batch.atlas, first_batch.arena_textures, rules, offset)
            else:
                self._second_batch = self._create_batch(renderer, rules, scale, offset)
        first_batch.set_tint()  # each batch caches the tint of an atlas that they may share
        renderer.scale = scale, scale
        draw(self._second_batch)
        self._second_batch.set_tint()
        renderer.scale = self._scale, self._scale

    def _prepare_frame(self, rules: Rules) -> tuple[Renderer, SpriteBatch]:
        """Apply any change in `rules` or the display config, and create any missing GPU resources."""
        config = self._display_config
        renderer = self._render_window.get_renderer(is_accelerated=config.is_accelerated)
        if self._applied_config != (rules, config):
            old_rules, old_config = self._applied_config or (rules, config)
            if (
                old_rules != rules
                or old_config.second_bowl != config.second_bowl
                or old_config.palette != config.palette
            ):
                self._discard_batches()
            self._applied_config = rules, config
            self._resize_canvas(renderer, rules, config)
        if self._batch is None:
            self._atlas_scale, self._frames_until_atlas_rebuild = self._scale, 0
            width, height = get_scene_size(rules)
            canvas_offset = self._get_canvas_offset(rules, _FIRST_BOWL)
            self._batch = self._create_batch(renderer, rules, self._scale, canvas_offset)
            if not config.is_transparent:
                svg_file = BytesIO(create_view_geometry(rules).build_svg(config.palette).encode())
                scene_size_pixels = round(width * self._scale), ceil(height * self._scale)
                bowl_surface = pygame.image.load_sized_svg(svg_file, scene_size_pixels)
                self._bowl_texture = Texture.from_surface(renderer, bowl_surface)
        return renderer, self._batch

    def _resize_canvas(self, renderer: Renderer, rules: Rules, config: DisplayConfig) -> None:
        scene_width, scene_height = get_scene_size(rules)
        if config.is_accelerated:
            width_pixels = ceil(config.width * min(config.pixel_ratio, MAX_PIXEL_RATIO))
        else:
            width_pixels = ceil(min(config.width, SOFTWARE_MAX_WIDTH))
        width_pixels = max(16, width_pixels, config.min_width_pixels)
        self._scale = width_pixels / scene_width
        if width_pixels == config.min_width_pixels and self._scale != self._atlas_scale:
            self._discard_batches()
        extension_x, extension_y = config.canvas_extension
        height_pixels = ceil(scene_height * (1 + extension_y) * self._scale)
        self.window.size = round(width_pixels * (1 + extension_x)), height_pixels
        renderer.scale = self._scale, self._scale
        view_colour = create_view_geometry(rules).background_colour
        background_colour = (*(view_colour or _BACKGROUND_COLOURS[config.is_dark]), 255)
        renderer.draw_color = (0, 0, 0, 0) if config.is_transparent else background_colour
        is_atlas_stale = self._scale != self._atlas_scale
        self._frames_until_atlas_rebuild = _ATLAS_REBUILD_DELAY_FRAMES if is_atlas_stale else 0
