"""The album: which games add to statistics and achievements, and that no count is lost or duplicated."""

import json
from collections import Counter

import pytest

from game.progress.achievements import ACHIEVEMENTS, compute_statistics, list_unlocked_achievements
from game.replay.recording import create_recording, create_replay_slot
from game.simulation.events import FruitMerged
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import BestScore, DailyTry
from tests.storage.samples import FORMAT_1_EXPORT, load_sample_records, load_sample_texts
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game

PINEAPPLE_PAIR = [{"tier": 8, "x": x, "y": 76} for x in (140, 290)]


def read_counters(tab):
    """Return the lifetime statistics that are greater than 0."""
    return +compute_statistics(tab.session.store)


def read_unlocked_names(tab):
    return {achievement.name for achievement in list_unlocked_achievements(read_counters(tab))}


def count_merges_by_tier(recording):
    """Replay `recording` and count its merges by the tier of the resulting fruit."""
    player_slot, merge_counts = create_replay_slot(recording), Counter()
    while player_slot.is_running:
        player_slot.advance_ticks(99)
        events = player_slot.drain_events()
        merge_counts.update(event.tier + 1 for event in events if isinstance(event, FruitMerged))
    return merge_counts


def test_a_fruit_card_is_unlocked_by_merging_into_that_fruit_and_shows_the_count():
    tab = finish_game(AppDriver(url="?seed=1").drop_fruit(25))
    grape_count = count_merges_by_tier(create_recording(tab.game))[2]
    tab.press_button("Menu", "Album")
    assert tab.get_text("card-grape") == f"grape Never goes anywhere alone. Grown: {grape_count}"
    assert tab.get_text("card-melon") == "melon Grow one to win this card"


@pytest.mark.parametrize(
    "reopen", [AppDriver.reload_page, AppDriver.restart_browser, AppDriver.crash_and_retry]
)
def test_reopening_the_page_while_a_fruit_falls_neither_loses_nor_duplicates_counts(reopen):
    tab = AppDriver(url="?seed=1")
    for _ in range(8):
        tab = reopen(tab.drop_fruit(3).run_ticks(50))
    tab = finish_game(tab.drop_fruit()).reload_page()
    counts = read_counters(tab)
    assert counts["drops"] == 25
    assert counts["games"] == 1
    assert counts["merges"] == count_merges_by_tier(create_recording(tab.game)).total()


def test_merges_simulated_in_two_tabs_are_counted_once():
    tab = AppDriver(url="?seed=1")
    for _ in range(20):
        other_tab = tab.drop_fruit().open_second_tab(tab.url)
        for current_tab in (other_tab.press_button("Resume"), tab):
            current_tab.run_until_idle()
    assert read_counters(tab)["merges"] == count_merges_by_tier(create_recording(tab.game)).total() > 0


def test_drops_in_two_tabs_with_different_modes_are_all_counted():
    first_tab = AppDriver(url="?mode=classic")
    second_tab = first_tab.open_second_tab("?mode=doubler")
    for _ in range(5):
        first_tab.drop_fruit(), second_tab.drop_fruit()
    assert read_counters(first_tab)["drops"] == 10


def test_repeated_imports_between_two_devices_count_each_devices_games_once():
    phone = finish_game(AppDriver().drop_fruit(6))
    desktop = finish_game(AppDriver(url="?mode=doubler").drop_fruit(9))
    for _ in range(2):
        for importer, exporter in ((phone, desktop), (desktop, phone), (phone, phone)):
            if importer.select_import_file(exporter.export_backup()).dialog == "import-review":
                importer.press_button("Import")
            importer.press_button("OK")
    assert read_counters(phone) == read_counters(desktop)
    assert (read_counters(phone)["drops"], read_counters(phone)["games"]) == (15, 2)


def test_replays_practice_games_and_staged_piles_change_no_statistic():
    tab = finish_game(AppDriver(url="?seed=1").drop_fruit(9))
    before = read_counters(tab)
    finish_game(tab.press_button("Rewind").drop_fruit(20))
    tab.follow_link(create_link(create_recording(tab.game))).watch_to_end()
    tab.press_button("Exit", "Play again").stage_fruit(PINEAPPLE_PAIR).run_until_idle()
    assert read_counters(tab) == before


def test_winning_a_race_unlocks_its_achievement_and_losing_does_not():
    ghost_link = create_link(create_recording(finish_game(AppDriver(url="?seed=1").drop_fruit(12)).game))
    for drop_count, expected_unlocked in ((2, False), (25, True)):
        tab = finish_game(AppDriver(url=ghost_link).press_button("Race").drop_fruit(drop_count))
        assert ("race" in read_unlocked_names(tab)) == expected_unlocked


