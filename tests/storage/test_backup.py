"""Export and import: re-encoded files, merging with local data, and rejection of invalid files."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.progress.leaderboards import read_best_score, read_top_ten
from game.storage.backup import MAX_FILE_BYTES, BackupError, format_backup
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import BestScore
from game.storage.slots import LEADERBOARDS
from tests.storage.samples import (
    FORMAT_1_EXPORT,
    load_sample_records,
    load_sample_texts,
    parse_export_records,
)
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage

EXPORT_TEXT = FORMAT_1_EXPORT.decode()
EXPORT_DATA = json.loads(EXPORT_TEXT)
INDENTED_TEXT = json.dumps(EXPORT_DATA, indent="\t")
REENCODED_FILES = {
    "byte-order mark": EXPORT_TEXT.encode("utf-8-sig"),
    "CRLF": INDENTED_TEXT.replace("\n", "\r\n").encode(),
    "UTF-16": EXPORT_TEXT.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + EXPORT_TEXT).encode("utf-16-be"),
    "in a Markdown code block": f"```json\n{INDENTED_TEXT}\n```\n".encode(),
    "minified": json.dumps(EXPORT_DATA, separators=(",", ":")).encode(),
    "keys sorted": json.dumps(EXPORT_DATA, sort_keys=True, indent=4).encode(),
    "integers as floats": json.dumps(json.loads(EXPORT_TEXT, parse_int=float)).encode(),
    "padded to the limit": FORMAT_1_EXPORT.ljust(MAX_FILE_BYTES),
}


def create_export(**changes):
    return json.dumps(EXPORT_DATA | changes).encode()


def create_export_with_record(name, record):
    return create_export(records=load_sample_records() | {name: record})


INVALID_FILES = {
    "empty": (b"", "not_ours", ""),
    "truncated": ("\n".join(INDENTED_TEXT.splitlines()[:7]).encode(), "cut_off", ""),
    "a note": (b"Buy melons\n", "not_ours", ""),
    "a note about the game": (b'I like "melon-drop"', "not_ours", ""),
    "a document": (b"%PDF-1.7\n{", "not_ours", ""),
    "a picture": (b"\x89PNG\r\n\x1a\n", "not_ours", ""),
    "a list": (b"[]", "not_ours", ""),
    "deeply nested": (b'["melon-drop",' + b"[" * 19_000, "not_ours", ""),
    "another app's": (create_export(app="other"), "not_ours", ""),
    "too big": (FORMAT_1_EXPORT.ljust(MAX_FILE_BYTES + 1), "too_big", ""),
    "newer": (create_export(version=99), "newer", ""),
    "one newer record": (create_export_with_record("best:zen", {"version": 99}), "newer", ""),
    "no version": (create_export(version=None), "damaged", "version"),
    "no records": (create_export(records=[]), "damaged", "records"),
    "one bad record": (
        create_export_with_record("best:marathon", {"version": 1, "score": -1}),
        "damaged",
        "best:marathon",
    ),
    "an unknown record": (create_export_with_record("cheats", {"version": 1}), "damaged", "cheats"),
}


def import_with_all_options(tab, content):
    """Import `content` with every checkbox of the review dialog checked."""
    for control in tab.select_import_file(content).dom.get_controls():
        if control.tag == "input":
            tab.activate_control(control, True)
    return tab.press_button("Import") if tab.dialog == "import-review" else tab


def test_an_export_imported_into_an_empty_browser_restores_every_record():
    exported = format_backup(AppDriver(FakeStorage(load_sample_texts()), "?mode=marathon").session.store)
    tab = import_with_all_options(AppDriver(url="?mode=marathon"), exported.encode())
    assert (tab.prompt_key, tab.settings.language) == ("import.done", "ja")
    for name, record in parse_export_records(FORMAT_1_EXPORT).items():
        assert tab.restart_browser().session.store.read_any_record(name) == record


def test_export_includes_unparsable_records_and_is_still_importable():
    store = FakeStorage(
        load_sample_texts()
        | {STORAGE_PREFIX + "best:marathon": "garbled", STORAGE_PREFIX + "zen": '{"version":99}'}
    )
    exported = format_backup(AppDriver(store).session.store)
    assert json.loads(exported)["unchecked"] == {"damaged:best:marathon": "garbled", "zen": '{"version":99}'}
    assert parse_export_records(exported.encode()) == parse_export_records(FORMAT_1_EXPORT)


def test_export_includes_the_game_in_progress_when_storage_is_denied():
    tab = AppDriver(FakeStorage(quota_characters=0)).drop_fruit(2).run_ticks(5).send_action("export")
    [(name, content)] = tab.get_commands("downloadFile")
    assert name == "melon-drop-2027-01-04.json"
    assert parse_export_records(content.encode())["game:classic"].snapshot == tab.game.create_snapshot()


@pytest.mark.parametrize("variant", REENCODED_FILES)
def test_reencoded_export_parses_to_the_same_records(variant):
    assert parse_export_records(REENCODED_FILES[variant]) == parse_export_records(FORMAT_1_EXPORT)


@pytest.mark.parametrize("variant", INVALID_FILES)
def test_invalid_file_is_rejected_with_its_cause_and_changes_nothing(variant):
    content, error_name, location = INVALID_FILES[variant]
    tab = AppDriver().drop_fruit(2)
    original_texts = dict(tab.store.texts)
    assert import_with_all_options(tab, content).dom["ask-body"].content == {
        "key": f"import.{error_name}",
        "place": location,
    }
    assert tab.store.texts == original_texts


def test_oversized_file_is_rejected_before_it_is_read():
    tab = AppDriver().send_message("file", MAX_FILE_BYTES + 1)
    assert (tab.prompt_key, tab.get_commands("readSelectedFile")) == ("import.too_big", [])


@given(st.integers(0, len(FORMAT_1_EXPORT)), st.integers(0, 4), st.binary(max_size=4))
def test_export_with_mutated_bytes_parses_or_raises_backup_error(offset, deleted_byte_count, inserted_bytes):
    try:
        assert parse_export_records(
            FORMAT_1_EXPORT[:offset] + inserted_bytes + FORMAT_1_EXPORT[offset + deleted_byte_count :]
        )
    except BackupError as error:
        assert error.message_key.startswith("import.")


@pytest.mark.parametrize("local_score", [1, 999_999])
def test_import_never_lowers_a_best_score(local_score):
    tab = AppDriver(url="?mode=doubler")
    tab.session.store.write_record("best:doubler", BestScore(local_score))
    import_with_all_options(tab, FORMAT_1_EXPORT)
    expected_score = max(local_score, load_sample_records()["best:doubler"]["score"])
    assert tab.autosave.best_score == read_best_score(tab.session.store, "best:doubler") == expected_score


def test_importing_twice_adds_leaderboard_entries_once():
    tab = AppDriver(url="?mode=doubler").lose_game()
    import_with_all_options(
        import_with_all_options(tab, FORMAT_1_EXPORT).send_action("close"), FORMAT_1_EXPORT
    )
    assert (tab.prompt_key, len(read_top_ten(tab.session.store, LEADERBOARDS["doubler"]))) == (
        "import.nothing_new",
        2,
    )


def test_import_that_exceeds_the_quota_warns_that_it_is_not_saved():
    assert (
        import_with_all_options(AppDriver(FakeStorage(quota_characters=500)), FORMAT_1_EXPORT).prompt_key
        == "import.unsaved"
    )
