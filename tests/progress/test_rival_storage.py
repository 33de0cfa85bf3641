"""The rivals' records: their limits, a full store, export and import, and edited or damaged records."""

import json
from datetime import timedelta

import pytest

from game.progress.rivals import MAX_DAILIES_PER_DATE, MAX_DAILIES_PER_NAME_AND_DATE, MAX_RACE_COUNT, add_link
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.moves import Move, MoveType
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_store import RecordStore
from game.storage.rival_records import RaceOutcome, RivalRace
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import import_file
from tests.support.rival_factory import create_daily_record, index_records, play_daily, play_game
from tests.support.rival_helpers import (
    TODAY,
    finish_daily,
    list_rival_keys,
    open_links,
    open_rivals,
    read_standings,
    read_summaries,
)

ANN, BOB = play_daily("Ann María", TODAY, 20), play_daily("Bob", TODAY, 3)
ANN_RECORD = create_daily_record(ANN)


def create_tab(*records):
    return AppDriver(FakeStorage.from_records(index_records(*records)))


def read_rival_texts(tab):
    return {key: tab.store.texts[STORAGE_PREFIX + key] for key in list_rival_keys(tab)}


def edit_export(content, key, **fields):
    export = json.loads(content)
    export["records"][key] |= fields
    return json.dumps(export).encode()


def store_links(recordings, backend=None):
    backend = backend or FakeStorage()
    store = RecordStore(backend, pytest.fail)
    for recording in recordings:
        add_link(store, recording, TODAY)
    return backend.list_record_keys()


def test_the_limits_per_date_and_per_name_keep_the_same_links_in_either_order():
    repeats = [play_daily("Ann", TODAY, drop_count) for drop_count in range(1, 6)]
    assert len(store_links(repeats)) == MAX_DAILIES_PER_NAME_AND_DATE
    recordings = repeats + [BOB.replace_player_name(f"Friend {index}") for index in range(40)]
    assert len(store_links(recordings)) == MAX_DAILIES_PER_DATE
    assert store_links(recordings) == store_links(reversed(recordings))


def test_a_daily_whose_code_exceeds_the_length_limit_is_not_stored():
    moves = tuple(Move(index * 100, MoveType.DROP, 100) for index in range(1100))
    assert store_links([ANN._replace(moves=moves, last_tick=110_000)]) == []
    assert len(store_links([ANN._replace(moves=moves[:900], last_tick=110_000)])) == 1


def test_a_full_list_of_races_evicts_the_oldest_and_never_for_an_unraced_link():
    races = [
        RivalRace("Ann", f"{index:x}", RaceOutcome.WON, TODAY - timedelta(index))
        for index in range(MAX_RACE_COUNT + 1)
    ]
    tab = import_file(create_tab(*races[1:]), create_tab(races[0]).export_backup())
    open_links(tab, play_game(GameConfig(CLASSIC, 4), 1).replace_player_name("Cy"))
    assert list_rival_keys(tab) == sorted(race.key for race in races[:-1])


def test_a_full_store_evicts_the_oldest_rivals_to_save_the_players_game():
    old_records = [
        create_daily_record(play_daily(f"Friend {index}", TODAY - timedelta(1), 3)) for index in range(20)
    ]
    tab = create_tab(ANN_RECORD, *old_records)
    tab.store.exhaust_quota()
    state = tab.drop_fruit(3).run_until_idle().get_state()
    assert (tab.toast_keys, tab.restart_browser().get_state()["fruit"]) == ([], state["fruit"])
    assert ANN_RECORD.key in list_rival_keys(tab)
    assert len(list_rival_keys(tab)) < len(old_records)


def test_a_store_that_is_full_of_the_players_data_is_unchanged_and_the_table_works_in_memory():
    tab = finish_daily()
    tab.store.exhaust_quota()
    texts = dict(tab.store.texts)
    assert read_standings(open_rivals(open_links(tab, ANN)))[0] == f"1 Ann María {ANN.score}"
    assert tab.store.texts == texts


def test_an_import_lists_its_rivals_and_a_second_import_adds_nothing():
    content = create_tab(ANN_RECORD, RivalRace("Bob", "1", RaceOutcome.WON, TODAY)).export_backup()
    tab = finish_daily().select_import_file(content).finish_tasks()
    assert tab.get_text("additions") == "Rivals' games and races: 2"
    tab.press_button("Import").finish_tasks().press_button("OK").send_action("open", "rivals")
    assert read_standings(tab)[0] == f"1 Ann María {ANN.score}"
    assert read_summaries(tab)[0] == "Bob 0 0 0 You won 1, lost 0"
    assert import_file(tab, content).prompt_key == "import.nothing_new"


