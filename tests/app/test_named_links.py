"""The player's name in Share, in links, in storage and at the recipient, and links that open at a drop."""

import json

import pytest

from game.replay.codec import encode_recording
from game.replay.player_names import MAX_NAME_LENGTH
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import MARATHON
from game.simulation.moves import Move, MoveType
from game.ui.dialogs.share import MAX_MESSAGE_LENGTH
from game.ui.urls import parse_url
from tests.support.app_driver import BASE_URL, AppDriver, create_link
from tests.support.game_factory import create_leaderboard_entry
from tests.support.game_helpers import (
    finish_game,
    get_link,
    get_pile_state,
    is_visible,
    simulate_pile_states,
)

DROP_COUNT = 8


def play_short_game(url="?seed=3"):
    return finish_game(AppDriver(url=url).drop_fruit(DROP_COUNT))


def share_with_name(tab, name):
    return tab.press_button("Share").change_field("share-name", name)


def import_settings(backup):
    tab = AppDriver().select_import_file(backup).finish_tasks()
    assert tab.get_text("option-settings-detail") == "Your name"
    return tab.change_field("option-settings-box", True).press_button("Import").finish_tasks().settings


def get_shared_name(tab):
    return parse_url(tab.share_data[0]).details.player_name


def create_named_link(recording, name="Ana"):
    return create_link(recording.replace_player_name(name))


@pytest.fixture(scope="module")
def recording():
    return play_short_game().session.activity.get_recording()


@pytest.fixture(scope="module")
def daily_recording():
    return play_short_game("?daily").session.activity.get_recording()


def test_the_link_and_the_message_follow_the_field_and_clearing_it_removes_the_name():
    tab = play_short_game().press_button("Share")
    unnamed_data, unnamed_texts = tab.share_data, dict(tab.store.texts)
    assert (tab.dom["share-name"].value, get_shared_name(tab)) == ("", "")
    tab.send_action("shared", "copied").change_field("share-name", " Ana\u202e ")
    assert (get_shared_name(tab), tab.share_data[1]) == ("Ana", f"\u2068Ana\u2069: {unnamed_data[1]}")
    assert tab.get_text("share-status") == ""
    changed_keys = [key for key, text in tab.store.texts.items() if text != unnamed_texts.get(key)]
    # The result log marks the game as the player's own, for the table of rivals.
    assert sorted(key.split(":")[1] for key in changed_keys) == ["log", "settings"]
    assert tab.change_field("share-name", "").share_data == unnamed_data
    assert "Ana" not in "".join(tab.store.texts.values())


def test_the_field_is_not_written_during_typing_and_is_written_when_another_tab_changes_the_name():
    tab = share_with_name(play_short_game(), "Ana ")
    assert tab.press_key("m", "KeyM", focus="field").settings.sound
    assert tab.send_storage_event().dom["share-name"].value == "Ana "
    assert tab.dom["share-name"].attributes["maxlength"] == str(MAX_NAME_LENGTH)
    share_with_name(tab.open_second_tab(tab.url).fire_timers(), "Bo")
    assert (tab.send_storage_event().dom["share-name"].value, get_shared_name(tab)) == ("Bo", "Bo")


def test_the_name_survives_a_reload_and_is_sanitized_on_import():
    tab = share_with_name(play_short_game(), "Ana").press_button("Close").reload_page().fire_timers()
    assert (tab.press_button("Share").dom["share-name"].value, get_shared_name(tab)) == ("Ana", "Ana")
    backup = tab.export_backup()
    assert import_settings(backup).player_name == "Ana"
    edited_backup = backup.replace(b'"Ana"', json.dumps("\u202e\ud800" + "B" * 99).encode())
    assert import_settings(edited_backup).player_name == "B" * MAX_NAME_LENGTH


def test_a_name_does_not_change_the_address_or_the_ownership_of_a_replay():
    tab = play_short_game()
    url, link = tab.url, get_link(tab)
    named_link = share_with_name(tab, "Ana").share_data[0].removeprefix(BASE_URL)
    assert (tab.press_button("Close").url, get_link(tab), tab.press_button("Watch").url) == (
        url,
        named_link,
        link,
    )
    viewer = tab.open_second_tab(named_link)
    assert (viewer.session.activity.is_own_game, viewer.get_text("title")) == (True, "Replay · Classic")
    assert get_shared_name(share_with_name(viewer, "")) == ""


@pytest.mark.parametrize("friend_name", ["Ana", ""])
def test_a_friends_replay_is_shared_with_their_name_and_a_race_against_it_with_the_players(
    recording, friend_name
):
    link = create_named_link(recording, friend_name)
    tab = AppDriver().send_action("setting", "player_name", "Bo").follow_link(link)
    assert tab.press_button("Share").share_data[0] == BASE_URL + link
    assert (tab.finish_tasks().share_data[0], is_visible(tab, "share-name-row")) == (BASE_URL + link, False)
    assert "Bo" not in tab.share_data[1]
    finish_game(tab.press_button("Close", "Race").drop_fruit(2)).finish_tasks().fire_timers()
    assert get_shared_name(tab.press_button("Share back")) == "Bo"


def test_the_replays_title_has_the_friends_name_with_its_direction_isolated(recording):
    tab = AppDriver(url=create_named_link(recording, "محمد 7")).reload_page()
    assert tab.get_text("title") == "Replay · Classic · \u2068محمد 7\u2069"


