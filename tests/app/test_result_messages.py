"""Accuracy of the end screen's verdict, the shared score and message, and the challenge top tens."""

import pytest

from game.replay.codec import decode_recording
from game.replay.recording import Recording, create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.storage.record_types import BestScore
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_by_menu


def play_twelve_drops(tab):
    """Make twelve fixed drops and finish the game. The same seed always gives the same score."""
    return finish_by_menu(tab.drop_fruit(12))


@pytest.fixture(scope="module")
def recording():
    return create_recording(play_twelve_drops(AppDriver(url="?seed=1")).game)


def share_game(tab):
    """Open and close the Share dialog. Return the score encoded in the link, and the message text."""
    url, message = tab.press_button("Share", "Close").share_data
    return decode_recording(url.rpartition("=")[2]).score, message


def test_the_first_try_at_a_seed_is_not_a_new_best_and_an_equal_score_is_a_tie():
    tab = play_twelve_drops(AppDriver(url="?seed=1"))
    assert tab.get_text("verdict") == "Your first try at this fruit order"
    assert tab.reload_page().get_text("verdict") == "Your first try at this fruit order"
    assert play_twelve_drops(tab.press_button("Play again")).get_text("verdict") == "Equals your best"


@pytest.mark.parametrize(("score_offset", "expected_text"), [(-1, "New best!"), (1, "1 short of best")])
def test_a_later_try_is_compared_with_the_best(recording, score_offset, expected_text):
    store = FakeStorage.from_records({"best:classic:1": BestScore(recording.score + score_offset)})
    tab = AppDriver(store, "?seed=1")
    assert play_twelve_drops(tab).get_text("verdict") == expected_text


def test_a_game_with_no_points_and_no_stored_best_reports_no_merges():
    assert AppDriver().lose_game().get_text("verdict") == "No merges this time"


@pytest.mark.parametrize(
    ("score_offset", "expected_text"), [(-1, "You beat {}!"), (0, "Level with {}"), (1, "{} still stands")]
)
def test_a_challenge_is_won_tied_or_lost(recording, score_offset, expected_text):
    challenge_link = create_link(Recording(GameConfig(CLASSIC, 1), recording.score + score_offset))
    tab = play_twelve_drops(AppDriver(url=challenge_link))
    assert tab.get_text("verdict").endswith(expected_text.format(recording.score + score_offset))


def test_another_players_replay_is_not_shared_as_the_players_own(recording):
    tab, score = AppDriver(url=create_link(recording)), recording.score
    assert share_game(tab)[1] == "Watch this game of Melon Drop."
    tab.watch_to_end()
    assert share_game(tab)[1].startswith(f"Can you beat {score} ")


def test_the_players_game_is_shared_as_their_own_from_its_end_screen_its_replay_and_after_a_reload(recording):
    tab = play_twelve_drops(AppDriver(url="?seed=1"))
    for navigate in (lambda tab: tab, lambda tab: tab.press_button("Watch"), AppDriver.reload_page):
        tab = navigate(tab)
        assert share_game(tab)[1].startswith(f"I scored {recording.score} ")


def test_a_replay_that_fails_verification_is_shared_with_its_simulated_score(recording):
    tab = AppDriver(url=create_link(recording._replace(score=99_999))).watch_to_end()
    result_text = tab.get_text("result")
    assert result_text == f"Final score: {recording.score} These moves do not give the link's score"
    score, message = share_game(tab)
    assert (score, "99,999" in message) == (recording.score, False)
    assert tab.get_state()["replayUrl"].endswith(create_link(recording))


def test_an_unfinished_replay_that_fails_verification_becomes_a_challenge_link_when_shared(recording):
    unfinished_recording = recording._replace(last_tick=5, moves=recording.moves[:1])
    tab = AppDriver(url=create_link(unfinished_recording)).watch_to_end()
    assert tab.get_text("result") == "Final score: 0 These moves do not give the link's score"
    assert (share_game(tab)[0], "#challenge=" in tab.share_data[0]) == (0, True)


def test_challenges_have_a_separate_top_ten_for_each_mode():
    tab = play_twelve_drops(AppDriver(url="?seed=99"))
    classic_score = tab.game.score
    for seed in range(10):
        tab = play_twelve_drops(tab.open_second_tab(f"?mode=doubler&seed={seed}"))
    tab.press_button("Menu", "Album", "Top ten")
    assert tab.dom["scores-slot"].value == "challenge-doubler"
    assert tab.get_commands("setListItems")[-1][1][-1] == "9"
    tab.change_field("scores-slot", "challenge-classic")
    assert tab.get_text("top-ten") == f"{classic_score} 2027-01-04"
