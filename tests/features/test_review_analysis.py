"""The review's analysis: which drops it reports, that its claims reproduce, its limits, and its tool."""

from functools import cache
from itertools import pairwise

import pytest

from game.features.review import analysis as analysis_module
from game.features.review.analysis import ReviewAnalysis
from game.features.review.analysis_criteria import is_clearly_better, is_recording_reproduced
from game.features.review.analysis_replay import DropReader
from game.features.review.analysis_search import DropSearch
from game.features.review.findings import DropOutcome, Verdict, judge_attempt
from game.features.review.trial import SLICE_TICKS, create_trial_game, simulate_drop
from game.replay.recording import Recording, create_recording
from game.replay.runner import ReplayRunner
from game.rules.arena import Arena, Obstacle, ObstacleKind
from game.rules.game_config import GameConfig, Level
from game.rules.parameters import InitialFruit
from game.rules.registry import CLASSIC, LATEST_RULES
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.tasks import run_to_completion
from tests.support.bots import choose_random_x, choose_x_with_pocket, play_bot_game
from tests.support.simulation_helpers import drop_at, run_ticks, run_until_rest
from tests.tools.reviews import ReviewedGame, continue_game, estimate_mean, find_missed_targets

CHERRY, STRAWBERRY, GRAPE, ORANGE, LEMON, APPLE = range(6)
# A lemon dropped at CHAIN_X makes an apple, which merges with the other apple.
CHAIN_FRUIT = InitialFruit(APPLE, 42, 42), InitialFruit(LEMON, 119, 35)
DIVIDED_FRUIT = *CHAIN_FRUIT, InitialFruit(8, 260, 76)  # a pineapple keeps drops at MISSING_X on the right
CHAIN_X, MISSING_X, CHAIN_POINTS = 119, 400, 36
WHEEL_RULES = CLASSIC._replace(arena=Arena(obstacles=(Obstacle(ObstacleKind.WHEEL, 220, 250, 70),)))


def record_staged_game(sequence, xs, rules=CLASSIC, fruit=CHAIN_FRUIT):
    game = Game.from_config(GameConfig(rules, 1, Level(fruit, sequence=sequence)))
    for x in xs:
        drop_at(game, x)
        run_until_rest(game)
    game.apply_move(Move(game.tick, MoveType.FINISH))
    return create_recording(game)


def record_bot_game(rules, seed, drop_count, timeout_ticks, bot=choose_random_x):
    game = Game.from_config(GameConfig(rules, seed))
    for _ in play_bot_game(game, bot, timeout_ticks):
        if game.drop_count == drop_count:
            break
    return create_recording(game)


def analyze_recording(recording):
    analysis = ReviewAnalysis(recording)
    run_to_completion(analysis.run_analysis())
    return analysis


@cache
def analyze_random_game():
    """Return the recording and the analysis of the lowest seed that has a missed chance."""
    recordings = (record_bot_game(CLASSIC, seed, 50, timeout_ticks=120) for seed in range(20))
    analyzed_games = ((recording, analyze_recording(recording)) for recording in recordings)
    return next((recording, analysis) for recording, analysis in analyzed_games if analysis.missed_chances)


def list_recorded_drops(recording):
    return [drop for drop in DropReader(recording).read_drops() if drop]


def play_from_replay(recording, drop_count, x):
    """Return the game after Play from here at `drop_count` and a drop at `x`, and that drop's points."""
    runner = ReplayRunner(recording, drop_count)
    run_to_completion(runner.seek_to_limit())
    game = Game.from_save(runner.game.create_snapshot())
    drop_at(game, x)
    run_until_rest(game)
    return game, game.score - runner.game.score


def create_outcome(points, merged_tiers=(), *, is_overflow=False):
    return DropOutcome(0, points, merged_tiers, len(merged_tiers), is_overflow, tick_count=1)


