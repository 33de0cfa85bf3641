"""The daily's UI: the variant description, medals, the calendar and the share text."""

from datetime import date, timedelta

import pytest

from game.rules.registry import DAILY_VARIANTS, LATEST_RULES
from game.storage.record_types import DailyTry
from tests.support.app_driver import AppDriver
from tests.support.fake_dom import ENGLISH_STRINGS, render_text
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_text_history, is_visible

MONDAY = date(2027, 1, 4)
BRONZE, SILVER, GOLD = LATEST_RULES[DAILY_VARIANTS[0].mode].medal_scores
PAST_DAILY_TRIES = {
    "daily:20270103": DailyTry(900, 3),
    "daily:20270102": DailyTry(9),
    "daily:20261230": DailyTry(5),
}


def play_daily_to_score(score, store=None):
    """Open today's daily with `score - 1` points, and play until the first merge reaches `score`."""
    tab = AppDriver(store, "?daily")
    if tab.screen == "over":
        tab.press_button("Play again")
    tab.game.score = score - 1
    tab.autosave.save_game()
    tab = tab.restart_browser()
    while tab.game.score < score:
        assert tab.drop_fruit().run_until_idle().screen == "playing"
    return tab


@pytest.mark.parametrize("weekday", range(7))
def test_the_variant_description_and_medal_scores_are_displayed_until_the_first_drop(weekday):
    tab = AppDriver(url="?daily", current_date=MONDAY + timedelta(weekday))
    rules = tab.game.rules
    name, description = ENGLISH_STRINGS[f"slot.{rules.mode}"], ENGLISH_STRINGS[f"twist.{rules.mode}"]
    expected_text = " ".join(
        [name, description, "Only your first try counts", *map(render_text, rules.medal_scores)]
    )
    assert tab.get_text("twist") == expected_text
    assert tab.dom["twist-picture"].attributes["data-prop"] == rules.mode
    assert not is_visible(tab.drop_fruit().run_ticks(10), "twist")


def test_winning_a_medal_is_celebrated_and_the_next_medal_becomes_the_target():
    assert AppDriver(url="?daily").get_text("aim-score") == render_text(BRONZE)
    tab = play_daily_to_score(BRONZE)
    assert (get_text_history(tab, "cheer"), tab.get_text("aim-score")) == (["Bronze!"], render_text(SILVER))
    assert finish_game(tab).get_text("day-text") == f"Bronze · {SILVER - tab.game.score} more for Silver"
    assert "Bronze" in render_text(tab.get_commands("announceText")[-1][0])


def test_a_practice_game_wins_no_medal_and_is_shared_as_practice():
    tab = play_daily_to_score(GOLD, FakeStorage.from_records({"daily:20270104": DailyTry(5)}))
    assert (get_text_history(tab, "cheer"), finish_game(tab).get_text("day-text")) == ([], "")
    assert "practice" in tab.press_button("Share").share_data[1]


def test_the_share_text_has_a_title_line_a_result_line_and_a_recap_line():
    tab = play_daily_to_score(SILVER, FakeStorage.from_records(PAST_DAILY_TRIES))
    finish_game(tab).press_button("Share")
    title_line, result_line, recap_line = tab.share_data[1].split("\n")
    assert title_line == f"Melon Drop · 2027-01-04 · {ENGLISH_STRINGS[f'slot.{DAILY_VARIANTS[0].mode}']}"
    assert result_line == f"🥈 {tab.game.score:,} · 🔥 3"
    assert recap_line[-1] == "✋"


def test_the_calendar_displays_medals_the_streak_and_the_next_variant():
    tab = AppDriver(FakeStorage.from_records(PAST_DAILY_TRIES)).press_button("Menu", "Calendar")
    medals = [tab.dom[f"date-{day}-medal"].attributes["data-medal"] for day in (1, 2, 3, 4)]
    assert (tab.get_text("month"), medals) == ("January 2027", ["", "0", "3", ""])
    assert tab.dom["days"].attributes["data-from"] == "4"  # the month starts on a Friday
    next_variant_name = ENGLISH_STRINGS["slot.narrow"]
    assert tab.get_text("calendar-notes").startswith("Streak: 2 Next, at midnight: " + next_variant_name)
    date_buttons = [name for name in tab.button_names if name.startswith("2027")]
    assert len(date_buttons) == 4
    assert date_buttons[2] == f"2027-01-03 · {ENGLISH_STRINGS['slot.giants']} · 900 · Gold"


def test_the_calendar_navigates_to_past_months_but_not_to_future_months():
    tab = AppDriver(current_date=date(2028, 3, 31))
    tab.press_button("Menu", "Calendar", "Month after", "Month before")
    assert tab.get_text("month") == "February 2028"
    assert is_visible(tab, "date-29")
    assert not is_visible(tab, "date-30")
    assert tab.press_button("Month before", "Month before", "Month after").get_text("month") == "January 2028"


def test_a_past_date_opens_as_practice_and_today_opens_as_the_counted_try():
    tab = AppDriver().press_button("Menu", "Calendar", "Month before")
    tab.activate_control(tab.dom["date-25"])
    assert (tab.game.config.seed, tab.autosave.record.is_practice, tab.dialog) == (20261225, True, None)
    tab.press_button("Menu", "Calendar").activate_control(tab.dom["date-4"])
    assert (tab.game.config.seed, tab.autosave.record.is_practice) == (20270104, False)
    assert finish_game(tab.drop_fruit()).activate_control(tab.dom["day-result"]).dialog == "calendar"
