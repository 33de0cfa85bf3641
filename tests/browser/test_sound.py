"""The AudioContext lifecycle: starting, music scheduling, muting, and a mock of WebKit's restrictions."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.storage.record_types import Settings
from tests.support.chromium_driver import PHONE, create_touching_pair

SPY_ON_AUDIO_SCRIPT = """
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
        constructor(...options) { super(...options); contexts.push(this); }
    };
    window.mixCount = 0;
    window.AudioBuffer = class extends AudioBuffer { mixIndex = mixCount++; };
    window.barMixIndices = [];
    window.barStartTimes = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        if (when) barStartTimes.push(when), barMixIndices.push(this.buffer.mixIndex);
        start.call(this, when);
    };
    // A node is audible while connected to the output node, which feeds the limiter (a WaveShaperNode).
    window.audibleNodes = new Set();
    const {connect, disconnect} = AudioNode.prototype;
    AudioNode.prototype.connect = function (target, ...ports) {
        if (target instanceof WaveShaperNode) this.isOutput = true;
        if (target.isOutput) audibleNodes.add(this);
        return connect.call(this, target, ...ports);
    };
    AudioNode.prototype.disconnect = function () { audibleNodes.delete(this); disconnect.call(this); };
"""
MOCK_WEBKIT_AUDIO_SCRIPT = (
    Path(__file__).parents[1] / "support" / "webkit_audio.js"
).read_text() + SPY_ON_AUDIO_SCRIPT
SET_HIDDEN_SCRIPT = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_audio_starts_on_first_gesture_and_recovers_from_suspend_and_close(create_driver):
    driver = create_driver(init_script=SPY_ON_AUDIO_SCRIPT)
    driver.open_page()
    assert driver.page.evaluate("contexts.length") == 0
    driver.drop_fruit(100)
    driver.wait_until("contexts[0]?.state === 'running'")
    driver.run_until_idle()
    driver.page.evaluate("contexts[0].suspend()")
    driver.page.keyboard.press("ArrowLeft")
    driver.wait_until("contexts[0].state === 'running'")
    driver.page.evaluate("contexts[0].close()")
    driver.drop_fruit(300)
    driver.wait_until("contexts[1]?.state === 'running'")
    assert driver.page.evaluate("contexts.length") == 2


def test_the_first_bar_is_mixed_before_any_gesture_without_an_audio_context(create_driver):
    driver = create_driver(init_script=SPY_ON_AUDIO_SCRIPT)
    driver.open_page()
    driver.wait_until("mixCount === 1")
    assert driver.page.evaluate("contexts.length") == 0
    driver.page.keyboard.press("ArrowLeft")
    driver.wait_until("barStartTimes.length > 0")
    assert driver.page.evaluate("barMixIndices[0]") == 0


@pytest.mark.parametrize(
    "fault_script",
    [
        "delete window.AudioContext",
        "window.AudioContext = function () { throw new Error('no device'); }",
        "AudioBufferSourceNode.prototype.start = () => { throw new Error('device gone'); }",
    ],
    ids=["missing", "constructor throws", "start throws"],
)
def test_audio_failure_does_not_block_play(create_driver, fault_script):
    driver = create_driver(init_script=fault_script)
    driver.open_page("?test")
    driver.stage_fruit(create_touching_pair())
    driver.drop_fruit(60)
    state = driver.run_until_idle()
    assert (state["screen"], state["score"], len(state["fruit"])) == ("playing", 1, 2)


def test_music_is_scheduled_per_bar_and_stops_while_paused_or_hidden(create_driver):
    driver = create_driver(init_script=SPY_ON_AUDIO_SCRIPT)
    driver.open_page()
    driver.page.keyboard.press("ArrowLeft")
    driver.wait_until("barStartTimes.length >= 2")
    first_start, second_start = driver.page.evaluate("barStartTimes.slice(0, 2)")
    assert second_start - first_start > 2.319  # at least one bar: a busy machine can only delay it
    driver.page.keyboard.press("p")
    driver.wait_until("s.screen === 'paused' && audibleNodes.size === 0")
    driver.page.keyboard.press("p")
    driver.wait_until("audibleNodes.size === 1")
    driver.page.evaluate(SET_HIDDEN_SCRIPT, True)
    driver.wait_until("contexts[0].state === 'suspended' && audibleNodes.size === 0")
    driver.page.evaluate(SET_HIDDEN_SCRIPT, False)
    driver.page.keyboard.press("p")
    driver.wait_until("contexts[0].state === 'running' && audibleNodes.size === 1")


def test_no_audio_context_is_created_until_unmuted(create_driver):
    driver = create_driver(
        init_script=SPY_ON_AUDIO_SCRIPT, stored_records={"settings": Settings(sound=False)}
    )
    driver.open_page()
    driver.drop_fruit(100)
    driver.run_until_idle()
    assert driver.page.evaluate("contexts.length") == 0
    driver.press_buttons("Mute")
    driver.wait_until("barStartTimes.length > 0")


def test_webkit_audio_stays_suspended_after_drag_and_mute_tap_starts_it_unmuted(create_driver):
    driver = create_driver(PHONE, init_script=MOCK_WEBKIT_AUDIO_SCRIPT)
    driver.open_page()
    driver.drag_to(driver.get_page_point(100))
    expect(driver.get_button("Mute")).to_have_attribute("data-waiting", "")
    assert driver.page.evaluate("[contexts[0].state, barStartTimes.length]") == ["suspended", 0]
    driver.get_button("Mute").tap()
    driver.wait_until("barStartTimes.length > 0")
    expect(driver.get_button("Mute")).not_to_have_attribute("data-waiting", "")
    expect(driver.get_button("Mute")).to_have_attribute("aria-pressed", "false")
    driver.get_button("Mute").tap()
    expect(driver.get_button("Mute")).to_have_attribute("aria-pressed", "true")


def test_webkit_interrupted_context_is_replaced_on_next_tap(create_driver):
    driver = create_driver(PHONE, init_script=MOCK_WEBKIT_AUDIO_SCRIPT)
    driver.open_page()
    driver.get_button("Left").tap()
    driver.wait_until("barStartTimes.length > 0")
    driver.page.evaluate("contexts[0].interrupt(), (barStartTimes.length = 0)")
    expect(driver.get_button("Mute")).to_have_attribute("data-waiting", "")
    driver.get_button("Left").tap()
    driver.wait_until("barStartTimes.length > 0")
    assert driver.page.evaluate("contexts.map((context) => context.state)") == ["closed", "running"]
    expect(driver.get_button("Mute")).not_to_have_attribute("data-waiting", "")
