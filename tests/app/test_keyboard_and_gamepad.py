"""Keyboard layouts, key repeat, invalid or stuck gamepad input, and which device controls the aim."""

import pytest

from tests.support.app_driver import AppDriver
from tests.support.pointer_driver import PointerDriver

BUTTON_A = 0


@pytest.mark.parametrize(
    ("key", "code", "expected_paused"),
    [
        ("з", "KeyP", True),
        ("ㅔ", "KeyP", True),
        ("Process", "KeyP", True),
        ("P", "KeyR", True),  # the P key in the Dvorak layout
        ("l", "KeyP", False),  # the L key in the Dvorak layout
        (";", "KeyP", False),
        (None, None, False),  # Chrome's autofill sends key events with no key or code
    ],
)
def test_the_p_key_pauses_in_every_keyboard_layout(key, code, expected_paused):
    assert (AppDriver().press_key(key, code).dialog == "pause") == expected_paused


def test_a_full_width_space_drops_a_fruit():
    assert AppDriver().press_key("\u3000", "Space").game.drop_count == 1


@pytest.mark.parametrize(
    ("key", "focused_control", "expected_suppressed"),
    [("Enter", "button", True), (" ", "button", True), ("Enter", "field", True), (" ", "field", False)],
)
def test_key_repeat_does_not_activate_a_button(key, focused_control, expected_suppressed):
    tab = AppDriver().press_button("Menu")
    replies = [
        tab.send_message("key", key, "", True, is_repeat, focused_control).get_commands("reply")[-1][0]
        for is_repeat in (False, True)
    ]
    assert replies == [False, expected_suppressed]


@pytest.mark.parametrize("axis_value", [None, 1e308, -1e308, 7])
def test_an_invalid_axis_value_neither_crashes_nor_exceeds_the_maximum_aim_speed(axis_value):
    tab = AppDriver().send_message("gamepad", 0, axis_value, [99, -1]).run_ticks(2)
    assert abs(tab.game.aim_x - 220) <= 2 * 7.2 + 1e-9
    assert tab.drop_fruit().run_until_idle().game.drop_count == 1


@pytest.mark.parametrize("pointer_type", ["mouse", "touch"])
def test_a_pointer_overrides_stick_drift_until_the_stick_is_fully_deflected(pointer_type):
    pointer = PointerDriver(AppDriver().send_message("gamepad", 0, 0.4, []).run_ticks(5), pointer_type)
    pointer.press_at(100).tab.send_message("gamepad", 0, 0.5, []).run_ticks(30)
    assert pointer.aim_x == 100
    assert pointer.tab.send_message("gamepad", 0, 1, []).run_ticks(10) and pointer.aim_x == 172


def test_the_keyboard_and_a_second_gamepad_override_a_stuck_gamepad():
    tab = AppDriver().send_message("gamepad", 0, -1, [BUTTON_A]).run_until_idle()
    assert not tab.is_frame_requested
    wall_aim_x = tab.game.aim_x
    assert tab.press_key("ArrowRight").run_ticks(30).game.aim_x == wall_aim_x + 12
    assert tab.send_message("gamepad", 1, 1, []).run_ticks(10).game.aim_x == pytest.approx(wall_aim_x + 84)
    assert tab.send_message("gamepad", 1, 0, [BUTTON_A]).game.drop_count == 2


def test_a_small_pointer_movement_does_not_override_keyboard_aim():
    mouse, touch = PointerDriver(AppDriver(), "mouse").move_to(100), PointerDriver(AppDriver()).press_at(100)
    for pointer in (mouse, touch):
        pointer.tab.press_key("ArrowRight")
        assert (pointer.move_to(103).aim_x, pointer.move_to(160).aim_x) == (112, 160)
