"""The browser's Back button: it closes a dialog, then leaves a replay, then leaves the site."""

from game.replay.codec import encode_recording

NO_DIALOG_CONDITION = "!document.querySelector('dialog[open]')"
# Simulates a tab with no earlier history entry, as in the installed app.
EMPTY_HISTORY_SCRIPT = "Object.defineProperty(History.prototype, 'length', {value: 1})"


def assert_back_leaves_site(driver):
    with driver.page.expect_event("framenavigated", lambda frame: frame.url == "about:blank"):
        start_back_navigation(driver)


def start_back_navigation(driver):
    """Go back through the DevTools protocol: navigation could destroy a script's context mid-call."""
    history = driver.cdp.send("Page.getNavigationHistory")
    driver.cdp.send(
        "Page.navigateToHistoryEntry", {"entryId": history["entries"][history["currentIndex"] - 1]["id"]}
    )


def press_back(driver, expected_condition):
    start_back_navigation(driver)
    return driver.wait_until(expected_condition)


def test_back_closes_dialogs_then_reloaded_replay_then_leaves_site(desktop, mismatched_recording):
    desktop.open_page("?mode=marathon")
    desktop.drop_fruit(60)
    desktop.follow_link(f"replay={encode_recording(mismatched_recording)}")
    assert desktop.reload_page()["screen"] == "replay"
    desktop.press_buttons("Menu", "Settings")
    press_back(desktop, "document.getElementById('menu').open")
    assert press_back(desktop, NO_DIALOG_CONDITION)["screen"] == "replay"
    state = press_back(
        desktop, "s.screen !== 'replay' && location.search === '?mode=marathon' && !location.hash"
    )
    assert (state["mode"], state["drops"]) == ("marathon", 1)
    if desktop.get_open_dialog():  # the fruit was still falling
        desktop.press_buttons("Resume")
    assert_back_leaves_site(desktop)


def test_dialogs_closed_by_button_leave_no_history_entries(desktop):
    desktop.open_page()
    desktop.press_buttons("Menu", "Settings", "Close", "Close", "Pause", "Resume")
    assert_back_leaves_site(desktop)


def test_first_page_of_tab_returns_to_history_index_zero_after_dialogs(create_driver):
    driver = create_driver(init_script=EMPTY_HISTORY_SCRIPT)
    driver.open_page()
    driver.press_buttons("Menu", "Settings", "Close")
    driver.page.click("#open-variants")
    driver.page.click("#play-doubler")
    driver.wait_until("navigation.currentEntry.index === 0 && location.search === '?mode=doubler'")
    assert (driver.get_open_dialog(), driver.get_state()["mode"]) == (None, "doubler")
