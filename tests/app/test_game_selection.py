"""Which game opens: at the base URL, after midnight, from links, and when other tabs share the store."""

from datetime import date

import pytest

from game.replay.recording import Recording, create_recording
from game.rules.fruit_sequence import get_tier_at_index
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DOUBLER
from game.storage.record_types import BestScore, DailyTry
from tests.support.app_driver import BASE_URL, OVERFLOWING_PILE, AppDriver, create_link
from tests.support.fake_storage import FakeStorage

MARCH_8, MARCH_9 = date(2027, 3, 8), date(2027, 3, 9)
CHALLENGE_LINK = create_link(Recording(GameConfig(DOUBLER, 7), 500))


@pytest.mark.parametrize("url", ["?mode=marathon", "?daily", "?seed=5", CHALLENGE_LINK])
def test_the_base_url_opens_the_most_recently_played_game(url):
    tab = AppDriver().drop_fruit().open_second_tab(url).drop_fruit(3).run_until_idle()
    tab.press_button("Menu", "Variants", "Doubler").hide_tab()  # opened, but with no drop
    tab.current_date = MARCH_9
    reopened = tab.open_second_tab()
    assert reopened.game.drop_count == 3
    assert reopened.dialog is None
    assert reopened.url == tab.open_second_tab(reopened.url).url
    assert tab.open_second_tab("?mode=classic").game.drop_count == 1


def test_after_a_finished_game_the_base_url_starts_a_new_game_in_the_same_mode():
    reopened = AppDriver(url="?mode=marathon").lose_game().open_second_tab()
    assert reopened.get_state()["mode"] == "marathon"
    assert reopened.screen == "playing"
    assert reopened.game.drop_count == 0


def test_exiting_a_replay_link_opens_the_most_recently_played_game():
    tab = AppDriver(url="?mode=marathon").drop_fruit(3)
    replay_link = create_link(create_recording(AppDriver().drop_fruit(2).game))
    tab = tab.open_second_tab(replay_link).press_button("Exit")
    assert (tab.url, tab.game.drop_count) == ("?mode=marathon", 3)


def test_a_reload_stays_in_classic_while_another_tab_plays_marathon():
    classic_tab = AppDriver().drop_fruit(2)
    classic_tab.open_second_tab("?mode=marathon").drop_fruit()
    assert classic_tab.reload_page().game.config == classic_tab.game.config


@pytest.mark.parametrize(
    "trigger",
    [
        AppDriver.drop_fruit,
        AppDriver.send_storage_event,
        AppDriver.get_state,
        AppDriver.fire_timers,
        AppDriver.reload_page,
    ],
)
def test_an_unstarted_daily_switches_to_the_new_date_after_midnight(trigger):
    tab = AppDriver(url="?daily", current_date=MARCH_8).run_until_idle()
    tab.current_date = MARCH_9
    trigger_result = trigger(tab)
    tab = trigger_result if isinstance(trigger_result, AppDriver) else tab
    assert (tab.get_text("title"), tab.url) == ("Daily · 2027-03-09", "?daily=20270309")
    assert (tab.game.config.seed, tab.game.drop_count) == (20270309, trigger is AppDriver.drop_fruit)


def test_a_daily_that_spans_midnight_is_listed_under_its_start_date():
    tab = AppDriver(url="?daily", current_date=MARCH_8).drop_fruit()
    tab.current_date = MARCH_9
    assert tab.lose_game().press_button("Menu", "Album", "Top ten").get_text("top-0-date") == "2027-03-08"


