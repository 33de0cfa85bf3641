"""The focus ring, and the wake lock and History API throttling on mocks of their documented behaviour."""

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording
from tests.browser.test_back_button import EMPTY_HISTORY_SCRIPT

# A request resolves asynchronously, and rejects while the page is hidden.
MOCK_WAKE_LOCK_SCRIPT = """
    window.sentinels = [];
    window.isRequestDenied = false;
    window.countLocks = () => sentinels.filter((sentinel) => !sentinel.released).length;
    WakeLock.prototype.request = async () => {
        if (document.hidden || isRequestDenied) throw new DOMException("Denied", "NotAllowedError");
        await new Promise((resolve) => setTimeout(resolve, 20));
        sentinels.push({released: false, async release() { this.released = true; }});
        return sentinels.at(-1);
    };
"""
# Chromium's throttling ignores a call without throwing.
THROTTLE_HISTORY_SCRIPT = """
    window.throttledMethods = [];
    window.ignoredCallCount = 0;
    for (const name of ["pushState", "replaceState", "go"]) {
        const nativeMethod = History.prototype[name];
        History.prototype[name] = function (...args) {
            if (!throttledMethods.includes(name)) nativeMethod.apply(this, args);
            else if (++ignoredCallCount > 100) throw new Error("ignoredCallCount exceeds 100");
        };
    }
"""


def get_focus_state(driver):
    """Return the focused element's id or action, and whether it has a focus ring."""
    return driver.page.evaluate(
        """((element) => [
            element.id || element.dataset.action, getComputedStyle(element).outlineStyle !== "none",
        ])(document.activeElement)"""
    )


def test_focus_ring_is_hidden_after_a_touch_and_shown_after_a_key(phone):
    phone.open_page("?test")
    phone.get_button("Menu").tap()
    assert get_focus_state(phone) == ["close", False]
    phone.page.keyboard.press("Tab")
    assert get_focus_state(phone)[1]
    phone.page.wait_for_timeout(400)  # or the next tap would be the second of a double tap
    phone.get_button("Close").tap()
    assert get_focus_state(phone) == ["board", False]
    phone.lose_game()
    assert get_focus_state(phone) == ["again", False]
    phone.page.keyboard.press("ArrowLeft")
    assert get_focus_state(phone) == ["again", True]


def test_a_playing_replay_holds_one_wake_lock_and_reacquires_it_when_visible(create_driver, finished_game):
    driver = create_driver(init_script=MOCK_WAKE_LOCK_SCRIPT)
    driver.open_page("#" + format_link_fragment(create_recording(finished_game)))
    driver.press_buttons("1x")
    driver.wait_until("countLocks() === 1")
    driver.page.evaluate("sentinels.at(-1).release(), document.dispatchEvent(new Event('visibilitychange'))")
    driver.wait_until("countLocks() === 1 && sentinels.length === 2")
    driver.page.keyboard.type("ppppp")
    driver.page.wait_for_timeout(200)
    driver.wait_until("countLocks() === 0")

    driver.page.evaluate("isRequestDenied = true")
    paused_tick = driver.get_state()["tick"]
    driver.page.keyboard.press("p")
    driver.wait_until(f"s.tick > {paused_tick} && countLocks() === 0")


def test_ignored_history_calls_do_not_spin_and_are_retried(create_driver):
    driver = create_driver(init_script=f"{EMPTY_HISTORY_SCRIPT};{THROTTLE_HISTORY_SCRIPT}")
    driver.open_page()
    driver.page.evaluate("throttledMethods = ['pushState', 'replaceState']")
    driver.press_buttons("Menu")
    assert (driver.get_open_dialog(), driver.page.evaluate("ignoredCallCount < 10")) == ("menu", True)
    driver.page.evaluate("throttledMethods = ['go']")
    driver.wait_until("history.state.depth === 1")
    driver.press_buttons("Close")
    driver.page.evaluate("throttledMethods = []")
    driver.wait_until("history.state.depth === 0")
