"""`CanvasRenderer` on SDL's software renderer: the canvas width, and when the atlas is rebuilt."""

import pygame
import pytest

from game.rendering.renderer import CanvasRenderer, DisplayConfig
from game.rendering.scene import Scene
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.game import Game


@pytest.fixture(autouse=True)
def use_dummy_video_driver(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def render_frame(*display_configs):
    """Draw one frame with each of `display_configs`, and return the last frame's width and pixels."""
    canvas, scene = CanvasRenderer(), Scene(Game.from_config(GameConfig(CLASSIC, 1)))
    for display_config in display_configs:
        canvas.set_display_config(display_config)
        canvas.draw_scene(scene)
    # Without a surface argument, `to_surface` allocates one of the scaled size and writes past its end.
    canvas._render_window.get_renderer(is_accelerated=False).scale = 1, 1
    surface = pygame.Surface(canvas.window.size)
    canvas._render_window.get_renderer(is_accelerated=False).to_surface(surface, surface.get_rect())
    canvas.release_gpu_resources()  # otherwise the atlas texture would outlive its window
    return surface.width, pygame.image.tobytes(surface, "RGB")


def test_min_width_pixels_resizes_canvas_and_rebuilds_atlas_on_next_frame():
    small_config = DisplayConfig(width=200, is_accelerated=False)
    large_config = small_config._replace(min_width_pixels=900)
    assert render_frame(small_config, large_config) == render_frame(large_config)
    assert render_frame(large_config)[0] == 900
    assert render_frame(large_config, small_config)[0] == 200
