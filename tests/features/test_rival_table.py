"""The table of rivals: which links enter it, its ranking and medals, spoilers, dates, races and removal."""

from datetime import timedelta
from itertools import permutations

import pytest

from game.replay.recording import RecordingDetails, create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.storage.keys import STORAGE_PREFIX
from tests.support.app_driver import BASE_URL, AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_text_history, is_visible
from tests.support.rival_factory import create_daily_record, index_records, play_daily, play_game
from tests.support.rival_helpers import (
    TODAY,
    finish_daily,
    list_rival_keys,
    open_links,
    open_rivals,
    read_standings,
    read_summaries,
)

YESTERDAY, TOMORROW = TODAY - timedelta(1), TODAY + timedelta(1)
ANN, BOB = play_daily("Ann", TODAY, 20), play_daily("Bob", TODAY, 3)
CLASSIC_GHOST = play_game(GameConfig(CLASSIC, 4), 10).replace_player_name("Cy")


def edit_details(recording, **fields):
    return recording._replace(details=recording.details._replace(**fields))


def finish_race(tab, ghost, drop_count):
    tab.follow_link(create_link(ghost)).press_button("Race")
    return finish_game(tab.drop_fruit(drop_count)).finish_tasks()


def read_race_record(tab):
    """Return the race text of the only rival, as a new tab displays it."""
    viewer = open_rivals(tab.open_second_tab("?mode=doubler"))
    [summary] = [row for row in read_summaries(viewer) if not row.startswith("You ")]
    return summary.split(" ", 4)[4]


def test_the_empty_dialog_opens_from_the_menu_and_explains_how_to_add_rivals():
    tab = AppDriver().press_button("Menu", "Rivals")
    assert "each link that you open puts them in this table" in tab.get_text("rivals")
    assert not is_visible(tab, "rival-daily")
    assert tab.press_button("Open a link").dialog == "paste"


def test_the_player_is_ranked_among_friends_and_equal_scores_share_a_rank():
    tab = finish_daily()
    own_score = tab.game.score
    open_rivals(open_links(tab, BOB, ANN, ANN.replace_player_name("Al")))
    assert read_standings(tab) == [
        f"1 Al {ANN.score}",
        f"1 Ann {ANN.score}",
        f"3 You {own_score}",
        f"4 Bob {BOB.score}",
    ]


def test_scores_are_ready_before_the_dialog_opens_and_are_not_simulated_again_after_a_reload():
    tab = open_links(AppDriver(), ANN)
    tab = finish_daily(store=tab.store).finish_tasks().reload_page().send_action("open", "rivals")
    assert read_standings(tab) == [f"1 Ann {ANN.score}", f"2 You {tab.game.score}"]
    assert not tab.session.background_tasks.is_busy


def test_a_verification_that_a_closed_tab_interrupted_resumes_when_the_dialog_opens():
    tab = finish_daily().follow_link(create_link(ANN)).open_second_tab().send_action("open", "rivals")
    assert read_standings(tab) == ["You Checking…", "Ann Checking…"]
    assert read_standings(tab.finish_tasks())[0] == f"1 Ann {ANN.score}"


@pytest.mark.parametrize("is_pasted", [False, True])
@pytest.mark.parametrize("role", ["safe", "middle", "other", "dismiss"])
def test_a_link_is_added_whichever_way_its_prompt_is_answered(role, is_pasted):
    tab = AppDriver().paste_link(create_link(ANN)) if is_pasted else AppDriver(url=create_link(ANN))
    assert read_standings(open_rivals(tab.send_action("answer", role))) == ["Ann Has played"]


@pytest.mark.parametrize(
    "recording",
    [
        ANN.replace_player_name(""),
        edit_details(ANN, is_counted_daily=False),
        edit_details(ANN, is_practice=True),
        edit_details(ANN, inherited_drop_count=5),
        edit_details(ANN, is_computer_player=True),
        ANN._replace(moves=(), last_tick=0),
        play_daily("Ann", TODAY - timedelta(7), 3),
        play_daily("Ann", TODAY + timedelta(2), 3),
    ],
    ids=["unnamed", "uncounted", "practice", "continued", "computer", "challenge", "7 days ago", "in 2 days"],
)
def test_a_link_that_is_not_a_named_counted_daily_of_this_week_adds_nothing(recording):
    assert list_rival_keys(AppDriver(url=create_link(recording)).finish_tasks()) == []


def test_an_edited_score_is_replaced_by_the_simulated_score():
    tab = open_rivals(open_links(finish_daily(), ANN._replace(score=987_654)))
    assert read_standings(tab)[0] == f"1 Ann {ANN.score}"
    assert "987" not in "".join(tab.store.texts[STORAGE_PREFIX + key] for key in list_rival_keys(tab))
    assert get_text_history(tab, "rival-standing-0-score") == [str(ANN.score)]
    tab.press_button("Watch \u2068Ann\u2069")
    assert (tab.screen, tab.url) == ("replay", create_link(ANN))


