"""Planet's simulation: wrapped aim, radial gravity, landing, merging, overflow, escapes, rest and saves."""

from math import dist, hypot

import pytest

from game.ai.lookahead import find_exposed_fruit
from game.rules.geometry import create_geometry
from game.rules.registry import LATEST_RULES
from game.simulation.events import FruitLanded, FruitMerged
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    reload_game,
    run_ticks,
    run_until_rest,
)
from tests.tools.bots import BurstBotController, find_violations, run_game

PLANET = LATEST_RULES["planet"]
GEOMETRY = create_geometry(PLANET)
CORE_RADIUS = PLANET.planet.core_radius
AIMS = (0, 97, 240, 333)


@pytest.mark.parametrize(("aim_x", "point"), [(0, (0, -9)), (120, (-9, 0)), (240, (0, 9)), (360, (9, 0))])
def test_the_aim_increases_clockwise_from_the_bottom(aim_x, point):
    assert GEOMETRY.get_point(aim_x, 9) == point
    assert GEOMETRY.get_aim(*point) == pytest.approx(aim_x)


def test_the_aim_wraps_in_both_directions():
    game = create_game(PLANET)
    game.request_aim(2)
    game.nudge_aim(-1)
    assert game.aim_x == 476
    game.nudge_aim(2)
    assert game.aim_x == 8
    assert (GEOMETRY.get_aim_offset(476, 8), GEOMETRY.get_aim_offset(8, 476)) == (12, -12)


@pytest.mark.parametrize("aim_x", AIMS)
def test_a_fruit_falls_from_the_orbit_and_rests_on_the_core_at_its_aim(aim_x):
    game = create_game(PLANET)
    drop_at(game, aim_x)
    world = game.world
    assert world.heights == [pytest.approx(PLANET.spawn_y)]
    assert len(filter_events(FruitLanded, run_until_rest(game))) == 1
    expected_point = GEOMETRY.get_point(aim_x, CORE_RADIUS + world.radii[0])
    assert dist((world.xs[0], world.ys[0]), expected_point) < 1


def test_each_fruit_lands_at_the_predicted_height():
    game = create_game(PLANET)
    for aim_x in AIMS * 3:
        expected_height = game.pile.find_landing_y(aim_x, PLANET.radii[game.current_tier])
        drop_at(game, aim_x)
        (fruit_id,) = game.pile.falling_velocities
        while fruit_id in game.pile.falling_velocities:
            height = game.world.heights[game.world.index_by_id[fruit_id]]
            game.step()
        assert height == pytest.approx(expected_height, abs=20)  # the distance of one tick's fall
        run_until_rest(game)


@pytest.mark.parametrize("aim_x", AIMS)
def test_a_merged_fruit_moves_away_from_the_center(aim_x):
    rows = [(0, *GEOMETRY.get_point(aim_x + offset, 200)) for offset in (-5, 5)]
    game = create_staged_game(*rows, rules=PLANET)
    (merge,) = filter_events(FruitMerged, run_ticks(game, 1))
    (state,) = game.world.get_body_states()
    expected_velocity = GEOMETRY.get_point(aim_x, PLANET.merge_parameters.pop_speed)
    assert (merge.tier, (state.vx, state.vy)) == (0, pytest.approx(expected_velocity, abs=0.01))


def test_only_the_outer_fruit_on_a_path_is_exposed():
    game = create_staged_game((0, -36, 0), (4, -87, 0), rules=PLANET)
    assert (find_exposed_fruit(game, 0), find_exposed_fruit(game, 4)) == ([], [(87, 120)])


@pytest.mark.parametrize("aim_x", [0, 120, 240, 360])
def test_a_fruit_outside_the_atmosphere_ends_the_game_on_any_side(aim_x):
    rules = PLANET._replace(danger_line_y=CORE_RADIUS + 2 * PLANET.radii[10] - 5)
    row = 10, *GEOMETRY.get_point(aim_x, CORE_RADIUS + PLANET.radii[10])
    games = create_staged_game(row, rules=PLANET), create_staged_game(row, rules=rules)
    for game in games:
        run_until_rest(game)
    assert [game.is_over for game in games] == [False, True]


def test_only_a_distant_fruit_counts_as_escaped():
    game = create_staged_game((0, -300, -100), (1, -1990, 0, -5000, 0), rules=PLANET)
    run_until_rest(game)
    assert (game.escape_count, game.world.tiers) == (1, [0])


def test_a_fruit_with_a_tangential_velocity_does_not_stay_in_orbit():
    game = create_staged_game((2, 0, 200, 600, 0), rules=PLANET)
    run_until_rest(game)
    assert game.is_at_rest
    assert game.tick < 360
    assert hypot(game.world.xs[0], game.world.ys[0]) == pytest.approx(CORE_RADIUS + PLANET.radii[2], abs=0.2)


def test_a_save_keeps_fruit_at_negative_coordinates():
    game = create_game(PLANET)
    drop_at(game, 60)
    run_ticks(game, 10)
    assert max(game.world.xs + game.world.ys) < 0
    assert reload_game(game).world.get_body_states() == game.world.get_body_states()


def test_a_bot_game_violates_no_invariant():
    assert find_violations(run_game("planet", "random", 1, BurstBotController)) == []
