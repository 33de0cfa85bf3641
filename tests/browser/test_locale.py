"""The browser's language list selects the catalogue, the number and date formats, and the first weekday."""

import json

import pytest
from playwright.sync_api import expect

from game.storage.record_types import BestScore, Settings

REMOVE_WEEK_INFO_SCRIPT = "delete Intl.Locale.prototype.weekInfo; delete Intl.Locale.prototype.getWeekInfo;"


def create_languages_script(tags):
    return f"Object.defineProperty(navigator, 'languages', {{value: {json.dumps(tags)}}});"


def open_loading_screen(create_driver, tags, **settings):
    """Return a page that stays on the loading screen, with a stored best score of 1,234,567."""
    stored_records = {"best:classic": BestScore(1_234_567), "settings": Settings(**settings)}
    driver = create_driver(init_script=create_languages_script(tags), stored_records=stored_records)
    driver.page.add_init_script("window.fetch = () => new Promise(() => {})")
    driver.page.goto(driver.site_url)
    return driver.page


@pytest.mark.parametrize(
    ("tags", "expected_language"),
    [
        (["zh-TW", "zh", "en-US"], "en"),
        (["zh-HK", "ja"], "ja"),
        (["zh-Hant", "fr", "ko"], "ko"),
        (["zh-TW", "zh-CN", "en"], "zh-Hans"),
        (["zh-Hans-HK", "en"], "zh-Hans"),
        (["zh", "zh-TW", "en"], "zh-Hans"),
        (["zh-TW", "fr"], "zh-Hans"),
        ([], "en"),
    ],
)
def test_simplified_chinese_is_the_last_resort_for_a_traditional_reader(
    create_driver, tags, expected_language
):
    expect(open_loading_screen(create_driver, tags).locator("html")).to_have_attribute(
        "lang", expected_language
    )


@pytest.mark.parametrize(
    ("tags", "language_setting", "expected_text"),
    [
        (["es-MX"], "auto", "1,234,567"),
        (["es-ES"], "auto", "1.234.567"),
        (["fr", "en-IN"], "auto", "12,34,567"),
        (["en-IN", "es-MX"], "es", "1,234,567"),
        (["en-US@posix"], "auto", "1,234,567"),
    ],
)
def test_numbers_follow_the_region_listed_for_the_language(
    create_driver, tags, language_setting, expected_text
):
    page = open_loading_screen(create_driver, tags, language=language_setting)
    expect(page.locator("#best")).to_have_text(expected_text)


@pytest.mark.parametrize(
    ("tag", "has_week_info", "expected_weekday", "expected_date"),
    [
        ("en-US", True, "Sun", "Sep 28, 2026"),
        ("en-GB", True, "Mon", "28 Sept 2026"),
        ("ja", False, "日", "2026/09/28"),
        ("es-ES", False, "lun", "28 sept 2026"),
    ],
)
def test_dates_and_the_first_weekday_follow_the_locale(
    create_driver, populated_storage, tag, has_week_info, expected_weekday, expected_date
):
    driver = create_driver(
        init_script=create_languages_script([tag]) + ("" if has_week_info else REMOVE_WEEK_INFO_SCRIPT),
        stored_records=populated_storage,
    )
    driver.open_page()
    for action in ("open:menu", "album", "album:scores"):
        driver.click_action(action)
    expect(driver.page.locator("#top-0-date")).to_have_text(expected_date)
    for action in ("close", "calendar"):
        driver.click_action(action)
    expect(driver.page.locator("#weekdays > span").first).to_have_text(expected_weekday)
