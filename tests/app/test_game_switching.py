"""Switching between games: reloads, New game, modes, the daily, challenges, replays and invalid links."""

from datetime import date

import pytest

from game.progress.daily_tries import read_daily_try, read_streak
from game.progress.leaderboards import read_top_ten
from game.replay.recording import Recording, create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DOUBLER
from game.storage.slots import LEADERBOARDS
from tests.support.app_driver import AppDriver, create_link
from tests.support.game_factory import create_newer_code


@pytest.fixture(scope="module")
def recording():
    return create_recording(AppDriver(url="?mode=doubler&seed=1").play_to_end().game)


@pytest.mark.parametrize("drop_count", [0, 1, 3])
def test_reloading_does_not_change_the_current_or_next_fruit(drop_count):
    tab = AppDriver().drop_fruit(drop_count)
    game, reloaded_game = tab.game, tab.reload_page().game
    assert reloaded_game.config.seed == game.config.seed
    assert reloaded_game.current_tier == game.current_tier
    assert reloaded_game.next_tier == game.next_tier


def test_reloading_on_each_of_the_last_ticks_does_not_prevent_a_loss(recording):
    tab = AppDriver(url="?mode=doubler&seed=1")
    while tab.game.tick < recording.last_tick - 12:
        if tab.game.cooldown_ticks:
            tab.run_ticks(1)
        else:
            tab.drop_fruit()
    for _ in range(12):
        tab = tab.reload_page().press_button("Resume").run_ticks(1)
    assert tab.game.is_over
    assert tab.reload_page().screen == "over"
    assert tab.open_second_tab("?mode=doubler&seed=1").game.drop_count == 0


def test_a_loss_in_one_tab_ends_the_same_game_in_another_tab():
    tab = AppDriver().drop_fruit(2).run_until_idle()
    stale_tab = tab.restart_browser()
    tab.lose_game()
    assert stale_tab.drop_fruit().prompt_key == "tabs.ended"
    assert stale_tab.send_action("close").game.drop_count == 0


@pytest.mark.parametrize(("answer", "drop_count"), [("safe", 1), ("other", 0)])
def test_new_game_prompts_before_replacing_a_started_game(answer, drop_count):
    tab = AppDriver().drop_fruit().send_action("new-game")
    assert (tab.prompt_key, tab.game.drop_count) == ("ask.new_body", 1)
    assert tab.send_action("answer", answer).game.drop_count == drop_count
    assert tab.restart_browser().game.drop_count == drop_count


def test_play_again_uses_a_new_seed_without_a_prompt_and_keeps_the_best():
    tab = AppDriver().drop_fruit(20).lose_game()
    previous_game = tab.game
    tab.send_action("new-game")
    assert (tab.screen, tab.game.drop_count, tab.autosave.best_score) == ("playing", 0, previous_game.score)
    assert tab.game.config.seed != previous_game.config.seed


def test_drop_is_ignored_while_a_dialog_is_open():
    assert AppDriver().send_action("open", "menu").send_action("drop").game.drop_count == 0


def test_each_slot_keeps_its_own_game_and_a_reload_resumes_the_open_slot():
    tab = AppDriver(url="?seed=9").drop_fruit()
    slot_names = "challenge", "classic", "doubler", "marathon", "daily"
    for drop_count, slot_name in enumerate(slot_names[1:], start=2):
        tab.send_action("play", slot_name).drop_fruit(drop_count)
    for drop_count, slot_name in enumerate(slot_names, start=1):
        tab = tab.send_action("play", slot_name).reload_page()
        assert (tab.autosave.slot.name, tab.game.drop_count, tab.prompt_key) == (slot_name, drop_count, None)


@pytest.mark.parametrize("url", ["?seed=1", "?daily", create_link(Recording(GameConfig(CLASSIC, 1), 5))])
def test_a_known_seed_counts_towards_neither_the_classic_best_nor_its_top_ten(url):
    tab = AppDriver(url=url).drop_fruit(15).lose_game()
    assert tab.autosave.best_score > 0
    assert tab.send_action("play", "classic").autosave.best_score == 0
    assert read_top_ten(tab.session.store, LEADERBOARDS["classic"]) == []


@pytest.mark.parametrize(
    "new_date", [date(2027, 1, 5), date(2027, 1, 3)], ids=["midnight", "earlier time zone"]
)
def test_a_daily_continues_after_a_date_change_and_counts_for_its_start_date(new_date):
    tab = AppDriver(url="?daily").drop_fruit(2)
    tab.current_date = new_date
    tab = tab.drop_fruit().reload_page()
    assert (tab.game.config.seed, tab.game.drop_count, tab.prompt_key) == (20270104, 3, None)
    store = tab.drop_fruit(12).lose_game().session.store
    assert (store.list_keys("daily:"), store.list_keys("best:")) == (["daily:20270104"], [])
    assert read_daily_try(store, date(2027, 1, 4)).score == tab.game.score
    assert tab.send_action("new-game").game.config.seed == int(f"{new_date:%Y%m%d}")


