"""Arenas and puzzle rules on the canvas.

Covers each sprite's fit to its collision shape, themes, the ghost's bowl, texture reuse, wheel interpolation,
the bumper's flash, stones, vanishing pairs, overlays, and the bird in a narrow bowl.
"""

from itertools import pairwise, product
from math import dist, inf
from unittest.mock import Mock

import pygame
import pytest

from game.app.viewport import Viewport
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.rendering.effects import get_merge_radius
from game.rendering.game_over_animation import DURATION_TICKS, draw_crown
from game.rendering.opponent_view import BowlPlacement
from game.rendering.renderer import DisplayConfig
from game.rendering.scene import Scene
from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS
from game.rendering.themes import THEMES
from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind, list_capsules, list_floor_points
from game.simulation.events import BumperHit, FruitMerged
from game.simulation.game import Game
from game.ui.dom import DomCommandBuffer
from tests.rendering.pixels import open_canvas, render_scene

BASE_PUZZLE = Puzzle(Objective(ObjectiveKind.GROW, 9), sequence=(2,), drop_limit=5)
SCENE_WIDTH, SCENE_HEIGHT = get_scene_size(BASE_PUZZLE.create_config().rules)
SCALE = 2  # pixels per world unit
CONFIG = DisplayConfig(is_dark=True, min_width_pixels=SCALE * SCENE_WIDTH)
TOLERANCE = 1.25  # in world units
PEG = Obstacle(ObstacleKind.PEG, 170, 200, 12)
BUMPER = Obstacle(ObstacleKind.BUMPER, 170, 200, 24)
PLANK = Obstacle(ObstacleKind.PLANK, 170, 200, 80, 25)
WHEEL = Obstacle(ObstacleKind.WHEEL, 170, 200, 70, 20)
BASKET = Obstacle(ObstacleKind.BASKET, 170, 160, 50)
LARGEST_STONE = PuzzleFruit(13, 250, 44)


@pytest.fixture(scope="module")
def canvas():
    with open_canvas() as opened_canvas:
        yield opened_canvas


def create_scene(*obstacles, floor=FloorShape.FLAT, shows_held_fruit=False, **puzzle_fields):
    puzzle = BASE_PUZZLE._replace(arena=Arena(floor, obstacles), **puzzle_fields)
    scene = Scene(Game.from_config(puzzle.create_config()))
    scene.shows_held_fruit = shows_held_fruit
    return scene


def get_pixel(surface, x, y):
    return surface.get_at((int(SCALE * (WALL_THICKNESS + x)), int(SCALE * (SCENE_HEIGHT - BASE_HEIGHT - y))))


def render_bytes(canvas, scene, config=CONFIG):
    return pygame.image.tobytes(render_scene(canvas, scene, config), "RGB")


def assert_matches_shape(canvas, scene, points, compute_signed_distance):
    """Assert that of `points`, `scene` covers those inside the shape and none of those outside it."""
    background, surface = render_scene(canvas, create_scene(), CONFIG), render_scene(canvas, scene, CONFIG)
    covered_distances, uncovered_distances = [], []
    for point in points:
        is_covered = dist(get_pixel(surface, *point), get_pixel(background, *point)) > 20
        (covered_distances if is_covered else uncovered_distances).append(compute_signed_distance(point))
    assert max(covered_distances) < TOLERANCE
    assert min(uncovered_distances) > -TOLERANCE


def compute_capsule_distance(point, capsule):
    start, end = pygame.Vector2(capsule.start), pygame.Vector2(capsule.end)
    fraction = (point - start).dot(end - start) / ((end - start).length_squared() or inf)
    return dist(point, start.lerp(end, min(1, max(0, fraction)))) - capsule.radius


def is_on_decoration(obstacle, point):
    """Return whether `point` may be on a wheel's hub or dashed circle, or on a basket's back."""
    if obstacle.kind is ObstacleKind.WHEEL:
        distance = dist(point, (obstacle.x, obstacle.y))
        return distance < 14 or abs(distance - obstacle.size) < 2.5
    is_between_sides = abs(point[0] - obstacle.x) < obstacle.size
    return obstacle.kind is ObstacleKind.BASKET and is_between_sides and 0 < point[1] - obstacle.y < 62


