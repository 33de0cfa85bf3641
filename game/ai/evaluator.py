"""The evaluation of drops that the review, the computer players and the bots share.

`rank_drops` estimates every drop from the geometry of the pile, without simulating. `evaluate_outcome` values
the result of a simulated drop. A player's style is the weights that it passes to them.
"""

from itertools import combinations
from math import sqrt
from typing import NamedTuple

from game.ai.lookahead import find_exposed_fruit
from game.rules.aim import compute_capsule_landing_y
from game.rules.arena import list_floor_capsules, list_obstacle_capsules
from game.rules.geometry import Geometry, create_geometry
from game.rules.parameters import Rules
from game.simulation.game import Game
from game.tasks import Steps

CANDIDATES_PER_STEP = 4
_NEIGHBOR_GAP = 12
_MERGE_VALUE = 5.0
_STONE_VALUE = 1.5
_NEXT_TIER_NEIGHBOR_VALUE = 1.0
_COVER_COST_PER_TIER = 0.6
_BLOCKED_MERGE_COST = 1.5
_HEIGHT_COST_PER_PIXEL = 1 / 150

_CONTACT_GAP = 8
_SEPARATION_COST = 0.05
_MAX_SEPARATION = 100.0
_PILE_OVERFLOW_COST_PER_PIXEL = 3.0


class VisibleFruit(NamedTuple):
    tier: int
    x: float
    y: float
    radius: float


class Observation(NamedTuple):
    """The input of a ranking. It has no seed, so a ranking cannot read the fruit sequence."""

    rules: Rules
    fruit: tuple[VisibleFruit, ...]  # includes stones
    held_tier: int
    upcoming_tiers: tuple[int, ...] = ()
    reserved_fruit: tuple[VisibleFruit, ...] = ()  # covering one of these blocks an upcoming merge
    wheel_angles: tuple[float, ...] = ()


class RankingWeights(NamedTuple):
    aim_spacing: int = 8
    merge_gap: float = 3  # a fruit that lands closer than this to an equal one is assumed to merge
    chain_gap: float = 10  # the same for a fruit that a merge creates
    chain_value: float = 3.0  # of each merge after the first
    equal_neighbor_value: float = 1.0  # of an equal fruit that is adjacent, but beyond `merge_gap`
    overflow_cost_per_pixel: float = 0.1
    is_merge_final: bool = True  # a merge replaces the value of the neighbors instead of adding to it
    roll_weight: float = 0.7  # of the position that a fruit rolls to; the remainder is for where it lands


class OutcomeWeights(NamedTuple):
    point_value: float = 0.0
    fruit_cost: float = 0.0  # of each fruit in the pile, so it is also the value of a merge
    exposure_value: float = 0.0  # added if the next fruit can reach an equal one
    overflow_cost: float = 0.0  # subtracted if the pile reaches above the danger line
    height_cost_per_pixel: float = 0.0
    disorder_cost: float = 0.0  # multiplies `compute_disorder`


class DropEstimate(NamedTuple):
    x: int
    landing_height: float
    value: float
    merged_tiers: tuple[int, ...]  # the tier of each pair that is expected to merge


DEFAULT_WEIGHTS = RankingWeights()


def observe_game(game: Game) -> Observation:
    """Return the fruit that has landed, the held fruit and the next fruit."""
    world, falling_ids = game.world, game.pile.falling_velocities
    held_tier, next_tier = game.current_tier, game.next_tier
    rows = zip(world.ids, world.tiers, world.xs, world.ys, world.radii, strict=True)
    fruit = tuple([VisibleFruit(*row[1:]) for row in rows if row[0] not in falling_ids])
    reserved_fruit = tuple([other for other in fruit if other.tier == next_tier != held_tier])
    return Observation(game.rules, fruit, held_tier, (next_tier,), reserved_fruit, tuple(world.wheel_angles))


