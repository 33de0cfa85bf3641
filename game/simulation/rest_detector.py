"""Detects when the pile is at rest, and raises rolling resistance so that every pile reaches rest."""

from operator import sub

from game.physics.world import PhysicsWorld
from game.rules.parameters import RestParameters

_MAX_ARENA_REST_SPEED = 2.5
_MAX_LATE_ARENA_REST_SPEED = 10  # after `precise_solver_delay_ticks`


class RestDetector:
    def __init__(self, world: PhysicsWorld, parameters: RestParameters) -> None:
        self._world = world
        self._parameters = parameters
        # (ids, xs + ys, angles) at the previous `check_rest` call.
        self._previous_pose: tuple[list[int], list[float], list[float]] | None = None

    def ramp_resistance(self, ticks_since_drop: int) -> None:
        ramp_ticks = max(0, ticks_since_drop - self._parameters.resistance_ramp_delay_ticks)
        self._world.set_resistance_scale(1 + self._parameters.resistance_ramp_per_tick * ramp_ticks)

    def check_rest(self, ticks_since_drop: int, *, has_active_timer: bool) -> bool:
        """Return whether the pile has stayed still since the previous call, and set the solver precision.

        The result is False if `has_active_timer`, meaning that an overflow timer or merge delay is running.
        """
        world, parameters = self._world, self._parameters
        if parameters.timeout_ticks is not None and ticks_since_drop >= parameters.timeout_ticks:
            return True
        is_precise_solver_due = ticks_since_drop > parameters.precise_solver_delay_ticks
        pose = world.ids, world.xs + world.ys, world.angles + world.wheel_angles
        previous_pose, self._previous_pose = self._previous_pose, pose
        if previous_pose is None or previous_pose[0] != world.ids or has_active_timer:
            world.is_solver_precise = is_precise_solver_due
            return False
        displacement = max(map(abs, map(sub, previous_pose[1], pose[1])), default=0)
        rotation = max(map(abs, map(sub, previous_pose[2], pose[2])), default=0)
        is_at_rest = (
            world.is_solver_precise
            and displacement < parameters.max_displacement
            and rotation < parameters.max_rotation
        )
        # A fruit that reverses on a slope between two checks has a velocity but no displacement. So does a
        # wedged fruit, indefinitely, which is why the limit rises.
        if is_at_rest and not world.arena_bodies.is_plain_bowl:
            max_speed = _MAX_LATE_ARENA_REST_SPEED if is_precise_solver_due else _MAX_ARENA_REST_SPEED
            is_at_rest = world.get_max_axis_speed() < max_speed
        world.is_solver_precise = (
            is_precise_solver_due or displacement < parameters.precise_solver_displacement
        )
        return is_at_rest
