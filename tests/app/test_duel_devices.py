"""A duel between two people: passing one device, joining with a second, and a gamepad's disconnection."""

from random import Random

import pytest

from tests.support.app_driver import AppDriver
from tests.support.device_driver import create_device
from tests.support.pointer_driver import PointerDriver

DEVICE_PAIRS = [
    ("gamepad 0", "gamepad 1"),
    ("left keys", "arrow keys"),
    ("arrow keys", "mouse"),
    ("mouse", "touch"),
    ("touch", "gamepad 0"),
]


def join_duel(*device_names):
    """Return the tab and the devices, after the first has dropped and the second has joined on its turn."""
    tab = AppDriver(url="?friend")
    devices = [create_device(tab, name) for name in device_names]
    for device in devices:
        device.press_drop()
        tab.run_until_idle()
    return tab, *devices


def get_device_labels(tab):
    return [tab.get_text(f"player-{index}-device") for index in (0, 1)]


@pytest.mark.parametrize("name", ["gamepad 0", "left keys", "arrow keys", "mouse", "touch"])
def test_a_single_device_plays_both_turns(name):
    tab, device = join_duel(name)
    device.press_drop()
    assert (tab.game.drop_count, get_device_labels(tab)) == (2, ["", ""])


@pytest.mark.parametrize("names", DEVICE_PAIRS, ids=str)
def test_a_second_device_joins_without_a_drop_and_each_then_drops_only_on_its_own_turn(names):
    tab, first, second = join_duel(*names)
    drop_counts = [tab.game.drop_count]
    for device in (first, second, second, first):
        device.press_drop()
        drop_counts.append(tab.run_until_idle().game.drop_count)
    assert drop_counts == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(("seed", "names"), list(enumerate(DEVICE_PAIRS)), ids=str)
def test_random_input_of_the_waiting_player_and_of_a_third_device_moves_no_fruit(seed, names):
    tab, *devices = join_duel(*names)
    rng, third_device = Random(seed), create_device(tab, "gamepad 3")
    for _ in range(3):
        index, before = tab.game.current_player_index, (tab.game.aim_x, tab.game.drop_count)
        for _ in range(30):
            rng.choice((devices[1 - index], third_device)).send_random_event(rng)
            assert (tab.run_ticks(3).game.aim_x, tab.game.drop_count) == before
        while tab.game.drop_count == before[1]:
            devices[index].send_random_event(rng)
        tab.run_until_idle()


def test_a_direction_held_at_the_end_of_a_turn_does_not_move_the_next_fruit():
    tab, _, second = join_duel("gamepad 0", "gamepad 1")
    second.press_drop()
    second.tilt_stick(0.3)
    while tab.game.current_player_index == 1:
        tab.run_ticks(1)
    aim_x = tab.game.aim_x
    assert tab.run_ticks(30).game.aim_x == aim_x < tab.game.rules.width - 50


def test_a_stick_that_was_released_on_the_other_players_turn_aims_again_at_the_same_tilt():
    tab, first, second = join_duel("gamepad 0", "gamepad 1")
    second.tilt_stick(-1)
    second.press_drop()
    tab.run_until_idle()
    second.tilt_stick(0)
    first.press_drop()
    tab.run_until_idle().game.request_aim(200)
    second.tilt_stick(-1)
    assert tab.run_ticks(5).game.aim_x < 200


def test_space_drops_for_the_only_keyboard_player_and_for_neither_of_two():
    assert join_duel("mouse", "left keys")[0].press_key(" ", "Space").game.drop_count == 2
    assert join_duel("left keys", "arrow keys")[0].press_key(" ", "Space").game.drop_count == 1


def test_the_drop_button_belongs_to_the_pointer_that_presses_it():
    tab, _, gamepad = join_duel("touch", "gamepad 0")
    PointerDriver(tab).tap_at(100, 900, target="control")
    assert tab.press_button("Drop").game.drop_count == 1
    gamepad.press_drop()
    assert tab.run_until_idle().press_button("Drop").game.drop_count == 3


def test_the_page_names_both_devices_until_the_opponent_is_chosen_again():
    tab, *_ = join_duel("left keys", "gamepad 1")
    assert get_device_labels(tab) == ["Player 1 · Keys A D S", "Player 2 · Gamepad 2"]
    assert get_device_labels(tab.send_action("open", "duel").send_action("duel", "0")) == ["", ""]


def test_a_disconnection_pauses_and_only_an_unassigned_device_can_replace_the_gamepad():
    tab, first, second = join_duel("gamepad 0", "gamepad 1")
    second.disconnect_device()
    assert (tab.screen, tab.prompt_key) == ("paused", "device.disconnected")
    assert get_device_labels(tab.press_button("Resume"))[1] == "Player 2 · Press to join"
    first.press_drop()
    assert tab.press_key("ArrowDown").game.drop_count == 1
    assert tab.press_key("ArrowDown").game.drop_count == 2
