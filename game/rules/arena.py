"""The shape of a bowl's floor and the obstacles in it, and their geometry for the physics and the drawing."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from math import cos, radians, sin, sqrt
from typing import NamedTuple

PLANK_RADIUS = 6  # half the thickness of a plank, a paddle or a basket's side
BASKET_DEPTH_RATIO = 1.2  # a basket's depth divided by its `size`
_CURVE_SEGMENT_COUNT = 16

type Point = tuple[float, float]


class FloorShape(IntEnum):
    """Links store these values."""

    FLAT = 0
    LEFT_SLOPE = 1  # fruit rolls to the left
    RIGHT_SLOPE = 2
    FUNNEL = 3
    ROUND = 4
    HILL = 5


class ObstacleKind(IntEnum):
    """Links store these values."""

    PEG = 0
    BUMPER = 1
    PLANK = 2  # a shelf or a ramp
    WHEEL = 3  # four paddles on a fixed axle, which fruit can turn
    BASKET = 4


class Obstacle(NamedTuple):
    kind: ObstacleKind
    x: int  # of the center; for a basket, of the center of its bottom
    y: int
    size: int  # a radius, half of a plank's length, or half of a basket's width
    angle_degrees: int = 0  # anticlockwise: a plank's slope, or a wheel's initial angle


class Arena(NamedTuple):
    floor: FloorShape = FloorShape.FLAT
    obstacles: tuple[Obstacle, ...] = ()

    @property
    def wheels(self) -> list[Obstacle]:
        return [obstacle for obstacle in self.obstacles if obstacle.kind is ObstacleKind.WHEEL]


class Capsule(NamedTuple):
    """The points within `radius` of a line segment. It is a circle if `start` equals `end`."""

    start: Point
    end: Point
    radius: float


def list_capsules(obstacle: Obstacle, angle: float | None = None) -> list[Capsule]:
    """Return the solid parts of `obstacle`. `angle`, in radians, replaces the obstacle's own."""
    kind, x, y, size, angle_degrees = obstacle
    if kind in (ObstacleKind.PEG, ObstacleKind.BUMPER):
        return [Capsule((x, y), (x, y), size)]
    if kind is ObstacleKind.BASKET:
        left, right, top = x - size, x + size, y + BASKET_DEPTH_RATIO * size
        corners = (left, top), (left, y), (right, y), (right, top)
        return [Capsule(corners[index], corners[index + 1], PLANK_RADIUS) for index in range(3)]
    angle = radians(angle_degrees) if angle is None else angle
    # Rounding removes the difference in the last bit between the math libraries of two platforms.
    dx, dy = round(size * cos(angle) * 256) / 256, round(size * sin(angle) * 256) / 256
    offsets = ((dx, dy), (-dy, dx)) if kind is ObstacleKind.WHEEL else ((dx, dy),)
    return [Capsule((x - dx, y - dy), (x + dx, y + dy), PLANK_RADIUS) for dx, dy in offsets]


def list_floor_points(floor: FloorShape, width: int) -> list[Point]:
    """Return the floor's surface from the left wall to the right one, or nothing for a flat floor."""
    match floor:
        case FloorShape.FLAT:
            return []
        case FloorShape.LEFT_SLOPE:
            return [(0, 0), (width, width / 4)]
        case FloorShape.RIGHT_SLOPE:
            return [(0, width / 4), (width, 0)]
        case FloorShape.FUNNEL:
            return [(0, width / 4), (width / 2, 0), (width, width / 4)]
    offsets = [2 * index / _CURVE_SEGMENT_COUNT - 1 for index in range(_CURVE_SEGMENT_COUNT + 1)]
    if floor is FloorShape.ROUND:  # a circular arc with a radius of 0.625 widths
        return [(width * (1 + t) / 2, width * (1.25 - sqrt(1.5625 - t * t)) / 2) for t in offsets]
    # The linear term gives a slope of 0.1 beside the apex, where a parabola is flat enough to stop a fruit.
    return [(width * (1 + t) / 2, width * (1 - abs(t)) * (1 + 0.7 * abs(t)) / 6) for t in offsets]


def list_floor_capsules(floor: FloorShape, width: int) -> list[Capsule]:
    return [Capsule(start, end, 0) for start, end in pairwise(list_floor_points(floor, width))]


def list_obstacle_capsules(arena: Arena, wheel_angles: Iterable[float]) -> list[Capsule]:
    """Return the solid parts of every obstacle. `wheel_angles` is in the order of `Arena.wheels`."""
    angles = iter(wheel_angles)
    return [
        capsule
        for obstacle in arena.obstacles
        for capsule in list_capsules(obstacle, next(angles) if obstacle.kind is ObstacleKind.WHEEL else None)
    ]


def list_apexes(arena: Arena, width: int, wheel_angles: Iterable[float]) -> list[tuple[float, float, float]]:
    """Return (x, y, radius) of each convex point on which a fruit could be in unstable equilibrium."""
    apexes = [
        (*(start if start[1] > end[1] else end), radius)
        for start, end, radius in list_obstacle_capsules(arena, wheel_angles)
        if start == end or abs(start[1] - end[1]) > 1
    ]
    if arena.floor is FloorShape.HILL:
        apexes.append((*list_floor_points(arena.floor, width)[_CURVE_SEGMENT_COUNT // 2], 0))
    return apexes
