"""Renders scenes to surfaces with SDL's software renderer, for tests that check pixels."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import pygame

from game.rendering.renderer import CanvasRenderer


@contextmanager
def open_canvas():
    """Yield a `CanvasRenderer` on the dummy video driver, and release its textures before its window."""
    with patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        canvas = CanvasRenderer()
        try:
            yield canvas
        finally:
            canvas.release_gpu_resources()


def get_software_renderer(canvas):
    return canvas._render_window.get_renderer(is_accelerated=False)


def render_scene(canvas, scene, display_config):
    """Draw `scene` with `display_config`, and return the canvas's pixels as a surface."""
    canvas.set_display_config(display_config._replace(is_accelerated=False))
    canvas.draw_scene(scene)
    return read_pixels(canvas)


def read_pixels(canvas):
    renderer, surface = get_software_renderer(canvas), pygame.Surface(canvas.window.size)
    scale, renderer.scale = renderer.scale, (1, 1)  # `to_surface` multiplies its area by the scale
    renderer.to_surface(surface, surface.get_rect())
    renderer.scale = scale
    return surface
