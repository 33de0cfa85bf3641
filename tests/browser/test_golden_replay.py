"""The WebAssembly simulation stays bit-identical for every released rule set."""

import pytest

from game.rules.registry import RELEASED_RULES
from tests.support import golden_replays
from tests.support.browser_recordings import WINDOW_SIZE, describe_differences, replay_link
from tests.support.cross_browser_drivers import open_playwright_context

SIMULATION_CHANGED_MESSAGE = (
    "Shared links would replay incorrectly. Revert the change, or add a new version to RELEASED_RULES."
)


@pytest.fixture(scope="module")
def driver(browser):
    with open_playwright_context(browser, **WINDOW_SIZE) as adapter:
        yield adapter


@pytest.mark.parametrize("rules", RELEASED_RULES, ids=lambda rules: f"{rules.mode} {rules.version}")
def test_released_rules_match_golden_parameters_and_final_state(rules, driver, site_url):
    game = golden_replays.read_golden_replay(rules)
    assert game, "New rules need a golden replay: run ./build.sh replays --write-golden and commit it."
    assert golden_replays.describe_simulation_parameters(rules) == game["table"], SIMULATION_CHANGED_MESSAGE
    final_states = replay_link(driver, site_url, game["link"], speeds=[])
    assert describe_differences(game["end"], final_states["seek"]) == [], SIMULATION_CHANGED_MESSAGE
