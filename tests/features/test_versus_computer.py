"""The Versus computer: its choice of drop, pace limits, work per tick, information limits and determinism."""

from itertools import pairwise

import pytest

from game.ai import evaluator
from game.ai.evaluator import Observation, VisibleFruit, observe_game, rank_drops
from game.features.versus.computer import REACTION_VARIATION, SKILL_BY_DIFFICULTY, create_computer_controller
from game.features.versus.round import VersusRound
from game.features.versus.rules import ATTACK_RULES, MatchConfig, Variant
from game.simulation.moves import Move, MoveType
from game.tasks import run_to_completion
from tests.tools.versus import find_missed_targets, step_round

STONE_TIER = len(ATTACK_RULES.fruit_names)


def start_round(difficulty, seed=1, variant=Variant.ATTACK):
    versus_round = VersusRound(MatchConfig(variant, seed), 0)
    return versus_round, [create_computer_controller(versus_round, index, difficulty) for index in range(2)]


def play_ticks(versus_round, controllers, tick_count):
    """Return each player's moves after `tick_count` ticks."""
    for _ in range(tick_count):
        step_round(versus_round, controllers)
    return [game.move_log.moves for game in versus_round.games]


def find_best_x(held_tier, *floor_fruit):
    """Search a bowl whose floor has a fruit for each (tier, x) in `floor_fruit`."""
    radii = ATTACK_RULES.radii
    fruit = tuple(VisibleFruit(tier, x, radii[tier], radii[tier]) for tier, x in floor_fruit)
    return run_to_completion(rank_drops(Observation(ATTACK_RULES, fruit, held_tier, upcoming_tiers=(4,))))[0]


@pytest.mark.parametrize("x", [60, 300])
def test_the_search_aims_at_a_fruit_of_the_held_tier(x):
    assert abs(find_best_x(2, (2, x), (5, 180)) - x) <= 2 * ATTACK_RULES.radii[2]


@pytest.mark.parametrize("neighbor_tier", [2, STONE_TIER], ids=["chain", "stone"])
@pytest.mark.parametrize(("x", "neighbor_x"), [(80, 36), (280, 324)])
def test_the_search_prefers_the_merge_that_chains_or_breaks_a_stone(neighbor_tier, x, neighbor_x):
    best_x = find_best_x(1, (1, 80), (1, 280), (neighbor_tier, neighbor_x))
    assert abs(best_x - x) <= 2 * ATTACK_RULES.radii[1]


@pytest.mark.parametrize("difficulty", SKILL_BY_DIFFICULTY)
def test_each_difficulty_respects_its_reaction_time_and_aim_speed(difficulty):
    skill = SKILL_BY_DIFFICULTY[difficulty]
    versus_round, (controller, _) = start_round(difficulty)
    game, drop_ticks = versus_round.games[0], [0]
    for _ in range(1200):
        previous_x = game.aim_x
        controller.update_game(game)
        if game.drop_count == len(drop_ticks):
            drop_ticks.append(game.tick)
            assert abs(game.move_log.moves[-1].x - previous_x) <= 1
        else:
            assert abs(game.aim_x - previous_x) <= skill.aim_speed + 1e-9
        versus_round.step()
    assert len(drop_ticks) > 5
    min_interval = min(later - earlier for earlier, later in pairwise(drop_ticks))
    assert min_interval >= skill.reaction_ticks * (1 - REACTION_VARIATION)


def test_one_tick_evaluates_a_bounded_number_of_candidates(monkeypatch):
    versus_round, (controller, _) = start_round(3)
    evaluate_position, evaluation_ticks = evaluator._evaluate_position, []

    def record_evaluation(*arguments):
        evaluation_ticks.append(versus_round.tick)
        return evaluate_position(*arguments)

    monkeypatch.setattr(evaluator, "_evaluate_position", record_evaluation)
    for _ in range(200):
        controller.update_game(versus_round.games[0])
        versus_round.step()
    assert max(map(evaluation_ticks.count, evaluation_ticks)) == evaluator.CANDIDATES_PER_STEP


def test_games_that_differ_only_in_future_fruit_get_the_same_drop():
    rounds = [start_round(3, seed)[0] for seed in range(100)]
    first_game, *other_games = (versus_round.games[0] for versus_round in rounds)
    games = [first_game, *(game for game in other_games if observe_game(game) == observe_game(first_game))]
    assert len({game._fruit_queue.peek_tier(2) for game in games}) > 1
    for game in games:
        controller = create_computer_controller(rounds[0], 0, 3)
        while not game.drop_count:
            controller.update_game(game)
            game.step(is_clock_forced=True)
    assert len({game.move_log.moves[0] for game in games}) == 1


@pytest.mark.parametrize("variant", Variant)
def test_a_seed_determines_the_moves_and_the_two_players_differ(variant):
    moves = play_ticks(*start_round(2, variant=variant), 500)
    assert moves == play_ticks(*start_round(2, variant=variant), 500)
    assert moves[0] != moves[1]


def test_a_drop_that_the_controller_did_not_make_restarts_its_reaction_time():
    versus_round, controllers = start_round(3)
    min_reaction_ticks = int(SKILL_BY_DIFFICULTY[3].reaction_ticks * (1 - REACTION_VARIATION))
    play_ticks(versus_round, controllers, min_reaction_ticks)
    game = versus_round.games[0]
    assert game.apply_move(Move(game.tick, MoveType.DROP, 100))
    aim_x = game.aim_x
    play_ticks(versus_round, controllers, min_reaction_ticks)
    assert (game.drop_count, game.aim_x) == (1, aim_x)


@pytest.mark.parametrize(
    ("pairing", "win_rates", "median_seconds", "message_count"),
    [
        ("hard:medium", (0.65, 0.35), 120, 0),
        ("hard:medium", (0.64, 0.36), 241, 2),
        ("easy:easy", (0.4, 0.6), 240, 0),
        ("easy:easy", (0.39, 0.61), 119, 2),
        ("newcomer:easy", (0.5, 0.5), 180, 1),
        ("medium:spammer", (0.51, 0.49), 60, 0),
    ],
)
def test_the_tool_reports_each_missed_target(pairing, win_rates, median_seconds, message_count):
    assert len(list(find_missed_targets(pairing.split(":"), win_rates, median_seconds))) == message_count
