"""The fruit sequence: stable across releases, uniform, and uncorrelated between indices and seeds."""

from collections import Counter
from itertools import pairwise

import pytest

from game.rules.fruit_sequence import get_jitter_at_index, get_tier_at_index

# Existing links depend on these sequences. If the test fails, fix `get_tier_at_index`; never edit them.
GOLDEN_SEQUENCES = {
    0: "0000343411411032022232242424310233411440",
    1: "3020013413033221313222303401122344204322",
    20270104: "3423243114020322233011311323334100340430",
    9007199254740991: "2220022040002132344011330041020042143302",
}


@pytest.mark.parametrize("seed", GOLDEN_SEQUENCES)
def test_seed_produces_its_golden_sequence(seed):
    assert "".join(str(get_tier_at_index(seed, index, 5)) for index in range(40)) == GOLDEN_SEQUENCES[seed]


def test_first_five_tiers_are_uniformly_distributed():
    counts = Counter(get_tier_at_index(7, index, 5) for index in range(50_000))
    assert counts == pytest.approx(dict.fromkeys(range(5), 10_000), rel=0.03)


def test_consecutive_tiers_are_independent():
    counts = Counter(pairwise(get_tier_at_index(7, index, 5) for index in range(50_001)))
    assert list(counts.values()) == pytest.approx([2000] * 25, rel=0.08)


@pytest.mark.parametrize("offset", [-1, 0, 1])
def test_sequences_of_adjacent_seeds_are_uncorrelated(offset):
    match_count = sum(
        get_tier_at_index(20270104, index, 5) == get_tier_at_index(20270105, index + offset, 5)
        for index in range(1, 5001)
    )
    assert match_count == pytest.approx(1000, rel=0.1)


def test_jitter_spans_half_a_pixel_in_each_direction():
    jitters = [get_jitter_at_index(7, index) for index in range(2000)]
    assert -0.5 <= min(jitters) < -0.49
    assert 0.49 < max(jitters) <= 0.5
