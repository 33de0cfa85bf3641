"""The one counted try of each daily: it cannot be previewed, practised or lost, and its result reopens."""

from datetime import date, timedelta

import pytest

from game.replay.recording import Recording
from game.rules.daily import get_daily_config
from game.storage.record_types import DailyTry
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import (
    finish_by_menu,
    finish_game,
    get_link,
    get_pile_state,
    import_file,
    read_statistic,
    read_top_scores,
)

MONDAY = date(2027, 1, 4)
SUNDAY, TUESDAY = MONDAY - timedelta(1), MONDAY + timedelta(1)


@pytest.fixture(scope="module")
def monday_link():
    return get_link(finish_game(AppDriver(url="?daily").drop_fruit(12)))


def open_calendar_date(tab, day):
    return tab.press_button("Menu", "Calendar").activate_control(tab.dom[f"date-{day.day}"])


@pytest.mark.parametrize("is_timer_due", [False, True])
def test_pressing_race_after_midnight_races_the_links_date_as_practice(monday_link, is_timer_due):
    tab = AppDriver(url=monday_link)
    tab.current_date = TUESDAY
    if is_timer_due:
        assert "a race is practice" in tab.fire_timers().get_text("ask-body")
    tab = tab.press_button("Race").drop_fruit().run_until_idle().reload_page().run_until_idle()
    state = tab.get_state()
    assert state["mode"] == "orchard"
    assert state["drops"] == 1
    assert state["ghost"]["drops"] == 1
    assert state["practice"] is True
    assert tab.toast_keys == []
    assert tab.open_second_tab("?daily").get_state()["practice"] is False
    assert state["streak"] == 0


def test_pressing_play_on_my_own_after_midnight_opens_the_new_dates_counted_try(monday_link):
    tab = AppDriver(url=monday_link)
    tab.current_date = TUESDAY
    tab.press_button("Play on my own").drop_fruit()
    assert tab.reload_page().get_text("title") == "Daily · 2027-01-05"


@pytest.mark.parametrize("is_challenge", [False, True])
def test_a_link_to_tomorrows_daily_reveals_no_fruit_stays_in_the_url_and_opens_at_midnight(
    monday_link, is_challenge
):
    url = create_link(Recording(get_daily_config(MONDAY), 77)) if is_challenge else monday_link
    tab = AppDriver(url=url, current_date=SUNDAY).run_until_idle().reload_page()
    prompt_text = tab.get_text("ask-body")
    assert prompt_text.startswith("This is tomorrow's daily (2027-01-04). It opens here at midnight")
    assert (tab.get_state()["mode"], tab.get_state()["fruit"], tab.url) == ("classic", [], url)
    tab.current_date = MONDAY
    tab.fire_timers()
    assert tab.prompt_key == (None if is_challenge else "ask.daily_link")
    tab = tab if is_challenge else tab.press_button("Race")
    assert (tab.drop_fruit().get_text("title"), tab.get_state()["streak"]) == ("Daily · 2027-01-04", 1)


def test_a_link_to_a_daily_after_tomorrow_shows_its_date(monday_link):
    tab = AppDriver(current_date=MONDAY - timedelta(2)).paste_link(monday_link)
    assert tab.get_text("ask-body")[:35] == "This daily opens here on 2027-01-04"
    assert tab.press_button("Cancel").dialog == "paste"


@pytest.mark.parametrize("drop_count", [0, 3])
@pytest.mark.parametrize("day", [MONDAY, TUESDAY])
def test_play_from_here_is_unavailable_in_a_daily_replay_until_the_counted_try_ends(
    monday_link, drop_count, day
):
    tab = AppDriver(url="?daily").drop_fruit(drop_count).run_until_idle()
    tab.current_date = day if drop_count else MONDAY  # a try that has started stays pending after midnight
    tab.follow_link(monday_link).press_button("Watch their game first")
    tab.send_action("seek", "5").finish_tasks()
    assert ("Play from here" in tab.button_names, tab.send_action("continue-replay").screen) == (
        False,
        "replay",
    )
    finish_game(tab.press_button("Race").drop_fruit())
    tab.follow_link(monday_link).send_action("seek", "5").finish_tasks()
    assert tab.press_button("Play from here").get_state()["practice"]


def test_a_practised_date_has_no_counted_try_when_the_clock_moves_back_to_it():
    tab = open_calendar_date(AppDriver(current_date=TUESDAY), MONDAY).drop_fruit(3)
    tab.current_date = MONDAY
    tab = finish_game(tab.open_second_tab("?daily").drop_fruit(12))
    assert (tab.get_text("verdict"), tab.get_state()["streak"]) == ("Practice does not count", 0)


