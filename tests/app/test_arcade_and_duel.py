"""Arcade and Duel modes: input, URLs, saved records, replay links and album statistics."""

import pytest

from game.audio.arranger import FEVER_STYLE, arrange_bar
from game.progress.achievements import compute_statistics
from game.rendering.sprite_batch import get_scene_size
from game.replay.recording import Recording
from game.rules.combo import ComboState
from game.rules.game_config import GameConfig
from game.rules.registry import SELECTABLE_MODES
from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import play_duel
from tests.support.pointer_driver import PointerDriver


@pytest.mark.parametrize(
    "swap_fruit",
    [
        lambda tab: tab.send_action("swap"),
        lambda tab: tab.press_key("s"),
        lambda tab: tab.send_message("gamepad", 0, 0, [2]),
    ],
    ids=["button", "key", "gamepad"],
)
def test_a_swap_updates_the_state_and_persists_after_a_restart(swap_fruit):
    tab = AppDriver(url="?mode=arcade").drop_fruit().run_until_idle()
    before, after = tab.get_state(), swap_fruit(tab).get_state()
    assert (len(before["queue"]), before["pocket"]) == (3, None)
    assert (after["held"], after["pocket"]) == (before["queue"][0], before["held"])
    assert tab.restart_browser().get_state() == after


def create_pointer(tab, pointer_type):
    pointer = PointerDriver(tab, pointer_type)
    pointer.board_rect = (0, 0, *get_scene_size(tab.game.rules))
    return pointer


def drop_by_touch(tab, x):
    create_pointer(tab, "touch").drag_to(x).release()


def drop_by_mouse(tab, x):
    create_pointer(tab, "mouse").tap_at(x)


def drop_by_keyboard(tab, x):
    while abs(x - tab.game.aim_x) > 12:
        tab.press_key("ArrowLeft" if x < tab.game.aim_x else "ArrowRight")
    tab.press_key(" ")


def drop_by_gamepad(tab, x):
    while abs(x - tab.game.aim_x) > 12:
        tab.send_message("gamepad", 0, -1 if x < tab.game.aim_x else 1, []).run_ticks(1)
    tab.send_message("gamepad", 0, 0, [0]).send_message("gamepad", 0, 0, [])


@pytest.mark.parametrize("drop_fruit", [drop_by_touch, drop_by_mouse, drop_by_keyboard, drop_by_gamepad])
@pytest.mark.parametrize("mode", ["arcade", "duel"])
def test_a_game_played_by_any_input_resumes_mid_fall_and_its_shared_link_replays_exactly(mode, drop_fruit):
    tab = AppDriver(url=f"?mode={mode}")
    for x in (60, 200, 120, 230):
        drop_fruit(tab.send_action("swap"), x)
        assert tab.game.move_log.moves[-1].x == pytest.approx(x, abs=13)
        before = tab.run_ticks(12).get_state()
        tab = tab.reload_page().press_button("Resume")
        assert tab.get_state() == before
        tab.run_until_idle()
    while not tab.game.is_over:
        drop_fruit(tab, 140)
        tab.run_ticks(900 if tab.game.rules.turns else 31)
    final_state = tab.fire_timers().press_button("Share").get_state()
    replay_state = AppDriver(url="#" + tab.share_data[0].partition("#")[2]).watch_to_end().get_state()
    compared_fields = ("tick", "score", "scores", "fruit", "pocket")
    for name in compared_fields:
        assert replay_state.get(name) == final_state.get(name), name


def test_a_replay_displays_the_pocket_fruit():
    tab = AppDriver(url="?mode=arcade").send_action("swap").drop_fruit(12).run_until_idle()
    assert "hidden" in tab.dom["replay-pocket-box"].attributes
    pocket_art = tab.dom["pocket"].attributes["data-art"]
    tab.press_button("Menu", "New game", "Finish and record it").fire_timers()
    tab.press_button("Watch").run_ticks(10)
    attributes = tab.dom["replay-pocket-box"].attributes | tab.dom["replay-pocket"].attributes
    assert ("hidden" in attributes, attributes["data-art"]) == (False, pocket_art)


