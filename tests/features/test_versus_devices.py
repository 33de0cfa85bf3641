"""Versus for two people: joining, routing each device to one bowl, and a gamepad's disconnection."""

from random import Random

import pytest

from game.features.versus.start_gate import COUNTDOWN_TICKS
from tests.support.app_driver import AppDriver
from tests.support.device_driver import KeysDevice, create_device
from tests.support.pointer_driver import PointerDriver

DEVICE_PAIRS = [
    ("gamepad 1", "gamepad 0"),
    ("left keys", "arrow keys"),
    ("touch", "touch"),
    ("mouse", "left keys"),
    ("arrow keys", "mouse"),
    ("gamepad 0", "touch"),
]


def start_match(*device_names):
    """Return the tab and the devices, after both have joined and the countdown has ended."""
    tab = AppDriver(url="?versus=attack-0")
    devices = [create_device(tab, name, index) for index, name in enumerate(device_names)]
    for device in reversed(devices) if device_names[0] == "arrow keys" else devices:
        device.press_drop()
    return tab.run_ticks(COUNTDOWN_TICKS + 2), *devices


def get_games(tab):
    return tab.session.activity.round.games


def get_drop_positions(tab):
    return [[move.x for move in game.move_log.moves] for game in get_games(tab)]


def get_drop_counts(tab):
    return [game.drop_count for game in get_games(tab)]


@pytest.mark.parametrize(("seed", "names"), list(enumerate(DEVICE_PAIRS)), ids=str)
@pytest.mark.parametrize("player_index", [0, 1])
def test_random_input_never_moves_the_other_players_fruit(seed, names, player_index):
    tab, *devices = start_match(*names)
    assert get_drop_counts(tab) == [0, 0]
    rng, third_device = Random(seed), create_device(tab, "gamepad 3")
    own_game, other_game = get_games(tab)[player_index], get_games(tab)[1 - player_index]
    other_aim_x, own_aims = other_game.aim_x, set()
    for _ in range(60):
        for device in (devices[player_index], third_device):
            device.send_random_event(rng)
        tab.run_ticks(2)
        own_aims.add(own_game.aim_x)
        assert (other_game.aim_x, other_game.drop_count) == (other_aim_x, 0)
    assert own_game.drop_count > 0 and len(own_aims) > 1


def test_two_simultaneous_touches_each_drop_in_their_own_bowl():
    tab, left, right = start_match("touch", "touch")
    for phase, left_x, right_x in (("down", 50, 250), ("move", 90, 200), ("up", 90, 200)):
        left.send_event(phase, left_x)
        right.send_event(phase, right_x)
    assert get_drop_positions(tab) == [[90], [200]]


@pytest.mark.parametrize("is_enabled", [False, True])
def test_a_tap_drops_only_with_tap_to_drop(is_enabled):
    tab, _, right = start_match("touch", "touch")
    tab.app.ui.preferences.change_setting("tap_to_drop", is_enabled)
    right.send_event("down", 80).send_event("up", 80)
    assert get_drop_positions(tab) == [[], [80] * is_enabled]


def test_a_touch_on_the_side_of_a_player_with_another_device_is_ignored():
    tab, *_ = start_match("gamepad 0", "touch")
    create_device(tab, "touch", 0).press_drop()
    assert get_drop_counts(tab) == [0, 0]


def test_the_left_keys_match_by_position_in_an_azerty_layout():
    tab, *_ = start_match("left keys", "arrow keys")
    aim_x = get_games(tab)[0].aim_x
    tab.press_key("a", "KeyQ")
    assert get_games(tab)[0].aim_x == aim_x
    KeysDevice(tab, {-1: ("q", "KeyA")}).send_command(-1, is_down=True)
    assert get_games(tab)[0].aim_x < aim_x


def test_space_and_the_drop_button_belong_to_neither_of_two_keyboard_players():
    tab, *_ = start_match("left keys", "arrow keys")
    assert get_drop_counts(tab.press_key(" ", "Space").send_action("drop")) == [0, 0]


def test_a_double_click_on_resume_drops_nothing():
    tab, *_ = start_match("mouse", "arrow keys")
    mouse = PointerDriver(tab.send_action("pause"), "mouse").tap_at(100, target="control")
    tab.press_button("Resume")
    mouse.tap_at(100)
    assert get_drop_counts(tab.run_ticks(2)) == [0, 0]


@pytest.mark.parametrize("replacement_name", ["gamepad 1", "arrow keys"])
def test_a_disconnection_stops_the_match_until_its_player_joins_again(replacement_name):
    tab, first, second = start_match("gamepad 0", "gamepad 1")
    tick = tab.game.tick
    second.disconnect_device()
    assert (tab.screen, tab.prompt_key) == ("paused", "device.disconnected")
    assert tab.get_text("ask-body").startswith("Player 2's gamepad")
    tab.press_button("Resume")
    first.press_drop()
    assert tab.run_ticks(COUNTDOWN_TICKS + 30).game.tick == tick
    replacement = create_device(tab, replacement_name)
    replacement.press_drop()
    assert get_drop_counts(tab.run_ticks(COUNTDOWN_TICKS + 2)) == [0, 0]
    replacement.press_drop()
    assert get_drop_counts(tab) == [0, 1]


def test_the_disconnection_of_an_unassigned_gamepad_does_not_pause():
    tab, *_ = start_match("gamepad 0", "gamepad 1")
    assert tab.send_message("gamepad-disconnected", 2).screen == "playing"


def test_a_gamepad_joins_with_x_but_pauses_with_start():
    tab = AppDriver(url="?versus=attack-0").send_message("gamepad", 0, 0, [2])
    assert tab.send_message("gamepad", 1, 0, [9]).dialog == "pause"
    assert [tab.get_text(f"versus-device-{index}-name") for index in (0, 1)] == ["Gamepad 1", "Press to join"]


def test_a_stick_that_was_released_during_a_pause_aims_again_at_the_same_tilt():
    tab, gamepad, _ = start_match("gamepad 0", "gamepad 1")
    gamepad.tilt_stick(1)
    aim_x = tab.send_action("pause").game.aim_x
    gamepad.tilt_stick(0)
    tab.press_button("Resume").run_ticks(COUNTDOWN_TICKS + 2)
    gamepad.tilt_stick(1)
    assert tab.run_ticks(5).game.aim_x > aim_x