@pytest.mark.parametrize(("answer", "seed", "drop_count"), [("safe", 20270104, 2), ("other", 20270105, 0)])
def test_todays_daily_prompts_before_replacing_yesterdays(answer, seed, drop_count):
    tab = AppDriver(AppDriver(url="?daily").drop_fruit(2).store, "?daily", date(2027, 1, 5))
    assert tab.prompt_key == "ask.replace_daily"
    game = tab.send_action("answer", answer).reload_page().game
    assert (game.config.seed, game.drop_count) == (seed, drop_count)


@pytest.mark.parametrize("day", ["20270103", "20270105", "7"])
def test_a_url_cannot_open_the_daily_of_another_date(day):
    assert AppDriver(url=f"?daily={day}").game.config.seed == 20270104


def test_dailies_on_two_consecutive_days_make_a_streak_of_two():
    store = AppDriver(url="?daily").drop_fruit(15).lose_game().store
    tab = AppDriver(store, "?daily", date(2027, 1, 5))
    assert tab.autosave.best_score == 0
    assert read_streak(tab.drop_fruit(15).session.store, tab.current_date).current_length == 2


def test_a_challenge_link_sets_the_mode_seed_and_target_score():
    challenge_link = create_link(Recording(GameConfig(DOUBLER, 5), 70))
    tab = AppDriver().paste_link(challenge_link).drop_fruit().reload_page()
    assert (tab.game.config, tab.autosave.record.target_score) == (GameConfig(DOUBLER, 5), 70)


@pytest.mark.parametrize(
    ("answer", "seed", "target_score", "drop_count"), [("safe", 1, 10, 2), ("other", 2, 20, 0)]
)
def test_a_second_challenge_prompts_before_replacing_the_first(answer, seed, target_score, drop_count):
    store = AppDriver(url=create_link(Recording(GameConfig(CLASSIC, 1), 10))).drop_fruit(2).store
    tab = AppDriver(store, create_link(Recording(GameConfig(CLASSIC, 2), 20)))
    assert tab.prompt_key == "ask.replace_challenge"
    reopened = tab.send_action("answer", answer).reload_page()
    assert reopened.game.config.seed == seed
    assert reopened.autosave.record.target_score == target_score
    assert reopened.game.drop_count == drop_count


def test_reopening_the_same_challenge_resumes_it():
    url = create_link(Recording(GameConfig(CLASSIC, 1), 10))
    tab = AppDriver(AppDriver(url=url).drop_fruit(2).store, url)
    assert (tab.game.drop_count, tab.prompt_key) == (2, None)


def test_watching_a_replay_stores_nothing_and_keeps_the_players_game(recording):
    store = AppDriver().drop_fruit(2).store
    before = dict(store.texts)
    tab = AppDriver(store, create_link(recording)).send_action("drop").run_ticks(recording.last_tick)
    tab.send_action("open", "menu").send_action("close")
    tab.session.save_game()
    assert (tab.screen, tab.get_text("verdict")) == ("replay", "Checked, drop by drop")
    assert store.texts == before
    assert tab.send_action("leave-replay").game.drop_count == 2


def test_a_top_ten_entry_opens_its_replay():
    tab = AppDriver().drop_fruit(3).lose_game()
    reopened = tab.restart_browser().send_action("album", "scores").send_action("watch-listed", "0")
    assert reopened.session.activity.recording == create_recording(tab.game)


def test_a_link_from_a_newer_version_shows_its_score_and_offers_its_seed():
    tab = AppDriver(url="#replay=" + create_newer_code(DOUBLER.link_id, seed=1, score=99))
    prompt_text = tab.get_text("ask-body")
    assert "A newer version of the game made this link. Its score is 99 (unchecked)." in prompt_text
    assert tab.press_button("Try this game").game.config == GameConfig(DOUBLER, 1)
    assert tab.get_text("title") == "Doubler · Beat 99"


def test_a_truncated_link_shows_an_error_and_offers_the_saved_game(recording):
    tab = AppDriver(AppDriver().drop_fruit(2).store, create_link(recording)[:40])
    assert tab.prompt_key == "link.cut_off"
    assert (tab.send_action("close").game.drop_count, tab.url) == (2, "?mode=classic")


def test_a_setting_persists_after_a_restart():
    tab = AppDriver().send_action("setting", "language", "ko")
    assert tab.restart_browser().settings.language == "ko"
