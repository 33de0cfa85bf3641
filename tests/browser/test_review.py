"""A review by real input: from a replay to a missed chance, an attempt at it, and back with the history."""

from game.replay.codec import format_link_fragment
from tests.support.chromium_driver import PHONE
from tests.support.review_factory import create_reviewable_recording


def test_a_missed_chance_is_found_by_touch_and_back_returns_to_the_replay(create_driver):
    driver = create_driver(PHONE)
    driver.open_page("#" + format_link_fragment(create_reviewable_recording()))
    driver.get_button("Review").tap()
    driver.wait_until("s.review")
    review = driver.run_until_idle()["review"]
    assert review["done"]
    assert driver.page.url.endswith("&review")

    chance = review["missed"][-1]
    driver.get_button(f"Missed chance at drop {chance['drop'] + 1}").tap()
    state = driver.run_until_idle()
    assert state["opponent"]["score"] - state["score"] == chance["gain"]

    driver.get_button("Try it").tap()
    driver.wait_until("s.practice")
    driver.wait_for_frames()
    driver.drag_to(driver.get_page_point(chance["x"]))
    assert driver.run_until_idle()["screen"] == "over"
    assert driver.page.inner_text("#attempt-headline") == "You found it!"

    driver.page.go_back()
    assert driver.wait_until("s.opponent")["review"] == review
    driver.page.keyboard.press("Escape")
    assert driver.wait_until("!s.review")["screen"] == "replay"
