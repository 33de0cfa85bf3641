"""Layout of every screen at each viewport size: no overflow, overlap, clipping or small touch targets."""

import re

import pytest

from tests.support.chromium_driver import (
    PHONE,
    PROJECT_ROOT,
    WALL_THICKNESS,
    create_touching_pair,
    visit_all_screens,
)

VIEWPORT_SIZES = [
    *((320, 568), (390, 664), (390, 844), (568, 320), (844, 390), (768, 1024)),
    *((1024, 768), (700, 700), (730, 600), (640, 520), (1280, 800), (1920, 1080)),
]
LANGUAGES_BY_SMALL_SIZE = {(568, 320): ["ja", "es"], (320, 568): ["ja", "ko", "zh", "en", "es"]}
LARGER_SIZES = (390, 664), (390, 844), (700, 700), (730, 600), (1280, 800)
SAFE_AREA_INSETS = {
    (844, 390): {"left": 59, "right": 59, "bottom": 21},
    (390, 844): {"top": 59, "bottom": 34},
}
NO_INSETS = {"top": 0, "right": 0, "bottom": 0, "left": 0}
FIND_DEFECTS_SCRIPT = """(insets) => {
    const defects = [];
    toast.hidden = true; // it expires on a timer, and takes up space in a dialog until then
    const getName = (element) =>
        element.id || element.dataset.action || element.dataset.text || element.outerHTML.slice(0, 50);
    const getRect = (element) => element.getBoundingClientRect();
    const isVisible = (element) =>
        element.checkVisibility({visibilityProperty: true}) && getRect(element).width > 1;
    const isInside = (a, b) =>
        a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
    const safeArea = {...insets, right: innerWidth - insets.right, bottom: innerHeight - insets.bottom};
    const dialog = document.querySelector("dialog[open]");
    const scope = dialog ?? document.querySelector("main");
    const findVisible = (selector) => [...scope.querySelectorAll(selector)].filter(isVisible);

    const REQUIRED = [
        "#final, #score, .player", "#best, #aim-box, .player", "#next", "#tier-step-10", "#board",
    ];
    for (const selector of dialog ? [] : REQUIRED)
        if (!findVisible(selector).length) defects.push(`${selector} is not visible`);
    for (const element of [document.documentElement, scope])
        if (element.scrollWidth > element.clientWidth + 1
            || (element.scrollHeight > element.clientHeight + 1 && !element.matches("#data")))
            defects.push(`${getName(element)} scrolls`);
    const controls = findVisible("button, select, input, a");
    for (const control of controls)
        if (Math.min(getRect(control).width, getRect(control).height) < 43.99)
            defects.push(`${getName(control)} is smaller than 44 px`);
    const elements = [
        // The excluded controls scroll or float.
        ...controls.filter((control) => !control.closest(".tab-panel, #data section, #messages")),
        ...findVisible("h1, h2, #scoreboard p, #next, #board, #result p, #biggest, #race-status"),
    ];
    const chartItems = findVisible("#tier-chart li");
    const panels = [...findVisible("#twist, #result, #race-computer"), ...(dialog ? [dialog] : [])];
    for (const element of [...elements, ...chartItems, ...panels])
        if (!isInside(getRect(element), safeArea)) defects.push(`${getName(element)} leaves the safe area`);
    for (const [index, a] of elements.entries())
        for (const b of [...elements.slice(index + 1), ...chartItems]) {
            const [rectA, rectB] = [getRect(a), getRect(b)];
            const overlapX = Math.min(rectA.right, rectB.right) - Math.max(rectA.left, rectB.left);
            // The tier chart may cover the bowl's base.
            if (a.id === "board" && chartItems.includes(b)) rectA.height *= 0.93;
            const overlapY = Math.min(rectA.bottom, rectB.bottom) - Math.max(rectA.top, rectB.top);
            if (overlapX > 1 && overlapY > 1) defects.push(`${getName(a)} overlaps ${getName(b)}`);
        }
    const CONTAINERS = "button, #scoreboard, #next-box, #result, #title, #twist, #fever-panel";
    for (const container of findVisible(CONTAINERS)) {
        const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
        for (const range = new Range(); walker.nextNode(); ) {
            const {parentElement: parent} = walker.currentNode;
            if (!isVisible(parent) || !isVisible(parent.parentElement)) continue; // screen-reader-only text
            range.selectNodeContents(walker.currentNode);
            if (getRect(range).width && !isInside(getRect(range), getRect(container)))
                defects.push(`${getName(container)} is clipped`);
        }
    }
    return defects;
}"""
FIND_DEFECTS_PER_LANGUAGE_SCRIPT = f"""async ([languages, insets]) => {{
    const defects = [];
    for (const value of languages) {{
        const isApplied = () => document.documentElement.lang.startsWith(value);
        const select = Object.assign(document.getElementById("setting-language"), {{value}});
        if (!isApplied()) select.dispatchEvent(new Event("change", {{bubbles: true}}));
        for (const deadlineMs = performance.now() + 20_000; !isApplied() && performance.now() < deadlineMs; )
            await new Promise((resolve) => setTimeout(resolve, 5));
        if (!isApplied()) return [`language not set to ${{value}}`];
        defects.push(...({FIND_DEFECTS_SCRIPT})(insets).map((defect) => `${{value}}: ${{defect}}`));
    }}
    return defects;
}}"""
FULL_RESOLUTION_CONDITION = (
    "canvas.width >= canvas.getBoundingClientRect().width * Math.min(devicePixelRatio, 2) - 0.01"
)


