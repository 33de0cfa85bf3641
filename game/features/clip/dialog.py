"""The clip dialog: it analyses the displayed game, has the page encode a clip, and offers the result."""

from enum import StrEnum

from game.audio.instruments import Note
from game.features.clip.encoder import FRAME_RATE, ClipDescription, ClipEncoder, ClipOutcome
from game.features.clip.job import ClipJob
from game.features.clip.moments import find_best_index
from game.features.clip.plan import plan_moment, plan_time_lapse
from game.features.clip.slider import render_slider
from game.features.clip.source import ClipSource, analyze_activity
from game.features.clip.texts import describe_title, format_clip_link, format_file_stem
from game.tasks import Steps, Task
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Activity
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.result_text import format_scores
from game.ui.user_interface import UserInterface

_SLIDER_DEBOUNCE_MS = 400
_PROGRESS_STEP_PERCENT = 4  # each repaint of the page competes with the encoder


class ClipKind(StrEnum):
    MOMENT = "moment"
    TIME_LAPSE = "time_lapse"


class _Status(StrEnum):
    """Each value is the key of its message."""

    FINDING = "clip.finding"
    MAKING = "clip.making"
    READY = "clip.ready"
    READY_SILENT = "clip.ready_silent"
    SAVED = "clip.saved"
    UNSUPPORTED = "clip.unsupported"
    FAILED = "clip.failed"


_STATUS_BY_OUTCOME: dict[ClipOutcome, _Status] = {
    "ready": _Status.READY,
    "ready_silent": _Status.READY_SILENT,
    "saved": _Status.SAVED,
    "unsupported": _Status.UNSUPPORTED,
    "failed": _Status.FAILED,
    "context_lost": _Status.FAILED,
}


