"""The CPU time of a Versus match against the computer, relative to a lone game with the same input."""

from random import Random
from statistics import median

from tests.tools.bench.comparison import DROP_SECONDS, open_fresh_driver
from tests.tools.bench.measurement import iter_at_interval, measure_cpu

RUN_COUNT = 2
WARM_UP_DROP_COUNT = 15
MEASURED_DROP_COUNT = 15
RATIO_LABEL = "Versus CPU, relative to a lone game"
GOALS = {RATIO_LABEL: "at most 2.2x"}


def _measure_play(browser, site_url, relative_url, seed):
    """Return the CPU usage of a game with a drop every `DROP_SECONDS`."""
    with open_fresh_driver(browser, site_url) as driver:
        driver.open_page(relative_url)
        box, rng = driver.page.locator("#board").bounding_box(), Random(seed)

        def drop_fruit(drop_count):
            for _ in iter_at_interval(driver, DROP_SECONDS, range(drop_count)):
                driver.drag_to(
                    (box["x"] + box["width"] * rng.uniform(0.1, 0.9), box["y"] + box["height"] / 2)
                )

        drop_fruit(WARM_UP_DROP_COUNT)
        initial_drop_count = driver.get_state()["drops"]
        with measure_cpu(driver) as usage:
            drop_fruit(MEASURED_DROP_COUNT)
        if (drop_count := driver.get_state()["drops"] - initial_drop_count) < MEASURED_DROP_COUNT / 2:
            raise RuntimeError(f"{relative_url} accepted {drop_count} of {MEASURED_DROP_COUNT} drops")
    return usage


def measure_versus(browser, site_url, rng):
    """Runs alternate, so that load affects both modes equally."""
    usages_by_url = {"?mode=classic": [], "?mode=versus": []}
    for _ in range(RUN_COUNT):
        seed = rng.random()
        for relative_url, usages in usages_by_url.items():
            usages.append(_measure_play(browser, site_url, relative_url, seed))
    costs = [median(usage.ms_per_second for usage in usages) for usages in usages_by_url.values()]
    for (relative_url, usages), cost in zip(usages_by_url.items(), costs, strict=True):
        frame_rate = median(usage.frame_rate for usage in usages)
        yield f"CPU in {relative_url}", f"{cost:.0f} ms/s at {frame_rate:.0f} frames/s"
    yield RATIO_LABEL, f"{costs[1] / costs[0]:.2f}x"


PARTS = {"versus": measure_versus}