def test_a_game_that_does_not_end_has_no_score_and_does_not_displace_a_valid_link():
    truncated = ANN._replace(moves=ANN.moves[:5])
    tab = open_rivals(open_links(finish_daily(), truncated))
    assert read_standings(tab)[1] == "Ann Could not be verified"
    assert read_standings(open_rivals(open_links(tab, ANN)))[0] == f"1 Ann {ANN.score}"


def test_of_several_links_of_one_name_and_date_the_lowest_score_counts_in_any_order():
    recordings = [play_daily("Ann", YESTERDAY, drop_count) for drop_count in (8, 12, 16)]
    assert len({recording.score for recording in recordings}) == 3
    for ordering in permutations(recordings):
        tab = open_rivals(open_links(AppDriver(), *ordering)).press_button("Previous day")
        assert read_standings(tab) == [f"1 Ann {recordings[0].score}"]


def test_the_players_own_link_adds_nothing_but_a_friend_with_the_same_name_does():
    tab = finish_daily()
    own = create_recording(tab.game, tab.autosave.record).replace_player_name("Ann")
    assert list_rival_keys(open_links(tab, own, own._replace(score=5000))) == []
    assert read_standings(open_rivals(open_links(tab, ANN))) == [f"1 Ann {ANN.score}", f"2 You {own.score}"]


def test_the_players_named_game_is_recognised_after_its_replay_has_left_the_store():
    tab = finish_game(AppDriver(url="?seed=4").drop_fruit(3))
    url, _ = tab.press_button("Share").change_field("share-name", "Ann").share_data
    link = url.removeprefix(BASE_URL)
    for key in [key for key in tab.store.texts if ":result:" in key or ":ended:" in key]:
        del tab.store.texts[key]
    assert list_rival_keys(tab.open_second_tab(link)) == []
    assert len(list_rival_keys(AppDriver(url=link))) == 1


def test_a_pending_try_hides_scores_ranks_and_medals_until_it_ends():
    winner = play_daily("Zoe", TODAY, 80)
    medal = winner.config.rules.get_medal(winner.score)
    assert medal
    tab = open_rivals(open_links(AppDriver(url="?daily").drop_fruit(2), winner, BOB))
    assert read_standings(tab) == ["Bob Has played", "Zoe Has played"]
    assert read_summaries(tab) == ["You 0 0 0", "Bob 0 0 0 No races yet", "Zoe 0 0 0 No races yet"]
    assert not any("data-medal" in tab.dom[f"rival-standing-{index}-medal"].attributes for index in (0, 1))
    assert tab.press_button("Watch \u2068Zoe\u2069").prompt_key == "ask.daily_link"
    open_rivals(finish_game(tab.press_button("Race").drop_fruit()))
    assert read_standings(tab)[0] == f"1 Zoe {winner.score}"
    assert tab.get_text(f"rival-summary-0-medal-{medal}") == "1"


def test_the_medals_of_seven_days_are_counted_and_the_oldest_expires_at_midnight():
    records = [
        create_daily_record(play_daily("Ann", TODAY - timedelta(offset), 1))._replace(score=score)
        for offset, score in ((1, 9000), (2, 0), (6, 9000))
    ]
    tab = open_rivals(AppDriver(FakeStorage.from_records(index_records(*records))))
    assert read_summaries(tab)[0] == "Ann 2 0 0 No races yet"
    tab.current_date = TOMORROW
    assert read_summaries(tab.send_action("check-date"))[0] == "Ann 1 0 0 No races yet"
    assert len(list_rival_keys(tab)) == 2


def test_tomorrows_daily_is_locked_until_midnight_passes_with_the_dialog_open():
    tab = open_rivals(open_links(finish_daily(), ANN, play_daily("Kai", TOMORROW, 3)))
    assert read_standings(tab.press_button("Next day", "Next day")) == ["Kai Has played"]
    assert tab.get_text("rival-note") == "This daily opens here at midnight."
    assert "Race \u2068Kai\u2069" not in tab.button_names
    tab.press_button("Previous day").current_date = TOMORROW
    assert read_standings(tab.send_action("check-date")) == ["Kai Has played"]
    assert tab.press_button("Race \u2068Kai\u2069").autosave.record.daily_date == TOMORROW


def test_a_time_zone_that_moves_the_date_back_keeps_the_records_and_hides_their_scores():
    tab = open_links(AppDriver(), play_daily("Kai", TOMORROW, 3), ANN)
    tab.current_date = YESTERDAY
    assert read_standings(open_rivals(tab).press_button("Next day")) == ["Ann Has played"]
    assert len(list_rival_keys(tab)) == 2


