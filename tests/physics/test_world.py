"""`PhysicsWorld` in isolation: gravity, walls, rolling resistance, contacts, columns and deallocation."""

import gc
from unittest.mock import Mock

import pytest
from pymunk._chipmunk_cffi import lib

from game.physics.world import BodyState, PhysicsWorld
from game.rules.registry import CLASSIC, find_rules


def create_world(*fruit, rules=CLASSIC):
    world = PhysicsWorld(rules)
    world.enable_contact_reporting()
    for fruit_id, (tier, body_state) in enumerate(fruit, start=1):
        world.add_fruit(fruit_id, tier, body_state)
    world.refresh_columns()
    return world


def step_world(world, tick_count):
    for _ in range(tick_count):
        world.step()


@pytest.mark.parametrize(("version", "vy", "y"), [(1, -700, 425), (2, -900, 375)])
def test_fruit_accelerates_at_the_gravity_of_its_rules(version, vy, y):
    world = create_world((0, BodyState(200, 600)), rules=find_rules("classic", version))
    step_world(world, 30)
    assert world.get_body_state(1).vy == pytest.approx(vy)
    assert world.get_body_state(1).y == pytest.approx(y, abs=5)


@pytest.mark.parametrize("tier", [0, 10])
def test_falling_fruit_comes_to_rest_on_the_floor(tier):
    world = create_world((tier, BodyState(200, 600)))
    step_world(world, 180)
    assert world.ys == pytest.approx([CLASSIC.radii[tier]], abs=0.2)


@pytest.mark.parametrize(("vx", "vy"), [(5000, 0), (-5000, 0), (0, -5000), (4000, 1200)])
def test_high_speed_cherry_does_not_tunnel_through_the_walls(vx, vy):
    world = create_world((0, BodyState(200, 300, vx, vy)))
    step_world(world, 240)
    assert 15 < world.xs[0] < CLASSIC.width - 15
    assert world.ys[0] > 15


def test_rolling_resistance_stops_a_fruit_before_the_wall():
    world = create_world((0, BodyState(50, 16, vx=80, angular_velocity=-5)))
    step_world(world, 300)
    assert 100 < world.xs[0] < 300
    assert world.get_body_state(1).vx == pytest.approx(0, abs=0.1)


def test_step_reports_only_same_tier_pairs_while_they_are_in_contact():
    world = create_world(
        (0, BodyState(100, 16)), (0, BodyState(100, 47.9)), (1, BodyState(300, 19)), (2, BodyState(300, 61.9))
    )
    for _ in range(5):
        assert {frozenset(pair) for pair in world.step()} == {frozenset({1, 2})}
    world.remove_fruit(2)
    assert not world.step()


def test_body_state_round_trips_exactly():
    body_state = BodyState(100.1, 200.2, -3.3, 4.4, 55.5, -0.6)
    assert create_world((3, body_state)).get_body_state(1) == body_state


def test_columns_stay_aligned_after_adding_and_removing_fruit():
    world = create_world(*((tier, BodyState(50 + 80 * tier, 100 + tier)) for tier in range(4)))
    world.remove_fruit(1)
    world.add_fruit(9, 4, BodyState(390, 104))
    world.refresh_columns()
    assert sorted(zip(world.ids, world.tiers, world.radii, world.xs, world.ys, strict=True)) == [
        (2, 1, 21, 130, 101),
        (3, 2, 25, 210, 102),
        (4, 3, 29, 290, 103),
        (9, 4, 35, 390, 104),
    ]


@pytest.fixture
def lib_spy(monkeypatch):
    """Record the calls from `PhysicsWorld` to `lib`, with the garbage collector disabled."""
    spy = Mock(wraps=lib)
    monkeypatch.setattr("game.physics.world.lib", spy)
    gc.collect()
    spy.reset_mock()
    gc.disable()
    yield spy
    gc.enable()


def count_free_calls(lib_spy):
    return [free.call_count for free in (lib_spy.cpBodyFree, lib_spy.cpShapeFree, lib_spy.cpConstraintFree)]


def test_each_fruit_is_freed_once_on_its_removal_or_with_its_world(lib_spy):
    world = create_world((0, BodyState(100, 600)), (0, BodyState(200, 600)), (1, BodyState(300, 600)))
    assert count_free_calls(lib_spy) == [0, 0, 0]
    world.remove_fruit(2)
    assert count_free_calls(lib_spy) == [1, 1, 1]
    del world
    assert count_free_calls(lib_spy) == [3, 3, 3]


@pytest.mark.usefixtures("lib_spy")
def test_deleting_a_world_frees_its_space_without_garbage_collection():
    world = create_world((0, BodyState(200, 600)))
    static_body = world._space.static_body
    assert lib.cpBodyGetSpace(static_body._body)
    del world
    assert not lib.cpBodyGetSpace(static_body._body)
