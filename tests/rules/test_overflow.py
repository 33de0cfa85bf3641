"""The overflow timers as pure functions. tests/simulation/test_game_over.py covers them in a game."""

from game.rules.overflow import (
    OverflowTimers,
    advance_timers,
    compute_countdown_ticks,
    compute_timeout_fraction,
)
from game.rules.registry import CLASSIC, DOUBLER, MARATHON


def test_speed_below_15_advances_the_still_timer():
    assert advance_timers(CLASSIC.overflow_parameters, OverflowTimers(7, 3), 14.99) == OverflowTimers(8, 4)


def test_moving_resets_only_the_still_timer():
    assert advance_timers(CLASSIC.overflow_parameters, OverflowTimers(7, 3), 15) == OverflowTimers(8, 0)


def get_countdown_ticks(rules, timers, age_ticks=500):
    return compute_countdown_ticks(rules, compute_timeout_fraction(rules.limits, timers, age_ticks))


def test_countdown_uses_the_timer_with_fewer_ticks_left():
    assert get_countdown_ticks(CLASSIC, OverflowTimers(150, 10)) == 30
    assert get_countdown_ticks(CLASSIC, OverflowTimers(90, 71)) == 20


def test_timeout_fraction_is_1_when_either_timer_reaches_its_limit():
    assert compute_timeout_fraction(CLASSIC.limits, OverflowTimers(91, 91), 500) == 1
    assert compute_timeout_fraction(CLASSIC.limits, OverflowTimers(180, 0), 500) == 1


def test_fruit_with_the_earlier_timeout_has_the_larger_fraction():
    still_fraction = compute_timeout_fraction(MARATHON.limits, OverflowTimers(15, 15), 500)
    assert still_fraction > compute_timeout_fraction(MARATHON.limits, OverflowTimers(150, 0), 500)


def test_countdown_of_a_moving_fruit_allows_for_another_whose_warning_has_not_started():
    assert get_countdown_ticks(CLASSIC, OverflowTimers(30, 0)) == 91 - 10
    assert get_countdown_ticks(MARATHON, OverflowTimers(30, 0)) == 30 - 10
    assert get_countdown_ticks(DOUBLER, OverflowTimers(30, 0)) == 120 - 30


def test_doubler_ignores_the_still_timer():
    assert compute_timeout_fraction(DOUBLER.limits, OverflowTimers(60, 60), 500) == 0.5


def test_marathon_ignores_the_still_timer_until_the_fruit_is_61_ticks_old():
    assert get_countdown_ticks(MARATHON, OverflowTimers(45, 30), age_ticks=60) == 1
    assert compute_timeout_fraction(MARATHON.limits, OverflowTimers(45, 30), 61) == 1
