"""Which keys go to the focused control and which to the game, and that all triggers of an action agree."""

import pytest

from game.replay.recording import create_recording
from tests.support.app_driver import AppDriver, create_link


@pytest.fixture(scope="module")
def replay_link():
    return create_link(create_recording(AppDriver().drop_fruit(5).run_until_idle().game))


def is_default_prevented(tab, key, focus):
    return tab.send_message("key", key, "", True, False, focus).get_commands("reply")[-1][0]


@pytest.mark.parametrize("key", [" ", "p", "Escape"])
def test_a_pause_key_toggles_a_replay_while_the_seek_bar_has_the_focus(replay_link, key):
    tab = AppDriver(url=replay_link).send_action("speed", 1)
    states = [tab.press_key(key, focus="slider").session.activity.match.is_paused for _ in range(2)]
    assert states == [True, False]


@pytest.mark.parametrize("focus", ["slider", "checkbox", "button", ""])
def test_m_mutes_while_a_control_that_takes_no_text_has_the_focus(focus):
    assert not AppDriver().send_action("open", "settings").press_key("m", focus=focus).settings.sound


@pytest.mark.parametrize(
    ("focus", "keys"),
    [
        ("slider", ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]),
        ("checkbox", [" "]),
        ("button", [" ", "Enter"]),
        ("field", ["m", "p", "s", " ", "Enter", "ArrowLeft", "ArrowDown"]),
        ("composition", ["m", "p", "s", " ", "Enter", "ArrowLeft", "ArrowDown"]),
    ],
)
def test_a_key_that_the_focused_control_uses_keeps_its_default_and_does_not_reach_the_game(focus, keys):
    tab = AppDriver(url="?mode=arcade")
    initial_state = tab.get_state()
    assert [key for key in keys if is_default_prevented(tab, key, focus)] == []
    assert (tab.get_state(), tab.settings.sound) == (initial_state, True)


def test_escape_closes_a_dialog_from_a_field_unless_it_cancels_a_composition():
    tab = AppDriver().send_action("open", "paste")
    assert (is_default_prevented(tab, "Escape", "composition"), tab.dialog) == (True, "paste")
    assert tab.press_key("Escape", focus="field").dialog is None


def test_an_arrow_key_is_released_even_if_a_field_has_taken_the_focus():
    tab = AppDriver().send_message("key", "ArrowRight", "", True, False, "")
    assert tab.send_message("key", "ArrowRight", "", False, False, "field").run_ticks(60).game.aim_x == 232


def test_under_a_dialog_a_replay_takes_neither_arrows_nor_p(replay_link):
    tab = AppDriver(url=replay_link).send_action("speed", 1).press_button("Menu")
    assert not is_default_prevented(tab, "ArrowLeft", "button")
    assert not tab.press_key("p").session.activity.match.is_paused


@pytest.mark.parametrize(
    ("button_name", "keys", "gamepad_buttons"),
    [
        ("Drop", [" ", "ArrowDown"], [0, 13]),
        ("Swap", ["s", "ArrowUp"], [2, 3, 12]),
        ("Pause", ["p", "Escape"], [9]),
        ("Mute", ["m"], []),
        ("Menu", [], [8]),
    ],
)
def test_a_button_its_keys_and_its_gamepad_buttons_send_the_same_commands(button_name, keys, gamepad_buttons):
    def collect_commands(trigger, *arguments):
        tab = AppDriver(url="?mode=arcade&seed=1").run_until_idle()
        tab.commands.clear()
        trigger(tab, *arguments).run_until_idle()
        # The delay of the idle animation's timer is random.
        return [command for command in tab.commands if command[0] != "reply" and "blink" not in command]

    expected_commands = collect_commands(AppDriver.press_button, button_name)
    assert expected_commands
    for key in keys:
        assert collect_commands(AppDriver.press_key, key) == expected_commands
    for button in gamepad_buttons:
        assert collect_commands(AppDriver.send_message, "gamepad", 0, 0, [button]) == expected_commands
