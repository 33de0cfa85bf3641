"""Measure a page's main-thread CPU time through the Chrome DevTools Protocol."""

import json
import time
from bisect import bisect_right
from contextlib import contextmanager
from types import SimpleNamespace

COUNT_FRAMES_SCRIPT = """{
    const nativeRequestFrame = requestAnimationFrame;
    let lastTime;
    window.framesDrawn = 0;
    window.requestAnimationFrame = (callback) => nativeRequestFrame((now) => {
        if (now !== lastTime) framesDrawn++;
        callback(lastTime = now);
    });
    window.waitForFrame = () => new Promise((resolve) => nativeRequestFrame(resolve));
}"""


def get_thread_time_ms(driver):
    driver.cdp.send("Performance.enable")
    metrics = driver.cdp.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


@contextmanager
def measure_cpu(driver):
    """Yield an object that, after the block, has `ms`, `ms_per_second`, `ms_per_frame`, `frame_rate`."""
    result = SimpleNamespace()
    frame_count = driver.page.evaluate("framesDrawn")
    start_cpu_ms, start_time = get_thread_time_ms(driver), time.monotonic()
    yield result
    result.ms = get_thread_time_ms(driver) - start_cpu_ms
    seconds = time.monotonic() - start_time
    frame_count = driver.page.evaluate("framesDrawn") - frame_count
    result.ms_per_second = result.ms / seconds
    result.ms_per_frame = result.ms / max(frame_count, 1)
    result.frame_rate = frame_count / seconds


@contextmanager
def trace_frame_costs(driver, *, includes_first_frame=False):
    """Yield a list that, after the block, holds each frame's main-thread CPU time in ms, ascending.

    A frame's time includes every task up to the next frame. With `includes_first_frame`, the tasks that
    precede the first frame count as one more frame.
    """
    browser, costs_ms = driver.context.browser, []
    browser.start_tracing(page=driver.page, categories=["devtools.timeline", "toplevel"])
    yield costs_ms
    events = json.loads(browser.stop_tracing())["traceEvents"]
    frame_events = [event for event in events if event["name"] == "FireAnimationFrame"]
    thread = frame_events[0]["pid"], frame_events[0]["tid"]
    frame_start_times = sorted(frame["ts"] for frame in frame_events)
    frame_totals_ms = [0.0] * (len(frame_start_times) + 1)
    for event in events:
        if event["name"] == "ThreadControllerImpl::RunTask" and (event["pid"], event["tid"]) == thread:
            frame_totals_ms[bisect_right(frame_start_times, event["ts"] + event.get("dur", 0))] += (
                event.get("tdur", 0) / 1000
            )
    costs_ms += sorted(frame_totals_ms[0 if includes_first_frame else 1 : -1])


def wait_until_idle(driver, timeout_seconds):
    """Wait in real time until the page requests no animation frame for a second."""
    deadline, previous_count = time.monotonic() + timeout_seconds, None
    # While the emulated GPU warms up, it delays a requested frame by seconds. `waitForFrame` waits for that.
    while (frame_count := driver.page.evaluate("waitForFrame().then(() => framesDrawn)")) != previous_count:
        if time.monotonic() > deadline:
            raise TimeoutError(f"The page still requests frames after {timeout_seconds} s.")
        previous_count = frame_count
        driver.page.wait_for_timeout(1000)


def iter_at_interval(driver, interval_seconds, items):
    """Yield one of `items` every `interval_seconds`, regardless of how long the caller takes on each."""
    start_time = time.monotonic()
    for count, item in enumerate(items, start=1):
        yield item
        driver.page.wait_for_timeout(
            max(0, 1000 * (start_time + count * interval_seconds - time.monotonic()))
        )


def print_table(heading, rows):
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