def test_racing_from_the_table_is_the_counted_try_and_records_the_outcome():
    tab = open_rivals(open_links(AppDriver(), ANN)).press_button("Race \u2068Ann\u2069")
    assert tab.autosave.record.is_counted_daily
    assert read_race_record(finish_game(tab.drop_fruit(2)).finish_tasks()) == "You won 0, lost 1"


def test_racing_a_daily_after_the_counted_try_is_practice_and_is_not_recorded():
    assert read_race_record(finish_race(finish_daily(), BOB, 12)) == "No races yet"


@pytest.mark.parametrize(
    ("claimed_score", "drop_count", "expected_text"),
    [(0, 2, "You won 0, lost 1"), (99_999, 25, "You won 1, lost 0")],
)
def test_a_race_is_decided_against_the_simulated_score(claimed_score, drop_count, expected_text):
    tab = finish_race(AppDriver(), CLASSIC_GHOST._replace(score=claimed_score), drop_count)
    assert read_race_record(tab) == expected_text


def test_equal_scores_are_a_tie():
    ghost = play_game(GameConfig(CLASSIC, 4), 1).replace_player_name("Cy")
    assert read_race_record(finish_race(AppDriver(), ghost, 1)) == "You won 0, lost 0 · Tied: 1"


def test_only_the_first_race_against_a_ghost_counts_even_if_its_link_is_edited():
    tab = finish_race(AppDriver(), CLASSIC_GHOST, 2).reload_page().finish_tasks()
    edited_ghost = CLASSIC_GHOST._replace(score=1, last_tick=CLASSIC_GHOST.last_tick + 1)
    assert read_race_record(finish_race(tab, edited_ghost, 25)) == "You won 0, lost 1"
    other_ghost = play_game(GameConfig(CLASSIC, 5), 2).replace_player_name("Cy")
    assert read_race_record(finish_race(tab, other_ghost, 12)) == "You won 1, lost 1"


@pytest.mark.parametrize(
    "ghost",
    [
        CLASSIC_GHOST._replace(moves=CLASSIC_GHOST.moves[:2]),
        CLASSIC_GHOST._replace(details=RecordingDetails(is_practice=True, player_name="Cy")),
    ],
    ids=["truncated", "practice"],
)
def test_a_win_against_an_unfinished_or_practice_ghost_is_not_recorded(ghost):
    tab = finish_race(open_links(AppDriver(), CLASSIC_GHOST), ghost, 25)
    assert read_race_record(tab) == "No races yet"


def test_a_rewound_race_does_not_change_its_outcome():
    tab = finish_race(AppDriver(), CLASSIC_GHOST, 2).press_button("Rewind").finish_tasks()
    assert read_race_record(finish_game(tab.drop_fruit(25))) == "You won 0, lost 1"


def test_removing_a_name_needs_confirmation_and_keeps_the_other_names():
    tab = open_rivals(open_links(finish_daily(), ANN, BOB, CLASSIC_GHOST.replace_player_name("Ann")))
    assert len(read_summaries(tab.press_button("Remove \u2068Ann\u2069", "Cancel"))) == 3
    tab.press_button("Remove \u2068Ann\u2069", "Remove")
    assert read_summaries(tab) == ["You 0 0 0", "Bob 0 0 0 No races yet"]
    assert is_visible(tab.press_button("Remove all", "Remove"), "rival-empty")
    assert list_rival_keys(tab) == []


def test_reloading_an_end_card_does_not_restore_a_removed_race():
    tab = open_rivals(finish_race(AppDriver(), CLASSIC_GHOST, 2)).press_button("Remove all", "Remove")
    tab = tab.press_button("Close").reload_page().finish_tasks()
    assert (tab.screen, list_rival_keys(tab)) == ("over", [])


def test_a_second_tab_displays_a_new_link_and_ignores_a_button_whose_record_was_removed():
    tab = open_rivals(AppDriver())
    other_tab = open_links(tab.open_second_tab(), ANN)
    assert read_standings(tab.send_storage_event()) == ["Ann Has played"]
    open_rivals(other_tab).press_button("Remove all", "Remove")
    assert tab.press_button("Race \u2068Ann\u2069").dialog == "rivals"


def test_removing_a_name_during_its_verification_does_not_restore_it():
    tab = AppDriver(url=create_link(ANN)).send_action("close").send_action("open", "rivals").run_ticks(1)
    assert tab.session.background_tasks.is_busy
    assert list_rival_keys(tab.press_button("Remove all", "Remove").finish_tasks()) == []


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "__proto__", "You", "a:b #{name}", "مريم", "さくら🍉", "W" * 24]
)
def test_a_name_is_displayed_as_text_and_is_in_no_key_or_attribute(name):
    tab = open_rivals(open_links(finish_daily(), ANN.replace_player_name(name)))
    assert tab.dom["rival-standing-0-name"].content == name
    attribute_values = [str(value) for node in tab.dom["rivals"].walk() for value in node.attributes.values()]
    assert name not in "".join([*tab.store.texts, *attribute_values])
