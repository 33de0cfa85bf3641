"""The device in use has the aim: hovering pens, missing keyup events, and the computer's turn in a duel."""

import pytest

from game.rendering.sprite_batch import get_scene_size
from tests.support.app_driver import AppDriver
from tests.support.pointer_driver import PointerDriver


def hold_key(tab, key):
    return tab.send_message("key", key, "", True, False, "")


def run_to_computer_turn(tab):
    while not tab.game.is_computer_turn:
        tab.run_ticks(1)
    return tab


def create_duel_pointer(pointer_type):
    pointer = PointerDriver(AppDriver().send_action("duel", "1"), pointer_type)
    pointer.board_rect = (0, 0, *get_scene_size(pointer.tab.game.rules))
    return pointer


@pytest.mark.parametrize("pointer_type", ["mouse", "pen"])
def test_a_hovering_pointer_aims_and_drops_nothing(pointer_type):
    pointer = PointerDriver(AppDriver(), pointer_type).move_to(100).move_to(102)
    assert (pointer.aim_x, pointer.drop_positions) == (102, [])


def test_a_mouse_takes_the_aim_from_a_pen_only_by_moving_8_px():
    mouse = PointerDriver(AppDriver(), "mouse").move_to(100)
    pen = PointerDriver(mouse.tab, "pen").move_to(300, pointer_id=2)
    assert (mouse.move_to(103).aim_x, mouse.move_to(110).aim_x) == (300, 110)
    assert pen.move_to(302, pointer_id=2).aim_x == 110


def test_a_finger_that_lost_the_aim_to_a_hovering_pointer_drops_nothing():
    touch = PointerDriver(AppDriver()).drag_to(100)
    PointerDriver(touch.tab, "pen").move_to(300, pointer_id=2)
    assert (touch.release().drop_positions, touch.aim_x) == ([], 300)


def test_pressing_cmd_releases_an_arrow_key_whose_keyup_never_arrives():
    tab = hold_key(hold_key(AppDriver(), "ArrowRight"), "Meta").run_until_idle()
    assert (tab.game.aim_x, tab.is_frame_requested) == (232, False)


@pytest.mark.parametrize(("pointer_type", "phase"), [("mouse", "move"), ("pen", "move"), ("touch", "down")])
def test_a_pointer_takes_the_aim_from_a_stuck_arrow_key(pointer_type, phase):
    pointer = PointerDriver(hold_key(AppDriver(), "ArrowRight").run_ticks(30), pointer_type)
    assert pointer.send_event(phase, 100).tab.run_ticks(60).game.aim_x == pytest.approx(100)


def test_a_stick_takes_the_aim_from_a_stuck_arrow_key():
    tab = hold_key(AppDriver(), "ArrowRight").send_message("gamepad", 0, -0.5, [])
    assert tab.run_ticks(60).game.aim_x < 220


def test_a_finger_placed_during_the_computers_turn_drops_at_the_finger():
    touch = create_duel_pointer("touch")
    run_to_computer_turn(touch.tab.send_action("drop"))
    assert (touch.drag_to(77).tab.run_until_idle().game.drop_count, touch.aim_x) == (2, 77)
    assert touch.release().drop_positions[2] == 77


def test_the_aim_returns_to_a_stationary_mouse_after_the_computers_turn():
    mouse = create_duel_pointer("mouse").tap_at(77)
    assert (mouse.tab.run_until_idle().game.drop_count, mouse.aim_x) == (2, 77)


def test_the_aim_does_not_return_to_a_mouse_that_lost_it_to_the_keyboard():
    mouse = create_duel_pointer("mouse").move_to(77)
    game = run_to_computer_turn(mouse.tab.press_key("ArrowRight").press_key(" ")).game
    while game.drop_count < 2:
        mouse.tab.run_ticks(1)
    computer_aim_x = game.aim_x
    assert mouse.tab.run_until_idle().game.aim_x == computer_aim_x
