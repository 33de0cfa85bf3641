"""A game is recorded once, regardless of how many tabs, reloads, exports and devices have a copy of it."""

import pytest

from game.progress.achievements import compute_statistics
from game.rules.game_config import GameConfig
from game.storage.result_log import MAX_UNCOUNTED_PER_SHARD, OUTCOME_UNCOUNTED, add_outcomes, has_ended
from tests.support.app_driver import AppDriver
from tests.support.game_helpers import (
    finish_game,
    get_link,
    import_file,
    play_duel,
    read_statistic,
    read_top_scores,
)

for_each_url = pytest.mark.parametrize("url", ["?mode=classic", "?daily", "?seed=1", "?mode=arcade"])


@for_each_url
def test_a_stale_tab_cannot_keep_a_game_that_another_tab_has_finished_and_replaced(url):
    first_tab = AppDriver(url=url).drop_fruit(10).run_until_idle()
    second_tab = first_tab.restart_browser()
    finish_game(first_tab).press_button("Play again").drop_fruit()
    assert (second_tab.send_storage_event().prompt_key, second_tab.button_names) == ("tabs.ended", ["OK"])
    # A finished daily reopens its result. Other URLs open the game that replaced the finished one.
    assert second_tab.press_button("OK").game.drop_count == (10 if url == "?daily" else 1)
    assert read_statistic(first_tab, "games") == 1


def test_keep_this_one_is_rejected_after_a_third_tab_finishes_that_game():
    first_tab = AppDriver(url="?seed=1").drop_fruit(10).run_until_idle()
    second_tab = first_tab.restart_browser()
    first_tab.open_second_tab("?seed=2").press_button("Start the new game").drop_fruit()
    assert "Keep this one instead" in second_tab.send_storage_event().button_names
    finish_game(first_tab.send_storage_event().press_button("Keep this one instead"))
    assert second_tab.press_button("Keep this one instead").prompt_key == "tabs.ended"
    assert second_tab.button_names == ["OK"]


def test_two_tabs_that_both_simulate_the_loss_record_one_result():
    first_tab = AppDriver(url="?mode=doubler")
    while not first_tab.game.overflow_warnings:
        if first_tab.game.cooldown_ticks:
            first_tab.run_ticks(1)
        else:
            first_tab.drop_fruit()
    second_tab = first_tab.reload_page().press_button("Resume")
    for tab in (first_tab.press_button("Resume"), second_tab):
        tab.game.rules = tab.game.rules._replace(danger_line_y=0)
        assert tab.run_until_idle().game.is_over
    assert (first_tab.prompt_key, second_tab.prompt_key) == (None, "tabs.ended")
    assert read_top_scores(first_tab, "doubler") == [first_tab.game.score]
    assert read_statistic(first_tab, "games") == 1


@for_each_url
@pytest.mark.parametrize("import_count", [1, 3])
def test_importing_a_mid_game_export_of_a_finished_game_does_not_resume_it(url, import_count):
    tab = AppDriver(url=url).drop_fruit(10).run_until_idle()
    export = tab.export_backup()
    finish_game(tab.drop_fruit(5))
    for _ in range(import_count):
        assert "Already finished, so left out" in import_file(tab, export).get_text("ask-body")
        tab.press_button("OK")
    reopened = tab.open_second_tab(url)
    assert reopened.game.drop_count == 0 or reopened.screen == "over"
    assert read_statistic(tab, "games") == 1


def test_an_earlier_export_of_the_game_in_progress_cannot_undo_its_drops():
    tab = AppDriver(url="?daily").drop_fruit(4).run_until_idle()
    export = tab.export_backup()
    assert import_file(tab.drop_fruit(4).run_until_idle(), export).prompt_key == "import.nothing_new"
    assert tab.press_button("OK").reload_page().game.drop_count == 8


