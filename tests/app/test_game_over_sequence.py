"""The game-over sequence: the score count-up, skipping it, the input lock, focus and the result panel."""

import pytest

from game.rules.registry import CLASSIC
from game.storage.record_types import Settings
from game.ui.hud.game_over_sequence import COUNT_UP_TICKS, RESULT_LOCK_MS
from game.ui.hud.result_panel import describe_near_miss
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver
from tests.support.fake_dom import render_text
from tests.support.fake_storage import FakeStorage
from tests.support.game_factory import create_leaderboard_entry
from tests.support.game_helpers import is_visible
from tests.support.pointer_driver import PointerDriver
from tests.support.simulation_helpers import create_staged_game

UNLOCK_ACTION = ("unlock-input",)


def tap_drop_button(tab):
    PointerDriver(tab).tap_at(200, 700, target="control")
    return tab.send_action("drop")


def press_gamepad_button(tab):
    return tab.send_message("gamepad", 0, 0, [0]).send_message("gamepad", 0, 0, [])


def press_enter_on_drop_button(tab):
    return tab.send_message("key", "Enter", "Enter", True, False, "button").send_action("drop")


def run_to_game_over(send_drop_input=tap_drop_button, store=None):
    """Return a tab on the tick of game over, with a score of 500 and one drop made by `send_drop_input`."""
    tab = AppDriver(store).stage_fruit(OVERFLOWING_PILE)
    tab.game.score = 500
    tab.game.request_aim(0)
    assert send_drop_input(tab).game.drop_count == 1
    while not tab.game.is_over:
        tab.run_ticks(1)
    return tab


def is_result_visible(tab):
    return is_visible(tab, "result")


def test_the_score_counts_up_and_then_the_result_panel_appears_with_focus_on_play_again():
    tab = run_to_game_over()
    assert not is_result_visible(tab)
    assert render_text(tab.get_commands("announceText")[-1][0][0]) == "Game over: 500"
    tab.send_action(*UNLOCK_ACTION).run_ticks(COUNT_UP_TICKS - 1)
    counts = [count for element, count in tab.get_commands("setText") if element == "count" and count != ""]
    assert (counts == sorted(counts), len(counts) > 20, counts[-1]) == (True, True, 500)
    assert (is_result_visible(tab), tab.get_commands("setFocus")[-1]) == (False, [""])
    tab.run_ticks(1)
    assert is_result_visible(tab)
    assert tab.get_text("count") == ""
    assert tab.send_action(*UNLOCK_ACTION).get_commands("setFocus")[-1] == ["again"]
    assert not tab.run_until_idle().is_frame_requested
    assert tab.press_button("Play again").screen == "playing"


def test_a_tap_skips_the_count_up_except_immediately_after_game_over():
    tab = run_to_game_over()
    assert not is_result_visible(tap_drop_button(tab.run_ticks(10)))
    assert is_result_visible(tap_drop_button(tab.run_ticks(30)))


def test_enter_skips_the_count_up_and_a_second_enter_after_the_input_lock_starts_a_game():
    tab = run_to_game_over(lambda tab: tab.press_key(" ")).run_ticks(40).press_key("Enter")
    assert (tab.screen, is_result_visible(tab)) == ("over", True)
    assert tab.dom.timers[UNLOCK_ACTION] == RESULT_LOCK_MS
    assert tab.fire_timers().press_key("Enter").screen == "playing"


def test_with_reduced_motion_the_result_panel_appears_immediately_and_input_is_still_locked():
    tab = run_to_game_over(store=FakeStorage.from_records({"settings": Settings(motion="reduced")}))
    assert (is_result_visible(tab), "Play again" in tab.button_names) == (True, False)
    assert "Play again" in tab.fire_timers().button_names


