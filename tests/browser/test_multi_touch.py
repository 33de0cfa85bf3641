"""Multi-touch, rotation and focus handling with real input events."""

import pytest

from tests.browser.test_play import count_fruit_at_rest, open_without_merging


def get_button_center(driver, name):
    box = driver.get_button(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_with_second_finger(driver, first_finger_point, name):
    driver.get_button(name).click(trial=True)  # waits for the dialog's animation to end
    x, y = get_button_center(driver, name)
    driver.send_touch("Start", first_finger_point, (x, y))
    touch_end_event = {"type": "touchEnd", "touchPoints": [{"x": x, "y": y, "id": 1}]}
    driver.cdp.send("Input.dispatchTouchEvent", touch_end_event)


def test_second_finger_presses_buttons_while_first_holds_arrow_or_drags(phone):
    left_button = get_button_center(open_without_merging(phone), "Left")
    phone.send_touch("Start", left_button)
    phone.wait_until("s.aimX < 150")
    tap_with_second_finger(phone, left_button, "Drop")
    assert phone.wait_until("s.drops")["fruit"][0]["x"] < 150
    phone.send_touch("End")
    phone.run_until_idle()

    start_point, end_point = phone.get_page_point(100), phone.get_page_point(300)
    phone.send_touch("Start", start_point)
    phone.send_touch("Move", end_point)
    tap_with_second_finger(phone, end_point, "Pause")
    phone.wait_until("s.screen === 'paused'")
    tap_with_second_finger(phone, end_point, "Resume")
    phone.wait_until("s.screen === 'playing'")
    phone.send_touch("End")
    assert count_fruit_at_rest(phone) == 1


def test_button_touch_counts_once_after_small_slide_and_not_after_large_slide(phone):
    x, y = get_button_center(open_without_merging(phone), "Drop")
    for slide_px, expected_count in ((0, 1), (30, 2), (150, 2)):
        phone.send_touch("Start", (x, y))
        phone.send_touch("Move", (x + 3, y - slide_px))
        phone.send_touch("End")
        assert count_fruit_at_rest(phone) == expected_count


def test_stationary_finger_on_bowl_does_not_block_second_finger_drag(phone):
    resting_point, start, end = (
        open_without_merging(phone).get_page_point(30),
        phone.get_page_point(200),
        phone.get_page_point(330),
    )
    phone.send_touch("Start", resting_point)
    phone.send_touch("Start", resting_point, start)
    phone.send_touch("Move", resting_point, end)
    phone.cdp.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [{"x": 0, "y": 0, "id": 1}]}
    )
    phone.run_until_idle()
    phone.send_touch("End")
    assert [fruit["x"] for fruit in phone.run_until_idle()["fruit"]] == [pytest.approx(330, abs=3)]


def test_rotation_during_drag_drops_at_displayed_position(phone):
    phone.send_touch("Start", open_without_merging(phone).get_page_point(200))
    phone.send_touch("Move", phone.get_page_point(330))
    phone.wait_until("s.aimX > 300")
    phone.resize_viewport(844, 390)
    phone.send_touch("End")
    assert [fruit["x"] for fruit in phone.run_until_idle()["fruit"]] == [pytest.approx(330, abs=3)]


def test_mouse_travel_to_drop_button_keeps_aim_and_click_beside_bowl_drops(desktop):
    (x, y), (to_x, to_y) = (
        open_without_merging(desktop).get_page_point(60),
        get_button_center(desktop, "Drop"),
    )
    start = desktop.page.evaluate("Date.now() / 1000")
    for step in range(9):  # explicit timestamps, so that a slow machine adds no pauses
        position = {"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}
        desktop.cdp.send(
            "Input.dispatchMouseEvent", {"type": "mouseMoved", "timestamp": start + step / 60} | position
        )
    desktop.page.mouse.click(to_x, to_y)
    desktop.run_until_idle()
    desktop.page.mouse.click(1270, y)
    first_x, second_x = (fruit["x"] for fruit in desktop.run_until_idle()["fruit"])
    assert (first_x, second_x > 390) == (pytest.approx(60, abs=3), True)


def test_held_enter_opens_menu_once_and_game_keys_work_after_closing_it(desktop):
    keyboard = open_without_merging(desktop).page.keyboard
    desktop.get_button("Menu").focus()
    for _ in range(3):
        keyboard.down("Enter")
        assert desktop.get_open_dialog() == "menu"
    keyboard.up("Enter")
    keyboard.press("Escape")
    keyboard.press("Space")
    assert (desktop.get_open_dialog(), count_fruit_at_rest(desktop)) == (None, 1)
    desktop.cdp.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "з", "code": "KeyP"})
    assert desktop.get_open_dialog() == "pause"