def rank_drops(observation: Observation, weights: RankingWeights = DEFAULT_WEIGHTS) -> Steps[list[int]]:
    """Return the x of each candidate drop, best first. Yield after each `CANDIDATES_PER_STEP` candidates."""
    estimates = yield from estimate_drops(observation, weights)
    values = [estimate.value for estimate in estimates]
    # Averaging with the adjacent candidates favors a drop that tolerates aim error.
    is_circular = observation.rules.planet is not None
    padded_values = [values[-1], *values, values[0]] if is_circular else [values[0], *values, values[-1]]
    smoothed_values = {
        estimate.x: sum(padded_values[index : index + 3]) + values[index]
        for index, estimate in enumerate(estimates)
    }
    return sorted(smoothed_values, key=smoothed_values.__getitem__, reverse=True)


def estimate_drops(
    observation: Observation, weights: RankingWeights = DEFAULT_WEIGHTS
) -> Steps[list[DropEstimate]]:
    """Return an estimate for each aim, in the order of x. Yield after each `CANDIDATES_PER_STEP` aims."""
    rules, geometry = observation.rules, create_geometry(observation.rules)
    radius = rules.radii[observation.held_tier]
    xs, ys, radii = ([row[column] for row in observation.fruit] for column in (1, 2, 3))
    capsules = list_obstacle_capsules(rules.arena, observation.wheel_angles)
    capsules += list_floor_capsules(rules.arena.floor, rules.width)
    aims = list(geometry.list_aims(radius, weights.aim_spacing))
    if weights.roll_weight and not rules.planet and aims[-1] < rules.width - radius:
        aims.append(rules.width - radius)  # a fruit can roll as far as the wall
    landings = []
    for x in aims:
        height = geometry.compute_landing_height(x, radius, xs, ys, radii)
        if capsules:
            height = max(height, compute_capsule_landing_y(x, radius, rules.spawn_y, capsules))
        landings.append(_evaluate_position(observation, weights, geometry, x, height))
        if len(landings) % CANDIDATES_PER_STEP == 0:
            yield
    estimates = []
    for index, (x, height, value, _) in enumerate(landings):
        roll_end = _find_roll_end(landings, index, is_circular=rules.planet is not None)
        value += weights.roll_weight * (roll_end.value - value)
        estimates.append(DropEstimate(x, height, value, roll_end.merged_tiers))
    return estimates


def _find_roll_end(landings: list[DropEstimate], index: int, *, is_circular: bool) -> DropEstimate:
    """Descend from `landings[index]` to the first merge or local minimum of the landing height."""
    count = len(landings)
    while not landings[index].merged_tiers:
        lowest_index = index
        for other_index in (index - 1, index + 1):
            if (is_circular or 0 <= other_index < count) and (
                landings[other_index % count].landing_height < landings[lowest_index].landing_height
            ):
                lowest_index = other_index % count
        if lowest_index == index:
            break
        index = lowest_index
    return landings[index]


def _evaluate_position(
    observation: Observation, weights: RankingWeights, geometry: Geometry, aim_x: int, height: float
) -> DropEstimate:
    """Value the held fruit at `height` on the path of `aim_x`, by that height and by its neighbors."""
    rules, fruit, tier, upcoming_tiers, reserved_fruit, _ = observation
    radius, (x, y) = rules.radii[tier], geometry.get_point(aim_x, height)
    value = -_HEIGHT_COST_PER_PIXEL * height
    neighbor_value = -weights.overflow_cost_per_pixel * max(0, height + radius - rules.danger_line_y)
    merged_tiers: tuple[int, ...] = ()
    max_gap = radius + _NEIGHBOR_GAP
    for other in fruit:
        other_tier, other_x, other_y, other_radius = other
        dx, dy, max_distance = x - other_x, y - other_y, max_gap + other_radius
        if (squared_distance := dx * dx + dy * dy) >= max_distance * max_distance:
            continue
        if other_tier == tier and sqrt(squared_distance) - radius - other_radius < weights.merge_gap:
            merge_value, merged_tiers = evaluate_merge(observation, weights, x, y, other)
            if weights.is_merge_final:
                return DropEstimate(aim_x, height, value + merge_value, merged_tiers)
            neighbor_value += merge_value
            continue
        if other_tier < tier:
            neighbor_value -= _COVER_COST_PER_TIER * (tier - other_tier)
        elif other_tier <= tier + 1:
            pair_value = _NEXT_TIER_NEIGHBOR_VALUE if other_tier > tier else weights.equal_neighbor_value
            neighbor_value += pair_value * (1 + (tier in upcoming_tiers))
        if other in reserved_fruit:
            up_x, up_y = geometry.get_up_vector(x, y)
            neighbor_value -= _BLOCKED_MERGE_COST * (abs(dx * up_y - dy * up_x) < radius)
    return DropEstimate(aim_x, height, value + neighbor_value, merged_tiers)


