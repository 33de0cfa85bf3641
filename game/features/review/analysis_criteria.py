"""The conditions under which an alternative drop is clearly better than the played one."""

from collections.abc import Iterable

from game.features.review.analysis_replay import RecordedDrop
from game.features.review.findings import DropOutcome
from game.rules.parameters import Rules

# Each limit is the points of merging one pair of a tier, so it scales with a mode's fruit and scoring. The
# tiers are relative to the biggest fruit that is dealt, which is the lemon in Classic.
_MIN_GAIN_TIER_OFFSETS = 0, 1
_MIN_RESCUE_GAIN_TIER_OFFSET = -1
_MAX_DIVERGENCE_TIER_OFFSET = -2


def get_standard_min_gain(rules: Rules) -> int:
    return sum(_get_merge_points(rules, offset) for offset in _MIN_GAIN_TIER_OFFSETS)


def get_min_gain(drop: RecordedDrop, played: DropOutcome | None = None) -> int:
    """Return the gain that an alternative needs. It is lower if the played drop overflows.

    Until `played` has been simulated, any drop shortly before the loss is assumed to overflow.
    """
    rules = drop.observation.rules
    is_overflow = played.is_overflow if played else drop.is_loss_in_window
    if is_overflow:
        return _get_merge_points(rules, _MIN_RESCUE_GAIN_TIER_OFFSET)
    return get_standard_min_gain(rules)


def count_new_points(drop: RecordedDrop, merged_tiers: Iterable[int]) -> int:
    """Return the unmultiplied points of the merges that the recording lacks in the window of `drop`."""
    return _count_excess_points(drop, merged_tiers, [merge.tier for merge in drop.window_merges])


def is_clearly_better(drop: RecordedDrop, outcome: DropOutcome, played: DropOutcome | None) -> bool:
    """If `played` is None, apply only the conditions that do not need it."""
    min_gain = get_min_gain(drop, played)
    return (
        not outcome.is_overflow
        and count_new_points(drop, outcome.merged_tiers) >= min_gain
        # The alternative could have spoiled an unrelated chain of the next drop.
        and outcome.points > sum(merge.points for merge in drop.list_merges(2))
        and (played is None or outcome.points - played.points >= min_gain)
    )


def is_recording_reproduced(drop: RecordedDrop, played: DropOutcome) -> bool:
    """Return whether the trial of the played drop shows what happened, apart from a small merge.

    It can differ because a restored pile diverges, and because the next drop can precede the pile's rest.
    """
    recorded_tiers = [merge.tier for merge in drop.list_merges(1)]
    divergence = count_new_points(drop, played.merged_tiers)
    divergence += _count_excess_points(drop, recorded_tiers, list(played.merged_tiers))
    return divergence <= _get_merge_points(drop.observation.rules, _MAX_DIVERGENCE_TIER_OFFSET) and (
        drop.is_loss_in_window or not played.is_overflow
    )


def _get_merge_points(rules: Rules, tier_offset: int) -> int:
    return rules.points_by_tier[min(rules.drop_parameters.tier_count - 1 + tier_offset, rules.max_tier)]


def _count_excess_points(drop: RecordedDrop, tiers: Iterable[int], excluded_tiers: list[int]) -> int:
    """Return the points of the multiset `tiers` minus `excluded_tiers`, whose matches are removed."""
    points = 0
    for tier in tiers:
        if tier in excluded_tiers:
            excluded_tiers.remove(tier)
        else:
            points += drop.observation.rules.points_by_tier[tier]
    return points
