"""`TextureAtlas`: sprite packing, rasterising in bands, and the texture size limit."""

from itertools import combinations

import pygame
import pytest
from pygame._render import Renderer, Texture

from game.rendering.atlas import BAND_PIXELS, MAX_TEXTURE_SIZE, TextureAtlas
from game.rules.registry import SELECTABLE_MODES


@pytest.fixture
def renderer(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    window = pygame.Window(size=(32, 32))  # kept in a local because `Renderer` holds no reference to it
    yield Renderer(window, accelerated=0)


def create_rasterised_atlas(renderer, rules, scale):
    atlas = TextureAtlas(renderer, rules, scale)
    while atlas.rasterise_pending():
        pass
    return atlas


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_every_sprite_is_rasterised_into_a_non_overlapping_rect(renderer, rules):
    atlas = create_rasterised_atlas(renderer, rules, 0.6)
    assert {("fruit", rules.max_tier), ("worried", 0), "guide", "9"} < atlas.keys()
    assert not any(a.colliderect(b) for a, b in combinations(atlas.values(), 2))
    renderer.draw_color = 1, 2, 3, 255
    for key, rect in atlas.items():
        renderer.clear()
        atlas.texture.draw(rect, (0, 0, 32, 32))
        assert len(set(pygame.image.tobytes(renderer.to_surface(), "RGB"))) > 3, key


def test_large_sprite_is_rasterised_in_bands_without_seams(renderer, monkeypatch):
    load_image, band_sizes = pygame.image.load, []
    monkeypatch.setattr(
        "pygame.image.load", lambda *args: (band := load_image(*args), band_sizes.append(band.size))[0]
    )

    def render_watermelon():
        atlas, surface = TextureAtlas(renderer, SELECTABLE_MODES["classic"], 2), pygame.Surface((583, 583))
        rect = atlas["fruit", 10]
        target_texture = Texture(renderer, surface.size, target=True)
        renderer.target = target_texture
        atlas.texture.draw(rect, surface.get_rect())
        renderer.to_surface(surface, surface.get_rect())
        renderer.target = None
        return pygame.image.tobytes(surface, "RGB")

    banded_pixels = render_watermelon()
    assert max(width * height for width, height in band_sizes) < 1.1 * BAND_PIXELS
    monkeypatch.setattr("game.rendering.atlas.BAND_PIXELS", 10**9)
    assert len(set(banded_pixels)) > 100
    assert sum(abs(a - b) > 40 for a, b in zip(banded_pixels, render_watermelon(), strict=True)) < 100


def test_atlas_scales_sprites_down_to_fit_max_texture_size(renderer):
    atlas = TextureAtlas(renderer, SELECTABLE_MODES["classic"], 12)
    assert max(atlas.texture.width, atlas.texture.height) <= MAX_TEXTURE_SIZE
    assert atlas.texture.get_rect().contains(atlas["guide"])
    assert atlas["fruit", 10].width > 670
