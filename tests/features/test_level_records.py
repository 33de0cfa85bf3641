"""Stars, kept levels and drafts: two tabs, export and import, limits, a full store, and the album."""

import json
from random import Random

import pytest

from game.features.puzzles.drafts import MAX_DRAFT_COUNT, can_add_draft, delete_draft, list_drafts, save_draft
from game.features.puzzles.level_codec import encode_puzzle
from game.features.puzzles.progress import read_stars, record_stars
from game.features.puzzles.shared_levels import MAX_KEPT_LEVEL_COUNT, find_kept_level, keep_level
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import StoredLevel
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import import_file
from tests.support.level_factory import SAMPLE_PUZZLE, create_raw_code


def create_puzzle(title):
    return SAMPLE_PUZZLE._replace(title=str(title))


def create_code(title):
    return encode_puzzle(create_puzzle(title))


def create_store(backend=None):
    return RecordStore(backend or FakeStorage(), lambda _key: None)


def list_draft_titles(store):
    return [draft.puzzle.title for draft in list_drafts(store)]


@pytest.fixture
def source_tab():
    """A tab with stars in two levels, a solved level from a link, and a draft."""
    tab = AppDriver()
    store = tab.session.store
    record_stars(store, "first", 3)
    record_stars(store, "second", 1)
    keep_level(store, create_code("kept"), 2)
    save_draft(store, create_puzzle("draft"))
    return tab


def test_an_import_names_each_kind_keeps_the_best_results_and_loads_no_feature(source_tab):
    tab = AppDriver()
    store = tab.session.store
    record_stars(store, "first", 1)
    record_stars(store, "second", 2)
    keep_level(store, create_code("kept"), 3)
    assert tab.select_import_file(source_tab.export_backup()).get_text("additions") == (
        "Puzzles with more stars: 1 Friends' levels, new or better solved: 1 Level drafts: 1"
    )
    assert tab.press_button("Import").finish_tasks().get_commands("loadFeature") == []
    assert read_stars(store) == {"first": 3, "second": 2}
    assert find_kept_level(store, create_code("kept")).best_drop_count == 2
    assert list_draft_titles(store) == ["draft"]


def test_importing_another_version_of_a_draft_keeps_both_and_is_idempotent(source_tab):
    store, export = source_tab.session.store, source_tab.export_backup()
    save_draft(store, create_puzzle("edited"), list_drafts(store)[0])
    import_file(source_tab, export)
    assert import_file(source_tab.reload_page(), export).prompt_key == "import.nothing_new"
    assert list_draft_titles(store) == ["edited", "draft"]


def test_the_export_of_a_release_without_puzzles_restores_the_records(source_tab):
    """Such a release exports each key that it does not recognise as raw text."""
    texts = {key.removeprefix(STORAGE_PREFIX): text for key, text in source_tab.store.texts.items()}
    export = json.dumps({"app": "melon-drop", "version": 2, "records": {}, "unchecked": texts})
    assert import_file(AppDriver(), export.encode()).store.texts.items() >= source_tab.store.texts.items()


def test_a_full_store_warns_and_keeps_the_records_in_memory_for_an_export():
    tab = AppDriver(FakeStorage(quota_characters=0))
    record_stars(tab.session.store, "first", 2)
    keep_level(tab.session.store, create_code("kept"))
    save_draft(tab.session.store, create_puzzle("draft"))
    store = import_file(AppDriver(), tab.export_backup()).session.store
    assert tab.toast_keys == ["storage.failed"]
    assert (read_stars(store), list_draft_titles(store)) == ({"first": 2}, ["draft"])
    assert find_kept_level(store, create_code("kept"))


def test_a_full_list_refuses_a_new_level_evicts_none_and_still_records_solutions():
    store, codes = create_store(), [create_code(index) for index in range(MAX_KEPT_LEVEL_COUNT + 1)]
    assert [keep_level(store, code) for code in codes] == [True] * MAX_KEPT_LEVEL_COUNT + [False]
    assert keep_level(store, codes[0], 2)
    assert all(find_kept_level(store, code) for code in codes[:-1])


def test_the_draft_limit_stops_new_drafts_until_one_is_deleted():
    store = create_store()
    drafts = [save_draft(store, create_puzzle(index)) for index in range(MAX_DRAFT_COUNT)]
    assert (list_drafts(store), can_add_draft(store)) == (drafts[::-1], False)
    delete_draft(store, drafts[0].draft_id)
    assert can_add_draft(store)


def test_a_draft_from_a_later_release_is_not_listed_and_stays_stored():
    backend = FakeStorage.from_records({"draft:a": StoredLevel(create_raw_code(format=[2]), 1)})
    store, original_texts = create_store(backend), dict(backend.texts)
    save_draft(store, create_puzzle("draft"))
    assert list_draft_titles(store) == ["draft"]
    assert original_texts.items() <= backend.texts.items()


def test_stars_count_in_the_album(source_tab):
    assert source_tab.send_action("album", "statistics").get_text("statistic-stars-value") == "4"
    source_tab.send_action("album", "goals")
    assert "data-won" in source_tab.dom["goal-puzzle"].attributes
    assert source_tab.get_text("goal-stars75-state") == "4 of 75"


@pytest.mark.parametrize("seed", range(4))
def test_random_writes_and_imports_in_two_tabs_lose_no_star_solution_or_draft(seed):
    rng, first_tab = Random(seed), AppDriver()
    tabs, exports = [first_tab, first_tab.open_second_tab()], [first_tab.export_backup()]
    open_drafts, expected_stars, expected_drop_counts = [None, None], {}, {}
    latest_titles = set()  # of the draft versions that no tab has edited further
    for step_index in range(120):
        index, name, count = rng.randrange(2), rng.choice("abc"), rng.randint(1, 3)
        store, draft = tabs[index].session.store, open_drafts[index]
        match rng.choice(["stars", "solve", "edit", "edit", "open", "export", "import"]):
            case "stars":
                record_stars(store, name, count)
                expected_stars[name] = max(count, expected_stars.get(name, 0))
            case "solve":
                keep_level(store, create_code(name), count)
                expected_drop_counts[name] = min(count, expected_drop_counts.get(name, count))
            case "edit":
                open_drafts[index] = save_draft(store, create_puzzle(step_index), draft)
                latest_titles = latest_titles - {draft and draft.puzzle.title} | {str(step_index)}
            case "open":
                open_drafts[index] = rng.choice([None, *list_drafts(store)[:2]])
            case "export":
                exports.append(tabs[index].export_backup())
            case "import":
                import_file(tabs[index], rng.choice(exports)).press_key("Escape")
        for store in (tab.session.store for tab in tabs):
            assert read_stars(store) == expected_stars
            assert latest_titles <= set(list_draft_titles(store))
            for name, count in expected_drop_counts.items():
                assert find_kept_level(store, create_code(name)).best_drop_count == count
