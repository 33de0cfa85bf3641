"""Handles the host's messages, steps the game, and schedules the page's renders.

Data goes one way. A message or a tick changes state, `_update_state` applies the consequences, and
`render_page` displays the result. An action or a page message causes both at once. Aiming causes neither.
A game's events cause a render at most once in _RENDER_INTERVAL_TICKS.
"""

from collections.abc import Callable
from datetime import date
from typing import assert_never

from game.app.crash_recovery import quarantine_crashing_saves
from game.app.messages import (
    ActionRequested,
    ArrowButtonEvent,
    DeviceChanged,
    FeatureDownloaded,
    FeatureRequest,
    FileRead,
    FileSelected,
    GamepadDisconnected,
    GpuChanged,
    InputMessage,
    Message,
    PageMessage,
    PassiveMessage,
    RedrawRequested,
    StageRequested,
    Started,
    UrlChanged,
    ViewInfo,
    WindowFocused,
)
from game.app.presenter import GamePresenter
from game.app.test_api import describe_state, stage_pile
from game.app.viewport import Viewport
from game.progress.daily_tries import read_streak
from game.rendering.renderer import CanvasRenderer
from game.rendering.themes import THEMES, Theme
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import ClockChanged, DangerChanged, FruitMerged, GameEnded
from game.simulation.fixed_timestep import MAX_CATCH_UP_TICKS, FixedTimestep
from game.storage.backend import KeyValueStore
from game.storage.snapshot_schema import parse_level
from game.tasks import TaskQueue
from game.ui.action_dispatcher import ActionName
from game.ui.activities.base import Screen
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.input.gamepad import GamepadState
from game.ui.input.keyboard import KeyEvent
from game.ui.input.pointer import convert_to_bowl_coordinates
from game.ui.navigation.date_rollover import DATE_CHECK_INTERVAL_MS
from game.ui.pointer_event import PointerEvent
from game.ui.urls import has_test_parameter
from game.ui.user_interface import UserInterface

_RENDER_INTERVAL_TICKS = 6  # a new score costs the page half a frame, so close merges share one render
# The time for tasks in one frame: during play, during an animation that takes no input, and otherwise.
_PLAY_TASK_BUDGET_MS, _PLAYBACK_TASK_BUDGET_MS, _IDLE_TASK_BUDGET_MS = 6, 11, 24
# The actions of a crash trial, each with enough frames for a pile to come to rest, or for a fruit to land.
_TRIAL_STEPS: tuple[tuple[ActionName, int], ...] = (("close", 120), ("drop", 15))


