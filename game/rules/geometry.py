"""The shape of the playfield: a box with uniform gravity, or a planet with radial gravity.

A position is either a point (x, y) in the physics world, or an aim x and a height. In a box the two are
equal. On a planet the aim x is an angle, and the height is the distance from the center.
"""

from collections.abc import Iterable, Sequence
from math import atan2, cos, hypot, pi, sin, sqrt, tau
from typing import Protocol

from game.rules.aim import AIM_NUDGE_DISTANCE, clamp_aim, compute_landing_y
from game.rules.arena import Capsule
from game.rules.parameters import PlanetParameters, Rules

type Vector = tuple[float, float]

_BOX_CANDIDATE_COUNT = 7
_PLANET_CANDIDATE_COUNT = 16  # a similar spacing along the pile's surface
_DIRECTION_DECIMALS = 9  # rounding hides the last bits of sin and cos, which vary by platform


class Geometry(Protocol):
    """`Rules.danger_line_y` and `Rules.spawn_y` are heights, and the aim x is from 0 to `Rules.width`."""

    gravity_center: Vector | None  # None if gravity is uniform
    nudge_distance: int  # the change of the aim x for one arrow press
    area: float  # the area available to fruit below the danger line
    position_bounds: tuple[Vector, Vector]  # (minimum, maximum) of x and of y; a fruit outside has escaped
    boundary_name: str  # selects the wording for the danger line
    supports_levels: bool  # whether a puzzle can be based on these rules

    def normalize_aim(self, x: float) -> float:
        """Return `x` clamped or wrapped to the range from 0 to `Rules.width`."""

    def constrain_aim(self, tier: int, x: float) -> float:
        """Return the aim nearest to `x` at which a fruit of `tier` can be dropped."""

    def get_aim_offset(self, start_x: float, end_x: float) -> float:
        """Return the signed length of the shortest path from the aim `start_x` to `end_x`."""

    def list_aims(self, radius: int, step: int) -> range:
        """Return the valid aims for a fruit of `radius`, at intervals of `step`."""

    def list_candidate_aims(self) -> list[float]:
        """Return the evenly spaced aims that a look-ahead search simulates."""

    def get_point(self, aim_x: float, height: float) -> Vector:
        """Return the point at `height` on the path of a fruit dropped at `aim_x`."""

    def get_aim(self, x: float, y: float) -> float:
        """Return the aim whose path passes through the point (`x`, `y`)."""

    def get_height(self, x: float, y: float) -> float: ...

    def list_heights(self, xs: list[float], ys: list[float]) -> list[float]:
        """Return `get_height` of each point. The result may be `ys` itself."""

    def get_up_vector(self, x: float, y: float) -> Vector:
        """Return the unit vector opposite to gravity at the point (`x`, `y`)."""

    def compute_landing_height(
        self, aim_x: float, radius: float, xs: Sequence[float], ys: Sequence[float], radii: Iterable[float]
    ) -> float:
        """Return the center's height when a fruit of `radius` first touches the ground or a given circle."""

    def describe_dimensions(self) -> dict[str, int]:
        """Return the value of `melonDrop.state().bowl`."""

    def list_boundary_capsules(self) -> list[Capsule]:
        """Return the static shapes that support the pile."""


