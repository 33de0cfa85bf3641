"""Benchmarks of long-running work: races, replay seeking, the computer's search and the largest inputs."""

import json
import time
from pathlib import Path
from statistics import mean
from tempfile import NamedTemporaryFile

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.game import Game
from tests.support.bots import choose_matching_x, choose_x_by_tier, play_bot_game
from tests.tools.bench.comparison import (
    DROP_SECONDS,
    MEASURED_DROPS,
    WARM_UP_DROPS,
    open_fresh_driver,
)
from tests.tools.bench.measurement import iter_at_interval, measure_cpu, trace_frame_costs, wait_until_idle

# A Marathon replay longer than any bot survives: "planner" continued from its best attempt every 30 drops.
LONG_GAME_PATH = Path(__file__).with_name("long_game.txt")


def _create_ghost_link(timeout_ticks, bot=choose_matching_x):
    """Return the replay link of a `bot` game that waits at most `timeout_ticks` between drops."""
    game = Game.from_config(GameConfig(CLASSIC, 1))
    for _ in play_bot_game(game, bot, timeout_ticks):
        pass
    return "#" + format_link_fragment(create_recording(game))


def measure_races(browser, site_url, rng):
    """Compare CPU time for identical drops in a solo game and in races against two ghosts."""
    x_positions = [rng.uniform(40, 400) for _ in range(WARM_UP_DROPS + MEASURED_DROPS)]
    urls = {
        "alone": "?seed=1",
        "as quick as the player": _create_ghost_link(42),
        "that waited for each pile to rest": _create_ghost_link(None),
    }
    costs_ms = {name: [] for name in urls}
    for name in [*urls] * 2:
        with open_fresh_driver(browser, site_url) as driver:
            if driver.open_page(urls[name])["screen"] == "replay":
                driver.press_buttons("Race")
            points = [driver.get_page_point(x) for x in x_positions]
            for batch in (points[:WARM_UP_DROPS], points[WARM_UP_DROPS:]):
                with measure_cpu(driver) as usage:
                    for point in iter_at_interval(driver, DROP_SECONDS, batch):
                        driver.drag_to(point)
            costs_ms[name].append(usage.ms_per_second)
    solo_cost = mean(costs_ms.pop("alone"))
    for name, run_costs in costs_ms.items():
        yield (
            f"A race with a ghost {name}",
            f"{mean(run_costs):.0f} ms/s, {mean(run_costs) / solo_cost:.2f}x a solo game",
        )


def measure_seeks(browser, site_url, _rng):
    def time_seek(drop_count):
        """Seek to `drop_count`. Report the time until it is displayed and until the simulation arrives."""
        start_time = time.monotonic()
        driver.page.fill("#scrubber", str(drop_count))
        driver.wait_until(f"s.drops === {drop_count}", timeout_seconds=300)
        shown_seconds = time.monotonic() - start_time
        driver.wait_until("!document.querySelector('[data-seeking]')", timeout_seconds=300)
        return f"shown in {shown_seconds:.2f} s, ready in {time.monotonic() - start_time:.1f} s"

    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page()
        driver.wait_for_frames(30)  # the emulated GPU is slow to start
    for url in (_create_ghost_link(60, choose_x_by_tier), "#replay=" + LONG_GAME_PATH.read_text().strip()):
        with open_fresh_driver(browser, site_url) as driver:
            driver.open_page(url)
            last_drop = int(driver.page.get_attribute("#scrubber", "max")) - 1
            yield f"Seek to drop {last_drop:,}, on opening", time_seek(last_drop)
            wait_until_idle(driver, timeout_seconds=300)  # until every keyframe is indexed
            with trace_frame_costs(driver) as costs_ms:
                seek_summary = time_seek(last_drop // 90 * 45)
            yield "Seek back to the middle", f"{seek_summary}; worst frame {costs_ms[-1]:.0f} ms"
            driver.press_buttons("16x")
            with measure_cpu(driver) as usage:
                driver.page.wait_for_timeout(1500)
            yield "A frame, replay at 16x", f"{usage.ms_per_frame:.1f} ms"


def measure_large_inputs(browser, site_url, _rng):
    best_scores = {f"best:classic:{seed}": {"version": 1, "score": 9} for seed in range(19_900)}
    export = json.dumps({"app": "melon-drop", "version": 1, "records": best_scores}, indent=18).encode()
    with open_fresh_driver(browser, site_url) as driver, NamedTemporaryFile() as file:
        Path(file.name).write_bytes(export)  # given bytes, Playwright would decode them in the page
        driver.open_page()
        driver.press_buttons("Menu", "Open a link")
        driver.page.fill("#pasted", "?" + "&%" * 25_000)
        with measure_cpu(driver) as usage:
            driver.press_buttons("Open")
        yield "Pasting 50,000 punctuation characters", f"{usage.ms:.0f} ms of CPU"
        driver.press_buttons("Close", "Settings")
        start_time = time.monotonic()
        with trace_frame_costs(driver) as costs_ms:
            driver.page.set_input_files("#file", file.name)
            driver.page.locator("#import-review").get_by_role("button", name="Import").click()
            driver.get_button("OK").wait_for()
        summary = f"{time.monotonic() - start_time:.1f} s; worst frame {costs_ms[-1]:.0f} ms"
        yield f"Importing 19,900 records, {len(export) / 1e6:.1f} MB", summary


def measure_ai_moves(browser, site_url, rng):
    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page()
        driver.select_slot("duel")
        driver.click_action("duel:3")
        move_seconds = []
        with trace_frame_costs(driver) as costs_ms:
            for _ in range(12):
                driver.drag_to(driver.get_page_point(rng.uniform(40, 260)))
                drop_count, start_time = driver.wait_until("s.turn === 1")["drops"], time.monotonic()
                driver.wait_until(f"s.drops > {drop_count}")
                move_seconds.append(time.monotonic() - start_time)
                driver.wait_until("s.turn === 0")
        yield (
            "The hardest computer",
            f"moves within {max(move_seconds):.2f} s; worst frame {costs_ms[-1]:.0f} ms",
        )


PARTS = {
    "races": measure_races,
    "seeks": measure_seeks,
    "thinking": measure_ai_moves,
    "big_inputs": measure_large_inputs,
}
