"""Best scores, leaderboards and the daily streak, with one or several tabs and with a full store."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from game.progress.daily_tries import read_streak
from game.progress.leaderboards import add_entry, read_best_score, read_top_ten, update_best_score
from game.rules.registry import CLASSIC
from game.storage.record_store import RecordStore
from game.storage.record_types import BestScore, DailyTry
from game.storage.slots import LEADERBOARDS, SLOTS
from tests.support.fake_storage import FakeStorage
from tests.support.game_factory import create_leaderboard_entry


def create_record_store(backend):
    return RecordStore(backend, lambda key: None)


def add_score(store, score, iso_date="2027-01-04", slot_name="classic"):
    entry = create_leaderboard_entry(score, iso_date)
    add_entry(store, SLOTS[slot_name].get_leaderboard_id(CLASSIC), entry)


def read_classic_scores(backend):
    return [entry.score for entry in read_top_ten(create_record_store(backend), LEADERBOARDS["classic"])]


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 9999)), max_size=25, unique_by=lambda game: game[1])
)
def test_writes_from_three_tabs_merge_into_one_best_score_and_leaderboard(games):
    backend = FakeStorage()
    tabs = [create_record_store(backend) for _ in range(3)]
    for tab_index, score in games:
        update_best_score(tabs[tab_index], "best:classic", score)
        add_score(tabs[tab_index], score)
    expected_scores = sorted((score for _, score in games), reverse=True)
    assert read_classic_scores(backend) == expected_scores[:10]
    assert len(tabs[0].list_keys("result:")) <= 10
    assert {read_best_score(tab, "best:classic") for tab in tabs} == {max(expected_scores, default=0)}


def test_equal_scores_rank_by_earlier_date():
    store = create_record_store(FakeStorage())
    for iso_date in ("2027-01-04", "2026-05-06"):
        add_score(store, 7, iso_date)
    assert [entry.date.isoformat() for entry in read_top_ten(store, LEADERBOARDS["classic"])] == [
        "2026-05-06",
        "2027-01-04",
    ]


def test_leaderboard_excludes_other_slots_and_duplicate_game_ids():
    backend = FakeStorage()
    for score, slot_name in ((5, "classic"), (5, "classic"), (9, "daily")):
        add_score(create_record_store(backend), score, slot_name=slot_name)
    assert read_classic_scores(backend) == [5]


def test_persisted_entry_is_not_evicted_by_an_entry_that_failed_to_persist():
    backend = FakeStorage()
    store = create_record_store(backend)
    for score in range(10):
        add_score(store, score)
    backend.exhaust_quota()
    add_score(store, 500_000)
    add_score(store, 0, "2027-02-02")
    assert read_top_ten(store, LEADERBOARDS["classic"])[0].score == 500_000
    assert read_classic_scores(backend) == list(range(9, -1, -1))


def test_the_streak_counts_only_daily_tries():
    stored = {
        "daily:20270104": DailyTry(1),
        "daily:20270103": DailyTry(1),
        "best:classic:20270102": BestScore(1),
    }
    assert (
        read_streak(create_record_store(FakeStorage.from_records(stored)), date(2027, 1, 4)).current_length
        == 2
    )
