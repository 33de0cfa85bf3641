"""The emoji in a daily's shared text: how they follow the game, and how they persist."""

import json
from datetime import date, timedelta

import pytest

from game.progress.drop_outcomes import update_drop_outcomes
from game.progress.result_recorder import DAILY_REPLAY_RETENTION
from game.rules.recap import DropOutcome
from game.simulation.events import DangerChanged, FruitDropped, FruitMerged
from game.storage.keys import STORAGE_PREFIX
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game

MONDAY = date(2027, 1, 4)
FRUIT_EMOJI = "🍒🍓🍇🍊🍋🍎🍐🍑🍍🍈🍉"
SAVE_KEY = f"{STORAGE_PREFIX}game:daily"


def get_shared_emoji(tab):
    return tab.press_button("Share").share_data[1].split("\n")[2]


def test_merges_and_ended_warnings_are_attributed_to_the_latest_drop():
    outcomes = []
    for event in (
        FruitDropped(1, 0),
        FruitMerged(4, 2, 0, 0, (), 15, 1, is_first_watermelon=False),
        FruitMerged(1, 3, 0, 0, (), 3, 2, is_first_watermelon=False),
        DangerChanged(is_active=True),
        FruitDropped(4, 0),
        DangerChanged(is_active=False),
        FruitMerged(10, None, 0, 0, (), 66, 1, is_first_watermelon=False),
    ):
        update_drop_outcomes(outcomes, event)
    assert outcomes == [DropOutcome(5, 2), DropOutcome(10, 1, has_close_call=True)]


def test_the_emoji_are_the_same_after_a_reload_in_the_replay_and_after_a_later_import():
    tab = AppDriver(url="?daily").play_to_end()
    replay_url = "#" + tab.get_state()["replayUrl"].partition("#")[2]
    expected_emoji = get_shared_emoji(tab)
    assert (len(expected_emoji), expected_emoji[-1]) == (8, "💥")
    assert get_shared_emoji(tab.reload_page()) == expected_emoji
    assert get_shared_emoji(AppDriver(tab.store, replay_url).watch_to_end()) == expected_emoji
    later_date = MONDAY + DAILY_REPLAY_RETENTION
    backup = finish_game(AppDriver(tab.store, "?daily", later_date).drop_fruit()).export_backup()
    other_device = AppDriver(current_date=later_date).select_import_file(backup).press_button("Import")
    other_device = AppDriver(other_device.store, current_date=later_date).press_button("Menu", "Calendar")
    assert get_shared_emoji(other_device.activate_control(other_device.dom["date-4"])) == expected_emoji


@pytest.mark.parametrize(("weekday", "smallest_tier"), [(1, 0), (6, 3)])
def test_the_emoji_include_the_biggest_fruit_and_the_drops_before_a_reload(weekday, smallest_tier):
    tab = AppDriver(url="?daily", current_date=MONDAY + timedelta(weekday)).drop_fruit(20).run_until_idle()
    emoji = get_shared_emoji(finish_game(tab.reload_page()))
    assert (len(emoji), emoji[-1]) == (5, "✋")
    assert FRUIT_EMOJI[smallest_tier + tab.game.biggest_tier] in emoji


def test_a_try_that_an_earlier_release_started_lists_the_fruit_instead():
    texts = dict(AppDriver(url="?daily").drop_fruit(6).run_until_idle().store.texts)
    fields = json.loads(texts[SAVE_KEY])
    del fields["outcomes"]
    tab = finish_game(AppDriver(FakeStorage(texts | {SAVE_KEY: json.dumps(fields)}), "?daily").drop_fruit(6))
    assert tab.game.drop_count == 12
    assert get_shared_emoji(tab) == FRUIT_EMOJI[: tab.game.biggest_tier + 1]
