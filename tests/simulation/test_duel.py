"""Duel mode: turn order, score attribution, the overflow forfeit and `AiController`."""

import pytest

from game.ai.opponent import SEARCH_BY_DIFFICULTY, AiController
from game.rules.game_config import GameConfig
from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import SELECTABLE_MODES
from game.simulation.events import CooldownEnded, DropRefused
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.simulation.snapshot import create_initial_snapshot
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    reload_game,
    run_ticks,
    run_until_rest,
)
from tests.tools.duels import compute_score_margin

DUEL = SELECTABLE_MODES["duel"]


def create_duel_after_one_drop():
    game = Game.from_config(GameConfig(DUEL, 1))
    drop_at(game, 0)
    run_until_rest(game)
    return game


def test_the_turn_passes_only_when_the_pile_is_at_rest():
    game = create_game(DUEL)
    game.request_drop()
    assert filter_events(CooldownEnded, run_ticks(game, 35)) == []
    game.request_drop()
    assert (
        game.current_player_index,
        game.drop_count,
        len(filter_events(DropRefused, game.drain_events())),
    ) == (0, 1, 1)
    assert len(filter_events(CooldownEnded, run_until_rest(game))) == 1
    assert (game.current_player_index, reload_game(game).current_player_index, game.cooldown_ticks) == (
        1,
        1,
        0,
    )


def test_merge_scores_for_the_player_who_dropped_last():
    game = create_duel_after_one_drop()
    [game.current_tier] = game.world.tiers
    points = DUEL.points_by_tier[game.current_tier]
    drop_at(game, 0)
    run_until_rest(game)
    assert game.scores == reload_game(game).scores == (0, points)


@pytest.mark.parametrize(("prior_drop_count", "scores"), [(0, (0, 50)), (1, (50, 0))])
def test_overflow_awards_the_forfeit_to_the_other_player(prior_drop_count, scores):
    snapshot = (
        create_duel_after_one_drop().create_snapshot()
        if prior_drop_count
        else create_initial_snapshot(GameConfig(DUEL, 1))
    )
    pile = create_staged_game((10, 112, 112), (8, 204, 276), rules=DUEL).create_snapshot().fruit
    game = Game(snapshot._replace(fruit=pile))
    game.request_drop()
    run_until_rest(game)
    assert (game.is_over, game.scores) == (True, scores)


def test_human_aim_and_drop_are_ignored_on_the_computer_turn():
    game = create_duel_after_one_drop()
    game.has_computer_opponent = True
    x = game.aim_x
    drop_at(game, 250)
    assert (game.aim_x, game.drop_count) == (x, 1)


@pytest.mark.parametrize("difficulty", SEARCH_BY_DIFFICULTY)
@pytest.mark.parametrize(
    "schedule_task", [list, lambda task: None], ids=["search completes", "search never runs"]
)
def test_ai_moves_its_aim_monotonically_and_drops_within_the_time_limit(difficulty, schedule_task):
    game, aim_xs = create_duel_after_one_drop(), []
    player_slot = PlayerSlot(game, AiController(game, difficulty, Controller(), schedule_task))
    while game.drop_count == 1:
        player_slot.advance_ticks(1)
        aim_xs.append(game.aim_x)
    assert 0.5 < len(aim_xs) / TICKS_PER_SECOND < 1.3
    assert aim_xs[-2] == pytest.approx(game.move_log.moves[-1].x, abs=2)
    assert aim_xs[:-1] in (sorted(aim_xs[:-1]), sorted(aim_xs[:-1], reverse=True))


@pytest.mark.parametrize("difficulty", [2, 3])
def test_search_at_difficulty_2_and_3_is_independent_of_hidden_fruit(difficulty):
    first_game, *other_games = (create_game(DUEL, seed) for seed in range(200))
    matching_games = [
        game
        for game in other_games
        if (game.current_tier, game.upcoming_tiers) == (first_game.current_tier, first_game.upcoming_tiers)
    ]
    pile = create_staged_game((2, 25, 25), (6, 150, 51), (1, 250, 21), rules=DUEL).create_snapshot().fruit
    search_results = [
        list(SEARCH_BY_DIFFICULTY[difficulty](Game(game.create_snapshot()._replace(fruit=pile))))
        for game in (first_game, *matching_games[:2])
    ]
    assert search_results[0] == search_results[1] == search_results[2]


def test_difficulty_2_outscores_difficulty_1_over_eight_games():
    assert sum(compute_score_margin((2, 1), seed) for seed in range(8)) > 0
