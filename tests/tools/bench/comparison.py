"""Benchmarks that run identically on this site and a peer's: start-up, download size and CPU time."""

from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from tests.support.chromium_driver import PHONE, ChromiumDriver
from tests.tools.bench.measurement import COUNT_FRAMES_SCRIPT, iter_at_interval, measure_cpu

DROP_SECONDS = 0.7
WARM_UP_DROPS = 25
MEASURED_DROPS = 15
SLOW_DROP_SECONDS = 2.5
SLOW_DROPS = 6
SETTLE_SECONDS = 7
REST_SECONDS = 4


class BenchmarkSite(NamedTuple):
    url: str
    playable_selector: str  # matches once a fruit can be dropped
    bowl_selector: str
    start_button: str | None = None


def describe_own_site(site_url):
    return BenchmarkSite(site_url, '#app[data-screen="playing"]', "#canvas")


def describe_subak_site(site_url):
    return BenchmarkSite(site_url, ".preview-fruit", ".gameplay-area", "Start Game")


@contextmanager
def open_fresh_driver(browser, site_url, device=PHONE, **options):
    with browser.new_context(**{"service_workers": "block"} | device | options) as context:
        context.add_init_script(COUNT_FRAMES_SCRIPT)
        yield ChromiumDriver(context, site_url)


def time_startup(driver, site, relative_url=""):
    """Return the seconds from navigation to the end of the first frame in which `site` is playable."""
    driver.page.add_init_script(
        f"""new MutationObserver((_, observer) => {{
            if (!document.querySelector({site.playable_selector!r})) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => window.playableMs = performance.now()));
        }}).observe(document, {{subtree: true, childList: true, attributes: true}})"""
    )
    driver.page.goto(site.url + relative_url, wait_until="commit")
    return driver.page.wait_for_function("() => window.playableMs", polling=250).json_value() / 1000


def throttle_cpu(driver):
    driver.cdp.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def throttle_network(driver):
    conditions = {"offline": False, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
    driver.cdp.send("Network.enable")
    driver.cdp.send("Network.emulateNetworkConditions", conditions)


def measure_startup(browser, site):
    results = {}
    with open_fresh_driver(browser, site.url, service_workers="allow") as driver:
        results["start"] = time_startup(driver, site)
        driver.page.wait_for_timeout(1500)
        downloads = driver.page.evaluate(
            """['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type))
                .map((entry) => [entry.startTime / 1000, entry.encodedBodySize])"""
        )
        results["download"] = sum(size for _, size in downloads) / 1e6
        results["playable_download"] = (
            sum(size for request_seconds, size in downloads if request_seconds < results["start"]) / 1e6
        )
        results["return_visit"] = time_startup(driver, site, "?again")
    for metric, throttle in (("throttled_cpu", throttle_cpu), ("throttled_network", throttle_network)):
        with open_fresh_driver(browser, site.url) as driver:
            throttle(driver)
            results[metric] = time_startup(driver, site)
    return results


def measure_play(browser, site, seed, metrics):
    """Play one game: fast drops, then slow drops and rest if `metrics` has "slow_play" and "rest"."""
    with open_fresh_driver(browser, site.url) as driver:
        time_startup(driver, site)
        if site.start_button:
            driver.press_buttons(site.start_button)
        driver.page.wait_for_timeout(1000)
        box, rng = driver.page.locator(site.bowl_selector).bounding_box(), Random(seed)

        def measure_drops(count, interval_seconds):
            with measure_cpu(driver) as usage:
                for _ in iter_at_interval(driver, interval_seconds, range(count)):
                    driver.drag_to(
                        (box["x"] + box["width"] * rng.uniform(0.1, 0.9), box["y"] + box["height"] / 2)
                    )
            return usage

        measure_drops(WARM_UP_DROPS, DROP_SECONDS)
        play_usage = measure_drops(MEASURED_DROPS, DROP_SECONDS)
        results = {"play": play_usage.ms_per_second, "frame_rate": play_usage.frame_rate}
        if "slow_play" in metrics:
            results["slow_play"] = measure_drops(SLOW_DROPS, SLOW_DROP_SECONDS).ms_per_second
        if "rest" in metrics:
            driver.page.wait_for_timeout((SETTLE_SECONDS - SLOW_DROP_SECONDS) * 1000)
            with measure_cpu(driver) as rest_usage:
                driver.page.wait_for_timeout(REST_SECONDS * 1000)
            results["rest"] = rest_usage.ms_per_second
        return results