class ClipDialog(Dialog):
    """It implements `ClipProducer`."""

    def __init__(self, ui: UserInterface) -> None:
        super().__init__("clip")
        self._ui = ui
        self._encoder = ClipEncoder(ui, self)
        self._activity: Activity | None = None  # None while the dialog is closed
        self._analysis: Task | None = None
        self._source: ClipSource | None = None  # None until `_analysis` is complete
        self._job: ClipJob | None = None
        self._status = _Status.FINDING
        self._kind = ClipKind.MOMENT
        self._moment_index = 0
        self._is_start_pending = self._can_share = False

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-clip-kind", self._select_kind, ClipKind)
        actions.add_handler("move-clip", self._move_moment, int)
        actions.add_handler("start-clip", self._start_if_pending)
        actions.add_handler("share-clip", self._share_clip)
        actions.add_handler("save-clip", self._encoder.save_clip)

    def reset_state(self) -> None:
        self._stop_work()
        self._activity = activity = self._ui.session.activity
        self._status, self._kind = _Status.FINDING, ClipKind.MOMENT
        self._ui.canvas.set_capturing(is_capturing=True)
        self._show_progress(0)
        self._analysis = self._ui.session.tasks.start_task(self._analyze_and_start(activity))

    def stop_if_left(self) -> None:
        """Stop and close, if the dialog has been closed or covered, or another activity is displayed."""
        session = self._ui.session
        if self._activity and (session.dialogs.top is not self or session.activity is not self._activity):
            self._stop_work()
            session.dialogs.close_dialog(self)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        status, source = self._status, self._source
        is_working = status in (_Status.FINDING, _Status.MAKING)
        has_failed = status in (_Status.UNSUPPORTED, _Status.FAILED)
        is_ready = not (is_working or has_failed)
        is_movable = source is not None and len(source.moments) > 1 and self._kind is ClipKind.MOMENT
        for element_id, is_visible in (
            ("clip-kinds", not has_failed),
            ("clip-stage", not has_failed),
            ("clip-working", is_working),
            ("clip-video", is_ready),
            ("clip-seek", is_movable and not has_failed),
            ("clip-cancel", is_working),
            ("clip-share", is_ready and self._can_share),
            ("clip-save", is_ready),
            ("clip-picture", has_failed),
        ):
            dom.set_visible(element_id, is_visible=is_visible)
        dom.set_attribute("clip", "data-kind", self._kind)
        dom.set_attribute("clip", "data-finding", status is _Status.FINDING)
        for kind in ClipKind:
            dom.set_aria_flag(f"clip-kind-{kind}", "aria-pressed", kind is self._kind)
        dom.set_attribute("clip-save", "class", "" if self._can_share else "primary")
        seconds = round(self._job.frame_count / FRAME_RATE) if self._job and status is _Status.READY else 0
        dom.set_text("clip-status", localize_text(status, seconds=seconds))
        if source:
            dom.render_component(render_slider, source, self._moment_index)

    def draw_next_frame(self, width_pixels: int) -> Content | None:
        if (job := self._job) is None:  # the dialog was closed by input that arrived with this request
            return None
        scene = job.advance_frame(self._ui.get_time_ms)
        self._show_progress(job.progress)
        if scene is None:
            return None
        self._ui.canvas.draw_capture_frame(scene, width_pixels)
        return format_scores(scene.game.scores)

    def list_notes(self) -> tuple[list[Note], list[Note]]:
        if not (playback := self._job and self._job.playback):
            return [], []
        return playback.soundtrack.music_notes, playback.soundtrack.effect_notes

    def handle_outcome(self, outcome: ClipOutcome, *, can_share: bool) -> None:
        self._status, self._can_share = _STATUS_BY_OUTCOME[outcome], can_share

    def _analyze_and_start(self, activity: Activity) -> Steps[None]:
        if source := (yield from analyze_activity(activity, self._show_progress)):
            self._source = source._replace(
                recording=self._ui.share_dialog.apply_player_name(source.recording)
            )
            self._moment_index = find_best_index(source.moments)
            self._start_job()
        else:
            self._status = _Status.FAILED

    def _select_kind(self, kind: ClipKind) -> None:
        if kind is not self._kind:
            self._kind = kind
            self._start_job()

    def _move_moment(self, moment_index: int) -> None:
        if self._source and moment_index in range(len(self._source.moments)):
            self._moment_index, self._status, self._is_start_pending = moment_index, _Status.MAKING, True
            self._encoder.discard_clip()
            self._show_progress(0)
            self._ui.dom.schedule_action(_SLIDER_DEBOUNCE_MS, "start-clip")

    def _start_if_pending(self) -> None:
        if self._is_start_pending:
            self._start_job()

    def _start_job(self) -> None:
        if (source := self._source) is None:  # the analysis starts it
            return
        drop_index, schedule = self._get_drop_index(source), source.schedule
        plan = plan_time_lapse(schedule) if drop_index is None else plan_moment(schedule, drop_index)
        self._job = job = ClipJob(source, plan, self._ui.session.activity.player.scene, self._job)
        self._status, self._is_start_pending = _Status.MAKING, False
        self._show_progress(0)
        self._encoder.start_encoding(
            ClipDescription(
                format_file_stem(source.recording, drop_index),
                job.frame_count,
                describe_title(source.record, source.recording),
                is_preview_muted=not self._ui.preferences.settings.sound,
            )
        )

    def _stop_work(self) -> None:
        if self._analysis:
            self._analysis.cancel()
            self._encoder.discard_clip()
        self._activity = self._analysis = self._source = self._job = None
        self._is_start_pending = False
        self._ui.canvas.set_capturing(is_capturing=False)

    def _share_clip(self) -> None:
        if source := self._source:
            drop_index = self._get_drop_index(source)
            link = format_clip_link(source.recording, self._ui.share_dialog.base_url, drop_index)
            self._encoder.share_clip(
                localize_text("share.unchecked" if drop_index is None else "clip.message"), link
            )

    def _get_drop_index(self, source: ClipSource) -> int | None:
        """Return the number of drops before the selected moment, or None for a time-lapse."""
        return source.moments[self._moment_index].drop_index if self._kind is ClipKind.MOMENT else None

    def _show_progress(self, fraction: float) -> None:
        percent = min(100, int(100 * fraction) // _PROGRESS_STEP_PERCENT * _PROGRESS_STEP_PERCENT)
        self._ui.dom.set_attribute("clip-progress", "value", str(percent))
        self._ui.dom.set_style_property("clip-working", "--percent", percent)
