"""`BrowserDriver` adapters and launchers: Debian's Firefox and WebKitGTK on Xvfb, and Playwright's."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager

from marionette_driver.geckoinstance import DesktopInstance
from marionette_driver.marionette import Marionette
from mozprofile import Profile
from selenium.webdriver import ActionChains, Remote, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.browser_driver import TIMEOUT_SECONDS, BrowserDriver
from tests.support.chromium_driver import ChromiumDriver
from web.builder.server import HOST

# Added to Marionette's defaults, which disable telemetry, updates, captive portal checks and remote settings.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "intl.accept_languages": "en",
    "network.dns.disablePrefetch": True,
    "network.dns.forceResolve": HOST,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.trr.mode": 5,
    "toolkit.telemetry.unified": False,
    "webgl.force-enabled": True,
}


class PlaywrightAdapter(BrowserDriver):
    def __init__(self, driver):
        self._driver = driver
        self.page = driver.page
        self.version = driver.context.browser.version

    def navigate_to(self, url):
        self.page.goto(url)

    def refresh_page(self):
        self.page.reload()

    def call_function(self, function, argument):
        return self.page.evaluate(function, argument)

    def click_at(self, x, y):
        self.page.mouse.click(x, y)

    def press_key(self, key):
        self.page.keyboard.press(key)

    def take_screenshot(self):
        return self.page.screenshot()

    def get_errors(self):
        return self._driver.errors


class ChromiumAdapter(PlaywrightAdapter):
    def click_at(self, x, y):
        # No mouseMoved event is sent, because Chromium defers it until the next real animation frame.
        for phase in ("mousePressed", "mouseReleased"):
            event = {"type": phase, "x": x, "y": y, "button": "left", "clickCount": 1}
            self._driver.cdp.send("Input.dispatchMouseEvent", event)


class FirefoxAdapter(BrowserDriver):
    def __init__(self, marionette):
        self._marionette = marionette
        self.version = marionette.session_capabilities["browserVersion"]

    def navigate_to(self, url):
        self._marionette.navigate(url)

    def refresh_page(self):
        self._marionette.refresh()

    def call_function(self, function, argument):
        return self._marionette.execute_async_script(_wrap_async_script(function), [argument], sandbox=None)

    def click_at(self, x, y):
        mouse = self._marionette.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).pointer_down().pointer_up().perform()

    def press_key(self, key):
        self._marionette.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def take_screenshot(self):
        return self._marionette.screenshot(format="binary", full=False)


class WebKitAdapter(BrowserDriver):
    def __init__(self, driver):
        self._driver = driver
        self.version = driver.capabilities["browserVersion"]

    def navigate_to(self, url):
        self._driver.get(url)

    def refresh_page(self):
        self._driver.refresh()

    def call_function(self, function, argument):
        return self._driver.execute_async_script(_wrap_async_script(function), argument)

    def click_at(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def press_key(self, key):
        ActionChains(self._driver).send_keys(key).perform()

    def take_screenshot(self):
        return self._driver.get_screenshot_as_png()


def _wrap_async_script(function):
    return f"({function})(arguments[0]).then(arguments[1]);"


@contextmanager
def open_playwright_context(browser, width, height, adapter_class=ChromiumAdapter):
    """Yield an adapter for a page in a new context of the Playwright `browser`."""
    with browser.new_context(viewport={"width": width, "height": height}, service_workers="block") as context:
        yield adapter_class(ChromiumDriver(context, site_url=None))


@contextmanager
def launch_firefox(width, height):
    with _start_virtual_display() as environment, _reserve_closed_port() as proxy_port:
        port = _find_free_port()
        preferences = DesktopInstance.required_prefs | DesktopInstance.desktop_prefs | FIREFOX_PREFERENCES
        for scheme in ("http", "ssl"):
            preferences |= {f"network.proxy.{scheme}": HOST, f"network.proxy.{scheme}_port": proxy_port}
        profile = Profile(
            f"{environment['HOME']}/profile",
            preferences=preferences | {"marionette.port": port},
            restore=False,
        )
        # A release build reads the remote settings server from its preferences only if this is set.
        environment["MOZ_DISABLE_NONLOCAL_CONNECTIONS"] = environment["MOZ_CRASHREPORTER_DISABLE"] = "1"
        command = [_find_program("firefox-esr"), "--marionette", "--no-remote", "--profile", profile.profile]
        with _run_process(command, env=environment):
            marionette = Marionette(HOST, port)
            marionette.raise_for_port(timeout=TIMEOUT_SECONDS)
            marionette.start_session()
            try:
                marionette.timeout.script = TIMEOUT_SECONDS
                marionette.set_window_rect(x=0, y=0, width=width, height=height)
                yield FirefoxAdapter(marionette)
            finally:
                marionette.delete_session()


@contextmanager
def launch_webkit(width, height):
    with _start_virtual_display() as environment, _reserve_closed_port() as proxy_port:
        proxy = f"http://{HOST}:{proxy_port}"
        environment |= {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": HOST}
        # `Remote` on a service started here never runs Selenium Manager, which downloads drivers.
        service = WebKitGTKService(_find_program("WebKitWebDriver"), env=environment)
        service.start()
        try:
            url = f"http://{HOST}:{service.port}"
            client_config = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=None)
            with Remote(RemoteConnection(client_config=client_config), options=WebKitGTKOptions()) as driver:
                driver.set_script_timeout(TIMEOUT_SECONDS)
                driver.set_window_size(width, height)
                yield WebKitAdapter(driver)
        finally:
            service.stop()


@contextmanager
def launch_bundled_browser(browser_type, width, height):
    """Launch Playwright's own build of `browser_type`, and yield an adapter for it."""
    with (
        browser_type.launch() as browser,
        open_playwright_context(browser, width, height, PlaywrightAdapter) as driver,
    ):
        yield driver


# Browser name: (launch function, the executable that Debian's package installs).
OTHER_BROWSERS = {"firefox": (launch_firefox, "firefox-esr"), "webkit": (launch_webkit, "WebKitWebDriver")}
BROWSERS = ("chromium", *OTHER_BROWSERS)


def open_browser(name, playwright, browser, width, height):
    """Return a context manager that yields an adapter for the browser `name`.

    "chromium" uses the running `browser`. Others launch Debian's build if on PATH, or else Playwright's.
    """
    if name == "chromium":
        return open_playwright_context(browser, width, height)
    launch_browser, program = OTHER_BROWSERS[name]
    if shutil.which(program) and shutil.which("Xvfb"):
        return launch_browser(width, height)
    return launch_bundled_browser(getattr(playwright, name), width, height)


@contextmanager
def _start_virtual_display():
    """Start Xvfb. Yield an environment with its display, an empty HOME and no D-Bus session."""
    command = [_find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _run_process(command, stdout=subprocess.PIPE) as xvfb,
    ):
        display = xvfb.stdout.readline().decode().strip()
        assert display, "Xvfb did not start."
        yield {
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DISPLAY": f":{display}",
            "HOME": home,
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "PATH": os.environ["PATH"],
        }


@contextmanager
def _reserve_closed_port():
    """Yield a port that refuses connections. As a browser's proxy, it blocks all remote requests."""
    with socket.socket() as bound_socket:
        bound_socket.bind((HOST, 0))
        yield bound_socket.getsockname()[1]


def _find_free_port():
    with _reserve_closed_port() as port:
        return port


@contextmanager
def _run_process(command, stdout=subprocess.DEVNULL, **options):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


def _find_program(program):
    path = shutil.which(program)
    assert path, f"{program} is not on PATH. On Debian, ./build.sh test installs it."
    return path
