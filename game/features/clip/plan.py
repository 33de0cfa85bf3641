"""Chooses the part of a `PlaybackSchedule` that a clip shows, and its speed."""

from bisect import bisect_left
from typing import NamedTuple

from game.features.clip.schedule import AIM_TICKS, PlaybackSchedule
from game.rules.parameters import TICKS_PER_SECOND

# A second inside the range of 6 to 15 s, because a player rounds a duration and an audio codec pads it.
MIN_DURATION_TICKS, MAX_DURATION_TICKS = 7 * TICKS_PER_SECOND, 14 * TICKS_PER_SECOND
_MIN_LEAD_IN_TICKS, _MAX_LEAD_IN_TICKS = 90, 210
_LEAD_OUT_TICKS = 150  # after the moment's drop is complete, and after the end of the game


class ClipPlan(NamedTuple):
    start_time: int
    duration_ticks: int  # of the clip
    speed: float  # ticks of playback time for each tick of the clip


def plan_moment(schedule: PlaybackSchedule, drop_index: int) -> ClipPlan:
    """Start as the bird aims an earlier drop, and end after the merges that follow drop `drop_index`."""
    drop_times, final_time = schedule.drop_times, schedule.end_time + _LEAD_OUT_TICKS
    drop_time = drop_times[drop_index]
    first_drop_time = drop_times[bisect_left(drop_times, drop_time - _MAX_LEAD_IN_TICKS)]
    start_time = max(0, min(first_drop_time - AIM_TICKS, drop_time - _MIN_LEAD_IN_TICKS))
    end_time = schedule.get_interval_end_time(drop_index + 1) + _LEAD_OUT_TICKS
    end_time = max(end_time, start_time + MIN_DURATION_TICKS)
    if end_time >= schedule.end_time:
        end_time = final_time
        start_time = max(0, min(start_time, end_time - MIN_DURATION_TICKS))
    return ClipPlan(start_time, min(max(end_time - start_time, MIN_DURATION_TICKS), MAX_DURATION_TICKS), 1)


def plan_time_lapse(schedule: PlaybackSchedule) -> ClipPlan:
    """The whole game, at normal speed if it fits, and then its final position."""
    play_ticks = min(schedule.end_time, MAX_DURATION_TICKS - _LEAD_OUT_TICKS)
    return ClipPlan(0, max(play_ticks + _LEAD_OUT_TICKS, MIN_DURATION_TICKS), schedule.end_time / play_ticks)
