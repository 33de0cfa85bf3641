"""Accessibility: axe-core on every screen in both themes, keyboard-only use, and the live region."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium_driver import (
    DESKTOP,
    PHONE,
    PROJECT_ROOT,
    create_overflowing_pile,
    create_touching_pair,
    visit_all_screens,
)

AXE_SOURCE = (PROJECT_ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
RUN_AXE_SCRIPT = """async (rules) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const {violations} = await axe.run({runOnly: rules ?? tags, resultTypes: ["violations"]});
    return violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}`));
}"""
parametrize_themes = pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["light phone", "dark desktop"]
)
STAGE_AND_RECORD_ANNOUNCEMENTS_SCRIPT = """(fruit) => {
    melonDrop.stage({fruit}); // in the same task as the observer, so that no announcement is missed
    window.announcements = [];
    const observer = new MutationObserver((changes) => {
        for (const {addedNodes} of changes) announcements.push(...[...addedNodes].map((node) => node.data));
    });
    for (const region of document.querySelectorAll("[aria-live]"))
        observer.observe(region, {childList: true});
}"""


def find_axe_violations(driver, rules=None):
    if not driver.page.evaluate("'axe' in window"):
        driver.page.evaluate(AXE_SOURCE)
    return driver.page.evaluate(RUN_AXE_SCRIPT, rules)


def test_axe_reports_no_violations_on_any_screen_in_either_theme(
    create_driver, populated_storage, mismatched_recording
):
    driver = create_driver(PHONE, stored_records=populated_storage, reduced_motion="reduce")
    driver.open_page()
    violations = []
    for screen_name in visit_all_screens(driver, mismatched_recording):
        for theme, rules in (("dark", ["color-contrast"]), ("light", None)):
            driver.page.emulate_media(color_scheme=theme)
            violations += [
                (screen_name, theme, violation) for violation in find_axe_violations(driver, rules)
            ]
    assert violations == []


@parametrize_themes
def test_axe_reports_no_violations_on_loading_hint_and_error_screens(create_driver, device, theme):
    driver = create_driver(device, color_scheme=theme, reduced_motion="reduce")
    pending_routes = []
    driver.page.route("**/*.wasm*", lambda route: pending_routes.append(route))
    driver.page.goto(driver.site_url)
    expect(driver.page.get_by_role("progressbar")).to_be_visible()
    assert find_axe_violations(driver) == []
    driver.page.unroute_all()
    driver.wait_until("s.screen === 'playing'")
    expect(driver.page.locator("#hint")).not_to_be_empty()
    assert find_axe_violations(driver) == []
    driver.context.add_init_script("delete window.DecompressionStream")
    assert driver.reload_page()["screen"] == "error"
    assert find_axe_violations(driver) == []


def get_tab_order(driver):
    """Return the name of each control in Tab order, asserting that each has a focus outline."""
    outline_styles = {}
    for _ in range(30):
        driver.page.keyboard.press("Tab")
        if driver.page.evaluate("document.activeElement.matches('.tab-panel')"):
            continue  # a scroll container has the same name as its tab
        name = driver.get_focused_name()
        if name in outline_styles:
            assert set(outline_styles.values()) == {"solid"}
            return list(outline_styles)
        if name:
            outline_styles[name] = driver.page.evaluate(
                "getComputedStyle(document.activeElement).outlineStyle"
            )
    raise AssertionError("Focus did not wrap around after 30 presses of Tab")


def activate_by_keyboard(driver, name):
    get_tab_order(driver)
    for _ in range(30):
        if driver.get_focused_name() == name:
            break
        driver.page.keyboard.press("Tab")
    assert driver.get_focused_name() == name
    driver.page.keyboard.press("Enter")
    driver.wait_until("!document.querySelector('[data-downloading]')")


def test_keyboard_reaches_every_control_and_escape_restores_focus(desktop):
    keyboard = desktop.page.keyboard
    desktop.open_page("?test")
    assert get_tab_order(desktop) == [
        *("Mute", "Pause", "Menu", "The bowl. Arrow keys aim, Space lets go.", "Left", "Drop", "Right")
    ]
    activate_by_keyboard(desktop, "Menu")
    for name, expected_controls in {
        "Album": {"Fruit", "Goals", "Top ten", "Stats", "Looks"},
        "Settings": {
            "Sound",
            "Music",
            "Effects",
            "Show buttons",
            "Your data",
            "Tap to drop",
            "Motion",
            "Language",
            "Numbers on fruit",
            "Theme",
            "Full screen",
        },
        "How to play": {
            "Basics",
            "Daily",
            "Arcade",
            "Play for two",
            "Race",
            "Variants",
            "Puzzles",
            "Licences",
        },
        "Variants": {"Doubler", "Marathon", "Timed", "Planet"},
        "Open a link": {"Paste a friend's link or code", "Open"},
    }.items():
        activate_by_keyboard(desktop, name)
        assert set(get_tab_order(desktop)) == expected_controls | {"Close"}
        keyboard.press("Escape")
        assert (desktop.get_open_dialog(), desktop.get_focused_name()) == ("menu", name)
    activate_by_keyboard(desktop, "Open a link")
    desktop.page.focus("#pasted")
    keyboard.type("p P")
    expect(desktop.page.locator("#pasted")).to_have_value("p P")
    keyboard.press("Escape")
    keyboard.press("Escape")
    assert (desktop.get_open_dialog(), desktop.get_focused_name()) == (
        None,
        "The bowl. Arrow keys aim, Space lets go.",
    )
    desktop.lose_game()
    activate_by_keyboard(desktop, "Play again")
    keyboard.press("Space")
    assert len(desktop.wait_until("s.screen === 'playing'")["fruit"]) == 1


def test_live_region_announces_held_fruit_merge_chain_danger_and_result(desktop):
    desktop.open_page("?test&seed=1")
    live_region = desktop.page.locator("[aria-live=polite]")
    expect(live_region).to_contain_text("Holding ")
    desktop.page.evaluate(
        STAGE_AND_RECORD_ANNOUNCEMENTS_SCRIPT,
        [*create_touching_pair(5, radius=42), {"tier": 6, "x": 220, "y": 130}],
    )
    desktop.wait_until("s.score === 49")
    desktop.run_until_idle()
    desktop.page.mouse.move(*desktop.get_page_point(300), steps=10)
    desktop.page.keyboard.press("ArrowLeft")
    assert desktop.page.evaluate("announcements.splice(0)") == ["Merged: peach. Score 49."]

    desktop.drop_fruit(40)
    state = desktop.run_until_idle()
    fruit_names = ["cherry", "strawberry", "grape", "orange", "lemon"]
    expected_announcement = f"Holding {fruit_names[state['held']]}. Next: {fruit_names[state['next']]}."
    assert desktop.page.evaluate("announcements.splice(0)") == [expected_announcement]

    desktop.stage_fruit(create_overflowing_pile())
    desktop.wait_until("s.screen === 'over'")
    expected_announcements = [
        "Danger: a fruit is above the line.",
        "Game over: 49 A fruit stayed above the line New best!",
    ]
    assert (
        desktop.page.evaluate("announcements.filter((text) => !text.startsWith('Holding'))")
        == expected_announcements
    )
