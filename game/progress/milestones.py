"""Detects the merges that trigger a celebration effect."""

from enum import StrEnum

from game.simulation.events import FruitMerged
from game.simulation.game import Game


class Milestone(StrEnum):
    MELON = "melon"  # the game's first fruit of tier `max_tier - 1`, in any mode
    WATERMELON = "watermelon"
    TWO_WATERMELONS = "two_watermelons"
    BEST = "best"
    MEDAL = "medal"


class MilestoneDetector:
    def __init__(self, game: Game, best_score: int, medal_thresholds: tuple[int, ...]) -> None:
        """`best_score` is the score to exceed for Milestone.BEST, or 0 to disable that milestone."""
        self._max_tier = game.rules.max_tier
        self._biggest_tier = game.biggest_tier
        self._score, self._best_score, self._medal_thresholds = game.score, best_score, medal_thresholds

    def detect_milestones(self, merge: FruitMerged) -> list[Milestone]:
        """Return the milestones that `merge` reaches.

        Call it for every merge, in order, to track the score.
        """
        milestones, tier = [], merge.tier + 1
        if merge.merged_fruit_id is None:
            milestones.append(Milestone.TWO_WATERMELONS)
        elif tier == self._max_tier:
            milestones.append(Milestone.WATERMELON)
        elif tier == self._max_tier - 1 > self._biggest_tier:
            milestones.append(Milestone.MELON)
        previous_score, self._score = self._score, self._score + merge.points
        if self._best_score and previous_score <= self._best_score < self._score:
            milestones.append(Milestone.BEST)
        if any(previous_score < threshold <= self._score for threshold in self._medal_thresholds):
            milestones.append(Milestone.MEDAL)
        self._biggest_tier = max(self._biggest_tier, tier)
        return milestones
