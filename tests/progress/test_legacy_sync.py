"""Migration of format 1 data: from storage or an export, in a full store, and with a format 1 tab open."""

import json
from datetime import date, timedelta

import pytest

from game.progress.legacy_sync import LEGACY_RETENTION
from game.replay.codec import encode_recording
from game.replay.recording import create_recording
from game.storage.keys import STORAGE_PREFIX
from game.storage.migrations import LEGACY_PREFIX
from tests.storage.samples import (
    FORMAT_1_ALBUM_EARLIER_EXPORT,
    FORMAT_1_ALBUM_EXPORT,
    FORMAT_1_EXPORT,
    FORMAT_2_EXPORT,
    SET_ASIDE_EXPORT,
    load_sample_texts,
)
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage, count_characters
from tests.support.game_helpers import finish_game, import_file, read_statistic, read_top_scores
from tests.support.legacy_records import (
    format_legacy_result,
    format_legacy_save,
    list_legacy_keys,
    write_legacy_texts,
)

SAMPLE_DATE = date(2027, 1, 5)
FIRST_RELEASE_SETTINGS = {
    "sound": True,
    "vibration": True,
    "motion": "auto",
    "language": "auto",
    "tap_to_drop": False,
}
DROP_COUNT_BY_URL = {
    "?mode=classic": 5,
    "?mode=arcade": 4,
    "?seed=7": 3,
    "?race": 4,
    "?daily": 5,
    "?mode=duel": 4,
    "?practice": 11,
}


def read_player_visible_data(store):
    """Return the data visible to the player, read from copies of `store` with the same quota."""

    def open_tab(url):
        return AppDriver(FakeStorage(store.texts, store.quota_characters), url, SAMPLE_DATE).finish_tasks()

    tab = open_tab("?mode=doubler")
    menu = [tab.press_button("Menu").get_text("menu"), tab.press_button("Variants").get_text("variants")]
    tab.press_button("Close")
    set_aside = tab.press_button("Set aside").button_names if "Set aside" in tab.button_names else []
    statistics = tab.send_action("album", "statistics").finish_tasks().get_text("tab-panel-statistics")
    leaderboards = ("classic", "doubler", "arcade", "challenge-classic", "daily-orchard", "daily-giants")
    top_tens = [
        tab.send_action("album", "scores").send_action("select-leaderboard", name).get_text("top-ten")
        for name in leaderboards
    ]
    games = [
        (state["drops"], state["score"], state["best"])
        for state in (open_tab(url).get_state() for url in DROP_COUNT_BY_URL)
    ]
    return menu, set_aside, statistics, top_tens, games, tab.settings


def import_with_settings(export):
    tab = AppDriver(current_date=SAMPLE_DATE).select_import_file(export).finish_tasks()
    return tab.change_field("option-settings-box", True).press_button("Import").finish_tasks().store


@pytest.mark.parametrize("source", ["stored", "imported", "format 2"])
def test_samples_with_every_mode_load_with_all_their_values(source):
    export = FORMAT_2_EXPORT if source == "format 2" else FORMAT_1_ALBUM_EXPORT
    store = FakeStorage(load_sample_texts(export)) if source == "stored" else import_with_settings(export)
    records = json.loads(export)["records"]
    [statistics] = (record for key, record in records.items() if key.startswith("album:"))
    tab = AppDriver(store, "?mode=classic", SAMPLE_DATE).finish_tasks()
    assert (tab.settings.music_volume, tab.settings.buttons, tab.get_state()["streak"]) == (
        55,
        False,
        3,
    )
    assert [read_statistic(tab, name) for name in ("games", "drops", "merges")] == [
        6,
        statistics["counts"]["drops"],
        statistics["counts"]["merges"],
    ]
    assert read_top_scores(tab, "classic") == [tab.get_state()["best"]] == [records["best:classic"]["score"]]
    for url, drop_count in DROP_COUNT_BY_URL.items():
        game_tab = tab.open_second_tab(url).run_until_idle()
        assert (game_tab.game.drop_count, game_tab.get_state()["practice"]) == (
            drop_count,
            url == "?practice",
        )
        assert (game_tab.drop_fruit().reload_page().game.drop_count, game_tab.toast_keys) == (
            drop_count + 1,
            [],
        )
    tab = tab.open_second_tab("?mode=duel").run_until_idle()
    assert tab.get_text("title") == "Duel · Fair"
    assert (
        tab.press_button("Menu", "Set aside")
        .activate_control(tab.dom["aside-row-0-restore"])
        .run_until_idle()
        .get_state()["ghost"]["drops"]
        == 3
    )
    tab.press_button("Menu", "Calendar").activate_control(tab.dom["date-4"])
    assert (tab.screen, "Watch" in tab.button_names, tab.get_text("final")) == (
        "over",
        True,
        str(*read_top_scores(tab, "daily-orchard")),
    )


