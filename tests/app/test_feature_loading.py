"""Lazily loaded features, with How to play as the example: waiting, leaving, failing and retrying."""

import pytest

from tests.support.app_driver import AppDriver


@pytest.fixture
def driver():
    """A tab in which How to play has been pressed, and its download has not finished."""
    driver = AppDriver()
    driver.are_downloads_automatic = False
    return driver.press_button("Menu", "How to play")


def test_start_up_and_play_download_no_feature():
    assert AppDriver().drop_fruit(3).press_button("Menu").get_commands("loadFeature") == []


def test_the_menu_shows_progress_until_the_feature_opens(driver):
    assert (driver.dialog, driver.get_text("toast")) == ("menu", "Working…")
    driver.finish_download()
    assert (driver.dialog, driver.get_text("toast")) == ("help", "")


def test_a_loaded_feature_opens_with_no_second_download(driver):
    driver.finish_download().press_button("Close", "How to play")
    assert (driver.dialog, driver.get_commands("loadFeature")) == ("help", [["help"]])


def test_a_double_press_opens_the_feature_once(driver):
    driver.press_button("How to play").finish_download().finish_download()
    assert driver.press_button("Close").dialog == "menu"


@pytest.mark.parametrize("is_successful", [True, False])
def test_a_download_that_ends_after_the_player_has_left_does_not_interrupt_play(driver, is_successful):
    assert driver.press_button("Close").get_text("toast") == ""
    assert driver.drop_fruit().finish_download(is_successful=is_successful).dialog is None


def test_a_failed_download_is_explained_and_retry_opens_the_feature(driver):
    assert driver.finish_download(is_successful=False).prompt_key == "error.download"
    assert driver.press_button("Retry").finish_download().dialog == "help"


def test_dismissing_the_failure_returns_to_the_menu(driver):
    driver.finish_download(is_successful=False).press_key("Escape")
    assert (driver.dialog, driver.pending_features) == ("menu", [])
