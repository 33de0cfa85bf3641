"""Finds the checkpoint that Rewind restores: the latest snapshot from which play can safely continue."""

from collections import deque
from collections.abc import Sequence

from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.simulation.game import Game
from game.simulation.snapshot import Snapshot, create_initial_snapshot
from game.tasks import Steps

MIN_REWIND_DROPS = 5
# Snapshots kept during play, one per drop. Of 20, one nearly always satisfies `_is_snapshot_safe`.
HISTORY_LENGTH = 20
_REPLAYED_HISTORY_LENGTH = 60
_SLICE_TICKS = 8
_AIM_STEP = 8


def find_checkpoint(history: Sequence[Snapshot], recording: Recording) -> Steps[Snapshot]:
    """Return the latest safe snapshot at least `MIN_REWIND_DROPS` drops before the end.

    `history` holds the state before each of the last drops. If none of those is safe, `recording` is
    simulated for a longer history. The initial snapshot is the fallback.
    """
    if checkpoint := (yield from _find_safe_snapshot(history)):
        return checkpoint
    runner = ReplayRunner(recording)
    replayed_history = runner.game.snapshot_history = deque(maxlen=_REPLAYED_HISTORY_LENGTH)
    if len(history) < runner.total_drop_count:
        yield from runner.seek_to_limit()
    return (yield from _find_safe_snapshot(replayed_history)) or create_initial_snapshot(recording.config)


def _find_safe_snapshot(history: Sequence[Snapshot]) -> Steps[Snapshot | None]:
    for snapshot in list(history)[-MIN_REWIND_DROPS::-1]:
        if (yield from _is_snapshot_safe(snapshot)):
            return snapshot
    return None


def _is_snapshot_safe(snapshot: Snapshot) -> Steps[bool]:
    """Return whether no fruit is above the line, and a drop at the lowest point settles with no warning."""
    if any(fruit.timers.above_ticks for fruit in snapshot.fruit):
        return False
    game = Game(snapshot)
    radius = game.rules.radii[game.current_tier]
    candidate_xs = game.geometry.list_aims(radius, _AIM_STEP)
    game.request_aim(min(candidate_xs, key=lambda x: game.pile.find_landing_y(x, radius)))
    game.request_drop()
    while not (game.is_at_rest or game.is_over or game.overflow_warnings):
        if game.tick % _SLICE_TICKS == 0:
            yield
        game.step()
    return game.is_at_rest
