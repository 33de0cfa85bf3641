"""The marks that explain a game: the danger line, aim guide, score popup, twin rings and tier numbers."""

from itertools import pairwise

import pygame
import pytest
from PIL import Image, ImageChops

from game.rendering.renderer import DisplayConfig
from game.rendering.scene import Scene
from game.rendering.svg_assets import WALL_THICKNESS
from game.rendering.themes import THEMES
from game.rendering.view_geometry import get_top_margin
from game.rules.registry import CLASSIC, LATEST_RULES
from tests.rendering.pixels import open_canvas, render_scene
from tests.rendering.test_scene import draw_frame, filter_by_kind, get_drawn_text, record_frames
from tests.support.simulation_helpers import create_game, create_staged_game, drop_at, run_until_rest

# Without its red-green axis, as in deuteranopia, a colour keeps only a yellow and a blue component.
DEUTERANOPIA_MATRIX = (0.3, 0.7, 0, 0, 0.3, 0.7, 0, 0, 0, 0, 1, 0)


def render_image(scene, **config_fields):
    """Return `scene` at one pixel per world unit, as seen with deuteranopia."""
    with open_canvas() as canvas:
        surface = render_scene(canvas, scene, DisplayConfig(min_width_pixels=468, **config_fields))
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return image.convert("RGB", DEUTERANOPIA_MATRIX)


def get_pixel_position(x, y):
    return round(x + WALL_THICKNESS), round(CLASSIC.spawn_y + get_top_margin(CLASSIC) - y)


def get_centre_x(sprite):
    return round(sprite.target_rect[0] + sprite.target_rect[2] / 2 - WALL_THICKNESS)


def create_row_scene():
    """Return a scene at rest with two fruit of each tier that can be held, none touching its twin."""
    rows = [
        (tier, x + 78 * tier, y + CLASSIC.radii[tier]) for x, y in ((40, 0), (60, 200)) for tier in range(5)
    ]
    return Scene(create_staged_game(*rows, is_merging_enabled=False))


@pytest.mark.parametrize("is_dark", [False, True])
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_danger_line_is_a_continuous_warm_bar_and_aim_guide_is_sparse_and_blue(theme, is_dark):
    scene = Scene(create_game())
    image = render_image(scene, is_dark=is_dark, palette=theme.glass_colours + theme.wood_colours)

    def find_marked_pixels(points):
        background = image.getpixel(get_pixel_position(scene.game.aim_x - 10, 300))
        pixels = [image.getpixel(get_pixel_position(*point)) for point in points]
        return [pixel for pixel in pixels if abs(pixel[0] - background[0]) > 40]

    line_pixels = find_marked_pixels((x, CLASSIC.danger_line_y + 3) for x in range(10, 210))
    guide_pixels = find_marked_pixels((scene.game.aim_x, y) for y in range(200, 400))
    assert len(line_pixels) == 200
    assert 20 < len(guide_pixels) < 80
    assert all(yellow > blue for yellow, _, blue in line_pixels)
    assert max(blue - yellow for yellow, _, blue in guide_pixels) > 60


@pytest.mark.parametrize(("mode", "expected_score"), [("classic", 25), ("arcade", 40)])
def test_chain_popup_shows_only_the_points_gained_and_one_star_per_merge(mode, expected_score):
    rows = (3, 192, 29), (3, 248, 29), (4, 220, 93)
    scene = Scene(create_staged_game(*rows, rules=LATEST_RULES[mode]))
    frames = record_frames(scene, 50)
    assert (get_drawn_text(frames[-1]), scene.game.score) == (f"+{expected_score}", expected_score)
    assert [[sprite.key for sprite in frames[index]].count("chain-star") for index in (0, -1)] == [0, 2]


def test_rings_mark_exactly_the_fruit_of_the_held_tier_after_each_drop():
    scene = create_row_scene()
    game, world = scene.game, scene.game.world
    for x in (50, 150, 250, 350):
        drop_at(game, x)
        run_until_rest(game)
        rings = filter_by_kind(draw_frame(scene), "twin")
        twin_xs = [x for x, tier in zip(world.xs, world.tiers, strict=True) if tier == game.current_tier]
        assert list(map(get_centre_x, rings)) == list(map(round, twin_xs)) != []


def test_rings_follow_a_swap_that_leaves_the_pile_unchanged():
    rows = [(tier, 40 + 80 * tier, CLASSIC.radii[tier]) for tier in range(5)]
    game = create_staged_game(*rows, rules=LATEST_RULES["arcade"])
    scene, images = Scene(game), []
    with open_canvas() as canvas:  # one canvas, so that its cached twins must be invalidated
        for _ in range(2):
            images.append(pygame.image.tobytes(render_scene(canvas, scene, DisplayConfig()), "RGB"))
            game.request_swap()
    with open_canvas() as canvas:
        assert (
            images[0]
            != images[1]
            == pygame.image.tobytes(render_scene(canvas, scene, DisplayConfig()), "RGB")
        )


@pytest.mark.parametrize("is_dark", [False, True])
def test_twin_ring_differs_from_the_background_in_lightness_and_needs_no_frames(is_dark):
    tier = create_game().current_tier
    radius = CLASSIC.radii[tier]
    scene = Scene(create_staged_game((tier, 100, radius)))
    record_frames(scene, 120)
    image = render_image(scene, is_dark=is_dark).convert("L")
    lumas = [image.getpixel(get_pixel_position(100 + radius + offset, radius)) for offset in range(2, 10)]
    assert max(lumas) - min(lumas) > 50
    assert (scene.game.is_at_rest, scene.is_animating) == (True, False)


def test_tier_numbers_are_on_every_fruit_and_the_held_one_only_when_enabled():
    scene = create_row_scene()
    assert not filter_by_kind(draw_frame(scene), "number")
    scene.shows_tier_numbers, game = True, scene.game
    badges = [(sprite.key[1], get_centre_x(sprite)) for sprite in filter_by_kind(draw_frame(scene), "number")]
    assert badges == [*zip(game.world.tiers, game.world.xs, strict=True), (game.current_tier, game.aim_x)]


def test_tier_number_stays_upright_and_in_high_contrast_on_a_rotated_fruit():
    crops, (x, y) = [], get_pixel_position(100, 200 - 0.75 * CLASSIC.radii[9])
    for tier, angle in ((9, 0), (9, 2)):
        scene = Scene(create_staged_game((tier, 100, 200, angle)))
        scene.shows_tier_numbers = True
        crops.append(render_image(scene).convert("L").crop((x - 11, y - 11, x + 11, y + 11)))
    darkest, lightest = crops[0].getextrema()
    assert lightest - darkest > 180
    assert all(ImageChops.difference(*pair).getextrema()[1] < 8 for pair in pairwise(crops))
