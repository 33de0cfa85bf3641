"""Converts one game's events to sound, vibration and screen-reader announcements."""

from game.audio.sound_effects import get_event_notes, get_fanfare_notes
from game.progress.milestones import Milestone
from game.simulation.events import Event, FruitMerged, GameEnded, PileSettled
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.feedback.announcer import Announcer
from game.ui.feedback.audio_manager import AudioManager
from game.ui.feedback.haptics import get_vibration_pattern
from game.ui.i18n import localize_text
from game.ui.preferences import Preferences
from game.ui.result_text import describe_lead, get_ghost_label

_MIN_MERGE_INTERVAL_TICKS = 3


class FeedbackDispatcher:
    def __init__(
        self, activity: Activity, dom: DomCommandBuffer, audio: AudioManager, preferences: Preferences
    ) -> None:
        self._activity = activity
        self._dom = dom
        self._audio = audio
        self._preferences = preferences
        self._announcer = Announcer(activity.game, activity.record)
        self._last_merge_tick = -_MIN_MERGE_INTERVAL_TICKS

    def announce_start(self) -> None:
        if not self._activity.has_score:
            self._announce_position()
        elif self._activity.is_played_here and not self._activity.game.is_over:
            self._dom.announce_text(self._announcer.describe_held_fruit())

    def handle_event(self, event: Event) -> None:
        is_throttled = isinstance(event, FruitMerged) and self._should_skip_merge_feedback(event)
        if not is_throttled:
            self._audio.play_notes("effects", get_event_notes(event))
        if isinstance(event, GameEnded):
            self._audio.end_music()
        if not self._activity.is_played_here:  # a replay has sound only
            return
        if (
            self._preferences.settings.vibration
            and not is_throttled
            and (pattern := get_vibration_pattern(event))
        ):
            self._dom.vibrate_device(pattern)
        if not self._activity.has_score:
            if isinstance(event, PileSettled | GameEnded):
                self._announce_position()
        elif sentences := self._announcer.handle_event(event):
            if (race := self._activity.get_race_status()) and race.lead_points is not None:
                name = get_ghost_label(race.ghost_identity)
                sentences.append(localize_text("race.ghost_score", name=name, score=race.ghost_score))
                sentences.append(describe_lead(race.lead_points))
            self._dom.announce_text(sentences)

    def handle_milestone(self, milestone: Milestone) -> None:
        """Call after `handle_event` for the merge that reached `milestone`."""
        self._audio.play_notes("effects", get_fanfare_notes(milestone))

    def _announce_position(self) -> None:
        if sentences := self._activity.describe_position():
            self._dom.announce_text(sentences)

    def _should_skip_merge_feedback(self, merge: FruitMerged) -> bool:
        """Return whether to skip `merge`'s feedback. Close merges sound like one, and each note costs CPU."""
        tick = self._activity.game.tick
        if tick - self._last_merge_tick < _MIN_MERGE_INTERVAL_TICKS and not merge.is_first_watermelon:
            return True
        self._last_merge_tick = tick
        return False
