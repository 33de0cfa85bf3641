"""One attempt at a puzzle: its drops, its status, and undo.

A fruit is released only when the pile is at rest, and the pile is restored before each drop. The outcome
therefore depends only on the x of each drop, whatever the timing and whatever has been undone.
"""

from collections.abc import Iterable
from enum import Enum, auto

from game.features.puzzles.objectives import is_objective_met
from game.features.puzzles.puzzle import Puzzle
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.simulation.snapshot import Snapshot
from game.tasks import Steps

_SLICE_TICKS = 4


class AttemptStatus(Enum):
    READY = auto()  # the next fruit can be dropped
    MOVING = auto()
    SOLVED = auto()
    OUT_OF_DROPS = auto()
    OVERFLOWED = auto()


class PuzzleAttempt:
    """The caller steps `game`, which `undo_drops` replaces."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.game = Game.from_config(puzzle.create_config())
        self._snapshots: list[Snapshot] = []  # the state before each drop

    @property
    def drop_xs(self) -> tuple[int, ...]:
        return tuple(move.x for move in self.game.move_log.moves if move.type is MoveType.DROP)

    @property
    def remaining_drop_count(self) -> int:
        return self.puzzle.drop_limit - self.game.drop_count

    def get_status(self) -> AttemptStatus:
        game = self.game
        if game.is_over:
            return AttemptStatus.OVERFLOWED
        if not game.is_at_rest:
            return AttemptStatus.MOVING
        if game.drop_count and is_objective_met(self.puzzle.objective, game):
            return AttemptStatus.SOLVED
        return AttemptStatus.READY if self.remaining_drop_count else AttemptStatus.OUT_OF_DROPS

    def drop_fruit(self, x: int) -> bool:
        """Drop the held fruit at `x`, from 0 to the bowl's width, and return True if the status is READY."""
        if self.get_status() is not AttemptStatus.READY:
            return False
        game = self.game
        game.set_aim(x)
        self._snapshots.append(game.create_snapshot())
        game.apply_move(Move(game.tick, MoveType.RESTORE))
        return game.apply_move(Move(game.tick, MoveType.DROP, x))

    def undo_drops(self, kept_drop_count: int) -> None:
        """Return to the position after `kept_drop_count` drops, if more have been made."""
        if 0 <= kept_drop_count < len(self._snapshots):
            self.game = Game(self._snapshots[kept_drop_count])
            del self._snapshots[kept_drop_count:]

    def simulate_drops(self, drop_xs: Iterable[int]) -> Steps[AttemptStatus]:
        """Make each drop and run it to rest, until the attempt ends. The game's events are discarded."""
        for x in drop_xs:
            if not self.drop_fruit(x):
                break
            while self.get_status() is AttemptStatus.MOVING:
                for _ in range(_SLICE_TICKS):
                    self.game.step()
                yield
            self.game.drain_events()
        return self.get_status()