def test_an_ignored_chain_is_a_missed_chance():
    analysis = analyze_recording(record_staged_game((LEMON,), [MISSING_X]))
    [finding] = analysis.missed_chances
    assert (finding.drop_index, finding.held_tier, finding.played.x) == (0, LEMON, MISSING_X)
    assert (finding.gain, finding.suggested.merged_tiers) == (CHAIN_POINTS, (LEMON, APPLE))
    assert analysis.best_drop is None


@pytest.mark.parametrize("delay_drop_count", [0, 1, 3])
def test_a_chain_that_is_collected_within_three_drops_is_the_best_drop_and_not_missed(delay_drop_count):
    sequence = (*(LEMON, CHERRY, GRAPE)[:delay_drop_count], LEMON)
    xs = [MISSING_X] * delay_drop_count + [CHAIN_X]
    analysis = analyze_recording(record_staged_game(sequence, xs, fruit=DIVIDED_FRUIT))
    assert analysis.missed_chances == []
    best_drop = analysis.best_drop
    assert (best_drop.drop_index, best_drop.played.points) == (delay_drop_count, CHAIN_POINTS)


def test_a_chain_that_stays_available_for_many_drops_is_reported_once():
    rules = CLASSIC._replace(arena=Arena(obstacles=(Obstacle(ObstacleKind.BASKET, 260, 300, 50),)))
    xs = [260] + [MISSING_X] * 10  # the basket keeps the first lemon away from the second
    recording = record_staged_game((LEMON, *[CHERRY] * 9), xs, rules, DIVIDED_FRUIT)
    first_drop, *_, last_drop = list_recorded_drops(recording)
    for drop in (first_drop, last_drop):
        assert run_to_completion(DropSearch().verify_alternative(drop, CHAIN_X))
    assert len(analyze_recording(recording).missed_chances) == 1


def test_the_findings_do_not_depend_on_fruit_that_the_player_has_not_seen():
    suggestions = {
        analyze_recording(record_staged_game((LEMON, CHERRY, tier), [MISSING_X])).missed_chances[0].suggested
        for tier in (CHERRY, LEMON)
    }
    assert len(suggestions) == 1


def test_an_alternative_that_overflows_is_not_suggested():
    # The chain's pear is 102 px tall, while the apple and the lemons stay below the line.
    recording = record_staged_game((LEMON,), [MISSING_X], CLASSIC._replace(danger_line_y=95))
    game, points = play_from_replay(recording, 0, CHAIN_X)
    assert (game.is_over, points) == (True, CHAIN_POINTS)
    assert analyze_recording(recording).missed_chances == []


def test_a_smaller_gain_is_a_missed_chance_if_the_played_drop_overflows():
    shelf = Obstacle(ObstacleKind.PLANK, 380, 100, 60)
    rules = CLASSIC._replace(danger_line_y=120, arena=Arena(obstacles=(shelf,)))
    fruit = (InitialFruit(LEMON, 35, 35),)
    [finding] = analyze_recording(record_staged_game((LEMON,), [380], rules, fruit)).missed_chances
    assert finding.played.is_overflow
    assert (finding.suggested.merged_tiers, finding.suggested.is_overflow) == ((LEMON,), False)
    assert analyze_recording(record_staged_game((LEMON,), [190], rules, fruit)).missed_chances == []


def test_an_alternative_that_only_works_at_one_aim_is_rejected(monkeypatch):
    [drop] = list_recorded_drops(record_staged_game((LEMON,), [MISSING_X]))
    assert run_to_completion(DropSearch().verify_alternative(drop, CHAIN_X))
    monkeypatch.setattr("game.features.review.analysis_search.AIM_TOLERANCE", 120)
    assert run_to_completion(DropSearch().verify_alternative(drop, CHAIN_X)) is None


def test_an_alternative_must_outscore_the_played_drop_and_the_next_one_together():
    fruit = (*CHAIN_FRUIT, InitialFruit(7, 378, 62))
    drop, _ = list_recorded_drops(record_staged_game((LEMON, 7), [240, 378], fruit=fruit))
    assert [merge.points for merge in drop.window_merges] == [CHAIN_POINTS]
    assert not is_clearly_better(drop, create_outcome(CHAIN_POINTS, (LEMON, APPLE)), create_outcome(0))
    assert is_clearly_better(drop, create_outcome(46, (ORANGE, LEMON, APPLE)), create_outcome(0))


