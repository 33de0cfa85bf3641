"""The replay of a match. Its seek bar counts player 0's drops through all rounds.

A background task simulates every round, which checks the claimed result and stores keyframes. A seek
displays the nearest earlier keyframe while its round is simulated up to the requested drop.
"""

from functools import partial
from math import ceil, inf

from game.features.versus.match_codec import decode_match, format_match_fragment
from game.features.versus.replay_runner import RecordedRound
from game.features.versus.round import RoundSnapshot
from game.features.versus.series import MatchRecording
from game.features.versus.sharing import create_share_message, describe_match_result
from game.features.versus.view import VersusViewActivity
from game.replay.frames import LinkError
from game.simulation.moves import MoveType
from game.tasks import Steps, Task
from game.ui.activities.base import Activity, Screen, SeekStatus
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_text
from game.ui.user_interface import UserInterface

_MAX_KEYFRAME_COUNT = 100
_ROUND_GAP_MS = 3000  # between two rounds, at normal speed


class MatchReplayActivity(VersusViewActivity):
    history_depth = 1
    round: RecordedRound

    def __init__(self, ui: UserInterface, recording: MatchRecording) -> None:
        self.recording = recording
        self.is_verified: bool | None = None  # None until the background task has a verdict
        first_round = RecordedRound(recording, 0)
        super().__init__(ui, first_round, first_round.controllers)
        self._fragment = format_match_fragment(recording)
        # The (round index, tick) of each value of the seek bar: just before each drop, and then the end.
        self._positions: list[tuple[int, float]] = [
            (index, move.tick)
            for index, finished in enumerate(recording.rounds)
            for move in finished.moves[0]
            if move.type is MoveType.DROP
        ]
        self._positions[:1] = [(0, 0)]
        self._positions.append((len(recording.rounds) - 1, inf))
        self._keyframes: dict[int, RoundSnapshot] = {}  # by index into `_positions`
        self._final_round: RecordedRound | None = None
        self._seek_task: Task | None = None
        self._seek_index: int | None = None
        self.tasks.start_task(self._verify_recording())

    @property
    def is_finished(self) -> bool:
        return self.round.is_over and self.round.round_index == len(self.recording.rounds) - 1

    @property
    def is_own_game(self) -> bool:
        return False

    def get_displayed_recording(self) -> MatchRecording:
        """Return the rounds that have finished at the displayed position."""
        round_count = self.round.round_index + self.round.is_over
        return self.recording._replace(rounds=self.recording.rounds[:round_count])

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        return Screen.REPLAY

    def get_url(self) -> str:
        return "#" + self._fragment

    def get_title(self) -> LocalizedText:
        return localize_text("title.replay", mode=localize_text("match.title"))

    def get_shared_fragment(self) -> tuple[str, LocalizedText]:
        if self.is_verified is False:
            return self._fragment, localize_text("share.unchecked")
        return self._fragment, create_share_message(self.recording)

    def get_seek_status(self) -> SeekStatus:
        return SeekStatus(
            drop_index=self._get_position_index(),
            total_drop_count=len(self._positions) - 1,
            is_seeking=self._seek_index is not None,
            can_race=False,
            allows_practice=False,
            allows_editing=False,
            is_position_playable=False,
            markers=(),
        )

    def describe_verdict(self) -> list[LocalizedText]:
        """A false claim is reported at once. A true one is withheld until the end, as is the result."""
        if self.is_verified is False:
            return [localize_text("replay.false")]
        if self.is_finished and self.is_verified:
            return [describe_match_result(self.recording), localize_text("replay.confirmed")]
        return []

    def seek_to_drop(self, drop_count: int) -> None:
        index = min(max(drop_count, 0), len(self._positions) - 1)
        if self._seek_task:
            self._seek_task.cancel()
        self.match.is_paused = True
        self._seek_task = self.tasks.start_task(self._run_to_position(index))

    def seek_by_drops(self, drop_offset: int) -> None:
        self.seek_to_drop(self._get_position_index() + drop_offset)

    def play_at_speed(self, speed: int) -> None:
        """A finished replay starts again."""
        if self._get_position_index() == len(self._positions) - 1 and (
            self.is_finished or self._seek_index is not None
        ):
            self.seek_to_drop(0)
        self.match.speed, self.match.is_paused = speed, False

    def handle_round_end(self) -> None:
        super().handle_round_end()
        self._ui.dom.schedule_action(_ROUND_GAP_MS // self.match.speed, "advance-match-replay")

    def show_next_round(self) -> None:
        if self.round.is_over and not self.is_finished and self._seek_index is None:
            self._display_round(RecordedRound(self.recording, self.round.round_index + 1))

    def _get_position_index(self) -> int:
        if self._seek_index is not None:
            return self._seek_index
        if self.is_finished:
            return len(self._positions) - 1
        earlier_drop_count = sum(index < self.round.round_index for index, _ in self._positions)
        return earlier_drop_count + self.game.drop_count

    def _display_round(self, recorded_round: RecordedRound) -> None:
        is_paused = self.match.is_paused
        self.show_round(recorded_round, recorded_round.controllers)
        self.match.is_paused = is_paused

    def _run_to_position(self, index: int) -> Steps[None]:
        round_index, tick = self._positions[index]
        is_exact = self._seek_index is None  # otherwise `round` may be a keyframe
        self._seek_index = index
        if tick == inf and self._final_round:
            target = self._final_round
        elif is_exact and self.round.round_index == round_index and self.round.tick <= tick:
            target = self.round
        else:
            target = RecordedRound(self.recording, round_index)
        earlier_indexes = [other for other in self._keyframes if other <= index]
        if earlier_indexes and not target.is_over:
            keyframe_index = max(earlier_indexes)
            keyframe_round_index, _ = self._positions[keyframe_index]
            if self._positions[keyframe_index] > (round_index, target.tick):
                keyframe = self._keyframes[keyframe_index]
                self._display_round(RecordedRound(self.recording, keyframe_round_index, keyframe))
        self.match.is_suspended = True
        yield from target.run_to_tick(tick)
        self._seek_index = None
        self._display_round(target)

    def _verify_recording(self) -> Steps[None]:
        stride = ceil(len(self._positions) / _MAX_KEYFRAME_COUNT)
        for round_index in range(len(self.recording.rounds)):
            recorded_round = RecordedRound(self.recording, round_index)
            for index in range(0, len(self._positions) - 1, stride):
                if self._positions[index][0] == round_index:
                    yield from recorded_round.run_to_tick(self._positions[index][1])
                    self._keyframes[index] = recorded_round.create_snapshot()
            yield from recorded_round.run_to_tick(inf)
            if not recorded_round.is_reproduced:
                self.is_verified = False
                return
        self.is_verified, self._final_round = True, recorded_round


def install_match_replay(ui: UserInterface) -> None:
    ui.features.route_handlers["match"] = partial(_open_match_link, ui)
    ui.actions.add_handler("advance-match-replay", partial(_advance_replay, ui))
    ui.feature_panels.append(_render_verdict)


def open_match_replay(ui: UserInterface, recording: MatchRecording) -> None:
    """Requires `recording.is_over`."""
    ui.session.save_game()
    ui.session.set_activity(MatchReplayActivity(ui, recording))


def _open_match_link(ui: UserInterface, code: str) -> None:
    try:
        recording = decode_match(code)
    except LinkError as error:
        ui.router.report_link_error(error, f"#match={code}")
    else:
        open_match_replay(ui, recording)


def _advance_replay(ui: UserInterface) -> None:
    if isinstance(activity := ui.session.activity, MatchReplayActivity):
        activity.show_next_round()


def _render_verdict(dom: DomCommandBuffer, activity: Activity) -> None:
    verdict = activity.describe_verdict() if isinstance(activity, MatchReplayActivity) else []
    dom.set_text("match-verdict", verdict or "")
