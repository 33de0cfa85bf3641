"""Replays a recording, and reports each position together with what the player went on to merge."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from game.ai.evaluator import Observation, observe_game
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.simulation.events import FruitMerged
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.simulation.snapshot import Snapshot

# The window of a drop ends when this many more drops have been completed and this many ticks have elapsed.
_WINDOW_DROP_COUNT = 3
_WINDOW_TICKS = 240


class RecordedMerge(NamedTuple):
    drop_index: int  # of the last drop before the merge
    tick: int
    tier: int
    points: int


class RecordedDrop(NamedTuple):
    drop_index: int
    # The state before the drop, without its moves: restoring those takes time in proportion to their number.
    snapshot: Snapshot
    move_count: int
    observation: Observation
    x: int = 0
    window_merges: tuple[RecordedMerge, ...] = ()  # the recording's merges in the window of this drop
    is_loss_in_window: bool = False

    def restore_game(self) -> Game:
        """Return the game before the drop. It simulates that drop exactly, but has the wrong next fruit."""
        game = Game(self.snapshot)
        game.current_tier = self.observation.held_tier
        game.move_log.drop_count = self.drop_index  # selects the jitter
        return game

    def list_merges(self, drop_count: int) -> list[RecordedMerge]:
        """Return the recording's merges during `drop_count` drops, starting with this one."""
        return [merge for merge in self.window_merges if merge.drop_index < self.drop_index + drop_count]


class DropReader:
    def __init__(self, recording: Recording) -> None:
        self._runner = ReplayRunner(recording)
        self._game = self._runner.game
        self._game.on_merge = self._record_merge
        self._pending_drops: deque[RecordedDrop] = deque()  # their windows are still open
        self._merges: list[RecordedMerge] = []  # since the first pending drop
        self.total_drop_count = self._runner.total_drop_count
        self.score_history: list[int] = []
        self.height_history: list[float] = []

    def read_drops(self) -> Iterator[RecordedDrop | None]:
        """Yield each drop once its window has ended, and None after each slice of the replay."""
        runner, game, pending_drops = self._runner, self._game, self._pending_drops
        runner.controller.drop_limit = 0
        while True:
            yield from runner.seek_to_limit()
            self.score_history.append(game.score)
            self.height_history.append(game.pile.top_y / game.rules.danger_line_y)
            is_finished = runner.player_slot.is_finished
            while pending_drops and (is_finished or self._has_window_ended(pending_drops[0])):
                yield self._complete_drop(pending_drops.popleft())
            if is_finished:
                return
            snapshot = game.create_snapshot()
            pending_drops.append(
                RecordedDrop(
                    game.drop_count, snapshot._replace(moves=()), len(snapshot.moves), observe_game(game)
                )
            )
            runner.controller.drop_limit += 1

    def get_position(self, drop: RecordedDrop) -> Snapshot:
        """Return the snapshot of `drop` with its moves."""
        return drop.snapshot._replace(moves=tuple(self._game.move_log.moves[: drop.move_count]))

    def _record_merge(self, event: FruitMerged) -> None:
        self._merges.append(
            RecordedMerge(self._game.drop_count - 1, self._game.tick, event.tier, event.points)
        )

    def _has_window_ended(self, drop: RecordedDrop) -> bool:
        game = self._game
        return (
            game.drop_count > drop.drop_index + _WINDOW_DROP_COUNT
            and game.tick >= drop.snapshot.tick + _WINDOW_TICKS
        )

    def _complete_drop(self, drop: RecordedDrop) -> RecordedDrop | None:
        """Return None if the game rejected the drop, which only an edited recording can cause."""
        game, moves = self._game, self._game.move_log.moves
        self._merges = [merge for merge in self._merges if merge.drop_index >= drop.drop_index]
        move = moves[drop.move_count] if drop.move_count < len(moves) else None
        if move is None or move != Move(drop.snapshot.tick, MoveType.DROP, move.x):
            return None
        is_loss = game.is_over and not game.is_time_up and moves[-1].type is not MoveType.FINISH
        return drop._replace(x=move.x, window_merges=tuple(self._merges), is_loss_in_window=is_loss)