def test_a_trial_that_differs_from_the_recording_is_not_presented_as_the_played_drop():
    [drop] = list_recorded_drops(record_staged_game((LEMON,), [CHAIN_X]))
    assert is_recording_reproduced(drop, create_outcome(37, (LEMON, APPLE, CHERRY)))
    assert not is_recording_reproduced(drop, create_outcome(15, (LEMON,)))
    assert not is_recording_reproduced(drop, create_outcome(64, (LEMON, APPLE, 6)))
    assert not is_recording_reproduced(drop, create_outcome(36, (LEMON, APPLE), is_overflow=True))


def test_a_drop_made_during_a_chain_gets_no_credit_for_it():
    game = Game.from_config(GameConfig(CLASSIC, 1, Level(CHAIN_FRUIT, sequence=(LEMON, CHERRY))))
    drop_at(game, CHAIN_X)
    run_ticks(game, CLASSIC.drop_parameters.cooldown_ticks)
    assert game.score == 0
    drop_at(game, MISSING_X)
    run_until_rest(game)
    assert analyze_recording(create_recording(game)).best_drop.drop_index == 0


def test_play_from_here_reproduces_each_gain_and_holds_up_6_px_to_each_side():
    recording, analysis = analyze_random_game()
    for finding in analysis.missed_chances:
        x = finding.suggested.x
        (_, played_points), *results = (
            play_from_replay(recording, finding.drop_index, aim_x)
            for aim_x in (finding.played.x, x, x - 6, x + 6)
        )
        assert results[0][1] - played_points == finding.gain
        assert min(points for _, points in results) == finding.min_points >= played_points + CHAIN_POINTS
        assert not any(game.is_over for game, _ in results)


@pytest.mark.parametrize(
    ("rules", "bot"),
    [
        (LATEST_RULES["arcade"], choose_x_with_pocket),
        (LATEST_RULES["timed"], choose_random_x),
        (LATEST_RULES["planet"], choose_random_x),
        (WHEEL_RULES, choose_random_x),
    ],
    ids=["arcade", "timed", "planet", "wheel"],
)
def test_the_search_the_animation_and_play_from_here_simulate_the_same_game(rules, bot):
    recording = record_bot_game(rules, 3, 16, timeout_ticks=40, bot=bot)
    reader = DropReader(recording)
    drop = [drop for drop in reader.read_drops() if drop][-2]
    assert not drop.snapshot.is_at_rest
    outcome, searched_game = run_to_completion(DropSearch().simulate_played_drop(drop))
    practice_game, points = play_from_replay(recording, drop.drop_index, drop.x)
    assert searched_game.create_snapshot().fruit == practice_game.create_snapshot().fruit
    assert outcome.points == points
    assert outcome == run_to_completion(simulate_drop(reader.get_position(drop), drop.x))


def test_findings_accumulate_in_bounded_slices_and_are_the_same_on_every_run(monkeypatch):
    recording, expected = analyze_random_game()
    analysis, step_game, ticks = ReviewAnalysis(recording), Game.step, []
    monkeypatch.setattr(Game, "step", lambda game: ticks.append(step_game(game)))
    progress, findings = 0, []
    for _ in analysis.run_analysis():
        assert len(ticks) <= 2 * SLICE_TICKS
        assert progress <= analysis.progress < 1
        assert all(finding in analysis.missed_chances for finding in findings)
        progress, findings = analysis.progress, list(analysis.missed_chances)
        ticks.clear()
    assert (analysis.is_done, analysis.progress) == (True, 1)
    assert (analysis.missed_chances, analysis.best_drop) == (expected.missed_chances, expected.best_drop)
    assert all(b.drop_index - a.drop_index >= 10 for a, b in pairwise(analysis.missed_chances))
    assert len(analysis.score_history) == len(analysis.height_history) == analysis.total_drop_count + 1


