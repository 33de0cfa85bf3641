"""Adds an arena's floor, fixed obstacles and paddle wheels to a pymunk space."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, radians, sqrt
from typing import NamedTuple

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from game.rules.arena import Arena, Capsule, Obstacle, ObstacleKind, list_capsules, list_floor_points
from game.rules.parameters import Rules

# Shapes in one group do not collide, so a wheel can overlap a wall or another obstacle.
SCENERY_FILTER = pymunk.ShapeFilter(group=1)
_FIRST_BUMPER_COLLISION_TYPE = 100  # above every fruit's collision type
_BUMPER_RESTITUTION = 1.2
_BUMPER_MIN_IMPACT_SPEED = 100  # a slower contact has the ordinary restitution, so fruit can rest on a bumper
_BUMPER_MAX_REBOUND_HEIGHT = 170
_BUMPER_MIN_REBOUND_HEIGHT = 20
# In an arena, the resistance ramp adds damping first, because rolling resistance can stop a fruit on a slope.
_DAMPING_RATE_PER_SCALE = 0.4
_MAX_DAMPING_RATE = 2.5  # per second
_DAMPED_TORQUE_SCALE = 1.5  # the limit on the torque scale up to `_DAMPED_SCALE_RANGE`
_DAMPED_SCALE_RANGE = 90
_WHEEL_MASS = 0.4  # about eight times that of a cherry
_WHEEL_RESISTANCE = 0.04  # the axle's friction torque, as a fraction of the wheel's weight times its size


class WheelState(NamedTuple):
    angle: float
    angular_velocity: float = 0.0


def create_capsule_shape(body: pymunk.Body, capsule: Capsule) -> pymunk.Shape:
    start, end, radius = capsule
    return pymunk.Circle(body, radius, start) if start == end else pymunk.Segment(body, start, end, radius)


class _Bumper:
    """A bumper's collision handler. It has no reference to the space, which would create a cycle."""

    def __init__(self, rules: Rules, obstacle_index: int, hits: list[tuple[int, float]]) -> None:
        self.obstacle_index = obstacle_index
        self.restitution = _BUMPER_RESTITUTION
        self._hits = hits
        self._gravity = rules.physics_parameters.gravity
        self._danger_line_y = rules.danger_line_y

    def apply_restitution(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        """Set the restitution of a new contact, limited so that the fruit peaks below the danger line."""
        bodies = ffi.new("cpBody *[2]")
        lib.cpArbiterGetBodies(arbiter._arbiter, bodies, bodies + 1)
        normal, velocity = lib.cpArbiterGetNormal(arbiter._arbiter), lib.cpBodyGetVelocity(bodies[1])
        speed = -(normal.x * velocity.x + normal.y * velocity.y)
        if speed < _BUMPER_MIN_IMPACT_SPEED:
            return
        headroom = self._danger_line_y - lib.cpBodyGetPosition(bodies[1]).y
        height = min(max(headroom, _BUMPER_MIN_REBOUND_HEIGHT), _BUMPER_MAX_REBOUND_HEIGHT)
        max_restitution = sqrt(2 * self._gravity * height) / speed
        lib.cpArbiterSetRestitution(arbiter._arbiter, min(self.restitution, max_restitution))
        self._hits.append((self.obstacle_index, speed))


class ArenaBodies:
    def __init__(self, space: pymunk.Space, rules: Rules, wheel_states: Sequence[WheelState]) -> None:
        """An empty `wheel_states` gives each wheel its initial angle."""
        self._space = space
        self._physics = rules.physics_parameters
        self.is_plain_bowl = rules.arena == Arena()
        self._bumpers: list[_Bumper] = []
        self.bumper_hits: list[tuple[int, float]] = []  # (obstacle index, impact speed); the reader clears it
        self._wheels: list[tuple[pymunk.Body, pymunk.SimpleMotor, float]] = []  # with the base torque
        for (x1, y1), (x2, y2) in pairwise(list_floor_points(rules.arena.floor, rules.width)):
            bottom = -self._physics.wall_radius
            self._add_shape(pymunk.Poly(space.static_body, [(x1, y1), (x1, bottom), (x2, bottom), (x2, y2)]))
        states = iter(wheel_states)
        for index, obstacle in enumerate(rules.arena.obstacles):
            if obstacle.kind is ObstacleKind.WHEEL:
                self._add_wheel(obstacle, next(states, WheelState(radians(obstacle.angle_degrees))))
            elif obstacle.kind is ObstacleKind.BUMPER:
                self._add_bumper(obstacle, _Bumper(rules, index, self.bumper_hits))
            else:
                self._add_fixed_obstacle(obstacle)
        self.wheel_count = len(self._wheels)
        self.apply_resistance_scale(1)

    def get_wheel_states(self) -> tuple[WheelState, ...]:
        return tuple(WheelState(body.angle, body.angular_velocity) for body, _, _ in self._wheels)

    def apply_resistance_scale(self, scale: float) -> float:
        """Set the damping, axle friction and bumper restitution for `scale`, and return the torque scale."""
        if self.is_plain_bowl:
            return scale
        damping_rate = min(_DAMPING_RATE_PER_SCALE * (scale - 1), _MAX_DAMPING_RATE)
        self._space.damping = exp(-damping_rate)
        torque_scale = max(min(scale, _DAMPED_TORQUE_SCALE), scale - _DAMPED_SCALE_RANGE)
        for _, motor, torque in self._wheels:
            motor.max_force = torque * torque_scale
        for bumper in self._bumpers:
            bumper.restitution = _BUMPER_RESTITUTION / (1 + damping_rate / 2)
        return torque_scale

    def _add_bumper(self, obstacle: Obstacle, bumper: _Bumper) -> None:
        shape = pymunk.Circle(self._space.static_body, obstacle.size, (obstacle.x, obstacle.y))
        shape.collision_type = collision_type = _FIRST_BUMPER_COLLISION_TYPE + bumper.obstacle_index
        self._add_shape(shape)
        self._space.on_collision(collision_type, None, begin=bumper.apply_restitution)
        self._bumpers.append(bumper)

    def _add_fixed_obstacle(self, obstacle: Obstacle) -> None:
        for capsule in list_capsules(obstacle):
            self._add_shape(create_capsule_shape(self._space.static_body, capsule))

    def _add_wheel(self, wheel: Obstacle, state: WheelState) -> None:
        space, mass = self._space, _WHEEL_MASS
        body = pymunk.Body(mass, mass * wheel.size * wheel.size / 3)
        body.position = wheel.x, wheel.y
        body.angle, body.angular_velocity = state
        motor = pymunk.SimpleMotor(body, space.static_body, 0)
        space.add(body, pymunk.PivotJoint(body, space.static_body, (0, 0), (wheel.x, wheel.y)), motor)
        for start, end, radius in list_capsules(wheel._replace(x=0, y=0), angle=0):
            self._add_shape(pymunk.Segment(body, start, end, radius))
        self._wheels.append((body, motor, _WHEEL_RESISTANCE * mass * self._physics.gravity * wheel.size))

    def _add_shape(self, shape: pymunk.Shape) -> None:
        shape.friction, shape.elasticity = self._physics.friction, self._physics.elasticity
        shape.filter = SCENERY_FILTER
        self._space.add(shape)