def test_a_try_started_before_the_date_moves_back_can_be_raced_and_counts(monday_link):
    tab = AppDriver(url="?daily").drop_fruit(3).run_until_idle()
    tab.current_date = SUNDAY
    tab = finish_game(tab.follow_link(monday_link).press_button("Race").drop_fruit(9))
    assert read_top_scores(tab, "daily-orchard") == [tab.game.score]


@pytest.mark.parametrize("entry_point", ["race", "challenge", "again"])
def test_every_try_after_the_first_is_practice_and_changes_no_statistic(monday_link, entry_point):
    tab = finish_game(AppDriver(url="?daily").drop_fruit(5))
    score = tab.game.score
    if entry_point == "again":
        tab.press_button("Play again")
    elif entry_point == "race":
        tab.follow_link(monday_link).press_button("Race")
    else:
        tab.follow_link(create_link(Recording(get_daily_config(MONDAY), 7)))
    finish_game(tab.drop_fruit(20).reload_page().drop_fruit())
    tab = tab.open_second_tab()
    assert [read_statistic(tab, name) for name in ("games", "drops")] == [1, 5]
    assert read_top_scores(tab, "challenge-orchard") == []
    assert tab.open_second_tab("?daily").game.score == score


@pytest.mark.parametrize("button_name", ["Finish and record it", "Start the new game"])
def test_new_game_during_the_counted_try_warns_that_the_score_is_final_and_records_a_result(button_name):
    tab = AppDriver(url="?daily").drop_fruit(12).run_until_idle().press_button("Menu", "New game")
    score = tab.game.score
    assert f"fixes the day's score at {score}, and every later try is practice" in tab.get_text("ask-body")
    result_tab = tab.press_button(button_name).open_second_tab("?daily")
    assert (result_tab.get_text("final"), "Watch" in result_tab.button_names) == (str(score), True)


@pytest.mark.parametrize(
    "dismiss", [AppDriver.press_back, lambda tab: tab.press_key("Escape")], ids=["back", "escape"]
)
@pytest.mark.parametrize("drop_count", [0, 2])
def test_dismissing_the_daily_link_prompt_attaches_no_ghost(monday_link, dismiss, drop_count):
    store = AppDriver(url="?daily").drop_fruit(drop_count).run_until_idle().store
    tab = dismiss(AppDriver(store, monday_link))
    assert tab.dialog is None
    assert tab.get_state()["ghost"] is None
    assert tab.drop_fruit().reload_page().get_state()["ghost"] is None


def test_the_daily_link_prompt_reopens_after_a_restart_and_keeps_the_current_game(monday_link):
    tab = AppDriver(url="?mode=doubler").drop_fruit(2).run_until_idle().follow_link(monday_link)
    assert tab.restart_browser().prompt_key == "ask.daily_link"
    assert (tab.press_key("Escape").url, tab.game.drop_count) == ("?mode=doubler", 2)


@pytest.mark.parametrize(
    "reopen",
    [
        lambda tab: tab.press_button("Menu", "Daily"),
        lambda tab: open_calendar_date(tab, MONDAY),
        lambda tab: tab.open_second_tab("?daily"),
        AppDriver.open_second_tab,
    ],
    ids=["menu", "calendar", "daily URL", "base URL"],
)
def test_the_result_and_its_share_text_reopen_after_leaving_the_result_panel(reopen):
    tab = finish_game(AppDriver(url="?daily").drop_fruit(12))
    result_text, final_pile = tab.get_text("result"), get_pile_state(tab.game)
    share_data = tab.press_button("Share").share_data
    tab = reopen(finish_game(tab.press_button("Close", "Play again").drop_fruit(20)))
    for current_tab in (tab, tab.reload_page()):
        assert current_tab.get_text("result") == result_text
        assert get_pile_state(current_tab.game) == final_pile
        assert current_tab.press_button("Share").share_data == share_data
    assert tab.press_button("Close", "Play again").get_text("title") == "Practice · Daily · 2027-01-04"


def test_an_earlier_dates_result_opens_from_the_calendar_and_on_another_device():
    tab = finish_game(AppDriver(url="?daily").drop_fruit(12))
    final_pile, share_data = get_pile_state(tab.game), tab.press_button("Share").share_data
    tab = finish_game(AppDriver(tab.store, "?daily", TUESDAY).drop_fruit(3))
    for current_tab in (
        tab,
        import_file(AppDriver(current_date=TUESDAY), tab.export_backup()).press_button("OK"),
    ):
        current_tab = open_calendar_date(current_tab, MONDAY).reload_page().finish_tasks()
        assert get_pile_state(current_tab.game) == final_pile
        assert current_tab.press_button("Share").share_data == share_data
        current_tab.press_button("Close", "Play again")
        assert current_tab.get_text("title") == "Practice · Daily · 2027-01-04"