@pytest.mark.parametrize(
    "obstacle", [PEG, BUMPER, PLANK, PLANK._replace(size=15, angle_degrees=-90), WHEEL, BASKET], ids=str
)
def test_obstacle_sprite_matches_its_collision_shape(canvas, obstacle):
    grid = product(range(80, 260, 2), range(115, 285, 2))
    points = [point for point in grid if not is_on_decoration(obstacle, point)]
    capsules = list_capsules(obstacle)
    assert_matches_shape(
        canvas,
        create_scene(obstacle),
        points,
        lambda point: min(compute_capsule_distance(point, capsule) for capsule in capsules),
    )


@pytest.mark.parametrize("floor", list(FloorShape)[1:], ids=lambda floor: floor.name)
def test_floor_sprite_matches_its_collision_shape(canvas, floor):
    segments = list(pairwise(list_floor_points(floor, BASE_PUZZLE.width)))

    def compute_height_above_floor(point):
        (x1, y1), (x2, y2) = next(segment for segment in segments if segment[1][0] > point[0])
        return point[1] - y1 - (y2 - y1) * (point[0] - x1) / (x2 - x1)

    points = product(range(12, BASE_PUZZLE.width - 10, 7), range(1, 100))
    assert_matches_shape(canvas, create_scene(floor=floor), points, compute_height_above_floor)


def test_each_theme_recolours_a_plank_on_a_transparent_canvas(canvas):
    configs = [
        CONFIG._replace(is_transparent=True, palette=theme.glass_colours + theme.wood_colours)
        for theme in THEMES.values()
    ]
    colours = {tuple(get_pixel(render_scene(canvas, create_scene(PLANK), c), 170, 200)) for c in configs}
    assert len(colours) == len(THEMES)


def test_ghost_bowl_contains_the_arena(canvas):
    ghost_areas = set()
    for obstacles in ((), (WHEEL,)):
        scene = create_scene(*obstacles)
        scene.ghost_game = create_scene(*obstacles).game
        surface = render_scene(canvas, scene, CONFIG._replace(second_bowl=BowlPlacement(0.5, 1, 0)))
        ghost_area = surface.subsurface(SCALE * SCENE_WIDTH, 0, SCENE_WIDTH, surface.height)
        ghost_areas.add(pygame.image.tobytes(ghost_area, "RGB"))
    assert len(ghost_areas) == 2


def test_moving_an_obstacle_rasterises_nothing_and_resizing_rasterises_one_sprite(canvas, monkeypatch):
    initial_pixels = render_bytes(canvas, create_scene(PEG, PLANK, floor=FloorShape.HILL))
    monkeypatch.setattr("pygame.image.load", load_image := Mock(wraps=pygame.image.load))
    moved_scene = create_scene(PEG._replace(x=50), PLANK._replace(angle_degrees=5), floor=FloorShape.HILL)
    assert render_bytes(canvas, moved_scene) != initial_pixels
    assert load_image.call_count == 0
    render_bytes(canvas, create_scene(PEG._replace(size=20), PLANK, floor=FloorShape.HILL))
    assert load_image.call_count == 1
    assert canvas._batch.arena_textures.obstacle_sprites.keys() == {(PEG.kind, 20), (PLANK.kind, PLANK.size)}


def test_arena_change_does_not_rebuild_the_css_bowl_image(canvas, monkeypatch):
    monkeypatch.setattr("game.app.viewport.build_bowl_css_image", build_image := Mock(return_value="initial"))
    viewport = Viewport(canvas, DomCommandBuffer())
    for scene in (create_scene(PEG), create_scene(WHEEL, floor=FloorShape.ROUND)):
        viewport.render_layout(scene)
    assert build_image.call_count == 1


def test_wheel_angle_is_interpolated_between_ticks():
    scene = create_scene(WHEEL)
    game, interpolator = scene.game, scene.interpolators[0]
    game.set_aim(215)
    game.request_drop()
    for _ in range(120):
        previous_angle = game.world.wheel_angles[0]
        interpolator.begin_ticks(1)
        game.step()
        if abs(game.world.wheel_angles[0] - previous_angle) > 0.01:
            break
    interpolator.set_lag(0.25)
    angle_step = game.world.wheel_angles[0] - previous_angle
    assert abs(angle_step) > 0.01
    assert interpolator.update_pile().wheel_angles == [pytest.approx(previous_angle + 0.75 * angle_step)]


