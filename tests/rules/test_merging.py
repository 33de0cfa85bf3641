"""Pure merge functions: pair selection, contact tolerance, pop speed and growth radius."""

from hypothesis import given
from hypothesis import strategies as st

from game.rules.merging import (
    compute_growth_radius,
    compute_pop_speed,
    find_touching_pairs,
    select_disjoint_pairs,
)
from game.rules.registry import CLASSIC

CONTACT_LISTS = st.lists(
    st.tuples(st.integers(1, 12), st.integers(1, 12)).filter(lambda pair: pair[0] != pair[1])
)


def test_fruit_with_two_contacts_pairs_with_the_lower_id():
    assert select_disjoint_pairs([(3, 2), (2, 1)]) == [(1, 2)]


@given(CONTACT_LISTS)
def test_selected_pairs_are_disjoint_and_maximal(touching_pairs):
    pairs = select_disjoint_pairs(touching_pairs)
    merged_ids = [fruit_id for pair in pairs for fruit_id in pair]
    assert len(merged_ids) == len(set(merged_ids))
    assert all(pair in touching_pairs or pair[::-1] in touching_pairs for pair in pairs)
    assert all(a in merged_ids or b in merged_ids for a, b in touching_pairs)


@given(CONTACT_LISTS, st.randoms())
def test_pair_selection_is_independent_of_contact_order(touching_pairs, rng):
    shuffled_pairs = [pair[::-1] for pair in rng.sample(touching_pairs, len(touching_pairs))]
    assert select_disjoint_pairs(shuffled_pairs) == select_disjoint_pairs(touching_pairs)


def test_only_same_tier_fruit_under_a_pixel_apart_count_as_touching():
    ids, tiers = [1, 2, 3, 4], [0, 0, 0, 1]
    xs, ys = [100, 132.9, 100, 70], [16, 16, 49.1, 16]
    assert list(find_touching_pairs(CLASSIC, ids, tiers, xs, ys)) == [(1, 2)]


def test_pop_speed_increases_with_tier():
    assert [compute_pop_speed(CLASSIC, tier) for tier in (0, 5, 10)] == [60, 90, 120]


def test_merged_fruit_grows_from_the_parent_radius_to_its_full_radius():
    ages = 0, 4, 8, 100
    assert [compute_growth_radius(CLASSIC, 10, age) for age in ages] == [92, 102, 112, 112]
