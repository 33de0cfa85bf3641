"""The released rule sets, whose values must never change, and the scores that they imply."""

import pytest

from game.rules.merging import get_merged_tier
from game.rules.parameters import OverflowLimits
from game.rules.registry import (
    CLASSIC,
    DAILY_LAYOUTS,
    DOUBLER,
    LATEST_RULES,
    MARATHON,
    RELEASED_RULES,
    SELECTABLE_MODES,
    find_rules,
)


def merge_cherries(rules, fruit_count):
    """Merge `fruit_count` cherries into one fruit. Return (its name, merge count, total points)."""
    tier = merge_count = points = 0
    while (fruit_count := fruit_count // 2) > 0:
        merge_count, points = merge_count + fruit_count, points + fruit_count * rules.points_by_tier[tier]
        tier = get_merged_tier(rules, tier)
    return rules.fruit_names[tier], merge_count, points


def test_four_cherries_merge_into_a_grape_for_5_points():
    assert merge_cherries(CLASSIC, 4) == ("grape", 3, 5)


def test_1024_cherries_merge_into_a_watermelon_for_4017_points():
    assert merge_cherries(CLASSIC, 1024) == ("watermelon", 1023, 4017)


def test_classic_parameters_match_the_released_values():
    assert " ".join(CLASSIC.fruit_names) == (
        "cherry strawberry grape orange lemon apple pear peach pineapple melon watermelon"
    )
    assert CLASSIC.radii == (16, 21, 25, 29, 35, 42, 51, 62, 76, 92, 112)
    assert find_rules("classic", 1).radii == (16, 19, 24, 29, 35, 42, 51, 62, 76, 92, 112)
    assert CLASSIC.points_by_tier == (1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66)
    assert CLASSIC.limits == OverflowLimits(above_ticks=180, still_ticks=91)


def test_two_classic_watermelons_do_not_fit_side_by_side():
    assert 3.5 * CLASSIC.radii[-1] < CLASSIC.width < 4 * CLASSIC.radii[-1]


def test_doubler_parameters_match_the_released_values():
    assert (
        " ".join(DOUBLER.fruit_names)
        == "cherry grape strawberry orange lemon apple pear peach pineapple watermelon"
    )
    assert DOUBLER.radii == (16, 20, 25, 31, 38, 47, 59, 73, 90, 112)
    assert DOUBLER.points_by_tier == (2, 4, 8, 16, 32, 64, 128, 256, 512, 2048)
    assert (DOUBLER.width, DOUBLER.danger_line_y, DOUBLER.rim_y) == (
        CLASSIC.width,
        CLASSIC.danger_line_y,
        CLASSIC.rim_y,
    )
    assert DOUBLER.limits == OverflowLimits(above_ticks=120)


def test_marathon_parameters_match_the_released_values():
    assert " ".join(MARATHON.fruit_names) == (
        "cherry strawberry grape dekopon persimmon apple pear peach pineapple melon watermelon"
    )
    assert MARATHON.radii == (12, 16, 20, 26, 32, 36, 42, 48, 57, 64, 77)
    assert MARATHON.points_by_tier == CLASSIC.points_by_tier
    assert (MARATHON.width, MARATHON.rim_y, MARATHON.danger_line_y) == (400, 600, 550)
    assert MARATHON.limits == OverflowLimits(above_ticks=180, still_ticks=30, min_age_ticks=61)


def test_link_ids_match_the_released_values():
    assert [SELECTABLE_MODES[mode].link_id for mode in ("classic", "doubler", "marathon")] == [0, 1, 2]


def test_each_released_rule_set_is_unique_consistent_and_encodable():
    assert (
        len({(rules.mode, rules.link_id) for rules in RELEASED_RULES})
        == len({rules.link_id for rules in RELEASED_RULES})
        == len(LATEST_RULES)
    )
    for rules in RELEASED_RULES:
        assert find_rules(rules.mode, rules.version) is rules
        assert LATEST_RULES[rules.mode].version >= rules.version or rules in DAILY_LAYOUTS
        assert len(rules.fruit_names) == len(rules.radii) == len(rules.points_by_tier)
        assert rules.width <= 500


@pytest.mark.parametrize("mode", ["classic", "doubler", "marathon"])
def test_shared_version_1_parameters_match_the_released_values(mode):
    rules = find_rules(mode, 1)
    assert rules.drop_parameters == (5, 1, 60, 30, 9, 0, 1, False)
    assert rules.physics_parameters == (
        1400,
        2,
        20,
        60,
        0.05,
        0.75**60,
        0.548,
        0.447,
        0.03,
        0.001,
        0.1,
        2,
        100,
        2000,
    )
    assert rules.merge_parameters == (1, 60, 10, 8, 12, 60)
    assert rules.rest_parameters == (12, 0.3, 0.02, 1, 240, 120, 0.15, None)
    assert (rules.overflow_parameters, rules.initial_fruit) == ((15, 30, 10, 300), ())
    assert (rules.merge_impulse.speed, rules.has_pocket, rules.combo_parameters, rules.turns) == (
        0,
        False,
        None,
        None,
    )


def test_classic_version_2_changes_only_radii_drop_physics_and_impulse_parameters():
    version_1, version_2 = find_rules("classic", 1), find_rules("classic", 2)
    changed_fields = {
        name for name in version_1._fields if getattr(version_1, name) != getattr(version_2, name)
    }
    assert changed_fields == {"version", "radii", "drop_parameters", "physics_parameters", "merge_impulse"}
    assert version_2.drop_parameters == (5, 1, 60, 30, 9, 340, 1, False)
    assert version_2.physics_parameters == (
        1800,
        2,
        16,
        60,
        0.05,
        0.75**60,
        0.548,
        0.447,
        0.02,
        0.001,
        0,
        1,
        100,
        2000,
    )
    assert version_2.merge_impulse == (160, 8, 100, 30)


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_spawn_y_is_60_pixels_above_the_danger_line(rules):
    assert rules.spawn_y == rules.danger_line_y + 60


def test_only_duel_has_two_players():
    player_counts = {rules.mode: rules.player_count for rules in RELEASED_RULES}
    assert player_counts == dict.fromkeys(LATEST_RULES, 1) | {"duel": 2}
