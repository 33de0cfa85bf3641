"""Selects, from the geometry of a pile alone, the alternative drops that are worth simulating."""

from collections.abc import Iterable
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from game.ai.evaluator import (
    DropEstimate,
    RankingWeights,
    VisibleFruit,
    compute_distance,
    estimate_drops,
    evaluate_merge,
)
from game.features.review.analysis_criteria import count_new_points, get_min_gain
from game.features.review.analysis_replay import RecordedDrop
from game.rules.geometry import create_geometry
from game.tasks import Steps

AIM_SPACING = 12  # the width of the narrowest chance, so every chance contains a candidate aim
# A merge moves its neighbors, so the gaps are wider than those of the computer players.
_WEIGHTS = RankingWeights(aim_spacing=AIM_SPACING, merge_gap=6, chain_gap=35)
_LOOSE_WEIGHTS = RankingWeights(merge_gap=40, chain_gap=80)  # for chains that need fruit to fall or roll
_MAX_CANDIDATES_PER_DROP = 10
_MAX_PAIR_GAP = 50
_CLOSE_PAIR_GAP = 25
_PUSH_GAP = 30  # a fruit that lands within this gap of another one can push it

# Approximate probabilities that a drop is a missed chance, from exhaustive searches of bot games.
_CHAIN_PROBABILITY = 0.2  # the held fruit is expected to start the chain
_LOOSE_CHAIN_PROBABILITY = 0.02  # it lands near the start of a loose chain
_PUSH_PROBABILITY = 0.06  # it lands beside one fruit of a close pair, and pushes it towards the other
_IMPULSE_PROBABILITY = 0.02  # its merge disturbs a pile that has a close pair
_DISTURBANCE_PROBABILITY = 0.01  # its impact does
_DISTANT_PAIR_FACTOR = 0.3


class Candidate(NamedTuple):
    priority: float  # the expected gain, in multiples of the minimum gain
    drop: RecordedDrop
    x: int


class _NearPair(NamedTuple):
    fruit: tuple[VisibleFruit, VisibleFruit]
    weight: float  # the new points of its chain, reduced if the pair is distant


def list_candidates(drop: RecordedDrop) -> Steps[list[Candidate]]:
    """Return the most promising alternatives to `drop`, best first."""
    observation, min_gain = drop.observation, get_min_gain(drop)
    pairs = list(_find_near_pairs(drop, min_gain))
    chains = list(_find_loose_chains(drop, min_gain))
    if not (pairs or chains):
        return []
    geometry, candidates = create_geometry(observation.rules), []
    for estimate in (yield from estimate_drops(observation, _WEIGHTS)):
        points = count_new_points(drop, estimate.merged_tiers)
        expected_gain = _CHAIN_PROBABILITY * points * (points >= min_gain)
        x, y = geometry.get_point(estimate.x, estimate.landing_height)
        for partner, chain_points in chains:
            gap = compute_distance(x - partner.x, y - partner.y) - 2 * partner.radius
            expected_gain += _LOOSE_CHAIN_PROBABILITY * chain_points * (gap < _LOOSE_WEIGHTS.merge_gap)
        for pair in pairs:
            expected_gain += pair.weight * _estimate_pair_probability(drop, estimate, x, y, pair)
        if expected_gain and abs(geometry.get_aim_offset(drop.x, estimate.x)) >= AIM_SPACING:
            candidates.append(Candidate(expected_gain / min_gain, drop, estimate.x))
    return sorted(candidates, key=attrgetter("priority"), reverse=True)[:_MAX_CANDIDATES_PER_DROP]


def _find_loose_chains(drop: RecordedDrop, min_gain: int) -> Iterable[tuple[VisibleFruit, int]]:
    """Yield (fruit, new points) for each fruit of the held tier whose merge could score `min_gain`."""
    observation = drop.observation
    for fruit in observation.fruit:
        if fruit.tier == observation.held_tier:
            _, merged_tiers = evaluate_merge(observation, _LOOSE_WEIGHTS, fruit.x, fruit.y, fruit)
            if (points := count_new_points(drop, merged_tiers)) >= min_gain:
                yield fruit, points


def _find_near_pairs(drop: RecordedDrop, min_gain: int) -> Iterable[_NearPair]:
    """Yield each pair of equal fruit that nearly touch, and whose chain would score `min_gain`."""
    observation = drop.observation
    fruit_by_tier: dict[int, list[VisibleFruit]] = {}
    for fruit in observation.fruit:
        if not observation.rules.is_stone(fruit.tier):
            fruit_by_tier.setdefault(fruit.tier, []).append(fruit)
    for equal_fruit in fruit_by_tier.values():
        for first, second in combinations(equal_fruit, 2):
            gap = compute_distance(first.x - second.x, first.y - second.y) - 2 * first.radius
            if gap >= _MAX_PAIR_GAP:
                continue
            _, merged_tiers = evaluate_merge(observation, _WEIGHTS, first.x, first.y, second)
            if (weight := float(count_new_points(drop, merged_tiers))) < min_gain:
                continue
            if gap >= _CLOSE_PAIR_GAP:
                weight *= _DISTANT_PAIR_FACTOR
            yield _NearPair((first, second), weight)


def _estimate_pair_probability(
    drop: RecordedDrop, estimate: DropEstimate, x: float, y: float, pair: _NearPair
) -> float:
    """Return the probability that the held fruit, landing at (`x`, `y`), makes `pair` merge."""
    radius = drop.observation.rules.radii[drop.observation.held_tier]
    probability = _IMPULSE_PROBABILITY if estimate.merged_tiers else _DISTURBANCE_PROBABILITY
    for pushed, other in (pair.fruit, pair.fruit[::-1]):
        dx, dy, pair_dx, pair_dy = pushed.x - x, pushed.y - y, other.x - pushed.x, other.y - pushed.y
        distance = compute_distance(dx, dy)
        cosine = (dx * pair_dx + dy * pair_dy) / max(distance * compute_distance(pair_dx, pair_dy), 1)
        proximity = _PUSH_GAP / max(distance - radius - pushed.radius, _PUSH_GAP)
        probability = max(probability, _PUSH_PROBABILITY * cosine * proximity)
    return probability
