"""Gamepad-only use: aiming, dropping, dialogs and the result panel."""

from datetime import date

import pytest
from playwright.sync_api import expect

from game.storage.record_types import RecentScore, StatisticsRecord

BUTTON_A, BUTTON_B, BUTTON_SELECT, BUTTON_START = 0, 1, 8, 9
DPAD_UP, DPAD_DOWN, DPAD_LEFT, DPAD_RIGHT = 12, 13, 14, 15
FAKE_GAMEPAD_SCRIPT = """
    window.pad = {axes: [0, 0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
    window.isPadConnected = false;
    window.pollCount = 0;
    navigator.getGamepads = () => (pollCount++, [null, isPadConnected ? pad : null]);
    window.updateGamepad = async (applyChange) => {
        applyChange();
        const previousCount = pollCount;
        while (pollCount === previousCount) await new Promise((resolve) => setTimeout(resolve));
    };
"""


@pytest.fixture
def driver(create_driver):
    driver = create_driver(init_script=FAKE_GAMEPAD_SCRIPT)
    driver.open_page("?test")
    update_gamepad(driver, "isPadConnected = true; dispatchEvent(new Event('gamepadconnected'))")
    return driver


def update_gamepad(driver, statement):
    """Run the JavaScript `statement`, and wait until the page next polls the gamepad."""
    driver.page.evaluate(f"updateGamepad(() => {{ {statement} }})")


def press_gamepad_buttons(driver, *buttons):
    for button in buttons:
        update_gamepad(driver, f"pad.buttons[{button}].pressed = true")
        update_gamepad(driver, f"pad.buttons[{button}].pressed = false")


def activate_by_gamepad(driver, name):
    """Move the focus down to the control `name`, assert that it has an outline, and press A."""
    for _ in range(20):
        if driver.get_focused_name() == name:
            break
        press_gamepad_buttons(driver, DPAD_DOWN)
    assert driver.get_focused_name() == name
    assert driver.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press_gamepad_buttons(driver, BUTTON_A)


def test_stick_and_dpad_aim_and_held_button_drops_once(driver):
    for ignored_value in ("Infinity", "NaN", "undefined", "0.15"):
        update_gamepad(driver, f"pad.axes[0] = {ignored_value}")
    driver.wait_for_frames(10)
    assert driver.get_state()["aimX"] == 220
    update_gamepad(driver, "pad.axes[0] = 1")
    driver.wait_until("s.aimX >= 405")
    update_gamepad(driver, f"pad.axes[0] = 0; pad.buttons[{DPAD_LEFT}].pressed = true")
    driver.wait_until("s.aimX <= 35")
    update_gamepad(
        driver, f"pad.buttons[{DPAD_LEFT}].pressed = false; pad.buttons[{BUTTON_A}].pressed = true"
    )
    assert len(driver.run_until_idle()["fruit"]) == 1


def test_disconnecting_gamepad_stops_aiming_and_polling(driver):
    update_gamepad(driver, "pad.axes[0] = 0.4")
    driver.wait_until("s.aimX > 220")
    update_gamepad(driver, "isPadConnected = false")
    before = driver.page.evaluate("[pollCount, melonDrop.state().aimX]")
    driver.wait_for_frames(15)
    assert driver.page.evaluate("[pollCount, melonDrop.state().aimX]") == before


def test_gamepad_operates_dialogs_and_resume_press_does_not_drop(driver):
    press_gamepad_buttons(driver, BUTTON_START)
    assert driver.get_state()["screen"] == "paused"
    press_gamepad_buttons(driver, BUTTON_A)
    assert (driver.get_state()["screen"], driver.get_state()["fruit"]) == ("playing", [])
    press_gamepad_buttons(driver, BUTTON_SELECT)
    for name in ("Settings", "Sound", "Motion"):
        activate_by_gamepad(driver, name)
    assert (driver.read_record("settings")["sound"], driver.read_record("settings")["motion"]) == (
        False,
        "full",
    )
    press_gamepad_buttons(driver, BUTTON_B)
    assert (driver.get_open_dialog(), driver.get_focused_name()) == ("menu", "Settings")
    press_gamepad_buttons(driver, BUTTON_B)
    assert driver.get_state()["screen"] == "playing"


def test_gamepad_skips_the_disabled_options_of_a_menu(create_driver):
    scores = tuple(RecentScore(date(2027, 1, 4), mode, 700) for mode in ("classic", "planet"))
    driver = create_driver(
        init_script=FAKE_GAMEPAD_SCRIPT, stored_records={"album:a": StatisticsRecord({}, scores)}
    )
    driver.open_page()
    update_gamepad(driver, "isPadConnected = true; dispatchEvent(new Event('gamepadconnected'))")
    driver.press_buttons("Menu", "Album", "Stats")
    driver.page.focus("#statistics-mode")
    for expected_mode in ("planet", "classic"):
        press_gamepad_buttons(driver, BUTTON_A)
        expect(driver.page.locator("#statistics-mode")).to_have_value(expected_mode)


def test_gamepad_shares_and_restarts_from_result_panel(driver):
    driver.lose_game()
    assert driver.get_focused_name() == "Play again"
    press_gamepad_buttons(driver, DPAD_DOWN)
    assert driver.get_focused_name() == "Share"
    press_gamepad_buttons(driver, BUTTON_A)
    expect(driver.get_button("Copy link")).to_be_visible()
    press_gamepad_buttons(driver, BUTTON_B)
    activate_by_gamepad(driver, "Play again")
    assert (driver.get_state()["screen"], driver.get_state()["fruit"]) == ("playing", [])
    driver.lose_game()
    press_gamepad_buttons(driver, BUTTON_START)
    assert driver.get_state()["screen"] == "playing"
