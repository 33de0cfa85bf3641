"""Forward compatibility: unknown fields, values and records survive play, export and import."""

import json

from game.storage.keys import STORAGE_PREFIX
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_link, import_file, read_top_scores

UNKNOWN_FIELD = {"later": {"name": "A > B", "ids": [1]}}


def add_unknown_field(store):
    for key, text in store.texts.items():
        store.texts[key] = json.dumps(json.loads(text) | UNKNOWN_FIELD)
    return set(store.texts)


def list_keys_with_unknown_field(store):
    return {key for key, text in store.texts.items() if UNKNOWN_FIELD.items() <= json.loads(text).items()}


def test_unknown_field_is_preserved_when_a_record_is_rewritten():
    tab = (
        finish_game(AppDriver(url="?daily").drop_fruit(12))
        .press_button("Menu", "Classic")
        .drop_fruit(12)
        .send_action("mute")
    )
    keys = add_unknown_field(tab.store)
    tab.restart_browser().drop_fruit(12).run_until_idle().send_action("mute").hide_tab()
    assert (list_keys_with_unknown_field(tab.store), tab.toast_keys) == (keys, [])


def test_the_next_game_in_a_slot_does_not_inherit_an_unknown_field():
    tab = AppDriver().drop_fruit()
    add_unknown_field(tab.store)
    tab.restart_browser().send_action("new-game").press_button("Start the new game").drop_fruit()
    assert STORAGE_PREFIX + "game:classic" not in list_keys_with_unknown_field(tab.store)


def test_unknown_field_is_preserved_through_set_aside_export_and_import():
    first_link, second_link = (
        get_link(finish_game(AppDriver(url=f"?seed={seed}").drop_fruit(2))) for seed in (1, 2)
    )
    tab = AppDriver(url=first_link).press_button("Race").drop_fruit(12).run_until_idle()
    add_unknown_field(tab.store)
    export = tab.follow_link(second_link).press_button("Race", "Start the new game").export_backup().decode()
    other_tab = AppDriver().send_action("paste-data", export).press_button("Import")
    assert {key.split(":")[1] for key in list_keys_with_unknown_field(other_tab.store)} == {
        "album",
        "aside",
        "best",
    }


def test_unknown_language_theme_or_mode_in_a_known_record_is_preserved():
    tab = finish_game(AppDriver().send_action("mute").drop_fruit(12))
    [statistics_key] = (key for key in tab.store.texts if "album:" in key)
    tab.store.texts[statistics_key] = tab.store.texts[statistics_key].replace('"classic"', '"planetoid"')
    settings = json.loads(tab.store.texts[STORAGE_PREFIX + "settings"]) | {
        "language": "pt-BR",
        "look": "neon",
    }
    tab.store.texts[STORAGE_PREFIX + "settings"] = json.dumps(settings)
    tab = finish_game(
        tab.open_second_tab()
        .send_action("mute")
        .send_action("album", "statistics")
        .send_action("close")
        .drop_fruit(12)
    )
    assert json.loads(tab.store.texts[STORAGE_PREFIX + "settings"]) == settings | {"sound": True}
    assert ("planetoid" in tab.store.texts[statistics_key], tab.toast_keys) == (True, [])


def test_unknown_records_are_preserved_exported_and_reported_on_import():
    result = {
        "version": 2,
        "id": "a",
        "score": 5,
        "date": "2027-01-01",
        "mode": "planetoid",
        "tier": 1,
        "replay": "A",
    }
    unknown_records = {
        "puzzle:1": '{"version":2,"stars":3}',
        "result:challenge:a": json.dumps(result),
        "best:doubler": '{"version":3}',
    }
    tab = AppDriver(FakeStorage.from_records(unknown_records), "?seed=1")
    for _ in range(11):
        finish_game(tab.drop_fruit(6)).press_button("Play again")
    assert (
        FakeStorage.from_records(unknown_records).texts.items() <= tab.store.texts.items(),
        len(read_top_scores(tab, "challenge-classic")),
    ) == (True, 10)
    export = tab.export_backup()
    assert json.loads(export)["unchecked"] == unknown_records
    assert "Records from a newer version, left out: 3." in AppDriver().select_import_file(
        export
    ).finish_tasks().get_text("additions")
    assert import_file(AppDriver(), export).prompt_key == "import.done"
