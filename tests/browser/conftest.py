"""Fixtures for the browser tests: one Chromium, one server, page drivers and sample stored data."""

import json
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from game.physics.world import BodyState
from game.replay.codec import encode_recording
from game.replay.recording import Recording, create_recording
from game.rules.combo import ComboState
from game.rules.game_config import GameConfig
from game.rules.game_record import PracticeReason
from game.rules.overflow import OverflowTimers
from game.rules.registry import CLASSIC, DAILY_VARIANTS, SELECTABLE_MODES
from game.simulation.game import Game
from game.simulation.snapshot import FruitState
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import BestScore
from game.storage.schemas import serialize_record
from tests.support.bots import choose_center_x, play_bot_game
from tests.support.chromium_driver import DESKTOP, PHONE, SITE_DIRECTORY, ChromiumDriver, launch_chromium
from tests.support.cross_browser_drivers import OTHER_BROWSERS, open_browser
from tests.support.game_factory import create_leaderboard_entry, create_save
from web.builder.server import serve_directory

expect.set_options(timeout=30_000)

# Logs each hint and toast as [text, parent id]. They expire on a timer, so polling could miss one.
RECORD_NOTIFICATIONS_SCRIPT = """
    window.notifications = [];
    addEventListener("DOMContentLoaded", () => {
        for (const element of document.querySelectorAll("#hint, #toast")) {
            const logText = ({addedNodes: [node]}) =>
                node && notifications.push([node.data, element.parentNode.id]);
            new MutationObserver((changes) => changes.forEach(logText)).observe(element, {childList: true});
        }
    });
"""
SKIP_FRAMES_SCRIPT = (Path(__file__).parents[1] / "support" / "skip_frames.js").read_text()
# Without a GPU, test time grows with the pixel count. A module that checks pixels sets PIXEL_RATIO.
PIXEL_RATIO = 0.5


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser(playwright):
    # Delay V8's optimising compiler: most test pages close before its cost is recovered.
    chromium = launch_chromium(playwright, "--js-flags=--wasm-tiering-budget=100000000")
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def site_url():
    with serve_directory(SITE_DIRECTORY, port=0, sub_path="games/melon") as url:
        yield url


@pytest.fixture(scope="session", params=OTHER_BROWSERS)
def other_browser(request, playwright):
    """Firefox, then WebKit. pytest groups tests by parameter, so only one runs at a time."""
    with open_browser(request.param, playwright, None, 760, 640) as driver:
        yield driver


def create_storage_state(site_url, stored_records):
    """Return a Playwright `storage_state` that puts `stored_records` in `site_url`'s localStorage."""
    items = [
        {
            "name": STORAGE_PREFIX + name,
            "value": record if isinstance(record, str) else json.dumps(serialize_record(record)),
        }
        for name, record in stored_records.items()
    ]
    return {"origins": [{"origin": urljoin(site_url, "/").rstrip("/"), "localStorage": items}]}


@pytest.fixture
def create_driver(browser, site_url, request):
    """Return a factory of drivers. Teardown fails the test on any console error or external request.

    Each driver gets a new browser context, or a new tab in the context of `share_context_with`.
    `stored_records` maps record names to records or raw text, and `init_script` runs before each page load.
    """
    drivers, pixel_options = [], {"device_scale_factor": getattr(request.module, "PIXEL_RATIO", PIXEL_RATIO)}

    def create_tracked_driver(
        device=DESKTOP, share_context_with=None, init_script=None, stored_records=None, **options
    ):
        if stored_records:
            options["storage_state"] = create_storage_state(site_url, stored_records)
        context = (
            share_context_with.context
            if share_context_with
            else browser.new_context(**{"service_workers": "block"} | device | pixel_options | options)
        )
        if init_script:
            context.add_init_script(init_script)
        drivers.append(ChromiumDriver(context, site_url))
        drivers[-1].page.add_init_script(RECORD_NOTIFICATIONS_SCRIPT + SKIP_FRAMES_SCRIPT)
        # Playwright delays a click until its target stops animating.
        drivers[-1].cdp.send("Animation.setPlaybackRate", {"playbackRate": 20})
        return drivers[-1]

    yield create_tracked_driver
    for driver in drivers:
        driver.context.close()
    for driver in drivers:
        assert driver.errors == []
        allowed_prefixes = (site_url, "data:", "blob:", "file:")
        assert [url for url in driver.request_urls if not url.startswith(allowed_prefixes)] == []


