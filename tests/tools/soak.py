"""`./build.sh soak`: bots play in Chromium in real time, and memory use must not grow."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from game.rules.registry import SELECTABLE_MODES
from tests.support.bots import BOTS
from tests.support.browser_bot import drop_as_bot
from tests.support.chromium_driver import DESKTOP, ChromiumDriver, launch_chromium, serve_site_copy
from tests.support.cross_browser_drivers import ChromiumAdapter

KB = 1024
MAX_WASM_BYTES = 20_000_000
ROUND_SECONDS = 15
MIN_ROUNDS = 12
CLIP_TIMEOUT_MS = 120_000
RESTART_EVERY_ROUNDS = 7  # coprime with the mode count, so each mode restarts every seventh visit
MODES = [*SELECTABLE_MODES, "versus"]
VIEWPORT_SIZES = [(1280, 800), (390, 844), (844, 390), (320, 568), (820, 1180)]


class MemorySample(NamedTuple):
    wasm_bytes: int
    malloc_bytes: int
    object_count: int
    heap_bytes: int
    node_count: int
    listener_count: int


COLUMN_HEADINGS = MemorySample(
    "WebAssembly bytes", "malloc bytes", "Python objects", "JS heap bytes", "DOM nodes", "Listeners"
)
# WebAssembly memory is a high-water mark: the keyframes of each new longest replay raise it slightly.
ALLOWED_GROWTH = MemorySample(
    wasm_bytes=1024 * KB,
    malloc_bytes=256 * KB,
    object_count=500,
    heap_bytes=512 * KB,
    node_count=20,
    listener_count=5,
)


class SoakRunner:
    def __init__(self, driver):
        self.counts = Counter()
        self._driver = driver
        self._adapter = ChromiumAdapter(driver)
        self._rng = Random(0)
        self._adapter.open_page(driver.site_url)

    def play_round(self, round_index, seconds):
        deadline = time.monotonic() + seconds
        self._resize_viewport(VIEWPORT_SIZES[round_index % len(VIEWPORT_SIZES)])
        if (mode := MODES[round_index % len(MODES)]) == "versus":
            self._play_versus(deadline)
            return
        self._play_slot(SELECTABLE_MODES[mode], deadline)
        if round_index % RESTART_EVERY_ROUNDS == 1:
            self._restart_game()

    def _play_slot(self, rules, deadline):
        bot_name = self._rng.choice(list(BOTS))
        self._switch_slot(rules.mode)
        while True:
            state = self._adapter.wait_until("(s.held !== null && !s.turn) || s.screen === 'over'")
            if state["screen"] == "over":
                self._leave_finished_game()
            elif time.monotonic() < deadline:
                if rules.has_pocket and self._rng.random() < 0.3:
                    self._driver.press_buttons("Swap")
                drop_as_bot(self._adapter, bot_name, rules, state, self._rng)
                self._driver.wait_for_frames()  # the page handles a click in its next frame
                self.counts["drops"] += 1
            else:
                break

    def _play_versus(self, deadline):
        """Resume or start a match against the hardest computer, and drop at random with the keys."""
        driver = self._driver
        driver.press_buttons("Menu")
        for selector in ("#open-two-player", "#open-versus", "[data-action=open-match][data-detail='3']"):
            driver.page.click(selector)
        self._resume_game()
        while True:
            state = self._adapter.wait_until(
                "s.held !== null || document.querySelector('#versus-result:not([hidden])')"
            )
            if state["screen"] == "over":
                self._leave_finished_match()
            elif time.monotonic() < deadline:
                driver.page.keyboard.press(
                    self._rng.choice(["ArrowLeft", "ArrowRight"]), delay=self._rng.randrange(300)
                )
                driver.page.keyboard.press("Space")  # between rounds, this starts the next
                driver.wait_for_frames()
                self.counts["drops"] += 1
            else:
                break

    def _leave_finished_match(self):
        """Seek in the match's replay, and then start a rematch."""
        driver = self._driver
        driver.page.click("#versus-watch")
        self._adapter.wait_until("s.screen === 'replay'")
        driver.page.fill("#scrubber", str(int(driver.page.get_attribute("#scrubber", "max")) // 2))
        self._adapter.wait_until("!document.querySelector('[data-seeking]')")
        driver.press_buttons("Exit", "Play again")
        self._adapter.wait_until("s.screen === 'playing'")
        self.counts["matches finished"] += 1

    def sample_memory(self):
        """Measure memory at a fixed viewport size on the empty daily game, so samples are comparable."""
        self._switch_slot("daily")
        self._resize_viewport(VIEWPORT_SIZES[0])
        self._driver.wait_for_frames(40)  # the atlas is rasterised again after a resize
        interpreter = self._adapter.evaluate("measureInterpreter()")
        cdp = self._driver.cdp
        for _ in range(2):  # the second pass collects what finalizers released
            cdp.send("HeapProfiler.collectGarbage")
        heap, dom = cdp.send("Runtime.getHeapUsage"), cdp.send("Memory.getDOMCounters")
        heap_bytes = int(heap["usedSize"])
        return MemorySample(
            **interpreter,
            heap_bytes=heap_bytes,
            node_count=dom["nodes"],
            listener_count=dom["jsEventListeners"],
        )

    def _resize_viewport(self, size):
        self._driver.page.set_viewport_size({"width": size[0], "height": size[1]})
        self._driver.wait_for_frames()
        self.counts["resizes"] += 1

    def _switch_slot(self, slot):
        self._driver.select_slot(slot)
        if self._driver.get_open_dialog() == "duel":
            self._driver.click_action("duel:3")
        self._resume_game()

    def _resume_game(self):
        if self._adapter.get_state()["screen"] == "paused":
            self._driver.press_buttons("Resume")
        self.counts["switches"] += 1

    def _leave_finished_game(self):
        """Open the album and make a clip. Unless it is a duel, review the game, seek in it and race it."""
        driver, state = self._driver, self._adapter.get_state()
        driver.press_buttons("Menu", "Album", "Close", "Rivals")
        driver.page.click("#rivals .close")  # this waits for the feature's download
        driver.press_buttons("Close")
        self._make_clip()
        if "turn" not in state:
            self._review_game()
            driver.press_buttons("Watch")
            driver.page.fill("#scrubber", str(state["drops"] // 2))
            self._adapter.wait_until("!document.querySelector('[data-seeking]')")
            driver.press_buttons("Race")
            if driver.get_open_dialog():
                driver.press_buttons("Start the new game")
            for _ in range(10):
                race_state = self._adapter.wait_until("s.held !== null")
                drop_as_bot(self._adapter, "seeker", SELECTABLE_MODES[state["mode"]], race_state, self._rng)
                driver.wait_for_frames()
            self._switch_slot(state["mode"])
        else:
            driver.press_buttons("Play again")
        self.counts["games finished"] += 1

    def _make_clip(self):
        self._driver.press_buttons("Share", "Clip")
        self._driver.page.wait_for_selector("#clip-save", timeout=CLIP_TIMEOUT_MS)
        self._driver.press_buttons("Close", "Close")
        self.counts["clips"] += 1

    def _review_game(self):
        driver = self._driver
        driver.press_buttons("Review")
        driver.wait_until("s.review?.done", timeout_seconds=120)
        if driver.get_button("Try it").is_visible():
            driver.press_buttons("Try it", "Drop", "Back to review")
        driver.press_buttons("Leave the review")
        self.counts["reviews"] += 1

    def _restart_game(self):
        self._driver.press_buttons("Menu", "New game")
        if self._driver.page.is_visible("#ask-middle"):
            self._driver.page.click("#ask-middle")
            self._leave_finished_game()
        elif self._driver.page.is_visible("#ask-other"):
            self._driver.page.click("#ask-other")
        self.counts["restarts"] += 1


def compute_growth(samples):
    """Return the median of the last third of `samples` minus that of the middle third.

    The first third is warm-up.
    """
    third = len(samples) // 3
    middle, last = (
        map(median, zip(*sample_group, strict=True))
        for sample_group in (samples[third:-third], samples[-third:])
    )
    growth = MemorySample(*(round(after - before) for before, after in zip(middle, last, strict=True)))
    # WebAssembly memory never shrinks, so it needs no median.
    return growth._replace(wasm_bytes=samples[-1].wasm_bytes - samples[third].wasm_bytes)


def find_violations(samples):
    violations = [
        f"{heading} grew by {amount:,} after warm-up, and the limit is {allowed:,}."
        for heading, amount, allowed in zip(
            COLUMN_HEADINGS, compute_growth(samples), ALLOWED_GROWTH, strict=True
        )
        if amount > allowed
    ]
    if samples[-1].wasm_bytes > MAX_WASM_BYTES:
        violations.append(f"WebAssembly memory exceeded {MAX_WASM_BYTES // 1_000_000} MB.")
    return violations


def print_row(label, sample):
    print(f"| {label} | {' | '.join(f'{value:,}' for value in sample)} |", flush=True)


def run_soak(driver, seconds):
    runner, samples, start_time = SoakRunner(driver), [], time.monotonic()
    round_count = max(MIN_ROUNDS, round(seconds / ROUND_SECONDS))
    print(f"| Minute | {' | '.join(COLUMN_HEADINGS)} |\n{'|---' * (len(COLUMN_HEADINGS) + 1)}|")
    for round_index in range(round_count):
        remaining_seconds = start_time + seconds - time.monotonic()
        runner.play_round(round_index, max(1, remaining_seconds / (round_count - round_index)))
        samples.append(runner.sample_memory())
        if (round_count - 1 - round_index) % (round_count // MIN_ROUNDS) == 0:
            print_row(f"{(time.monotonic() - start_time) / 60:.1f}", samples[-1])
        if driver.errors:
            return [f"Console error: {error}" for error in driver.errors]
    print_row("Growth", compute_growth(samples))
    print(", ".join(f"{count:,} {name}" for name, count in runner.counts.items()))
    return find_violations(samples)


def main():
    parser = argparse.ArgumentParser(prog="./build.sh soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    options = parser.parse_args()
    with (
        serve_site_copy() as site_url,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        context = browser.new_context(**DESKTOP, device_scale_factor=2)
        context.add_init_script(path=Path(__file__).with_name("memory_probe.js"))
        violations = run_soak(ChromiumDriver(context, site_url), options.minutes * 60)
    sys.exit("\n".join(violations) or None)


if __name__ == "__main__":
    main()
