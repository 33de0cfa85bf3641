"""Replay controls by touch and gamepad: the seek bar, racing a ghost, and Rewind."""

import io

import pytest
from PIL import Image, ImageStat

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording
from tests.browser.test_gamepad import (
    BUTTON_A,
    DPAD_DOWN,
    DPAD_LEFT,
    DPAD_RIGHT,
    FAKE_GAMEPAD_SCRIPT,
    activate_by_gamepad,
    press_gamepad_buttons,
    update_gamepad,
)

PIXEL_RATIO = 1


@pytest.fixture(scope="module")
def replay_fragment(finished_game):
    return "#" + format_link_fragment(create_recording(finished_game))


def test_touch_seeks_replay_and_race_draws_fruit_in_ghost_bowl(phone, replay_fragment):
    def sample_ghost_floor_color():
        box = phone.page.locator("#ghost").bounding_box()
        floor_rect = box | {"y": box["y"] + 0.85 * box["height"], "height": 0.1 * box["height"]}
        return ImageStat.Stat(
            Image.open(io.BytesIO(phone.page.screenshot(clip=floor_rect))).convert("RGB")
        ).mean

    phone.open_page(replay_fragment)
    box = phone.page.locator("#scrubber").bounding_box()
    phone.tap_at((box["x"] + box["width"] / 5, box["y"] + box["height"] / 2))
    assert 20 < phone.wait_until("s.drops > 20 && !document.querySelector('[data-seeking]')")["drops"] < 70
    phone.get_button("Race").tap()
    phone.wait_until("s.ghost")
    empty_color = sample_ghost_floor_color()
    for x in (40, 120, 200, 280, 360, 400):
        phone.drag_to(phone.get_page_point(x))
        state = phone.run_until_idle()
    phone.wait_for_frames(3)
    assert (state["drops"], state["ghost"]["drops"]) == (6, 6)
    assert empty_color[2] - sample_ghost_floor_color()[2] > 10  # fruit has less blue than the bowl


def test_gamepad_seeks_continues_rewinds_and_scrolls_album(create_driver, replay_fragment):
    driver = create_driver(init_script=FAKE_GAMEPAD_SCRIPT, viewport={"width": 390, "height": 664})
    driver.open_page(f"?test{replay_fragment}")
    update_gamepad(driver, "isPadConnected = true; dispatchEvent(new Event('gamepadconnected'))")
    driver.page.fill("#scrubber", "12")
    press_gamepad_buttons(driver, DPAD_RIGHT, DPAD_RIGHT, DPAD_LEFT)
    assert driver.run_until_idle()["drops"] == 13
    activate_by_gamepad(driver, "Play from here")
    for _ in range(6):
        press_gamepad_buttons(driver, BUTTON_A)
        driver.run_until_idle()
    driver.lose_game()
    activate_by_gamepad(driver, "Rewind")
    activate_by_gamepad(driver, "Start the new game")  # the slot still holds the unstaged game
    assert [driver.get_state()[name] for name in ("screen", "drops", "practice")] == ["playing", 14, True]
    driver.press_buttons("Menu", "Album")
    press_gamepad_buttons(driver, *[DPAD_DOWN] * 7)
    assert driver.page.evaluate("document.getElementById('tab-panel-cards').scrollTop") > 0
