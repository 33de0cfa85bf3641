"""Aiming at a planet by touch, mouse, keys and stick. The aim is 0 at the bottom, and increases clockwise."""

import pytest

from game.rendering.svg_assets import WALL_THICKNESS
from game.rules.registry import LATEST_RULES
from tests.support.app_driver import AppDriver
from tests.support.pointer_driver import PointerDriver

AIM_PERIOD = LATEST_RULES["planet"].width
LEFT_AIM, TOP_AIM, RIGHT_AIM = AIM_PERIOD / 4, AIM_PERIOD / 2, 3 * AIM_PERIOD / 4
# Pointer positions, on a board of 400 by 400 pixels.
CENTRE, LEFT, TOP, RIGHT, BOTTOM = (0, 200), (-150, 200), (0, 2), (150, 200), (0, 399)
BESIDE_CENTRE = 20, 200


def open_planet():
    return AppDriver(url="?mode=planet")


def create_pointer(pointer_type="touch"):
    """Return a pointer whose x is 0 at the board's centre."""
    pointer = PointerDriver(open_planet(), pointer_type)
    pointer.board_rect = WALL_THICKNESS - 200, 0, 400, 400
    return pointer


def tilt_stick(tab, x, y):
    return tab.send_message("gamepad", 0, x, [], y)


@pytest.mark.parametrize(("position", "expected_x"), [(TOP, TOP_AIM), (RIGHT, RIGHT_AIM), (BOTTOM, 0)])
def test_drag_to_any_edge_drops_at_the_angle_of_the_finger(position, expected_x):
    assert create_pointer().press_at(*LEFT).move_to(*position).release().drop_positions == [expected_x]


def test_mouse_aims_while_it_hovers_and_drops_on_a_click():
    pointer = create_pointer("mouse").move_to(*RIGHT).move_to(*LEFT)
    assert (pointer.aim_x, pointer.drop_positions) == (LEFT_AIM, [])
    assert pointer.tap_at(*LEFT).drop_positions == [LEFT_AIM]


def test_drag_that_ends_on_the_core_is_cancelled():
    pointer = create_pointer().press_at(*LEFT).move_to(*CENTRE)
    assert pointer.tab.scene.is_cancelling
    assert pointer.release().drop_positions == []


def test_drag_across_the_core_drops_on_the_other_side():
    pointer = create_pointer().press_at(*LEFT).move_to(*CENTRE).move_to(*RIGHT)
    assert pointer.release().drop_positions == [RIGHT_AIM]


def test_click_on_a_fruit_beside_the_core_drops():
    assert create_pointer("mouse").tap_at(*BESIDE_CENTRE).drop_positions == [RIGHT_AIM]


def test_arrow_keys_wrap_in_both_directions():
    tab = open_planet()
    tab.game.request_aim(0)
    assert tab.press_key("ArrowLeft").game.aim_x == AIM_PERIOD - tab.game.geometry.nudge_distance
    assert tab.press_key("ArrowRight").game.aim_x == 0


def test_stick_aims_in_its_direction_and_keeps_the_aim_when_it_springs_back():
    tab = open_planet()
    assert tilt_stick(tab, -1, 0).game.aim_x == LEFT_AIM
    assert tilt_stick(tab, 0.7, 0.7).game.aim_x == (TOP_AIM + RIGHT_AIM) / 2
    assert tilt_stick(tab, -0.3, 0.1).run_ticks(10).game.aim_x == (TOP_AIM + RIGHT_AIM) / 2


def test_drifting_stick_does_not_take_the_aim_from_a_finger():
    pointer = create_pointer()
    tilt_stick(pointer.tab, -1, 0)
    assert tilt_stick(pointer.press_at(*RIGHT).tab, -1, 0.1).game.aim_x == RIGHT_AIM
    assert tilt_stick(pointer.tab, 0, 1).game.aim_x == TOP_AIM


def test_stick_does_not_aim_while_the_game_is_paused():
    tab = tilt_stick(open_planet(), -1, 0).send_action("pause")
    assert tilt_stick(tab, 1, 0).game.aim_x == LEFT_AIM
