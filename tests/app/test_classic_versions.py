"""Classic rule versions: saves and links from the first release keep version 1, and new games use 2."""

from datetime import date

from game.replay.codec import encode_recording
from game.replay.recording import create_recording
from game.rules.registry import CLASSIC, find_rules
from tests.storage.samples import load_sample_texts
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_factory import create_leaderboard_entry
from tests.support.simulation_helpers import create_game, drop_at, run_ticks


def test_a_saved_game_keeps_version_1_and_the_next_game_uses_version_2_with_the_same_best():
    tab = AppDriver(FakeStorage(load_sample_texts()), "?mode=classic").drop_fruit(2).reload_page()
    assert (tab.game.rules.version, tab.game.drop_count) == (1, 17)
    best_score = tab.autosave.best_score
    tab.send_action("new-game").press_button("Start the new game")
    assert (tab.game.rules.version, tab.autosave.best_score) == (2, best_score)
    assert best_score >= 51


def test_a_saved_daily_keeps_version_1_and_the_next_daily_has_the_same_config_for_all_players():
    store, tomorrow = FakeStorage(load_sample_texts()), date(2027, 1, 5)
    tab = AppDriver(store, "?daily").drop_fruit().reload_page()
    assert (tab.game.rules.version, tab.game.drop_count) == (1, 7)
    returning_player = AppDriver(store, "?daily", tomorrow)
    new_player = AppDriver(url="?daily", current_date=tomorrow)
    assert returning_player.game.config == new_player.game.config
    assert new_player.game.rules.physics_parameters == CLASSIC.physics_parameters


def test_a_version_1_leaderboard_entry_is_replayed_and_raced_with_version_1():
    game = create_game(find_rules("classic", 1))
    while not game.is_over:
        drop_at(game, 220)
        run_ticks(game, 30)
    replay_code = encode_recording(create_recording(game))
    entry = create_leaderboard_entry(game.score, "2027-01-04", "classic", game.biggest_tier, replay_code)
    tab = AppDriver(FakeStorage.from_records({"result:classic:1": entry}))
    tab.send_action("watch-listed", "0").watch_to_end()
    assert tab.game.create_snapshot().fruit == game.create_snapshot().fruit
    assert tab.send_action("race").game.rules.version == 1
