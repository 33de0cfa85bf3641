"""The production of one clip's frames, in slices of time."""

from collections.abc import Callable, Iterator

from game.features.clip.encoder import FRAME_RATE
from game.features.clip.plan import ClipPlan
from game.features.clip.playback import ClipPlayback, seek_to_position
from game.features.clip.source import ClipSource
from game.rendering.scene import Scene
from game.replay.runner import ReplayRunner
from game.rules.parameters import TICKS_PER_SECOND

_SLICE_MS = 10
_TICKS_PER_FRAME_COST = 80  # for the progress: simulating these takes about as long as encoding one frame


class ClipJob:
    def __init__(
        self, source: ClipSource, plan: ClipPlan, displayed_scene: Scene, previous_job: "ClipJob | None"
    ) -> None:
        """The clip copies the look of `displayed_scene`.

        It continues the simulation of `previous_job`, which has the same `source`, unless that is too far.
        """
        self.frame_count = plan.duration_ticks * FRAME_RATE // TICKS_PER_SECOND
        self.playback: ClipPlayback | None = None
        self._start_position = start = source.schedule.get_position(plan.start_time)
        runner = previous_job.runner if previous_job else None
        if not runner or runner.game.tick > start.tick or runner.game.drop_count > start.drop_count:
            runner = ReplayRunner(source.recording)
            runner.game.has_computer_opponent = source.record.ai_difficulty > 0
        self.runner: ReplayRunner = runner
        self._first_tick = runner.game.tick
        self._frame_steps = self._iter_frame_steps(source, plan, displayed_scene)

    @property
    def progress(self) -> float:
        seek_ticks = self._start_position.tick - self._first_tick
        done_ticks = min(seek_ticks, self.runner.game.tick - self._first_tick)
        done_ticks += _TICKS_PER_FRAME_COST * (self.playback.frame_index + 1 if self.playback else 0)
        return done_ticks / (seek_ticks + _TICKS_PER_FRAME_COST * self.frame_count)

    def advance_frame(self, get_time_ms: Callable[[], float]) -> Scene | None:
        """Return the scene of the next frame, or None if _SLICE_MS was not enough to reach it."""
        deadline_ms = get_time_ms() + _SLICE_MS
        while (scene := next(self._frame_steps)) is None and get_time_ms() < deadline_ms:
            pass
        return scene

    def _iter_frame_steps(
        self, source: ClipSource, plan: ClipPlan, displayed_scene: Scene
    ) -> Iterator[Scene | None]:
        yield from seek_to_position(self.runner, self._start_position)
        self.playback = playback = ClipPlayback(self.runner, source.schedule, plan, FRAME_RATE)
        scene = playback.scene
        scene.bird.hat_name = displayed_scene.bird.hat_name
        scene.shows_tier_numbers = displayed_scene.shows_tier_numbers
        scene.reduced_motion = displayed_scene.reduced_motion
        while True:
            yield from playback.advance_frame()
            yield scene
