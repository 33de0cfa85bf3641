"""The game that clips are made from: its verified recording, its schedule and its moments."""

from collections.abc import Callable
from typing import NamedTuple

from game.features.clip.moments import Moment, list_moments
from game.features.clip.schedule import PlaybackSchedule
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.rules.game_record import GameRecord
from game.tasks import Steps
from game.ui.activities.base import Activity


class ClipSource(NamedTuple):
    record: GameRecord
    recording: Recording
    schedule: PlaybackSchedule
    moments: list[Moment]


def analyze_activity(
    activity: Activity, report_progress: Callable[[float], None]
) -> Steps[ClipSource | None]:
    """Return None if the moves of `activity` do not give a finished game with at least one drop.

    The game is simulated only if `activity` has no timeline of its own.
    """
    timeline, recording = activity.get_timeline(), activity.get_recording()
    drop_count = recording.drop_count if recording else 0
    while timeline and drop_count and activity.tasks.is_busy:
        report_progress(len(timeline.score_history) / drop_count)
        activity.tasks.run_slices(lambda: True)
        yield
    recording = activity.get_recording()
    if recording is None or not (drop_count := recording.drop_count):
        return None
    if timeline is None:
        runner = ReplayRunner(recording)
        timeline = runner.timeline
        for _ in runner.seek_to_limit():
            report_progress(runner.game.drop_count / drop_count)
            yield
    schedule = PlaybackSchedule(recording)
    return ClipSource(
        activity.record, recording, schedule, list_moments(timeline.merge_history, schedule.drop_times)
    )
