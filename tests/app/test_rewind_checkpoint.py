"""Rewind's checkpoint: it is a survivable pile, and the search for it can be cancelled."""

import pytest

from game.replay.recording import create_recording
from game.replay.rewind import MIN_REWIND_DROPS, find_checkpoint
from game.simulation.game import Game
from game.tasks import run_to_completion
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import get_pile_state, simulate_recording
from tests.support.simulation_helpers import drop_at, run_until_rest


def can_survive_a_drop(game):
    trials = [(Game(game.create_snapshot()), x) for x in range(20, game.rules.width, 20)]
    return any(drop_at(trial, x) or (run_until_rest(trial) and not trial.is_over) for trial, x in trials)


@pytest.mark.parametrize("url", [*(f"?seed={seed}" for seed in range(4)), "?mode=doubler&seed=1", "?daily"])
def test_rewinding_after_rapid_drops_gives_a_survivable_pile_immediately_even_after_a_reload(url):
    lost_tab = AppDriver(url=url).play_to_end()
    for tab in (AppDriver(FakeStorage(lost_tab.store.texts), lost_tab.url), lost_tab):
        drop_count, game = tab.game.drop_count, tab.press_button("Rewind").game
        assert (tab.screen, tab.toast_keys, game.overflow_warnings) == ("playing", [], {})
        assert drop_count - 30 < game.drop_count <= drop_count - MIN_REWIND_DROPS
        assert max(map(sum, zip(game.world.ys, game.world.radii, strict=True))) <= game.rules.danger_line_y
    assert can_survive_a_drop(game)
    resumed = lost_tab.reload_page().run_until_idle()
    assert (resumed.screen, get_pile_state(resumed.game)) == ("playing", get_pile_state(game))
    resumed.drop_fruit().run_until_idle()
    assert get_pile_state(simulate_recording(create_recording(resumed.game))) == get_pile_state(resumed.game)


def test_a_truncated_snapshot_history_gives_the_same_checkpoint_as_the_full_history():
    recording = create_recording(AppDriver(url="?daily").play_to_end().game)
    game = Game.from_config(recording.config)
    game.snapshot_history = []
    for move in recording.moves:
        while game.tick < move.tick:
            game.step()
        game.apply_move(move)
    checkpoints = [
        run_to_completion(find_checkpoint(history, recording))
        for history in (game.snapshot_history, game.snapshot_history[-2:])
    ]
    assert checkpoints[0]._replace(aim_x=0) == checkpoints[1]._replace(aim_x=0)


def test_a_game_continued_from_an_overflowing_pile_waits_for_a_drop_after_a_reload():
    tab = AppDriver(url="?daily").play_to_end()
    total_drop_count = tab.press_button("Watch").session.activity.indexer.total_drop_count
    tab.send_action("seek", str(total_drop_count - 1)).finish_tasks().press_button("Play from here")
    resumed = tab.reload_page().run_until_idle()
    assert resumed.screen == "playing"
    assert resumed.game.overflow_warnings
    assert get_pile_state(resumed.game) == get_pile_state(tab.game)


@pytest.fixture
def waiting_tab():
    """A tab in which Rewind has been pressed and the checkpoint search is still running."""
    tab = AppDriver(url="?seed=1").drop_fruit(60).reload_page()
    tab = tab.press_button("New game", "Finish and record it").restart_browser()
    tab.press_button("Rewind").run_ticks(2)
    assert (tab.get_text("toast"), tab.screen) == ("Working…", "over")
    return tab


def test_the_checkpoint_search_ends_by_opening_the_rewound_game(waiting_tab):
    assert (waiting_tab.finish_tasks().game.drop_count, waiting_tab.get_text("toast")) == (55, "")


@pytest.mark.parametrize("button_names", [("Play again",), ("Watch", "Exit"), ("Menu",)], ids=str)
def test_another_action_cancels_the_checkpoint_search_and_clears_its_toast(waiting_tab, button_names):
    tab = waiting_tab.press_button(*button_names).run_ticks(2)
    assert (tab.get_text("toast"), tab.finish_tasks().get_state()["practice"]) == ("", False)
