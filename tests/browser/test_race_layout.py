"""A race on a phone: the size of the player's bowl, the ghost's position and status, and pointer mapping."""

import pytest

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording
from tests.support.chromium_driver import PHONE

PIXEL_RATIO = 1
FIND_ILLEGIBLE_STATUS_SCRIPT = """() => {
    document.getElementById("lead").textContent = "Pierdes por 12.345";
    document.getElementById("ghost-score").textContent = "12.345";
    const card = document.getElementById("race-status").getBoundingClientRect();
    return [...document.querySelectorAll("#race-status > *")].filter((element) => {
        const range = new Range();
        range.selectNodeContents(element);
        const [text, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
        return parseFloat(getComputedStyle(element).fontSize) < 12
            || text.left < Math.max(0, card.left) || text.right > Math.min(innerWidth, card.right)
            || text.width > box.width + 1 || text.height > box.height + 3;
    }).map((element) => element.textContent);
}"""


@pytest.mark.parametrize(
    ("width", "height", "min_size_fraction"), [(390, 844, 0.9), (390, 664, 0.83), (320, 568, 0.83)]
)
def test_race_on_a_phone_keeps_most_of_the_bowl_and_a_legible_spanish_status(
    create_driver, finished_game, width, height, min_size_fraction
):
    def get_box(selector):
        return driver.page.locator(selector).bounding_box()

    driver = create_driver(PHONE, viewport={"width": width, "height": height}, locale="es")
    driver.open_page()
    solo_width = get_box("#board")["width"]
    driver.follow_link(format_link_fragment(create_recording(finished_game)))
    driver.click_action("race")
    driver.wait_until("s.ghost")
    driver.wait_for_frames(3)
    board, ghost = get_box("#board"), get_box("#ghost")
    assert board["width"] >= min_size_fraction * solo_width
    assert get_box("#stage")["y"] - 1 <= ghost["y"] <= board["y"] - ghost["height"] + 1
    driver.drag_to(driver.get_page_point(300))
    assert driver.run_until_idle()["fruit"][0]["x"] == pytest.approx(300, abs=3)
    assert driver.page.evaluate(FIND_ILLEGIBLE_STATUS_SCRIPT) == []
