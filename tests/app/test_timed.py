"""The lone Timed mode: its clock, saves, ending, replay, race and rewind."""

import json

import pytest

from game.rendering.renderer import CanvasRenderer
from game.replay.recording import create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import LATEST_RULES
from game.simulation.game import Game
from game.simulation.snapshot import create_initial_snapshot
from game.storage.snapshot_schema import parse_state, serialize_state
from game.storage.validation import FieldReader
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_dom import render_text

TIMED = LATEST_RULES["timed"]
LIMIT_TICKS = TIMED.time_limit_ticks
URL = "?mode=timed"


class CountingCanvas(CanvasRenderer):
    draw_count = 0

    def draw_scene(self, scene, opponent=None):
        self.draw_count += 1
        super().draw_scene(scene, opponent)


def run_to_tick(tab, tick):
    """Run frames of at most four ticks until the game is at `tick`."""
    while (remaining_ticks := tick - tab.game.tick) > 0:
        assert tab.is_frame_requested
        tab.run_frame(min(4, remaining_ticks) * 1000 / 60)
    return tab


def create_finished_link():
    """Return the link of a game with one drop every ten seconds."""
    game = Game.from_config(GameConfig(TIMED, 1))
    while not game.is_over:
        if game.tick % 600 == 0:
            game.request_drop()
        game.step()
    return create_link(create_recording(game))


def test_clock_starts_at_the_first_drop_and_runs_at_rest():
    tab = AppDriver(url=URL).run_ticks(200)
    assert (tab.game.tick, tab.get_text("clock")) == (0, "3:00")
    tab.drop_fruit().run_ticks(610)
    assert tab.game.is_at_rest
    assert tab.get_text("clock") == "2:50"


@pytest.mark.parametrize(
    "message", [("action", "pause"), ("action", "open", "menu"), ("hidden",)], ids=["pause", "menu", "hidden"]
)
def test_clock_stops_in_a_dialog_and_in_a_hidden_tab(message):
    tab = AppDriver(url=URL).drop_fruit().run_ticks(300)
    tick = tab.game.tick
    tab.send_action(*message[1:]) if message[0] == "action" else tab.hide_tab()
    assert tab.run_ticks(100).game.tick == tick


def test_reload_at_rest_keeps_the_time_and_opens_paused():
    tab = AppDriver(url=URL).drop_fruit().run_ticks(610)
    reloaded = tab.reload_page()
    assert (reloaded.game.tick, reloaded.dialog, reloaded.get_text("clock")) == (
        tab.game.tick,
        "pause",
        "2:50",
    )


def test_canvas_is_not_redrawn_while_only_the_clock_changes(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    canvas = CountingCanvas()
    tab = AppDriver(url=URL, canvas=canvas).drop_fruit().run_ticks(200)
    draw_count, clock_text = canvas.draw_count, tab.get_text("clock")
    assert tab.run_ticks(130).get_text("clock") != clock_text
    assert canvas.draw_count == draw_count


def test_time_limit_ends_the_game_records_its_score_and_allows_a_rewind():
    tab = run_to_tick(AppDriver(url=URL).drop_fruit(12), LIMIT_TICKS - 590)
    assert tab.get_text("clock") == "0:10"
    assert render_text(tab.get_commands("announceText")[-1][0]) == "10 seconds left."
    run_to_tick(tab, LIMIT_TICKS).fire_timers()
    assert (tab.screen, tab.get_text("clock"), tab.get_text("loss-reason")) == ("over", "0:00", "Time is up")
    assert tab.get_text("rank") == "#1"
    assert tab.reload_page().get_state()["best"] == tab.game.score > 0

    rewind_tick = tab.game.move_log.moves[-5].tick
    tab.press_button("Rewind").finish_tasks().run_ticks(100)
    assert (tab.game.tick, tab.game.drop_count, tab.dialog) == (rewind_tick, 7, None)
    assert tab.drop_fruit().run_ticks(100).game.tick > rewind_tick


def test_replay_runs_the_ticks_at_rest_when_seeking_and_playing():
    tab = AppDriver(url=create_finished_link()).finish_tasks()
    tab.send_action("seek", 3).finish_tasks()
    assert (tab.game.tick, tab.get_text("clock")) == (1800, "2:30")
    assert tab.watch_to_end().get_text("verdict") == "Checked, drop by drop"


def test_ghost_follows_the_clock_instead_of_the_drops():
    tab = AppDriver(url=create_finished_link()).press_button("Race").run_ticks(50)
    assert tab.session.activity.ghost.game.drop_count == 0
    tab = run_to_tick(tab.drop_fruit(), 1300).reload_page().finish_tasks()
    ghost_game = tab.session.activity.ghost.game
    assert (ghost_game.tick, ghost_game.drop_count) == (1300, 3)


def test_unfinished_save_at_the_time_limit_is_rejected():
    snapshot = create_initial_snapshot(GameConfig(TIMED, 1))._replace(tick=LIMIT_TICKS)
    fields = FieldReader("save", json.loads(json.dumps(serialize_state(snapshot))))
    with pytest.raises(ValueError, match="expected at most 10799"):
        parse_state(fields, snapshot.config, (), is_over=False)
