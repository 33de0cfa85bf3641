"""Aiming, dropping, the cooldown, the input buffer, move validation and suspension at rest."""

import pytest

from game.rules.fruit_sequence import get_tier_at_index
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.simulation.events import (
    CooldownEnded,
    DangerChanged,
    DropRefused,
    FruitDropped,
    FruitLanded,
    PileSettled,
)
from game.simulation.moves import Move, MoveType
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    run_ticks,
    run_until_rest,
)

BOX_MODES = {mode: rules for mode, rules in SELECTABLE_MODES.items() if not rules.planet}


def test_drop_releases_the_held_fruit_and_advances_the_queue():
    game = create_game(seed=5)
    held_tier, next_tier = game.current_tier, game.next_tier
    drop_at(game, 123.4)
    assert game.drain_events() == [FruitDropped(1, held_tier)]
    assert (held_tier, next_tier, game.next_tier) == tuple(
        get_tier_at_index(5, index, 5) for index in range(3)
    )
    assert game.current_tier == next_tier
    assert game.move_log.moves == [Move(0, MoveType.DROP, 123)]
    assert game.world.xs == pytest.approx([123], abs=0.5)
    assert game.world.ys == [CLASSIC.spawn_y]


@pytest.mark.parametrize("rules", BOX_MODES.values(), ids=BOX_MODES)
@pytest.mark.parametrize("x", [-1e9, 1e9])
def test_fruit_dropped_at_a_wall_spawns_entirely_inside_the_bowl(rules, x):
    for seed in range(10):
        game = create_game(rules, seed)
        radius = rules.radii[game.current_tier]
        game.request_aim(x)
        assert game.aim_x == (radius if x < 0 else rules.width - radius)
        game.request_drop()
        assert radius <= game.world.xs[0] <= rules.width - radius


def test_nudge_moves_the_aim_12_pixels_from_its_clamped_position():
    game = create_game()
    game.request_aim(-500)
    game.nudge_aim(1)
    assert game.aim_x == CLASSIC.radii[game.current_tier] + 12


def test_cooldown_ends_30_ticks_after_a_drop():
    game = create_game()
    game.request_drop()
    assert not filter_events(CooldownEnded, run_ticks(game, 29))
    assert filter_events(CooldownEnded, run_ticks(game, 1)) == [CooldownEnded(game.current_tier)]
    game.request_drop()
    assert game.drop_count == 2


def test_drop_in_the_last_9_cooldown_ticks_is_buffered_once_with_its_requested_x():
    game = create_game()
    drop_at(game, 100)
    run_ticks(game, 21)
    drop_at(game, 300)
    game.request_drop()
    game.request_aim(200)
    assert run_ticks(game, 8) == []
    run_until_rest(game)
    assert game.move_log.moves == [Move(0, MoveType.DROP, 100), Move(30, MoveType.DROP, 300)]


def test_drop_with_10_cooldown_ticks_left_is_refused_and_not_buffered():
    game = create_game()
    game.request_drop()
    run_ticks(game, 20)
    drop_at(game, 300)
    assert game.drain_events() == [DropRefused(10)]
    run_until_rest(game)
    assert (game.drop_count, game.aim_x) == (1, 300)


def test_held_fruit_has_no_collisions_and_can_be_dropped_while_overlapping_the_pile():
    game = create_staged_game((create_game().current_tier, CLASSIC.width / 2, CLASSIC.spawn_y))
    run_ticks(game, 1)
    assert game.score == 0
    game.request_drop()
    run_ticks(game, 1)
    assert game.score > 0


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_drop_into_an_empty_bowl_lands_once_and_settles_with_no_score_or_warning(rules):
    for seed in range(10):
        game = create_game(rules, seed)
        game.request_drop()
        events = run_until_rest(game)
        assert len(filter_events(FruitLanded, events)) == 1
        assert not filter_events(DangerChanged, events)
        assert events[-1] == PileSettled(game.tick)
        assert game.score == 0


def test_game_at_rest_does_not_advance_until_the_next_drop():
    game = create_game()
    game.request_drop()
    run_until_rest(game)
    snapshot_before = game.create_snapshot()
    assert run_ticks(game, 100) == []
    assert game.create_snapshot() == snapshot_before
    game.request_drop()
    run_ticks(game, 1)
    assert game.tick == snapshot_before.tick + 1


def test_fruit_dropped_at_the_same_x_do_not_stack_vertically():
    game = create_staged_game(is_merging_enabled=False)
    for _ in range(6):
        game.request_drop()
        run_until_rest(game)
    assert max(game.world.xs) - min(game.world.xs) > 50


@pytest.mark.parametrize(
    "move",
    [
        Move(29, MoveType.DROP, 99),
        Move(30, MoveType.DROP, 99),
        Move(28, MoveType.RESTORE),
        Move(29, MoveType.RESTORE),
    ],
    ids=["in the cooldown", "future tick", "past tick", "duplicate restore"],
)
def test_illegal_move_is_rejected_without_changing_the_state(move):
    game = create_game()
    game.request_drop()
    run_ticks(game, 29)
    assert game.apply_move(Move(29, MoveType.RESTORE))
    snapshot_before = game.create_snapshot()
    assert (game.apply_move(move), game.create_snapshot(), game.drain_events()) == (
        False,
        snapshot_before,
        [],
    )


def test_events_of_different_types_are_never_equal():
    assert CooldownEnded(0) == CooldownEnded(0) != DangerChanged(False)
    assert [PileSettled(0)] != [DropRefused(0)]


def test_game_is_started_from_the_first_drop_and_stays_started_at_rest():
    game = create_game()
    assert not game.is_started
    game.request_drop()
    assert game.is_started
    run_until_rest(game)
    assert game.is_started
