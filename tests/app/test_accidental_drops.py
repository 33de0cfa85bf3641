"""A drag can always be cancelled, and a press that was meant for a control drops nothing."""

import pytest

from tests.support.app_driver import AppDriver
from tests.support.pointer_driver import PointerDriver


@pytest.fixture
def touch():
    """A finger, with Tap to drop enabled."""
    return PointerDriver(AppDriver().send_action("setting", "tap_to_drop", True))


def drag_along(pointer, *points):
    pointer.press_at(*points[0])
    for point in points[1:]:
        pointer.move_to(*point)
    return pointer


@pytest.mark.parametrize("y", [2, 369])
@pytest.mark.parametrize("board_rect", [(300, 0, 250, 370), (0, 0, 468, 372)], ids=["rotation", "resize"])
def test_a_drag_can_be_cancelled_after_the_layout_changes(touch, board_rect, y):
    touch.drag_to(330).board_rect = board_rect
    assert touch.move_to(330, 200).move_to(330, y).tab.scene.is_cancelling
    assert touch.release().drop_positions == []


@pytest.mark.parametrize(
    "points",
    [
        [(100, 30), (100, 20), (100, 10)],
        [(100, 670), (100, 680), (100, 690)],
        [(100, 3), (100, 30), (100, 3)],
        [(100, 692), (100, 660), (100, 692)],
        [(100, 670), (300, 670), (300, 690)],
        [(100, 670), (100, 700), (300, 700)],
        [(100, 680), (200, 600), (400, 690)],
    ],
    ids=["up", "down", "in then up", "in then down", "along then out", "out then along", "diagonal"],
)
def test_a_drag_that_begins_near_an_edge_can_be_cancelled(touch, points):
    assert drag_along(touch, *points).tab.scene.is_cancelling
    assert touch.release().drop_positions == []


@pytest.mark.parametrize(
    "points",
    [
        [(100, 690), (100, 720), (100, 692)],
        [(100, 30), (100, 5), (100, 30)],
        [(100, 690), (100, 700)],
        [(40, 680), (70, 688), (90, 696), (100, 704)],
    ],
    ids=["undone below", "undone above", "short stroke", "shallow arc"],
)
def test_a_drag_near_an_edge_that_does_not_end_in_an_outward_stroke_drops(touch, points):
    assert drag_along(touch, *points).release().drop_positions == [100]


@pytest.mark.parametrize("pointer_type", ["mouse", "touch", "pen"])
def test_a_press_beside_a_control_neither_aims_nor_drops(touch, pointer_type):
    pointer = PointerDriver(touch.tab, pointer_type).press_at(100, target="near-control")
    assert (pointer.advance_time(500).release().drop_positions, pointer.aim_x) == ([], 220)


def test_a_finger_that_lands_beside_a_control_can_still_drag_and_drop(touch):
    assert touch.press_at(100, target="near-control").move_to(140).release().drop_positions == [140]


@pytest.mark.parametrize(
    ("hold_ms", "delay_ms", "offset", "expected_drop_count"),
    [(0, 100, 0, 0), (0, 100, 40, 0), (300, 300, 0, 0), (0, 100, 60, 1), (0, 400, 0, 1)],
)
def test_only_the_second_tap_of_a_double_tap_on_resume_is_ignored(
    touch, hold_ms, delay_ms, offset, expected_drop_count
):
    tab = touch.tab.press_button("Pause")
    touch.press_at(200, target="control").advance_time(hold_ms).release(target="control")
    tab.press_button("Resume")
    touch.advance_time(delay_ms).tap_at(200 + offset, pointer_id=2)
    assert len(touch.drop_positions) == expected_drop_count


def test_a_drag_that_begins_immediately_after_resume_drops(touch):
    assert touch.tap_at(200, target="control").press_at(200).move_to(240).release().drop_positions == [240]


def test_a_click_drops_after_a_press_that_was_dragged_from_a_control_to_the_bowl():
    mouse = PointerDriver(AppDriver(), "mouse").press_at(100, 700, target="control").move_to(200).release()
    assert mouse.tap_at(200).drop_positions == [200]
