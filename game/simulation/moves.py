"""Moves, and the move sequence validation that is shared by live play, links and saves."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.rules.parameters import Rules

STONE_INTERVAL_TICKS = 10  # the minimum between two stones that fall into one bowl


class MoveType(StrEnum):
    DROP = "drop"
    # RESTORE rebuilds the physics world from a snapshot. That discards the engine's contact cache, so the
    # simulation diverges from an uninterrupted one. Two restores of one snapshot are bit-identical, so a
    # replay restores at the same ticks as the original game.
    RESTORE = "restore"
    SWAP = "swap"  # exchanges the held fruit with the pocket's contents
    STONE = "stone"  # an opponent's attack: a stone falls at x
    FINISH = "finish"  # the player ends the game in its current state


class Move(NamedTuple):
    tick: int
    type: MoveType
    x: int = 0  # used only by DROP and STONE


class MoveLog:
    def __init__(self, rules: Rules, moves: Iterable[Move] = ()) -> None:
        """Raise ValueError if `moves` is not a legal sequence under `rules`."""
        self._rules = rules
        self.moves: list[Move] = []
        self.drop_count = 0
        self.last_drop_tick = 0
        self.last_release_tick = 0  # of the last drop or stone
        self._min_stone_tick = 0
        self.cooldown_end_tick = 0  # first tick on which the next drop is legal
        self.can_swap = rules.has_pocket  # at most one swap is allowed per drop
        for move in moves:
            if not self.try_append(move):
                raise ValueError(self.describe_illegal_move(move))

    def is_legal(self, move: Move) -> bool:
        """Return whether `move` may follow the logged moves.

        These checks also bound the number of moves per tick, so a crafted link cannot stall a frame.
        """
        if self.moves:
            previous_move = self.moves[-1]
            if (
                move == previous_move
                or move.tick < previous_move.tick
                or previous_move.type is MoveType.FINISH
            ):
                return False
        if move.type is MoveType.SWAP:
            return self.can_swap
        is_x_valid = 0 <= move.x <= self._rules.width
        if move.type is MoveType.STONE:
            return (
                self._rules.stone_break_gap is not None and move.tick >= self._min_stone_tick and is_x_valid
            )
        return move.type is not MoveType.DROP or (move.tick >= self.cooldown_end_tick and is_x_valid)

    def describe_illegal_move(self, move: Move) -> str:
        """Return the error message for a `move` that `try_append` rejected."""
        previous_move = self.moves[-1] if self.moves else None
        return (
            f"moves[{len(self.moves)}] = {move!r} is invalid after {previous_move!r}; expected moves in tick "
            f"order with no duplicate, none after a finish, a swap only if can_swap ({self.can_swap}), a "
            f"stone only with a stone_break_gap and tick >= {self._min_stone_tick}, and a "
            f"drop only with tick >= {self.cooldown_end_tick} and x from 0 to {self._rules.width}"
        )

    def try_append(self, move: Move) -> bool:
        """Append `move` if it is legal, and return whether it was appended."""
        if not self.is_legal(move):
            return False
        if move.type is MoveType.DROP:
            self.drop_count += 1
            self.last_drop_tick, self.cooldown_end_tick = (
                move.tick,
                move.tick + self._rules.drop_parameters.cooldown_ticks,
            )
            self.last_release_tick = move.tick
            self.can_swap = self._rules.has_pocket
        elif move.type is MoveType.STONE:
            self.last_release_tick, self._min_stone_tick = move.tick, move.tick + STONE_INTERVAL_TICKS
        elif move.type is MoveType.SWAP:
            self.can_swap = False
        self.moves.append(move)
        return True


def is_move_prefix(earlier: Iterable[Move], later: Iterable[Move]) -> bool:
    """Return whether `later` starts with `earlier`. Restores are ignored, because each tab makes its own."""
    earlier_moves, later_moves = (
        [move for move in moves if move.type is not MoveType.RESTORE] for moves in (earlier, later)
    )
    return earlier_moves == later_moves[: len(earlier_moves)]
