"""Versus for two people in Chromium: two simultaneous touch points, and two mock gamepads."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_gamepad import BUTTON_A, FAKE_GAMEPAD_SCRIPT, update_gamepad

VERSUS_URL = "?versus=attack-0"
TWO_GAMEPADS_SCRIPT = f"""{FAKE_GAMEPAD_SCRIPT}
    window.pads = [pad, structuredClone(pad)];
    navigator.getGamepads = () => (pollCount++, [...pads]);
"""


def press_a_on_gamepads(driver, *gamepad_indices):
    """Press A on each of `gamepad_indices` within one poll, and then release it."""
    for is_pressed in ("true", "false"):
        statement = f"pads[index].buttons[{BUTTON_A}].pressed = {is_pressed}"
        update_gamepad(driver, f"for (const index of {list(gamepad_indices)}) {statement}")


def get_drop_counts(state):
    return state["drops"], state["opponent"]["drops"]


def test_two_simultaneous_touches_join_and_then_drop_each_in_its_own_bowl(phone):
    phone.open_page(VERSUS_URL)
    opponent_offset_px = phone.page.evaluate(
        "board.offsetWidth * getComputedStyle(board).getPropertyValue('--opponent-left')"
    )

    def get_touch_points(left_x, right_x):
        x, y = phone.get_page_point(right_x)
        return phone.get_page_point(left_x), (x + opponent_offset_px, y)

    def drag_both_touches():
        phone.send_touch("Start", *get_touch_points(150, 150))
        phone.send_touch("Move", *get_touch_points(70, 240))
        phone.send_touch("End")
        return phone.get_state()

    drag_both_touches()
    assert get_drop_counts(phone.skip_frames_until("s.tick > 0")) == (0, 0)
    state = drag_both_touches()
    fruit_xs = [fruit["x"] for bowl in (state, state["opponent"]) for fruit in bowl["fruit"]]
    assert fruit_xs == pytest.approx([70, 240], abs=5)


def test_two_gamepads_play_at_once_and_a_disconnected_one_pauses_and_joins_again(create_driver):
    driver = create_driver(init_script=TWO_GAMEPADS_SCRIPT)
    driver.open_page(VERSUS_URL)
    press_a_on_gamepads(driver, 0, 1)
    assert get_drop_counts(driver.skip_frames_until("s.tick > 0")) == (0, 0)
    update_gamepad(driver, "pads[0].axes[0] = -1; pads[1].axes[0] = 1")
    driver.skip_frames_until("s.aimX < 60")
    press_a_on_gamepads(driver, 0, 1)
    update_gamepad(driver, "pads[0].axes[0] = pads[1].axes[0] = 0")

    update_gamepad(driver, "pads[1] = null")
    expect(driver.page.locator("#ask-body")).to_contain_text("Player 2's gamepad has disconnected")
    paused = driver.get_state()
    assert paused["fruit"][0]["x"] < 70 < paused["bowl"]["width"] - 70 < paused["opponent"]["fruit"][0]["x"]
    press_a_on_gamepads(driver, 0)  # activates Resume
    assert [driver.run_until_idle()[name] for name in ("screen", "tick")] == ["playing", paused["tick"]]

    update_gamepad(driver, "pads[1] = structuredClone(pads[0])")
    press_a_on_gamepads(driver, 1)
    assert get_drop_counts(driver.skip_frames_until(f"s.tick > {paused['tick']} + 40")) == (1, 1)
    press_a_on_gamepads(driver, 1)
    assert get_drop_counts(driver.get_state()) == (1, 2)