@pytest.mark.parametrize(
    "export", [FORMAT_1_EXPORT, SET_ASIDE_EXPORT, FORMAT_1_ALBUM_EXPORT], ids=["first", "set aside", "album"]
)
@pytest.mark.parametrize("free_character_count", [0, 40, 300, 2000])
def test_repeated_migration_in_a_nearly_full_store_loses_no_data(export, free_character_count):
    store = FakeStorage(load_sample_texts(export))
    expected = read_player_visible_data(store)
    store.quota_characters = count_characters(store.texts) + free_character_count
    for _ in range(3):
        assert read_player_visible_data(store) == expected
        AppDriver(store, "?mode=doubler", SAMPLE_DATE).finish_tasks()
    store.quota_characters *= 10
    assert read_player_visible_data(store) == expected


def test_format_1_records_are_deleted_only_after_the_retention_period():
    texts = load_sample_texts() | {LEGACY_PREFIX + "unknown": "1"}
    tab = AppDriver(FakeStorage(texts), "?mode=classic")
    finish_game(tab.drop_fruit(9).send_action("mute"))
    assert (
        texts.items()
        <= AppDriver(tab.store, current_date=tab.current_date + LEGACY_RETENTION).store.texts.items()
    )
    expected = read_player_visible_data(tab.store)
    AppDriver(tab.store, current_date=tab.current_date + LEGACY_RETENTION + timedelta(1))
    assert (list_legacy_keys(tab.store), read_player_visible_data(tab.store)) == (["unknown"], expected)


def test_migrated_originals_are_deleted_when_the_store_is_full():
    tab = AppDriver(FakeStorage(load_sample_texts()), "?mode=classic")
    tab.store.exhaust_quota()
    assert (
        tab.drop_fruit(9).restart_browser().game.drop_count,
        tab.toast_keys,
        list_legacy_keys(tab.store),
    ) == (
        24,
        [],
        ["settings"],
    )


def test_deleting_or_resetting_format_1_records_does_not_affect_migrated_data():
    tab = AppDriver(
        FakeStorage(load_sample_texts(FORMAT_1_ALBUM_EXPORT)), current_date=SAMPLE_DATE
    ).finish_tasks()
    expected = read_player_visible_data(tab.store)
    assert not any(key.startswith(LEGACY_PREFIX) for key in tab.store.list_keys(STORAGE_PREFIX))
    for key in tab.store.list_keys(LEGACY_PREFIX):
        tab.store.remove_key(key)
    write_legacy_texts(tab.store, {"settings": FIRST_RELEASE_SETTINGS, "best:classic": {"score": 1}})
    assert read_player_visible_data(tab.send_storage_event().store) == expected


def test_only_settings_changed_by_a_legacy_tab_are_applied():
    tab = AppDriver(
        write_legacy_texts(FakeStorage(), {"settings": FIRST_RELEASE_SETTINGS | {"language": "ko"}})
    )
    tab.send_action("setting", "language", "es").send_action("volume", "music_volume", "5")
    write_legacy_texts(tab.store, {"settings": FIRST_RELEASE_SETTINGS | {"language": "ko", "sound": False}})
    settings = tab.send_storage_event().settings
    assert (settings.sound, settings.language, settings.music_volume) == (False, "es", 5)


