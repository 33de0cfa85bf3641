"""Benchmarks of what follows a game: its review, its clips, the table of rivals and the computer's ghost."""

import time
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from game.replay.codec import format_link_fragment
from game.replay.recording import RecordingDetails, create_recording
from game.rules.daily import get_daily_config
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.game import Game
from tests.support.bots import choose_matching_x, choose_random_x, play_bot_game
from tests.support.chromium_driver import DESKTOP, PHONE, PROJECT_ROOT
from tests.tools.bench.comparison import open_fresh_driver
from tests.tools.bench.measurement import trace_frame_costs, wait_until_idle
from tests.tools.bench.stress import LONG_GAME_PATH

TYPICAL_DROP_COUNTS = range(235, 266)
_TIMEOUT_SECONDS = 300
_SINGLE_FILE_URL = (PROJECT_ROOT / "dist" / "melon-drop.html").as_uri()
_HAS_VERIFIED_RIVAL_SCRIPT = """() => Object.entries(localStorage).some(
    ([key, text]) => key.includes("rival") && text.includes('"score"'))"""


def _play_game(config, bot=choose_matching_x):
    game = Game.from_config(config)
    for _ in play_bot_game(game, bot):
        pass
    return game


def _create_typical_fragment(rng):
    while True:
        game = _play_game(GameConfig(CLASSIC, rng.randrange(2**32)))
        if game.drop_count in TYPICAL_DROP_COUNTS:
            return "#" + format_link_fragment(create_recording(game))


def _iter_replays(browser, site_url, rng):
    """Yield (label, driver) for a replay that has been indexed, in each interface and at each size."""
    cases = (
        ("phone", PHONE, _create_typical_fragment(rng)),
        ("desktop", DESKTOP, _create_typical_fragment(rng)),
        ("single file", PHONE, _SINGLE_FILE_URL + _create_typical_fragment(rng)),
        ("phone", PHONE, "#replay=" + LONG_GAME_PATH.read_text().strip()),
    )
    for interface_name, device, url in cases:
        with open_fresh_driver(browser, site_url, device) as driver:
            driver.open_page(url)
            wait_until_idle(driver, _TIMEOUT_SECONDS)
            yield f"{driver.get_state()['drops']:,} drops, {interface_name}", driver


@contextmanager
def _start_timer():
    """Yield a function that returns the seconds since the start of the block."""
    start_time = time.monotonic()
    yield lambda: time.monotonic() - start_time


def measure_reviews(browser, site_url, rng):
    for label, driver in _iter_replays(browser, site_url, rng):
        with trace_frame_costs(driver) as costs_ms, _start_timer() as get_seconds:
            driver.press_buttons("Review")
            driver.page.wait_for_selector("#review-finding", timeout=1000 * _TIMEOUT_SECONDS)
            first_seconds = get_seconds()
            driver.page.wait_for_selector("#review-progress", state="hidden", timeout=1000 * _TIMEOUT_SECONDS)
            summary = f"first finding {first_seconds:.1f} s, all {get_seconds():.1f} s"
        yield f"Review, {label}", f"{summary}; worst frame {costs_ms[-1]:.0f} ms"


def _time_clip(driver, button_name):
    with _start_timer() as get_seconds:
        driver.press_buttons(button_name)
        driver.page.wait_for_selector("#clip-cancel")
        driver.page.wait_for_selector("#clip-save", timeout=1000 * _TIMEOUT_SECONDS)
        seconds = get_seconds()
    duration = driver.page.wait_for_function(
        "() => document.getElementById('clip-video').duration"
    ).json_value()
    with driver.page.expect_download() as download:
        driver.press_buttons("Save clip")
    megabytes = Path(download.value.path()).stat().st_size / 1e6
    return f"{seconds:.1f} s for {duration:.1f} s, {seconds / duration:.2f}x; {megabytes:.1f} MB"


def measure_clips(browser, site_url, rng):
    for label, driver in _iter_replays(browser, site_url, rng):
        driver.press_buttons("Share")
        yield f"Clip of the best moment, {label}", _time_clip(driver, "Clip")
        yield f"Time-lapse, {label}", _time_clip(driver, "Whole game")


def measure_rivals(browser, site_url, _rng):
    """Both figures use today's daily, so they are of a different twist on each weekday."""
    config = get_daily_config(date.today())
    recording = create_recording(_play_game(config, choose_random_x))
    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page("?daily")
        wait_until_idle(driver, _TIMEOUT_SECONDS)
        with trace_frame_costs(driver) as costs_ms, _start_timer() as get_seconds:
            driver.press_buttons("Race the computer")
            driver.wait_until("s.ghost", _TIMEOUT_SECONDS)
            seconds = get_seconds()
        yield "Preparing the computer's ghost", f"{seconds:.1f} s; worst frame {costs_ms[-1]:.0f} ms"
        details = RecordingDetails(is_counted_daily=True, player_name="A")
        with _start_timer() as get_seconds:
            driver.follow_link("#" + format_link_fragment(recording._replace(details=details)))
            driver.page.wait_for_function(_HAS_VERIFIED_RIVAL_SCRIPT)
            yield f"Verifying a rival's daily of {len(recording.moves)} drops", f"{get_seconds():.1f} s"


PARTS = {"reviews": measure_reviews, "clips": measure_clips, "rivals": measure_rivals}
