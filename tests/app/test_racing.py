"""Racing a ghost: synchronised drops, the recomputed ghost score, sharing, and other saves."""

import pytest

from game.replay.recording import create_recording
from game.ui.hud.race_panel import find_deciding_drop
from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import finish_game, get_pile_state, simulate_pile_states, simulate_recording


@pytest.fixture(scope="module")
def ghost_recording():
    """A recording of 25 drops: some in quick succession, some after the pile rests, and with reloads."""
    tab = AppDriver(url="?seed=4")
    for _ in range(4):
        tab = tab.drop_fruit(4).run_until_idle().drop_fruit().run_ticks(5).reload_page()
    return create_recording(finish_game(tab.drop_fruit(5)).game)


def start_race(recording, store=None):
    return AppDriver(store, create_link(recording)).press_button("Race")


def test_the_ghost_drops_when_the_player_does_and_then_requests_no_frames(ghost_recording):
    tab, expected_states = start_race(ghost_recording), simulate_pile_states(ghost_recording)
    assert (tab.game.config.seed, tab.run_until_idle().get_state()["ghost"]) == (4, {"score": 0, "drops": 0})
    for drop_count in range(1, 13):
        assert tab.drop_fruit().run_ticks(20).get_state()["ghost"]["drops"] == drop_count
    assert not tab.run_until_idle().is_frame_requested
    assert get_pile_state(tab.session.activity.ghost.game) == expected_states[12]
    for lead, expected_text in ((0, "Level"), (7, "You lead by 7"), (-1, "You trail by 1")):
        tab.game.score = expected_states[12][1] + lead
        race_status = tab.send_storage_event().get_text("race-status")
        assert race_status == f"Ghost {expected_states[12][1]} {expected_text}"
    assert tab.get_commands("announceText")[-1][0][-1]["key"].startswith("race.")


def test_a_resumed_race_restores_the_ghosts_progress(ghost_recording):
    tab = start_race(ghost_recording).drop_fruit(17).run_until_idle()
    state = tab.get_state()
    assert tab.reload_page().run_until_idle().get_state() == state
    assert tab.open_second_tab().run_until_idle().get_state() == state


@pytest.mark.parametrize("claimed_score", [0, 99_999])
@pytest.mark.parametrize(
    ("drop_count", "expected_text"), [(6, "The ghost wins by {}"), (45, "You win by {}!")]
)
def test_the_result_uses_the_ghosts_simulated_final_score_and_not_the_links_claimed_score(
    ghost_recording, claimed_score, drop_count, expected_text
):
    tab = start_race(ghost_recording._replace(score=claimed_score)).drop_fruit(3)
    tab = finish_game(tab.reload_page().drop_fruit(drop_count - 3))
    for current_tab in (tab, tab.reload_page().run_until_idle()):
        margin = abs(tab.game.score - ghost_recording.score)
        assert current_tab.get_text("verdict") == expected_text.format(margin)
        chart_lines = [
            current_tab.dom[line].attributes["points"].split() for line in ("player-line", "ghost-line")
        ]
        assert [len(line) for line in chart_lines] == [drop_count + 1, 26]
        assert current_tab.get_text("deciding-drop-text").startswith("Turned at drop")


def test_a_shared_race_replays_exactly_and_can_itself_be_raced(ghost_recording):
    tab = finish_game(start_race(ghost_recording).drop_fruit(9))
    url, message = tab.press_button("Share back").share_data
    assert f"{tab.game.score} against {ghost_recording.score}" in message
    assert get_pile_state(simulate_recording(create_recording(tab.game))) == get_pile_state(tab.game)
    recipient = AppDriver().paste_link(url).press_button("Race").drop_fruit(9)
    assert finish_game(recipient).get_text("verdict") == "A dead heat!"


@pytest.mark.parametrize(
    ("player_scores", "ghost_scores", "expected_drop"),
    [
        ([0, 1, 5, 9], [0, 3, 4, 6], 2),
        ([0, 4, 5], [0, 1, 2, 3, 9], 4),
        ([0, 3, 6], [0, 1, 2], 1),
        ([0, 0], [0, 0], 1),
    ],
)
def test_the_deciding_drop_is_the_one_from_which_the_winner_stayed_ahead(
    player_scores, ghost_scores, expected_drop
):
    assert find_deciding_drop(player_scores, ghost_scores) == expected_drop


def test_a_top_ten_entry_can_be_raced_with_one_button_press():
    tab = finish_game(AppDriver(url="?mode=doubler").drop_fruit(9))
    score = tab.game.score
    tab.press_button("Menu", "Album", "Top ten", f"Race the game that scored {score}")
    assert tab.get_text("title") == "Race · Doubler"
    assert finish_game(tab.drop_fruit(9)).get_state()["ghost"]["score"] == score


def test_starting_a_race_keeps_other_saves_and_sets_aside_the_previous_race(ghost_recording):
    store = AppDriver().drop_fruit(2).open_second_tab("?seed=4").drop_fruit(3).store
    start_race(ghost_recording, store).drop_fruit(4).hide_tab()
    assert start_race(ghost_recording, store).game.drop_count == 4
    other_recording = ghost_recording._replace(moves=ghost_recording.moves[:-2])
    tab = start_race(other_recording, store).press_button("Start the new game").drop_fruit()
    assert [tab.open_second_tab(url).game.drop_count for url in ("?mode=classic", "?seed=4")] == [2, 3]
    restore_button = tab.press_button("Menu", "Set aside").button_names[1]
    assert tab.press_button(restore_button).run_until_idle().get_state()["ghost"]["drops"] == 4
