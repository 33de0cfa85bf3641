"""The best score that a race or a challenge displays and records on a seed with no best of its own."""

import pytest

from game.progress.leaderboards import read_best_score
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_link

MODE_BEST = 3000


def open_tab(url):
    return AppDriver(FakeStorage.from_records({"best:classic": f'{{"version":2,"score":{MODE_BEST}}}'}), url)


def start_challenge():
    return open_tab("?seed=1")


def start_race():
    return open_tab(get_link(finish_game(AppDriver(url="?seed=1").drop_fruit(2)))).press_button("Race")


@pytest.mark.parametrize("start_game", [start_challenge, start_race])
def test_the_first_try_displays_the_modes_best_and_records_only_the_seeds_best(start_game):
    tab = start_game()
    assert tab.get_state()["best"] == MODE_BEST
    tab = tab.drop_fruit(12).run_until_idle().reload_page()
    assert tab.get_state()["best"] == MODE_BEST
    score, store = finish_game(tab).game.score, tab.session.store
    assert read_best_score(store, "best:classic:1") == score > 0
    assert read_best_score(store, "best:classic") == MODE_BEST
    assert tab.open_second_tab("?seed=1").get_state()["best"] == score
