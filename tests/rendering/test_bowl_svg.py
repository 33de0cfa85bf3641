"""The bowl image: its geometry for each rule set, its colours for each theme, and its CSS value."""

from io import BytesIO

import pygame
import pytest

from game.rendering.bowl_svg import build_bowl_svg
from game.rendering.svg_assets import BASE_HEIGHT, LIP_HEIGHT, WALL_THICKNESS
from game.rendering.themes import THEMES
from game.rendering.view_geometry import build_bowl_css_image
from game.rules.registry import CLASSIC, LATEST_RULES

BOX_RULES = {mode: rules for mode, rules in LATEST_RULES.items() if not rules.planet}


def rasterise_bowl(rules, palette=()):
    size = rules.width + 2 * WALL_THICKNESS, rules.rim_y + LIP_HEIGHT + BASE_HEIGHT
    return pygame.image.load_sized_svg(BytesIO(build_bowl_svg(rules, palette).encode()), size)


@pytest.mark.parametrize("rules", BOX_RULES.values(), ids=BOX_RULES)
def test_drawn_walls_and_floor_match_the_physics_bounds(rules):
    opaque_mask, middle_y = pygame.mask.from_surface(rasterise_bowl(rules)), LIP_HEIGHT + rules.rim_y // 2
    interior_xs = [
        x - WALL_THICKNESS for x in range(opaque_mask.get_size()[0]) if not opaque_mask.get_at((x, middle_y))
    ]
    assert (interior_xs[0], interior_xs[-1] + 1) == (0, rules.width)
    base_ys = [
        y - LIP_HEIGHT
        for y in range(middle_y, opaque_mask.get_size()[1])
        if opaque_mask.get_at((rules.width // 2, y))
    ]
    assert (base_ys[0], base_ys[-1] + 1) == (rules.rim_y, rules.rim_y + BASE_HEIGHT)


def test_each_theme_has_distinct_wall_and_base_colours():
    surfaces = [
        rasterise_bowl(CLASSIC, theme.glass_colours + theme.wood_colours) for theme in THEMES.values()
    ]
    for position in ((3, 400), (130, 608)):
        assert len({tuple(surface.get_at(position)) for surface in surfaces}) == len(THEMES)


def test_css_image_is_initial_for_default_bowl_and_data_url_for_resized_bowl():
    assert build_bowl_css_image(CLASSIC, ()) == "initial"
    assert build_bowl_css_image(CLASSIC._replace(width=300), ()).startswith('url("data:image/svg+xml,<svg')
