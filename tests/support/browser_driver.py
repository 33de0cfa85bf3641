"""A browser-independent page driver. `cross_browser_drivers` adapts each automation library to it."""

import json
import time
from abc import ABC, abstractmethod

from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS

TIMEOUT_SECONDS = 120

_COLLECT_ERRORS_SCRIPT = """(() => {
    window.pageErrors = [];
    const logError = console.error;
    console.error = (...args) => [pageErrors.push(args.join(" ")), logError(...args)];
    addEventListener("error", (event) => pageErrors.push(event.message));
    addEventListener("unhandledrejection", (event) => pageErrors.push(String(event.reason)));
})()"""


class BrowserDriver(ABC):
    """Base class of the adapters, which implement the abstract methods and set `version`."""

    @abstractmethod
    def navigate_to(self, url): ...

    @abstractmethod
    def refresh_page(self): ...

    @abstractmethod
    def call_function(self, function, argument):
        """Call the async JavaScript `function` with `argument`, and return its string result."""

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def press_key(self, key): ...

    @abstractmethod
    def take_screenshot(self):
        """Return the viewport as PNG bytes."""

    def evaluate(self, expression):
        """Evaluate `expression` in the page's global scope. JSON transfer keeps floats bit-exact."""
        result = self.call_function(
            f"""async () => {{
                try {{
                    return JSON.stringify({{value: await ({expression.rstrip().removesuffix(";")})}});
                }} catch (error) {{
                    return JSON.stringify({{error: String(error)}});
                }}
            }}""",
            None,
        )
        result = json.loads(result)
        assert "error" not in result, result["error"]
        return result.get("value")

    def open_page(self, url):
        self._assert_no_errors()
        self.navigate_to("about:blank")  # forces a page load when only the fragment differs
        self.navigate_to(url)
        return self._wait_for_startup()

    def reload_page(self):
        self._assert_no_errors()
        self.refresh_page()
        return self._wait_for_startup()

    def get_errors(self):
        """Return the console errors and uncaught exceptions since the page's load event."""
        return self.evaluate("window.pageErrors ?? []")

    def _assert_no_errors(self):
        assert (errors := self.get_errors()) == [], errors

    def _wait_for_startup(self):
        self.evaluate(_COLLECT_ERRORS_SCRIPT)
        return self.wait_until("s.screen !== 'loading'")

    def get_state(self):
        return self.evaluate("melonDrop.state()")

    def wait_until(self, condition):
        """Wait until the JavaScript `condition` on the state `s` is true, and return that state."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            is_met, state = self.evaluate(f"((s) => [s && ({condition}), s])(window.melonDrop?.state())")
            assert not state or state["screen"] != "error", (
                f"The page shows its error screen: {self.get_errors()}"
            )
            if is_met:
                return state
            assert time.monotonic() < deadline, f"Timed out waiting for {condition}; the state is {state}"
            time.sleep(0.03)

    def get_bounding_rect(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")

    def click_element(self, selector):
        self.wait_until(f"!document.querySelector({selector!r}).disabled")
        box = self.get_bounding_rect(selector)
        assert box["width"], f"{selector} is not visible"
        self.click_at(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2))


def convert_to_page_point(canvas_rect, bowl, x, y):
    """Convert the world position (`x`, `y`) in `bowl` to page coordinates, given `canvas_rect`."""
    scale = canvas_rect["width"] / (bowl["width"] + 2 * WALL_THICKNESS)
    page_x = canvas_rect["left"] + (x + WALL_THICKNESS) * scale
    page_y = canvas_rect["bottom"] - (y + BASE_HEIGHT) * scale
    return round(page_x), round(page_y)
