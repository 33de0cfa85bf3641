"""The table of rivals in Chromium, by touch: a friend's link, the hidden score, a race and a removal."""

from tests.support.app_driver import create_link
from tests.support.chromium_driver import FIXED_TUESDAY_SCRIPT, PHONE, TUESDAY
from tests.support.rival_factory import play_daily


def test_a_friends_link_is_hidden_raced_ranked_by_its_simulated_score_and_removed(create_driver):
    name = "<b>مريم</b>"
    recording = play_daily(name, TUESDAY, 20)
    driver = create_driver(PHONE, init_script=FIXED_TUESDAY_SCRIPT)

    def tap_buttons(*button_names):
        for button_name in button_names:
            driver.get_button(button_name).tap()
            driver.run_until_idle()

    def read_standings():
        return [
            " ".join(row.split())
            for row in driver.page.locator("#rival-standings li:visible").all_inner_texts()
        ]

    driver.open_page(create_link(recording._replace(score=98_765)))
    tap_buttons("Play on my own", "Menu", "Rivals")
    driver.page.wait_for_selector("#rivals[open]")
    assert read_standings() == [f"{name} Has played"]
    tap_buttons(f"Race \u2068{name}\u2069")
    driver.drag_to(driver.get_page_point(100))
    assert driver.run_until_idle()["ghost"]["drops"] == 1
    tap_buttons("Menu", "New game", "Finish and record it")
    driver.skip_to_result_panel()
    tap_buttons("Menu", "Rivals")
    assert read_standings() == [f"1 {name} {recording.score}", "2 You 0"]
    assert "You won 0, lost 1" in driver.page.inner_text("#rival-summaries")
    tap_buttons(f"Remove \u2068{name}\u2069", "Remove")
    assert driver.page.is_visible("#rival-empty")
