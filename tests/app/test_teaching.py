"""What a new player is taught and when: lessons, each mode's introduction, and why a game was lost."""

import pytest

from game.storage.slots import SLOTS
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver
from tests.support.game_helpers import finish_game, get_text_history, is_visible

GOAL_LESSON = "Keep merging twins. Can you grow a watermelon?"
LINE_LESSON = "If a fruit stays above the line, the game ends."


def test_a_first_game_teaches_the_goal_and_then_the_line_and_no_later_game_does():
    tab = AppDriver().play_to_end()
    assert list(dict.fromkeys(get_text_history(tab, "lesson"))) == [GOAL_LESSON, LINE_LESSON]
    assert get_text_history(tab.press_button("Play again").reload_page().play_to_end(), "lesson") == []


def test_the_goal_is_taught_at_the_first_merge_with_a_picture_and_without_stopping_play():
    tab = AppDriver()
    while not tab.game.score:
        assert tab.get_text("lesson") == ""
        tab.drop_fruit().run_until_idle()
    assert (tab.get_text("lesson"), tab.screen) == (GOAL_LESSON, "playing")
    assert tab.dom["lesson-picture"].attributes["data-art"] == "watermelon"
    assert tab.fire_timers().get_text("lesson") == ""


def test_the_line_is_taught_before_any_fruit_is_in_danger_even_after_a_reload():
    tab = AppDriver().drop_fruit(20).run_until_idle().reload_page()
    while tab.get_text("lesson") != LINE_LESSON:
        assert not tab.game.overflow_warnings
        tab.drop_fruit().run_until_idle()
    assert GOAL_LESSON not in get_text_history(tab, "lesson")


@pytest.mark.parametrize(
    ("url", "expected_phrases"),
    [
        ("?mode=arcade", ["Swap (S or ↑)", "meter", "×2 points for 8 drops"]),
        ("?mode=duel", ["the other player gets 50 points"]),
        ("?friend", ["the other player gets 50 points"]),
        ("?daily", ["Only your first try counts"]),
        ("?mode=doubler", ["Doubler"]),
        ("?mode=marathon", ["Marathon"]),
    ],
)
def test_a_mode_explains_itself_until_the_first_drop(url, expected_phrases):
    tab = AppDriver(url=url)
    assert [phrase for phrase in expected_phrases if phrase not in tab.get_text("twist")] == []
    assert not is_visible(tab.drop_fruit().run_ticks(10), "twist")


def test_classic_has_no_introduction_but_a_race_in_classic_has():
    tab = AppDriver()
    assert not is_visible(tab, "twist")
    tab.play_to_end().press_button("Watch", "Race")
    assert tab.get_text("twist").startswith("Race ")
    assert tab.dom["twist-fruit"].attributes["data-art"] == SLOTS["race"].icon_name


def test_a_repeated_daily_is_introduced_as_practice():
    tab = AppDriver(url="?daily").play_to_end().press_button("Play again")
    assert "Practice does not count" in tab.get_text("twist")
    assert "first try" not in tab.get_text("twist")


def test_the_card_says_why_a_game_was_lost_and_still_does_after_a_reload():
    tab = AppDriver().play_to_end()
    assert tab.get_text("loss-reason") == "A fruit stayed above the line"
    assert tab.reload_page().get_text("loss-reason") == "A fruit stayed above the line"


def test_a_game_that_the_player_ends_has_no_loss_reason():
    assert finish_game(AppDriver().drop_fruit(12)).get_text("loss-reason") == ""


@pytest.mark.parametrize(("url", "main_button_id"), [("?daily", "over-share"), ("", "again")])
def test_share_is_the_main_button_only_after_a_counted_daily(url, main_button_id):
    tab = AppDriver(url=url).play_to_end()
    primary_ids = [
        id_ for id_ in ("again", "over-share") if tab.dom[id_].attributes.get("class") == "primary"
    ]
    assert primary_ids == [main_button_id]
    assert tab.get_commands("setFocus")[-1] == [main_button_id]


def test_an_empty_bowl_displays_a_toast_and_the_hint_together():
    tab = AppDriver().send_action("offline-ready")
    assert (bool(tab.get_text("hint")), tab.get_text("toast")) == (True, "Ready to play offline")


def test_under_a_pile_one_message_is_displayed_which_is_the_toast_or_else_the_latest():
    tab = AppDriver().stage_fruit(OVERFLOWING_PILE[:1]).run_until_idle().send_action("offline-ready")
    for element_id in ("cheer", "hint"):
        tab.app.ui.messages.set_message(element_id, "text")
    for expected_id in ("toast", "hint", "cheer"):
        tab.send_storage_event()
        assert [id_ for id_ in ("toast", "hint", "cheer") if tab.get_text(id_)] == [expected_id]
        tab.send_action("clear-message", expected_id)
