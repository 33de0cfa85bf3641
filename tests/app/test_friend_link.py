"""A friend's link opens on their final pile and score, and can then be raced, watched or sought in."""

import pytest

from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import is_visible


@pytest.fixture(scope="module")
def friend():
    return AppDriver().play_to_end()


def open_link(friend):
    return AppDriver(url=create_link(friend.session.activity.get_recording()))


def test_the_score_is_displayed_at_once_and_the_final_pile_follows_without_input(friend):
    tab = open_link(friend)
    assert (tab.get_text("score"), is_visible(tab, "best-box")) == (friend.get_text("score"), False)
    assert tab.finish_tasks().get_state()["fruit"] == friend.get_state()["fruit"]
    assert (tab.get_text("score"), tab.get_text("verdict")) == (
        friend.get_text("score"),
        "Checked, drop by drop",
    )


def test_race_is_the_first_button_under_the_bowl(friend):
    first_button = next(
        node for node in open_link(friend).dom["replay-actions"].walk() if node.tag == "button"
    )
    assert first_button.get_name() == "Race"


@pytest.mark.parametrize("tick_count", [0, 3, 10_000], ids=["at once", "while simulating", "at the end"])
def test_a_speed_button_plays_the_game_from_its_start(friend, tick_count):
    tab = open_link(friend).run_ticks(tick_count).press_button("1x").finish_tasks()
    assert tab.game.drop_count < friend.game.drop_count
    assert tab.watch_to_end().get_state()["fruit"] == friend.get_state()["fruit"]


def test_a_seek_while_simulating_stays_at_its_drop(friend):
    tab = open_link(friend).run_ticks(3).send_action("seek", "12").finish_tasks().run_until_idle()
    assert (tab.game.drop_count, tab.get_text("score")) == (12, str(tab.game.score))


def test_a_false_score_is_replaced_once_the_game_has_been_simulated(friend):
    recording = friend.session.activity.get_recording()._replace(score=999_999)
    tab = AppDriver(url=create_link(recording)).finish_tasks()
    assert tab.get_text("score") == friend.get_text("score")
    assert tab.get_text("verdict") == "These moves do not give the link's score"


def test_the_players_own_game_is_watched_from_its_start(friend):
    tab = friend.open_second_tab(create_link(friend.session.activity.get_recording()))
    assert (tab.game.drop_count <= 1, is_visible(tab, "best-box")) == (True, True)
