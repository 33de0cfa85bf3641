"""Planet in the app: its wording, test hooks, links, races, rewinding, and the absent level editor."""

import pytest

from game.replay.recording import create_recording
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game, get_pile_state, get_text_history, simulate_pile_states

URL = "?mode=planet"


@pytest.fixture(scope="module")
def finished_game():
    return finish_game(AppDriver(url=URL).drop_fruit(6).reload_page().drop_fruit(6)).game


def test_a_loss_is_taught_announced_and_explained_in_terms_of_the_atmosphere():
    tab = AppDriver(url=URL)
    assert render_text(tab.dom["board"].aria_label).startswith("The planet.")
    tab.lose_game()
    assert "If a fruit stays outside the atmosphere, the game ends." in get_text_history(tab, "lesson")
    assert "Danger: a fruit is outside the atmosphere." in get_text_history(tab, "alarm")
    assert tab.get_text("loss-reason") == "A fruit stayed outside the atmosphere"


def test_the_test_hooks_use_coordinates_relative_to_the_center():
    tab = AppDriver(url=URL).stage_fruit([{"tier": 0, "x": -100, "y": 0, "vx": 0, "vy": 0}])
    state = tab.run_until_idle().get_state()
    assert state["bowl"] == {"width": 480, "line": 290, "core": 20, "orbit": 350}
    assert state["fruit"] == [{"tier": 0, "x": pytest.approx(-36, abs=0.2), "y": pytest.approx(0)}]


def test_a_link_replays_the_game_and_offers_no_level_editor(finished_game):
    tab = AppDriver(url=create_link(create_recording(finished_game)))
    assert get_pile_state(tab.watch_to_end().game) == get_pile_state(finished_game)
    tab.send_action("seek", "5").finish_tasks()
    assert "Make a puzzle from here" not in tab.button_names
    assert tab.send_action("edit-position").screen == "replay"


def test_a_ghost_follows_its_recording(finished_game):
    recording = create_recording(finished_game)
    tab = AppDriver(url=create_link(recording)).press_button("Race").drop_fruit(4).run_until_idle()
    assert get_pile_state(tab.session.activity.ghost.game) == simulate_pile_states(recording)[4]


def test_rewind_restores_the_pile_of_five_drops_earlier():
    tab = AppDriver(url=URL)
    for _ in range(8):
        tab.drop_fruit().run_until_idle()
    expected_states = simulate_pile_states(create_recording(finish_game(tab).game))
    assert get_pile_state(tab.press_button("Rewind").finish_tasks().game) == expected_states[3]
