"""A clip's content without its dialog: the schedule, the choice of moments, the plans and the playback."""

from itertools import pairwise

import pytest

from game.features.clip.moments import MAX_MOMENT_COUNT, find_best_index, list_moments
from game.features.clip.plan import plan_moment, plan_time_lapse
from game.features.clip.playback import ClipPlayback, seek_to_position
from game.features.clip.schedule import PlaybackSchedule
from game.replay.codec import decode_recording
from game.replay.recording import Recording, create_recording
from game.replay.runner import ReplayRunner
from game.rules.game_config import GameConfig
from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import CLASSIC, DAILY_LAYOUTS, LATEST_RULES
from game.simulation.moves import Move, MoveType
from game.tasks import run_to_completion
from tests.support.golden_replays import read_golden_replay
from tests.support.simulation_helpers import create_game, drop_at, run_ticks, run_until_rest

FRAME_RATE = 30


def read_recording(rules):
    return decode_recording(read_golden_replay(rules)["link"].rpartition("=")[2])


def create_regular_recording(drop_count, interval_ticks):
    """Return a recording that is valid only for scheduling, because its moves were never simulated."""
    moves = tuple(Move(index * interval_ticks, MoveType.DROP, 100) for index in range(drop_count))
    return Recording(GameConfig(CLASSIC, 1), 0, drop_count * interval_ticks, moves)


def start_playback(recording, create_plan):
    schedule, runner = PlaybackSchedule(recording), ReplayRunner(recording)
    plan = create_plan(schedule)
    run_to_completion(seek_to_position(runner, schedule.get_position(plan.start_time)))
    return ClipPlayback(runner, schedule, plan, FRAME_RATE)


def iter_frames(playback):
    """Yield the game as it is in each frame."""
    for _ in range(playback.frame_count):
        run_to_completion(playback.advance_frame())
        yield playback.game


@pytest.mark.parametrize("interval_ticks", [30, 140, 700, 9000])
@pytest.mark.parametrize("drop_count", [1, 2, 9, 2500])
def test_every_plan_lasts_6_to_15_seconds_and_includes_its_drop(drop_count, interval_ticks):
    schedule = PlaybackSchedule(create_regular_recording(drop_count, interval_ticks))
    for drop_index in range(drop_count):
        start_time, duration_ticks, _ = plan_moment(schedule, drop_index)
        assert 6 < duration_ticks / TICKS_PER_SECOND < 15
        assert start_time + TICKS_PER_SECOND // 2 < schedule.drop_times[drop_index]
        assert schedule.get_interval_end_time(drop_index + 1) + TICKS_PER_SECOND < start_time + duration_ticks
    _, duration_ticks, speed = plan_time_lapse(schedule)
    assert 6 < duration_ticks / TICKS_PER_SECOND < 15
    assert speed >= 1
    assert (duration_ticks - 2 * TICKS_PER_SECOND) * speed >= schedule.end_time


def test_the_best_moment_is_the_biggest_merge_and_a_chain_breaks_a_tie():
    drop_times = range(0, 6000, 200)
    small_chain = [(tier, 3) for tier in range(1, 6)]
    moments = list_moments([*small_chain, (8, 10), (8, 20)], drop_times)
    assert moments[find_best_index(moments)][::2] == (19, 8)
    moments = list_moments([*small_chain, (7, 10), (8, 10), (8, 20)], drop_times)
    assert moments[find_best_index(moments)][::2] == (9, 8)


def test_a_long_game_has_a_bounded_number_of_moments_that_include_the_best():
    moments = list_moments([(3, 1200), (9, 1213)], range(0, 125_000, 50))
    assert len(moments) == MAX_MOMENT_COUNT
    assert moments[find_best_index(moments)].drop_index == 1212


@pytest.mark.parametrize(
    "rules",
    [*(LATEST_RULES[mode] for mode in ("arcade", "duel", "planet", "timed")), DAILY_LAYOUTS[0]],
    ids=lambda rules: rules.mode,
)
def test_a_time_lapse_reproduces_a_game_with_restores_and_holds_its_end(rules):
    recording = read_recording(rules)
    playback = start_playback(recording, plan_time_lapse)
    over_frame_count = sum(game.is_over for game in iter_frames(playback))
    assert recording.is_reproduced_by(playback.game)
    assert 2 <= over_frame_count / FRAME_RATE <= 3


def test_a_time_lapse_has_a_few_sound_effects_a_second_and_music_until_its_end():
    playback = start_playback(read_recording(LATEST_RULES["arcade"]), plan_time_lapse)
    duration_seconds = len(list(iter_frames(playback))) / FRAME_RATE
    merge_count = sum(note.instrument == "pop" for note in playback.soundtrack.effect_notes)
    assert duration_seconds < merge_count < 5 * duration_seconds
    start_times = sorted(note.start_seconds for note in playback.soundtrack.music_notes)
    assert start_times[0] == 0
    assert max(later - earlier for earlier, later in pairwise(start_times)) < 1.2
    assert duration_seconds - 2 < start_times[-1] < duration_seconds


@pytest.mark.parametrize("mode", ["classic", "duel"])
def test_the_bird_moves_gradually_and_is_at_the_aim_before_each_drop(mode):
    game, drop_xs = create_game(LATEST_RULES[mode]), [60, 230, 60]
    for x in drop_xs:
        drop_at(game, x)
        run_until_rest(game)
    game.apply_move(Move(game.tick, MoveType.FINISH))
    playback = start_playback(create_recording(game), plan_time_lapse)
    frames = [(game.drop_count, game.aim_x) for game in iter_frames(playback)]
    assert max(abs(later[1] - earlier[1]) for earlier, later in pairwise(frames)) < 20
    assert [earlier[1] for earlier, later in pairwise(frames) if later[0] > earlier[0]] == drop_xs
    assert playback.game.is_over


def test_a_long_wait_under_a_time_limit_is_shortened():
    game = create_game(LATEST_RULES["timed"])
    drop_at(game, 100)
    run_ticks(game, game.rules.time_limit_ticks)
    playback = start_playback(create_recording(game), lambda schedule: plan_moment(schedule, 0))
    assert list(iter_frames(playback))[-1].is_time_up