def test_a_result_without_a_replay_is_shared_as_a_challenge():
    tab = AppDriver(FakeStorage.from_records({"daily:20270104": DailyTry(470, 2, 7)}), "?daily")
    assert (tab.get_text("final"), {"Watch", "Rewind"} & set(tab.button_names)) == ("470", set())
    url, message = tab.press_button("Share").share_data
    assert "🥈 470" in message
    assert AppDriver().paste_link(url).get_text("title") == "Daily · 2027-01-04"


@pytest.mark.parametrize("url", ["?daily", "?mode=classic"])
def test_the_base_url_opens_an_unfinished_game_and_not_an_empty_practice_game(url):
    tab = AppDriver(url=url).drop_fruit(3).run_until_idle()
    finish_game(open_calendar_date(tab, SUNDAY).drop_fruit(2))
    state = tab.open_second_tab().get_state()
    assert (state["drops"], state["practice"], state["screen"]) == (3, False, "playing")


def test_the_base_url_opens_an_unfinished_classic_game_once_the_daily_is_over():
    tab = AppDriver().drop_fruit(3).run_until_idle()
    tab = finish_game(tab.press_button("Menu", "Daily").drop_fruit(2)).open_second_tab()
    assert (tab.get_state()["mode"], tab.game.drop_count) == ("classic", 3)


def test_the_calendar_opens_yesterdays_unfinished_try():
    tab = AppDriver(url="?daily").drop_fruit(3).run_until_idle().press_button("Menu", "Classic")
    tab.current_date = TUESDAY
    state = open_calendar_date(tab, MONDAY).get_state()
    assert (state["drops"], state["practice"], state["screen"]) == (3, False, "playing")


@pytest.mark.parametrize("entry_point", ["menu", "import"])
def test_a_try_replaced_by_the_next_daily_is_recorded_and_an_earlier_export_cannot_resume_it(entry_point):
    tab = AppDriver(url="?daily").drop_fruit(4).run_until_idle()
    export, score = tab.export_backup(), tab.drop_fruit(10).run_until_idle().game.score
    tab.current_date = TUESDAY
    if entry_point == "menu":
        tab.press_button("Menu", "Daily", "Start the new game")
    else:
        tuesday_export = AppDriver(url="?daily", current_date=TUESDAY).drop_fruit().export_backup()
        tab.select_import_file(tuesday_export).change_field("option-game:daily-box", True)
        tab.press_button("Import", "OK").press_button("Resume")
    assert "Already finished" in import_file(tab, export).get_text("ask-body")
    assert open_calendar_date(tab.press_button("OK"), MONDAY).get_text("final") == str(score)
    assert tab.game.drop_count == 14


def test_a_second_tab_on_the_unstarted_daily_gets_the_result_and_not_a_second_try():
    first_tab = AppDriver(url="?daily")
    second_tab = first_tab.open_second_tab("?daily")
    finish_by_menu(first_tab.drop_fruit(12))
    assert second_tab.drop_fruit().press_button("OK").get_text("final") == str(first_tab.game.score)


@pytest.mark.parametrize("is_remote_finished", [False, True])
@pytest.mark.parametrize("is_local_finished", [False, True])
def test_an_imported_try_does_not_replace_the_local_try(is_local_finished, is_remote_finished):
    local_tab = AppDriver(url="?daily").drop_fruit(5).run_until_idle()
    remote_tab = AppDriver(url="?daily").drop_fruit(25).run_until_idle()
    export = (finish_game(remote_tab) if is_remote_finished else remote_tab).export_backup()
    if is_local_finished:
        finish_game(local_tab)
    tab = import_file(local_tab, export).open_second_tab("?daily")
    tab = tab if is_local_finished else finish_game(tab)
    assert (tab.get_state()["practice"], tab.get_state()["best"]) == (False, local_tab.game.score)
    assert read_top_scores(tab, "daily-orchard") == [local_tab.game.score] != [remote_tab.game.score]


def test_one_skipped_date_keeps_the_streak_and_is_marked_in_the_calendar():
    history = FakeStorage.from_records({f"daily:2027010{day}": DailyTry(9) for day in (1, 2)})
    tab = AppDriver(history, "?daily")
    assert (tab.get_state()["streak"], tab.drop_fruit().get_state()["streak"]) == (2, 3)
    tab.press_button("Menu", "Calendar")
    forgiven_flags = ["data-forgiven" in tab.dom[f"date-{day}-medal"].attributes for day in (2, 3, 4)]
    assert forgiven_flags == [False, True, False]
    assert "2027-01-03 · Giants · Missed, and forgiven" in tab.button_names