def test_records_that_the_first_release_set_aside_as_unknown_are_recovered():
    expected, store = (
        read_player_visible_data(FakeStorage(load_sample_texts(FORMAT_1_ALBUM_EXPORT))),
        FakeStorage(load_sample_texts(FORMAT_1_ALBUM_EXPORT)),
    )
    for key in list_legacy_keys(store):
        if key.startswith(("album:", "result:arcade", "result:daily")):
            store.texts[f"{LEGACY_PREFIX}aside:{key}"] = store.texts.pop(LEGACY_PREFIX + key)
    assert read_player_visible_data(store) == expected


def test_format_1_daily_with_the_previous_dates_ghost_is_recovered_without_the_ghost():
    ghost_code = encode_recording(create_recording(finish_game(AppDriver(url="?daily").drop_fruit(2)).game))
    text = format_legacy_save(
        AppDriver(url="?daily", current_date=SAMPLE_DATE).drop_fruit(3).game, ghost=ghost_code
    )
    tab = AppDriver(
        write_legacy_texts(FakeStorage(), {"aside:game:daily": text}), current_date=SAMPLE_DATE
    ).press_button("Menu", "Set aside")
    assert (
        tab.activate_control(tab.dom["aside-row-0-restore"]).game.drop_count,
        tab.get_state()["ghost"],
    ) == (
        3,
        None,
    )


def test_a_damaged_record_of_format_1_is_reported_once_and_exported():
    tab = AppDriver(
        write_legacy_texts(FakeStorage(), {"game:classic": "{garbled", "best:classic": {"score": 7}})
    )
    assert (tab.toast_keys, tab.get_state()["best"], tab.restart_browser().toast_keys) == (
        ["storage.damaged"],
        7,
        [],
    )
    assert json.loads(tab.export_backup())["unchecked"] == {"damaged:game:classic": "{garbled"}


parametrize_slots = pytest.mark.parametrize(
    ("url", "slot_name", "leaderboard_name"),
    [
        ("?mode=classic", "classic", "classic"),
        ("?seed=1", "challenge", "challenge-classic"),
        ("?daily", "daily", "daily-orchard"),
    ],
)


class LegacyTab:
    """Simulates a format 1 tab: plays in a separate store, and writes its game to `store` in format 1."""

    def __init__(self, store, url, slot_name):
        self._store, self._slot_name, self.tab = store, slot_name, AppDriver(url=url)

    def drop_fruit(self, drop_count):
        game = self.tab.drop_fruit(drop_count).run_until_idle().game
        texts = {f"game:{self._slot_name}": format_legacy_save(game, f"s{game.drop_count}")}
        if self._slot_name == "daily":
            texts[f"best:daily:{game.config.seed}"] = {"score": game.score, "medal": 0}
        return write_legacy_texts(self._store, texts)

    def finish_game(self):
        game = finish_game(self.tab).game
        del self._store.texts[f"{LEGACY_PREFIX}game:{self._slot_name}"]
        statistics = {"counts": {"games": 1}, "recent": [], "revision": 9}
        write_legacy_texts(
            self._store, {f"result:{self._slot_name}:1": format_legacy_result(game), "album:a": statistics}
        )


@parametrize_slots
def test_game_continued_and_finished_in_a_legacy_tab_is_synced_and_counted_once(
    url, slot_name, leaderboard_name
):
    legacy_tab = LegacyTab(store := FakeStorage(), url, slot_name)
    tab = AppDriver(legacy_tab.drop_fruit(2), url)
    legacy_tab.drop_fruit(10)
    assert tab.send_storage_event().press_button("Pick it up here").game.drop_count == 12
    legacy_tab.finish_game()
    assert (
        tab.send_storage_event().prompt_key,
        "Set aside" in AppDriver(store).press_button("Menu").button_names,
    ) == ("tabs.ended", False)
    assert (read_top_scores(tab, leaderboard_name), read_statistic(tab, "games")) == (
        [legacy_tab.tab.game.score],
        1,
    )


