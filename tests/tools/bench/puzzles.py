"""Benchmarks of opening a puzzle and retrying it."""

from statistics import median

from game.features.puzzles.campaign import LEVELS
from tests.tools.bench.comparison import open_fresh_driver
from tests.tools.bench.measurement import trace_frame_costs, wait_until_idle

RUN_COUNT = 5
_TRACE_DURATION_MS = 600


def _measure_worst_frame(driver, selector):
    """Return the highest CPU time in ms of a frame after a click on `selector`, including the click's."""
    wait_until_idle(driver, timeout_seconds=30)
    with trace_frame_costs(driver, includes_first_frame=True) as costs_ms:
        driver.page.click(selector)
        driver.page.wait_for_timeout(_TRACE_DURATION_MS)
    return costs_ms[-1]


def measure_puzzles(browser, site_url, rng):
    costs_by_label = {"Opening a level from the map": [], "Retrying a level": []}
    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page(f"?puzzle={len(LEVELS)}&test")
        for index in rng.sample(range(11), RUN_COUNT):
            driver.press_buttons("Map")
            costs_by_label["Opening a level from the map"].append(
                _measure_worst_frame(driver, f"#map-level-{index}")
            )
            driver.drag_to(driver.get_page_point(rng.uniform(30, 200)))
            costs_by_label["Retrying a level"].append(_measure_worst_frame(driver, "#puzzle-retry"))
    for label, costs_ms in costs_by_label.items():
        yield f"{label}, worst frame", f"median {median(costs_ms):.1f}, worst {max(costs_ms):.1f} ms"


PARTS = {"puzzles": measure_puzzles}
