"""Results in a real page: the race verdict, dismissing a link's prompt, pasted exports and format 1 data."""

import json

import pytest
from playwright.sync_api import expect

from game.rules.daily import get_daily_config
from game.storage.migrations import LEGACY_PREFIX
from tests.storage.samples import FORMAT_1_ALBUM_EXPORT, FORMAT_1_ALBUM_LINKS, load_sample_texts
from tests.support.app_driver import AppDriver
from tests.support.chromium_driver import DESKTOP, FIXED_TUESDAY_SCRIPT, PHONE, TUESDAY
from tests.support.game_helpers import finish_game, get_link

CLIPBOARD_PERMISSIONS = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="module")
def daily_link():
    return get_link(finish_game(AppDriver(url="?daily", current_date=TUESDAY).drop_fruit(3)))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_daily_race_shows_winner_and_result_is_restored(create_driver, daily_link, device):
    driver = create_driver(device, init_script=FIXED_TUESDAY_SCRIPT)
    driver.open_page(daily_link)
    driver.press_buttons("Race")
    driver.drop_fruit(*[110] * 10)
    driver.run_until_idle()
    driver.press_buttons("Pause", "New game", "Finish and record it")
    final_state = driver.skip_to_result_panel()
    expect(
        driver.page.get_by_text(f"You win by {final_state['score'] - final_state['ghost']['score']}!").first
    ).to_be_visible()
    expect(driver.page.locator("#verdict")).to_be_visible()
    driver.press_buttons("Play again")
    driver.select_slot("daily")
    assert driver.run_until_idle() == final_state
    expect(driver.get_button("Share back")).to_be_enabled()


@pytest.mark.parametrize("dismiss_method", ["back", "escape"])
def test_dismissing_daily_link_prompt_starts_no_race(create_driver, daily_link, dismiss_method):
    driver = create_driver(init_script=FIXED_TUESDAY_SCRIPT)
    driver.open_page(daily_link)
    driver.page.go_back() if dismiss_method == "back" else driver.page.keyboard.press("Escape")
    state = driver.wait_until("s.screen === 'playing' && !location.hash")
    assert (state["mode"], state["ghost"]) == (get_daily_config(TUESDAY).rules.mode, None)


def test_export_wrapped_at_76_columns_imports_from_clipboard(create_driver):
    driver, export = create_driver(permissions=CLIPBOARD_PERMISSIONS), FORMAT_1_ALBUM_EXPORT.decode()
    driver.open_page()
    wrapped_text = "\r\n".join(export[start : start + 76] for start in range(0, len(export), 76))
    driver.page.evaluate("(text) => navigator.clipboard.writeText(text)", wrapped_text)
    driver.press_buttons("Menu", "Settings", "Your data")
    driver.page.click("#copied-data")
    driver.page.keyboard.press("ControlOrMeta+v")
    driver.press_buttons("Import pasted data")
    driver.page.locator("#import-review").get_by_role("button", name="Import").click()
    driver.press_buttons("OK")
    assert driver.get_state()["best"] == json.loads(export)["records"]["best:classic"]["score"]


def test_format_1_data_from_another_tab_is_loaded_and_its_links_replay_correctly(create_driver):
    driver = create_driver()
    driver.open_page("?mode=classic")
    older_tab = create_driver(share_context_with=driver)
    older_tab.page.goto(driver.site_url + "licences.txt")
    older_tab.page.evaluate(
        "(texts) => void Object.assign(localStorage, texts)", load_sample_texts(FORMAT_1_ALBUM_EXPORT)
    )
    driver.page.bring_to_front()
    expect(driver.page.locator("#best")).to_have_text(str(FORMAT_1_ALBUM_LINKS["classic"]["score"]))
    assert LEGACY_PREFIX + "best:classic" in driver.read_local_storage()
    for game in FORMAT_1_ALBUM_LINKS.values():
        driver.follow_link(game["link"])
        driver.press_buttons("16x")
        final_state = driver.skip_frames_until()
        assert (final_state["score"], final_state["tick"]) == (game["score"], game["tick"])
        expect(driver.page.locator("#verdict")).to_contain_text("Checked, drop by drop")