@pytest.fixture
def desktop(create_driver):
    return create_driver(DESKTOP)


@pytest.fixture
def phone(create_driver):
    return create_driver(PHONE)


@pytest.fixture(scope="session")
def finished_game():
    """A Classic game that a bot has played to its end."""
    game = Game.from_config(GameConfig(CLASSIC, 7))
    for _ in play_bot_game(game, choose_center_x, 30):
        pass
    return game


@pytest.fixture(scope="session")
def nearly_finished_save(finished_game):
    """A save of `finished_game` two ticks before its end."""
    game = Game.from_config(GameConfig(CLASSIC, finished_game.config.seed))
    for _ in play_bot_game(game, choose_center_x, 30):
        if game.tick == finished_game.tick - 2:
            break
    return create_save(game.create_snapshot(), "revision")


def create_nearly_lost_save(config, score, record_fields=(), **fields):
    """Return a save whose one fruit is above the danger line, one tick from ending the game."""
    game = Game.from_config(config)
    game.request_drop()
    timers = OverflowTimers(above_ticks=config.rules.limits.above_ticks - 1)
    fruit = FruitState(1, 3, BodyState(100, config.rules.spawn_y), timers=timers)
    fields = {"fruit": (fruit,), "tick": 200, "score": score, "longest_chain": 4} | fields
    return create_save(
        game.create_snapshot()._replace(**fields),
        "revision",
        game_id=f"{config.rules.link_id:x}",
        **dict(record_fields),
    )


@pytest.fixture(scope="session")
def populated_storage(finished_game, nearly_finished_save):
    """Stored records that fill every screen with wide numbers, and saves that are about to end."""
    replay_code = encode_recording(create_recording(finished_game))
    stored_records = {
        f"result:classic:{index}": create_leaderboard_entry(
            18_880 - index, "2026-09-28", "classic", index + 1, replay_code
        )
        for index in range(10)
    }
    classic_save = nearly_finished_save._replace(
        snapshot=nearly_finished_save.snapshot._replace(score=20_888)
    )
    challenge_save = create_save(classic_save.snapshot, "revision", game_id="c1", target_score=88_888)
    practice_save = create_save(
        classic_save.snapshot, "revision", game_id="c2", practice_reason=PracticeReason.CONTINUED
    )
    quarantined_save = create_save(classic_save.snapshot, "revision", game_id="c3")
    best_scores = {f"best:{slot}": BestScore(88_888) for slot in ("classic", "doubler", "marathon")}
    ghost_recording = Recording(GameConfig(CLASSIC, 8), 1, 5, tuple(finished_game.move_log.moves[:1]))
    fever_fields = {"fruit": (), "is_at_rest": True, "combo_state": ComboState(remaining_fever_drops=8)}
    stored_records |= {
        "game:race": create_nearly_lost_save(
            ghost_recording.config,
            20_888,
            {"target_score": 1, "ghost_code": encode_recording(ghost_recording)},
        ),
        "game:practice": practice_save,
        "game:arcade": create_nearly_lost_save(
            GameConfig(SELECTABLE_MODES["arcade"], 1), 88_888, **fever_fields
        ),
        "game:duel": create_nearly_lost_save(
            GameConfig(SELECTABLE_MODES["duel"], 1), 1888, {"ai_difficulty": 3}, second_player_score=1000
        ),
        "game:daily": create_nearly_lost_save(
            GameConfig(DAILY_VARIANTS[0], 20260831), DAILY_VARIANTS[0].medal_scores[0]
        ),
    }
    return (
        stored_records
        | best_scores
        | {
            "game:classic": classic_save,
            "game:challenge": challenge_save,
            "aside:classic:1:c3": quarantined_save,
        }
    )


@pytest.fixture(scope="session")
def mismatched_recording(finished_game):
    """A five-tick recording whose claimed score does not match its single drop."""
    return create_recording(finished_game)._replace(
        config=GameConfig(CLASSIC, 8),
        score=88_888,
        last_tick=5,
        moves=tuple(finished_game.move_log.moves[:1]),
    )
