"""Floors and obstacles: collisions, rest, bumpers, wheels, stones, the landing position and saved state."""

import gc
import weakref
from datetime import date, timedelta
from math import dist, pi
from random import Random

import pytest
from pymunk._chipmunk_cffi import lib

from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle
from game.rules.arena import (
    Arena,
    FloorShape,
    Obstacle,
    ObstacleKind,
    list_floor_capsules,
    list_obstacle_capsules,
)
from game.rules.daily import get_daily_config
from game.rules.registry import LATEST_RULES, RELEASED_RULES
from game.simulation.events import BumperHit, FruitLanded, FruitMerged
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    run_ticks,
    run_until_rest,
)

PEG, BUMPER, PLANK, WHEEL, BASKET = ObstacleKind
SIZE_RANGE_BY_KIND = {PEG: (6, 20), BUMPER: (14, 30), PLANK: (30, 90), WHEEL: (40, 80), BASKET: (30, 55)}
WIDTH, CENTER_X = 340, 170
STONE_TIER = 11


def create_arena_game(*obstacles, floor=FloorShape.FLAT, sequence=(2,)):
    puzzle = Puzzle(
        Objective(ObjectiveKind.GROW, 10), sequence, 12, arena=Arena(floor, obstacles), width=WIDTH
    )
    return Game.from_config(puzzle.create_config())


def create_random_obstacles(rng, kinds, width, max_y):
    return tuple(
        Obstacle(
            kind,
            rng.randint(30, width - 30),
            rng.randint(90, max_y),
            rng.randint(*SIZE_RANGE_BY_KIND[kind]),
            rng.choice((0, 15, -30, 45, 90)),
        )
        for kind in rng.choices(kinds, k=3)
    )


def create_random_game(rng):
    return create_arena_game(
        *create_random_obstacles(rng, list(ObstacleKind), WIDTH, max_y=300),
        floor=rng.choice(list(FloorShape)),
        sequence=tuple(rng.choices((0, 1, 2, 3, 4, 6, STONE_TIER), k=6)),
    )


def list_game_capsules(game):
    arena = game.rules.arena
    floor_capsules = list_floor_capsules(arena.floor, game.rules.width)
    return list_obstacle_capsules(arena, game.world.wheel_angles) + floor_capsules


