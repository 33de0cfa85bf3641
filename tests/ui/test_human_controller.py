"""Aiming with a held arrow or a stick."""

import pytest

from game.ui.input.human_controller import REPEAT_DELAY_TICKS, HumanController


def collect_steps(controller, tick_count):
    return [controller.advance_tick() for _ in range(tick_count)]


def test_a_press_steps_at_once_then_waits_then_repeats():
    controller = HumanController()
    assert controller.press_direction(1) == 1
    assert not any(collect_steps(controller, REPEAT_DELAY_TICKS - 1))
    assert collect_steps(controller, 4) == [1, 0, 1, 0]


def test_system_key_repeat_is_ignored_after_the_repeat_delay():
    controller = HumanController()
    assert [controller.press_direction(-1), controller.press_direction(-1)] == [-1, -1]
    collect_steps(controller, REPEAT_DELAY_TICKS)
    assert controller.press_direction(-1) == 0


def test_the_latest_direction_wins_until_it_is_released():
    controller = HumanController()
    controller.press_direction(-1)
    controller.press_direction(1)
    assert set(collect_steps(controller, 30)) == {0, 1}
    controller.release_direction(1)
    assert set(collect_steps(controller, 30)) == {0, -1}
    controller.release_direction(-1)
    assert not controller.needs_ticks


@pytest.mark.parametrize(("tilt", "step"), [(0.25, 0), (-0.2, 0), (0.5, 0.15), (-1, -0.6)])
def test_a_stick_has_a_dead_zone_and_is_finer_near_the_middle(tilt, step):
    controller = HumanController()
    controller.set_tilt(0, tilt)
    assert (controller.advance_tick(), controller.needs_ticks) == (pytest.approx(step), bool(step))


def test_reset_input_releases_the_keys_and_the_stick():
    controller = HumanController()
    controller.press_direction(1)
    controller.set_tilt(0, 1)
    controller.reset_input()
    assert not controller.needs_ticks
    assert not any(collect_steps(controller, 30))
