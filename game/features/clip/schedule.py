"""Maps playback time to a position in a recording. Times are in ticks of a clip that plays at normal speed.

Playback time differs from game time in two ways. Game time stops while the pile is at rest, so the schedule
inserts a pause where the bird would have no time to aim. It also shortens a long wait between two drops.
"""

from bisect import bisect_right
from math import ceil
from typing import NamedTuple

from game.replay.recording import Recording
from game.simulation.mode_components import create_mode_components
from game.simulation.moves import MoveType

AIM_TICKS = 42  # before each drop, including _HOLD_TICKS
_HOLD_TICKS = 8  # for which the bird stays at the aim before it drops
_PAUSE_TICKS = 54
_NORMAL_SPEED_TICKS = 300  # after a drop; the remainder of a longer wait is accelerated
_MIN_WAIT_SPEED, _MAX_ACCELERATED_TICKS = 4, 90


class Position(NamedTuple):
    drop_count: int
    tick: int  # it can exceed the tick of the next drop, which `drop_count` prevents
    aim_fraction: float  # of the way from the previous drop's x to the next one's


class PlaybackSchedule:
    """Interval `i` is the part of the game in which exactly `i` drops have been made."""

    def __init__(self, recording: Recording) -> None:
        config = recording.config
        drops = [move for move in recording.moves if move.type is MoveType.DROP]
        swap_ticks = {move.tick for move in recording.moves if move.type is MoveType.SWAP}
        turn_order, *_ = create_mode_components(config.rules, config.first_player_index)
        self.drop_xs = [move.x for move in drops]
        self.drop_times: list[int] = []
        self._boundary_ticks = [0, *(move.tick for move in drops), recording.last_tick]
        time = 0
        for index, move in enumerate(drops):
            has_pause = index == 0 or turn_order.is_rest_required or move.tick in swap_ticks
            time += _compute_playback_ticks(self._get_game_ticks(index)) + has_pause * _PAUSE_TICKS
            self.drop_times.append(time)
        self.end_time = time + _compute_playback_ticks(self._get_game_ticks(len(drops)))

    def get_interval_end_time(self, drop_count: int) -> int:
        return self.drop_times[drop_count] if drop_count < len(self.drop_times) else self.end_time

    def get_position(self, time: float) -> Position:
        drop_count = bisect_right(self.drop_times, time)
        start_time = self.drop_times[drop_count - 1] if drop_count else 0
        end_time, game_ticks = self.get_interval_end_time(drop_count), self._get_game_ticks(drop_count)
        elapsed_ticks = time - start_time
        if min(elapsed_ticks, game_ticks) > _NORMAL_SPEED_TICKS:
            accelerated_ticks = _compute_playback_ticks(game_ticks) - _NORMAL_SPEED_TICKS
            speed = (game_ticks - _NORMAL_SPEED_TICKS) / accelerated_ticks
            elapsed_ticks = _NORMAL_SPEED_TICKS + speed * (elapsed_ticks - _NORMAL_SPEED_TICKS)
        aim_start_time = max(start_time, end_time - AIM_TICKS)
        fraction = min(1, max(0, time - aim_start_time) / max(1, end_time - _HOLD_TICKS - aim_start_time))
        return Position(
            drop_count,
            self._boundary_ticks[drop_count] + round(elapsed_ticks),
            fraction * fraction * (3 - 2 * fraction),
        )

    def _get_game_ticks(self, drop_count: int) -> int:
        return self._boundary_ticks[drop_count + 1] - self._boundary_ticks[drop_count]


def _compute_playback_ticks(game_ticks: int) -> int:
    if game_ticks <= _NORMAL_SPEED_TICKS:
        return game_ticks
    excess_ticks = game_ticks - _NORMAL_SPEED_TICKS
    return _NORMAL_SPEED_TICKS + min(ceil(excess_ticks / _MIN_WAIT_SPEED), _MAX_ACCELERATED_TICKS)
