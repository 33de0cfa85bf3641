"""`./build.sh replays`: records bot games in Chromium, and replays each in three browsers at three speeds."""

import argparse
import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from game.rules.registry import LATEST_RULES
from tests.support import golden_replays
from tests.support.bots import BOTS
from tests.support.browser_recordings import WINDOW_SIZE, describe_differences, record_game, replay_link
from tests.support.chromium_driver import launch_chromium, serve_site_copy
from tests.support.cross_browser_drivers import BROWSERS, open_browser, open_playwright_context


def get_game_options(index):
    """Return the options of game `index`. Modes and bots rotate, and even indices have reloads."""
    mode = list(LATEST_RULES)[index % len(LATEST_RULES)]
    bot_name = list(BOTS)[(index + index // len(LATEST_RULES)) % len(BOTS)]
    reload_every = None if index % 2 else 15 + index
    return {"mode": mode, "bot_name": bot_name, "seed": index, "reload_every": reload_every}


def load_or_record_games(browser, site_url, game_count, cache_path):
    """Return `game_count` games: those in `cache_path`, then new ones, which are added to it."""
    games = json.loads(cache_path.read_text()) if cache_path and cache_path.exists() else []
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        for index in range(len(games), game_count):
            games.append(game := record_game(driver, site_url, **get_game_options(index)))
            if cache_path:
                cache_path.write_text(json.dumps(games))
            ticks, score, reload_count = game["end"]["tick"], game["end"]["score"], len(game["reloads"])
            print(f"{format_game_title(game)}: {ticks:,} ticks, {score:,} points, {reload_count} reloads")
    return games[:game_count]


def format_game_title(game):
    return f"Game {game['seed']} ({game['mode']}, {game['bot']})"


def verify_replays(browser_name, playwright, browser, site_url, games):
    """Replay `games` in `browser_name`, print each result, and return the number of mismatches."""
    results = []
    with open_browser(browser_name, playwright, browser, **WINDOW_SIZE) as driver:
        for game in games:
            final_states = replay_link(driver, site_url, game["link"])
            differences_by_speed = {
                speed: describe_differences(game["end"], final_state)
                for speed, final_state in final_states.items()
            }
            summaries = (
                f"{speed} {', '.join(differences) or 'exact'}"
                for speed, differences in differences_by_speed.items()
            )
            print(f"{format_game_title(game)} in {browser_name}: {'; '.join(summaries)}")
            results += differences_by_speed.values()
        print(f"{browser_name} {driver.version}: {results.count([])} of {len(results)} replays exact")
    return len(results) - results.count([])


def parse_options():
    parser = argparse.ArgumentParser(prog="./build.sh replays", description=__doc__)
    parser.add_argument("--games", type=int, default=len(LATEST_RULES))
    parser.add_argument("--browser", choices=BROWSERS, action="append", help="replay only in this one")
    parser.add_argument("--file", type=Path, help="cache the recorded games in this JSON file")
    parser.add_argument(
        "--write-golden", action="store_true", help="record the golden replays that new rules lack"
    )
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    return options


def main():
    options = parse_options()
    sys.stdout.reconfigure(line_buffering=True)
    with (
        serve_site_copy() as site_url,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        if options.write_golden:
            with open_playwright_context(browser, **WINDOW_SIZE) as driver:
                modes = golden_replays.record_missing_replays(driver, site_url)
            print("Recorded:", ", ".join(modes) or "nothing, as none is missing")
            return
        games = load_or_record_games(browser, site_url, options.games, options.file)
        mismatch_count = sum(
            verify_replays(browser_name, playwright, browser, site_url, games)
            for browser_name in options.browser or BROWSERS
        )
    sys.exit(f"{mismatch_count} replays did not end as recorded." if mismatch_count else None)


if __name__ == "__main__":
    main()
