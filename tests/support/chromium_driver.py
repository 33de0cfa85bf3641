"""Drive the built site in Chromium with real input events, for tests and tools."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from game.replay.codec import encode_recording
from game.storage.keys import STORAGE_PREFIX
from game.storage.slots import SLOTS
from game.ui.dialogs.menu import list_variant_slots
from tests.storage.samples import FORMAT_1_EXPORT
from tests.support.game_factory import create_newer_code
from web.builder.server import serve_directory

PROJECT_ROOT = Path(__file__).parents[2]
SITE_DIRECTORY = PROJECT_ROOT / "dist" / "web"
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
IPHONE_USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
)
TUESDAY = date(2026, 9, 1)
FIXED_TUESDAY_SCRIPT = (
    "window.Date = class extends Date { constructor(...args) {"
    " super(...(args.length ? args : [2026, 8, 1])); } };"
)
WALL_THICKNESS = 14  # of each side wall of the bowl, in world units


def launch_chromium(playwright, *extra_flags, program="chromium-headless-shell"):
    """Launch `program` or `chromium` from PATH, or else Playwright's bundled build.

    The default, the headless shell, opens pages faster than the full browser.
    """
    return playwright.chromium.launch(
        executable_path=shutil.which(program) or shutil.which("chromium"),
        args=[
            "--enable-unsafe-swiftshader",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            *extra_flags,
        ],
    )


@contextmanager
def serve_site_copy():
    """Serve a temporary copy of the site, so that a rebuild cannot change it during a long run."""
    with (
        tempfile.TemporaryDirectory() as directory,
        serve_directory(shutil.copytree(SITE_DIRECTORY, Path(directory, "web"))) as site_url,
    ):
        yield site_url


def create_overflowing_pile(x=220):
    """Return a stack of fruit that crosses the danger line, which ends the game in 1.5 s."""
    return [
        {"tier": 10, "x": x, "y": 112},
        {"tier": 9, "x": x, "y": 316},
        {"tier": 8, "x": x, "y": 484},
        {"tier": 5, "x": x, "y": 602},
    ]


def create_touching_pair(tier=0, x=220, radius=16):
    """Return two fruit of `tier` that touch on the floor at `x`, and so merge at once."""
    return [
        {"tier": tier, "x": x - radius + 1, "y": radius},
        {"tier": tier, "x": x + radius - 1, "y": radius},
    ]


def visit_menu_dialogs(driver):
    """Open each dialog and tab that the pause dialog leads to, yield its name, and finally resume the game.

    `driver` must start with the `populated_storage` fixture.
    """
    yield "pause"
    driver.click_action("new-game")
    yield "ask"
    driver.click_action("answer:safe")
    driver.click_action("open:menu")
    yield "menu"
    for action in ("open:variants", "calendar"):
        driver.click_action(action)
        yield action.removeprefix("open:")
        driver.click_action("close")
    driver.click_action("open:help")
    for topic in ("basics", "daily", "arcade", "duel", "race", "variants"):
        driver.click_action(f"select-help-topic:{topic}")
        yield f"help {topic}"
    driver.click_action("close")
    driver.click_action("open:duel")
    yield "duel setup"
    driver.click_action("close")
    driver.click_action("album")
    for tab_name in ("cards", "goals", "scores", "statistics", "looks"):
        driver.click_action(f"album:{tab_name}")
        yield tab_name
    driver.click_action("close")
    driver.click_action("open:paste")
    driver.page.fill("#pasted", "?seed=x")
    driver.page.keyboard.press("Enter")
    yield "paste"
    driver.click_action("close")
    driver.click_action("open:settings")
    yield "settings"
    driver.click_action("open:data")
    yield "data"
    driver.click_action("close")
    driver.page.set_input_files(
        "#file", {"name": "a.json", "mimeType": "text/plain", "buffer": FORMAT_1_EXPORT}
    )
    driver.page.wait_for_selector("#import-review")
    yield "import-review"
    for _ in ("import-review", "settings", "menu", "pause"):
        driver.click_action("close")


def visit_all_screens(driver, recording):
    """Open each dialog and screen in turn, in any language, and yield its name.

    `driver` must start with the `populated_storage` fixture. `recording` is the replay to open.
    """
    yield from visit_menu_dialogs(driver)
    driver.skip_to_result_panel()
    yield "over"
    driver.click_action("share")
    driver.page.wait_for_selector("#share-status:not(:empty)")
    yield "share"
    driver.follow_link(f"replay={create_newer_code(0, seed=8)}")
    yield "ask"
    driver.click_action("answer:middle")
    yield "ask"
    driver.click_action("answer:middle")
    driver.click_action("close")
    driver.skip_to_result_panel()
    yield "challenge over"
    yield from _visit_mode_screens(driver)
    driver.follow_link(f"replay={encode_recording(recording)}")
    driver.page.wait_for_selector("#result")
    yield "replay"
    driver.click_action("race")
    driver.wait_until("s.ghost")
    yield "race"


def _visit_mode_screens(driver):
    """Open the screens of a race, Arcade, Duel and the daily game, and yield each one's name."""

    def resume_game(*actions):
        for action in ("open:menu", *actions, "close"):
            driver.click_action(action)

    resume_game("play:race")
    driver.skip_to_result_panel()
    driver.page.wait_for_selector("#race-chart")
    yield "race over"
    driver.click_action("open:menu")
    driver.click_action("play:arcade")
    yield "fever"
    resume_game("open:duel", "duel:3")
    driver.skip_to_result_panel()
    yield "duel over"
    driver.click_action("new-game")
    yield "duel"
    driver.context.add_init_script(FIXED_TUESDAY_SCRIPT)
    driver.open_page("?daily=20260831")
    driver.click_action("close")
    driver.skip_to_result_panel()
    yield "daily over"
    driver.click_action("calendar")
    driver.click_action("month:-1")  # August 2026 needs six rows, the most that a month can
    yield "calendar"
    driver.click_action("close")
    driver.click_action("new-game")
    yield "daily variant"


