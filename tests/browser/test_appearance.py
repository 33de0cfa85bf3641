"""Rendering that needs a browser: the result panel's input lock, message placement, font and dark mode."""

from io import BytesIO

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from game.rendering.svg_assets import BASE_HEIGHT
from tests.support.chromium_driver import DESKTOP, PHONE, WALL_THICKNESS, create_overflowing_pile

PIXEL_RATIO = 1
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def lose_game_with_paused_clock(driver):
    """End the game under a paused fake clock, and return the rectangle that the Drop button had."""
    driver.page.clock.install()
    driver.open_page("?test")
    driver.page.clock.pause_at(driver.page.evaluate("Date.now() / 1000") + 60)
    driver.stage_fruit(create_overflowing_pile())
    drop_rect = driver.get_button("Drop").bounding_box()
    while driver.get_state()["screen"] != "over":
        driver.page.clock.fast_forward(70)
    return drop_rect


def test_repeated_drop_input_after_game_over_does_not_dismiss_result_panel(create_driver):
    phone = create_driver(SHORT_PHONE, reduced_motion="reduce")
    page, drop_rect = phone.page, lose_game_with_paused_clock(phone)
    for gap_ms in (100, 300, 500):  # within RESULT_LOCK_MS
        page.clock.fast_forward(gap_ms)
        page.keyboard.press("Space")
    assert phone.get_state()["screen"] == "over"
    for gap_ms in (100, 500, 1000, 5000, 5000):
        page.clock.fast_forward(gap_ms)
        page.touchscreen.tap(drop_rect["x"] + drop_rect["width"] / 2, drop_rect["y"] + 2)
    assert phone.get_state()["screen"] == "over"
    expect(page.locator("#result")).to_be_visible()


def test_clicking_play_again_repeatedly_starts_a_game_once_the_input_lock_ends(create_driver):
    driver = create_driver(reduced_motion="reduce")
    lose_game_with_paused_clock(driver)
    screens = []
    for _ in range(3):
        driver.page.clock.fast_forward(400)
        box = driver.page.locator("#again").bounding_box()
        driver.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        screens.append(driver.get_state()["screen"])
    assert screens == ["over", "over", "playing"]


def test_play_again_has_focus_after_game_over(desktop):
    desktop.open_page("?test")
    desktop.lose_game()
    expect(desktop.get_button("Play again")).to_be_focused()
    desktop.page.keyboard.press("Enter")
    assert desktop.wait_until("s.screen === 'playing'")["fruit"] == []


@pytest.mark.parametrize("device", [SHORT_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_hint_cheer_and_toast_do_not_cover_pile(create_driver, device):
    driver = create_driver(device, reduced_motion="reduce", locale="es")
    driver.open_page("?test")
    driver.stage_fruit([{"tier": 3, "x": 99, "y": 40}])
    bowl, canvas = driver.run_until_idle()["bowl"], driver.page.locator("#canvas").bounding_box()
    scale = canvas["width"] / (bowl["width"] + 2 * WALL_THICKNESS)
    floor_y = canvas["y"] + canvas["height"] - BASE_HEIGHT * scale
    for element_id, text in {
        "hint": "Arrastra y suelta",
        "cheer": "¡Dos sandías!",
        "toast": "Aviso " * 22,
    }.items():
        box = driver.page.locator(f"#{element_id}").evaluate(
            """(element, text) => {
                element.textContent = text;
                const box = element.getBoundingClientRect();
                element.textContent = ""; // Python displays one message at a time
                return box;
            }""",
            text,
        )
        assert box["top"] > floor_y - 2 or box["right"] < canvas["x"], element_id
        assert 0 <= box["top"] < box["bottom"] <= device["viewport"]["height"], element_id


def test_web_font_loads_and_double_tap_zoom_is_disabled(desktop):
    desktop.open_page()
    assert (
        desktop.page.evaluate(
            "document.fonts.ready.then((fonts) => [...fonts].map((font) => `${font.family} ${font.status}`))"
        )
        == ["Fredoka loaded"] * 2
    )
    touch_actions_script = (
        "[...document.querySelectorAll('html, body, body *')]"
        ".map((element) => getComputedStyle(element).touchAction)"
    )
    assert set(desktop.page.evaluate(touch_actions_script)) == {"manipulation", "none"}


def test_chrome_auto_dark_mode_does_not_recolor_fruit_icons(desktop):
    desktop.open_page()
    desktop.page.wait_for_selector("[data-pictures]")
    boxes = [fruit.bounding_box() for fruit in desktop.page.locator("#next, #tier-chart .fruit").all()]
    centers = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

    def sample_colors():
        screenshot = Image.open(BytesIO(desktop.page.screenshot())).convert("RGB")
        return [
            ImageStat.Stat(screenshot.crop((x - 4, y - 4, x + 4, y + 4))).mean for x, y in [(9, 9), *centers]
        ]

    background, *normal_colors = sample_colors()
    desktop.cdp.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    forced_background, *forced_colors = sample_colors()
    assert sum(forced_background) < sum(background) / 2
    assert forced_colors == [pytest.approx(color, abs=8) for color in normal_colors]
