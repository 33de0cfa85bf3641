"""Level links: their solutions end bit-identically in every browser, and they open offline and from disk."""

import json
from pathlib import Path

from playwright.sync_api import expect

from game.features.puzzles.level_codec import decode_puzzle
from game.rendering.svg_assets import WALL_THICKNESS
from game.rules.arena import FloorShape, ObstacleKind
from tests.support import fault_injection_server
from tests.support.browser_recordings import (
    FAST_FORWARD_SCRIPT,
    WINDOW_SIZE,
    follow_link,
    get_final_state,
    run_until_idle,
)
from tests.support.build_output import DIST, SITE
from tests.support.cross_browser_drivers import open_playwright_context
from tests.support.level_factory import SAMPLE_PUZZLE, create_level_link
from tests.support.service_worker_driver import open_service_worker_driver

GOLDEN_LEVELS = json.loads(Path(__file__).with_name("golden_levels.json").read_text())
# Moves the mouse to a fraction of the board's width. A real event's coordinates are rounded to whole pixels.
AIM_SCRIPT = """((fraction) => {
    const board = document.getElementById("board"), box = board.getBoundingClientRect();
    const event = new PointerEvent("pointermove", {bubbles: true, pointerType: "mouse", pointerId: 1});
    board.dispatchEvent(Object.defineProperties(event, {
        clientX: {value: box.left + fraction * box.width}, clientY: {value: box.top + box.height / 2},
    }));
    fastForward(2, 1);
})(%r)"""


def decode_link(link):
    return decode_puzzle(link.removeprefix("#level="))


def play_solution(driver, link):
    """Open `link` in the loaded page, make its maker's drops, and return the final state."""
    puzzle = decode_link(link)
    follow_link(driver, link)
    run_until_idle(driver)
    assert "The maker solved it" in driver.evaluate(
        "document.getElementById('puzzle-description').textContent"
    )
    for x in puzzle.solution:
        driver.evaluate(AIM_SCRIPT % ((WALL_THICKNESS + x) / (puzzle.width + 2 * WALL_THICKNESS)))
        assert round(driver.get_state()["aimX"]) == x
        driver.press_key(" ")
        run_until_idle(driver)
    state = driver.get_state()
    assert (state["puzzle"]["stars"], driver.get_errors()) == (3, [])
    return get_final_state(state)


def play_solutions(driver, site_url):
    driver.open_page(site_url + create_level_link())
    driver.evaluate(FAST_FORWARD_SCRIPT)
    return {
        name: level | {"end": play_solution(driver, level["link"])} for name, level in GOLDEN_LEVELS.items()
    }


def test_the_golden_levels_use_every_floor_obstacle_and_stone():
    puzzles = [decode_link(level["link"]) for level in GOLDEN_LEVELS.values()]
    assert {puzzle.arena.floor for puzzle in puzzles} == set(FloorShape)
    assert {obstacle.kind for puzzle in puzzles for obstacle in puzzle.arena.obstacles} == set(ObstacleKind)
    assert {fruit.tier for puzzle in puzzles for fruit in puzzle.fruit} >= {11, 12, 13}


def test_solutions_end_in_their_golden_positions_in_chromium(browser, site_url):
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        assert play_solutions(driver, site_url) == GOLDEN_LEVELS


def test_solutions_end_in_their_golden_positions_in_other_browsers(other_browser, site_url):
    assert play_solutions(other_browser, site_url) == GOLDEN_LEVELS


def assert_link_plays(driver, base_url):
    title = "<img src=x> {count}"
    driver.open_game(base_url + create_level_link(SAMPLE_PUZZLE._replace(title=title)))
    expect(driver.page.locator("#puzzle-title")).to_have_text(title)
    expect(driver.page.locator("#puzzle-description")).to_have_text("The maker solved it in 2.")
    driver.drop_fruit(100)
    expect(driver.page.locator("#puzzle-description")).to_contain_text("You beat the maker")


def test_a_link_plays_offline_after_a_visit_that_opened_no_puzzle(browser):
    with open_service_worker_driver(browser) as driver:
        with fault_injection_server.serve_with_faults(SITE) as server:
            driver.open_game(server.url)
            driver.page.wait_for_function("() => navigator.serviceWorker.controller", polling=50)
        driver.cdp.send("Network.clearBrowserCache")
        driver.page.goto("about:blank")
        assert_link_plays(driver, server.url)


def test_a_link_plays_in_the_single_file(browser):
    with open_service_worker_driver(browser) as driver:
        assert_link_plays(driver, (DIST / "melon-drop.html").as_uri())
        assert driver.errors == []
