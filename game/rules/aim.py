"""Aim limits and the landing position of a dropped fruit."""

from collections.abc import Iterable
from math import inf, sqrt

from game.rules.arena import Capsule
from game.rules.parameters import Rules

AIM_NUDGE_DISTANCE = 12  # pixels that one arrow press moves the aim


def clamp_aim(rules: Rules, tier: int, x: float) -> float:
    """Return `x` clamped so that a fruit of `tier` lies entirely between the walls."""
    radius = rules.radii[tier]
    return min(max(x, radius), rules.width - radius)


def compute_landing_y(
    x: float, radius: float, xs: Iterable[float], ys: Iterable[float], radii: Iterable[float]
) -> float:
    """Return the center y at which a fruit of `radius` falling at `x` first touches the pile or y = 0."""
    landing_y = radius
    for other_x, other_y, other_radius in zip(xs, ys, radii, strict=True):
        contact_distance = radius + other_radius
        if -contact_distance < (dx := x - other_x) < contact_distance:
            landing_y = max(landing_y, other_y + sqrt(contact_distance * contact_distance - dx * dx))
    return landing_y


def compute_capsule_landing_y(x: float, radius: float, start_y: float, capsules: Iterable[Capsule]) -> float:
    """Return the center y at which a fruit of `radius` falling from (`x`, `start_y`) first touches a capsule.

    The result is -inf if it touches none, and exceeds `start_y` if it overlaps one at the start.
    """
    landing_y = -inf
    for capsule in capsules:
        contact_ys = _list_contact_ys(x, radius, capsule)
        if contact_ys and min(contact_ys) < start_y:
            landing_y = max(landing_y, *contact_ys)
    return landing_y


def _list_contact_ys(x: float, radius: float, capsule: Capsule) -> list[float]:
    """Return center ys at which a circle at `x` touches `capsule`, including the lowest and the highest."""
    (x1, y1), (x2, y2), capsule_radius = capsule
    distance = radius + capsule_radius
    if not min(x1, x2) - distance < x < max(x1, x2) + distance:
        return []
    contact_ys = []
    for end_x, end_y in capsule[:2]:
        if (squared_dy := distance * distance - (x - end_x) * (x - end_x)) > 0:
            contact_ys += [end_y - sqrt(squared_dy), end_y + sqrt(squared_dy)]
    if x1 != x2:
        slope = (y2 - y1) / (x2 - x1)
        normal_y = 1 / sqrt(1 + slope * slope)
        for dy in (-distance * normal_y, distance * normal_y):
            contact_x = x + dy * slope
            if min(x1, x2) <= contact_x <= max(x1, x2):
                contact_ys.append(y1 + (contact_x - x1) * slope + dy)
    return contact_ys
