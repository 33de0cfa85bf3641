"""Classic's pile dynamics: displacement by a dropped fruit, fall time and the merge impulse."""

import pytest

from game.rules.merging import compute_impulse_speed
from game.rules.parameters import TICKS_PER_SECOND, MergeImpulse
from game.rules.registry import CLASSIC, find_rules
from game.simulation.events import FruitLanded, FruitMerged
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    run_ticks,
    run_until_rest,
)

CHERRY, STRAWBERRY, LEMON, MELON = 0, 1, 4, 9
CLASSIC_VERSION_1 = find_rules("classic", 1)
NO_IMPULSE_RULES = CLASSIC._replace(merge_impulse=MergeImpulse())


@pytest.mark.parametrize(
    ("rules", "min_displacement", "max_displacement"),
    [(CLASSIC, 30, 90), (CLASSIC_VERSION_1, 3, 5)],
    ids=["2", "1"],
)
def test_off_center_lemon_displaces_a_melon_much_further_in_version_2(
    rules, min_displacement, max_displacement
):
    game = create_staged_game((MELON, 200, 92), rules=rules)
    run_until_rest(game)
    game.current_tier = LEMON
    drop_at(game, 290)
    run_until_rest(game)
    assert min_displacement <= 200 - game.world.get_body_state(1).x <= max_displacement


@pytest.mark.parametrize("tier", range(5))
def test_a_drop_reaches_an_empty_floor_in_about_two_thirds_of_a_second(tier):
    game = create_game()
    game.current_tier = tier
    game.request_drop()
    while not filter_events(FruitLanded, run_ticks(game, 1)):
        assert game.tick < TICKS_PER_SECOND
    assert game.tick / TICKS_PER_SECOND == pytest.approx(0.65, abs=0.03)


def test_strawberry_radius_exceeds_cherry_radius_by_30_percent():
    assert CLASSIC.radii[STRAWBERRY] > 1.3 * CLASSIC.radii[CHERRY]


def get_xs_after_merge(rules, *other_fruit):
    """Return the x of each of `other_fruit`, 30 ticks after two lemons merge on the floor at x = 220."""
    game = create_staged_game(*other_fruit, (LEMON, 185.1, 35), (LEMON, 254.9, 35), rules=rules)
    assert len(filter_events(FruitMerged, run_ticks(game, 30))) == 1
    return [game.world.get_body_state(fruit_id).x for fruit_id in range(1, len(other_fruit) + 1)]


def test_merge_impulse_moves_neighbors_outward_but_not_distant_fruit():
    neighbors = (3, 121, 29), (2, 315, 25), (CHERRY, 20, 16)
    left_x, right_x, distant_x = get_xs_after_merge(CLASSIC, *neighbors)
    assert (left_x < 121 - 15, right_x > 315 + 15, distant_x) == (True, True, 20)
    assert get_xs_after_merge(NO_IMPULSE_RULES, *neighbors) == pytest.approx([121, 315, 20], abs=1)


def test_merge_impulse_is_zero_when_the_pile_is_near_the_danger_line():
    pile = (3, 121, 29), (CHERRY, 420, CLASSIC.danger_line_y - 30)
    assert get_xs_after_merge(CLASSIC, *pile) == get_xs_after_merge(NO_IMPULSE_RULES, *pile)


def test_merge_impulse_cannot_lift_a_fruit_to_the_danger_line_at_any_pile_height():
    for pile_top_y in range(CLASSIC.danger_line_y):
        rise = compute_impulse_speed(CLASSIC, pile_top_y) ** 2 / (2 * CLASSIC.physics_parameters.gravity)
        # Two simultaneous impulses double the speed, which multiplies `rise` by 4.
        assert pile_top_y + 4 * rise < CLASSIC.danger_line_y
