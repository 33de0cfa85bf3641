"""Starting a race against the computer: the offer, Rivals, cancellation, midnight and a second tab."""

from datetime import date, timedelta

import pytest

from game.features.rivals import ghost_player
from game.replay.recording import create_recording
from game.ui.activities.raw_input import GamepadButton
from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import finish_game

TODAY = date(2027, 1, 4)
DAILY_URL = "?daily=20270104"
OFFER = "Race the computer"


@pytest.fixture(autouse=True)
def limit_search_to_one_game(monkeypatch):
    """These tests do not depend on the ghost's score."""
    monkeypatch.setattr(ghost_player, "MAX_GAME_COUNT", 1)


@pytest.fixture(scope="module")
def friend_link():
    game = finish_game(AppDriver(url=DAILY_URL).drop_fruit(5)).game
    return create_link(create_recording(game).replace_player_name("Mia"))


def race_computer(tab):
    return tab.press_button(OFFER).finish_tasks()


def describe_race(tab):
    record = tab.autosave.record
    return record.daily_date, record.is_practice, tab.get_text("ghost-name") if record.ghost_code else None


def test_only_an_unstarted_daily_without_a_ghost_has_the_offer(friend_link):
    tab = AppDriver(url=DAILY_URL)
    assert OFFER in tab.button_names
    assert tab.get_text("twist-name") and not tab.get_commands("loadFeature")
    assert OFFER not in tab.drop_fruit().run_ticks(10).button_names
    assert OFFER not in AppDriver().button_names
    assert OFFER not in AppDriver(url=friend_link).press_button("Race").button_names


def test_the_first_race_is_the_counted_try_survives_a_reload_and_is_followed_by_practice():
    tab = race_computer(AppDriver(url=DAILY_URL))
    tab = tab.reload_page().drop_fruit(3).run_until_idle().reload_page().run_until_idle()
    assert (describe_race(tab), tab.get_state()["ghost"]["drops"]) == ((TODAY, False, "Computer"), 3)
    assert finish_game(tab).get_text("verdict").startswith("You lose to the computer by")
    assert tab.get_state()["streak"] == 1
    assert "Lost to the computer's" in tab.press_button("Share").share_data[1]
    tab = race_computer(tab.send_action("close").press_button("Play again"))
    assert describe_race(tab) == (TODAY, True, "Computer")


def test_the_computer_is_not_listed_as_a_rival_after_a_race():
    tab = finish_game(race_computer(AppDriver(url=DAILY_URL)).drop_fruit(2)).finish_tasks()
    assert "Computer" not in tab.press_button("Menu", "Rivals").finish_tasks().get_text("rivals")
    assert not any("rival" in key for key in tab.store.texts)


def test_a_past_date_from_the_calendar_is_raced_as_practice_from_the_offer_or_from_rivals():
    for button_names in ((), ("Menu", "Rivals")):
        tab = AppDriver().send_action("calendar").send_action("date", 2).press_button(*button_names)
        assert describe_race(race_computer(tab)) == (date(2027, 1, 2), True, "Computer")


def test_the_gamepad_button_y_accepts_the_offer_and_does_nothing_after_a_drop():
    for drop_count, expected_dialog in ((0, "ghost-preparation"), (1, None)):
        tab = AppDriver(url=DAILY_URL).drop_fruit(drop_count)
        assert tab.send_message("gamepad", 0, 0, [GamepadButton.Y]).dialog == expected_dialog


def test_cancel_stops_the_search_and_leaves_the_daily_unchanged():
    tab = AppDriver(url=DAILY_URL).press_button(OFFER).run_ticks(30)
    assert 0 < int(tab.dom["ghost-progress"].attributes["value"]) < 100
    assert not tab.press_button("Cancel").run_ticks(2).session.tasks.is_busy
    assert (tab.dialog, describe_race(tab)) == (None, (TODAY, False, None))


def test_a_drop_while_the_feature_downloads_declines_the_offer():
    tab = AppDriver(url=DAILY_URL)
    tab.are_downloads_automatic = False
    tab.press_button(OFFER).drop_fruit().finish_download().finish_tasks()
    assert (tab.dialog, describe_race(tab)) == (None, (TODAY, False, None))


def test_rivals_adds_the_ghost_to_a_try_in_progress_and_keeps_the_other_game():
    tab = AppDriver(url=DAILY_URL).drop_fruit(4).run_until_idle().follow_link("?mode=classic").drop_fruit(2)
    tab.press_button("Menu", "Rivals")
    assert tab.get_text("rival-ghost-note") == "It aims for about 250 · This try counts"
    race_computer(tab).run_until_idle()
    assert (describe_race(tab), tab.get_state()["ghost"]["drops"]) == ((TODAY, False, "Computer"), 4)
    assert tab.open_second_tab("?mode=classic").game.drop_count == 2


def test_rivals_opens_a_try_that_has_a_friends_ghost_instead_of_replacing_the_ghost(friend_link):
    tab = AppDriver(url=friend_link).press_button("Race").follow_link("?mode=classic")
    assert "Mia" in tab.press_button("Menu", "Rivals").get_text("rival-ghost-note")
    assert describe_race(tab.press_button("Go to the race")) == (TODAY, False, "\u2068Mia\u2069")


def test_a_friends_ghost_from_another_tab_during_the_search_is_kept(friend_link):
    tab = AppDriver().press_button("Menu", "Rivals", OFFER)
    tab.open_second_tab(friend_link).press_button("Race").drop_fruit(2).hide_tab()
    tab.send_storage_event().finish_tasks()
    assert (describe_race(tab), tab.game.drop_count) == ((TODAY, False, "\u2068Mia\u2069"), 2)


def test_the_end_of_the_search_keeps_a_prompt_about_a_try_that_another_tab_has_started():
    tab = AppDriver(url=DAILY_URL).press_button(OFFER)
    tab.open_second_tab(DAILY_URL).drop_fruit(2).hide_tab()
    assert tab.send_storage_event().finish_tasks().prompt_key == "tabs.body"
    assert tab.send_action("answer", "safe").game.drop_count == 2


def test_a_try_that_another_tab_finishes_during_the_search_makes_the_race_practice():
    tab = AppDriver().press_button("Menu", "Rivals", OFFER)
    finish_game(tab.open_second_tab(DAILY_URL).drop_fruit(2))
    assert describe_race(tab.send_storage_event().finish_tasks()) == (TODAY, True, "Computer")


def test_midnight_during_the_search_gives_a_counted_race_on_the_new_date():
    tab = AppDriver(url=DAILY_URL).press_button(OFFER).run_ticks(5)
    tab.current_date += timedelta(1)
    tab.send_action("check-date").finish_tasks()
    assert (tab.dialog, describe_race(tab)) == (None, (TODAY + timedelta(1), False, "Computer"))


def test_an_export_carries_a_race_in_progress():
    backup = race_computer(AppDriver(url=DAILY_URL)).drop_fruit(3).run_until_idle().export_backup()
    tab = AppDriver().select_import_file(backup).press_button("Import").finish_tasks()
    tab = tab.open_second_tab(DAILY_URL).run_until_idle()
    assert (describe_race(tab), tab.get_state()["ghost"]["drops"]) == ((TODAY, False, "Computer"), 3)
