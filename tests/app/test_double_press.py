"""A double press of Space or of a gamepad's A on Resume drops no fruit."""

import pytest

from game.ui.input.gestures import DOUBLE_CLICK_MS
from tests.support.app_driver import AppDriver


def press_space(tab):
    return tab.press_key(" ", "Space", focus="button" if tab.dialog else "")


def press_gamepad_a(tab):
    return tab.send_message("gamepad", 0, 0, [0]).send_message("gamepad", 0, 0, [])


def resume_game(press_control):
    """The fake DOM does not activate the focused button, so this sends the button's action too."""
    return press_control(AppDriver().send_action("pause")).send_action("close")


@pytest.mark.parametrize("press_control", [press_space, press_gamepad_a])
class TestAfterResume:
    def test_the_second_press_is_ignored_and_the_third_drops(self, press_control):
        tab = resume_game(press_control)
        assert [press_control(tab).game.drop_count for _ in range(2)] == [0, 1]

    def test_a_press_after_the_timeout_drops(self, press_control):
        tab = resume_game(press_control)
        deadline_ms = tab.get_time_ms() + DOUBLE_CLICK_MS
        while tab.get_time_ms() < deadline_ms:
            pass
        assert press_control(tab).game.drop_count == 1

    def test_a_press_after_an_arrow_key_drops(self, press_control):
        assert press_control(resume_game(press_control).press_key("ArrowLeft")).game.drop_count == 1
