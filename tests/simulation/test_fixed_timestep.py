"""`FixedTimestep` with jittered, late, reset and decreasing frame timestamps at several refresh rates."""

from itertools import accumulate
from random import Random

import pytest

from game.simulation.fixed_timestep import FixedTimestep

FRAME_RATES = [30, 50, 60, 90, 120, 144]


def run_frames(hz, seconds, jitter_ms=1):
    """Return the tick count, the lag and the displayed ticks of each frame after the first."""
    timestep, rng, frames = FixedTimestep(), Random(hz), []
    for frame_index in range(round(hz * seconds) + 1):
        tick_count = timestep.consume_due_ticks(
            5000 + 1000 * frame_index / hz + jitter_ms * rng.uniform(-1, 1)
        )
        frames.append((tick_count, timestep.lag_ticks, timestep.elapsed_ticks))
    return frames[1:]


@pytest.mark.parametrize("hz", FRAME_RATES)
def test_jittered_frames_display_60_ticks_per_second_and_simulate_less_than_one_tick_ahead(hz):
    simulated_ticks = displayed_ticks = 0
    for frame, (tick_count, _, elapsed_ticks) in enumerate(run_frames(hz, 60), start=1):
        simulated_ticks, displayed_ticks = simulated_ticks + tick_count, displayed_ticks + elapsed_ticks
        assert abs(displayed_ticks - frame * 60 / hz) < 0.6
        assert -1e-3 < simulated_ticks - displayed_ticks < 1


@pytest.mark.parametrize(("hz", "tick_count"), [(30, 2), (59.94, 1), (60, 1), (60.05, 1)])
def test_every_frame_runs_the_same_whole_ticks_despite_jitter_at_30_and_60_hz(hz, tick_count):
    assert set(run_frames(hz, 60, jitter_ms=1.5)) == {(tick_count, 0, tick_count)}


@pytest.mark.parametrize("hz", [75, 90, 120, 144, 240])
def test_displayed_time_advances_evenly_above_60_hz(hz):
    for _, _, elapsed_ticks in run_frames(hz, 5, jitter_ms=0)[6:]:
        assert elapsed_ticks == pytest.approx(60 / hz, abs=1e-5)


def test_displayed_time_never_decreases_when_the_frame_interval_varies():
    timestep, rng = FixedTimestep(), Random(1)
    for time_ms in accumulate(rng.choice([1, 7, 8.3, 16.7, 16.7, 25, 100]) for _ in range(2000)):
        timestep.consume_due_ticks(time_ms)
        assert timestep.elapsed_ticks >= 0


@pytest.mark.parametrize(("late_ms", "tick_count"), [(50, 3), (100, 4), (60_000, 4)])
def test_late_frame_runs_at_most_four_ticks_and_discards_the_excess(late_ms, tick_count):
    timestep = FixedTimestep()
    timestep.consume_due_ticks(0)
    assert timestep.consume_due_ticks(late_ms) == tick_count
    assert timestep.consume_due_ticks(late_ms + 1000 / 60) == 1


def test_time_elapsed_across_a_reset_is_not_simulated():
    timestep = FixedTimestep()
    timestep.consume_due_ticks(0)
    timestep.reset_time()
    assert timestep.consume_due_ticks(9000) == 1


def test_decreasing_timestamp_gives_no_ticks_and_does_not_affect_the_next_frame():
    timestep = FixedTimestep()
    assert [timestep.consume_due_ticks(ms) for ms in (1000, 0, 17)] == [1, 0, 1]
