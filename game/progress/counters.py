"""Counts one game's events by counter name. statistics.py sums the counters of all games."""

from collections import Counter
from collections.abc import Mapping

from game.rules.registry import CLASSIC
from game.simulation.events import DangerChanged, Event, FeverChanged, FruitDropped, FruitMerged
from game.simulation.game import Game

BUSY_DROP_MERGE_COUNT = 6
# The maximum `drop_count` for each `quick.FRUIT` counter. Perfect play needs about 42 and 165 drops.
QUICK_GROWTH_DROP_LIMITS = {"pineapple": 50, "watermelon": 230}
# No merge produces this fruit, so a drop increments its `grown.FRUIT` counter.
_SMALLEST_FRUIT = CLASSIC.fruit_names[0]


class GameCounters:
    def __init__(self, game: Game, initial_counts: Mapping[str, int]) -> None:
        self._game = game
        self._merges_since_drop = 0
        self.counts = Counter(initial_counts)

    def handle_event(self, event: Event) -> None:
        game, counts = self._game, self.counts
        if game.is_computer_turn:
            return
        if isinstance(event, FruitDropped):
            self._merges_since_drop = 0
            counts["drops"] += 1
            if game.rules.fruit_names[event.tier] == _SMALLEST_FRUIT:
                counts[f"grown.{_SMALLEST_FRUIT}"] += 1
        elif isinstance(event, FruitMerged):
            self._count_merge(event)
        elif event == FeverChanged(is_active=True):
            counts["fever"] += 1
        elif event == DangerChanged(False) and not game.is_over:
            counts["close_call"] += 1

    def _count_merge(self, merge: FruitMerged) -> None:
        game, counts = self._game, self.counts
        self._merges_since_drop += 1
        counts["merges"] += 1
        counts[f"chain.{merge.chain_length}"] += 1
        if self._merges_since_drop == BUSY_DROP_MERGE_COUNT:
            counts["busy_drop"] += 1
        if merge.merged_fruit_id is None:
            counts["pair"] += 1
            return
        fruit = game.rules.fruit_names[merge.tier + 1]
        counts[f"grown.{fruit}"] += 1
        if game.rules.mode == CLASSIC.mode and game.drop_count <= QUICK_GROWTH_DROP_LIMITS.get(fruit, 0):
            counts[f"quick.{fruit}"] += 1
