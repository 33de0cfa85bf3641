"""Smoke tests in Firefox and WebKitGTK with real input events: the site, the zip and the single file."""

import io
import shutil
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.browser_driver import convert_to_page_point
from tests.support.chromium_driver import SITE_DIRECTORY, create_overflowing_pile, launch_chromium
from tests.support.cross_browser_drivers import open_browser
from web.builder.server import serve_directory

SINGLE_FILE_PATH = SITE_DIRECTORY.parent / "melon-drop.html"
MATCHING_PAIR_SEED = 17  # its first two fruit have the same tier


@pytest.fixture
def driver(other_browser):
    yield other_browser
    assert other_browser.get_errors() == []


def click_bowl(driver, x):
    bowl = driver.wait_until("s.held !== null")["bowl"]
    driver.click_at(*convert_to_page_point(driver.get_bounding_rect("#canvas"), bowl, x, bowl["line"] / 2))


def wait_for_rest(driver):
    """Wait until twelve frames pass without a tick, and return the state."""
    wait_script = "(async () => { for (let n = 12; n--; ) await new Promise(requestAnimationFrame); })()"
    state = driver.wait_until("s.held !== null")
    while True:
        driver.evaluate(wait_script)
        before, state = state, driver.get_state()
        if before["tick"] == state["tick"]:
            return state


def capture_image(driver):
    return Image.open(io.BytesIO(driver.take_screenshot())).convert("RGB")


def measure_color_change(driver, before, after, x, y):
    """Return the colour difference, 0 to 255, between two images around world position (`x`, `y`)."""
    left, top = convert_to_page_point(driver.get_bounding_rect("#canvas"), driver.get_state()["bowl"], x, y)
    patch = ImageChops.difference(before, after).crop((left - 6, top - 6, left + 6, top + 6))
    return max(ImageStat.Stat(patch).mean)


def test_fruit_dropped_by_click_and_key_merge_render_and_survive_reload(driver, site_url):
    initial_state = driver.open_page(f"{site_url}?seed={MATCHING_PAIR_SEED}")
    assert initial_state["held"] == initial_state["next"]
    empty_image = capture_image(driver)

    click_bowl(driver, 120)
    assert driver.wait_until("s.fruit.length === 1")["fruit"][0]["x"] == pytest.approx(120, abs=4)
    wait_for_rest(driver)
    driver.press_key(" ")
    driver.wait_until("s.score > 0")
    merged = wait_for_rest(driver)
    [fruit] = merged["fruit"]
    assert fruit["tier"] == initial_state["held"] + 1

    resumed = driver.reload_page()
    for name in ("screen", "score", "held", "next", "fruit"):
        assert resumed[name] == merged[name]
    wait_for_rest(driver)
    final_image = capture_image(driver)
    assert measure_color_change(driver, empty_image, final_image, fruit["x"], fruit["y"]) > 50
    assert measure_color_change(driver, empty_image, final_image, 380, 300) < 5


def test_overflow_ends_game_and_play_again_starts_new_game(driver, site_url):
    driver.open_page(f"{site_url}?test")
    driver.evaluate(f"melonDrop.stage({{fruit: {create_overflowing_pile()}}})")
    driver.wait_until("s.screen === 'over'")

    driver.click_element("#over-share")
    driver.evaluate("history.back()")  # closes the dialog without leaving the page
    driver.wait_until("!document.querySelector('dialog[open]')")
    driver.click_element("#again")
    assert driver.wait_until("s.screen === 'playing'")["fruit"] == []
    click_bowl(driver, 300)
    assert driver.wait_until("s.fruit.length === 1")["fruit"][0]["x"] == pytest.approx(300, abs=4)


def test_single_file_runs_without_server(driver):
    driver.open_page(SINGLE_FILE_PATH.as_uri())
    assert_dropped_fruit_is_drawn(driver)


def test_unpacked_zip_runs_from_server(driver, tmp_path):
    shutil.unpack_archive(SINGLE_FILE_PATH.with_name("melon-drop-web.zip"), tmp_path)
    with serve_directory(tmp_path) as url:
        driver.open_page(url)
    assert_dropped_fruit_is_drawn(driver)


def assert_dropped_fruit_is_drawn(driver):
    empty_image = capture_image(driver)
    click_bowl(driver, 120)
    driver.wait_until("s.fruit.length === 1")
    [fruit] = wait_for_rest(driver)["fruit"]
    assert measure_color_change(driver, empty_image, capture_image(driver), fruit["x"], fruit["y"]) > 50


def test_playwright_browser_is_used_when_debian_build_is_not_on_path(playwright, site_url, monkeypatch):
    """Chromium substitutes for Playwright's Firefox, which would need a download."""
    substitute_browser = launch_chromium(playwright)
    monkeypatch.setenv("PATH", "")
    fake_playwright = SimpleNamespace(firefox=SimpleNamespace(launch=lambda: substitute_browser))
    with open_browser("firefox", fake_playwright, None, 500, 640) as driver:
        driver.open_page(site_url)
        click_bowl(driver, 120)
        assert driver.wait_until("s.fruit.length === 1")["fruit"][0]["x"] == pytest.approx(120, abs=4)
