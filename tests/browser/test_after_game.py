"""Review, Clip and Rivals by gamepad alone, with no network: in the installed site and in the single file."""

import pytest

from game.replay.codec import format_link_fragment
from tests.browser.test_gamepad import (
    BUTTON_A,
    BUTTON_B,
    BUTTON_SELECT,
    FAKE_GAMEPAD_SCRIPT,
    activate_by_gamepad,
    press_gamepad_buttons,
    update_gamepad,
)
from tests.browser.test_offline import open_and_wait_for_worker
from tests.support.build_output import DIST, SITE
from tests.support.fault_injection_server import serve_with_faults
from tests.support.review_factory import create_reviewable_recording
from tests.support.service_worker_driver import open_service_worker_driver


def install_site(driver):
    """Return the URL of a site that is cached, and whose server has stopped."""
    with serve_with_faults(SITE, "games/melon") as server:
        open_and_wait_for_worker(driver, server.url)
    driver.cdp.send("Network.clearBrowserCache")
    return server.url + "index.html"


def get_single_file_url(_driver):
    return (DIST / "melon-drop.html").as_uri()


@pytest.mark.parametrize("get_offline_url", [install_site, get_single_file_url])
def test_a_friends_game_is_reviewed_clipped_and_listed(browser, get_offline_url):
    recording = create_reviewable_recording().replace_player_name("Zoë")
    with open_service_worker_driver(browser) as driver:
        driver.context.add_init_script(FAKE_GAMEPAD_SCRIPT)
        driver.open_page(f"{get_offline_url(driver)}#{format_link_fragment(recording)}")
        update_gamepad(driver, "isPadConnected = true; dispatchEvent(new Event('gamepadconnected'))")

        activate_by_gamepad(driver, "Review")
        assert driver.wait_until("s.review?.done")["review"]["missed"]
        activate_by_gamepad(driver, "Try it")
        drop_count = driver.wait_until("s.practice")["drops"]
        press_gamepad_buttons(driver, BUTTON_A)
        assert driver.wait_until("s.drops > " + str(drop_count))["practice"]
        press_gamepad_buttons(driver, BUTTON_B, BUTTON_B)
        driver.wait_until("!s.review")

        for name in ("Share", "Clip"):
            activate_by_gamepad(driver, name)
        driver.page.wait_for_selector("#clip-save", timeout=120_000)
        with driver.page.expect_download() as download:
            activate_by_gamepad(driver, "Save clip")
        assert download.value.suggested_filename.startswith("melon-drop")
        press_gamepad_buttons(driver, BUTTON_B, BUTTON_B, BUTTON_SELECT)

        activate_by_gamepad(driver, "Rivals")
        assert "Zoë" in driver.page.wait_for_selector("#rival-summaries").inner_text()
