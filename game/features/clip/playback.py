"""Steps a replay and a scene of its own through a `ClipPlan`, one frame of the clip at a time."""

from game.audio.sound_effects import get_event_notes, get_fanfare_notes
from game.features.clip.plan import ClipPlan
from game.features.clip.schedule import PlaybackSchedule, Position
from game.features.clip.soundtrack import Soundtrack
from game.progress.milestones import MilestoneDetector
from game.rendering.scene import Scene
from game.replay.runner import ReplayRunner
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import Event, FruitMerged, GameEnded
from game.tasks import Steps

_SLICE_TICKS = 8
_MAX_SPEED_WITH_ALL_EFFECTS = 3
# Above that speed, a merge within this time of the last has effects only if it is a much bigger one.
_TIME_LAPSE_MERGE_INTERVAL_SECONDS = 0.3
_TIME_LAPSE_MILESTONE_INTERVAL_SECONDS = 2.5
_TIME_LAPSE_AIM_WEIGHT = 0.12  # the fraction of the distance to the aim that the bird covers in a frame
_BIRD_SETTLE_TICKS = 20


class ClipPlayback:
    """Create it once `seek_to_position` has brought `runner` to the start of `plan`."""

    def __init__(
        self, runner: ReplayRunner, schedule: PlaybackSchedule, plan: ClipPlan, frame_rate: int
    ) -> None:
        self.game = game = runner.game
        self.frame_index = -1  # of the frame that `scene` displays
        self.frame_count = plan.duration_ticks * frame_rate // TICKS_PER_SECOND
        self.soundtrack = Soundtrack()
        self._runner, self._schedule, self._plan, self._frame_rate = runner, schedule, plan, frame_rate
        self._is_thinned = plan.speed > _MAX_SPEED_WITH_ALL_EFFECTS
        self._milestones = MilestoneDetector(game, 0, ())
        self._last_merge = -1.0, 0  # the time and the tier of the last one that had effects
        self._next_milestone_seconds = 0.0
        self._aim_x = self._get_aim_x(schedule.get_position(plan.start_time))
        game.set_aim(self._aim_x)
        self.scene = Scene(game)
        self.scene.has_fruit_to_drop = self.scene.score_popup.shows_points = not self._is_thinned
        for _ in range(_BIRD_SETTLE_TICKS):  # so that the first frame, which is the thumbnail, has the bird
            self.scene.advance_ticks(1)

    @property
    def _time_seconds(self) -> float:
        return self.frame_index / self._frame_rate

    def advance_frame(self) -> Steps[None]:
        game, plan, frame_ticks = self.game, self._plan, TICKS_PER_SECOND / self._frame_rate
        self.frame_index += 1
        position = self._schedule.get_position(plan.start_time + self.frame_index * frame_ticks * plan.speed)
        while _advance_slice(self._runner, position):
            for event in game.drain_events():
                self._handle_event(event)
            if game.tick < position.tick:
                yield
        aim_offset = game.geometry.get_aim_offset(self._aim_x, self._get_aim_x(position))
        aim_weight = _TIME_LAPSE_AIM_WEIGHT if self._is_thinned else 1
        self._aim_x = game.geometry.normalize_aim(self._aim_x + aim_weight * aim_offset)
        game.set_aim(self._aim_x)
        self.scene.advance_ticks(frame_ticks)
        self.soundtrack.extend_music(game, self._time_seconds)

    def _get_aim_x(self, position: Position) -> float:
        drop_xs, drop_count = self._schedule.drop_xs, position.drop_count
        start_x = drop_xs[drop_count - 1] if drop_count else self.game.rules.width / 2
        if drop_count == len(drop_xs):
            return start_x
        return start_x + position.aim_fraction * self.game.geometry.get_aim_offset(
            start_x, drop_xs[drop_count]
        )

    def _handle_event(self, event: Event) -> None:
        if isinstance(event, FruitMerged):
            self._handle_merge(event)
        elif isinstance(event, GameEnded):
            self.soundtrack.end_music(self._time_seconds)
            self._present_event(event)
        elif not self._is_thinned:
            self._present_event(event)

    def _handle_merge(self, merge: FruitMerged) -> None:
        time_seconds, (last_seconds, last_tier) = self._time_seconds, self._last_merge
        if not self._is_thinned:
            self.scene.handle_event(merge)
            if time_seconds > last_seconds:  # merges in one frame sound like one
                self.soundtrack.add_effect(get_event_notes(merge), time_seconds)
            self._last_merge = time_seconds, merge.tier
        elif time_seconds - last_seconds >= _TIME_LAPSE_MERGE_INTERVAL_SECONDS or (
            merge.tier > last_tier + 2 and time_seconds > last_seconds
        ):
            self._present_event(merge._replace(chain_length=1))
            self._last_merge = time_seconds, merge.tier
        for milestone in self._milestones.detect_milestones(merge):
            if time_seconds >= self._next_milestone_seconds:
                self.scene.handle_milestone(milestone, merge)
                self.soundtrack.add_effect(get_fanfare_notes(milestone), time_seconds)
                self._next_milestone_seconds = (
                    time_seconds + self._is_thinned * _TIME_LAPSE_MILESTONE_INTERVAL_SECONDS
                )

    def _present_event(self, event: Event) -> None:
        self.scene.handle_event(event)
        self.soundtrack.add_effect(get_event_notes(event), self._time_seconds)


def seek_to_position(runner: ReplayRunner, position: Position) -> Steps[None]:
    """Simulate up to `position`, which must not be behind `runner`, and discard the events."""
    while _advance_slice(runner, position):
        runner.game.drain_events()
        yield


def _advance_slice(runner: ReplayRunner, position: Position) -> bool:
    """Advance toward `position` by at most _SLICE_TICKS. Return False if `runner` was already there."""
    runner.controller.drop_limit = position.drop_count
    tick_count = min(_SLICE_TICKS, position.tick - runner.game.tick)
    if tick_count <= 0 or not runner.player_slot.is_running:
        return False
    runner.player_slot.advance_ticks(tick_count)
    return True
