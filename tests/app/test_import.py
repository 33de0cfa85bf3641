"""Importing a backup: the review dialog, its options, storage limits and exports from earlier releases."""

import json

import pytest

from game.storage.backup import MAX_CONTAINERS, MAX_FILE_BYTES
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import BestScore, Settings, StatisticsRecord
from tests.storage.samples import (
    FORMAT_1_ALBUM_EXPORT,
    FORMAT_1_EXPORT,
    FORMAT_2_EXPORT,
    SET_ASIDE_EXPORT,
    load_sample_texts,
)
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage, count_characters
from tests.support.game_factory import create_leaderboard_entry
from tests.support.game_helpers import import_file, read_top_scores


def create_tab_with_saves():
    """Return a tab with Korean selected, a Doubler best, and started Challenge and Classic games."""
    store = FakeStorage.from_records({"settings": Settings(language="ko"), "best:doubler": BestScore(99_999)})
    tab = AppDriver(store, "?seed=1").drop_fruit(12).run_until_idle()
    return tab.press_button("Menu", "Classic").drop_fruit().run_until_idle()


def test_the_review_lists_the_changes_and_compares_local_and_imported_scores():
    tab = create_tab_with_saves()
    challenge_score = tab.open_second_tab("?seed=1").game.score
    tab.select_import_file(FORMAT_1_EXPORT)
    assert (
        tab.get_text("additions")
        == "Higher bests: 3 New in the top tens: 1 More for your album Games to carry on: Daily (6)"
    )
    assert tab.get_text("options") == (
        f"Replace my Challenge game Here {challenge_score}, in the file 25 "
        "Replace my Classic game Here 0, in the file 51 "
        "Use the file's settings Sound · Language"
    )


@pytest.mark.parametrize(
    "cancel",
    [lambda tab: tab.press_button("Cancel"), lambda tab: tab.press_key("Escape"), AppDriver.press_back],
)
def test_cancelling_changes_nothing_even_with_options_checked(cancel):
    tab = create_tab_with_saves()
    before = tab.get_state(), dict(tab.store.texts), tab.settings
    tab.select_import_file(FORMAT_1_EXPORT)
    tab.change_field("option-settings-box", True).change_field("option-game:classic-box", True)
    cancel(tab)
    assert (tab.get_state(), tab.store.texts, tab.settings) == before


def test_an_import_with_quota_for_one_record_stores_the_best_and_not_the_statistics():
    records = {"album:a": StatisticsRecord({}), "best:marathon": BestScore(10)}
    export = AppDriver(FakeStorage.from_records(records)).export_backup()
    tab = AppDriver().select_import_file(export)
    tab.store.quota_characters = count_characters(tab.store.texts) + 80
    assert tab.press_button("Import").prompt_key == "import.unsaved"
    assert {"album:a", "best:marathon"} & set(tab.store.list_record_keys()) == {"best:marathon"}


def test_local_settings_and_games_are_replaced_only_if_their_options_are_checked():
    tab = create_tab_with_saves().select_import_file(FORMAT_1_EXPORT).press_button("Import", "OK")
    for current_tab in (tab, tab.reload_page()):
        assert current_tab.settings.language == "ko"
        assert current_tab.game.drop_count == 1
        assert current_tab.get_state()["best"] == 51
    assert tab.open_second_tab("?daily").game.drop_count == 6
    assert tab.open_second_tab("?mode=doubler").get_state()["best"] == 99_999

    tab.select_import_file(FORMAT_1_EXPORT)
    tab.change_field("option-settings-box", True).change_field("option-game:classic-box", True)
    tab.press_button("Import", "OK")
    for current_tab in (tab, tab.reload_page()):
        assert (current_tab.settings.language, current_tab.game.drop_count) == ("ja", 15)
    assert tab.open_second_tab("?seed=1").game.drop_count == 12


def test_a_game_that_another_tab_changes_after_its_option_is_checked_is_kept():
    tab = create_tab_with_saves().select_import_file(FORMAT_1_EXPORT)
    tab.change_field("option-game:classic-box", True)
    tab.restart_browser().drop_fruit()
    assert tab.press_button("Import").restart_browser().game.drop_count == 2


def test_an_imported_challenge_does_not_replace_the_displayed_seed():
    tab = AppDriver(url="?seed=11").select_import_file(FORMAT_1_EXPORT)
    assert tab.press_button("Import", "OK").game.config.seed == 11