@parametrize_slots
def test_game_finished_in_both_a_current_and_a_legacy_tab_has_one_result(url, slot_name, leaderboard_name):
    legacy_tab = LegacyTab(FakeStorage(), url, slot_name)
    tab = finish_game(AppDriver(legacy_tab.drop_fruit(12), url))
    legacy_tab.drop_fruit(10)
    assert tab.send_storage_event().open_second_tab(url).game.drop_count in (0, 12)
    legacy_tab.finish_game()
    assert (read_top_scores(tab, leaderboard_name), read_statistic(tab, "games")) == ([tab.game.score], 1)


def test_legacy_tabs_second_daily_try_is_set_aside_as_practice_until_it_ends():
    tab = finish_game(AppDriver(url="?daily").drop_fruit(5))
    legacy_tab = LegacyTab(tab.store, "?daily", "daily")
    for _ in range(2):
        legacy_tab.drop_fruit(10)
        tab.send_storage_event()
    cloned_tab = AppDriver(FakeStorage(tab.store.texts)).press_button("Menu", "Set aside")
    assert cloned_tab.get_text("aside-count").startswith("Kept: 1.")
    assert (
        cloned_tab.activate_control(cloned_tab.dom["aside-row-0-restore"]).game.drop_count,
        cloned_tab.get_state()["practice"],
    ) == (20, True)
    legacy_tab.finish_game()
    assert "Set aside" not in tab.send_storage_event().press_button("Menu").button_names
    assert (
        read_top_scores(tab, "daily-orchard")
        == [tab.open_second_tab("?daily").game.score]
        == [tab.game.score]
    )


def test_legacy_tabs_conflicting_game_is_set_aside_once_and_then_updated():
    tab = AppDriver(url="?seed=2").drop_fruit(3).run_until_idle()
    legacy_tab = LegacyTab(tab.store, "?seed=1", "challenge")
    for _ in range(4):
        legacy_tab.drop_fruit(1)
        assert tab.send_storage_event().dialog is None
    assert tab.press_button("Menu", "Set aside").get_text("aside-count").startswith("Kept: 1.")
    assert (tab.activate_control(tab.dom["aside-row-0-restore"]).game.drop_count, tab.game.config.seed) == (
        4,
        1,
    )


@pytest.mark.parametrize("is_finished_before_the_update", [False, True])
def test_importing_a_format_1_save_of_a_finished_game_skips_it(is_finished_before_the_update):
    export = FORMAT_1_ALBUM_EXPORT if is_finished_before_the_update else FORMAT_1_ALBUM_EARLIER_EXPORT
    tab = AppDriver(FakeStorage(load_sample_texts(export)), "?mode=classic", SAMPLE_DATE).finish_tasks()
    if not is_finished_before_the_update:
        finish_game(tab.drop_fruit(3))
    assert "Already finished, so left out: Classic" in import_file(
        tab, FORMAT_1_ALBUM_EARLIER_EXPORT
    ).get_text("ask-body")


def test_a_mid_game_export_of_a_format_1_challenge_is_recognised_by_its_moves():
    legacy_tab = LegacyTab(FakeStorage(), "?seed=1", "challenge")
    save = json.loads(legacy_tab.drop_fruit(3).texts[LEGACY_PREFIX + "game:challenge"])
    export = json.dumps({"app": "melon-drop", "version": 1, "records": {"game:challenge": save}}).encode()
    tab = AppDriver(legacy_tab.drop_fruit(9), "?seed=1")
    assert import_file(tab, export).prompt_key == "import.nothing_new"
    assert "Already finished" in import_file(finish_game(tab.press_button("OK")), export).get_text("ask-body")


def test_format_1_end_screen_url_opens_after_migration():
    game = finish_game(AppDriver(url="?seed=1").drop_fruit(12)).game
    tab = AppDriver(
        write_legacy_texts(FakeStorage(), {"ended:challenge": format_legacy_save(game, "f00")}),
        "?seed=1&over=f00",
    )
    assert (tab.get_text("final"), tab.finish_tasks().press_button("Rewind").game.drop_count) == (
        str(game.score),
        7,
    )
