"""A Chromium driver with service workers enabled, which does not fail a test on console errors."""

from contextlib import contextmanager

from tests.support.chromium_driver import PHONE, ChromiumDriver


class ServiceWorkerDriver(ChromiumDriver):
    def open_game(self, url):
        """Load `url` and assert that the game started."""
        assert self.open_page(url)["screen"] in ("playing", "paused")

    def drop_with_button(self):
        """Press Drop, and wait until the fruit count or the score rises."""
        before = self.wait_until("s.held !== null")
        self.press_buttons("Drop")
        self.wait_until(f"s.fruit.length + s.score > {len(before['fruit']) + before['score']}")


@contextmanager
def open_service_worker_driver(browser):
    with browser.new_context(locale="en", **PHONE | {"device_scale_factor": 1}) as context:
        yield ServiceWorkerDriver(context, site_url="")
