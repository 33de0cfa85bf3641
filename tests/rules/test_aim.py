"""Aim clamping, and the landing position at which the aim guide ends."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.aim import clamp_aim, compute_landing_y
from game.rules.registry import SELECTABLE_MODES


@given(st.sampled_from(list(SELECTABLE_MODES.values())), st.integers(0, 4), st.floats(-100, 600))
def test_aim_is_clamped_to_keep_the_fruit_between_the_walls(rules, tier, x):
    radius = rules.radii[tier]
    assert clamp_aim(rules, tier, x) == sorted([radius, x, rules.width - radius])[1]


@pytest.mark.parametrize(("x", "expected_y"), [(100, 80), (130, 70), (150, 20), (300, 20)])
def test_landing_y_is_the_first_contact_with_a_fruit_or_the_floor(x, expected_y):
    assert compute_landing_y(x, 20, [100], [30], [30]) == pytest.approx(expected_y)


def test_landing_y_uses_the_higher_of_two_stacked_fruit():
    assert compute_landing_y(100, 20, [100, 100], [90, 30], [30, 30]) == 140
