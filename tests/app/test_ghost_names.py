"""How a race names its ghost: in the panel, the chart, the verdict, announcements and shared text."""

import pytest

from game.replay.codec import decode_recording
from game.replay.recording import RecordingDetails, create_recording
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game

ISOLATED_NAME = "\u2068נועה <b>\u2069"
FRIEND_DETAILS = RecordingDetails(player_name="נועה <b>")
COMPUTER_DETAILS = RecordingDetails(is_computer_player=True)


@pytest.fixture(scope="module")
def ghost_recording():
    return create_recording(finish_game(AppDriver(url="?seed=4").drop_fruit(9)).game)


def start_race(recording, details):
    return AppDriver(url=create_link(recording._replace(details=details))).press_button("Race")


@pytest.mark.parametrize(
    ("details", "expected_label", "expected_name", "share_button_name"),
    [
        (FRIEND_DETAILS, ISOLATED_NAME, ISOLATED_NAME, "Share back"),
        (COMPUTER_DETAILS, "Computer", "the computer", "Share"),
    ],
)
def test_a_reloaded_race_names_its_ghost_everywhere(
    ghost_recording, details, expected_label, expected_name, share_button_name
):
    tab = start_race(ghost_recording, details).drop_fruit().reload_page().drop_fruit().run_until_idle()
    assert tab.get_text("ghost-name") == expected_label
    assert f"{expected_label}: " in render_text(tab.get_commands("announceText")[-1][0])
    margin = ghost_recording.score - finish_game(tab).game.score
    assert tab.get_text("verdict") == f"You lose to {expected_name} by {margin}"
    assert tab.get_text("ghost-legend") == expected_label
    assert tab.press_button(share_button_name).share_data[1].startswith(f"I raced {expected_name} in")


@pytest.mark.parametrize(
    ("details", "expected_name"), [(FRIEND_DETAILS, "a ghost"), (COMPUTER_DETAILS, "the computer")]
)
def test_the_link_of_a_race_identifies_the_computer_but_omits_a_friends_name(
    ghost_recording, details, expected_name
):
    url = finish_game(start_race(ghost_recording, details).drop_fruit(2)).send_action("share").share_data[0]
    shared_details = decode_recording(url.partition("=")[2]).details
    assert (shared_details.player_name, shared_details.is_computer_player) == ("", False)
    recipient = AppDriver().paste_link(url).run_until_idle()
    assert recipient.get_text("verdict").startswith(f"Lost to {expected_name}'s {ghost_recording.score}")
