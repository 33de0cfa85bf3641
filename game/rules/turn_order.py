"""Turn orders: which player drops next, when a turn ends, and what an overflow costs."""

from typing import Protocol

from game.rules.parameters import TurnParameters


class TurnOrder(Protocol):
    is_rest_required: bool  # whether a turn lasts until the pile is at rest, not only for the cooldown
    forfeit_points: int  # awarded to the next player when the current player causes an overflow

    def get_player_index(self, turn_index: int) -> int:
        """Return the index of the player who makes the drop numbered `turn_index`, counting from 0."""


class SinglePlayerTurnOrder:
    """One player makes every drop, and unless `is_rest_required` may drop again when the cooldown ends."""

    forfeit_points = 0

    def __init__(self, *, is_rest_required: bool) -> None:
        self.is_rest_required = is_rest_required

    def get_player_index(self, turn_index: int) -> int:
        return 0


class AlternatingTurnOrder:
    """Two players alternate. A turn lasts until the pile is at rest, so each merge belongs to one player."""

    is_rest_required = True

    def __init__(self, parameters: TurnParameters, first_player_index: int) -> None:
        self.forfeit_points = parameters.forfeit_points
        self._first_player_index = first_player_index

    def get_player_index(self, turn_index: int) -> int:
        return (self._first_player_index + turn_index) % 2