@pytest.mark.parametrize(("name", "subject"), [("Ana", "\u2068Ana\u2069"), ("", "A friend")])
def test_the_prompt_of_a_pending_daily_names_the_friend(daily_recording, name, subject):
    tab = AppDriver(url=create_named_link(daily_recording, name))
    assert tab.get_text("ask-body").startswith(f"{subject} has played it.")


def test_a_challenge_retains_the_friends_name_until_another_challenge_replaces_it(recording):
    challenge = recording.challenge._replace(score=900)
    tab = AppDriver(url=create_named_link(challenge)).drop_fruit(2).run_until_idle().reload_page()
    assert tab.get_text("title") == "Classic · Beat 900 · \u2068Ana\u2069"
    assert "\u2068Ana\u2069's 900 still stands" in finish_game(tab).get_text("verdict")
    assert get_shared_name(tab.press_button("Share")) == ""
    assert tab.press_button("Close", "Play again").get_text("title") == "Classic · Beat 900 · \u2068Ana\u2069"
    assert tab.follow_link(create_link(challenge)).get_text("title") == "Classic · Beat 900"


def test_a_challenge_to_a_pending_daily_names_the_friend_only_in_the_result(daily_recording):
    tab = AppDriver(url=create_named_link(daily_recording.challenge._replace(score=900)))
    assert "Ana" not in tab.get_text("title")
    assert "\u2068Ana\u2069's 900 still stands" in finish_game(tab.drop_fruit(2)).get_text("verdict")


def test_a_race_resumes_from_a_link_to_the_same_game_under_another_name(recording):
    tab = AppDriver(url=create_link(recording)).press_button("Race").drop_fruit(3).run_until_idle()
    assert tab.follow_link(create_named_link(recording)).press_button("Race").game.drop_count == 3


def test_a_name_never_causes_the_fallback_to_a_challenge_or_a_message_over_the_limit():
    tab, outcomes = AppDriver(), set()
    name = "🍉" * MAX_NAME_LENGTH
    for drop_count in range(380, 450, 3):
        moves = tuple(Move(97 * index, MoveType.DROP, 37 * index % 400) for index in range(drop_count))
        recording = Recording(GameConfig(MARATHON, 2**32 - 1), 4321, 97 * drop_count, moves)
        entry = create_leaderboard_entry(4321, mode="marathon", replay_code=encode_recording(recording))
        tab.session.store.write_record("result:marathon:abc", entry)  # makes it the player's own game
        unnamed = parse_url(share_with_name(tab.follow_link(create_link(recording)), "").share_data[0])
        link, message = tab.change_field("share-name", name).share_data
        named = parse_url(link)
        assert named.replace_player_name("") == unnamed
        assert len(f"{message}\n{link}".encode("utf-16-le")) // 2 <= MAX_MESSAGE_LENGTH
        assert ("too long" in tab.get_text("share-name-note")) == (named == unnamed)
        outcomes.add((bool(named.moves), named.details.player_name))
    assert outcomes == {(True, name), (True, ""), (False, name)}


@pytest.mark.parametrize(("drop_option", "drop_index"), [(0, 0), (5, 5), (999, DROP_COUNT)])
def test_a_link_opens_paused_at_its_drop_and_a_reload_returns_there(recording, drop_option, drop_index):
    link = f"{create_link(recording)}&drop={drop_option}"
    for tab in (AppDriver(url=link).reload_page(), AppDriver().paste_link(f"Look: {BASE_URL}{link}.")):
        tab.finish_tasks().run_until_idle()
        assert tab.get_text("seek-position") == f"Drop {drop_index} of {DROP_COUNT}"
        assert get_pile_state(tab.game) == simulate_pile_states(recording)[drop_index]
        assert tab.send_action("seek", "3").url == create_link(recording)


def test_share_offers_an_unchecked_start_drop_only_between_the_first_and_the_last_drop(recording):
    link = create_named_link(recording)
    tab = AppDriver(url=link).run_ticks(3).press_button("Share")
    assert not is_visible(tab, "share-drop-row")
    for drop_index in (0, DROP_COUNT):
        tab.press_button("Close").send_action("seek", str(drop_index)).finish_tasks().press_button("Share")
        assert not is_visible(tab, "share-drop-row")
    tab.press_button("Close").send_action("seek", "5").finish_tasks().press_button("Share")
    assert (tab.get_text("share-drop-label"), tab.share_data[0]) == ("Start at drop 5", BASE_URL + link)
    assert tab.change_field("share-drop", True).share_data[0] == f"{BASE_URL}{link}&drop=5"
    tab.press_button("Close", "Share")
    assert (tab.dom["share-drop"].value, tab.share_data[0]) == (False, BASE_URL + link)


def test_options_display_nothing_of_a_pending_daily_until_the_player_chooses_to_watch(daily_recording):
    link = f"{create_link(daily_recording)}&drop=5&review"
    tab = AppDriver(url=link).finish_tasks()
    assert (tab.prompt_key, tab.game.drop_count, tab.url) == ("ask.daily_link", 0, link)
    tab.send_action("answer", "other").finish_tasks()
    assert (tab.screen, tab.game.drop_count) == ("replay", 5)
    assert ["review"] not in tab.get_commands("loadFeature")
