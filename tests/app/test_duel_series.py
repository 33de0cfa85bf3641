"""A series of duels: the alternating first player and the tally, across reloads, tabs, imports and links."""

import json

import pytest

from game.progress.achievements import compute_statistics
from game.rules.game_record import SeriesTally
from game.storage.keys import LAST_SLOT_KEY, STORAGE_PREFIX
from game.storage.record_types import Marker
from tests.support.app_driver import AppDriver
from tests.support.game_helpers import finish_game, get_link, import_file, play_duel

FRIEND, EASY, HARD = "0", "1", "3"


def open_duel(opponent):
    return AppDriver().send_action("duel", opponent)


def finish_duel(tab, winner_index):
    """Make one human drop, and finish with scores that make `winner_index` win, or None for a draw."""
    game = play_duel(tab.run_until_idle(), 1).game
    game.score, game._second_player_score = 20, {0: 5, 1: 15, None: 10}[winner_index]
    return finish_game(tab)


def start_rematch(tab):
    return tab.press_button("Play again")


def get_series(tab):
    """Return the displayed game's first player and the tally of the games before it."""
    return tab.game.config.first_player_index, tab.autosave.record.series_tally


@pytest.mark.parametrize("opponent", [FRIEND, EASY])
def test_rematches_alternate_the_first_turn_and_display_the_tally_from_the_second_game(opponent):
    tab = finish_duel(open_duel(opponent), 1)
    assert "Games won" not in tab.get_text("verdict")
    player_names = [tab.get_text(f"player-{index}-name") for index in (0, 1)]
    for expected_turn, winner_index, expected_tally in (
        (1, 1, "0 to 2"),
        (0, None, "0 to 2"),
        (1, 0, "1 to 2"),
    ):
        assert start_rematch(tab).get_state()["turn"] == expected_turn
        assert [tab.get_text(f"player-{index}-name") for index in (0, 1)] == player_names
        assert finish_duel(tab, winner_index).get_text("verdict").endswith(f"Games won: {expected_tally}")


def test_the_first_turn_of_a_rematch_and_its_tally_are_announced():
    tab = start_rematch(finish_duel(open_duel(FRIEND), 0))
    assert 'duel.players_turn", "player": 2' in json.dumps(tab.get_commands("announceText")[-1])
    command_count = len(tab.commands)
    announcements = [
        command
        for command in finish_duel(tab, 0).commands[command_count:]
        if command[0].startswith("announce")
    ]
    assert "duel.wins" in json.dumps(announcements)


def test_the_computers_opening_drop_is_not_counted_as_the_players_play():
    tab = start_rematch(finish_duel(open_duel(EASY), 0))
    store = tab.session.store
    store.write_record(LAST_SLOT_KEY, Marker("classic"))
    statistics, state = compute_statistics(store), tab.run_until_idle().get_state()
    assert (state["drops"], state["turn"], tab.get_text("turn")) == (1, 0, "Your turn")
    assert compute_statistics(store) == statistics
    assert store.read_record(LAST_SLOT_KEY, Marker) == Marker("classic")
    assert tab.send_action("open", "duel").get_text("duel-1") == ""


@pytest.mark.parametrize("action", [("new-game",), ("duel", HARD)])
def test_the_computers_opening_drop_causes_no_prompt(action):
    tab = start_rematch(finish_duel(open_duel(EASY), 0)).run_until_idle()
    assert (tab.send_action(*action).dialog, tab.game.drop_count) == (None, 0)


@pytest.mark.parametrize("opponent", [FRIEND, EASY])
def test_abandoning_a_rematch_keeps_the_first_player_and_the_tally(opponent):
    tab = play_duel(start_rematch(finish_duel(open_duel(opponent), 0)).run_until_idle(), 1)
    tab.send_action("new-game").press_button("Start the new game")
    assert get_series(tab) == get_series(tab.restart_browser()) == (1, SeriesTally(1, 0))