def test_statistics_derived_from_format_1_results_are_counted_once_across_devices():
    [result] = (record for name, record in load_sample_records().items() if name.startswith("result:"))
    tab = AppDriver(FakeStorage(load_sample_texts())).send_action("album")
    assert read_counters(tab)["games"] == 1
    tab.finish_tasks()
    tab.send_action("close").paste_link(f"replay={result['replay']}")
    merge_counts = count_merges_by_tier(tab.session.activity.recording)
    assert read_counters(tab)["merges"] == merge_counts.total()
    other_tab = AppDriver().select_import_file(FORMAT_1_EXPORT).press_button("Import", "OK")
    other_tab.send_action("album").finish_tasks()
    other_tab.select_import_file(tab.export_backup()).send_action("answer", "other")
    assert read_counters(other_tab)["games"] == 1
    assert read_counters(other_tab)["merges"] == merge_counts.total()


def test_stored_bests_and_daily_tries_unlock_achievements():
    seeds = (20261230, 20261231, 20270101, 20270103, 20271399)
    daily_tries = {f"daily:{seed}": DailyTry(5, medal=3) for seed in seeds}
    tab = AppDriver(FakeStorage.from_records(daily_tries | {"best:classic": BestScore(2000)}))
    assert read_unlocked_names(tab) == {"classic1", "classic2", "streak3", "gold"}


def test_the_achievement_banner_appears_once_at_game_over():
    tab = AppDriver(url="?seed=1").drop_fruit(4).run_until_idle().fire_timers()
    assert tab.get_text("offer") == ""
    assert finish_game(tab).get_text("offer").startswith("New in your album")
    assert finish_game(tab.press_button("Play again").drop_fruit(4)).get_text("offer") == ""


def test_a_theme_can_be_selected_only_after_its_achievement_is_unlocked():
    tab = AppDriver(FakeStorage.from_records({"best:classic": BestScore(1000)}))
    tab.press_button("Menu", "Album", "Looks")
    themes = ("space", "picnic", "plain")
    assert [tab.send_action("select-theme", theme).settings.look for theme in themes] == ["", "picnic", ""]


def test_the_score_chart_lists_the_latest_scores_of_one_mode_in_order():
    tab = finish_game(AppDriver(url="?mode=doubler").drop_fruit(9)).open_second_tab("?mode=classic")
    scores = []
    for drop_count in (12, 5, 9):
        scores.append(finish_game(tab.drop_fruit(drop_count)).game.score)
        tab.press_button("Play again")
    assert tab.press_button("Menu", "Album", "Stats").get_text("bars") == " ".join(map(str, scores))


def test_the_statistics_give_the_average_the_trend_and_the_big_fruit_of_the_selected_mode():
    tab = finish_game(AppDriver(url="?mode=doubler").drop_fruit(9))
    doubler_score, scores = tab.game.score, []
    tab = tab.open_second_tab("?mode=classic")
    for drop_count in (3, 3, 25, 25):
        scores.append(finish_game(tab.drop_fruit(drop_count)).game.score)
        tab.press_button("Play again")
    tab.press_button("Menu", "Album", "Stats")
    earlier, latest = round(sum(scores[:2]) / 2), round(sum(scores[2:]) / 2)
    assert (tab.get_text("mode-games"), tab.get_text("mode-average")) == ("4", str(round(sum(scores) / 4)))
    assert tab.get_text("mode-trend") == (
        f"Your last 2 games average {latest}, up {latest - earlier} on the earlier ones."
    )
    assert tab.get_text("big-fruit-4-count") == "0 of 4"
    tab.send_action("select-statistics-mode", "doubler")
    assert tab.get_text("mode-average") == str(doubler_score)
    assert tab.get_text("mode-trend") == "Your trend appears after four games."


def test_there_are_31_achievements_and_a_corrupt_statistics_record_does_not_affect_the_others():
    tab = finish_game(AppDriver().drop_fruit(9))
    before = read_counters(tab)
    corrupt_record = {"version": 2, "counts": {"drops": -1}, "recent": []}
    tab.store.texts[STORAGE_PREFIX + "album:x"] = json.dumps(corrupt_record)
    assert (len({achievement.name for achievement in ACHIEVEMENTS}), read_counters(tab)) == (31, before)