class ChromiumDriver:
    """One Playwright page, with its console errors and request URLs recorded."""

    def __init__(self, context, site_url):
        self.context = context
        self.site_url = site_url
        self.page = context.new_page()
        self.errors = []
        self.request_urls = []
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.request_urls.append(request.url))
        self._cdp = None

    @property
    def cdp(self):
        """The page's Chrome DevTools Protocol session, created on first use."""
        self._cdp = self._cdp or self.context.new_cdp_session(self.page)
        return self._cdp

    def open_page(self, url=""):
        """Load `url`, absolute or relative to `site_url`, and return the state once loading ends."""
        self.page.goto(url if "://" in url else self.site_url + url)
        return self.wait_until("s.screen !== 'loading'")

    def reload_page(self):
        self.page.reload()
        return self.wait_until("s.screen !== 'loading'")

    def get_state(self):
        return self.page.evaluate("melonDrop.state()")

    def wait_until(self, condition, timeout_seconds=30):
        """Wait until the JavaScript `condition` on the state `s` is true, and return that state."""
        predicate = f"() => {{ const s = window.melonDrop?.state(); return s && ({condition}) && s; }}"
        return self.page.wait_for_function(predicate, timeout=timeout_seconds * 1000, polling=30).json_value()

    def skip_frames_until(self, condition="false"):
        """Run frames without delay until `condition` on the state `s` is true or the page is idle.

        Return the state. The page must have loaded skip_frames.js.
        """
        return self.page.evaluate(f"skipFrames((s = melonDrop.state()) => {condition}), melonDrop.state()")

    def run_until_idle(self):
        """Run frames until the page requests no more, and return the state."""
        self.get_state()  # flushes input messages that are queued for the next frame
        return self.skip_frames_until()

    def wait_for_frames(self, count=2):
        self.page.evaluate(
            "async (count) => { while (count--) await new Promise(requestAnimationFrame); }", count
        )

    def stage_fruit(self, fruit, merging=True):
        self.page.evaluate("(pile) => melonDrop.stage(pile)", {"fruit": fruit, "merging": merging})

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press_buttons(self, *names):
        for name in names:
            self.get_button(name).click()

    def click_action(self, action):
        """Click the button whose `data-action` is `action`, given as "name" or "name:detail"."""
        name, _, detail = action.partition(":")
        detail = detail and f'[data-detail="{detail}"]'
        self.page.locator(f'[data-action="{name}"]{detail}:visible').last.click()

    def select_slot(self, slot):
        self.press_buttons("Menu")
        if SLOTS[slot] in list_variant_slots():
            self.page.click("#open-variants")
        self.page.click("#open-two-player" if slot == "duel" else f"#play-{slot}")

    def get_page_point(self, x):
        """Return the page coordinates of world position `x`, at half the bowl's height."""
        box = self.page.locator("#board").bounding_box()
        width = self.get_state()["bowl"]["width"]
        fraction = (x + WALL_THICKNESS) / (width + 2 * WALL_THICKNESS)
        return box["x"] + box["width"] * fraction, box["y"] + box["height"] / 2

    def send_touch(self, phase, *points):
        """Dispatch a touch event. `phase` is "Start", "Move", "End" or "Cancel"."""
        touches = [{"x": x, "y": y, "id": touch_id} for touch_id, (x, y) in enumerate(points)]
        self.cdp.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touches})

    def double_click(self, x, y):
        """Double-click with explicit timestamps, so that a slow machine cannot make it two clicks."""
        start_seconds = self.page.evaluate("Date.now() / 1000")
        for step, phase in enumerate(("mousePressed", "mouseReleased") * 2):
            click = {"button": "left", "clickCount": 1 + step // 2, "timestamp": start_seconds + step / 1000}
            self.cdp.send("Input.dispatchMouseEvent", {"type": phase, "x": x, "y": y} | click)

    def tap_at(self, point):
        """Tap with explicit timestamps, so that a slow machine cannot make it a long press."""
        start_seconds = self.page.evaluate("Date.now() / 1000")
        for step, points in enumerate(([{"x": point[0], "y": point[1]}], [])):
            touch = {"type": ("touchStart", "touchEnd")[step], "touchPoints": points}
            self.cdp.send("Input.dispatchTouchEvent", touch | {"timestamp": start_seconds + step / 20})

    def drag_to(self, point):
        x, y = point
        self.send_touch("Start", (x, y - 40))
        self.send_touch("Move", (x, y - 20))
        self.send_touch("Move", point)
        self.send_touch("End")

    def drop_fruit(self, *x_positions):
        """Click at each of `x_positions` as soon as the cooldown ends, and return the state."""
        for x in x_positions:
            self.page.evaluate("window.skipFrames?.(() => melonDrop.state().held !== null)")
            self.wait_until("s.held !== null")
            self.page.mouse.click(*self.get_page_point(x))
        return self.get_state()

    def read_local_storage(self):
        return self.page.evaluate("({...localStorage})")

    def hide_tab(self):
        """Fake a `visibilitychange` to hidden, because headless Chromium never hides a tab."""
        self.page.evaluate(
            """() => {
                Object.defineProperty(document, "hidden", {value: true, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
                delete document.hidden;
            }"""
        )

    def wait_for_notification(self, expected_text):
        """Wait for a hint or toast containing `expected_text`. Return the parent id of each match."""
        self.wait_until(f"notifications.some(([text]) => text.includes({expected_text!r}))")
        return [parent_id for text, parent_id in self.page.evaluate("notifications") if expected_text in text]

    def read_record(self, name):
        """Return the stored record `name` as parsed JSON, or None if it is missing."""
        return json.loads(self.read_local_storage().get(STORAGE_PREFIX + name, "null"))

    def get_open_dialog(self):
        """Return the id of the open dialog, or None."""
        return self.page.evaluate("document.querySelector('dialog[open]')?.id ?? null")

    def get_focused_name(self):
        """Return the accessible name of the focused element, or None if it is the body."""
        return self.page.evaluate(
            """() => {
                const element = document.activeElement;
                if (element === document.body) return null;
                const tileName = element.matches(".tile") ? element.querySelector("b") : null;
                return element.ariaLabel || (element.labels?.[0] ?? tileName ?? element).textContent;
            }"""
        )

    def follow_link(self, fragment):
        """Set the URL's `fragment` without reloading the page, and return the state."""
        self.page.evaluate(
            """(hash) => new Promise((resolve) => {
                addEventListener("hashchange", () => resolve(), {once: true});
                location.hash = hash;
            })""",
            fragment,
        )
        return self.get_state()

    def resize_viewport(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.wait_until(f"innerWidth === {width} && innerHeight === {height}")
        self.wait_for_frames()

    def lose_game(self):
        """End the game with a staged pile, and wait until the result panel accepts input."""
        self.stage_fruit(create_overflowing_pile())
        return self.skip_to_result_panel()

    def skip_to_result_panel(self):
        """Skip the game-over animation and input lock, and return the final state."""
        self.skip_frames_until()
        self.page.evaluate("fireActionTimer('unlock-input')")
        return self.wait_until("s.screen === 'over' && !document.getElementById('again').disabled")