@pytest.mark.parametrize(("opponent", "other_opponent"), [(EASY, HARD), (EASY, FRIEND), (FRIEND, EASY)])
def test_a_change_of_opponent_starts_a_new_series(opponent, other_opponent):
    tab = finish_duel(open_duel(opponent), 0)
    assert get_series(tab.send_action("duel", opponent)) == (1, SeriesTally(1, 0))
    assert get_series(tab.send_action("duel", other_opponent)) == (0, SeriesTally())
    assert (get_series(tab.send_action("duel", opponent)), tab.dialog) == ((0, SeriesTally()), None)
    assert get_series(tab.restart_browser()) == (0, SeriesTally())


def test_reloads_on_the_result_card_and_before_the_first_drop_keep_the_series():
    tab = finish_duel(start_rematch(finish_duel(open_duel(EASY), 0)), 0)
    tab = tab.reload_page().fire_timers().reload_page().fire_timers()
    assert tab.get_text("verdict").endswith("Games won: 2 to 0")
    tab = start_rematch(finish_duel(start_rematch(tab), 1))
    assert get_series(tab.restart_browser()) == (1, SeriesTally(2, 1))
    state = tab.reload_page().run_until_idle().reload_page().run_until_idle().get_state()
    assert (state["drops"], state["turn"]) == (1, 0)
    assert compute_statistics(tab.restart_browser().session.store)["duel.won"] == 2


def test_a_rematch_from_a_stale_result_card_includes_the_other_tabs_game_once():
    tab = finish_duel(open_duel(FRIEND), 0)
    finish_duel(start_rematch(tab.restart_browser().fire_timers()), 1)
    assert get_series(start_rematch(tab.send_storage_event())) == (0, SeriesTally(1, 1))


def test_an_unstarted_game_in_another_tab_does_not_overwrite_the_series():
    tab = open_duel(EASY)
    stale_tab = tab.restart_browser().send_action("new-game")
    finish_duel(tab, 0)
    assert stale_tab.hide_tab().send_storage_event().prompt_key == "tabs.ended"
    assert get_series(stale_tab.press_button("OK")) == (1, SeriesTally(1, 0))


@pytest.mark.parametrize("turn_count", [0, 1])
@pytest.mark.parametrize("importer_url", ["", "?mode=duel"])
def test_an_import_transfers_the_series_once(turn_count, importer_url):
    tab = play_duel(start_rematch(finish_duel(open_duel(HARD), 0)).run_until_idle(), turn_count)
    export = tab.export_backup()
    importer = import_file(AppDriver(url=importer_url), export).press_button("OK")
    assert import_file(importer, export).prompt_key == "import.nothing_new"
    assert get_series(importer.hide_tab().open_second_tab("?mode=duel")) == (1, SeriesTally(1, 0))


def test_an_older_export_does_not_revert_the_series():
    tab = finish_duel(open_duel(FRIEND), 0)
    export = tab.export_backup()
    import_file(finish_duel(start_rematch(tab), 0), export)
    assert get_series(tab.open_second_tab("?friend")) == (0, SeriesTally(2, 0))


@pytest.mark.parametrize("opponent", [FRIEND, EASY])
def test_a_rematchs_link_replays_exactly_and_names_the_same_winner(opponent):
    tab = play_duel(start_rematch(finish_duel(open_duel(opponent), 0)).run_until_idle(), 3)
    tab = play_duel(tab.reload_page()).fire_timers()
    viewer = AppDriver(url=get_link(tab)).watch_to_end()
    for name in ("tick", "scores", "turn", "fruit"):
        assert viewer.get_state()[name] == tab.get_state()[name], name
    assert "Checked" in viewer.get_text("verdict")
    headline = tab.get_text("result-title")
    assert viewer.get_text("result-title") == headline.replace("You win!", "The player wins")
    assert headline.replace("You win!", "I win") in tab.press_button("Share").share_data[1]


def test_only_a_save_that_player_1_starts_has_a_mode_unknown_to_earlier_releases():
    tab, stored_modes = open_duel(FRIEND), []
    for _ in range(2):
        finish_duel(tab, 0)
        stored_modes.append(json.loads(tab.store.texts[STORAGE_PREFIX + "game:friend"])["mode"])
        start_rematch(tab)
    assert stored_modes == ["duel_second", "duel"]
