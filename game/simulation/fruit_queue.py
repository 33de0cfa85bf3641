"""The held, pocketed and upcoming fruit. They are derived from the seed and the moves, and never saved."""

from collections.abc import Iterable

from game.rules.fruit_sequence import get_tier_at_index
from game.rules.game_config import GameConfig
from game.simulation.moves import Move, MoveType


class FruitQueue:
    def __init__(self, config: GameConfig, moves: Iterable[Move]) -> None:
        self._seed, self._drop_parameters = config.seed, config.rules.drop_parameters
        self._fixed_sequence = config.level.sequence if config.level else ()
        self._sequence_index = 0  # index of the last fruit taken from the fruit sequence
        self._unpocketed_tier: int | None = None  # if set, the held fruit came from the pocket
        self.pocket_tier: int | None = None
        for move in moves:
            self.apply_move(move.type)

    @property
    def current_tier(self) -> int:
        return self.peek_tier(0) if self._unpocketed_tier is None else self._unpocketed_tier

    @property
    def upcoming_tiers(self) -> tuple[int, ...]:
        return tuple(self.peek_tier(1 + offset) for offset in range(self._drop_parameters.preview_count))

    def apply_move(self, move_type: MoveType) -> None:
        if move_type is MoveType.SWAP:
            self.pocket_tier, self._unpocketed_tier = self.current_tier, self.pocket_tier
            self._sequence_index += self._unpocketed_tier is None
        elif move_type is MoveType.DROP:
            self._unpocketed_tier = None
            self._sequence_index += 1

    def peek_tier(self, offset: int) -> int:
        """Return the tier `offset` positions after the last fruit taken from the fruit sequence."""
        index = self._sequence_index + offset
        if self._fixed_sequence:
            return self._fixed_sequence[index % len(self._fixed_sequence)]
        return get_tier_at_index(self._seed, index, self._drop_parameters.tier_count)