def test_wheel_rotation_alone_changes_the_game_once_a_paddle_tip_has_moved_by_min_distance(canvas):
    scene = create_scene(WHEEL)
    render_scene(canvas, scene, CONFIG)
    world = scene.game.world
    world.xs, world.wheel_angles = [], [world.wheel_angles[0] + 1 / WHEEL.size]
    assert scene.has_game_changed(0.9)
    assert not scene.has_game_changed(1.1)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_bumper_flash_ends_and_has_a_ring_only_without_reduced_motion(canvas, reduced_motion):
    scene = create_scene(PEG._replace(x=40), BUMPER)
    scene.reduced_motion = reduced_motion
    scene.advance_ticks(600)
    before = render_scene(canvas, scene, CONFIG)
    scene.handle_event(BumperHit(1, 500))
    scene.advance_ticks(5)
    during = render_scene(canvas, scene, CONFIG)
    changed_distances = [
        dist(point, (BUMPER.x, BUMPER.y))
        for point in product(range(120, 220, 2), range(150, 250, 2))
        if get_pixel(before, *point) != get_pixel(during, *point)
    ]
    assert scene.is_animating
    assert (max(changed_distances) < BUMPER.size + 2) == reduced_motion
    scene.advance_ticks(60)
    assert not scene.is_animating


def test_stone_has_no_number_badge_but_a_fruit_has(canvas):
    for fruit, is_badge_expected in ((LARGEST_STONE, False), (PuzzleFruit(4, 100, 44), True)):
        scene = create_scene(fruit=(fruit,))
        plain_pixels = render_bytes(canvas, scene)
        scene.shows_tier_numbers = True
        assert (render_bytes(canvas, scene) != plain_pixels) == is_badge_expected


def test_game_over_crown_is_on_the_largest_fruit_and_not_on_a_larger_stone():
    batch, game = Mock(), create_scene(fruit=(LARGEST_STONE, PuzzleFruit(0, 50, 20))).game
    draw_crown(batch, game, DURATION_TICKS, reduced_motion=False)
    assert batch.draw_sprite.call_args.args[1] == pytest.approx(50, abs=10)


@pytest.mark.parametrize("tier", [2, 5])
def test_vanishing_pair_bursts_at_its_own_radius(tier):
    scene, batch = create_scene(objective=Objective(ObjectiveKind.EMPTY, 2)), Mock()
    merge = FruitMerged(tier, None, 170, 100, (), 6, 1, is_first_watermelon=False)
    scene.handle_event(merge)
    scene.draw(batch)
    assert get_merge_radius(scene.game.rules, merge) == scene.game.rules.radii[tier]
    assert "chain-star" in {call.args[0] for call in batch.draw_sprite.call_args_list}


def test_overlay_is_drawn_over_the_pile(canvas):
    scene = create_scene(fruit=(LARGEST_STONE,))
    scene.overlays.append(lambda batch: batch.draw_sprite("disc", 250, 44, 20))
    assert min(get_pixel(render_scene(canvas, scene, CONFIG), 250, 44)) > 250


def test_scene_without_held_fruit_is_independent_of_the_aim_and_the_held_tier(canvas):
    for shows_held_fruit in (False, True):
        scenes = [
            create_scene(sequence=(tier,), fruit=(PuzzleFruit(1, 60, 30),), shows_held_fruit=shows_held_fruit)
            for tier in (1, 3)
        ]
        scenes[0].game.set_aim(280)
        for scene in scenes:
            scene.advance_ticks(600)
        assert (render_bytes(canvas, scenes[0]) != render_bytes(canvas, scenes[1])) == shows_held_fruit


def test_bird_stops_turning_when_it_fits_on_neither_side_of_the_held_fruit():
    scene = create_scene(width=220, sequence=(6,), shows_held_fruit=True)
    scene.game.set_aim(110)
    for _ in range(120):
        scene.advance_ticks(1)
    assert not scene.is_animating