def test_importing_a_game_continued_on_another_device_advances_it_and_then_ends_it():
    phone = AppDriver(url="?mode=classic").drop_fruit(4).run_until_idle()
    desktop = import_file(AppDriver(), phone.export_backup()).press_button("OK")
    desktop.drop_fruit(4).run_until_idle()
    assert import_file(phone, desktop.export_backup()).press_button("OK").game.drop_count == 8
    phone.select_import_file(finish_game(desktop.drop_fruit(4)).export_backup())
    assert "Finished in the file, so ended here too: Classic" in phone.get_text("additions")
    assert phone.press_button("Import", "OK").game.drop_count == 0
    assert (read_statistic(phone, "games"), read_statistic(phone, "drops")) == (1, 12)


@pytest.mark.parametrize(
    ("url", "leaderboard_name"), [("?mode=classic", "classic"), ("?daily", "daily-orchard")]
)
def test_a_game_that_two_devices_finish_counts_once_after_they_exchange_exports(url, leaderboard_name):
    phone = AppDriver(url=url).drop_fruit(10).run_until_idle()
    desktop = import_file(AppDriver(), phone.export_backup()).open_second_tab(url)
    finish_game(phone), finish_game(desktop.drop_fruit(15))
    for importer, exporter in ((phone, desktop), (desktop, phone)):
        import_file(importer, exporter.export_backup())
        assert read_top_scores(importer, leaderboard_name) == [importer.game.score]
        assert read_statistic(importer, "games") == 1


def test_a_game_abandoned_on_one_device_stays_in_progress_on_the_other():
    phone = AppDriver().drop_fruit(4).run_until_idle()
    desktop = import_file(AppDriver(), phone.export_backup()).press_button("OK")
    phone.send_action("new-game").press_button("Start the new game")
    assert import_file(desktop, phone.export_backup()).open_second_tab().game.drop_count == 4


def test_a_race_win_counts_once_after_repeated_reloads_of_its_end_screen():
    ghost_link = get_link(finish_game(AppDriver(url="?seed=1").drop_fruit(5)))
    tab = finish_game(AppDriver(url=ghost_link).press_button("Race").drop_fruit(25))
    for _ in range(3):
        tab = tab.reload_page().run_until_idle()
        assert tab.get_text("verdict").startswith("You win")
    assert compute_statistics(tab.session.store)["race.won"] == 1


def test_a_race_win_counts_even_if_the_player_leaves_before_the_ghost_finishes():
    ghost_tab = AppDriver(url="?seed=1")
    for _ in range(8):
        ghost_tab.drop_fruit().run_until_idle()
    tab = AppDriver(url=get_link(finish_game(ghost_tab))).press_button("Race").drop_fruit()
    tab.game.score = 999
    tab.press_button("Menu", "New game", "Finish and record it")
    assert tab.get_text("verdict") == "The ghost plays on…"
    tab.send_action("play", "doubler").finish_tasks()
    assert compute_statistics(tab.session.store)["race.won"] == 1


def test_a_duel_win_counts_once_after_importing_a_mid_game_export():
    tab = play_duel(AppDriver().send_action("duel", "1"), 2)
    export = tab.export_backup()
    tab.game.score += 500
    import_file(tab.lose_game(), export)
    assert tab.open_second_tab("?mode=duel").game.drop_count == 0
    assert compute_statistics(tab.session.store)["duel.won"] == 1


def test_a_game_keeps_its_id_across_tabs_and_exports_and_the_next_game_on_its_seed_gets_a_new_id():
    tab = AppDriver(url="?seed=1").drop_fruit(3).run_until_idle()
    copies = [tab.restart_browser(), import_file(AppDriver(), tab.export_backup()).open_second_tab("?seed=1")]
    record = tab.autosave.record
    assert [copy.autosave.record for copy in copies] == [record, record]
    next_record = finish_game(tab).press_button("Play again").autosave.record
    assert next_record.config == GameConfig(tab.game.rules, 1)
    assert next_record.game_id != record.game_id


def test_the_result_log_keeps_a_bounded_number_of_uncounted_games():
    store = AppDriver().session.store
    game_ids = [f"{number:x}0" for number in range(1, MAX_UNCOUNTED_PER_SHARD + 2)]
    for game_id in game_ids:
        add_outcomes(store, game_id, OUTCOME_UNCOUNTED)
    assert [game_id for game_id in game_ids if not has_ended(store, game_id)] == game_ids[:1]
