"""A live Versus match: its setup, its start, the panel, the results, pausing and resuming."""

import pytest

from game.features.versus.round import AttackLaunched
from game.features.versus.rules import Variant
from game.features.versus.start_gate import COUNTDOWN_TICKS
from game.simulation.moves import Move, MoveType
from tests.support.app_driver import AppDriver


@pytest.fixture
def driver():
    return AppDriver(url="?mode=versus")


def get_activity(driver):
    return driver.app.session.activity


def open_setup(driver):
    for element_id in ("menu", "duel", "versus"):
        driver.send_action("open", element_id)


def end_round(driver, loser_index):
    """Drop, end the game of `loser_index`, and unlock the result's buttons."""
    driver.send_action("drop")
    driver.run_ticks(2)
    game = get_activity(driver).round.games[loser_index]
    step_game = game.step

    def finish_game(**options):
        step_game(**options)
        game.apply_move(Move(game.tick, MoveType.FINISH))

    game.step = finish_game
    driver.run_ticks(2)
    driver.send_action("unlock-input")


def list_announced_keys(driver):
    contents = [command[-1] for command in driver.get_commands("announceText")]
    sentences = [
        item for content in contents for item in (content if isinstance(content, list) else [content])
    ]
    return [sentence["key"] for sentence in sentences if isinstance(sentence, dict)]


def test_the_url_starts_attack_against_the_lowest_difficulty_and_waits_for_a_drop(driver):
    driver.press_key("ArrowLeft")
    driver.run_ticks(600)
    state, config = driver.get_state(), get_activity(driver).config
    assert (state["screen"], state["mode"], state["tick"]) == ("playing", "versus", 0)
    assert state["aimX"] < state["bowl"]["width"] / 2
    assert state["opponent"] == {"score": 0, "drops": 0, "fruit": []}
    assert (config.variant, config.ai_difficulty) == (Variant.ATTACK, 1)
    driver.press_key(" ")
    driver.run_ticks(230)
    state = driver.get_state()
    assert state["drops"] == 1
    assert state["opponent"]["drops"] > 0
    assert state["opponent"]["fruit"]


def test_state_has_no_opponent_outside_versus():
    assert AppDriver().get_state()["opponent"] is None


def test_the_setup_dialog_starts_timed_and_the_panel_counts_down():
    driver = AppDriver()
    open_setup(driver)
    driver.send_action("select-versus-variant", "1")
    driver.send_action("open-match", "2")
    assert (driver.url, driver.get_text("versus-progress")) == ("?versus=timed-2", "3:00")
    driver.send_action("drop")
    driver.run_ticks(70)
    assert driver.get_text("versus-progress") == "2:59"


def test_a_match_leaves_the_classic_save_unchanged():
    driver = AppDriver()
    driver.drop_fruit(2)
    open_setup(driver)
    expected_fruit = driver.get_state()["fruit"]
    driver.send_action("open-match", "1")
    end_round(driver, 0)
    driver.send_action("play", "classic")
    assert driver.get_state()["fruit"] == expected_fruit


def test_a_hidden_tab_pauses_and_a_reload_resumes_both_bowls(driver):
    driver.send_action("drop")
    driver.run_ticks(200)
    driver.hide_tab()
    expected_state = driver.get_state()
    driver.run_ticks(60)
    assert driver.get_state() == expected_state
    driver = driver.reload_page()
    state = driver.get_state()
    assert (state["screen"], state["tick"]) == ("paused", expected_state["tick"])
    assert state["opponent"]["drops"] == expected_state["opponent"]["drops"]
    driver.send_action("close")
    driver.run_ticks(10)
    assert driver.get_state()["tick"] > expected_state["tick"]


def test_new_game_prompts_before_it_replaces_a_started_match(driver):
    driver.send_action("drop")
    driver.run_ticks(10)
    activity = get_activity(driver)
    driver.send_action("new-game")
    driver.send_action("answer", "safe")
    assert get_activity(driver) is activity
    driver.send_action("new-game")
    driver.send_action("answer", "other")
    assert driver.get_state()["drops"] == 0
    assert driver.reload_page().get_state()["drops"] == 0


def test_another_difficulty_prompts_and_the_safe_answer_resumes_the_stored_match(driver):
    driver.send_action("drop")
    driver.run_ticks(10)
    driver.send_action("play", "classic")
    open_setup(driver)
    assert driver.get_text("versus-saved-1") == "In progress"
    driver.send_action("open-match", "3")
    driver.send_action("answer", "safe")
    assert (get_activity(driver).config.ai_difficulty, driver.get_state()["drops"]) == (1, 1)


def test_the_next_round_starts_by_timer_and_runs_after_a_countdown(driver):
    end_round(driver, 1)
    assert driver.get_text("versus-headline") == "You win the round!"
    assert "versus.round_won" in list_announced_keys(driver)
    driver.fire_timers()
    assert driver.get_text("versus-progress") == "Round 2"
    driver.run_ticks(COUNTDOWN_TICKS - 10)
    assert (driver.get_state()["tick"], driver.get_text("versus-countdown")) == (0, "1")
    driver.run_ticks(20)
    assert driver.get_state()["tick"] > 0


def test_the_next_round_does_not_start_under_a_dialog(driver):
    end_round(driver, 1)
    driver.hide_tab()
    driver.fire_timers()
    assert get_activity(driver).round.round_index == 0


@pytest.mark.parametrize(("loser_index", "expected_text"), [(0, "The computer wins"), (1, "You win!")])
def test_two_round_wins_end_the_match_and_one_press_starts_a_rematch(driver, loser_index, expected_text):
    end_round(driver, loser_index)
    driver.send_action("drop")
    end_round(driver, loser_index)
    assert (driver.screen, driver.get_text("versus-headline")) == ("over", expected_text)
    driver.send_action("new-game")
    assert (driver.screen, get_activity(driver).round.round_index) == ("playing", 0)


def test_an_incoming_attack_is_announced(driver):
    driver.send_action("drop")
    activity = get_activity(driver)
    activity.round.pending_stones[0] += [500, 500]
    activity.handle_attack(AttackLaunched(1, 100, 100, 0, 2))
    driver.run_ticks(1)
    assert "versus.say_incoming" in list_announced_keys(driver)


def test_two_people_join_before_a_countdown_and_keep_their_devices_for_a_new_match():
    driver = AppDriver(url="?versus=attack-0")
    driver.press_key("s", "KeyS")
    driver.run_ticks(2 * COUNTDOWN_TICKS)
    assert driver.get_state()["tick"] == 0
    driver.press_key("ArrowDown", "ArrowDown")
    driver.press_key("s", "KeyS")
    assert driver.get_text("versus-countdown") == "3"
    driver.run_ticks(COUNTDOWN_TICKS + 5)
    driver.press_key("ArrowDown", "ArrowDown")
    state = driver.get_state()
    assert (state["drops"], state["opponent"]["drops"]) == (0, 1)
    driver.send_action("new-game")
    driver.send_action("answer", "other")
    assert (driver.get_text("versus-countdown"), driver.get_state()["opponent"]["drops"]) == ("3", 0)


def test_the_plain_address_opens_the_match_until_another_game_is_played(driver):
    driver.send_action("drop")
    driver.run_ticks(10)
    driver = driver.hide_tab().open_second_tab()
    assert (driver.get_state()["mode"], driver.get_state()["drops"]) == ("versus", 1)
    driver.send_action("play", "classic")
    driver.drop_fruit()
    assert driver.hide_tab().open_second_tab().get_state()["mode"] == "classic"