def test_the_input_lock_timer_starts_when_the_result_panel_appears():
    tab = run_to_game_over().run_ticks(COUNT_UP_TICKS - 1).send_action("new-game")
    assert (tab.screen, UNLOCK_ACTION in tab.dom.timers) == ("over", False)
    assert (is_result_visible(tab.run_ticks(1)), tab.dom.timers[UNLOCK_ACTION]) == (True, RESULT_LOCK_MS)


@pytest.mark.parametrize("key", [" ", "Enter", "Escape", "Tab"])
def test_neither_a_key_nor_an_earlier_timer_shortens_the_input_lock(key):
    tab = run_to_game_over().press_key(key).run_ticks(40).send_action(*UNLOCK_ACTION).press_key(key)
    assert (is_result_visible(tab), tab.dom.timers[UNLOCK_ACTION]) == (True, RESULT_LOCK_MS)
    assert tab.press_key("Enter").send_message("gamepad", 0, 0, [9]).screen == "over"


def test_switching_games_during_the_count_up_ends_the_input_lock():
    tab = run_to_game_over().send_action("play", "doubler").drop_fruit().send_action("new-game")
    assert tab.dialog == "ask"


@pytest.mark.parametrize(
    "send_drop_input",
    [tap_drop_button, lambda tab: tab.press_key(" "), press_gamepad_button, press_enter_on_drop_button],
    ids=["tap", "space", "gamepad", "enter on Drop"],
)
def test_repeated_drop_input_neither_restarts_nor_ends_the_input_lock(send_drop_input):
    tab = run_to_game_over(send_drop_input)
    for _ in range(20):
        send_drop_input(tab.run_ticks(30))
        assert (tab.screen, "Play again" in tab.button_names) == ("over", False)
    lock_timers = [timer for timer in tab.get_commands("scheduleAction") if timer[1] == "unlock-input"]
    assert lock_timers == [[RESULT_LOCK_MS, "unlock-input"]]
    assert ["again"] not in tab.get_commands("setFocus")
    assert tab.fire_timers().press_button("Play again").screen == "playing"


def test_the_result_panel_shows_the_biggest_fruit_longest_chain_and_rank_after_a_reload_too():
    better_entries = {
        f"result:classic:{index}": create_leaderboard_entry(90_000 + index, "2026-09-28", "classic", 3, "x")
        for index in range(2)
    }
    tab = AppDriver(FakeStorage.from_records(better_entries), "?mode=classic").drop_fruit(60)
    tab.game.longest_chain = 4
    tab.press_button("Pause", "New game", "Finish and record it").run_until_idle()
    for current_tab in (tab, tab.reload_page()):
        assert current_tab.dom["biggest"].attributes["data-art"] == CLASSIC.fruit_names[tab.game.biggest_tier]
        assert current_tab.get_text("highlights") == "Longest chain 4 Top ten #3"
        assert " away from " in current_tab.get_text("near-miss")


def create_fruit_row(*tiers, gap=0):
    """Return a game with one fruit for each of `tiers` in a horizontal row, `gap` units apart."""
    x, fruit = 0, []
    for tier in tiers:
        fruit.append((tier, x + CLASSIC.radii[tier], 200))
        x += 2 * CLASSIC.radii[tier] + gap
    return create_staged_game(*fruit)


@pytest.mark.parametrize(
    ("create_game", "expected_text"),
    [
        (lambda: create_fruit_row(7, 2), "Just a peach away from a pineapple"),
        (lambda: create_fruit_row(7, 6, 5, 3), "Just an apple away from a pineapple"),
        (lambda: create_fruit_row(7, 6, 5, gap=30), "Just a peach away from a pineapple"),
        (lambda: create_fruit_row(7, 2, 7), "One merge away from a pineapple"),
        (lambda: create_fruit_row(10, 9), "Just a melon away from two watermelons"),
        (create_fruit_row, ""),
    ],
)
def test_the_near_miss_text_considers_only_adjacent_fruit(create_game, expected_text):
    assert render_text(describe_near_miss(create_game())) == expected_text
