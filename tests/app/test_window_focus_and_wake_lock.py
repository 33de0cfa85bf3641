"""Pausing when the window has no focus and the pile is in danger, and the wake lock during a replay."""

import pytest

from game.replay.recording import create_recording
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver, create_link


def run_to_danger(tab):
    while not tab.game.overflow_warnings:
        assert tab.is_frame_requested
        tab.run_ticks(1)
    return tab


def is_wake_lock_enabled(tab):
    return tab.get_commands("setWakeLock")[-1][0]


def test_losing_the_focus_in_danger_pauses_until_resumed():
    tab = run_to_danger(AppDriver().stage_fruit(OVERFLOWING_PILE)).send_message("blur")
    assert (tab.run_until_idle().dialog, tab.game.is_over) == ("pause", False)
    assert tab.press_button("Resume").run_until_idle().game.is_over


def test_danger_that_begins_after_the_focus_was_lost_pauses():
    tab = AppDriver().send_message("blur").stage_fruit(OVERFLOWING_PILE)
    assert (tab.run_until_idle().dialog, tab.game.is_over) == ("pause", False)


@pytest.mark.parametrize("message", [("focus", 0), ("gamepad", 0, 0, [14])], ids=["focus", "gamepad"])
def test_danger_does_not_pause_once_the_player_has_returned(message):
    tab = AppDriver().send_message("blur").send_message(*message).stage_fruit(OVERFLOWING_PILE)
    assert tab.run_until_idle().game.is_over


def test_losing_the_focus_out_of_danger_does_not_pause():
    assert AppDriver().drop_fruit().send_message("blur").run_until_idle().screen == "playing"


def test_the_wake_lock_is_enabled_only_while_a_replay_plays():
    tab = AppDriver().drop_fruit(5).run_until_idle()
    assert not is_wake_lock_enabled(tab)
    tab = AppDriver(url=create_link(create_recording(tab.game)))
    for actions, expected_enabled in [
        (("speed", 1), True),
        (("pause",), False),
        (("pause",), True),
        (("open", "menu"), False),
        (("close",), True),
    ]:
        assert is_wake_lock_enabled(tab.send_action(*actions)) == expected_enabled, actions
    assert not is_wake_lock_enabled(tab.watch_to_end())
    assert is_wake_lock_enabled(tab.send_action("speed", 1))
    assert not is_wake_lock_enabled(tab.send_action("leave-replay"))
