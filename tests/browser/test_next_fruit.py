"""The coming fruit: the order of Arcade's queue, and the numbers on Next and the tier chart."""

import pytest

from tests.support.chromium_driver import DESKTOP, PHONE

QUEUE_IDS = ("next", "upcoming-1", "upcoming-2")
GET_BADGE_SCRIPT = "(element) => getComputedStyle(element, '::after').content"


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_arcade_queue_is_one_row_in_the_order_that_the_fruit_come(create_driver, device):
    driver = create_driver(device)
    queue_tiers = driver.open_page("?mode=arcade")["queue"]
    previews = [driver.page.locator(f"#{element_id}") for element_id in QUEUE_IDS]
    assert [int(preview.get_attribute("data-number")) - 1 for preview in previews] == queue_tiers
    boxes = [preview.bounding_box() for preview in previews]
    assert [box["x"] for box in boxes] == sorted({box["x"] for box in boxes})
    centre_ys = [box["y"] + box["height"] / 2 for box in boxes]
    assert max(centre_ys) - min(centre_ys) < 1


def test_numbers_setting_labels_next_and_the_tier_chart(desktop):
    next_tier = desktop.open_page()["next"]
    previews = [desktop.page.locator(selector) for selector in ("#next", "#tier-step-10-art")]
    assert [preview.evaluate(GET_BADGE_SCRIPT) for preview in previews] == ["none", "none"]
    desktop.press_buttons("Menu", "Settings")
    desktop.page.get_by_label("Numbers on fruit").click()
    badges = [preview.evaluate(GET_BADGE_SCRIPT).split('"')[1] for preview in previews]
    assert badges == [str(next_tier + 1), "11"]
