"""Dailies with a seeded pile or an arena: the changeover, the card, and saves, links, races and practice."""

from datetime import date, timedelta

import pytest

from game.replay.recording import create_recording
from game.rules.daily import FIRST_LAYOUT_DATE, get_daily_config
from game.rules.registry import DAILY_VARIANTS
from game.storage.record_types import DailyTry
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game, get_pile_state, simulate_recording

LAST_PLAIN_DATE = FIRST_LAYOUT_DATE - timedelta(1)
ARENA_DATE = date(2027, 2, 7)  # `giants`, with a round floor and bumpers
LAYOUT_DATES = [FIRST_LAYOUT_DATE, ARENA_DATE]


@pytest.mark.parametrize("day", LAYOUT_DATES, ids=str)
def test_a_reload_a_link_a_race_a_rewind_and_a_later_try_keep_the_dates_layout(day):
    config = get_daily_config(day)
    tab = AppDriver(url="?daily", current_date=day).drop_fruit(4)
    tab = finish_game(tab.reload_page().drop_fruit(6)).finish_tasks()
    recording = create_recording(tab.game)
    assert (tab.game.config, tab.game.drop_count) == (config, 10)
    assert get_pile_state(simulate_recording(recording)) == get_pile_state(tab.game)
    friend = AppDriver(url=create_link(recording), current_date=day).press_button("Race").drop_fruit()
    assert (friend.game.config, friend.autosave.record.is_counted_daily) == (config, True)
    late_friend = AppDriver(url=create_link(recording), current_date=day + timedelta(7)).watch_to_end()
    assert late_friend.get_text("verdict") == "Checked, drop by drop"
    assert late_friend.press_button("Race").drop_fruit().reload_page().game.config == config
    rewound = tab.open_second_tab(tab.url).send_action("rewind").finish_tasks().drop_fruit().reload_page()
    assert (rewound.game.config, rewound.autosave.record.is_practice) == (config, True)
    assert AppDriver(url="?daily", current_date=day).game.config == config


@pytest.mark.parametrize("day", LAYOUT_DATES, ids=str)
def test_the_card_the_stored_medal_and_the_calendar_use_the_layouts_medal_scores(day):
    tab = AppDriver(url="?daily", current_date=day)
    medal_scores = get_daily_config(day).rules.medal_scores
    assert medal_scores != DAILY_VARIANTS[day.weekday()].medal_scores
    assert tab.get_text("twist").endswith(" ".join(map(render_text, medal_scores)))
    tab.game.score = medal_scores[2]
    finish_game(tab.drop_fruit())
    assert tab.session.store.read_record(f"daily:{day:%Y%m%d}", DailyTry).medal == 3
    tab = finish_game(AppDriver(tab.store, "?daily", day + timedelta(7)).drop_fruit())
    tab = AppDriver(tab.store, current_date=day + timedelta(7)).press_button("Menu", "Calendar")
    assert tab.dom[f"date-{day.day}-medal"].attributes["data-medal"] == "3"
    assert tab.activate_control(tab.dom[f"date-{day.day}"]).game.config == get_daily_config(day)


def test_the_card_names_the_floor_and_each_kind_of_obstacle_once():
    card_text = AppDriver(url="?daily", current_date=ARENA_DATE).get_text("twist")
    assert "Arena: round floor · bumpers Only your first try counts" in card_text
    assert "Arena" not in AppDriver(url="?daily", current_date=ARENA_DATE - timedelta(7)).get_text("twist")


@pytest.mark.parametrize(
    ("day_offset", "expected_alignment"),
    [(-7, "center"), (0, "top"), (1, "center"), (2, "top"), (4, "bottom")],
)
def test_the_card_is_aligned_away_from_a_seeded_pile_a_floor_or_obstacles(day_offset, expected_alignment):
    tab = AppDriver(url="?daily", current_date=FIRST_LAYOUT_DATE + timedelta(day_offset))
    assert tab.dom["twist"].attributes["data-align"] == expected_alignment


def test_the_calendar_practises_each_monday_with_its_own_pile():
    piles = []
    for button_names, day_of_month in (["Month before"], 25), ([], 1), ([], 8):
        tab = AppDriver(current_date=date(2027, 2, 20)).press_button("Menu", "Calendar", *button_names)
        tab.activate_control(tab.dom[f"date-{day_of_month}"])
        piles.append(tuple((fruit["tier"], fruit["x"], fruit["y"]) for fruit in tab.get_state()["fruit"]))
    assert piles[0] == tuple(fruit[:3] for fruit in DAILY_VARIANTS[0].initial_fruit)
    assert len(set(piles)) == 3


def test_at_the_changeover_midnight_an_unstarted_daily_gets_the_seeded_pile():
    tab = AppDriver(url="?daily", current_date=LAST_PLAIN_DATE)
    tab.current_date = FIRST_LAYOUT_DATE
    assert tab.fire_timers().game.config == get_daily_config(FIRST_LAYOUT_DATE)


def test_at_the_changeover_midnight_a_started_daily_keeps_its_rules_and_extends_the_streak():
    tab = AppDriver(url="?daily", current_date=LAST_PLAIN_DATE).drop_fruit(3)
    tab.current_date = FIRST_LAYOUT_DATE
    tab = finish_game(tab.fire_timers().reload_page().drop_fruit(3))
    assert (tab.game.rules, tab.game.drop_count) == (DAILY_VARIANTS[6], 6)
    tab = tab.open_second_tab("?daily").drop_fruit()
    assert (tab.game.config, tab.get_state()["streak"]) == (get_daily_config(FIRST_LAYOUT_DATE), 2)
