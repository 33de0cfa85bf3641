"""`PuzzleAttempt`: its statuses, each objective, undo and the rest timeout."""

import pytest

from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind
from game.simulation.game import Game
from tests.support.simulation_helpers import run_ticks

GROW, EMPTY, CHAIN, BASKET, LINE = ObjectiveKind
STONE_TIER = 11
BASKET_ARENA = Arena(obstacles=(Obstacle(ObstacleKind.BASKET, 80, 100, 45),))
WHEEL_PUZZLE = Puzzle(
    Objective(GROW, 9),
    sequence=(2, 2, 3, 0),
    drop_limit=5,
    arena=Arena(
        FloorShape.ROUND,
        (Obstacle(ObstacleKind.WHEEL, 110, 240, 60), Obstacle(ObstacleKind.BUMPER, 260, 200, 20)),
    ),
)


def create_attempt(kind, value, sequence, *fruit_rows, drop_limit=1, **puzzle_fields):
    fruit = tuple(PuzzleFruit(*row) for row in fruit_rows)
    return PuzzleAttempt(Puzzle(Objective(kind, value), sequence, drop_limit, fruit, **puzzle_fields))


def play_drops(attempt, *drop_xs):
    list(attempt.simulate_drops(drop_xs))
    return attempt.get_status()


def is_solved_by(attempt, *drop_xs):
    return play_drops(attempt, *drop_xs) is AttemptStatus.SOLVED


def test_a_drop_is_refused_while_the_pile_moves_and_after_the_drop_limit():
    attempt = create_attempt(GROW, 9, (0,), drop_limit=2)
    assert attempt.drop_fruit(50)
    assert (attempt.get_status(), attempt.drop_fruit(300)) == (AttemptStatus.MOVING, False)
    run_ticks(attempt.game, 300)
    assert (attempt.get_status(), attempt.remaining_drop_count) == (AttemptStatus.READY, 1)
    assert play_drops(attempt, 300, 170) is AttemptStatus.OUT_OF_DROPS
    assert attempt.drop_xs == (50, 300)


@pytest.mark.parametrize(("x", "is_solved"), [(50, True), (170, False)])
def test_grow_requires_a_merge_even_if_the_bowl_starts_with_the_tier(x, is_solved):
    assert is_solved_by(create_attempt(GROW, 3, (2,), (2, 50, 25), (3, 300, 29)), x) is is_solved


@pytest.mark.parametrize(("x", "is_solved"), [(50, True), (170, False)])
def test_empty_removes_a_pair_of_its_tier_and_ignores_stones(x, is_solved):
    assert is_solved_by(create_attempt(EMPTY, 2, (2,), (2, 50, 25), (STONE_TIER, 300, 20)), x) is is_solved


@pytest.mark.parametrize(("chain_length", "is_solved"), [(3, True), (4, False)])
def test_chain_counts_every_merge_that_one_drop_causes(chain_length, is_solved):
    arena = Arena(obstacles=(Obstacle(ObstacleKind.PLANK, 90, 120, 120, 90),))
    attempt = create_attempt(CHAIN, chain_length, (3,), (5, 42, 42), (4, 35, 119), (3, 55, 180), arena=arena)
    assert is_solved_by(attempt, 45) is is_solved


def test_a_chain_does_not_continue_into_the_next_drop():
    attempt = create_attempt(CHAIN, 2, (2, 3), (2, 170, 25), drop_limit=2, danger_line_y=200)
    play_drops(attempt, 170)
    assert not is_solved_by(attempt, round(attempt.game.world.xs[0]))
    assert attempt.game.world.tiers == [4]


@pytest.mark.parametrize(
    ("objective_tier", "dropped_tier", "x", "is_solved"),
    [(2, 2, 80, True), (2, 2, 250, False), (2, 1, 80, False), (6, 6, 80, False)],
    ids=["inside", "outside", "other tier", "on the rim"],
)
def test_basket_requires_a_fruit_of_its_tier_inside(objective_tier, dropped_tier, x, is_solved):
    assert (
        is_solved_by(create_attempt(BASKET, objective_tier, (dropped_tier,), arena=BASKET_ARENA), x)
        is is_solved
    )


def test_basket_is_not_met_by_a_fruit_under_the_basket():
    assert not is_solved_by(create_attempt(BASKET, 2, (0,), (2, 80, 25), arena=BASKET_ARENA), 300)


@pytest.mark.parametrize(("line_y", "is_solved"), [(41, True), (39, False)])
def test_line_requires_the_top_of_every_fruit_and_stone_below_it(line_y, is_solved):
    assert is_solved_by(create_attempt(LINE, line_y, (0,), (STONE_TIER, 300, 20)), 50) is is_solved


def test_an_objective_is_not_met_before_the_first_drop():
    assert create_attempt(LINE, 300, (0,)).get_status() is AttemptStatus.READY


def test_a_fruit_at_rest_above_the_danger_line_overflows():
    shelf = Obstacle(ObstacleKind.PLANK, 170, 400, 170)
    assert (
        play_drops(create_attempt(GROW, 9, (2,), arena=Arena(obstacles=(shelf,))), 170)
        is AttemptStatus.OVERFLOWED
    )


@pytest.mark.parametrize("kept_drop_count", range(4))
def test_repeating_drops_after_an_undo_gives_an_identical_state(kept_drop_count):
    drop_xs = (150, 255, 70, 140)
    expected_attempt, attempt = PuzzleAttempt(WHEEL_PUZZLE), PuzzleAttempt(WHEEL_PUZZLE)
    play_drops(expected_attempt, *drop_xs)
    play_drops(attempt, *drop_xs[:kept_drop_count], 65, 270)
    attempt.undo_drops(kept_drop_count)
    assert attempt.drop_xs == drop_xs[:kept_drop_count]
    play_drops(attempt, *drop_xs[kept_drop_count:])
    assert attempt.game.create_snapshot() == expected_attempt.game.create_snapshot()


def test_an_undo_during_a_drop_restores_the_fruit_and_the_wheel():
    attempt = PuzzleAttempt(WHEEL_PUZZLE)
    play_drops(attempt, 150)
    expected_snapshot = attempt.game.create_snapshot()._replace(aim_x=70)
    attempt.drop_fruit(70)
    run_ticks(attempt.game, 40)
    attempt.undo_drops(1)
    assert (attempt.get_status(), attempt.game.create_snapshot()) == (AttemptStatus.READY, expected_snapshot)


def test_a_pile_that_never_reaches_rest_stops_at_the_timeout():
    attempt = create_attempt(GROW, 9, (0,))
    config = attempt.game.config
    parameters = config.rules.rest_parameters._replace(max_displacement=0)
    attempt.game = Game.from_config(config._replace(rules=config.rules._replace(rest_parameters=parameters)))
    assert play_drops(attempt, 170) is AttemptStatus.OUT_OF_DROPS
    assert 0 <= attempt.game.tick - parameters.timeout_ticks < parameters.check_interval_ticks
