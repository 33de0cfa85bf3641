"""What the page downloads on demand: one language's strings, and each feature when it is first opened."""

import pytest
from playwright.sync_api import expect

from tests.support import fault_injection_server
from tests.support.build_output import SITE
from tests.support.chromium_driver import ChromiumDriver
from tests.support.page_sources import read_strings


@pytest.fixture
def server():
    with fault_injection_server.serve_with_faults(SITE) as server:
        yield server


@pytest.fixture
def driver(browser):
    with browser.new_context(service_workers="block", locale="en") as context:
        yield ChromiumDriver(context, site_url="")


def set_browser_language(driver, code):
    driver.page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: ['{code}']}})")


def list_lazy_roles(server):
    return [name.rpartition("-")[0] for name in server.requests if name.endswith(".lazy.bin")]


def test_a_visit_downloads_one_catalogue_and_a_feature_only_once_it_is_opened(driver, server):
    set_browser_language(driver, "ja")
    driver.page.goto(server.url)
    driver.wait_until("s.screen === 'playing'")
    assert list_lazy_roles(server) == ["strings-ja"]
    strings = read_strings("ja")
    driver.press_buttons(strings["menu"], strings["help"])
    expect(driver.page.get_by_text(strings["help.goal"])).to_be_visible()
    assert list_lazy_roles(server) == ["strings-ja", "feature-help"]


def test_a_missing_catalogue_shows_the_translated_download_error(driver, server):
    server.faults["strings-*"] = fault_injection_server.send_not_found
    set_browser_language(driver, "es")
    driver.page.goto(server.url)
    expect(driver.page.get_by_text(read_strings("es")["error.download"])).to_be_visible()


def test_failed_downloads_leave_the_game_playable_and_retry_recovers(driver, server):
    driver.page.goto(server.url)
    driver.wait_until("s.screen === 'playing'")
    server.faults["*.lazy.bin"] = fault_injection_server.send_corrupted
    driver.press_buttons("Menu", "Settings")
    driver.page.get_by_label("Language").select_option("ko")
    expect(driver.page.locator("#toast")).to_have_text(read_strings("en")["error.download"])
    driver.page.get_by_label("Language").select_option("en")
    driver.press_buttons("Close", "How to play")
    expect(driver.page.locator("#ask-title")).to_have_text("That did not load")
    server.faults.clear()
    driver.press_buttons("Retry")
    expect(driver.page.locator("#help-panel-basics")).to_be_visible()


def test_an_address_whose_feature_is_missing_shows_the_download_error_and_retry_opens_it(driver, server):
    server.faults["feature-*"] = fault_injection_server.send_not_found
    assert driver.open_page(server.url + "?puzzle=1")["screen"] == "error"
    assert driver.page.text_content("#error-message") == read_strings("en")["error.download"]
    server.faults.clear()
    with driver.page.expect_navigation():
        driver.get_button("Retry").click()
    assert driver.wait_until("s.screen === 'playing'")["puzzle"]["number"] == 1