def test_the_candidates_and_the_work_are_bounded(monkeypatch):
    recording, _ = analyze_random_game()
    monkeypatch.setattr(analysis_module, "_MAX_CANDIDATE_COUNT", 20)
    monkeypatch.setattr(analysis_module, "_WORK_PER_DROP", 0)
    analysis = ReviewAnalysis(recording)
    assert 20 <= max(len(analysis._candidates) for _ in analysis.run_analysis()) <= 35
    assert (analysis.is_done, analysis.missed_chances) == (True, [])


@pytest.mark.parametrize(
    "moves",
    [(), (Move(0, MoveType.DROP, 100), Move(9000, MoveType.DROP, 100))],
    ids=["no drop", "unreachable drop"],
)
def test_a_recording_that_is_not_a_whole_game_has_no_finding(moves):
    analysis = analyze_recording(Recording(GameConfig(CLASSIC, 1), 500, 10_000, moves))
    assert (analysis.is_done, analysis.missed_chances, analysis.best_drop) == (True, [], None)


def test_a_trial_rejects_an_aim_outside_the_bowl():
    position = Game.from_config(GameConfig(CLASSIC, 1)).create_snapshot()
    with pytest.raises(ValueError, match="x=441"):
        create_trial_game(position, 441)


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (create_outcome(CHAIN_POINTS), Verdict.FOUND),
        (create_outcome(CHAIN_POINTS - 1), Verdict.IMPROVED),
        (create_outcome(0), Verdict.MISSED),
        (create_outcome(CHAIN_POINTS, is_overflow=True), Verdict.MISSED),
    ],
)
def test_an_attempt_is_judged_by_its_points_and_by_overflow(outcome, expected):
    [finding] = analyze_recording(record_staged_game((LEMON,), [MISSING_X])).missed_chances
    assert judge_attempt(finding, outcome) is expected


def test_the_tool_plays_on_for_each_horizon():
    position = Game.from_config(
        GameConfig(CLASSIC, 1, Level(CHAIN_FRUIT, sequence=(LEMON,)))
    ).create_snapshot()
    first_score, later_score = continue_game(position, CHAIN_X, lambda *_: MISSING_X, horizons=(0, 2))
    assert (first_score, later_score) == (CHAIN_POINTS, CHAIN_POINTS + CLASSIC.points_by_tier[LEMON])


def test_the_tool_treats_the_chances_of_one_game_as_one_sample():
    assert estimate_mean([[10], [30]]) == estimate_mean([[10] * 5, [30] * 5]) == pytest.approx((20, 10))
    assert not estimate_mean([[10, 30], []]).is_positive


@pytest.mark.parametrize(
    ("leads", "strong_chance_count", "message_count"), [((30, 32), 1, 0), ((-30, 60), 1, 1), ((30, 32), 2, 1)]
)
def test_the_tool_reports_each_missed_target(leads, strong_chance_count, message_count):
    games_by_bot = {
        bot: [ReviewedGame(0, 100, [40] * count, [[lead] * 3] * count) for lead in leads]
        for bot, count in (("weak", 2), ("strong", strong_chance_count))
    }
    assert len(list(find_missed_targets(games_by_bot))) == message_count


def test_a_best_drop_whose_trial_diverges_is_repeated_from_an_adjacent_aim(monkeypatch):
    simulate_played_drop = DropSearch.simulate_played_drop

    def diverge_at_recorded_aim(search, drop):
        return simulate_played_drop(search, drop._replace(x=MISSING_X) if drop.x == CHAIN_X else drop)

    monkeypatch.setattr(DropSearch, "simulate_played_drop", diverge_at_recorded_aim)
    played = analyze_recording(record_staged_game((LEMON,), [CHAIN_X], fruit=DIVIDED_FRUIT)).best_drop.played
    assert (played.x, played.points) == (CHAIN_X - 1, CHAIN_POINTS)
