"""Benchmarks of this site's features: frame cost, each input device, start-up variants and the build."""

import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, MARATHON, SELECTABLE_MODES
from game.simulation.game import Game
from game.storage.keys import STORAGE_PREFIX
from game.storage.schemas import serialize_record
from tests.support.bots import choose_random_x, play_bot_game
from tests.support.chromium_driver import DESKTOP, PHONE, PROJECT_ROOT
from tests.support.game_factory import create_save
from tests.tools.bench.comparison import (
    DROP_SECONDS,
    describe_own_site,
    open_fresh_driver,
    throttle_cpu,
    throttle_network,
    time_startup,
)
from tests.tools.bench.measurement import iter_at_interval, measure_cpu, trace_frame_costs, wait_until_idle

FRAME_MS = 1000 / 60
FIRST_PRESS_RUNS = 3
CHAINS_LABEL = "Chains from 80 fruit, CPU throttled 4x"
FIRST_PRESS_LABEL = "The first press, worst frame"
GOALS = {CHAINS_LABEL: "99% or more", FIRST_PRESS_LABEL: "8 ms or less"}
FAKE_GAMEPAD_SCRIPT = """
    window.pad = {axes: [0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
    navigator.getGamepads = () => [pad];
"""


def create_moving_fruit(count, tier_count, rng):
    """Return `count` fruit below tier `tier_count`, in spaced rows with random horizontal velocity."""
    spacing = 2 * CLASSIC.radii[tier_count - 1] + 1
    column_count = CLASSIC.width // spacing
    return [
        {
            "tier": rng.randrange(tier_count),
            "x": spacing * (index % column_count + 0.5),
            "y": spacing * (index // column_count + 0.6),
            "vx": rng.uniform(-150, 150),
        }
        for index in range(count)
    ]


def create_crowded_save_script(count):
    """Return a script that stores a Marathon game with at least `count` fruit."""
    for seed in range(1000):
        game = Game.from_config(GameConfig(MARATHON, seed))
        for _ in play_bot_game(game, choose_random_x, timeout_ticks=40):
            if len(game.world.ids) >= count and not game.overflow_warnings:
                text = json.dumps(serialize_record(create_save(game.create_snapshot(), "bench")))
                return f"localStorage['{STORAGE_PREFIX}game:marathon'] ??= {text!r}"
    raise RuntimeError(f"no bot game reached {count} fruit")


def _open_for_staging(driver):
    driver.page.add_init_script(path=PROJECT_ROOT / "tests" / "tools" / "memory_probe.js")
    driver.open_page("?test")
    driver.page.keyboard.press("Shift")  # a user gesture, which starts the audio
    driver.page.wait_for_timeout(2000)


def _measure_moving_fruit(driver, rng):
    for count, tier_count, merging in ((50, 3, True), (10, 3, False), (50, 3, False), (150, 2, False)):
        costs_ms = []
        for _ in range(5):
            driver.stage_fruit(create_moving_fruit(count, tier_count, rng), merging)
            with measure_cpu(driver) as usage:
                driver.page.wait_for_timeout(900)
            costs_ms.append(usage.ms_per_frame)
        yield f"A frame, {count} moving fruit{', merging' * merging}", f"{median(costs_ms):.2f} ms"


def _measure_throttled_chains(driver, rng):
    throttle_cpu(driver)
    costs_ms = []
    for _ in range(4):
        driver.stage_fruit(create_moving_fruit(80, 3, rng))
        with trace_frame_costs(driver) as run_costs:
            driver.page.wait_for_timeout(3000)
        costs_ms = sorted(costs_ms + run_costs)
    fraction_in_budget = sum(cost <= FRAME_MS for cost in costs_ms) / len(costs_ms)
    summary = f"median {median(costs_ms):.1f}, worst {costs_ms[-1]:.1f} ms"
    return f"{fraction_in_budget:.1%} of {len(costs_ms)} frames fit in 16.7 ms; {summary}"


def _measure_first_press(browser, site_url):
    """Return the worst frame's CPU time in ms, from a new page's first touch until its fruit has landed."""
    with open_fresh_driver(browser, site_url) as driver:
        time_startup(driver, describe_own_site(site_url))
        wait_until_idle(driver, timeout_seconds=30)
        # A constant point: `get_page_point` calls into Python, which would warm up the measured code.
        with trace_frame_costs(driver, includes_first_frame=True) as costs_ms:
            driver.drag_to((PHONE["viewport"]["width"] / 2, PHONE["viewport"]["height"] / 2))
            driver.page.wait_for_timeout(1200)
        if driver.get_state()["drops"] != 1:
            raise RuntimeError("The first press dropped no fruit.")
        return costs_ms[-1]


def measure_frames(browser, site_url, rng):
    costs_ms = [_measure_first_press(browser, site_url) for _ in range(FIRST_PRESS_RUNS)]
    yield (
        FIRST_PRESS_LABEL,
        f"median {median(costs_ms):.1f}, worst {max(costs_ms):.1f} ms of {len(costs_ms)} pages",
    )
    with open_fresh_driver(browser, site_url) as driver:
        _open_for_staging(driver)
        yield from _measure_moving_fruit(driver, rng)
        yield CHAINS_LABEL, _measure_throttled_chains(driver, rng)
        megabytes = driver.page.evaluate("measureInterpreter().wasm_bytes") / 1e6
        yield "WebAssembly memory after all of these", f"{megabytes:.0f} MB"
    # CPU throttling occupies a core that the emulated GPU needs, which delays frames at a high pixel ratio.
    with open_fresh_driver(browser, site_url, device_scale_factor=1) as driver:
        _open_for_staging(driver)
        list(_measure_moving_fruit(driver, rng))  # the same warm-up as above
        yield "The same chains, at pixel ratio 1", _measure_throttled_chains(driver, rng)


def measure_canvas_baseline(browser, site_url, _rng):
    """Measure the browser's own cost of clearing the WebGL canvas each frame, with the game idle."""
    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page()
        driver.page.wait_for_timeout(1000)
        driver.page.evaluate(
            """() => {
                const gl = canvas.getContext("webgl");
                (function clearCanvas() {
                    gl.clear(gl.COLOR_BUFFER_BIT);
                    requestAnimationFrame(clearCanvas);
                })();
            }"""
        )
        with measure_cpu(driver) as usage:
            driver.page.wait_for_timeout(5000)
        yield "Baseline: JavaScript only clearing our canvas each frame", f"{usage.ms_per_second:.0f} ms/s"


def _drop_by_touch(driver, point):
    driver.drag_to(point)


def _drop_by_mouse(driver, point):
    driver.page.mouse.move(*point, steps=12)
    driver.page.mouse.click(*point)


def _drop_by_keyboard(driver, point):
    driver.page.keyboard.press("ArrowLeft" if int(point[0]) % 2 else "ArrowRight", delay=300)
    driver.page.keyboard.press("Space")


def _drop_by_gamepad(driver, point):
    driver.page.evaluate(
        """(axisValue) => {
            pad.axes[0] = axisValue;
            setTimeout(() => { pad.axes[0] = 0; pad.buttons[0].pressed = true; }, 300);
            setTimeout(() => { pad.buttons[0].pressed = false; }, 400);
        }""",
        1 if int(point[0]) % 2 else -1,
    )


def measure_input_devices(browser, site_url, rng):
    cases = [(f"touch, {mode}", PHONE, _drop_by_touch, mode) for mode in SELECTABLE_MODES] + [
        ("mouse, desktop", DESKTOP, _drop_by_mouse, "classic"),
        ("keys, desktop", DESKTOP, _drop_by_keyboard, "classic"),
        ("gamepad, desktop", DESKTOP, _drop_by_gamepad, "classic"),
    ]
    for name, device, drop_fruit, mode in cases:
        with open_fresh_driver(browser, site_url, device) as driver:
            if drop_fruit is _drop_by_gamepad:
                driver.page.add_init_script(FAKE_GAMEPAD_SCRIPT)
            driver.open_page(f"?mode={mode}")
            for count in (5, 10):  # the first round warms up
                points = [driver.get_page_point(rng.uniform(40, 260)) for _ in range(count)]
                with measure_cpu(driver) as usage:
                    for point in iter_at_interval(driver, DROP_SECONDS, points):
                        drop_fruit(driver, point)
            yield f"Play: {name}", f"{usage.ms_per_second:.0f} ms/s"


def measure_slow_frames(browser, site_url, rng):
    """Measure the worst frame while dropping and saving, and the cost of a rotation, with 70 fruit."""
    with open_fresh_driver(browser, site_url) as driver:
        driver.page.add_init_script(create_crowded_save_script(70))
        driver.open_page("?mode=marathon")
        driver.press_buttons("Resume")
        points = [driver.get_page_point(rng.uniform(40, 360)) for _ in range(8)]
        for label_suffix in ("", ", CPU throttled 4x"):
            driver.drag_to(points.pop())
            driver.page.wait_for_timeout(1000)
            with trace_frame_costs(driver) as costs_ms:
                for point in iter_at_interval(driver, DROP_SECONDS, [points.pop() for _ in range(3)]):
                    driver.drag_to(point)
            yield f"Worst frame while dropping and saving, 70 fruit{label_suffix}", f"{costs_ms[-1]:.1f} ms"
            throttle_cpu(driver)
        driver.cdp.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        driver.press_buttons("Pause")
        driver.page.wait_for_timeout(1500)
        with measure_cpu(driver) as usage:
            driver.page.set_viewport_size({"width": 844, "height": 390})
            driver.page.wait_for_timeout(1000)
        yield "Rotating with 70 fruit, until sharp again", f"{usage.ms:.0f} ms of CPU"


def time_until_screen(driver, site_url, url="", screen="playing"):
    return time_startup(
        driver, describe_own_site(site_url)._replace(playable_selector=f'#app[data-screen="{screen}"]'), url
    )


def measure_startup_variants(browser, site_url, _rng):
    with open_fresh_driver(browser, site_url) as driver:
        time_until_screen(driver, site_url)
        marks = driver.page.evaluate(
            "performance.getEntriesByType('mark').map((mark) => [mark.name, mark.startTime])"
        )
        yield "Start, by stage", ", ".join(f"{name} {ms / 1000:.2f}" for name, ms in marks) + " s"
    with open_fresh_driver(browser, site_url) as driver:
        yield (
            "Start, single file",
            f"{time_until_screen(driver, (PROJECT_ROOT / 'dist' / 'melon-drop.html').as_uri()):.2f} s",
        )
    with open_fresh_driver(browser, site_url) as driver:
        driver.page.add_init_script(create_crowded_save_script(70))
        yield (
            "Start, resuming 70 fruit",
            f"{time_until_screen(driver, site_url, '?mode=marathon', 'paused'):.2f} s",
        )
    with open_fresh_driver(browser, site_url) as driver:
        throttle_network(driver)
        time_until_screen(driver, site_url)
        paint_ms = driver.page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        yield "At 10 Mbit/s and 40 ms, first contentful paint", f"{paint_ms / 1000:.2f} s"


def time_build(*, cold):
    with TemporaryDirectory() as empty_directory:
        environment = os.environ | ({"XDG_CACHE_HOME": empty_directory} if cold else {})
        start_time = time.monotonic()
        command = [sys.executable, "-m", "web.builder", "build"]
        subprocess.run(command, cwd=PROJECT_ROOT, env=environment, check=True, capture_output=True)
        return f"Build, {'empty cache' if cold else 'warm'}", f"{time.monotonic() - start_time:.1f} s"


PARTS = {
    "frames": measure_frames,
    "floor": measure_canvas_baseline,
    "interfaces": measure_input_devices,
    "moments": measure_slow_frames,
    "starts": measure_startup_variants,
}
