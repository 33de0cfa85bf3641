"""Games recorded in Chromium, with reloads, replay to the same pile in every browser and at every speed."""

import pytest

from game.rules.registry import LATEST_RULES, SELECTABLE_MODES
from game.ui.hud.seek_bar import REPLAY_SPEEDS
from tests.support.browser_recordings import WINDOW_SIZE, play_to_end, record_game, replay_link
from tests.support.cross_browser_drivers import open_playwright_context

SHORT_GAME_OPTIONS = {"reload_every": 5, "max_reloads": 2, "max_drops": 16}
FULL_GAME_OPTIONS = SHORT_GAME_OPTIONS | {"max_drops": None}
FIXED_WEDNESDAY_SCRIPT = """{
    const NativeDate = Date;
    window.Date = class extends NativeDate {
        constructor(...args) { super(...(args.length ? args : [2027, 0, 6, 12])); }
    };
}"""


@pytest.fixture(scope="session")
def recorded_games(browser, site_url):
    """Record a game of each mode, a daily game, its continuation from a rewind, and a race against it."""
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        recorded_games = [
            record_game(
                driver,
                site_url,
                mode,
                "random",
                5,
                **(FULL_GAME_OPTIONS if rules.turns else SHORT_GAME_OPTIONS),
            )
            for mode, rules in SELECTABLE_MODES.items()
        ]
        driver.page.add_init_script(FIXED_WEDNESDAY_SCRIPT)
        driver.open_page(f"{site_url}?daily")
        recorded_games.append(daily_game := play_to_end(driver, "column", 1, **FULL_GAME_OPTIONS))
        for game in recorded_games:  # a running clock also pauses a game that is reloaded at rest
            rest_screen = "paused" if LATEST_RULES[game["mode"]].time_limit_ticks else "playing"
            assert game["reloads"][:2] == ["paused", rest_screen]
        driver.click_element("#rewind")
        assert driver.wait_until("window.fastForward(50, 1), s.screen === 'playing'")["practice"]
        recorded_games.append(play_to_end(driver, "random", 2))
        driver.open_page(site_url + daily_game["link"])
        driver.click_element("#race")
        assert driver.wait_until("s.screen === 'playing'")["ghost"]
        return [*recorded_games, play_to_end(driver, "seeker", 3, **FULL_GAME_OPTIONS)]


def assert_replays_match(driver, site_url, recorded_games):
    for game in recorded_games:
        speeds = REPLAY_SPEEDS if game is recorded_games[0] else REPLAY_SPEEDS[-1:]
        final_states = replay_link(driver, site_url, game["link"], speeds)
        assert list(final_states.values()) == [game["end"]] * (1 + len(speeds))


def test_seeking_and_playback_reproduce_recorded_games_in_chromium(recorded_games, browser, site_url):
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        assert_replays_match(driver, site_url, recorded_games)


def test_seeking_and_playback_reproduce_recorded_games_in_other_browsers(
    recorded_games, other_browser, site_url
):
    assert_replays_match(other_browser, site_url, recorded_games)