def test_yesterdays_daily_can_be_resumed_or_replaced_from_the_menu_and_the_streak_continues():
    tab = AppDriver(FakeStorage.from_records({"daily:20270307": DailyTry(5)}), current_date=MARCH_8)
    tab.press_button("Menu", "Daily").drop_fruit(12).run_until_idle()
    before, tab.current_date = tab.get_state(), MARCH_9
    assert "2027-03-08 is unfinished" in tab.press_button("Menu", "Daily").get_text("ask-body")
    assert tab.press_button("Keep playing").get_state() == before
    assert tab.press_button("Menu", "Classic", "Menu", "Daily", "Go to that game").get_state() == before
    tab.press_button("Menu", "Daily", "Start the new game")
    assert (tab.get_text("title"), tab.get_state()["best"]) == ("Daily · 2027-03-09", 0)
    best = tab.drop_fruit(12).run_until_idle().get_state()["best"]
    assert f"Best today: {best} · Streak: 3" in tab.press_button("Menu").get_text("status-daily")


def test_two_tabs_with_different_seeds_prompt_before_replacing_each_others_game():
    first_tab = AppDriver(url="?seed=11")
    second_tab = first_tab.open_second_tab("?seed=22").drop_fruit(3)
    assert (first_tab.send_storage_event().dialog, first_tab.game.config.seed) == (None, 11)
    assert (first_tab.drop_fruit().prompt_key, first_tab.game.drop_count) == ("ask.replace_challenge", 0)
    assert first_tab.press_button("Cancel").hide_tab().open_second_tab(second_tab.url).game.drop_count == 3
    first_tab.drop_fruit().press_button("Start the new game").drop_fruit()
    assert first_tab.game.config.seed == 11
    assert first_tab.game.drop_count == 1
    assert second_tab.send_storage_event().prompt_key == "tabs.replaced"
    second_tab.press_button("Keep this one instead")
    assert second_tab.restart_browser().game.drop_count == 3
    assert first_tab.send_storage_event().prompt_key == "tabs.replaced"


def test_restarting_a_seed_in_another_tab_ends_this_tabs_game():
    first_tab = AppDriver(url="?seed=11").drop_fruit(3).run_until_idle()
    first_tab.restart_browser().send_action("new-game").press_button("Start the new game").drop_fruit()
    assert (first_tab.send_storage_event().prompt_key, first_tab.button_names) == ("tabs.ended", ["OK"])


@pytest.mark.parametrize("source", ["second tab", "import"])
@pytest.mark.parametrize(("button_name", "drop_count"), [("Go to that game", 5), ("Start the new game", 0)])
def test_play_again_prompts_when_another_game_has_filled_the_slot(source, button_name, drop_count):
    tab = AppDriver().lose_game()
    if source == "second tab":
        tab.open_second_tab().drop_fruit(5)
    else:
        tab.select_import_file(AppDriver().drop_fruit(5).export_backup()).press_button("Import", "OK")
    assert tab.send_storage_event().press_button("Play again").prompt_key == "ask.replace_game"
    assert tab.screen == "over"
    assert tab.press_button("Cancel").open_second_tab().game.drop_count == 5
    assert tab.press_button("Play again", button_name).game.drop_count == drop_count
    assert tab.restart_browser().game.drop_count == drop_count


def test_confirming_a_prompt_does_not_replace_a_game_that_changed_after_it_opened():
    tab = AppDriver().lose_game()
    other_tab = tab.open_second_tab().drop_fruit(2)
    tab.press_button("Play again")
    other_tab.drop_fruit()
    assert tab.press_button("Start the new game").open_second_tab().game.drop_count == 3


@pytest.mark.parametrize("open_link", [AppDriver.paste_link, AppDriver.follow_link])
def test_keep_playing_stays_in_the_current_game(open_link):
    tab = AppDriver(url="?seed=1").drop_fruit(2)
    tab.press_button("Menu", "Classic").drop_fruit(3).run_until_idle()
    before = tab.get_state()
    assert open_link(tab, CHALLENGE_LINK).press_button("Keep playing").get_state() == before
    assert tab.press_button("Menu", "Challenge").game.drop_count == 2


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_challenge_stays_in_the_menu_before_its_first_drop_and_after_it_ends(is_finished):
    assert "Challenge" not in AppDriver().press_button("Menu").button_names
    tab = AppDriver(url=CHALLENGE_LINK)
    if is_finished:
        tab.lose_game()
    tab = tab.press_button("Menu", "Variants", "Marathon").reload_page().press_button("Menu", "Challenge")
    assert (tab.game.config, tab.autosave.record.target_score) == (GameConfig(DOUBLER, 7), 500)
    assert (tab.game.drop_count, tab.screen) == (0, "playing")


