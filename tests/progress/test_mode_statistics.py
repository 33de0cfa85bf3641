"""A mode's average, trend and big-fruit counts, across devices, evictions and records of earlier releases."""

from datetime import date, timedelta
from random import Random

import pytest

from game.progress.mode_statistics import Trend, add_finished_game, compute_mode_statistics
from game.storage.record_types import MAX_RECENT_SCORES, RecentScore, StatisticsRecord

DAY = date(2027, 1, 4)
EMPTY_RECORD = StatisticsRecord({})


def add_games(scores, mode="classic", record=EMPTY_RECORD, day=DAY, biggest_tier=7):
    for score in scores:
        record = add_finished_game(record, RecentScore(day, mode, score), biggest_tier)
    return record


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([100, 200, 300], None),
        ([100, 200, 300, 500], Trend(2, 400, 150)),
        ([100] * 90 + [300] * 10, Trend(10, 300, 100)),
    ],
)
def test_the_trend_compares_at_most_ten_games_or_half_with_all_earlier_ones(scores, expected):
    assert compute_mode_statistics([add_games(scores)], "classic").compute_trend() == expected


def test_the_average_covers_every_game_of_each_mode_after_evictions():
    rng, record, scores_by_mode = Random(5), EMPTY_RECORD, {"classic": [], "arcade": [], "moon": []}
    for mode in rng.choices(list(scores_by_mode), (20, 4, 1), k=300):
        scores_by_mode[mode].append(score := rng.randrange(3000))
        record = add_games([score], mode, record)
    assert len(record.recent_scores) == MAX_RECENT_SCORES
    for mode, scores in scores_by_mode.items():
        statistics = compute_mode_statistics([record], mode)
        assert statistics.average_score == sum(scores) / len(scores)
        assert list(statistics.recent_scores[-5:]) == scores[-5:]


def test_many_games_of_one_mode_do_not_evict_the_scores_of_another():
    record = add_games([900] * 200, record=add_games([10, 20, 30], "planet"))
    assert compute_mode_statistics([record], "planet").recent_scores == (10, 20, 30)


def test_the_recent_scores_of_an_earlier_release_stay_in_the_average_after_they_are_evicted():
    earlier_record = StatisticsRecord({}, (RecentScore(DAY, "classic", 1000),) * MAX_RECENT_SCORES)
    record = add_games([5] * 20, "arcade", earlier_record)
    statistics = compute_mode_statistics([add_games([390], record=record)], "classic")
    assert (statistics.game_count, statistics.average_score) == (61, 990)
    assert statistics.game_count_by_biggest_tier == {7: 1}


def test_two_devices_are_summed_and_their_scores_ordered_by_date():
    later_record = add_games([400], day=DAY + timedelta(days=1), biggest_tier=9)
    statistics = compute_mode_statistics([later_record, add_games([100, 100])], "classic")
    assert (statistics.average_score, statistics.recent_scores) == (200, (100, 100, 400))
    assert [statistics.count_games_reaching(tier) for tier in (7, 8, 9, 10)] == [3, 1, 1, 0]
