"""RecordStore with damaged or newer records, and with a backend that is denied, full or shared."""

import pytest

from game.storage.keys import STORAGE_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import BestScore, Marker, StatisticsRecord
from tests.storage.samples import FORMAT_1_EXPORT, parse_export_records
from tests.support.fake_storage import FakeStorage

NEWER_FORMAT_TEXT = '{"version":99,"points":[7]}'


def parse_sample_records():
    return parse_export_records(FORMAT_1_EXPORT)


def format_sample_texts():
    return FakeStorage.from_records(parse_sample_records()).texts


def create_store_with_warnings(backend):
    warnings = []
    return RecordStore(backend, warnings.append), warnings


@pytest.mark.parametrize(
    "damaged_text", ["", "null", "[]", '{"version":2', '{"version":2}', "\0", "[" * 100_000], ids=len
)
def test_damaged_record_is_quarantined_without_affecting_other_records(damaged_text):
    for key in parse_sample_records():
        backend = FakeStorage(format_sample_texts() | {STORAGE_PREFIX + key: damaged_text})
        store, warnings = create_store_with_warnings(backend)
        assert [
            other_key for other_key in parse_sample_records() if store.read_any_record(other_key) is None
        ] == [key]
        assert backend.texts.pop(f"{STORAGE_PREFIX}damaged:{key}") == damaged_text
        assert backend.texts == {
            stored_key: text
            for stored_key, text in format_sample_texts().items()
            if stored_key != STORAGE_PREFIX + key
        }
        assert warnings == ["storage.damaged"]


def test_a_newer_record_is_never_overwritten_or_removed():
    backend = FakeStorage({STORAGE_PREFIX + "best:classic": NEWER_FORMAT_TEXT})
    store, warnings = create_store_with_warnings(backend)
    assert store.read_any_record("best:classic") is None
    store.write_record("best:classic", BestScore(5))
    store.remove_record("settings")
    store.write_record("best:classic", BestScore(6))
    assert store.read_any_record("best:classic") == BestScore(6)
    store.remove_record("best:classic")
    assert backend.texts == {STORAGE_PREFIX + "best:classic": NEWER_FORMAT_TEXT}
    assert warnings == ["storage.newer"]


def test_denied_storage_keeps_records_in_memory_and_warns_once():
    store, warnings = create_store_with_warnings(FakeStorage(quota_characters=0))
    assert not store.write_record("best:classic", BestScore(5))
    store.write_record("best:doubler", BestScore(6))
    store.remove_record("best:doubler")
    assert (store.list_keys(), store.read_record("best:classic", BestScore)) == (
        ["best:classic"],
        BestScore(5),
    )
    assert warnings == ["storage.failed"]


def test_rejected_write_is_readable_in_memory_and_leaves_the_persisted_value():
    backend = FakeStorage()
    store, _ = create_store_with_warnings(backend)
    store.write_record("best:classic", BestScore(9))
    backend.exhaust_quota()
    store.write_record("best:classic", BestScore(10))
    assert (store.read_any_record("best:classic"), store.is_persisted("best:classic")) == (
        BestScore(10),
        False,
    )
    assert create_store_with_warnings(backend)[0].read_any_record("best:classic") == BestScore(9)


def test_rejected_write_is_retried_after_a_removal_frees_space():
    backend = FakeStorage(format_sample_texts())
    backend.exhaust_quota()
    store, _ = create_store_with_warnings(backend)
    store.write_record("best:marathon", BestScore(10))
    store.remove_record("game:classic")
    assert store.is_persisted("best:marathon")
    assert create_store_with_warnings(backend)[0].read_any_record("best:marathon") == BestScore(10)


def test_retry_writes_a_best_score_before_statistics():
    best_score, statistics = BestScore(10), StatisticsRecord({})
    backend = FakeStorage.from_records({"last": Marker("x" * 28)})
    backend.exhaust_quota()
    store, _ = create_store_with_warnings(backend)
    store.write_record("album:a", statistics)
    store.write_record("best:marathon", best_score)
    store.remove_record("last")
    assert (store.is_persisted("best:marathon"), store.is_persisted("album:a")) == (True, False)


def test_retry_does_not_overwrite_another_tabs_later_write():
    backend = FakeStorage(quota_characters=0)
    first_store, second_store = create_store_with_warnings(backend)[0], create_store_with_warnings(backend)[0]
    first_store.write_record("best:classic", BestScore(10))
    backend.quota_characters = 1000
    second_store.write_record("best:classic", BestScore(20))
    first_store.remove_record("game:classic")
    assert (
        first_store.read_any_record("best:classic")
        == second_store.read_any_record("best:classic")
        == BestScore(20)
    )


def test_list_keys_excludes_keys_without_the_storage_prefix():
    assert create_store_with_warnings(FakeStorage({"other:best": "1", STORAGE_PREFIX + "settings": "{}"}))[
        0
    ].list_keys() == ["settings"]


def test_second_damaged_text_of_a_key_does_not_overwrite_the_first():
    backend = FakeStorage.from_records({"damaged:settings": "first", "settings": "second"})
    create_store_with_warnings(backend)[0].read_any_record("settings")
    assert (
        backend.texts
        == FakeStorage.from_records({"damaged:settings": "first", "damaged:2:settings": "second"}).texts
    )


def test_damaged_record_is_locked_in_place_when_the_store_is_full():
    backend = FakeStorage.from_records({"best:classic": "a long text that is damaged"})
    backend.exhaust_quota()
    store, _ = create_store_with_warnings(backend)
    store.write_record("best:classic", BestScore(5))
    assert store.read_any_record("best:classic") == BestScore(5)
    assert backend.texts == {STORAGE_PREFIX + "best:classic": "a long text that is damaged"}


def test_record_with_an_unknown_key_is_preserved_without_a_warning():
    backend = FakeStorage.from_records({"game:zen": '{"version":2}', "album": '{"version":2}'})
    store, warnings = create_store_with_warnings(backend)
    assert [store.read_any_record(key) for key in store.list_keys()] == [None, None]
    assert (backend.list_record_keys(), warnings) == (["album", "game:zen"], [])