def test_two_devices_converge_whichever_imports_the_other_and_a_conflicting_race_is_a_loss():
    def create_device(names, *outcomes):
        dailies = (create_daily_record(BOB.replace_player_name(f"Friend {index}")) for index in names)
        races = (RivalRace("Cy", str(index), outcome, TODAY) for index, outcome in enumerate(outcomes))
        return create_tab(*dailies, *races)

    first = create_device(range(20), RaceOutcome.WON, RaceOutcome.NOT_RACED)
    second = create_device(range(15, 35), RaceOutcome.LOST, RaceOutcome.WON)
    first_export, second_export = first.export_backup(), second.export_backup()
    import_file(first, second_export).press_button("OK")
    import_file(second, first_export).press_button("OK")
    assert read_rival_texts(first) == read_rival_texts(second)
    assert len(list_rival_keys(first, "rival:daily:")) == MAX_DAILIES_PER_DATE
    assert read_summaries(open_rivals(first))[0] == "Cy 0 0 0 You won 1, lost 1"
    assert import_file(first, first_export).prompt_key == "import.nothing_new"


def test_scores_edited_in_an_export_are_recomputed_for_a_friend_and_for_the_player():
    source = open_links(finish_daily(), ANN)
    content = edit_export(source.export_backup(), ANN_RECORD.key, score=777_777)
    content = edit_export(content, "daily:20270104", score=888_888, medal=3)
    tab = open_rivals(import_file(AppDriver(), content).press_button("OK"))
    assert read_standings(tab) == [f"1 Ann María {ANN.score}", f"2 You {source.game.score}"]
    assert read_summaries(tab)[0] == "You 0 0 0"


def test_an_export_cannot_supply_the_players_verified_score():
    source = open_links(finish_daily(), ANN)
    export, own_key = json.loads(source.export_backup()), "rival:own:20270104"
    export["records"][own_key] = json.loads(read_rival_texts(source)[own_key]) | {"score": 888_888}
    tab = open_rivals(import_file(AppDriver(), json.dumps(export).encode()).press_button("OK"))
    assert read_standings(tab)[1] == f"2 You {source.game.score}"


@pytest.mark.parametrize(("name", "expected_name"), [("Eve", "Eve"), ("E\nv\u202ee\ud800", "E ve")])
def test_a_name_edited_in_an_export_is_sanitized_and_imported_once(name, expected_name):
    content = edit_export(create_tab(ANN_RECORD).export_backup(), ANN_RECORD.key, name=name)
    tab = import_file(AppDriver(), content).press_button("OK")
    assert list_rival_keys(tab) == [ANN_RECORD._replace(name=expected_name).key]
    assert import_file(tab, content).prompt_key == "import.nothing_new"


def test_a_record_whose_name_was_erased_cannot_be_imported_as_the_players_try():
    content = edit_export(create_tab(ANN_RECORD).export_backup(), ANN_RECORD.key, name="")
    assert import_file(AppDriver(), content).prompt_key == "import.nothing_new"


@pytest.mark.parametrize(
    "code", ["AAAA", create_daily_record(play_daily("Ann", TODAY + timedelta(1), 3)).code]
)
def test_an_imported_code_that_is_corrupt_or_of_another_date_has_no_score(code):
    content = create_tab(ANN_RECORD._replace(code=code)).export_backup()
    tab = open_rivals(import_file(finish_daily(), content).press_button("OK"))
    assert read_standings(tab)[1] == "Ann María Could not be verified"


@pytest.mark.parametrize("day_offset", [-7, 2])
def test_an_import_skips_dailies_outside_the_week(day_offset):
    content = create_tab(ANN_RECORD._replace(day=TODAY + timedelta(day_offset))).export_backup()
    assert import_file(AppDriver(), content).prompt_key == "import.nothing_new"


def test_the_players_link_from_another_device_leaves_the_table_once_that_try_is_imported():
    source = finish_daily()
    own = source.session.activity.get_recording().replace_player_name("Me")
    tab = open_links(AppDriver(), own, BOB)
    open_rivals(import_file(tab, source.export_backup()).press_button("OK"))
    assert read_standings(tab) == [f"1 You {own.score}", f"2 Bob {BOB.score}"]


def test_a_damaged_record_is_quarantined_and_its_link_adds_it_again():
    store = FakeStorage.from_records({ANN_RECORD.key: '{"version":2,"name":7}'})
    tab = AppDriver(store, create_link(ANN)).send_action("close")
    assert read_standings(open_rivals(tab)) == ["Ann María Has played"]
    assert f"damaged:{ANN_RECORD.key}" in store.list_record_keys()
