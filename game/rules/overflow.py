"""Overflow timers, which end the game when a fruit stays above the danger line."""

from typing import NamedTuple

from game.rules.parameters import OverflowLimits, OverflowParameters, Rules


class OverflowTimers(NamedTuple):
    """Consecutive ticks that one fruit has spent above the danger line: in total, and while still."""

    above_ticks: int = 0
    still_ticks: int = 0


def advance_timers(parameters: OverflowParameters, timers: OverflowTimers, speed: float) -> OverflowTimers:
    """Return `timers` after one more tick above the danger line at `speed`."""
    return OverflowTimers(
        timers.above_ticks + 1, timers.still_ticks + 1 if speed < parameters.still_speed_threshold else 0
    )


def compute_timeout_fraction(limits: OverflowLimits, timers: OverflowTimers, age_ticks: int) -> float:
    """Return the elapsed fraction of `limits.above_ticks` in the worst case. The game ends at 1.

    In the worst case the fruit is still from the next tick on, so a larger fraction means an earlier timeout.
    """
    remaining_ticks = limits.above_ticks - timers.above_ticks
    if limits.still_ticks is not None:
        remaining_still_ticks = max(limits.still_ticks - timers.still_ticks, limits.min_age_ticks - age_ticks)
        remaining_ticks = min(remaining_ticks, remaining_still_ticks)
    return 1 - remaining_ticks / limits.above_ticks


def compute_min_warning_ticks(rules: Rules) -> int:
    """Return the minimum number of ticks from the start of a fruit's warning to its timeout."""
    limits, parameters = rules.limits, rules.overflow_parameters
    tick_count = limits.above_ticks - parameters.warning_above_ticks
    if limits.still_ticks is None:
        return tick_count
    return min(tick_count, limits.still_ticks - parameters.warning_still_ticks)


def compute_countdown_ticks(rules: Rules, timeout_fraction: float) -> int:
    """Return a lower bound on the ticks until game over, given the largest `timeout_fraction` of any warning.

    The result is at most `compute_min_warning_ticks`, because a fruit with no warning yet can time out first.
    """
    return min(round((1 - timeout_fraction) * rules.limits.above_ticks), compute_min_warning_ticks(rules))


def is_warning_due(parameters: OverflowParameters, timers: OverflowTimers) -> bool:
    return (
        timers.above_ticks >= parameters.warning_above_ticks
        or timers.still_ticks >= parameters.warning_still_ticks
    )
