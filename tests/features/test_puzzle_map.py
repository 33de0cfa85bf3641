"""The campaign: its map, locks, URLs, and stars across reloads and tabs."""

import pytest

from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.progress import read_stars, record_stars
from tests.features.test_puzzle_play import get_drop_xs, play_drops
from tests.support.app_driver import AppDriver


def solve_level(tab):
    return play_drops(tab, *tab.session.activity.puzzle.solution).fire_timers()


def list_level_buttons(tab):
    return [name for name in tab.button_names if name.startswith("Level ") and ":" in name]


def list_unlocked_numbers(tab):
    return [int(name.split()[1].rstrip(":")) for name in list_level_buttons(tab)]


def test_a_new_player_opens_one_of_three_levels_from_the_menu():
    tab = AppDriver().press_button("Menu", "Puzzles")
    assert list_unlocked_numbers(tab) == [1, 2, 3]
    tab.press_button(list_level_buttons(tab)[2])
    assert (tab.screen, tab.url, tab.get_state()["puzzle"]["number"]) == ("playing", "?puzzle=3", 3)


def test_solving_a_later_level_unlocks_one_more_and_next_opens_it():
    tab = solve_level(AppDriver(url="?puzzle=3")).press_button("Next level")
    assert tab.get_state()["puzzle"]["number"] == 4
    assert list_unlocked_numbers(tab.press_button("Map")) == [1, 2, 3, 4]
    assert list_level_buttons(tab)[2].endswith("Stars: 3 of 3")


def test_the_map_opens_on_the_world_of_the_first_unsolved_level():
    tab = AppDriver()
    for level in LEVELS[:13]:
        record_stars(tab.session.store, level.level_id, 2)
    assert tab.press_button("Menu").get_text("figure-puzzles") == "26"
    assert list_unlocked_numbers(tab.press_button("Puzzles")) == [13, 14, 15, 16]


def test_a_locked_level_is_explained_over_the_map_unless_the_address_has_test():
    tab = AppDriver(url="?puzzle=4")
    assert (tab.prompt_key, tab.get_state()["puzzle"]) == ("map.locked_body", None)
    assert tab.press_button("OK").dialog == "puzzles"
    assert AppDriver(url="?puzzle=4&test").get_state()["puzzle"]["number"] == 4


@pytest.mark.parametrize("value", ["0", "-1", "61", "x", "1.5", "9" * 5000], ids=lambda value: value[:5])
def test_an_invalid_level_number_is_reported(value):
    assert AppDriver(url=f"?puzzle={value}&test").prompt_key == "map.no_level"


def test_a_reload_resumes_the_drops_of_an_unfinished_attempt():
    tab = play_drops(AppDriver(url="?puzzle=2"), 300)
    reloaded_tab = tab.reload_page()
    assert (reloaded_tab.screen, reloaded_tab.get_state()["fruit"]) == ("playing", tab.get_state()["fruit"])
    assert get_drop_xs(reloaded_tab.press_button("Undo")) == ()


@pytest.mark.parametrize("suffix", ["9999", "20-x", "-".join(map(str, LEVELS[0].puzzle.solution))])
def test_invalid_or_solving_drops_in_the_url_earn_nothing(suffix):
    tab = AppDriver(url=f"?puzzle=1-{suffix}").run_until_idle()
    assert (tab.screen, read_stars(tab.session.store)) == ("playing", {})


def test_two_tabs_keep_each_others_stars_and_the_higher_count():
    first_tab = AppDriver(url="?puzzle=1")
    second_tab = first_tab.open_second_tab("?puzzle=2")
    solve_level(first_tab).press_button("Map")
    solve_level(second_tab)
    second_tab.press_button("Map").press_button(list_level_buttons(second_tab)[0])
    second_tab.session.activity.source.record_solution((0,) * 6)
    assert first_tab.send_storage_event().get_text("map-total") == f"6/{3 * len(LEVELS)}"


def test_every_level_opens_and_displays_its_whole_sequence():
    tab = AppDriver(url="?puzzle=1&test")
    for number, level in enumerate(LEVELS, 1):
        tab.follow_link(f"?puzzle={number}")
        assert (tab.url, tab.screen) == (f"?puzzle={number}", "playing")
        assert tab.get_text("puzzle-drops") == f"Drops left: {level.puzzle.drop_limit}"