def evaluate_merge(
    observation: Observation, weights: RankingWeights, x: float, y: float, partner: VisibleFruit
) -> tuple[float, tuple[int, ...]]:
    """Return the value and the tiers of the chain that starts when a fruit at (`x`, `y`) meets `partner`."""
    rules, value, merged_tiers = observation.rules, _MERGE_VALUE, [partner.tier]
    while partner.tier < rules.max_tier:
        x, y, tier = (x + partner.x) / 2, (y + partner.y) / 2, partner.tier + 1
        max_gap = rules.radii[tier] + weights.chain_gap
        stone_tier = len(rules.fruit_names)
        neighbors = [
            other
            for other in observation.fruit
            if (other.tier == tier or other.tier >= stone_tier)
            and compute_distance(x - other.x, y - other.y) < max_gap + other.radius
        ]
        partners = [other for other in neighbors if other.tier == tier]
        if rules.stone_break_gap is not None:
            value += _STONE_VALUE * (len(neighbors) - len(partners))
        if not partners:
            break
        partner = partners[0]
        value += weights.chain_value
        merged_tiers.append(tier)
    return value, tuple(merged_tiers)


def evaluate_outcome(game: Game, points: int, next_tier: int, weights: OutcomeWeights) -> float:
    """Value a simulated drop that scored `points`, and left the pile of `game`."""
    top_y = game.pile.top_y
    value = weights.point_value * points - weights.fruit_cost * len(game.world.ids)
    if weights.exposure_value and find_exposed_fruit(game, next_tier):
        value += weights.exposure_value
    value -= weights.overflow_cost * (top_y > game.rules.danger_line_y)
    value -= weights.height_cost_per_pixel * top_y
    return value - weights.disorder_cost * compute_disorder(game) if weights.disorder_cost else value


def compute_disorder(game: Game) -> float:
    """Penalize large fruit on small ones, gaps between similar tiers, and height above the danger line."""
    world, danger_line_y = game.world, game.rules.danger_line_y
    fruit = sorted(zip(world.heights, world.xs, world.ys, world.tiers, world.radii, strict=True))
    cost = _PILE_OVERFLOW_COST_PER_PIXEL * sum(max(0, row[0] + row[4] - danger_line_y) for row in fruit)
    nearest_gaps = [_MAX_SEPARATION] * len(fruit)  # per fruit: gap to the nearest of the same or next tier
    for (a, lower_fruit), (b, (height, x, y, upper_tier, radius)) in combinations(enumerate(fruit), 2):
        lower_height, lower_x, lower_y, lower_tier, lower_radius = lower_fruit
        distance = compute_distance(x - lower_x, y - lower_y)
        gap = distance - lower_radius - radius
        if gap < _CONTACT_GAP and upper_tier > lower_tier:
            cost += (upper_tier - lower_tier) * (height - lower_height) / max(distance, 1)
        if 0 <= upper_tier - lower_tier <= 1:
            nearest_gaps[a] = min(nearest_gaps[a], gap)
        if 0 <= lower_tier - upper_tier <= 1:
            nearest_gaps[b] = min(nearest_gaps[b], gap)
    separation = sum(gap * (1 + row[3]) for gap, row in zip(nearest_gaps, fruit, strict=True))
    return cost + _SEPARATION_COST * separation / 3


def compute_distance(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)  # unlike hypot, sqrt is bit-identical on every platform
