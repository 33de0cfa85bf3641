"""A stored Versus match, with reloads, stones and automatic drops, replays exactly in three browsers."""

import json
from pathlib import Path

from game.features.versus import rules
from tests.support.browser_recordings import FAST_FORWARD_SCRIPT, WINDOW_SIZE, get_final_state, run_until_idle
from tests.support.cross_browser_drivers import open_playwright_context
from tests.support.golden_replays import describe_simulation_parameters

GOLDEN_PATH = Path(__file__).with_name("golden_match.json")
RULES_CHANGED_MESSAGE = "Shared matches would replay incorrectly. Revert the change, or add a VERSUS_VERSION."


def describe_versus_parameters():
    """Return the parameters that one match cannot fully exercise, as JSON values."""
    config, ticks = rules.MatchConfig(rules.Variant.ATTACK, 0), range(0, 16_200, 1800)
    return {
        "attack": describe_simulation_parameters(rules.ATTACK_RULES),
        "timed": describe_simulation_parameters(rules.TIMED_RULES),
        "time_limit": rules.TIMED_RULES.time_limit_ticks,
        "hold_limits": [config.get_hold_limit_ticks(tick) for tick in ticks],
        "stones_by_tick": [rules.compute_stone_count(5, 1, tick) for tick in ticks],
        "stones_by_chain": [
            [rules.compute_stone_count(tier, chain_length, 0) for tier in range(11)]
            for chain_length in range(1, 5)
        ],
    }


def simulate_match(driver, site_url, link):
    """Return the verdict and the final state of both bowls."""
    driver.open_page(site_url + link)
    driver.evaluate(FAST_FORWARD_SCRIPT)
    driver.click_element("[data-action=pause]")
    run_until_idle(driver)
    driver.evaluate("scrubber.value = scrubber.max, scrubber.dispatchEvent(new Event('input'))")
    run_until_idle(driver)
    state = driver.get_state()
    assert driver.get_errors() == []
    return {
        "verdict": driver.evaluate("document.getElementById('match-verdict').textContent"),
        "bowls": [get_final_state(state), get_final_state(state | state["opponent"])],
    }


def assert_golden_match_is_exact(driver, site_url):
    golden = json.loads(GOLDEN_PATH.read_text())
    end = simulate_match(driver, site_url, golden["link"])
    assert "Checked" in end["verdict"], RULES_CHANGED_MESSAGE
    assert end["bowls"] == golden["bowls"], RULES_CHANGED_MESSAGE


def test_versus_parameters_equal_those_of_the_golden_match():
    assert describe_versus_parameters() == json.loads(GOLDEN_PATH.read_text())["table"], RULES_CHANGED_MESSAGE


def test_the_golden_match_replays_exactly_in_chromium(browser, site_url):
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        assert_golden_match_is_exact(driver, site_url)


def test_the_golden_match_replays_exactly_in_other_browsers(other_browser, site_url):
    assert_golden_match_is_exact(other_browser, site_url)
