"""Rewinding and seeking reproduce the recorded pile, and a game continued from there is a practice game."""

from itertools import pairwise

import pytest

from game.replay.recording import create_recording, create_replay_slot
from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import finish_game, get_pile_state, simulate_pile_states, simulate_recording


@pytest.fixture(scope="module")
def recording():
    """A recording of 40 rapid drops with two reloads."""
    tab = AppDriver(url="?mode=classic").drop_fruit(15).reload_page()
    tab = tab.drop_fruit(15).run_ticks(9).reload_page()
    return create_recording(finish_game(tab.drop_fruit(10)).game)


@pytest.fixture(scope="module")
def expected_states(recording):
    return simulate_pile_states(recording)


def read_score_records(tab):
    """Return the stored texts of all best scores and top ten entries, by key."""
    return {key: text for key, text in tab.store.texts.items() if "best:" in key or "result:" in key}


def seek_to_drop(tab, drop_count):
    return tab.send_action("seek", str(drop_count))


@pytest.mark.parametrize(
    "reopen", [lambda tab: tab, AppDriver.reload_page], ids=["immediately", "after a reload"]
)
def test_rewind_restores_the_pile_of_five_drops_earlier_and_keeps_the_recorded_result(reopen):
    tab = finish_game(AppDriver().drop_fruit(20))
    expected_states = simulate_pile_states(create_recording(tab.game))
    stored_records = read_score_records(tab)
    tab = reopen(tab).press_button("Rewind").finish_tasks()
    state = tab.get_state()
    assert state["screen"] == "playing"
    assert state["drops"] == 15
    assert state["practice"] is True
    assert tab.game.move_log.moves[-1].tick == expected_states[15][0]
    assert (state["held"] is not None, tab.get_text("title")) == (True, "Practice · Classic")
    tab.run_until_idle().press_key("ArrowLeft").run_until_idle()
    assert get_pile_state(tab.game) == expected_states[15]
    assert tab.is_frame_requested is False
    tab.drop_fruit().run_until_idle()
    assert get_pile_state(simulate_recording(create_recording(tab.game))) == get_pile_state(tab.game)
    assert read_score_records(tab) == stored_records != {}


def test_a_rewound_game_is_not_recorded_but_resumes_and_replays_exactly():
    tab = finish_game(AppDriver().drop_fruit(8))
    before = read_score_records(tab)
    tab = tab.press_button("Rewind").drop_fruit(10).reload_page()
    assert (tab.url, tab.game.drop_count, tab.autosave.record.is_practice) == ("?practice", 13, True)
    tab.drop_fruit(20).run_until_idle().send_action("new-game")
    assert "Finish and record it" not in tab.button_names
    tab.press_button("Keep playing").play_to_end()
    assert tab.game.score > tab.get_state()["best"]
    assert tab.get_text("verdict") == "Practice does not count"
    assert "practice" in tab.press_button("Share").share_data[1]
    assert read_score_records(tab) == before
    assert get_pile_state(simulate_recording(create_recording(tab.game))) == get_pile_state(tab.game)
    assert tab.press_button("Close", "Play again").url == tab.open_second_tab().url == "?mode=classic"


def test_rewinding_again_goes_further_back_and_a_short_game_rewinds_to_its_start():
    tab = AppDriver().drop_fruit(11).lose_game().press_button("Rewind")
    assert tab.game.drop_count == 7
    assert tab.lose_game().press_button("Rewind").game.drop_count == 3
    assert tab.lose_game().press_button("Rewind").game.drop_count == 0
    assert tab.autosave.record.is_practice is True


def test_rewinding_prompts_before_replacing_another_practice_game(recording):
    tab = seek_to_drop(AppDriver(url=create_link(recording)), 9).finish_tasks().press_button("Play from here")
    tab = finish_game(tab.press_button("Menu", "Variants", "Doubler").drop_fruit(8)).press_button("Rewind")
    assert tab.prompt_key == "ask.replace_practice"
    assert tab.press_button("Cancel").open_second_tab("?practice").game.drop_count == 9


def test_every_seek_shows_the_recorded_pile_immediately_and_playback_reaches_the_recorded_end(
    recording, expected_states
):
    tab = AppDriver(url=create_link(recording)).finish_tasks()
    for drop_count in (31, 0, 39, 14, 15, 30):
        assert get_pile_state(seek_to_drop(tab, drop_count).game) == expected_states[drop_count]
        assert get_pile_state(tab.finish_tasks().run_ticks(30).game) == expected_states[drop_count]
        assert tab.get_text("seek-position") == f"Drop {drop_count} of 40"
    assert seek_to_drop(tab, 20).watch_to_end().get_text("verdict") == "Checked, drop by drop"
    final_state = get_pile_state(simulate_recording(recording))
    assert get_pile_state(tab.game) == final_state
    assert get_pile_state(seek_to_drop(seek_to_drop(tab, 3), 40).finish_tasks().game) == final_state
    assert "Play from here" not in tab.button_names


def test_a_seek_beyond_the_indexed_keyframes_is_time_sliced(recording, expected_states):
    tab, ticks = AppDriver(url=create_link(recording)), []
    seek_to_drop(seek_to_drop(tab, 20), 38)
    while tab.session.activity.is_seeking:
        assert "Play from here" not in tab.button_names
        ticks.append(tab.run_ticks(1).session.activity._runner.game.tick)
    assert max(after - before for before, after in pairwise(ticks)) <= 64
    assert (get_pile_state(tab.game), "Play from here" in tab.button_names) == (expected_states[38], True)


def test_a_seek_between_sparse_keyframes_is_exact(recording, expected_states, monkeypatch):
    monkeypatch.setattr("game.replay.runner.MAX_KEYFRAME_COUNT", 5)
    tab = AppDriver(url=create_link(recording)).finish_tasks()
    assert seek_to_drop(tab, 21).game.drop_count == 16
    assert get_pile_state(tab.finish_tasks().game) == expected_states[21]


def test_a_game_continued_from_a_seek_position_replays_exactly(recording):
    tab = AppDriver(url=create_link(recording)).finish_tasks()
    seek_to_drop(tab, 33).press_button("Play from here")
    assert (tab.screen, tab.game.drop_count, tab.autosave.record.is_practice) == ("playing", 33, True)
    tab.play_to_end()
    assert get_pile_state(simulate_recording(create_recording(tab.game))) == get_pile_state(tab.game)


def test_arrow_keys_seek_by_one_drop(recording):
    tab = seek_to_drop(AppDriver(url=create_link(recording)), 5)
    tab.press_key("ArrowRight").press_key("ArrowRight").press_key("ArrowLeft")
    assert tab.finish_tasks().game.drop_count == tab.dom["scrubber"].value == 6


def test_the_seek_bar_marks_the_drops_that_create_large_fruit(recording):
    player_slot = create_replay_slot(recording)
    biggest_tier = simulate_recording(recording).biggest_tier
    while player_slot.game.biggest_tier < biggest_tier:
        player_slot.advance_ticks(1)
    tab = AppDriver(url=create_link(recording)).finish_tasks()
    marker_positions = {
        tab.dom[element_id].attributes["data-art"]: position
        for element_id, _, position in tab.get_commands("setStyleProperty")[::-1]
    }
    fruit_name = recording.config.rules.fruit_names[player_slot.game.biggest_tier]
    assert marker_positions[fruit_name] == player_slot.game.drop_count / 40
    assert "cherry" not in marker_positions
