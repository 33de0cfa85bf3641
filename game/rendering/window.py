"""The SDL window and its renderer.

This module imports no other game code, so the host can open the window before it imports the rest.
"""

import os

import pygame
from pygame._render import Renderer, Texture

BLEND_MODE_ALPHA = 1  # SDL_BLENDMODE_BLEND


class RenderWindow:
    def __init__(self) -> None:
        os.environ["SDL_RENDER_SCALE_QUALITY"] = "1"  # linear filtering, so rotated sprites are smooth
        os.environ["SDL_RENDER_BATCHING"] = "1"
        pygame.display.init()
        self.sdl_window = pygame.Window("Melon Drop", (16, 16))
        self._renderer: Renderer | None = None

    def get_renderer(self, *, is_accelerated: bool) -> Renderer:
        if self._renderer is None:
            self._renderer = Renderer(self.sdl_window, accelerated=-1 if is_accelerated else 0)
        return self._renderer

    def release_renderer(self) -> None:
        self._renderer = None

    def precompile_shaders(self) -> None:
        """Draw a blank texture, so that the GPU compiles its shaders while Python imports the game."""
        renderer = self.get_renderer(is_accelerated=True)
        blank_texture = Texture(renderer, (4, 4), depth=32)
        blank_texture.blend_mode = BLEND_MODE_ALPHA
        renderer.draw_color = 0, 0, 0, 0
        renderer.clear()
        blank_texture.draw((0, 0, 4, 4), (0, 0, 4, 4))
        renderer.present()
