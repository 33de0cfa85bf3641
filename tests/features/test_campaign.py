"""The campaign's levels: their ids, limits, initial piles and solutions, and the fairness measurement."""

from itertools import combinations
from math import dist

import pytest

from game.features.puzzles.attempt import PuzzleAttempt
from game.features.puzzles.campaign import LEVELS, WORLDS
from game.features.puzzles.campaign.level import APPLE, LEMON, create_level
from game.features.puzzles.limits import check_puzzle
from game.features.puzzles.puzzle import ObjectiveKind
from game.rules.parameters import TICKS_PER_SECOND
from tests.tools.puzzle_fairness import Fairness, count_drops_to_solve, list_missed_targets, measure_fairness

# Stored stars are keyed by these ids, so none may be renamed or removed.
RELEASED_LEVEL_IDS = """
first_merge two_steps clean_bowl shove shoulder dominoes elbow_room one_below mind_the_gap not_yet
low_tide watermelon
chute top_shelf bottle special_delivery hilltop cork clear_shelves queue bridge sorting waterfall
long_shot
stepping_stones hammer carom pusher leapfrog lid cradle avalanche scaffold cairn dam rockery
glancing_blow peg_sieve coconut_shy necklace stand_in pull_through bank_shot pigeonholes wrong_way cannon
from_below pinball
revolving_door tipping_point kick_off catapult millrace windmills hand_over remote_control uncork
stone_bridge grand_tour watermelon_machine
"""
MAX_INITIAL_DISPLACEMENT = 3  # integer positions are not exact equilibria

parametrize_puzzles = pytest.mark.parametrize(
    "puzzle", [pytest.param(level.puzzle, id=level.level_id) for level in LEVELS]
)


def test_level_ids_are_unique_and_include_every_released_id():
    level_ids = [level.level_id for level in LEVELS]
    assert len(set(level_ids)) == len(level_ids)
    assert set(RELEASED_LEVEL_IDS.split()) <= set(level_ids)


def test_every_world_has_twelve_levels():
    assert {len(world.levels) for world in WORLDS} == {12}


@parametrize_puzzles
def test_a_level_is_within_the_limits_and_allows_one_or_two_drops_over_par(puzzle):
    check_puzzle(puzzle)
    assert puzzle.drop_limit - len(puzzle.solution) in (1, 2)


@parametrize_puzzles
def test_the_solution_wins_on_its_last_drop(puzzle):
    assert count_drops_to_solve(puzzle, puzzle.solution) == len(puzzle.solution)


@parametrize_puzzles
def test_the_initial_pile_is_at_rest_and_no_fruit_of_equal_tier_touch(puzzle):
    game = PuzzleAttempt(puzzle).game
    world, rules = game.world, game.rules
    initial_states = world.get_body_states()
    for _ in range(TICKS_PER_SECOND):
        world.step()
    for initial_state, state in zip(initial_states, world.get_body_states(), strict=True):
        assert dist(initial_state[:2], state[:2]) < MAX_INITIAL_DISPLACEMENT
    for first, second in combinations(puzzle.fruit, 2):
        if first.tier == second.tier and not rules.is_stone(first.tier):
            assert dist(first[1:], second[1:]) > 2 * rules.radii[first.tier] + 1


def test_a_solution_at_the_edge_of_its_window_has_a_lower_perturbed_win_rate():
    puzzle = create_level(
        "sample", (ObjectiveKind.GROW, APPLE), sequence=[LEMON], solution=[35], fruit=[(LEMON, 35, 35)]
    ).puzzle
    edge_x = next(x for x in range(35, puzzle.width) if not count_drops_to_solve(puzzle, [x + 1]))
    centered = measure_fairness(puzzle, trial_count=30)
    marginal = measure_fairness(puzzle._replace(solution=(edge_x,)), trial_count=30)
    assert 0 < centered.random_win_rate < marginal.perturbed_win_rate < centered.perturbed_win_rate == 1


@pytest.mark.parametrize(
    ("fairness", "is_first_world", "expected_count"),
    [
        (Fairness(True, 0.6, 0.14), False, 0),
        (Fairness(True, 0.6, 0.15), False, 1),
        (Fairness(True, 0.6, 0.15), True, 0),
        (Fairness(False, 0.59, 0.15), False, 3),
    ],
)
def test_each_missed_target_is_reported(fairness, is_first_world, expected_count):
    assert len(list_missed_targets(fairness, is_first_world=is_first_world)) == expected_count