class BoxGeometry(Geometry):
    """x is measured from the left wall and y up from the floor."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.gravity_center = None
        self.nudge_distance = AIM_NUDGE_DISTANCE
        self.area = rules.width * rules.danger_line_y
        self.position_bounds = (0, rules.width), (0, rules.physics_parameters.wall_height)
        self.boundary_name = "line"
        self.supports_levels = True

    def normalize_aim(self, x: float) -> float:
        return min(max(x, 0), self._rules.width)

    def constrain_aim(self, tier: int, x: float) -> float:
        return clamp_aim(self._rules, tier, x)

    def get_aim_offset(self, start_x: float, end_x: float) -> float:
        return end_x - start_x

    def list_aims(self, radius: int, step: int) -> range:
        return range(radius, self._rules.width - radius + 1, step)

    def list_candidate_aims(self) -> list[float]:
        return [
            self._rules.width * index / (_BOX_CANDIDATE_COUNT - 1) for index in range(_BOX_CANDIDATE_COUNT)
        ]

    def get_point(self, aim_x: float, height: float) -> Vector:
        return aim_x, height

    def get_aim(self, x: float, y: float) -> float:
        return x

    def get_height(self, x: float, y: float) -> float:
        return y

    def list_heights(self, xs: list[float], ys: list[float]) -> list[float]:
        return ys

    def get_up_vector(self, x: float, y: float) -> Vector:
        return 0.0, 1.0

    def compute_landing_height(
        self, aim_x: float, radius: float, xs: Sequence[float], ys: Sequence[float], radii: Iterable[float]
    ) -> float:
        return compute_landing_y(aim_x, radius, xs, ys, radii)

    def describe_dimensions(self) -> dict[str, int]:
        return {"width": self._rules.width, "line": self._rules.danger_line_y}

    def list_boundary_capsules(self) -> list[Capsule]:
        physics = self._rules.physics_parameters
        thickness, top = physics.wall_radius, physics.wall_height
        left, right, floor = -thickness, self._rules.width + thickness, -thickness
        return [
            Capsule((left, floor), (right, floor), thickness),
            Capsule((left, floor), (left, top), thickness),
            Capsule((right, floor), (right, top), thickness),
        ]


class PlanetGeometry(Geometry):
    """The center is the origin, and y is up. The aim is 0 at the bottom and increases clockwise."""

    def __init__(self, rules: Rules, planet: PlanetParameters) -> None:
        self._aim_period = rules.width
        self.core_radius = planet.core_radius
        self.atmosphere_radius = rules.danger_line_y
        self.orbit_radius = rules.spawn_y
        self.gravity_center = 0.0, 0.0
        self.nudge_distance = planet.nudge_distance
        self.area = pi * (self.atmosphere_radius**2 - self.core_radius**2)
        limit = rules.physics_parameters.wall_height
        self.position_bounds = (-limit, limit), (-limit, limit)
        self.boundary_name = "atmosphere"
        self.supports_levels = False

    def normalize_aim(self, x: float) -> float:
        return x % self._aim_period

    def constrain_aim(self, tier: int, x: float) -> float:
        return x % self._aim_period

    def get_aim_offset(self, start_x: float, end_x: float) -> float:
        half_period = self._aim_period / 2
        return (end_x - start_x + half_period) % self._aim_period - half_period

    def list_aims(self, radius: int, step: int) -> range:
        return range(0, self._aim_period, step)

    def list_candidate_aims(self) -> list[float]:
        return [
            self._aim_period * index / _PLANET_CANDIDATE_COUNT for index in range(_PLANET_CANDIDATE_COUNT)
        ]

    def get_point(self, aim_x: float, height: float) -> Vector:
        angle = tau * aim_x / self._aim_period
        unit_x, unit_y = round(-sin(angle), _DIRECTION_DECIMALS), round(-cos(angle), _DIRECTION_DECIMALS)
        return unit_x * height, unit_y * height

    def get_aim(self, x: float, y: float) -> float:
        return atan2(-x, -y) / tau % 1 * self._aim_period

    def get_height(self, x: float, y: float) -> float:
        return hypot(x, y)

    def list_heights(self, xs: list[float], ys: list[float]) -> list[float]:
        return list(map(hypot, xs, ys))

    def get_up_vector(self, x: float, y: float) -> Vector:
        distance = sqrt(x * x + y * y)  # unlike hypot, sqrt is bit-identical on every platform
        return (x / distance, y / distance) if distance else (0.0, 1.0)

    def compute_landing_height(
        self, aim_x: float, radius: float, xs: Sequence[float], ys: Sequence[float], radii: Iterable[float]
    ) -> float:
        # In a frame rotated so that the path is the y axis, the fruit falls as in a box.
        up_x, up_y = self.get_point(aim_x, 1)
        rotated_xs = [x * up_y - y * up_x for x, y in zip(xs, ys, strict=True)]
        rotated_ys = [x * up_x + y * up_y for x, y in zip(xs, ys, strict=True)]
        return max(self.core_radius + radius, compute_landing_y(0, radius, rotated_xs, rotated_ys, radii))

    def describe_dimensions(self) -> dict[str, int]:
        return {
            "width": self._aim_period,
            "line": self.atmosphere_radius,
            "core": self.core_radius,
            "orbit": self.orbit_radius,
        }

    def list_boundary_capsules(self) -> list[Capsule]:
        return [Capsule((0, 0), (0, 0), self.core_radius)]


def create_geometry(rules: Rules) -> Geometry:
    return PlanetGeometry(rules, rules.planet) if rules.planet else BoxGeometry(rules)
