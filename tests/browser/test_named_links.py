"""The name field of Share with keyboard, IME and gamepad input, and a named link that opens at a drop."""

from playwright.sync_api import expect

from tests.browser.test_gamepad import (
    DPAD_UP,
    FAKE_GAMEPAD_SCRIPT,
    activate_by_gamepad,
    press_gamepad_buttons,
    update_gamepad,
)
from tests.browser.test_links import CLIPBOARD_PERMISSIONS, finish_saved_game

PIXEL_RATIO = 0.5


def test_a_typed_name_and_a_start_drop_reach_the_recipient(create_driver, nearly_finished_save):
    driver = create_driver(
        init_script=FAKE_GAMEPAD_SCRIPT,
        stored_records={"game:classic": nearly_finished_save},
        permissions=CLIPBOARD_PERMISSIONS,
    )
    finish_saved_game(driver)
    keyboard, field = driver.page.keyboard, driver.page.get_by_label("Your name")
    driver.press_buttons("Watch")
    driver.page.locator("#scrubber").fill("5")
    driver.press_buttons("Share")
    driver.page.get_by_label("Start at drop 5").check()

    field.click()
    keyboard.type("p m<b>")
    keyboard.press("Home")
    for text in ("す", "すい", "すいか"):
        driver.cdp.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    keyboard.insert_text("西瓜")
    keyboard.insert_text("e\u0301\u202e")
    keyboard.type(" ")
    expect(field).to_have_value("西瓜e\u0301\u202e p m<b>")
    driver.press_buttons("Copy link")
    expect(driver.page.locator("#share-status")).to_have_text("Link copied.")
    link, expected_name = driver.page.evaluate("navigator.clipboard.readText()"), "西瓜\u00e9 p m<b>"
    assert {"player_name": expected_name, "sound": True}.items() <= driver.read_record("settings").items()

    update_gamepad(driver, "isPadConnected = true; dispatchEvent(new Event('gamepadconnected'))")
    press_gamepad_buttons(driver, DPAD_UP, DPAD_UP, DPAD_UP)
    expect(field).to_be_focused()
    activate_by_gamepad(driver, "Close")
    assert driver.get_open_dialog() is None

    recipient = create_driver()
    recipient.open_page(link)
    assert recipient.run_until_idle()["drops"] == 5
    expect(recipient.page.locator("#title")).to_contain_text(expected_name)
