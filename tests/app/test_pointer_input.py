"""Touch, pen and mouse input: aiming, dropping, cancelling, multi-touch and window focus."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.input.gestures import (
    ACTIVE_DRAG_TIMEOUT_MS,
    HOLD_MS,
    Gesture,
    GestureRecognizer,
)
from game.ui.pointer_event import PointerEvent, Rect
from tests.support.app_driver import AppDriver
from tests.support.pointer_driver import BOARD_RECT, PointerDriver


@pytest.fixture
def touch():
    return PointerDriver(AppDriver())


@pytest.fixture
def mouse():
    return PointerDriver(AppDriver(), "mouse")


@pytest.mark.parametrize("pointer_type", ["touch", "pen"])
@pytest.mark.parametrize(("drag_distance", "expected_drops"), [(0, []), (7.9, []), (8, [108])])
def test_releasing_drops_after_a_drag_and_a_tap_only_aims(pointer_type, drag_distance, expected_drops):
    pointer = PointerDriver(AppDriver(), pointer_type).press_at(100).move_to(100 + drag_distance).release()
    assert (pointer.aim_x, pointer.drop_positions) == (round(100 + drag_distance), expected_drops)


def test_a_drag_that_returns_to_its_start_still_drops(touch):
    assert touch.press_at(100).move_to(140).move_to(100).release().drop_positions == [100]


def test_a_long_press_drops_on_release_without_movement(touch):
    assert touch.press_at(100).advance_time(HOLD_MS).release().drop_positions == [100]


def test_two_taps_show_a_banner_that_enables_the_tap_to_drop_setting(touch):
    assert "Tap to drop" not in touch.tap_at(100).tab.button_names
    touch.tap_at(300).tab.press_button("Tap to drop")
    assert touch.tap_at(200).drop_positions == [200]
    assert touch.tab.reload_page().settings.tap_to_drop is True


def test_the_tap_to_drop_banner_needs_two_taps_per_drop_and_appears_at_most_three_times(touch):
    banner_visibility = []
    for tap_count in (1, 1, 2, 2, 2, 2):
        for _ in range(tap_count):
            touch.tap_at(100)
        banner_visibility.append("Tap to drop" in touch.tab.button_names)
        assert "Tap to drop" not in touch.tab.press_button("Drop").run_until_idle().button_names
    assert banner_visibility == [False, False, True, True, True, False]


def test_a_drag_cancelled_by_the_system_or_a_pause_drops_nothing(touch):
    touch.drag_to(100).send_event("cancel").release()
    touch.drag_to(100).tab.press_button("Pause", "Resume")
    assert touch.move_to(200).release().drop_positions == []


def test_a_brief_second_touch_during_a_drag_neither_aims_nor_drops(touch):
    touch.drag_to(100).press_at(300, pointer_id=2).move_to(310, pointer_id=2).advance_time(HOLD_MS).release(
        pointer_id=2
    )
    assert (touch.aim_x, touch.drop_positions, touch.release().drop_positions) == (100, [], [100])


@pytest.mark.parametrize("jitter", [0, 12])
def test_a_stationary_touch_does_not_block_another_and_drops_nothing_on_release(touch, jitter):
    touch.press_at(40).move_to(40 + jitter).advance_time(ACTIVE_DRAG_TIMEOUT_MS)
    assert touch.drag_to(300, pointer_id=2).move_to(45).release(pointer_id=2).drop_positions == [300]
    touch.tab.run_until_idle()
    assert (touch.move_to(50).release().drop_positions, touch.aim_x) == ([300], 300)


def test_a_second_touch_that_drags_takes_over_the_aim_immediately(touch):
    assert touch.drag_to(100).drag_to(300, pointer_id=2).release().release(pointer_id=2).drop_positions == [
        300
    ]


def test_releasing_a_drag_after_pressing_the_drop_button_drops_no_extra_fruit(touch):
    touch.drag_to(100).tab.press_button("Drop").run_until_idle()
    touch.move_to(200).tab.press_button("Drop").run_until_idle()
    assert touch.release().drop_positions == [100, 200]


@pytest.mark.parametrize("move_count", [0, 1, 2])
def test_rotating_the_device_during_a_drag_drops_at_the_displayed_position(touch, move_count):
    touch.drag_to(330).board_rect = (300, 0, 250, 370)
    for jitter in range(move_count):
        touch.move_to(280 + jitter, 200)
    assert touch.release(280, 200).drop_positions == [330]


@pytest.mark.parametrize("y", [-40, 10, 700])
def test_a_drag_past_the_top_or_bottom_shows_the_cancel_hint_and_drops_nothing(touch, y):
    tab = touch.drag_to(100).move_to(100, y).tab
    assert (tab.get_text("hint"), tab.scene.is_cancelling) == ("Lift to cancel", True)
    assert (touch.release().drop_positions, tab.get_text("hint"), tab.scene.is_cancelling) == ([], "", False)
    assert touch.drag_to(100).move_to(100, y).move_to(120).release().drop_positions == [120]


@pytest.mark.parametrize(("y", "end_position"), [(20, (300, 5)), (680, (300, 730)), (300, (-80, 300))])
def test_a_drag_along_an_edge_or_past_a_wall_still_drops(touch, y, end_position):
    assert len(touch.press_at(100, y).move_to(*end_position).release().drop_positions) == 1


def test_a_drag_held_for_two_seconds_shows_how_to_cancel(touch):
    assert touch.drag_to(100).advance_time(2000).move_to(101).tab.get_text("hint").startswith("To cancel")


def test_outside_the_bowl_a_mouse_drops_at_the_wall_and_a_touch_drops_nothing(mouse, touch):
    wall_aim_x = mouse.tab.game.rules.radii[mouse.tab.game.current_tier]
    assert mouse.move_to(-200, target="").aim_x == wall_aim_x
    assert mouse.tap_at(-200, target="").drop_positions == [wall_aim_x]
    assert touch.drag_to(-200, target="").release().drop_positions == []


@pytest.mark.parametrize("press_options", [{"is_primary_button": False}, {"target": "control"}], ids=str)
def test_a_secondary_button_or_a_press_that_starts_on_a_control_drops_nothing(mouse, press_options):
    assert mouse.press_at(100, **press_options).move_to(150).release().drop_positions == []


@pytest.mark.parametrize("pause_ms", [0, 300])
def test_moving_the_mouse_to_the_drop_button_does_not_change_the_aim(mouse, pause_ms):
    for x in (300, 200, 100, 60):
        mouse.move_to(x)
    mouse.advance_time(pause_ms)
    for step in range(1, 9):
        mouse.move_to(60 + 20 * step, 300 + 55 * step, target="stage" if step < 8 else "control")
    assert mouse.tab.press_button("Drop") and mouse.drop_positions == [60]


def test_a_small_mouse_movement_aims_immediately_after_a_drop(mouse):
    assert mouse.move_to(100).tap_at(100).move_to(102).aim_x == 102


@pytest.mark.parametrize("focus_order", ["before", "after"])
def test_the_click_that_refocuses_the_window_only_aims(mouse, focus_order):
    tab = mouse.tab.send_message("blur")
    if focus_order == "before":
        tab.send_message("focus", mouse.advance_time(5000).time_ms)
    mouse.press_at(100)
    tab.send_message("focus", mouse.time_ms)
    assert (mouse.release().aim_x, mouse.drop_positions, mouse.tap_at(120).drop_positions) == (100, [], [120])


def test_a_click_600_ms_after_the_window_is_refocused_drops(mouse):
    mouse.tab.send_message("blur").send_message("focus", mouse.time_ms)
    assert mouse.advance_time(600).tap_at(100).drop_positions == [100]


@pytest.mark.parametrize(
    ("x", "delay_ms", "expected_drop_count"), [(102, 150, 0), (102, 400, 1), (160, 150, 1)]
)
def test_only_the_second_click_of_a_double_click_on_a_button_is_ignored(
    mouse, x, delay_ms, expected_drop_count
):
    mouse.tap_at(100, target="control").advance_time(delay_ms).tap_at(x)
    assert len(mouse.drop_positions) == expected_drop_count


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda tab: tab.press_button("Pause", "Resume"),
        lambda tab: tab.press_button("Menu", "Close"),
        lambda tab: tab.send_message("blur"),
    ],
    ids=["pause", "menu", "blur"],
)
def test_a_drop_buffered_during_the_cooldown_is_discarded_when_play_is_interrupted(interrupt):
    uninterrupted, tab = (AppDriver().drop_fruit().run_ticks(25).press_button("Drop") for _ in range(2))
    assert uninterrupted.run_until_idle().game.drop_count == 2
    assert interrupt(tab).run_until_idle().game.drop_count == 1


pointer_events = st.builds(
    PointerEvent,
    phase=st.sampled_from(["down", "move", "up", "cancel"]),
    pointer_id=st.integers(1, 3),
    pointer_type=st.sampled_from(["mouse", "touch"]),
    x=st.sampled_from([0, 50]),
    y=st.just(300),
    target=st.sampled_from(["stage", "control"]),
    is_primary_button=st.just(True),
    time_ms=st.sampled_from([0, 5000]),
    board_rect=st.just(Rect(*BOARD_RECT)),
)


@given(st.lists(pointer_events, min_size=20, max_size=60))
def test_every_drop_is_the_release_of_the_pointer_that_last_aimed(pointers):
    gestures, aiming_pointer_id = GestureRecognizer(), None
    for pointer in pointers:
        gesture = gestures.recognize_gesture(pointer, tap_to_drop=False)
        if gesture is Gesture.AIM:
            aiming_pointer_id = pointer.pointer_id
        elif gesture is Gesture.DROP:
            assert (pointer.phase, pointer.pointer_id) == ("up", aiming_pointer_id)
            aiming_pointer_id = None
