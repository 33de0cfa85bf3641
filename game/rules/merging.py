"""Merge calculations: pair selection, the merged fruit's tier and growth, and the impulse on neighbors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import hypot, sqrt

from game.rules.parameters import Rules

type Offset = tuple[float, float]


def select_disjoint_pairs(touching_pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Select id pairs so that no fruit merges twice. Lower (older) ids win, whatever the input order."""
    selected_ids: set[int] = set()
    pairs = []
    for pair in sorted((min(pair), max(pair)) for pair in touching_pairs):
        if selected_ids.isdisjoint(pair):
            selected_ids.update(pair)
            pairs.append(pair)
    return pairs


def find_touching_pairs(
    rules: Rules, ids: Sequence[int], tiers: Sequence[int], xs: Sequence[float], ys: Sequence[float]
) -> Iterator[tuple[int, int]]:
    """Yield the id pairs of same-tier fruit whose gap is below `contact_tolerance`.

    Such fruit appear to touch, although the physics engine may report no contact.
    """
    indices_by_tier: dict[int, list[int]] = {}
    for index, tier in enumerate(tiers):
        indices_by_tier.setdefault(tier, []).append(index)
    for tier, indices in indices_by_tier.items():
        if rules.is_stone(tier):
            continue
        max_distance = 2 * rules.radii[tier] + rules.merge_parameters.contact_tolerance
        for a, b in combinations(indices, 2):
            if (
                -max_distance < (dx := xs[a] - xs[b]) < max_distance
                and hypot(dx, ys[a] - ys[b]) < max_distance
            ):
                yield ids[a], ids[b]


def get_merged_tier(rules: Rules, tier: int) -> int | None:
    """Return the tier that two fruit of `tier` merge into, or None at `max_tier`, where both are removed."""
    return tier + 1 if tier < rules.max_tier else None


def compute_pop_speed(rules: Rules, tier: int) -> float:
    """Return the initial upward speed of the fruit created by merging two fruit of `tier`."""
    return rules.merge_parameters.pop_speed * (1 + tier / rules.merge_parameters.pop_doubling_tier)


def compute_impulse_speed(rules: Rules, pile_top_y: float) -> float:
    """Return the merge impulse's speed, which falls to 0 as `pile_top_y` approaches the danger line."""
    impulse = rules.merge_impulse
    headroom = rules.danger_line_y - pile_top_y
    scale = (headroom - impulse.min_headroom) / (impulse.full_speed_headroom - impulse.min_headroom)
    return impulse.speed * min(max(scale, 0), 1)


def compute_impulse_vector(
    rules: Rules, tier: int, radius: int, offset_a: Offset, offset_b: Offset
) -> Offset | None:
    """Return the (x, y) factors of the impulse speed for a neighbor of `radius`, or None if out of range.

    `offset_a` and `offset_b` are the neighbor's position relative to the two merging fruit of `tier`.
    """
    (ax, ay), (bx, by) = offset_a, offset_b
    max_distance = rules.radii[tier] + radius + rules.merge_impulse.max_gap
    if min(ax * ax + ay * ay, bx * bx + by * by) >= max_distance * max_distance:
        return None
    dx, dy = ax + bx, ay + by
    distance = sqrt(dx * dx + dy * dy) or 1  # unlike hypot, sqrt is bit-identical on every platform
    scale = min(1, rules.radii[tier] / radius) / distance
    return dx * scale, dy * scale


def compute_growth_radius(rules: Rules, tier: int, age_ticks: int) -> float:
    """Return a merged fruit's radius, interpolated from its parents' radius over `growth_ticks`."""
    start_radius, full_radius, growth_ticks = (
        rules.radii[tier - 1],
        rules.radii[tier],
        rules.merge_parameters.growth_ticks,
    )
    return start_radius + (full_radius - start_radius) * min(age_ticks, growth_ticks) / growth_ticks
