"""Set-aside races: their limit, deletion, a full store, and migrating hundreds of them from format 1."""

import json

import pytest

from game.replay.codec import encode_recording
from game.replay.recording import create_recording
from game.storage.save_repository import MAX_SET_ASIDE_PER_SLOT
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage, count_characters
from tests.support.game_helpers import finish_game, get_link, import_file
from tests.support.legacy_records import format_legacy_save, list_legacy_keys, write_legacy_texts


@pytest.fixture(scope="module")
def ghost_links():
    return [
        get_link(finish_game(AppDriver(url=f"?seed={seed}").drop_fruit(2)))
        for seed in range(MAX_SET_ASIDE_PER_SLOT + 3)
    ]


def start_races(tab, links):
    for link in links:
        if tab.follow_link(link).press_button("Race").dialog:
            tab.press_button("Start the new game")
        tab.drop_fruit().run_until_idle()
    return tab


def list_restore_buttons(tab):
    return [
        control
        for control in tab.dom.get_controls()
        if control.attributes["data-action"] == "restore-set-aside"
    ]


def create_legacy_races(count):
    game = finish_game(AppDriver(url="?seed=1").drop_fruit(30)).game
    ghost_code = encode_recording(create_recording(game))
    race_game = AppDriver(url="?seed=1").drop_fruit(20).game
    return {
        f"aside:{number}:game:race": format_legacy_save(race_game, f"s{number}", ghost=ghost_code)
        for number in range(2, count + 2)
    }


def test_over_the_limit_the_prompt_names_the_race_that_will_be_deleted(ghost_links):
    tab = start_races(AppDriver(), ghost_links[:-2])
    tab.follow_link(ghost_links[-2]).press_button("Race")
    assert "the oldest there, Race (0), will be deleted" in tab.get_text("ask-body")
    start_races(tab.press_button("Cancel"), ghost_links[-2:]).press_button("Menu", "Set aside")
    assert tab.get_text("aside-count")[:9] == "Kept: 10."
    assert len(list_restore_buttons(tab)) == MAX_SET_ASIDE_PER_SLOT
    assert tab.activate_control(list_restore_buttons(tab)[-1]).game.config.seed == 2


def test_deleting_one_or_all_set_aside_games_requires_confirmation(ghost_links):
    tab = start_races(AppDriver(), ghost_links[:4]).press_button("Menu", "Set aside")
    tab.activate_control(tab.dom["aside-row-0-delete"]).press_button("Cancel")
    assert len(list_restore_buttons(tab)) == 3
    tab.activate_control(tab.dom["aside-row-0-delete"]).press_button("Delete")
    assert len(list_restore_buttons(tab)) == 2
    assert tab.press_button("Delete all").get_text("ask-body") == "Delete all 2 games for good?"
    assert "Set aside" not in tab.press_button("Delete", "Close").button_names
    assert (tab.reload_page().game.drop_count, [key for key in tab.store.texts if "aside" in key]) == (1, [])


def test_with_a_full_store_a_second_race_prompts_to_delete_the_first_and_then_starts(ghost_links):
    tab = start_races(AppDriver(), ghost_links[:1])
    tab.store.exhaust_quota()
    tab.follow_link(ghost_links[1]).press_button("Race", "Start the new game")
    assert tab.get_text("ask-body").startswith("Storage is full, so your last race (0) cannot be set aside.")
    assert tab.open_second_tab("?race").game.drop_count == 1
    assert tab.press_button("Start the new game").drop_fruit().game.config.seed == 1
    assert tab.get_state()["ghost"]["drops"] == 1


def test_with_storage_denied_a_second_race_starts_and_the_first_can_be_restored(ghost_links):
    tab = start_races(AppDriver(FakeStorage(quota_characters=0)), ghost_links[:2]).press_button(
        "Menu", "Set aside"
    )
    assert tab.activate_control(list_restore_buttons(tab)[0]).game.config.seed == 0


def test_a_race_finished_in_a_stale_tab_is_removed_from_the_set_aside_list(ghost_links):
    first_tab = start_races(AppDriver(), ghost_links[:1])
    start_races(first_tab.restart_browser(), ghost_links[1:2])
    finish_game(first_tab.send_storage_event().press_button("Keep this one instead"))
    assert "Set aside" not in first_tab.press_button("Menu").button_names


def test_201_format_1_races_migrate_in_a_full_store_and_the_menu_parses_none(monkeypatch):
    store = write_legacy_texts(FakeStorage(), create_legacy_races(201))
    store.exhaust_quota()
    tab = AppDriver(store, "?mode=classic").finish_tasks()
    assert list_legacy_keys(store) == []
    assert tab.toast_keys == []
    assert count_characters(store.texts) < store.quota_characters
    tab = tab.restart_browser()
    with monkeypatch.context() as patch:
        patch.setattr("game.storage.record_store.parse_json", None)
        tab.press_button("Menu")
    assert tab.press_button("Set aside").get_text("aside-count")[:10] == "Kept: 201."
    assert len(list_restore_buttons(tab)) == 10
    assert len(list_restore_buttons(tab.press_button("Show older"))) == 20


@pytest.mark.parametrize("version", [1, 2])
def test_an_export_with_201_races_imports_all_of_them(version):
    races = create_legacy_races(201)
    export = json.dumps({"app": "melon-drop", "version": 1, "records": {}, "unreadable": races}).encode()
    if version == 2:
        export = AppDriver(write_legacy_texts(FakeStorage(), races)).export_backup()
    tab = import_file(AppDriver(), export).press_button("OK", "Menu", "Set aside")
    assert tab.get_text("aside-count")[:10] == "Kept: 201."
    assert tab.activate_control(list_restore_buttons(tab)[0]).game.drop_count == 20


def test_set_aside_and_finished_games_are_not_cached_in_memory(ghost_links):
    tab = finish_game(start_races(AppDriver(), ghost_links[:3])).press_button("Menu", "Set aside")
    assert len(list_restore_buttons(tab)) == 2
    assert [key for key in tab.session.store._cache if key.startswith(("aside:", "ended:"))] == []
