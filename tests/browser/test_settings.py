"""Each setting takes effect and persists across a reload, with browser preferences as the defaults."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.chromium_driver import PHONE, PROJECT_ROOT, create_touching_pair

SPY_ON_FEEDBACK_SCRIPT = """
    window.vibrations = [];
    navigator.vibrate = (pattern) => vibrations.push(pattern);
    window.noteCount = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) { noteCount++; start.call(this, when); };
"""
# Stages a pile, and counts opaque pixels per frame: right of the merge (juice) and around a cherry (corner).
SAMPLE_MERGE_FRAMES_SCRIPT = """async (fruit) => {
    const context = new OffscreenCanvas(468, 694).getContext("2d", {willReadFrequently: true});
    const countOpaque = (...area) =>
        context.getImageData(...area).data.filter((value, index) => index % 4 === 3 && value > 128).length;
    const frames = [];
    melonDrop.stage({fruit});
    for (const endTick = melonDrop.state().tick + 24; melonDrop.state().tick < endTick; ) {
        // This runs after the game's callback in the same frame, while the drawing buffer is still readable.
        await new Promise(requestAnimationFrame);
        context.reset();
        context.drawImage(canvas, 0, 0, 468, 694);
        frames.push({juice: countOpaque(345, 400, 120, 294), corner: countOpaque(0, 600, 31, 60)});
    }
    return frames;
}"""
GET_THEME_COLORS_SCRIPT = """() => {
    const style = getComputedStyle(document.documentElement);
    const metas = [...document.querySelectorAll("meta[name=theme-color]")];
    return [style.color, style.backgroundColor, metas.find(({media}) => matchMedia(media).matches).content];
}"""


def load_strings(language):
    return json.loads((PROJECT_ROOT / f"web/page/strings/{language}.json").read_text(encoding="utf-8"))


def detect_merge_feedback(driver):
    """Stage a merge and a drop, and return whether each of sound and vibration occurred."""
    driver.page.evaluate("noteCount = vibrations.length = 0")
    driver.stage_fruit(create_touching_pair())
    driver.drag_to(driver.get_page_point(60))
    driver.wait_until("s.fruit.length === 2 && s.fruit.some((fruit) => fruit.x < 100)")
    driver.run_until_idle()
    return driver.page.evaluate("({sound: noteCount > 0, vibration: vibrations.length > 0})")


def test_sound_and_vibration_default_on_and_their_settings_persist(create_driver):
    driver = create_driver(PHONE, init_script=SPY_ON_FEEDBACK_SCRIPT, device_scale_factor=1)
    driver.open_page("?test")
    driver.press_buttons("Left")
    assert detect_merge_feedback(driver) == {"sound": True, "vibration": True}
    driver.press_buttons("Menu", "Settings")
    driver.page.get_by_label("Sound").uncheck()
    driver.press_buttons("Close", "Close")
    assert detect_merge_feedback(driver) == {"sound": False, "vibration": True}

    driver.press_buttons("Menu", "Settings")
    driver.page.get_by_label("Vibration").uncheck()
    driver.reload_page()
    driver.press_buttons("Left")
    assert detect_merge_feedback(driver) == {"sound": False, "vibration": False}
    driver.press_buttons("Menu", "Settings")
    expect(driver.page.get_by_label("Sound")).not_to_be_checked()


def test_tap_to_drop_defaults_off_and_drops_on_tap_when_enabled(phone):
    phone.open_page()
    phone.press_buttons("Menu", "Settings")
    expect(phone.page.get_by_label("Tap to drop")).not_to_be_checked()
    phone.page.get_by_label("Tap to drop").tap()
    phone.reload_page()
    phone.page.touchscreen.tap(*phone.get_page_point(100))
    assert phone.wait_until("s.fruit.length")["fruit"][0]["x"] == pytest.approx(100, abs=3)


@pytest.mark.parametrize(
    ("browser_languages", "language", "language_tag"),
    [
        (["ja-JP"], "ja", "ja"),
        (["ko"], "ko", "ko"),
        (["zh-CN"], "zh", "zh-Hans"),
        (["fr-FR", "es-MX", "en"], "es", "es"),
        (["fr"], "en", "en"),
    ],
)
def test_language_defaults_to_first_supported_browser_language(
    create_driver, browser_languages, language, language_tag
):
    driver = create_driver(
        init_script=f"Object.defineProperty(navigator, 'languages', {{value: {browser_languages}}})"
    )
    driver.open_page()
    expect(driver.page.locator("html")).to_have_attribute("lang", language_tag)
    expect(driver.get_button(load_strings(language)["drop"])).to_be_visible()
    expect(driver.page.locator("#hint")).to_have_text(load_strings(language)["hint.mouse"])


def test_language_setting_applies_immediately_and_persists(desktop):
    desktop.open_page("?mode=doubler")
    desktop.press_buttons("Menu", "Settings")
    desktop.page.get_by_label("Language").select_option("ja")
    for _ in range(2):
        expect(desktop.page.locator("#settings-title")).to_have_text(load_strings("ja")["settings"])
        expect(desktop.page.locator("#title")).to_have_text(load_strings("ja")["slot.doubler"])
        expect(desktop.page.locator("#tier-step-0-art")).to_have_attribute(
            "aria-label", load_strings("ja")["fruit.cherry"]
        )
        desktop.reload_page()


def detect_juice_and_shake(driver):
    """Stage a large merge. Return whether it draws juice, and whether it shakes a distant cherry."""
    pile = [{"tier": 0, "x": 17, "y": 16}, {"tier": 7, "x": 230, "y": 62}, {"tier": 7, "x": 230, "y": 185}]
    frames = driver.page.evaluate(SAMPLE_MERGE_FRAMES_SCRIPT, pile)
    corner_counts = [frame["corner"] for frame in frames]
    assert min(corner_counts) > 0
    return any(frame["juice"] for frame in frames), max(corner_counts) - min(corner_counts) > 15


def test_reduced_motion_from_system_or_setting_disables_juice_and_shake(create_driver):
    driver = create_driver(reduced_motion="reduce")
    driver.open_page("?test")
    assert detect_juice_and_shake(driver) == (False, False)
    for system_preference, setting, expected in [
        ("reduce", "full", True),
        ("no-preference", "reduced", False),
    ]:
        driver.press_buttons("Menu", "Settings")
        driver.page.get_by_label("Motion").select_option(setting)
        driver.page.emulate_media(reduced_motion=system_preference)
        driver.reload_page()
        assert detect_juice_and_shake(driver) == (expected, expected)
        driver.press_buttons("Menu")
        animation = driver.page.evaluate("getComputedStyle(document.getElementById('menu')).animationName")
        assert (animation != "none") == expected
        driver.press_buttons("Close")


@pytest.mark.parametrize(("setting", "system_scheme"), [("dark", "light"), ("light", "dark")])
def test_theme_setting_overrides_the_system_at_once_and_before_python_starts(
    create_driver, setting, system_scheme
):
    driver = create_driver(color_scheme=setting)
    driver.open_page()
    expected_colors = driver.page.evaluate(GET_THEME_COLORS_SCRIPT)
    driver.page.emulate_media(color_scheme=system_scheme)
    system_colors = driver.page.evaluate(GET_THEME_COLORS_SCRIPT)
    assert system_colors != expected_colors
    driver.press_buttons("Menu", "Settings")
    for option, colors in ((setting, expected_colors), ("auto", system_colors), (setting, expected_colors)):
        driver.page.get_by_label("Theme").select_option(option)
        assert driver.page.evaluate(GET_THEME_COLORS_SCRIPT) == colors
    driver.page.add_init_script("window.fetch = () => new Promise(() => {})")
    driver.page.reload()
    assert driver.get_state()["screen"] == "loading"
    assert driver.page.evaluate(GET_THEME_COLORS_SCRIPT) == expected_colors


def test_full_screen_button_toggles_full_screen_and_keeps_the_focus(desktop):
    desktop.open_page()
    desktop.press_buttons("Menu", "Settings", "Full screen")
    expect(desktop.get_button("Full screen")).to_have_attribute("aria-pressed", "true")
    assert desktop.page.evaluate("document.fullscreenElement?.id") == "root"
    assert (desktop.get_open_dialog(), desktop.get_focused_name()) == ("settings", "Full screen")
    desktop.press_buttons("Full screen")
    expect(desktop.get_button("Full screen")).to_have_attribute("aria-pressed", "false")
    assert desktop.page.evaluate("document.fullscreenElement") is None


def test_full_screen_button_is_hidden_without_the_fullscreen_api(create_driver):
    driver = create_driver(PHONE, init_script="delete Document.prototype.fullscreenEnabled")
    driver.open_page()
    driver.press_buttons("Menu", "Settings")
    expect(driver.get_button("Your data")).to_be_visible()
    expect(driver.get_button("Full screen")).to_be_hidden()
