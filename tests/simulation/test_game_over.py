"""End conditions: each overflow timer, merges on the last tick, the fruit count limit and escaped fruit.

These tests lower the danger line below the top of a fruit on the floor, so that none depends on how a tall
pile settles.
"""

import pytest

from game.rules.overflow import OverflowTimers
from game.rules.registry import CLASSIC, DOUBLER, MARATHON
from game.simulation.events import DangerChanged, FruitMerged, GameEnded
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from tests.support.simulation_helpers import create_staged_game, filter_events, run_ticks, run_until_rest

APPLE = 5


def create_overflowing_game(rules, *other_fruit, vx=0):
    """Return a game whose first fruit is an apple on the floor, with its top above the danger line."""
    radius = rules.radii[APPLE]
    shallow_rules = rules._replace(danger_line_y=2 * radius - 5, width=5000)
    return create_staged_game(
        (APPLE, 100, radius - 0.02, vx, 0, 0, -vx / radius), *other_fruit, rules=shallow_rules
    )


def copy_with_timers(game, timers, tick=1000):
    """Return a copy of `game` at `tick`, with `timers` set on its first fruit."""
    snapshot = game.create_snapshot()
    first_fruit, *other_fruit = snapshot.fruit
    return Game(snapshot._replace(tick=tick, fruit=(first_fruit._replace(timers=timers), *other_fruit)))


@pytest.mark.parametrize(("rules", "tick"), [(CLASSIC, 91), (DOUBLER, 120), (MARATHON, 61)])
def test_new_still_fruit_above_the_line_ends_the_game_on_the_expected_tick(rules, tick):
    game = create_overflowing_game(rules)
    assert run_until_rest(game) == [DangerChanged(True), GameEnded(0)]
    assert game.tick == tick


def test_old_still_fruit_above_the_line_ends_marathon_after_30_ticks():
    game = copy_with_timers(create_overflowing_game(MARATHON), OverflowTimers())
    run_until_rest(game)
    assert (game.is_over, game.tick) == (True, 1030)


@pytest.mark.parametrize(("rules", "tick"), [(CLASSIC, 180), (DOUBLER, 120), (MARATHON, 180)])
def test_moving_fruit_above_the_line_ends_the_game_on_the_expected_tick(rules, tick):
    game = create_overflowing_game(rules, vx=1000)
    assert run_until_rest(game) == [DangerChanged(True), GameEnded(0)]
    assert game.tick == tick


def test_moving_on_the_last_tick_resets_the_still_timer():
    game = copy_with_timers(create_overflowing_game(CLASSIC, vx=100), OverflowTimers(90, 90))
    run_ticks(game, 1)
    assert not game.is_over
    assert game.create_snapshot().fruit[0].timers == OverflowTimers(91, 0)


def test_falling_below_the_line_on_the_last_tick_resets_both_timers():
    game = copy_with_timers(
        create_staged_game((0, 200, CLASSIC.danger_line_y - 15, 0, -300)), OverflowTimers(179, 90)
    )
    assert run_ticks(game, 1) == [DangerChanged(False)]
    assert game.create_snapshot().fruit[0].timers == OverflowTimers()


def test_merge_on_the_last_tick_is_scored():
    game = copy_with_timers(
        create_overflowing_game(CLASSIC, (0, 300, 16), (0, 331, 16)), OverflowTimers(90, 90)
    )
    merged, ended = run_ticks(game, 1)
    assert (merged.points, ended, game.score) == (1, GameEnded(1), 1)


def test_merging_the_overflowing_fruit_on_the_last_tick_prevents_game_over():
    game = copy_with_timers(create_overflowing_game(CLASSIC, (APPLE, 183, 42)), OverflowTimers(179, 90))
    assert len(filter_events(FruitMerged, run_ticks(game, 1))) == 1
    assert not game.is_over


def test_buffered_drop_is_not_applied_on_the_last_tick():
    snapshot = copy_with_timers(create_overflowing_game(CLASSIC), OverflowTimers(90, 90)).create_snapshot()
    game = Game(snapshot._replace(moves=(Move(snapshot.tick - 29, MoveType.DROP, 100),)))
    game.request_drop()
    assert run_ticks(game, 1) == [GameEnded(0)]


def test_finished_game_ignores_drops_and_ticks():
    game = create_overflowing_game(CLASSIC)
    run_until_rest(game)
    final_snapshot = game.create_snapshot()
    game.request_drop()
    assert run_ticks(game, 5) == []
    assert game.create_snapshot() == final_snapshot


@pytest.mark.parametrize(("fruit_count", "is_over"), [(300, False), (301, True)])
def test_exceeding_max_fruit_count_ends_the_game(fruit_count, is_over):
    game = create_staged_game(
        *((0, 13 + 25 * (index % 15), 13 + 25 * (index // 15)) for index in range(fruit_count)),
        rules=MARATHON,
        is_merging_enabled=False,
    )
    assert filter_events(GameEnded, run_ticks(game, 1)) == [GameEnded(0)] * is_over


@pytest.mark.parametrize(("x", "y"), [(-400, 300), (900, 300), (200, -400)])
def test_a_fruit_outside_the_bowl_is_removed_and_counted(x, y):
    game = create_staged_game((0, x, y), (1, 200, 19))
    run_until_rest(game)
    assert (game.world.tiers, game.escape_count, game.is_over) == ([1], 1, False)
