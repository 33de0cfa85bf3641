"""The results of a review, and the verdict on a player's attempt at one."""

from enum import StrEnum
from typing import NamedTuple

from game.simulation.snapshot import Snapshot


class DropOutcome(NamedTuple):
    """The events of a trial game, from its drop at `x` until the pile is at rest or the game is over."""

    x: int
    points: int
    merged_tiers: tuple[int, ...]  # the tier of each merged pair, in the order of the merges
    longest_chain: int  # 0 if nothing merged
    is_overflow: bool  # the game was lost. Reaching a time limit is not an overflow
    tick_count: int

    @property
    def merge_count(self) -> int:
        return len(self.merged_tiers)

    @property
    def biggest_merged_tier(self) -> int | None:
        """The tier of the biggest merged pair. It creates the next tier, or vanishes at `Rules.max_tier`."""
        return max(self.merged_tiers, default=None)


class Finding(NamedTuple):
    """A missed chance or, if `suggested` is None, the game's best drop."""

    drop_index: int  # the number of drops before `position`
    position: Snapshot  # immediately before the drop, and after any swap with the pocket
    held_tier: int
    played: DropOutcome
    suggested: DropOutcome | None = None  # never an overflow, and has more points than `played`
    min_points: int = 0  # the fewest points of `suggested` and of the drops 6 px to each side of it
    is_provisional: bool = False  # the best drop of the part of the game that has been replayed

    @property
    def gain(self) -> int:
        return self.suggested.points - self.played.points if self.suggested else 0


class Verdict(StrEnum):
    FOUND = "found"
    IMPROVED = "improved"  # more points than the played drop, but fewer than the chance offers
    MISSED = "missed"


def judge_attempt(finding: Finding, outcome: DropOutcome) -> Verdict:
    """Compare `outcome` with `finding.min_points` or, for a best drop, with the played drop's points."""
    if outcome.is_overflow:
        return Verdict.MISSED
    if outcome.points >= (finding.min_points if finding.suggested else finding.played.points):
        return Verdict.FOUND
    return Verdict.IMPROVED if outcome.points > finding.played.points else Verdict.MISSED
