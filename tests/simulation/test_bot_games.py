"""Invariants of complete bot games, and each bot's choice of x. `./build.sh bots` runs a larger sample."""

from functools import partial
from random import Random

import pytest

from game.rules.registry import SELECTABLE_MODES
from game.simulation.events import FruitMerged
from game.simulation.game import Game
from tests.support.bots import (
    BOTS,
    BotController,
    choose_matching_x,
    choose_x_by_lookahead,
    choose_x_by_tier,
    evaluate_drops,
)
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    run_until_rest,
)
from tests.tools.bots import find_violations, run_game


@pytest.mark.parametrize(
    ("mode", "bot"),
    [
        *(("classic", bot) for bot in BOTS),
        ("doubler", "seeker"),
        ("doubler", "column"),
        ("marathon", "random"),
    ],
)
def test_bot_that_waits_for_rest_finishes_with_no_invariant_violation(mode, bot):
    assert find_violations(run_game(mode, bot, seed=1)) == []


@pytest.mark.parametrize("mode", SELECTABLE_MODES)
def test_dropping_as_fast_as_allowed_ends_the_game_with_no_escape(mode):
    outcome = run_game(mode, "column", seed=2, controller_class=partial(BotController, timeout_ticks=0))
    assert (outcome.has_ended, outcome.escape_count) == (True, 0)


def test_matching_bot_prefers_an_exposed_fruit_to_a_covered_one():
    held_tier = create_game().current_tier
    game = create_staged_game((held_tier, 100, 40), (8, 100, 160), (held_tier, 350, 36))
    assert choose_matching_x(game, Random(0)) == 350


def test_tier_bot_spaces_the_tiers_evenly_between_the_walls():
    game = create_game()
    drop_xs = []
    for game.current_tier in range(5):
        drop_xs.append(choose_x_by_tier(game, Random(0)))
    assert drop_xs == [0, 110, 220, 330, 440]


def test_lookahead_bot_chooses_a_chain_without_mutating_the_game():
    game = create_staged_game((2, 25, 25), (6, 150, 51), (2, 357, 25), (3, 411, 29))
    run_until_rest(game)
    game.current_tier, snapshot_before = 2, game.create_snapshot()
    x = choose_x_by_lookahead(game, Random(0))
    assert game.create_snapshot() == snapshot_before
    drop_at(game, x)
    assert [merge.tier for merge in filter_events(FruitMerged, run_until_rest(game))] == [2, 3]


def test_lookahead_evaluation_is_independent_of_hidden_fruit():
    first_game, *other_games = (create_game(seed=seed) for seed in range(200))
    matching_games = [
        game
        for game in other_games
        if (game.current_tier, game.next_tier) == (first_game.current_tier, first_game.next_tier)
    ]
    pile = create_staged_game((2, 25, 25), (6, 150, 51), (1, 357, 21)).create_snapshot().fruit
    evaluations = [
        list(evaluate_drops(Game(game.create_snapshot()._replace(fruit=pile))))
        for game in (first_game, *matching_games[:2])
    ]
    assert evaluations[0] == evaluations[1] == evaluations[2]
