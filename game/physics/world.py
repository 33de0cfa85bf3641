"""Rigid-body simulation of circles in a bowl. Its `Geometry` defines the coordinates.

The fruit use pymunk's C bindings, `lib`, instead of its classes. The classes cost several times as much to
create and remove, and their reference cycles would keep each merged fruit until a garbage collection.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from math import dist, pi
from operator import add, attrgetter, gt, lt, sub
from typing import NamedTuple

import pymunk
from pymunk._chipmunk_cffi import ffi, lib
from pymunk.batch import BodyFields, Buffer, get_space_bodies

from game.physics.arena_bodies import SCENERY_FILTER, ArenaBodies, WheelState, create_capsule_shape
from game.physics.gravity import create_gravity
from game.rules.geometry import create_geometry
from game.rules.parameters import TICKS_PER_SECOND, Rules

_BODY_FIELDS = (
    BodyFields.BODY_ID
    | BodyFields.ANGLE
    | BodyFields.POSITION
    | BodyFields.VELOCITY
    | BodyFields.ANGULAR_VELOCITY
)
_STRIDE = 6  # doubles per body in the batch buffer: angle, x, y, vx, vy, angular velocity
_DOUBLE_BYTES = 8
_get_tier = attrgetter("tier")


class BodyState(NamedTuple):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    angle: float = 0.0
    angular_velocity: float = 0.0


class _FruitBody(NamedTuple):
    """The owner of three C pointers, which are valid until `free_pointers` is called."""

    body: object
    shape: object
    resistance_motor: object
    resistance_torque: float
    tier: int

    @property
    def body_id(self) -> int:
        """The address of `body`, which identifies it in batch queries and contacts."""
        return int(ffi.cast("uintptr_t", self.body))

    def free_pointers(self) -> None:
        """Call once, when none of the three is in a space."""
        lib.cpConstraintFree(self.resistance_motor)
        lib.cpShapeFree(self.shape)
        lib.cpBodyFree(self.body)


class PhysicsWorld:
    """A pymunk space that contains the bowl's walls and fruit.

    The columns `ids`, `tiers`, `radii`, `xs`, `ys`, `heights` and `angles` are parallel lists with one
    element per fruit, valid as of the last `refresh_columns` call.
    """

    def __init__(self, rules: Rules, wheel_states: Sequence[WheelState] = ()) -> None:
        self._fruit_tier_count = len(rules.fruit_names)
        self._full_radii = rules.radii
        self._physics = physics = rules.physics_parameters
        self._step_seconds = 1 / TICKS_PER_SECOND / physics.substep_count
        self._space = space = pymunk.Space()
        self.geometry = geometry = create_geometry(rules)
        self._gravity = create_gravity(space, rules)
        space.iterations = physics.iteration_count
        space.collision_slop = physics.collision_slop
        space.collision_bias = physics.collision_bias
        for capsule in geometry.list_boundary_capsules():
            wall = create_capsule_shape(space.static_body, capsule)
            self._apply_material(wall._shape)
            wall.filter = SCENERY_FILTER
            space.add(wall)
        self.arena_bodies = ArenaBodies(space, rules, wheel_states)

        self._fruit_bodies: dict[int, _FruitBody] = {}
        self._fruit_id_by_body_id: dict[int, int] = {}
        self._contact_pairs: set[tuple[int, int]] = set()
        self._buffer = Buffer()
        self._resistance_scale = self._torque_scale = 1.0
        self._is_order_stale = True
        self.wheel_angles: list[float] = []  # in the order of `Arena.wheels`
        self.ids: list[int] = []
        self.index_by_id: dict[int, int] = {}
        self.tiers: list[int] = []
        self.radii: list[int] = []
        self.refresh_columns()

        # `record_contact` must not reference `self`: a reference cycle would delay freeing the world.
        contact_pairs, fruit_id_by_body_id = self._contact_pairs, self._fruit_id_by_body_id
        body_ids = ffi.new("uintptr_t[2]")
        output_a = ffi.cast("cpBody **", body_ids)
        output_b = output_a + 1

        def record_contact(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
            lib.cpArbiterGetBodies(arbiter._arbiter, output_a, output_b)
            contact_pairs.add((fruit_id_by_body_id[body_ids[0]], fruit_id_by_body_id[body_ids[1]]))

        self._record_contact = record_contact

    def __del__(self) -> None:
        """Free the native space, which removes the fruit from it, and then the fruit.

        `pymunk.Space` is in a reference cycle, and its native memory does not trigger garbage collection.
        """
        ffi.release(self._space._space)
        self._gravity.free_pointers()
        for fruit_body in self._fruit_bodies.values():
            fruit_body.free_pointers()

    def enable_contact_reporting(self) -> None:
        """Make `step` report same-tier contacts. Per-tier handlers cost a fifth of one global handler."""
        for collision_type in range(1, self._fruit_tier_count + 1):
            self._space.on_collision(collision_type, collision_type, pre_solve=self._record_contact)

    def add_fruit(self, fruit_id: int, tier: int, body_state: BodyState) -> None:
        physics, radius = self._physics, self._full_radii[tier]
        density = physics.density * (1 + physics.density_per_tier * tier)
        # Reordering these factors changes the float rounding of `mass`, which breaks existing replays.
        mass = density * pi * radius * radius ** (physics.mass_exponent - 1)
        space, body = self._space._space, lib.cpBodyNew(mass, mass * radius * radius / 2)
        lib.cpBodySetUserData(body, body)  # `BodyFields.BODY_ID` reports the user data
        lib.cpBodySetPosition(body, (body_state.x, body_state.y))
        lib.cpBodySetVelocity(body, (body_state.vx, body_state.vy))
        lib.cpBodySetAngle(body, body_state.angle)
        lib.cpBodySetAngularVelocity(body, body_state.angular_velocity)
        shape = lib.cpCircleShapeNew(body, radius, (0, 0))
        lib.cpShapeSetCollisionType(shape, tier + 1)
        self._apply_material(shape)
        motor = lib.cpSimpleMotorNew(body, self._space.static_body._body, 0)
        resistance_torque = physics.rolling_resistance * mass * physics.gravity * radius
        lib.cpConstraintSetMaxForce(motor, resistance_torque * self._torque_scale)
        lib.cpSpaceAddBody(space, body)
        lib.cpSpaceAddShape(space, shape)
        lib.cpSpaceAddConstraint(space, motor)
        self._gravity.add_body(fruit_id, body, mass)
        self._fruit_bodies[fruit_id] = fruit_body = _FruitBody(body, shape, motor, resistance_torque, tier)
        self._fruit_id_by_body_id[fruit_body.body_id] = fruit_id
        self._is_order_stale = True

    def remove_fruit(self, fruit_id: int) -> None:
        space, fruit_body = self._space._space, self._fruit_bodies.pop(fruit_id)
        del self._fruit_id_by_body_id[fruit_body.body_id]
        self._gravity.remove_body(fruit_id)
        lib.cpSpaceRemoveConstraint(space, fruit_body.resistance_motor)
        lib.cpSpaceRemoveShape(space, fruit_body.shape)
        lib.cpSpaceRemoveBody(space, fruit_body.body)
        fruit_body.free_pointers()
        self._is_order_stale = True

    def set_radius(self, fruit_id: int, radius: float) -> None:
        lib.cpCircleShapeSetRadius(self._fruit_bodies[fruit_id].shape, radius)

    def add_velocity(self, fruit_id: int, vx: float, vy: float) -> None:
        body = self._fruit_bodies[fruit_id].body
        velocity = lib.cpBodyGetVelocity(body)
        lib.cpBodySetVelocity(body, (velocity.x + vx, velocity.y + vy))

    def set_resistance_scale(self, scale: float) -> None:
        """Set rolling resistance to `scale` times its base torque. An arena converts some to damping."""
        if scale != self._resistance_scale:
            self._resistance_scale = scale
            self._torque_scale = scale = self.arena_bodies.apply_resistance_scale(scale)
            for fruit_body in self._fruit_bodies.values():
                lib.cpConstraintSetMaxForce(fruit_body.resistance_motor, fruit_body.resistance_torque * scale)

    @property
    def is_solver_precise(self) -> bool:
        """Whether the solver runs `precise_iteration_count` iterations.

        The higher count is needed to resolve the overlap of a small fruit between heavy ones.
        """
        return self._space.iterations == self._physics.precise_iteration_count

    @is_solver_precise.setter
    def is_solver_precise(self, is_precise: bool) -> None:
        self._space.iterations = (
            self._physics.precise_iteration_count if is_precise else self._physics.iteration_count
        )

    def step(self) -> set[tuple[int, int]]:
        """Advance one tick and return the same-tier id pairs in contact. The next call reuses the set."""
        self._contact_pairs.clear()
        for _ in range(self._physics.substep_count):
            lib.cpSpaceStep(self._space._space, self._step_seconds)
        self.refresh_columns()
        return self._contact_pairs

    def refresh_columns(self) -> None:
        """Update the columns with one batch query, which is 8 times faster than querying each body."""
        self._buffer.clear()
        get_space_bodies(self._space, _BODY_FIELDS, self._buffer)
        # The buffer lists the wheels, then the fruit, then the static body.
        wheel_count = self.arena_bodies.wheel_count
        body_count = wheel_count + len(self._fruit_bodies)
        if self._is_order_stale:
            self._is_order_stale = False
            body_ids = memoryview(self._buffer.int_buf()).cast("P")[wheel_count:body_count]
            self.ids = list(map(self._fruit_id_by_body_id.__getitem__, body_ids))
            self.index_by_id = dict(zip(self.ids, count()))
            self.tiers = list(map(_get_tier, map(self._fruit_bodies.__getitem__, self.ids)))
            self.radii = list(map(self._full_radii.__getitem__, self.tiers))
        self._values = values = array("d", self._buffer.float_buf()[: body_count * _STRIDE * _DOUBLE_BYTES])
        if wheel_count:
            self.wheel_angles = values[: wheel_count * _STRIDE : _STRIDE].tolist()
            del values[: wheel_count * _STRIDE]
        self.angles = values[0::_STRIDE].tolist()
        self.xs = values[1::_STRIDE].tolist()
        self.ys = values[2::_STRIDE].tolist()
        self.heights = self.geometry.list_heights(self.xs, self.ys)

    def find_ids_above(self, height: float) -> Iterator[int]:
        """Return the ids of fruit whose top is above `height`. The iterator runs no bytecode per fruit."""
        return compress(self.ids, map(gt, map(add, self.heights, self.radii), repeat(height)))

    def find_indices_near(self, x: float, y: float, max_gap: float) -> Iterator[int]:
        """Return the column indices of fruit whose surface is less than `max_gap` from (`x`, `y`).

        The iterator runs no bytecode per fruit.
        """
        distances = map(dist, zip(self.xs, self.ys, strict=True), repeat((x, y)))
        return compress(count(), map(lt, map(sub, distances, self.radii), repeat(max_gap)))

    def get_body_state(self, fruit_id: int) -> BodyState:
        start = self.index_by_id[fruit_id] * _STRIDE
        angle, x, y, vx, vy, angular_velocity = self._values[start : start + _STRIDE]
        return BodyState(x, y, vx, vy, angle, angular_velocity)

    def get_body_states(self) -> list[BodyState]:
        """Return every body state in column order, faster than calling `get_body_state` for each id."""
        vxs, vys, angular_velocities = (self._values[field::_STRIDE] for field in (3, 4, 5))
        return list(map(BodyState, self.xs, self.ys, vxs, vys, self.angles, angular_velocities))

    def get_max_axis_speed(self) -> float:
        """Return the largest absolute velocity component of any fruit."""
        return max(map(abs, self._values[3::_STRIDE] + self._values[4::_STRIDE]), default=0)

    def _apply_material(self, shape_pointer: object) -> None:
        lib.cpShapeSetFriction(shape_pointer, self._physics.friction)
        lib.cpShapeSetElasticity(shape_pointer, self._physics.elasticity)
