"""Generates a resting pile from a seed.

One row of fruit lies against each wall, and a fruit is wedged between the rows, which holds them there.
Small fruit then fill notches in the surface.
All arithmetic is on integers, so the pile is the same on every platform. Links depend on the result, so it
must never change.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from math import isqrt

from game.rules.fruit_sequence import get_tier_at_index
from game.rules.parameters import InitialFruit, Rules

_TIER_COUNT = 8
_FIRST_HASH_INDEX = 1_000_000  # beyond any index of the fruit sequence
_BASE_FRUIT_COUNTS = (4, 5)
_TOP_FRUIT_COUNT = 2
_TOP_TIER_COUNT = 3
_NOTCH_HALF_WIDTH = 10
_MAX_NOTCH_DEPTH = 12  # within `_NOTCH_HALF_WIDTH`; a fruit in a steeper notch pushes its supports apart
_SQUARED_RADIUS_SUMS = range(7500, 9500)  # all piles have a similar area, so they share their medal scores
_MIN_SAME_TIER_GAP = 12

type _Circle = tuple[int, int, int]  # radius, x, y


def generate_pile(rules: Rules, seed: int) -> tuple[InitialFruit, ...]:
    """Return the first valid pile among the candidates that `seed` determines."""
    hash_indices = count(_FIRST_HASH_INDEX)

    def draw_integer(limit: int) -> int:
        return get_tier_at_index(seed, next(hash_indices), limit)

    while True:
        fruit_count = _BASE_FRUIT_COUNTS[draw_integer(len(_BASE_FRUIT_COUNTS))]
        radii = [rules.radii[draw_integer(_TIER_COUNT)] for _ in range(fruit_count)]
        if sum(radius * radius for radius in radii) not in _SQUARED_RADIUS_SUMS:
            continue
        circles = _arrange_base(radii, 1 + draw_integer(fruit_count - 2), rules.width)
        if not (circles and _has_valid_gaps(circles, rules.width)):
            continue
        for _ in range(_TOP_FRUIT_COUNT):
            notches = _list_notches(rules.radii[draw_integer(_TOP_TIER_COUNT)], circles, rules.width)
            if notches:
                circles.append(notches[draw_integer(len(notches))])
        if len(circles) == fruit_count + _TOP_FRUIT_COUNT and _has_valid_gaps(circles, rules.width):
            return tuple(InitialFruit(rules.radii.index(radius), x, y) for radius, x, y in circles)


def _list_notches(radius: int, circles: Sequence[_Circle], width: int) -> list[_Circle]:
    """Return a circle of `radius` at each local minimum of its landing height on `circles`."""
    positions = [
        (max(_compute_contact_y(radius, x, circle) for circle in circles), x)
        for x in range(radius, width - radius + 1)
    ]
    notches = []
    for index, (y, x) in enumerate(positions):
        nearby_positions = positions[max(0, index - _NOTCH_HALF_WIDTH) : index + _NOTCH_HALF_WIDTH + 1]
        if min(nearby_positions) == (y, x) and max(nearby_positions)[0] <= y + _MAX_NOTCH_DEPTH:
            notches.append((radius, x, y))
    return notches


def _arrange_base(radii: Sequence[int], left_count: int, width: int) -> list[_Circle] | None:
    """Return the two rows and the wedge, whose radius is `radii[-1]`, or None if the wedge is unstable."""
    left_row = list(_arrange_row(radii[:left_count]))
    right_row = [(radius, width - x, y) for radius, x, y in _arrange_row(radii[left_count:-1])]
    supports, radius = (left_row[-1], right_row[-1]), radii[-1]
    candidate_xs = range(supports[0][1], supports[1][1])
    if not candidate_xs:
        return None
    y, x = min((max(_compute_contact_y(radius, x, support) for support in supports), x) for x in candidate_xs)
    for support_radius, support_x, support_y in supports:
        distance, dx, dy = radius + support_radius, abs(x - support_x), y - support_y
        # The contact's normal must be 30 to 75 degrees above the horizontal.
        if 2 * dy < distance or 4 * dx < distance or dx * dx + dy * dy > (distance + 1) ** 2:
            return None
    return [*left_row, *right_row, (radius, x, y)]


def _arrange_row(radii: Sequence[int]) -> Iterator[_Circle]:
    """Yield touching circles on the floor, starting at the left wall."""
    x = previous_radius = 0
    for radius in radii:
        x += _ceil_sqrt(4 * previous_radius * radius) if previous_radius else radius
        previous_radius = radius
        yield radius, x, radius


def _compute_contact_y(radius: int, x: int, support: _Circle) -> int:
    """Return the y at which a circle at `x` rests on `support`, or on the floor if it misses `support`."""
    support_radius, support_x, support_y = support
    squared_dy = (radius + support_radius) ** 2 - (x - support_x) ** 2
    return max(radius, support_y + _ceil_sqrt(squared_dy)) if squared_dy > 0 else radius


def _has_valid_gaps(circles: Sequence[_Circle], width: int) -> bool:
    """Return whether no circle overlaps a wall or another circle, or is near one of the same radius."""
    return all(radius <= x <= width - radius for radius, x, _ in circles) and all(
        (x1 - x2) ** 2 + (y1 - y2) ** 2
        >= (radius1 + radius2 + _MIN_SAME_TIER_GAP * (radius1 == radius2)) ** 2
        for (radius1, x1, y1), (radius2, x2, y2) in combinations(circles, 2)
    )


def _ceil_sqrt(value: int) -> int:
    return isqrt(value - 1) + 1
