"""Persistent storage, installation and clipboard transfer, on mocks of the documented browser APIs."""

from playwright.sync_api import expect

from game.storage.record_types import BestScore, Marker, Settings
from tests.support.chromium_driver import IPHONE_USER_AGENT, PHONE

# `beforeinstallprompt` can fire during loading, and its `prompt()` requires a user gesture.
MOCK_INSTALL_PROMPT_SCRIPT = """
    window.browserRequests = [];
    StorageManager.prototype.persist = async () => browserRequests.push("persist");
    addEventListener("DOMContentLoaded", () => dispatchEvent(Object.assign(
        new Event("beforeinstallprompt", {cancelable: true}),
        {prompt: async () => browserRequests.push(navigator.userActivation.isActive && "install")},
    )));
"""


def test_finished_game_requests_persistent_storage_and_offers_install(create_driver, nearly_finished_save):
    driver = create_driver(
        init_script=MOCK_INSTALL_PROMPT_SCRIPT, stored_records={"game:classic": nearly_finished_save}
    )
    driver.open_page()
    assert driver.page.evaluate("browserRequests") == []
    driver.press_buttons("Resume")
    driver.skip_to_result_panel()
    driver.page.evaluate("fireActionTimer('offer-install')")
    driver.press_buttons("Install")
    assert driver.page.evaluate("browserRequests") == ["persist", "install"]


def test_data_transfers_to_installed_ios_app_by_clipboard_or_text_field(create_driver):
    permissions = ["clipboard-read", "clipboard-write"]
    browser_tab = create_driver(
        PHONE,
        user_agent=IPHONE_USER_AGENT,
        permissions=permissions,
        stored_records={"best:classic": BestScore(1234)},
    )
    browser_tab.open_page()
    browser_tab.press_buttons("Menu", "Settings", "Your data", "Install", "Your data", "Copy my data")
    expect(browser_tab.page.locator("#copy-status")).to_contain_text("Copied")
    copied_text = browser_tab.page.evaluate("navigator.clipboard.readText()")
    browser_tab.page.evaluate("delete Navigator.prototype.clipboard")
    browser_tab.press_buttons("Copy my data")
    expect(browser_tab.page.locator("#copied-data")).to_have_value(copied_text)

    installed_app = create_driver(
        PHONE, user_agent=IPHONE_USER_AGENT, init_script="navigator.standalone = true"
    )
    installed_app.open_page()
    installed_app.press_buttons("Paste my data")
    installed_app.page.fill("#copied-data", copied_text)
    installed_app.press_buttons("Import pasted data", "Import", "OK")
    assert installed_app.get_state()["best"] == 1234


def test_loading_screen_shows_stored_language_and_best_score(create_driver):
    stored_records = {
        "settings": Settings(language="ko"),
        "last": Marker("doubler"),
        "best:doubler": BestScore(4321),
    }
    driver = create_driver(
        stored_records=stored_records | {"best:classic": BestScore(77), "best:marathon": "{garbled"}
    )
    driver.page.route("**/*.bin", lambda route: None)
    for relative_url, expected_best in (
        ("", "4,321"),
        ("?mode=classic", "77"),
        ("?mode=marathon", "0"),
        ("?seed=1", "0"),
    ):
        driver.page.goto(driver.site_url + relative_url, wait_until="domcontentloaded")
        expect(driver.page.locator("html")).to_have_attribute("lang", "ko")
        assert (driver.page.text_content("#best"), driver.get_state()["screen"]) == (expected_best, "loading")
