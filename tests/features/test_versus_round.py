"""The rules of a Versus round: stones, attacks, cancelling, the hold limit, and exact replay."""

from itertools import combinations
from math import dist

import pytest

from game.features.versus.round import RoundSnapshot, VersusRound
from game.features.versus.rules import (
    ATTACK_RULES,
    ATTACK_WARNING_TICKS,
    AUTO_DROP_TICKS,
    TIMED_RULES,
    MatchConfig,
    Variant,
    compute_stone_count,
)
from game.physics.world import BodyState
from game.replay.recording import Recording, ReplayController
from game.rules.registry import CLASSIC
from game.simulation.events import StoneBroken
from game.simulation.game import Game
from game.simulation.moves import STONE_INTERVAL_TICKS, Move, MoveLog, MoveType
from game.simulation.snapshot import FruitState, create_initial_snapshot

ATTACK = MatchConfig(Variant.ATTACK, seed=3)
STONE_TIER = len(ATTACK_RULES.fruit_names)
PEACH_PAIR = (7, 130, 62), (7, 253, 62)  # (tier, x, y). Their merge sends 2 stones


def create_round(*piles, pending_stones=((), ()), config=ATTACK):
    """Return a round whose bowls have the (tier, x, y) rows of `piles`."""
    initial = create_initial_snapshot(config.create_game_config(0))
    snapshots = tuple(
        initial._replace(
            fruit=tuple(
                FruitState(index, tier, BodyState(x, y)) for index, (tier, x, y) in enumerate(pile, 1)
            ),
            is_at_rest=False,
        )
        for pile in piles
    )
    return VersusRound(config, 0, RoundSnapshot(snapshots, pending_stones))


def run_ticks(versus_round, tick_count):
    for _ in range(tick_count):
        versus_round.step()
    return versus_round


def count_stones(game):
    return game.world.tiers.count(STONE_TIER)


def test_merge_breaks_the_adjacent_stone_and_leaves_the_distant_one():
    pile = (STONE_TIER, 60, 23), (0, 100, 16), (0, 131, 16), (STONE_TIER, 300, 23)
    game = run_ticks(create_round(pile, ()), 5).games[0]
    assert [round(event.x) for event in game.drain_events() if isinstance(event, StoneBroken)] == [60]
    assert count_stones(game) == 1


def test_big_merge_sends_stones_that_fall_only_after_the_warning():
    versus_round = run_ticks(create_round(PEACH_PAIR, ()), ATTACK_WARNING_TICKS - 2)
    assert (len(versus_round.pending_stones[1]), count_stones(versus_round.games[1])) == (2, 0)
    run_ticks(versus_round, 60)
    assert list(map(count_stones, versus_round.games)) == [0, 2]


def test_merge_cancels_incoming_stones_and_sends_the_remainder():
    versus_round = run_ticks(create_round(PEACH_PAIR, (), pending_stones=((100,), ())), 5)
    (attack,) = versus_round.drain_attacks()
    assert (attack.cancelled_count, attack.sent_count) == (1, 1)
    assert list(map(len, versus_round.pending_stones)) == [0, 1]


def test_simultaneous_merges_affect_both_bowls_equally():
    versus_round = run_ticks(create_round(PEACH_PAIR, PEACH_PAIR), 5)
    assert list(map(len, versus_round.pending_stones)) == [2, 2]


def test_chains_and_pressure_raise_the_stone_count_but_small_chains_send_none():
    assert [compute_stone_count(4, chain_length, 0) for chain_length in (1, 2, 3, 4)] == [0, 1, 2, 2]
    assert compute_stone_count(2, 3, 0) == 0
    assert [compute_stone_count(7, 1, 60 * seconds) for seconds in (89, 90, 150, 210)] == [2, 4, 6, 8]


@pytest.mark.parametrize(("variant", "expected_count"), [(Variant.ATTACK, 1), (Variant.TIMED, 0)])
def test_held_fruit_drops_at_the_hold_limit_and_costs_a_stone_only_in_attack(variant, expected_count):
    versus_round = VersusRound(ATTACK._replace(variant=variant), 0)
    run_ticks(versus_round, 100).games[1].request_drop()
    assert run_ticks(versus_round, AUTO_DROP_TICKS - 100).games[0].drop_count == 0
    assert run_ticks(versus_round, 1).games[0].drop_count == 1
    assert list(map(len, versus_round.pending_stones)) == [expected_count, 0]


def test_falling_stones_overlap_no_fruit_above_the_line_and_cause_no_warning():
    versus_round = create_round((), (), pending_stones=((0,) * 20, ()))
    game = versus_round.games[0]
    for _ in range(330):
        game.request_drop()
        versus_round.step()
        circles = zip(game.world.xs, game.world.ys, game.world.radii, strict=True)
        high_circles = [circle for circle in circles if circle[1] > ATTACK_RULES.danger_line_y - 60]
        assert all(dist(a[:2], b[:2]) > a[2] + b[2] - 1 for a, b in combinations(high_circles, 2))
        assert not game.overflow_warnings
    assert versus_round.pending_stones[0] == []


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (CLASSIC, [(0, 100)]),
        (TIMED_RULES, [(0, 100)]),
        (ATTACK_RULES, [(0, -1)]),
        (ATTACK_RULES, [(0, ATTACK_RULES.width + 1)]),
        (ATTACK_RULES, [(0, 100), (STONE_INTERVAL_TICKS - 1, 200)]),
    ],
)
def test_stone_is_illegal_without_stone_rules_outside_the_bowl_or_within_the_interval(rules, moves):
    with pytest.raises(ValueError, match="stone_break_gap"):
        MoveLog(rules, [Move(tick, MoveType.STONE, x) for tick, x in moves])


def test_overflow_loses_a_timed_round_despite_the_higher_score():
    versus_round = create_round(PEACH_PAIR, (), config=ATTACK._replace(variant=Variant.TIMED))
    game = versus_round.games[0]
    game.rules = game.rules._replace(danger_line_y=100)
    assert run_ticks(versus_round, 300).is_over
    assert (game.score > versus_round.games[1].score, versus_round.winner_index) == (True, 1)


def test_each_bowl_replays_alone_with_restores_before_and_after_its_first_drop():
    versus_round = create_round((), (), pending_stones=((0,) * 12, (0,) * 12))
    for tick in range(900):
        if tick in (130, 500):
            versus_round = VersusRound(ATTACK, 0, versus_round.create_snapshot())
        if tick % 45 == 0:
            versus_round.games[0].request_drop()
        versus_round.step()
    for game in versus_round.games:
        controller = ReplayController(
            Recording(game.config, game.score, game.tick, tuple(game.move_log.moves))
        )
        replayed_game = Game.from_config(game.config)
        while replayed_game.tick < game.tick:
            controller.update_game(replayed_game)
            replayed_game.step(is_clock_forced=True)
        assert replayed_game.create_snapshot().fruit == game.create_snapshot().fruit
