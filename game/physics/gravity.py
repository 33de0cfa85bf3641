"""Uniform and radial gravity. Neither runs any Python during a step."""

import pymunk
from pymunk._chipmunk_cffi import lib

from game.rules.parameters import Rules


class Gravity:
    """Uniform gravity is a property of the space, so these methods do nothing for it."""

    def add_body(self, fruit_id: int, body: object, mass: float) -> None:
        """Apply gravity to the C pointer `body`, which must be in the space."""

    def remove_body(self, fruit_id: int) -> None:
        """Call before the body is removed from the space."""

    def free_pointers(self) -> None:
        """Call once, after the space is freed and before the bodies are."""


class _RadialGravity(Gravity):
    """Pulls each body to the origin with a pivot joint whose force is limited to the body's weight."""

    def __init__(self, space: pymunk.Space, acceleration: float, terminal_speed: float) -> None:
        self._space = space
        self._acceleration = acceleration
        self._terminal_speed = terminal_speed
        self._joints: dict[int, object] = {}  # C pointers by fruit id

    def add_body(self, fruit_id: int, body: object, mass: float) -> None:
        joint = lib.cpPivotJointNew2(body, self._space.static_body._body, (0, 0), (0, 0))
        lib.cpConstraintSetMaxForce(joint, mass * self._acceleration)
        lib.cpConstraintSetErrorBias(joint, 0)  # so that the target speed is the max bias at any distance
        lib.cpConstraintSetMaxBias(joint, self._terminal_speed)
        lib.cpSpaceAddConstraint(self._space._space, joint)
        self._joints[fruit_id] = joint

    def remove_body(self, fruit_id: int) -> None:
        joint = self._joints.pop(fruit_id)
        lib.cpSpaceRemoveConstraint(self._space._space, joint)
        lib.cpConstraintFree(joint)

    def free_pointers(self) -> None:
        for joint in self._joints.values():
            lib.cpConstraintFree(joint)


def create_gravity(space: pymunk.Space, rules: Rules) -> Gravity:
    """Add the gravity of `rules` to `space`."""
    if rules.planet:
        return _RadialGravity(space, rules.physics_parameters.gravity, rules.planet.terminal_speed)
    space.gravity = (0, -rules.physics_parameters.gravity)
    return Gravity()
