"""The shared evaluator: its ranking in a box, in an arena and on a planet, and its value of an outcome."""

import pytest

from game.ai.evaluator import (
    Observation,
    OutcomeWeights,
    VisibleFruit,
    compute_disorder,
    estimate_drops,
    evaluate_outcome,
    observe_game,
    rank_drops,
)
from game.rules.arena import Arena, Obstacle, ObstacleKind
from game.rules.geometry import create_geometry
from game.rules.registry import CLASSIC, LATEST_RULES
from game.tasks import run_to_completion
from tests.support.simulation_helpers import create_game, create_staged_game, drop_at, run_until_rest

PLANET = LATEST_RULES["planet"]
WHEEL_RULES = CLASSIC._replace(arena=Arena(obstacles=(Obstacle(ObstacleKind.WHEEL, 220, 250, 70),)))


@pytest.mark.parametrize("aim_x", [0, 120, 476])
def test_the_ranking_on_a_planet_aims_at_an_equal_fruit_across_the_wrap(aim_x):
    geometry, radius = create_geometry(PLANET), PLANET.radii[0]
    fruit = VisibleFruit(0, *geometry.get_point(aim_x, 150), radius)
    best_x = run_to_completion(rank_drops(Observation(PLANET, (fruit,), held_tier=0)))[0]
    assert abs(geometry.get_aim_offset(aim_x, best_x)) <= 16


@pytest.mark.parametrize("rules", [CLASSIC, PLANET, WHEEL_RULES], ids=["box", "planet", "wheel"])
def test_the_estimated_landing_heights_are_those_of_the_game(rules):
    game = create_game(rules)
    for x in (100, 150, 200):
        drop_at(game, x)
        run_until_rest(game)
    estimates, radius = run_to_completion(estimate_drops(observe_game(game))), rules.radii[game.current_tier]
    expected_heights = [game.pile.find_landing_y(estimate.x, radius) for estimate in estimates]
    assert [estimate.landing_height for estimate in estimates] == expected_heights


def test_an_estimate_lists_the_chain_that_it_expects():
    fruit = VisibleFruit(5, 42, 42, 42), VisibleFruit(4, 119, 35, 35)
    estimates = run_to_completion(estimate_drops(Observation(CLASSIC, fruit, held_tier=4)))
    merged_tiers_by_x = {estimate.x: estimate.merged_tiers for estimate in estimates}
    assert (merged_tiers_by_x[123], merged_tiers_by_x[403]) == ((4, 5), ())


@pytest.mark.parametrize(
    ("weights", "next_tier", "expected"),
    [
        (OutcomeWeights(point_value=2), 0, 20),
        (OutcomeWeights(fruit_cost=3), 0, -6),
        (OutcomeWeights(exposure_value=4), 0, 4),
        (OutcomeWeights(exposure_value=4), 1, 0),
        (OutcomeWeights(overflow_cost=50), 0, -50),
        (OutcomeWeights(height_cost_per_pixel=0.5), 0, -300),
    ],
)
def test_each_weight_values_one_property_of_an_outcome(weights, next_tier, expected):
    game = create_staged_game((0, 50, 16), (2, 300, 575))
    assert evaluate_outcome(game, 10, next_tier, weights) == expected


def test_a_large_fruit_on_a_small_one_is_more_disordered_than_the_reverse():
    buried_game = create_staged_game((0, 100, 16), (4, 100, 67))
    ordered_game = create_staged_game((4, 100, 35), (0, 100, 86))
    assert compute_disorder(buried_game) > compute_disorder(ordered_game)
