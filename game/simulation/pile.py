"""The lifecycle of the fruit in the bowl: spawning, landing, merging, growth and removal."""

from collections.abc import Iterable, Mapping, Sequence
from math import copysign, dist
from operator import add
from typing import NamedTuple

from game.physics.arena_bodies import WheelState
from game.physics.world import BodyState, PhysicsWorld
from game.rules import merging
from game.rules.aim import compute_capsule_landing_y
from game.rules.arena import Capsule, list_apexes, list_floor_capsules, list_obstacle_capsules
from game.rules.overflow import OverflowTimers
from game.rules.parameters import TICKS_PER_SECOND, Rules
from game.simulation.events import FruitLanded, StoneBroken
from game.simulation.snapshot import FruitState

_APEX_SLOPE = 0.06  # rolling resistance can hold a fruit on an apex where the slope is less than this
_APEX_NUDGE_SPEED = 25
_CONTACT_GAP = 0.5
_NO_CONTACT_RADIUS = -1000  # makes the contact distance negative for every fruit


class MergeResult(NamedTuple):
    tier: int  # tier of the two parent fruit
    parents: tuple[BodyState, BodyState]
    merged_fruit_id: int | None
    x: float
    y: float
    chain_length: int


class Pile:
    def __init__(
        self,
        rules: Rules,
        fruit: Iterable[FruitState],
        tick: int,
        wheel_states: Sequence[WheelState] = (),
        *,
        is_merging_enabled: bool,
    ) -> None:
        self._rules = rules
        self._is_merging_enabled = is_merging_enabled
        self.world = PhysicsWorld(rules, wheel_states)
        self._geometry = self.world.geometry
        self._apexes = list_apexes(rules.arena, rules.width, self.world.wheel_angles)
        self._capsule_cache: tuple[list[float], list[Capsule]] | None = None  # keyed by `wheel_angles`
        self.falling_velocities: dict[int, float] = {}  # upward speed by id, until a dropped fruit lands
        self.merge_locked_tiers: dict[int, int] = {}  # tier by id, for fruit younger than `merge_delay_ticks`
        self._spawn_records: dict[int, tuple[int, int]] = {}  # (spawn_tick, chain_length) by fruit id
        self._last_id = 0
        if is_merging_enabled:
            self.world.enable_contact_reporting()
        for fruit_state in fruit:
            self._add_fruit(fruit_state, tick)
        self.world.refresh_columns()

    @property
    def top_y(self) -> float:
        """The greatest height that any fruit reaches, excluding dropped fruit that have not landed."""
        world = self.world
        top_ys = list(map(add, world.heights, world.radii))
        for fruit_id in self.falling_velocities:
            top_ys[world.index_by_id[fruit_id]] = 0
        return max(top_ys, default=0)

    def get_spawn_tick(self, fruit_id: int) -> int:
        return self._spawn_records[fruit_id][0]

    def get_fruit_states(self, timers: Mapping[int, OverflowTimers]) -> tuple[FruitState, ...]:
        world, spawn_records, default_timers = self.world, self._spawn_records, OverflowTimers()
        rows = sorted(zip(world.ids, world.tiers, world.get_body_states(), strict=True))
        return tuple(
            [FruitState(*row, *spawn_records[row[0]], timers.get(row[0], default_timers)) for row in rows]
        )

    def find_landing_y(self, x: float, radius: float, *, is_falling_fruit_ignored: bool = False) -> float:
        """Return the center's height when a fruit of `radius` dropped at aim `x` first touches anything."""
        rules, world, radii = self._rules, self.world, self.world.radii
        if is_falling_fruit_ignored and self.falling_velocities:
            radii = radii.copy()
            for fruit_id in self.falling_velocities:
                radii[world.index_by_id[fruit_id]] = _NO_CONTACT_RADIUS
        landing_y = self._geometry.compute_landing_height(x, radius, world.xs, world.ys, radii)
        if world.arena_bodies.is_plain_bowl:
            return landing_y
        if self._capsule_cache is None or self._capsule_cache[0] != world.wheel_angles:
            capsules = list_obstacle_capsules(rules.arena, world.wheel_angles)
            capsules += list_floor_capsules(rules.arena.floor, rules.width)
            self._capsule_cache = world.wheel_angles, capsules
        return max(landing_y, compute_capsule_landing_y(x, radius, rules.spawn_y, self._capsule_cache[1]))

    def drop_fruit(self, tier: int, body_state: BodyState, tick: int) -> int:
        fruit_id = self._spawn_fruit(tier, body_state, tick, chain_length=0)
        self.falling_velocities[fruit_id] = self._get_upward_speed(body_state)
        self.world.refresh_columns()
        return fruit_id

    def create_body_state(self, x: float, y: float, upward_speed: float) -> BodyState:
        """Return the state of a fruit at the point (`x`, `y`) that moves against gravity."""
        up_x, up_y = self._geometry.get_up_vector(x, y)
        return BodyState(x, y, up_x * upward_speed + 0.0, up_y * upward_speed + 0.0)  # + 0.0 removes -0.0

    def grow_merged_fruit(self, tick: int) -> None:
        for fruit_id, tier in list(self.merge_locked_tiers.items()):
            age_ticks = tick - self.get_spawn_tick(fruit_id)
            self.world.set_radius(fruit_id, merging.compute_growth_radius(self._rules, tier, age_ticks))
            if age_ticks >= self._rules.merge_parameters.merge_delay_ticks:
                del self.merge_locked_tiers[fruit_id]

    def detect_landings(self) -> list[FruitLanded]:
        """Return an event for each falling fruit that a contact slowed during the last tick."""
        world, gravity_per_tick = self.world, self._rules.physics_parameters.gravity / TICKS_PER_SECOND
        events = []
        for fruit_id, previous_speed in list(self.falling_velocities.items()):
            self.falling_velocities[fruit_id] = speed = self._get_upward_speed(world.get_body_state(fruit_id))
            if speed > previous_speed - gravity_per_tick / 2:
                del self.falling_velocities[fruit_id]
                events.append(
                    FruitLanded(fruit_id, world.tiers[world.index_by_id[fruit_id]], -previous_speed)
                )
        return events

    def nudge_balanced_fruit(self) -> None:
        """Add a horizontal velocity to each fruit that is on top of an apex and touches no other fruit."""
        world = self.world
        if world.wheel_angles:
            self._apexes = list_apexes(self._rules.arena, self._rules.width, world.wheel_angles)
        for apex_x, apex_y, apex_radius in self._apexes:
            for index in world.find_indices_near(apex_x, apex_y, apex_radius + _CONTACT_GAP):
                x, y, radius = world.xs[index], world.ys[index], world.radii[index]
                if abs(x - apex_x) >= _APEX_SLOPE * (y - apex_y):
                    continue
                if list(world.find_indices_near(x, y, radius + _CONTACT_GAP)) != [index]:
                    continue
                state = world.get_body_state(world.ids[index])
                if abs(state.vx) < _APEX_NUDGE_SPEED and radius + _CONTACT_GAP < min(
                    x, self._rules.width - x
                ):
                    world.add_velocity(world.ids[index], copysign(_APEX_NUDGE_SPEED, x - apex_x), 0)

    def remove_escaped_fruit(self) -> int:
        """Remove the fruit whose center is outside the bowl, and return the number removed."""
        world, ((min_x, max_x), (min_y, max_y)) = self.world, self._geometry.position_bounds
        positions = zip(world.ids, world.xs, world.ys, strict=True)
        escaped_ids = [
            fruit_id for fruit_id, x, y in positions if not (min_x <= x <= max_x and min_y <= y <= max_y)
        ]
        for fruit_id in escaped_ids:
            self._remove_fruit(fruit_id)
        if escaped_ids:
            world.refresh_columns()
        return len(escaped_ids)

    def find_touching_pairs(self) -> Iterable[tuple[int, int]]:
        world = self.world
        return (
            merging.find_touching_pairs(self._rules, world.ids, world.tiers, world.xs, world.ys)
            if self._is_merging_enabled
            else ()
        )

    def merge_pairs(
        self, touching_pairs: Iterable[tuple[int, int]], tick: int, min_chain_tick: int = 0
    ) -> list[MergeResult]:
        """Merge disjoint pairs from `touching_pairs`, skipping those with an id in `merge_locked_tiers`.

        A fruit that spawned before `min_chain_tick` does not extend its chain.
        """
        unlocked_pairs = filter(self.merge_locked_tiers.keys().isdisjoint, touching_pairs)
        # A fruit that escaped after the contact was reported has no spawn record.
        pairs = [(a, b) for a, b in unlocked_pairs if a in self._spawn_records and b in self._spawn_records]
        chain_tick = max(min_chain_tick, tick - self._rules.merge_parameters.chain_window_ticks)
        merges = [self._merge_pair(pair, tick, chain_tick) for pair in merging.select_disjoint_pairs(pairs)]
        if merges:
            self.world.refresh_columns()
        return merges

    def break_stones(self, merge: MergeResult, max_gap: float) -> list[StoneBroken]:
        """Remove each stone whose surface is less than `max_gap` from either parent of `merge`."""
        world, max_distance = self.world, self._rules.radii[merge.tier] + max_gap
        stones = {
            world.ids[index]: StoneBroken(world.tiers[index], world.xs[index], world.ys[index])
            for parent in merge.parents
            for index in world.find_indices_near(parent.x, parent.y, max_distance)
            if self._rules.is_stone(world.tiers[index])
        }
        for stone_id in stones:
            self._remove_fruit(stone_id)
        if stones:
            world.refresh_columns()
        return list(stones.values())

    def _get_upward_speed(self, state: BodyState) -> float:
        up_x, up_y = self._geometry.get_up_vector(state.x, state.y)
        return state.vx * up_x + state.vy * up_y

    def _merge_pair(self, pair: tuple[int, int], tick: int, min_chain_tick: int) -> MergeResult:
        rules, world = self._rules, self.world
        tier = world.tiers[world.index_by_id[pair[0]]]
        parent_a, parent_b = map(world.get_body_state, pair)
        x, y = (parent_a.x + parent_b.x) / 2, (parent_a.y + parent_b.y) / 2
        spawn_records = map(self._spawn_records.__getitem__, pair)
        chain_length = 1 + max(
            chain_length if spawn_tick >= min_chain_tick else 0 for spawn_tick, chain_length in spawn_records
        )
        for fruit_id in pair:
            self._remove_fruit(fruit_id)
        self._apply_merge_impulse(tier, parent_a, parent_b)
        merged_fruit_id = None
        if (merged_tier := merging.get_merged_tier(rules, tier)) is not None:
            body_state = self.create_body_state(x, y, merging.compute_pop_speed(rules, tier))
            merged_fruit_id = self._spawn_fruit(merged_tier, body_state, tick, chain_length)
        return MergeResult(tier, (parent_a, parent_b), merged_fruit_id, x, y, chain_length)

    def _apply_merge_impulse(self, tier: int, parent_a: BodyState, parent_b: BodyState) -> None:
        rules, world = self._rules, self.world
        if not (speed := merging.compute_impulse_speed(rules, self.top_y)):
            return
        max_gap = dist(parent_a[:2], parent_b[:2]) + rules.radii[tier] + rules.merge_impulse.max_gap + 1
        for index in world.find_indices_near(parent_a.x, parent_a.y, max_gap):
            fruit_id, x, y = world.ids[index], world.xs[index], world.ys[index]
            # The columns have not been refreshed, so they still list the removed parents.
            if fruit_id not in self._spawn_records or fruit_id in self.falling_velocities:
                continue
            offsets = (x - parent_a.x, y - parent_a.y), (x - parent_b.x, y - parent_b.y)
            if impulse_vector := merging.compute_impulse_vector(rules, tier, world.radii[index], *offsets):
                world.add_velocity(fruit_id, speed * impulse_vector[0], speed * impulse_vector[1])

    def _spawn_fruit(self, tier: int, body_state: BodyState, tick: int, chain_length: int) -> int:
        self._add_fruit(FruitState(self._last_id + 1, tier, body_state, tick, chain_length), tick)
        return self._last_id

    def _add_fruit(self, fruit: FruitState, tick: int) -> None:
        self.world.add_fruit(fruit.id, fruit.tier, fruit.body_state)
        self._spawn_records[fruit.id] = fruit.spawn_tick, fruit.chain_length
        self._last_id = max(self._last_id, fruit.id)
        if fruit.chain_length and tick - fruit.spawn_tick < self._rules.merge_parameters.merge_delay_ticks:
            self.merge_locked_tiers[fruit.id] = fruit.tier

    def _remove_fruit(self, fruit_id: int) -> None:
        self.world.remove_fruit(fruit_id)
        for table in (self._spawn_records, self.merge_locked_tiers, self.falling_velocities):
            table.pop(fruit_id, None)