def test_an_export_omits_device_specific_records():
    tab = AppDriver().lose_game()
    data = json.loads(tab.export_backup())
    assert {"last", "ended:classic", "device"} == set(tab.store.list_record_keys()) - data["records"].keys()
    assert data["unchecked"] == {}


@pytest.mark.parametrize("source", ["stored", "imported"])
def test_all_data_from_the_first_release_opens_whether_stored_or_imported(source):
    tab = AppDriver(FakeStorage(load_sample_texts(SET_ASIDE_EXPORT)))
    if source == "imported":
        tab = AppDriver().select_import_file(SET_ASIDE_EXPORT).change_field("option-settings-box", True)
        tab = tab.press_button("Import").open_second_tab()
    assert (tab.autosave.slot.name, tab.game.drop_count, tab.settings.language) == ("daily", 6, "es")
    assert tab.press_button("Menu", "Variants", "Marathon").drop_fruit().game.drop_count == 6
    tab.press_button(tab.press_button("Menu", "Set aside").button_names[1])
    assert (tab.url, tab.game.drop_count) == ("?mode=classic", 4)
    for mode, seed in (("classic", 2), ("doubler", 1)):
        tab.press_button("Menu", "Album", "Top ten").change_field("scores-slot", f"challenge-{mode}")
        watch_button = tab.dom["top-0-watch"].get_name()
        assert tab.press_button(watch_button).watch_to_end().get_text("verdict") == "Checked, drop by drop"
        assert tab.open_second_tab(f"?mode={mode}&seed={seed}").get_state()["best"] == tab.game.score
    assert tab.toast_keys == []
    assert [key for key in tab.store.texts if key.startswith(STORAGE_PREFIX + "aside")] == []


def create_top_ten(first_score, count=10):
    entries = (create_leaderboard_entry(first_score + index) for index in range(count))
    return FakeStorage.from_records({f"result:classic:{entry.game_id}": entry for entry in entries})


def test_the_review_lists_the_top_ten_entries_that_would_be_evicted_and_they_can_be_kept():
    export = AppDriver(create_top_ten(900, count=4)).export_backup()
    for is_accepted, scores in (
        (True, [*range(903, 899, -1), *range(108, 102, -1)]),
        (False, [903, *range(108, 99, -1)]),
    ):
        tab = AppDriver(create_top_ten(100, count=9)).select_import_file(export)
        assert tab.get_text("additions") == "New in the top tens: 1"
        assert tab.get_text("options").endswith("top tens: 3 Pushes out 3 of mine: 102 · 101 · 100")
        tab.change_field("option-results-box", is_accepted).press_button("Import")
        assert read_top_scores(tab, "classic") == scores


def test_an_import_with_every_option_declined_reports_that_nothing_changed():
    tab = AppDriver()
    export = AppDriver(FakeStorage.from_records({"settings": Settings(sound=False)})).export_backup()
    tab.select_import_file(export).press_button("Import")
    assert (tab.get_text("ask-title"), tab.prompt_key) == ("Nothing was imported", "import.unchanged")


@pytest.mark.parametrize("export", [FORMAT_1_ALBUM_EXPORT, FORMAT_2_EXPORT], ids=["format 1", "format 2"])
@pytest.mark.parametrize("separator", ["\r\n", " ", " > "], ids=["line breaks", "text field", "quoted"])
def test_pasting_an_export_wrapped_at_76_columns_equals_importing_the_file(export, separator):
    wrapped_text = separator.join(export.decode()[start : start + 76] for start in range(0, len(export), 76))
    tab = AppDriver().send_action("paste-data", wrapped_text).finish_tasks()
    tab.press_button("Import").finish_tasks()
    assert tab.store.texts == import_file(AppDriver(), export).store.texts != {}


def test_the_export_of_a_full_store_is_within_the_import_limits():
    browser_quota, export = 5 * 2**20, json.loads(AppDriver().export_backup())
    key, record = f"{STORAGE_PREFIX}best:classic:99999", '{"version":2,"score":9}'
    assert browser_quota / (len(key) + len(record)) < MAX_CONTAINERS
    # An Arcade save has many quotes, each of which is escaped in an export.
    save_text = AppDriver(url="?mode=arcade").drop_fruit().store.texts[STORAGE_PREFIX + "game:arcade"]
    escape_ratio = len(json.dumps(save_text)) / len(save_text)
    assert browser_quota * escape_ratio + len(json.dumps(export)) < MAX_FILE_BYTES