def test_every_screen_and_dialog_fits_each_size_and_language(
    create_driver, populated_storage, mismatched_recording
):
    """Larger sizes use only Spanish, whose text is the longest. Japanese text is the tallest."""
    driver = create_driver(stored_records=populated_storage, reduced_motion="reduce")
    driver.open_page()
    defects = []
    for screen_name in visit_all_screens(driver, mismatched_recording):
        for size in (
            (844, 390),
            *(() if driver.get_open_dialog() else LARGER_SIZES),
            *LANGUAGES_BY_SMALL_SIZE,
        ):
            insets = NO_INSETS | SAFE_AREA_INSETS.get(size, {})
            driver.cdp.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
            driver.page.set_viewport_size({"width": size[0], "height": size[1]})
            languages = LANGUAGES_BY_SMALL_SIZE.get(size, ["es"])
            new_defects = driver.page.evaluate(FIND_DEFECTS_PER_LANGUAGE_SCRIPT, [languages, insets])
            defects += [f"{screen_name} {size}: {defect}" for defect in new_defects]
    assert not defects, "\n".join(defects)


@pytest.mark.parametrize("ratio", [1, 1.5, 3])
def test_canvas_has_full_resolution_and_fills_viewport_at_every_size(create_driver, ratio):
    driver = create_driver(device_scale_factor=ratio)
    driver.open_page()
    for width, height in VIEWPORT_SIZES:
        driver.resize_viewport(width, height)
        driver.wait_until(FULL_RESOLUTION_CONDITION)
        bowl = driver.page.locator("#canvas").bounding_box()
        assert bowl["width"] > 0.95 * width or bowl["height"] > 0.68 * height, (width, height)


def test_rotation_preserves_game_state_aim_and_resolution(create_driver):
    phone = create_driver(PHONE, device_scale_factor=3)
    phone.open_page("?test")
    phone.stage_fruit(create_touching_pair(5, radius=42))
    phone.drag_to(phone.get_page_point(90))
    phone.wait_until("s.fruit.length === 2 && s.score")
    before = phone.run_until_idle()
    for size in [(844, 390), (390, 844), (844, 390)]:
        phone.resize_viewport(*size)
        assert phone.wait_until(FULL_RESOLUTION_CONDITION) == before
    phone.drag_to(phone.get_page_point(350))
    assert phone.wait_until("s.fruit.length === 3")["fruit"][-1]["x"] == pytest.approx(350, abs=3)


def test_bowl_is_at_least_350_px_wide_on_short_phone_and_setting_hides_buttons(phone):
    phone.open_page()
    phone.resize_viewport(390, 664)
    inner_width = phone.get_state()["bowl"]["width"]
    assert (
        phone.page.locator("#canvas").bounding_box()["width"]
        * inner_width
        / (inner_width + 2 * WALL_THICKNESS)
        >= 350
    )
    assert phone.get_button("Drop").is_visible()
    phone.press_buttons("Menu", "Settings")
    phone.page.get_by_label("Show buttons").uncheck()
    phone.press_buttons("Close", "Close")
    assert not phone.get_button("Drop").is_visible()
    assert phone.page.evaluate(FIND_DEFECTS_SCRIPT, NO_INSETS) == []


def test_stylesheets_use_no_viewport_units_that_ignore_browser_toolbars():
    styles = "".join(path.read_text() for path in (PROJECT_ROOT / "web" / "page").rglob("*.css"))
    assert re.findall(r"\d(?:vh|vmin|vmax)\b", styles) == []
