"""Real pointer events: a press that misses a control, a double tap, a hovering pen and a stuck key."""

import pytest

from game.storage.record_types import Settings
from tests.support.chromium_driver import PHONE


def get_center(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def send_double_tap(driver, first_point, second_point):
    """Use explicit timestamps, so that a slow machine cannot make it two taps."""
    start_seconds = driver.page.evaluate("Date.now() / 1000")
    for step, point in enumerate((first_point, None, second_point, None)):
        touch = {
            "type": "touchStart" if point else "touchEnd",
            "touchPoints": [{"x": point[0], "y": point[1]}] if point else [],
        }
        driver.cdp.send("Input.dispatchTouchEvent", touch | {"timestamp": start_seconds + step / 15})


def test_a_click_4_px_off_any_button_drops_nothing(desktop):
    desktop.open_page("?mode=arcade")
    points = desktop.page.evaluate(
        """[...document.querySelectorAll("#app button")].filter((button) => button.checkVisibility())
            .map((button) => button.getBoundingClientRect())
            .flatMap(({left, right, top, bottom, width, height}) => [
                [left - 4, top + height / 2], [right + 4, top + height / 2],
                [left + width / 2, top - 4], [left + width / 2, bottom + 4],
            ])
            .filter(([x, y]) => !document.elementFromPoint(x, y)?.closest("button"))"""
    )
    assert len(points) > 10
    for point in points:
        desktop.page.mouse.click(*point)
    assert desktop.get_state()["drops"] == 0
    assert desktop.drop_fruit(220)["drops"] == 1


def test_a_double_tap_on_resume_or_play_again_drops_nothing_with_tap_to_drop(create_driver):
    phone = create_driver(PHONE, stored_records={"settings": Settings(tap_to_drop=True)})
    phone.open_page("?test")
    for reveal_button, name in (
        (phone.get_button("Pause").tap, "Resume"),
        (phone.lose_game, "Play again"),
    ):
        reveal_button()
        phone.get_button(name).tap(trial=True)
        phone.page.wait_for_timeout(400)  # or the previous tap would count as the first of a double tap
        x, y = get_center(phone.get_button(name).bounding_box())
        send_double_tap(phone, (x, y), (x + 25, y + 5))
        state = phone.run_until_idle()
        assert (state["screen"], state["drops"]) == ("playing", 0), name


def test_a_hovering_pen_aims_and_cmd_releases_a_held_arrow_key(desktop):
    desktop.open_page()
    x, y = desktop.get_page_point(100)
    desktop.cdp.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y, "pointerType": "pen"})
    assert desktop.wait_until("s.aimX < 200")["aimX"] == pytest.approx(100, abs=2)
    desktop.page.keyboard.down("ArrowRight")  # macOS would omit its keyup
    desktop.page.keyboard.press("Meta")
    aim_x = desktop.get_state()["aimX"]
    assert desktop.run_until_idle()["aimX"] == aim_x
