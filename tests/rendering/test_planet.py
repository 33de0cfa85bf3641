"""Planet's scene: its image, the held fruit on the orbit, warnings, and interpolation across the wrap."""

from io import BytesIO
from math import dist

import pygame
import pytest

from game.rendering.interpolation import GameInterpolator
from game.rendering.scene import Scene
from game.rendering.themes import THEMES
from game.rendering.view_geometry import create_view_geometry
from game.rules.registry import LATEST_RULES
from tests.rendering.test_scene import draw_frame, filter_by_kind, get_drawn_text, record_frames
from tests.support.simulation_helpers import create_game, create_staged_game, drop_at

PLANET = LATEST_RULES["planet"]
VIEW = create_view_geometry(PLANET)


def get_world_point(sprite):
    left, top, width, height = sprite.target_rect
    return left + width / 2 + VIEW.left_x, VIEW.top_y - top - height / 2


def find_sprite(sprites, key):
    return next(sprite for sprite in sprites if sprite.key == key)


def test_each_theme_has_a_distinct_atmosphere_in_a_sky_of_the_canvas_background_colour():
    atmosphere_colours = set()
    for theme in THEMES.values():
        svg = VIEW.build_svg(theme.glass_colours + theme.wood_colours)
        surface = pygame.image.load_sized_svg(BytesIO(svg.encode()), (100, 100))
        assert surface.get_at((85, 1))[:3] == VIEW.background_colour
        atmosphere_colours.add(tuple(surface.get_at((80, 50))))
    assert len(atmosphere_colours) == len(THEMES)


@pytest.mark.parametrize(("aim_fraction", "unit_x", "unit_y"), [(0, 0, -1), (0.25, -1, 0), (0.5, 0, 1)])
def test_held_fruit_is_on_the_orbit_and_its_landing_outline_touches_the_core(aim_fraction, unit_x, unit_y):
    game = create_game(PLANET)
    game.request_aim(aim_fraction * PLANET.width)
    sprites = draw_frame(Scene(game))
    landing_height = PLANET.planet.core_radius + PLANET.radii[game.current_tier]
    for key, height in ((("fruit", game.current_tier), PLANET.spawn_y), ("halo", landing_height)):
        assert get_world_point(find_sprite(sprites, key)) == pytest.approx((unit_x * height, unit_y * height))


def test_bird_follows_the_fruit_across_the_wrap_and_turns_when_the_aim_reverses():
    scene, bird_sides = Scene(create_game(PLANET)), []
    for aim_x in (-30, 0, -3, 30, 0):
        scene.game.request_aim(aim_x)
        (bird,) = filter_by_kind(record_frames(scene, 20)[-1], "bird")
        bird_aim_x = VIEW.geometry.get_aim(*get_world_point(bird))
        bird_sides.append(VIEW.geometry.get_aim_offset(aim_x, bird_aim_x) < 0)
    assert bird_sides[1:] == [True, True, True, False]


def test_fruit_outside_the_bottom_of_the_ring_is_worried_and_has_a_countdown_beside_it():
    rows = (10, 0, -PLANET.planet.core_radius - 112), (6, 0, -PLANET.planet.core_radius - 275)
    scene = Scene(create_staged_game(*rows, rules=PLANET))
    sprites = next(frame for frame in record_frames(scene, 40) if get_drawn_text(frame))
    assert {("worried", 6), ("core", "worried")} <= {sprite.key for sprite in sprites}
    fruit_point = get_world_point(find_sprite(sprites, ("body", 6)))
    assert 80 < dist(get_world_point(find_sprite(sprites, ".")), fruit_point) < 140


def test_interpolated_aim_takes_the_short_path_across_the_wrap():
    interpolator = GameInterpolator(game := create_game(PLANET))
    game.request_aim(PLANET.width - 2)
    interpolator.begin_ticks(1)
    game.request_aim(6)
    interpolator.end_ticks()
    interpolator.set_lag(0.5)
    assert interpolator.aim_x == 2


def test_newly_launched_fruit_is_interpolated_from_the_orbit():
    interpolator = GameInterpolator(game := create_game(PLANET))
    interpolator.begin_ticks(1)
    drop_at(game, PLANET.width / 4)
    game.step()
    interpolator.set_lag(1)
    pile = interpolator.update_pile()
    assert dist((pile.xs[0], pile.ys[0]), (0, 0)) == pytest.approx(PLANET.spawn_y)
