"""The computer's ghost: the estimate of the player's strength, and the search for a game at that strength."""

from datetime import date, timedelta

import pytest

from game.features.rivals.ghost_player import GhostSearch
from game.features.rivals.ghost_strength import (
    DEFAULT_STRENGTH,
    MAX_STRENGTH,
    MIN_STRENGTH,
    convert_to_score,
    convert_to_strength,
    estimate_strength,
)
from game.progress.statistics import add_score
from game.replay.codec import decode_recording, encode_recording
from game.rules.daily import get_daily_config
from game.storage.backend import MemoryStore
from game.storage.keys import get_daily_key
from game.storage.record_store import RecordStore
from game.storage.record_types import DailyTry, RecentScore
from game.tasks import run_to_completion
from tests.support.game_helpers import simulate_recording

MONDAY = date(2027, 2, 1)


def create_store(daily_strengths=(), classic_scores=()):
    """Both sequences are oldest first."""
    store = RecordStore(MemoryStore(), pytest.fail)
    for day_offset, strength in enumerate(daily_strengths):
        day = MONDAY + timedelta(day_offset)
        score = convert_to_score(strength, get_daily_config(day).rules.medal_scores)
        store.write_record(get_daily_key(day), DailyTry(score))
    for score in classic_scores:
        add_score(store, RecentScore(MONDAY, "classic", score), 5)
    return store


def find_ghost(day, strength):
    search = GhostSearch(get_daily_config(day), strength)
    run_to_completion(search.run_search())
    return search.get_closest_recording()


@pytest.mark.parametrize(
    ("score", "strength"), [(0, 0), (100, 0.5), (200, 1), (350, 1.5), (500, 2), (900, 3), (1300, 4)]
)
def test_a_strength_is_linear_between_the_medal_scores_and_above_gold(score, strength):
    assert convert_to_strength(score, (200, 500, 900)) == strength
    assert convert_to_score(strength, (200, 500, 900)) == score


@pytest.mark.parametrize(
    ("daily_strengths", "classic_scores", "expected_strength"),
    [
        pytest.param((), (), DEFAULT_STRENGTH, id="new player"),
        pytest.param((1, 1, 1, 1, 2.4, 2.2, 2.6, 0, 3), (), 2.4, id="latest five dailies"),
        pytest.param((2, 2, 2), (100,) * 5, 2, id="three dailies override Classic"),
        pytest.param((), (0, 0, 0, 0, 1230, 1230, 1230), 1, id="latest Classic games"),
        pytest.param((2,), (1230,), 1.5, id="one of each"),
        pytest.param((0,), (), MIN_STRENGTH, id="minimum"),
        pytest.param((9,), (), MAX_STRENGTH, id="maximum"),
    ],
)
def test_the_strength_is_the_median_of_the_latest_games(daily_strengths, classic_scores, expected_strength):
    assert estimate_strength(create_store(daily_strengths, classic_scores)) == expected_strength


def test_an_unfinished_try_does_not_affect_the_strength():
    store = create_store([3])
    store.write_record(get_daily_key(MONDAY + timedelta(1)), DailyTry(5, open_game_id="abc"))
    assert estimate_strength(store) == 3


@pytest.mark.parametrize("day_offset", [0, 2, 4], ids=["seeded pile", "round floor", "bumpers"])
def test_the_ghost_is_a_lost_game_whose_link_replays_to_its_score(day_offset):
    recording = decode_recording(encode_recording(find_ghost(MONDAY + timedelta(day_offset), 1)))
    assert recording.is_reproduced_by(simulate_recording(recording))
    assert {move.type for move in recording.moves} == {"drop"}
    assert recording.ghost_identity.is_computer


def test_the_ghost_is_deterministic_and_its_score_follows_the_strength():
    saturday = MONDAY + timedelta(5)
    bronze_score, silver_score, _ = get_daily_config(saturday).rules.medal_scores
    weak_ghost = find_ghost(saturday, 1)
    assert weak_ghost == find_ghost(saturday, 1)
    assert weak_ghost.score == pytest.approx(bronze_score, rel=0.2)
    assert find_ghost(saturday, 2).score == pytest.approx(silver_score, rel=0.2)
