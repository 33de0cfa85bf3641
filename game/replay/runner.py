"""Simulates a recording up to a drop limit, and collects its timeline and keyframes."""

from collections import deque
from math import ceil, inf

from game.replay.recording import Recording, ReplayController
from game.simulation.events import Event, FruitDropped, FruitMerged
from game.simulation.game import Game
from game.simulation.match import PlayerSlot
from game.simulation.snapshot import Snapshot
from game.tasks import Steps

MAX_KEYFRAME_COUNT = 300  # about 9 kB each; a game with more drops has a keyframe every nth drop
_SLICE_TICKS = 8


class ReplayTimeline:
    def __init__(self) -> None:
        self.score_history: list[int] = []  # the score immediately before each drop
        self.merge_history: list[tuple[int, int]] = []  # (resulting tier, drop count) for each merge
        self._score = 0

    def handle_event(self, event: Event) -> None:
        if isinstance(event, FruitDropped):
            self.score_history.append(self._score)
        elif isinstance(event, FruitMerged):
            self._score += event.points
            self.merge_history.append((event.tier + 1, len(self.score_history)))


class ReplayRunner:
    """Replays a recording forwards only, because a game restored from a snapshot diverges from it."""

    def __init__(self, recording: Recording, drop_limit: float = inf) -> None:
        self.recording = recording
        self.total_drop_count = recording.drop_count
        self.game = Game.from_config(recording.config)
        self.timeline = ReplayTimeline()
        self.controller = ReplayController(recording, drop_limit)
        self.player_slot = PlayerSlot(self.game, self.controller, self.timeline.handle_event)

    def seek_to_limit(self) -> Steps[None]:
        """Advance until the next drop would exceed `drop_limit`. Yield every `_SLICE_TICKS` ticks."""
        while self.player_slot.is_running:
            self._run_slice()
            yield

    def catch_up_drops(self) -> Steps[None]:
        """Advance until `game.drop_count` equals `drop_limit`. Yield every `_SLICE_TICKS` ticks."""
        while self.player_slot.is_running and self.game.drop_count < self.controller.drop_limit:
            self._run_slice()
            yield

    def index_keyframes(self, keyframes: dict[int, Snapshot]) -> Steps[None]:
        """Run `seek_to_limit`, storing the snapshot from before each drop in `keyframes[drop_index]`."""
        stride = ceil(self.total_drop_count / MAX_KEYFRAME_COUNT)
        snapshots = self.game.snapshot_history = deque()
        for _ in self.seek_to_limit():
            if snapshots and (drop_index := self.game.drop_count - 1) % stride == 0:
                keyframes[drop_index] = snapshots[-1]
            snapshots.clear()
            yield

    def _run_slice(self) -> None:
        self.player_slot.advance_ticks(_SLICE_TICKS)
        self.player_slot.drain_events()
