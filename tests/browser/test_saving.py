"""Autosave across reloads, closed and crashed tabs, midnight, concurrent tabs and storage failures."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from game.rules.fruit_sequence import get_tier_at_index
from game.storage.keys import STORAGE_PREFIX
from tests.support.chromium_driver import create_touching_pair

SAVE_KEY = STORAGE_PREFIX + "game:classic"
CANNOT_SAVE_TEXT = "This browser cannot save"
THROW_SECURITY_ERROR = "throw new DOMException('denied', 'SecurityError')"
FILL_STORAGE_SCRIPT = """
    for (let size = 1 << 22, n = 0; size; size >>= 1)
        try { for (;;) localStorage.setItem(`${n++}`, "x".repeat(size)); } catch {}
"""


def test_game_at_rest_is_restored_after_reload_tab_close_and_renderer_crash(create_driver):
    driver = create_driver()
    driver.open_page()
    driver.drop_fruit(200, 210)
    before = driver.run_until_idle()
    assert driver.reload_page() == before

    driver.drop_fruit(100)
    before = driver.run_until_idle()
    driver.page.close()
    driver = create_driver(share_context_with=driver)
    assert driver.open_page() == before

    driver.drop_fruit(350)
    before = driver.run_until_idle()
    with driver.page.expect_event("crash"), suppress(Error):
        driver.page.goto("chrome://kill")
    assert create_driver(share_context_with=driver).open_page() == before


def test_falling_fruit_is_restored_paused_at_same_position(desktop):
    desktop.open_page()
    # Both events are in one task, so that the fruit cannot land before the pause.
    desktop.page.evaluate("for (const key of [' ', 'p']) dispatchEvent(new KeyboardEvent('keydown', {key}))")
    before = desktop.get_state()
    assert (before["screen"], before["fruit"][0]["y"]) == ("paused", 620)
    assert desktop.reload_page() == before
    desktop.press_buttons("Resume")
    assert desktop.run_until_idle()["fruit"][0]["y"] < 40


def test_staged_game_stores_nothing_and_staging_requires_test_parameter(desktop):
    desktop.open_page("?test")
    desktop.stage_fruit(create_touching_pair())
    desktop.drop_fruit(60)
    assert desktop.run_until_idle()["score"] == 1
    desktop.hide_tab()
    desktop.press_buttons("Resume")
    assert desktop.lose_game()["replayUrl"] is None
    desktop.open_page()
    assert desktop.read_local_storage() == {}
    assert desktop.page.evaluate("Object.keys(melonDrop)") == ["state"]


def test_tab_that_dropped_last_owns_slot_and_other_tab_offers_takeover(create_driver):
    first_tab = create_driver()
    first_tab.open_page()
    first_tab.drop_fruit(60)
    first_tab.run_until_idle()
    second_tab = create_driver(share_context_with=first_tab)
    second_tab.open_page()
    second_tab.drop_fruit(380)
    latest_state = second_tab.run_until_idle()
    expect(first_tab.page.get_by_role("alertdialog")).to_contain_text("Played in another tab")
    first_tab.wait_until(f"localStorage[{SAVE_KEY!r}] === {second_tab.read_local_storage()[SAVE_KEY]!r}")
    first_tab.hide_tab()
    first_tab.page.bring_to_front()
    assert first_tab.get_state()["screen"] == "paused"
    first_tab.press_buttons("Pick it up here")
    assert first_tab.get_state() == latest_state

    first_tab.drop_fruit(220)
    latest_state = first_tab.run_until_idle()
    second_tab.page.bring_to_front()
    expect(second_tab.get_button("Pick it up here")).to_be_visible()
    assert second_tab.reload_page() == latest_state


@pytest.mark.parametrize(
    "fault_script",
    [
        f"Object.defineProperty(window, 'localStorage', {{get() {{ {THROW_SECURITY_ERROR}; }}}})",
        "for (const method of ['getItem', 'setItem', 'removeItem'])"
        f" Storage.prototype[method] = () => {{ {THROW_SECURITY_ERROR} }}",
        FILL_STORAGE_SCRIPT,
    ],
    ids=["no localStorage", "denied", "full"],
)
def test_unavailable_storage_warns_once_and_game_continues(create_driver, fault_script):
    driver = create_driver(init_script=fault_script)
    driver.open_page()
    driver.drop_fruit(60)
    driver.wait_for_notification(CANNOT_SAVE_TEXT)
    driver.drop_fruit(380)
    before = driver.run_until_idle()
    driver.select_slot("marathon")
    driver.select_slot("classic")
    assert (
        len(before["fruit"]),
        driver.get_state(),
        len(driver.wait_for_notification(CANNOT_SAVE_TEXT)),
    ) == (
        2,
        before,
        1,
    )


def test_storage_warning_appears_inside_open_dialog(create_driver):
    driver = create_driver(init_script=FILL_STORAGE_SCRIPT)
    driver.open_page()
    driver.press_buttons("Menu", "Settings")
    driver.page.get_by_label("Sound").uncheck()
    assert driver.wait_for_notification(CANNOT_SAVE_TEXT)[0] in ("menu", "settings")


def test_deeply_nested_record_is_quarantined_without_stack_overflow(create_driver):
    driver = create_driver(stored_records={"settings": "[" * 200_000})
    assert driver.open_page()["screen"] == "playing"
    driver.wait_for_notification("set aside")
    assert STORAGE_PREFIX + "settings" not in driver.read_local_storage()


def test_daily_game_uses_local_date_and_changes_at_local_midnight(create_driver):
    for timezone, before_midnight, after_midnight in [
        ("Asia/Tokyo", "2027-03-09T14:59:00Z", "2027-03-09T15:01:00Z"),
        ("Pacific/Honolulu", "2027-03-10T09:59:00Z", "2027-03-10T10:01:00Z"),
    ]:
        driver = create_driver(timezone_id=timezone)
        driver.page.clock.set_fixed_time(before_midnight)
        driver.open_page("?daily")
        expect(driver.page.locator("#title")).to_have_text("Daily · Mar 9, 2027")
        driver.page.clock.set_fixed_time(after_midnight)
        driver.press_buttons("Drop")
        expect(driver.page.locator("#title")).to_have_text("Daily · Mar 10, 2027")
        assert driver.get_state()["fruit"][0]["tier"] == get_tier_at_index(20270310, 0, 5)
        assert driver.read_record("game:daily")["seed"] == 20270310


def test_menu_switches_mode_and_base_url_reopens_last_mode(desktop):
    desktop.open_page()
    for mode, x, tier_count in [("doubler", 200, 10), ("marathon", 300, 11)]:
        desktop.select_slot(mode)
        desktop.wait_for_frames()
        assert abs(desktop.drop_fruit(x)["fruit"][0]["x"] - x) < 3
        expect(desktop.page.locator("#tier-chart li:visible")).to_have_count(tier_count)
    assert (desktop.open_page()["mode"], desktop.page.url) == (
        "marathon",
        desktop.site_url + "?mode=marathon",
    )
    expect(desktop.page.locator("#tier-chart [aria-label=dekopon]")).to_be_visible()