@pytest.mark.parametrize("button_names", [("Menu", "New game", "Start the new game"), ("Play again",)])
def test_a_new_game_after_a_staged_game_does_not_change_the_store(button_names):
    tab = AppDriver().drop_fruit(4).run_until_idle()
    before = dict(tab.store.texts)
    tab.stage_fruit(OVERFLOWING_PILE)
    if button_names == ("Play again",):
        tab.run_until_idle()
    tab.fire_timers().press_button(*button_names)
    assert (tab.screen, tab.get_state()["fruit"]) == ("playing", [])
    assert tab.drop_fruit(2).hide_tab().store.texts == before


def test_links_opened_in_the_same_tab_never_replace_a_game_without_a_prompt():
    tab = AppDriver().drop_fruit().run_until_idle()
    classic_state = tab.get_state()
    assert tab.follow_link(create_link(create_recording(AppDriver().drop_fruit(2).game))).screen == "replay"
    assert tab.press_button("Exit").get_state() == classic_state
    tab.follow_link(create_link(Recording(GameConfig(CLASSIC, 1), 10)))
    challenge_state = tab.drop_fruit().run_until_idle().get_state()
    other_link = create_link(Recording(GameConfig(CLASSIC, 2), 20))
    tab = tab.follow_link(other_link).press_button("Keep playing").reload_page()
    assert tab.get_state() == challenge_state
    tab.follow_link(other_link).press_button("Start the new game")
    assert tab.get_text("title") == "Classic · Beat 20"
    assert tab.press_button("Menu", "Classic").get_state() == classic_state


def test_each_mode_keeps_its_own_game_best_and_fruit():
    bests = {"classic": 100, "doubler": 200, "marathon": 300}
    records = {f"best:{mode}": BestScore(score) for mode, score in bests.items()}
    button_paths = {mode: ("Menu", "Variants", mode.title()) for mode in bests} | {
        "classic": ("Menu", "Classic")
    }
    tab, states_by_mode = AppDriver(FakeStorage.from_records(records)), {}
    for mode, width, fruit_count in [("classic", 440, 11), ("doubler", 440, 10), ("marathon", 400, 11)]:
        tab.press_button(*button_paths[mode]).drop_fruit().run_until_idle()
        states_by_mode[mode] = state = tab.get_state()
        assert (state["best"], state["bowl"]["width"], len(state["fruit"])) == (bests[mode], width, 1)
        assert len(dict(tab.get_commands("setListItems"))["tier-step"]) == fruit_count
    assert tab.reload_page().get_state() == states_by_mode["marathon"]
    for mode, state in states_by_mode.items():
        assert tab.press_button(*button_paths[mode]).get_state() == state


def test_a_chosen_seed_determines_the_fruit_order_and_does_not_count_towards_the_classic_best():
    tab = AppDriver().send_action("paste", BASE_URL + "?seed=1")
    assert tab.get_state()["held"] == get_tier_at_index(1, 0, 5)
    assert tab.get_state()["next"] == get_tier_at_index(1, 1, 5)
    assert tab.drop_fruit(12).get_state()["best"] > 0
    assert (tab.press_button("Menu", "Classic").get_state()["best"], tab.get_state()["fruit"]) == (0, [])


def test_a_result_from_another_tab_updates_this_tabs_top_ten_and_best():
    first_tab = AppDriver().drop_fruit(12)
    second_tab, score = first_tab.restart_browser(), first_tab.lose_game().game.score
    second_tab.send_storage_event().press_button("OK", "Menu", "Album", "Top ten")
    assert second_tab.get_text("top-ten") == f"{score} 2027-01-04"
    assert (second_tab.get_state()["best"], second_tab.get_state()["fruit"]) == (score, [])
