"""Merging and scoring in a running game."""

import pytest

from game.rules.registry import SELECTABLE_MODES
from game.simulation.events import FruitMerged
from tests.support.simulation_helpers import (
    create_staged_game,
    filter_events,
    reload_game,
    run_ticks,
    run_until_rest,
)

MERGE_CASES = [
    pytest.param(rules, tier, id=f"{rules.mode} {rules.fruit_names[tier]}")
    for rules in SELECTABLE_MODES.values()
    for tier in range(rules.max_tier)
    if rules.width >= 400  # each pair is centered on x = 200
]


@pytest.mark.parametrize(("rules", "tier"), MERGE_CASES)
def test_same_tier_pair_merges_into_the_next_tier_at_its_midpoint_moving_upward(rules, tier):
    offset = rules.radii[tier] - 0.1
    game = create_staged_game((tier, 200 - offset, 300), (tier, 200 + offset, 300), rules=rules)
    [merge] = filter_events(FruitMerged, run_ticks(game, 1))
    [merged_fruit] = game.create_snapshot().fruit
    assert (merged_fruit.id, merged_fruit.tier) == (merge.merged_fruit_id, tier + 1)
    assert game.score == merge.points == rules.points_by_tier[tier]
    assert (merged_fruit.body_state.x, merged_fruit.body_state.y) == pytest.approx((200, 300), abs=1)
    assert merged_fruit.body_state.vy > 0
    assert merge.is_first_watermelon == (tier + 1 == rules.max_tier)


def test_four_cherries_chain_into_a_grape_for_5_points():
    game = create_staged_game((0, 200, 16), (0, 200, 47.9), (0, 200, 80), (0, 200, 111.9))
    merges = filter_events(FruitMerged, run_until_rest(game))
    assert [(merge.tier, merge.chain_length) for merge in merges] == [(0, 1), (0, 1), (1, 2)]
    assert (game.world.tiers, game.score, game.biggest_tier) == ([2], 5, 2)


def test_longest_chain_is_retained_after_a_shorter_chain_and_a_reload():
    game = create_staged_game((0, 200, 16), (0, 200, 47.9), (1, 200, 90), (3, 400, 29), (3, 400, 560))
    assert game.longest_chain == 0
    assert [merge.chain_length for merge in filter_events(FruitMerged, run_until_rest(game))] == [1, 2, 1]
    assert game.longest_chain == reload_game(game).longest_chain == 2


def test_fruit_touching_two_of_its_tier_merges_with_only_one():
    game = create_staged_game((0, 168.1, 16), (0, 200, 16), (0, 231.9, 16))
    assert len(filter_events(FruitMerged, run_until_rest(game))) == 1
    assert (sorted(game.world.tiers), game.score) == ([0, 1], 1)


@pytest.mark.parametrize(("mode", "points"), [("classic", 66), ("doubler", 2048), ("marathon", 66)])
def test_two_watermelons_score_and_are_removed(mode, points):
    rules = SELECTABLE_MODES[mode]
    radius = rules.radii[-1]
    game = create_staged_game(
        (rules.max_tier, 200, radius), (rules.max_tier, 200, 3 * radius - 1), rules=rules
    )
    [merge] = filter_events(FruitMerged, run_until_rest(game))
    assert (merge.merged_fruit_id, game.world.ids, game.score, game.is_over) == (None, [], points, False)


def test_is_first_watermelon_is_false_when_a_watermelon_exists():
    game = create_staged_game((10, 112, 112), (9, 129, 400), (9, 312, 400))
    [merge] = filter_events(FruitMerged, run_ticks(game, 1))
    assert not merge.is_first_watermelon


@pytest.mark.parametrize(("gap", "tiers"), [(0.5, [1]), (2, [0, 0])])
def test_resting_pair_merges_only_within_the_contact_tolerance(gap, tiers):
    game = create_staged_game((0, 200, 16), (0, 232 + gap, 16))
    run_until_rest(game)
    assert game.world.tiers == tiers


def test_fruit_of_different_tiers_do_not_merge():
    game = create_staged_game((0, 200, 16), (1, 200, 50))
    run_until_rest(game)
    assert (sorted(game.world.tiers), game.score) == ([0, 1], 0)


def test_same_tier_pair_does_not_merge_when_merging_is_disabled():
    game = create_staged_game((0, 200, 16), (0, 231, 16), is_merging_enabled=False)
    run_until_rest(game)
    assert game.world.tiers == [0, 0]
