"""Dialogs at the default and a large font: text size, reachable controls, and a third featured game."""

import pytest

from tests.browser.test_layout import FIND_DEFECTS_SCRIPT, NO_INSETS
from tests.support.chromium_driver import PHONE, visit_menu_dialogs

VIEWPORT_SIZES = (320, 568), (390, 664), (844, 390), (1280, 720)
FIND_UNREADABLE_SCRIPT = """(minFontSize) => {
    const dialog = document.querySelector("dialog[open]");
    const defects = [];
    const getName = (element) => element.id || element.dataset.text || element.outerHTML.slice(0, 60);
    const elements = [dialog, ...dialog.querySelectorAll("*")].filter(
        (element) => element.checkVisibility({opacityProperty: true}) && !element.closest("#toast"),
    );
    for (const element of elements) {
        const hasText = [...element.childNodes].some((node) => node.data?.trim());
        // Seven columns fit a phone only if their headings stop growing. Pictures have a fixed size.
        const minSize = element.closest("#weekdays, .picture") ? 12 : minFontSize;
        if (hasText && parseFloat(getComputedStyle(element).fontSize) < minSize)
            defects.push(`${getName(element)} has text under ${minSize} px`);
        if (element.matches("dialog, .tab-panel, button") && element.scrollWidth > element.clientWidth + 1)
            defects.push(`${getName(element)} overflows horizontally`);
        if (!element.matches("button:enabled, input, select, a")) continue;
        element.scrollIntoView({block: "center"});
        const {left, top, width, height} = element.getBoundingClientRect();
        if (!element.contains(document.elementFromPoint(left + width / 2, top + height / 2)))
            defects.push(`${getName(element)} is unreachable`);
    }
    for (const element of elements) element.scrollTop = 0;
    return defects;
}"""


@pytest.mark.parametrize("font_size", [16, 32])
def test_dialog_text_follows_the_default_font_and_every_control_is_reachable(
    create_driver, populated_storage, font_size
):
    """Spanish has the longest text."""
    driver = create_driver(PHONE, stored_records=populated_storage, reduced_motion="reduce", locale="es")
    driver.cdp.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    driver.open_page()
    defects = []
    for dialog_name in visit_menu_dialogs(driver):
        for width, height in VIEWPORT_SIZES:
            driver.page.set_viewport_size({"width": width, "height": height})
            new_defects = driver.page.evaluate(FIND_UNREADABLE_SCRIPT, 0.75 * font_size)
            defects += [f"{dialog_name} {width}x{height}: {defect}" for defect in new_defects]
    assert not defects, "\n".join(defects)


def test_menu_fits_a_third_featured_game_without_scrolling(create_driver, populated_storage):
    driver = create_driver(PHONE, stored_records=populated_storage, reduced_motion="reduce")
    driver.open_page()
    driver.click_action("open:menu")
    driver.page.locator("#play-classic").evaluate("(tile) => tile.parentNode.append(tile.cloneNode(true))")
    for size in ((568, 320), (375, 600), *VIEWPORT_SIZES):
        driver.resize_viewport(*size)
        assert driver.page.evaluate(FIND_DEFECTS_SCRIPT, NO_INSETS) == [], size