class App:
    _start_message: Started
    _view: ViewInfo
    presenter: GamePresenter

    def __init__(
        self,
        store: KeyValueStore,
        renderer: CanvasRenderer,
        get_today: Callable[[], date],
        get_time_ms: Callable[[], float],
    ) -> None:
        """The first message must be `Started`, and only `FeatureDownloaded` may precede its success."""
        self.dom = DomCommandBuffer()
        self.needs_frame = False
        self._get_time_ms = get_time_ms
        self._needs_update = self._needs_render = False
        self._render_delay_ticks = 0
        self._is_date_relevant = False
        self._is_unattended = False  # the window has lost the focus, and nothing has been pressed since
        self._timestep = FixedTimestep()
        self._viewport = Viewport(renderer, self.dom)
        self.ui = UserInterface(
            store,
            self.dom,
            self._viewport,
            get_today,
            get_time_ms,
            self._request_update,
            self._request_render,
        )
        self.session = self.ui.session

    def handle_message(self, message: Message) -> None:
        if self._is_date_relevant and self.ui.date_rollover.apply_date_change():
            self._request_update()
            self._apply_changes()
        match message:
            case PointerEvent() | KeyEvent() | ArrowButtonEvent() | GamepadState():
                self._handle_input(message)
            case "state" | "bar" | "blink":
                self._handle_passive_message(message)
                return
            case FeatureRequest(request_name, arguments):
                self.dom.send_reply(self.ui.features.request_handlers[request_name](*arguments))
                if not self._needs_update:
                    return
            case ActionRequested("drop") if self._offer_screen_button(is_down=True):
                pass
            case ActionRequested(name, arguments):
                self.ui.actions.dispatch_action(name, *arguments)
            case _:
                self._handle_page_message(message)
                self._request_update()
        if not self.session.is_uninitialized:
            self._apply_changes()

    def run_frame(self, time_ms: float) -> None:
        if self.session.is_uninitialized:
            return
        if self._has_tasks():
            self._run_tasks()
        scene, game_over, activity = self.presenter.scene, self.ui.game_over, self.session.activity
        presenter, timestep, viewport = self.presenter, self._timestep, self._viewport
        was_running = is_running = self._is_running()
        viewport.needs_redraw = viewport.needs_redraw or presenter.is_animating
        if tick_count := timestep.consume_due_ticks(time_ms):
            self._render_delay_ticks -= tick_count
            if game_over.remaining_ticks:
                game_over.advance_ticks(tick_count)
                game_over.render_count_up(activity)
                self._needs_update |= not game_over.remaining_ticks
            if is_running:
                self._advance_match(tick_count)
                is_running = self._is_running()
        for interpolator in presenter.interpolators:
            interpolator.set_lag(timestep.lag_ticks if is_running else 0)
        if timestep.elapsed_ticks:
            presenter.advance_animations(timestep.elapsed_ticks)
        if was_running:
            self._dispatch_events()
            viewport.needs_redraw |= not is_running
            viewport.invalidate_if_moved(scene)
            self._needs_update |= not is_running and activity.is_finished
        if presenter.player is not activity.player:  # a tick has started another game
            self._apply_changes()
        elif self._needs_update or self._needs_render:
            self._refresh_page()
        self.needs_frame = (
            viewport.finish_frame(self.presenter.scene)
            or presenter.is_animating
            or is_running
            or game_over.remaining_ticks > 0
            or self._needs_update
            or self._needs_render
            or self._has_tasks()
        )
        if not self.needs_frame:
            timestep.reset_time()

    def _advance_match(self, tick_count: int) -> None:
        activity = self.session.activity
        interpolators = self.presenter.interpolators if self._timestep.lag_ticks else ()
        was_computer_turn = activity.game.is_computer_turn
        for interpolator in interpolators:
            interpolator.begin_ticks(tick_count)
        activity.match.advance_ticks(tick_count)
        for interpolator in interpolators:
            interpolator.end_ticks()
        if was_computer_turn and not activity.game.is_computer_turn:
            self.ui.pointer.restore_aim(activity.game)

    def _handle_input(self, message: InputMessage) -> None:
        ui, session = self.ui, self.session
        if self._is_press(message):
            self._is_unattended = False
            if ui.game_over.handle_press(has_open_dialog=bool(session.dialogs.stack)):
                self._request_update()
        match message:
            case PointerEvent():
                self._handle_pointer(message)
            case KeyEvent():
                self.dom.send_reply(ui.keyboard.handle_event(message))
            case ArrowButtonEvent():
                if not self._offer_screen_button(is_down=message.is_down):
                    ui.aim.handle_direction(message.direction, is_down=message.is_down)
            case GamepadState():
                ui.gamepad.handle_state(message)

    def _handle_pointer(self, event: PointerEvent) -> None:
        session = self.session
        if raw_input := session.activity.raw_input:
            pointer = convert_to_bowl_coordinates(event, session.game.rules)
            if session.dialogs.stack:
                raw_input.observe_pointer(pointer)
            elif raw_input.handle_pointer(pointer):
                self._needs_update |= event.phase != "move"
                return
        self.ui.pointer.handle_event(event, session.activity.player, session.screen)

    def _offer_screen_button(self, *, is_down: bool) -> bool:
        """Return whether the activity has consumed an event of an on-screen arrow or the Drop button."""
        raw_input = self.session.raw_input
        is_consumed = raw_input is not None and raw_input.handle_screen_button(is_down=is_down)
        self._needs_update |= is_consumed
        return is_consumed

    def _is_press(self, message: InputMessage) -> bool:
        match message:
            case PointerEvent():
                return message.phase == "down"
            case KeyEvent():
                return message.is_down and not (message.is_repeat or message.has_control)
            case ArrowButtonEvent():
                return message.is_down
            case GamepadState():
                return self.ui.gamepad.has_new_press(message)

    def _pause_if_unattended_in_danger(self) -> None:
        session = self.session
        if self._is_unattended and session.screen == Screen.PLAYING and session.game.overflow_warnings:
            self._is_unattended = False
            session.pause_and_save()
            self._request_update()

    def _handle_passive_message(self, message: PassiveMessage) -> None:
        session = self.session
        if message == "state":
            streak_length = read_streak(session.store, session.get_today()).current_length
            base_url = self._start_message.share_base_url or self._start_message.page_url
            self.dom.send_reply(describe_state(self.ui, streak_length, base_url))
        elif message == "bar":
            self.ui.audio.play_next_bar(session.game, is_tense=session.activity.is_tense)
        elif self.presenter.advance_idle_animation():
            self._viewport.needs_redraw = True
            if not self.needs_frame:
                self._viewport.draw_scene(self.presenter.scene)

    def _handle_page_message(self, message: PageMessage) -> None:
        ui, session = self.ui, self.session
        match message:
            case Started():
                self._start_app(message)
            case UrlChanged(url):
                ui.router.open_url(url)
            case ViewInfo():
                self._view = message
            case DeviceChanged(changed_fields):
                ui.device.update_info(changed_fields)
            case WindowFocused(time_ms):
                ui.pointer.handle_focus(time_ms)
                self._is_unattended = False
            case GamepadDisconnected(gamepad_index):
                ui.gamepad.handle_disconnection(gamepad_index)
            case "blur":
                ui.aim.reset_input()
                if session.activity.raw_input:
                    session.activity.raw_input.reset_input()
                ui.pointer.handle_blur()
                self._is_unattended = True
                self._pause_if_unattended_in_danger()
            case "hidden":
                session.pause_and_save()
            case "storage":
                ui.storage_sync.sync_storage()
            case GpuChanged(is_available):
                self._viewport.set_gpu_available(is_available=is_available)
                if not is_available and session.game.needs_ticks:
                    session.pause_and_save()
            case FileSelected(byte_count):
                ui.import_export.handle_selected_file(byte_count)
            case FileRead(content):
                ui.import_export.import_file(content)
            case FeatureDownloaded(name, is_successful):
                ui.features.handle_download(name, is_successful=is_successful)
            case RedrawRequested(0):
                self._viewport.draw_scene(self.presenter.scene)
            case RedrawRequested(width_pixels):
                self._viewport.draw_share_picture(self.presenter.get_final_scene(), width_pixels)
            case StageRequested():
                self._stage_pile(message)
            case _:
                assert_never(message)

    def _start_app(self, message: Started) -> None:
        """If the URL needs a feature, only reply with its name. The page loads it, and sends this again."""
        ui = self.ui
        if feature_name := ui.router.find_missing_feature(message.url):
            self.dom.send_reply(feature_name)
            return
        self._start_message, self._view = message, message.view
        ui.is_test_page = has_test_parameter(message.url)
        ui.share_dialog.base_url = message.share_base_url
        ui.storage_sync.sync_storage()
        slots = (
            quarantine_crashing_saves(self.session.store, self._run_trial) if message.is_after_crash else []
        )
        ui.router.open_url(message.url)
        if slots:
            body = localize_text("aside.blamed", games=[localize_text(f"slot.{slot.name}") for slot in slots])
            self.session.dialogs.queue_prompt(
                PromptDialog(localize_text("aside"), body, DialogButton(localize_text("ok")))
            )
        ui.date_rollover.apply_date_change()
        self.presenter = GamePresenter(ui, has_touch_screen=message.view.has_touch_screen)

    def _run_trial(self, store: KeyValueStore, url: str) -> None:
        """Run a second App on `store` through all the code that a save can reach. Discard its commands."""
        app, time_ms = App(store, self._viewport.renderer, self.session.get_today, self._get_time_ms), 0.0
        app.handle_message(Started(url, "", "", self._view, is_after_crash=False))
        for action, frame_count in _TRIAL_STEPS:
            app.handle_message(ActionRequested(action, []))
            for _ in range(frame_count):
                time_ms += MAX_CATCH_UP_TICKS * 1000 / TICKS_PER_SECOND
                app.run_frame(time_ms)

    def _stage_pile(self, message: StageRequested) -> None:
        self.ui.router.selector.leave_replay()
        try:
            level = parse_level(
                self.session.game.rules, {"fruit": message.fruit_rows, "merging": message.is_merging_enabled}
            )
        except ValueError as error:
            self.dom.send_reply(str(error))
        else:
            stage_pile(self.session, level)

    def _is_running(self) -> bool:
        return not self.session.dialogs.stack and self.session.activity.match.is_running

    def _has_tasks(self) -> bool:
        return self._find_busy_queue() is not None

    def _find_busy_queue(self) -> TaskQueue | None:
        """Return the queue of the highest priority that has a task."""
        session = self.session
        queues = session.tasks, session.activity.tasks, session.background_tasks
        return next((queue for queue in queues if queue.is_busy), None)

    def _run_tasks(self) -> None:
        session = self.session
        is_animated = self._is_running() or self.ui.game_over.remaining_ticks > 0
        budget_ms = _PLAY_TASK_BUDGET_MS if session.activity.is_played_here else _PLAYBACK_TASK_BUDGET_MS
        deadline_ms = self._get_time_ms() + (budget_ms if is_animated else _IDLE_TASK_BUDGET_MS)
        tasks = self._find_busy_queue()
        if tasks and tasks.run_slices(lambda: self._get_time_ms() >= deadline_ms):
            self._request_update()
            self._apply_changes()
        elif self.presenter.scene.ghost_game or session.activity.match.is_suspended:
            # A task is stepping a displayed game, and discards its events.
            self._viewport.needs_redraw = self._needs_render = True

    def _request_update(self) -> None:
        self._needs_update = True

    def _request_render(self) -> None:
        self._needs_render, self._render_delay_ticks = True, 0

    def _apply_changes(self) -> None:
        """Bring the presenter, the page and the canvas up to date after a message or a finished task."""
        if self._needs_update:
            self.ui.date_rollover.apply_date_change()
        if self.session.dialogs.stack and self.session.activity.raw_input:
            self.session.activity.raw_input.reset_input()
        if self.presenter.player is not self.session.activity.player:
            self.presenter = GamePresenter(self.ui, has_touch_screen=self._view.has_touch_screen)
            self._request_update()
        self._dispatch_events()
        self._refresh_page()
        raw_input = self.session.raw_input
        self.presenter.scene.is_cancelling = self.ui.pointer.is_cancelling or bool(
            raw_input and raw_input.is_cancelling
        )
        self.presenter.reset_idle_timer()
        self._viewport.needs_redraw = self.needs_frame = True

    def _dispatch_events(self) -> None:
        player_slot, *other_slots = self.session.activity.match.player_slots
        for event in player_slot.drain_events():
            self.presenter.handle_event(event)
            self._needs_render = True
            self._viewport.needs_redraw |= not isinstance(event, ClockChanged)
            if isinstance(event, GameEnded):
                self._request_update()
            elif isinstance(event, DangerChanged):
                self._pause_if_unattended_in_danger()
            elif isinstance(event, FruitMerged):  # its frame is the slowest, so the render waits for the next
                self._render_delay_ticks = max(self._render_delay_ticks, 1)
        for slot in other_slots:
            for event in slot.drain_events():
                self.presenter.handle_opponent_event(event)
                self._needs_render = True
                self._viewport.needs_redraw |= not isinstance(event, ClockChanged)

    def _refresh_page(self) -> None:
        if self._needs_update:
            self._update_state()
        elif not self._needs_render or self._render_delay_ticks > 0:
            return
        self._needs_update = self._needs_render = False
        self._render_delay_ticks = _RENDER_INTERVAL_TICKS
        self.render_page()

    def _update_state(self) -> None:
        ui, presenter, settings = self.ui, self.presenter, self.ui.preferences.settings
        ui.update_state()
        self._is_date_relevant = ui.date_rollover.is_date_relevant
        if self._is_date_relevant:
            self.dom.schedule_action(DATE_CHECK_INTERVAL_MS, "check-date")
        theme = THEMES.get(settings.look, Theme())
        reduced_motion = (
            self._view.prefers_reduced_motion if settings.motion == "auto" else settings.motion == "reduced"
        )
        for scene in presenter.scenes:
            scene.bird.hat_name = theme.hat_name
            scene.shows_tier_numbers = settings.numbers
            scene.reduced_motion = reduced_motion
        is_dark = {"light": False, "dark": True}.get(settings.color_scheme, self._view.is_dark)
        self._viewport.configure_display(
            self._view._replace(is_dark=is_dark),
            presenter.scene,
            presenter.opponent,
            theme.glass_colours + theme.wood_colours,
        )

    def render_page(self) -> None:
        self.dom.set_attribute("root", "data-look", self.ui.preferences.settings.look)
        self._viewport.render_layout(self.presenter.scene)
        self.ui.render_page()
        self.dom.set_wake_lock(is_enabled=self.session.is_replay_playing)
