"""The daily game: weekday variants, the counted first try, practice tries, shared links and storage size."""

from datetime import date, timedelta

import pytest

from game.progress.result_recorder import DAILY_REPLAY_RETENTION
from game.replay.recording import create_recording
from game.rules.registry import DAILY_VARIANTS
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import DailyTry
from tests.storage.samples import load_sample_texts
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage, count_characters
from tests.support.game_helpers import finish_game, get_pile_state, simulate_recording

MONDAY = date(2027, 1, 4)


def read_daily_result(tab, seed=20270104):
    """Return the score and the medal of the counted try for the daily `seed`, or None if it has none."""
    daily_try = tab.session.store.read_record(f"daily:{seed}", DailyTry)
    return daily_try and DailyTry(daily_try.score, daily_try.medal)


@pytest.fixture(scope="module")
def replay_link():
    return create_link(create_recording(finish_game(AppDriver(url="?daily").drop_fruit(12)).game))


def test_each_weekday_has_its_own_rules_and_its_game_resumes_and_replays_exactly():
    for weekday, variant in enumerate(DAILY_VARIANTS):
        tab = AppDriver(url="?daily", current_date=MONDAY + timedelta(weekday)).drop_fruit(3)
        tab = finish_game(tab.reload_page().drop_fruit(3))
        assert tab.game.rules == variant
        assert get_pile_state(simulate_recording(create_recording(tab.game))) == get_pile_state(tab.game)
    assert len({variant.mode for variant in DAILY_VARIANTS}) == 7


def test_the_first_try_counts_from_its_first_drop_even_if_it_is_abandoned():
    tab = AppDriver(url="?daily").send_action("new-game")
    assert tab.autosave.record.is_practice is False
    assert read_daily_result(tab) is None
    assert tab.get_state()["streak"] == 0
    tab = tab.drop_fruit().reload_page()
    assert tab.autosave.record.is_practice is False
    assert read_daily_result(tab) == DailyTry(0)
    assert tab.get_state()["streak"] == 1
    tab.send_action("new-game").press_button("Start the new game")
    assert tab.get_text("title").startswith("Practice")
    assert tab.drop_fruit(15).reload_page().autosave.record.is_practice is True
    assert read_daily_result(tab) == DailyTry(0)


def test_the_first_try_wins_the_medal_and_a_better_second_try_changes_nothing():
    tab = AppDriver(url="?daily")
    tab.game.score = tab.game.rules.medal_scores[1]
    expected_result = DailyTry(finish_game(tab.drop_fruit(9)).game.score, 2)
    assert read_daily_result(tab) == expected_result
    tab.press_button("Play again").game.score = 99_999
    assert finish_game(tab.drop_fruit(9)).get_text("verdict") == "Practice does not count"
    assert (read_daily_result(tab), len(tab.session.store.list_keys("result:"))) == (expected_result, 1)


def test_a_past_daily_is_practice_and_changes_neither_todays_try_nor_the_streak():
    tab = AppDriver(url="?daily").drop_fruit(3)
    finish_game(tab.press_button("Menu", "Calendar").activate_control(tab.dom["date-3"]).drop_fruit(9))
    assert tab.game.rules == DAILY_VARIANTS[6]
    assert tab.game.config.seed == 20270103
    assert read_daily_result(tab, 20270103) is None
    assert (tab.get_state()["streak"], tab.press_button("Play again").game.config.seed) == (1, 20270103)
    assert tab.open_second_tab("?daily").game.drop_count == 3
    assert tab.open_second_tab("?daily").autosave.record.is_practice is False


@pytest.mark.parametrize(("button_name", "has_ghost"), [("Race", True), ("Play on my own", False)])
@pytest.mark.parametrize("drop_count", [0, 2])
def test_a_link_to_todays_daily_hides_the_replay_and_starts_the_counted_try(
    replay_link, button_name, has_ghost, drop_count
):
    store = AppDriver(url="?daily").drop_fruit(drop_count).run_until_idle().store
    tab = AppDriver(store, replay_link).run_until_idle()
    assert tab.prompt_key == "ask.daily_link"
    assert tab.screen == "paused"
    assert (tab.get_state()["ghost"] or {}).get("drops", 0) == 0
    tab = finish_game(tab.press_button(button_name).drop_fruit(6).reload_page().drop_fruit(6))
    assert tab.autosave.record.is_practice is False
    assert tab.game.drop_count == 12 + drop_count
    assert bool(tab.get_state()["ghost"]) == has_ghost
    assert read_daily_result(tab).score == tab.game.score


def test_racing_after_watching_the_replay_is_still_the_counted_try(replay_link):
    tab = AppDriver(url=replay_link).press_button("Watch their game first").watch_to_end()
    tab.press_button("Race").drop_fruit()
    assert tab.url == "?daily=20270104"
    assert tab.get_state()["streak"] == 1
    assert tab.get_state()["ghost"]


def test_after_the_counted_try_or_on_another_date_a_daily_link_is_a_replay_whose_race_does_not_count(
    replay_link,
):
    for tab in (
        finish_game(AppDriver(url="?daily").drop_fruit(2)),
        AppDriver(current_date=MONDAY + timedelta(1)),
    ):
        before = read_daily_result(tab)
        assert tab.follow_link(replay_link).screen == "replay"
        assert read_daily_result(finish_game(tab.press_button("Race").drop_fruit(15))) == before


def test_a_daily_saved_by_the_first_release_resumes_with_classic_rules_and_counts():
    tab = AppDriver(FakeStorage(load_sample_texts()), "?daily")
    before = read_daily_result(tab, tab.game.config.seed).score
    assert (tab.game.rules.mode, tab.game.rules.version, tab.get_state()["streak"]) == ("classic", 1, 1)
    assert tab.drop_fruit(20).autosave.record.is_practice is False
    assert read_daily_result(tab, tab.game.config.seed).score > before


def test_three_years_of_daily_records_take_under_100_000_characters():
    tab = AppDriver(url="?daily").play_to_end()
    assert "replay" in tab.store.texts[f"{STORAGE_PREFIX}daily:20270104"]
    finish_game(AppDriver(tab.store, "?daily", MONDAY + DAILY_REPLAY_RETENTION).drop_fruit())
    text = tab.store.texts[f"{STORAGE_PREFIX}daily:20270104"]
    dates = [MONDAY - timedelta(day_offset) for day_offset in range(3 * 365)]
    daily_texts = {f"{STORAGE_PREFIX}daily:{day:%Y%m%d}": text for day in dates}
    assert count_characters(daily_texts) < 100_000
    assert AppDriver(FakeStorage(daily_texts)).get_state()["streak"] == 3 * 365