def compute_capsule_distance(capsule, x, y):
    """Return the distance from (`x`, `y`) to the surface of `capsule`."""
    (x1, y1), (x2, y2), radius = capsule
    dx, dy = x2 - x1, y2 - y1
    fraction = min(max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return dist((x, y), (x1 + fraction * dx, y1 + fraction * dy)) - radius


def assert_no_center_in_capsule(game, capsules):
    for x, y in zip(game.world.xs, game.world.ys, strict=True):
        assert all(compute_capsule_distance(capsule, x, y) > 0 for capsule in capsules)


def compute_max_overlap(game):
    world, capsules = game.world, list_game_capsules(game)
    return max(
        radius - compute_capsule_distance(capsule, x, y)
        for x, y, radius in zip(world.xs, world.ys, world.radii, strict=True)
        for capsule in capsules
    )


def test_piles_in_random_arenas_reach_rest_before_the_timeout_with_no_escape_or_overlap():
    rest_tick_counts = []
    for seed in range(30):
        rng = Random(seed)
        game = create_random_game(rng)
        while game.drop_count < 6 and not game.is_over:
            start_tick = game.tick
            drop_at(game, rng.randint(0, WIDTH))
            run_until_rest(game)
            rest_tick_counts.append(game.tick - start_tick)
            assert game.escape_count == 0, seed
            assert game.is_over or compute_max_overlap(game) < 2, seed
    assert max(rest_tick_counts) < game.rules.rest_parameters.timeout_ticks / 2
    assert sorted(rest_tick_counts)[len(rest_tick_counts) // 2] < 120


@pytest.mark.parametrize("mode", ["bouncy", "moon", "narrow"])
@pytest.mark.parametrize("floor", [FloorShape.ROUND, FloorShape.HILL])
def test_continuous_drops_in_a_daily_arena_stay_outside_the_obstacles_and_reach_rest(mode, floor):
    rng, rules = Random(f"{mode}{floor}"), LATEST_RULES[mode]
    obstacles = create_random_obstacles(rng, [PEG, BUMPER, PLANK], rules.width, rules.danger_line_y - 160)
    game = create_game(rules._replace(arena=Arena(floor, obstacles)))
    capsules = list_obstacle_capsules(game.rules.arena, [])
    for _ in range(12):
        drop_at(game, rng.randint(0, rules.width))
        for _ in range(rules.drop_parameters.cooldown_ticks):
            game.step()
            assert_no_center_in_capsule(game, capsules)
    run_until_rest(game)
    assert (game.is_at_rest, game.escape_count) == (True, 0)
    assert compute_max_overlap(game) < 2


@pytest.mark.parametrize("plank_y", range(40, 52))
def test_the_smallest_fruit_does_not_tunnel_through_a_plank_after_the_longest_fall(plank_y):
    rules = create_arena_game(Obstacle(PLANK, CENTER_X, plank_y, 80)).rules._replace(danger_line_y=600)
    game = create_staged_game((0, CENTER_X, rules.spawn_y, 0, -340), rules=rules)
    run_until_rest(game)
    assert game.world.ys == [pytest.approx(plank_y + 6 + 16, abs=0.5)]


def test_a_merge_on_a_plank_and_a_large_fruit_falling_on_a_small_one_leave_all_above_the_plank():
    rules = create_arena_game(Obstacle(PLANK, CENTER_X, 100, 170)).rules
    game = create_staged_game((5, 45, 148), (5, 129, 148), (0, 260, 122), (8, 260, 480, 0, -340), rules=rules)
    assert len(filter_events(FruitMerged, run_until_rest(game))) == 1
    assert min(game.world.ys) > 100
    assert compute_max_overlap(game) < 1


@pytest.mark.parametrize("tier", [0, 5])
@pytest.mark.parametrize(
    "obstacle",
    [
        Obstacle(PEG, CENTER_X, 200, 20),
        Obstacle(BUMPER, CENTER_X, 200, 20),
        Obstacle(PLANK, CENTER_X, 200, 50, 90),
        Obstacle(WHEEL, CENTER_X, 200, 50),
    ],
)
def test_a_fruit_exactly_above_an_obstacle_does_not_balance_on_it(obstacle, tier):
    game = create_staged_game((tier, CENTER_X, 330), rules=create_arena_game(obstacle).rules)
    run_until_rest(game)
    assert game.world.ys[0] < 100


@pytest.mark.parametrize(
    ("floor", "start_x", "expected_x"),
    [
        (FloorShape.LEFT_SLOPE, 315, 25),
        (FloorShape.RIGHT_SLOPE, 25, 315),
        (FloorShape.FUNNEL, 25, CENTER_X),
        (FloorShape.ROUND, 25, CENTER_X),
        (FloorShape.HILL, CENTER_X, 315),
    ],
)
def test_a_fruit_rolls_to_the_lowest_point_of_the_floor(floor, start_x, expected_x):
    game = create_staged_game((2, start_x, 130), rules=create_arena_game(floor=floor).rules)
    run_until_rest(game)
    assert game.world.xs == [pytest.approx(expected_x, abs=WIDTH / 16)]  # one segment of a curved floor


def test_a_fruit_rolls_down_a_sequence_of_ramps_after_the_resistance_ramp_has_started():
    game = create_arena_game(
        Obstacle(PLANK, 110, 340, 130, -10),
        Obstacle(PLANK, 230, 220, 130, 10),
        Obstacle(PLANK, 110, 110, 130, -10),
    )
    drop_at(game, 30)
    run_until_rest(game)
    assert game.tick > 2 * game.rules.rest_parameters.resistance_ramp_delay_ticks
    assert game.world.ys == [pytest.approx(25, abs=0.5)]


@pytest.mark.parametrize("bumper_y", [80, 200, 300])
def test_a_bumper_reports_a_hit_and_a_fruit_rebounds_to_below_the_danger_line(bumper_y):
    game = create_arena_game(Obstacle(PEG, 20, 20, 6), Obstacle(BUMPER, CENTER_X, bumper_y, 20))
    drop_at(game, CENTER_X)
    while not (hits := filter_events(BumperHit, run_ticks(game, 1))):
        assert not game.is_at_rest
    assert [hit.obstacle_index for hit in hits] == [1]
    max_y = 0
    while not game.is_at_rest:
        game.step()
        max_y = max(max_y, game.world.ys[0])
    assert bumper_y + 45 + 60 < max_y < game.rules.danger_line_y + 10


@pytest.mark.parametrize("tier", [0, 5])
def test_one_fruit_turns_a_wheel_which_then_stops(tier):
    game = create_arena_game(Obstacle(WHEEL, CENTER_X, 220, 60), sequence=(tier,))
    drop_at(game, CENTER_X + 55)
    run_until_rest(game)
    ((angle, angular_velocity),) = game.world.arena_bodies.get_wheel_states()
    assert angle < -pi / 4
    assert angular_velocity == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("tier", [0, 2, 4])
def test_a_wheel_beside_a_wall_does_not_push_a_fruit_into_the_wall(tier):
    game = create_arena_game(Obstacle(WHEEL, 90, 200, 70), sequence=(tier, 6))
    for x in (0, 40):
        drop_at(game, x)
        run_until_rest(game)
    assert (len(game.world.ids), game.is_at_rest) == (2, True)
    assert all(x > radius - 1 for x, radius in zip(game.world.xs, game.world.radii, strict=True))
    assert compute_max_overlap(game) < 1


def test_stones_never_merge_and_cause_an_overflow():
    game, events = create_arena_game(sequence=(13,)), []
    while not game.is_over and game.drop_count < 40:
        drop_at(game, (45, 295, 170)[game.drop_count % 3])
        events += run_until_rest(game)
    assert game.is_over
    assert (filter_events(FruitMerged, events), len(game.world.ids)) == ([], game.drop_count)


@pytest.mark.parametrize("seed", range(12))
def test_the_landing_y_is_where_a_dropped_fruit_first_collides(seed):
    rng = Random(seed)
    game = create_random_game(rng)
    while game.drop_count < 5 and not game.is_over:
        radius = game.rules.radii[game.current_tier]
        drop_at(game, rng.randint(0, WIDTH))
        fruit_id = game.world.ids[-1]
        x, y = game.world.get_body_state(fruit_id)[:2]
        landing_y = game.pile.find_landing_y(x, radius, is_falling_fruit_ignored=True)
        events = []
        while fruit_id in game.pile.falling_velocities:
            y, vy = game.world.get_body_state(fruit_id)[1:4:2]
            events += run_ticks(game, 1)
        assert filter_events(FruitLanded, events)
        assert -1 < y - landing_y < -vy / 60 + 1  # within the last tick's displacement
        run_until_rest(game)


def test_the_landing_y_follows_the_angle_of_a_wheel():
    game = create_arena_game(Obstacle(WHEEL, CENTER_X, 220, 60))
    initial_y = game.pile.find_landing_y(CENTER_X, 16)
    assert initial_y == pytest.approx(220 + 60 + 6 + 16)
    drop_at(game, CENTER_X + 55)
    run_until_rest(game)
    landing_y = game.pile.find_landing_y(CENTER_X, 16)
    distances = [
        compute_capsule_distance(capsule, CENTER_X, landing_y) for capsule in list_game_capsules(game)
    ]
    assert (min(distances), landing_y < initial_y) == (pytest.approx(16), True)


def test_the_landing_y_ignores_an_obstacle_above_the_held_fruit():
    assert create_arena_game(Obstacle(PLANK, CENTER_X, 700, 80)).pile.find_landing_y(CENTER_X, 16) == 16


def test_a_snapshot_and_a_restore_move_both_keep_the_state_of_a_turning_wheel():
    game = create_arena_game(Obstacle(WHEEL, CENTER_X, 220, 60))
    drop_at(game, CENTER_X + 55)
    run_ticks(game, 35)
    snapshot = game.create_snapshot()
    assert snapshot.wheel_states[0].angular_velocity < -1
    restored_game = Game.from_save(snapshot)
    assert game.apply_move(Move(game.tick, MoveType.RESTORE))
    assert restored_game.create_snapshot() == game.create_snapshot()
    run_until_rest(game)
    run_until_rest(restored_game)
    assert restored_game.create_snapshot() == game.create_snapshot()


def test_no_released_or_daily_rules_have_a_wheel_because_a_save_omits_wheel_states():
    daily_rules = [get_daily_config(date(2027, 1, 1) + timedelta(days)).rules for days in range(400)]
    assert [rules.mode for rules in (*RELEASED_RULES, *daily_rules) if rules.arena.wheels] == []


def test_deleting_a_game_with_every_obstacle_frees_its_world_without_garbage_collection():
    game = create_arena_game(*(Obstacle(kind, 50 + 60 * kind, 200, 20) for kind in ObstacleKind))
    drop_at(game, 110)
    assert filter_events(BumperHit, run_until_rest(game))
    world_reference, bodies = weakref.ref(game.world), list(game.world._space.bodies)
    assert lib.cpBodyGetSpace(bodies[0]._body)
    gc.disable()
    try:
        del game
        assert world_reference() is None
    finally:
        gc.enable()
    assert not lib.cpBodyGetSpace(bodies[0]._body)