def test_swap_is_ignored_while_a_dialog_is_open_and_does_not_mark_the_game_as_started():
    tab = AppDriver(url="?mode=arcade")
    assert tab.press_button("Menu").send_action("swap").get_state()["pocket"] is None
    assert tab.press_button("Close").send_action("swap").send_action("new-game").dialog is None


def test_a_fever_changes_the_music_and_increments_its_statistic():
    tab = AppDriver(url="?mode=arcade&seed=1")
    tab.game.combo_state = ComboState(meter_value=49)
    while not tab.game.is_fever_active:
        tab.drop_fruit().run_until_idle()
    bar_seconds = tab.send_action("bar").get_commands("playBar")[-1][0]
    assert bar_seconds == arrange_bar(0, FEVER_STYLE, 0).duration_seconds
    assert compute_statistics(tab.session.store)["fever"] == 1


def test_the_computer_drops_after_the_player_and_then_no_frame_is_requested():
    tab = play_duel(AppDriver(url="?mode=duel"), 1)
    state = tab.get_state()
    assert (state["drops"], state["turn"], sum(state["scores"])) == (2, 0, state["score"])
    assert not tab.is_frame_requested
    assert compute_statistics(tab.session.store)["drops"] == 1


def test_the_computers_turn_continues_after_a_reload():
    tab = AppDriver(url="?mode=duel").send_action("drop")
    while not tab.game.is_computer_turn:
        tab.run_ticks(1)
    assert tab.run_ticks(10).reload_page().run_until_idle().get_state()["drops"] == 2


def test_the_duel_url_uses_the_last_ai_difficulty_and_keeps_the_two_player_save():
    tab = AppDriver().send_action("duel", "3").send_action("duel", "0")
    assert (play_duel(tab, 1).get_state()["turn"], tab.url) == (1, "?friend")
    assert tab.open_second_tab("?mode=duel").autosave.record.ai_difficulty == 3
    assert (tab.reload_page().game.drop_count, tab.autosave.record.ai_difficulty) == (1, 0)


def test_changing_the_ai_difficulty_prompts_before_replacing_a_duel_in_progress():
    tab = play_duel(AppDriver(url="?mode=duel"), 1)
    assert tab.send_action("duel", "1").game.drop_count == 2
    tab.send_action("duel", "2").press_button("Start the new game")
    assert tab.reload_page().autosave.record.ai_difficulty == 2


def test_a_finished_duel_replays_exactly_but_stores_no_best_and_cannot_be_raced_or_rewound():
    tab = play_duel(AppDriver().send_action("duel", "3")).fire_timers()
    final_state, store = tab.get_state(), tab.session.store
    assert store.list_keys("best:") == []
    assert store.list_keys("result:") == []
    assert "Rewind" not in tab.button_names
    viewer = AppDriver(url="#" + final_state["replayUrl"].partition("#")[2])
    assert not {"Race", "Play from here"} & set(viewer.button_names)
    replay_state = viewer.watch_to_end().get_state()
    assert (replay_state["scores"], replay_state["fruit"]) == (final_state["scores"], final_state["fruit"])
    assert "Checked" in viewer.get_text("verdict")
    assert tab.press_button("Play again").autosave.record.ai_difficulty == 3


@pytest.mark.parametrize(
    ("difficulty", "score_lead", "expected_wins"),
    [("1", 500, (1, 0)), ("3", 500, (1, 1)), ("3", 0, (0, 0)), ("0", 500, (0, 0))],
)
def test_beating_the_computer_increments_the_duel_statistics(difficulty, score_lead, expected_wins):
    tab = AppDriver().send_action("duel", difficulty)
    tab.game.score += score_lead
    counts = compute_statistics(tab.lose_game().session.store)
    assert (counts["duel.won"], counts["duel.won_hard"]) == expected_wins


@pytest.mark.parametrize(
    "url", ["?mode=duel&seed=5", create_link(Recording(GameConfig(SELECTABLE_MODES["duel"], 5), 100))]
)
def test_a_challenge_link_for_a_duel_opens_a_duel_with_no_target_score(url):
    tab = AppDriver(url=url)
    assert tab.url == "?mode=duel"
    assert tab.autosave.record.ai_difficulty == 1
    assert tab.autosave.record.target_score is None
