"""Creates and connects the components of the interface, and renders the page from their state."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from game.progress.legacy_sync import LegacySync
from game.progress.warm_up import simulate_first_drop
from game.storage.backend import KeyValueStore
from game.storage.record_store import RecordStore
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Activity, Screen
from game.ui.canvas import CaptureCanvas
from game.ui.device_monitor import DeviceMonitor
from game.ui.dialog_stack import Dialog
from game.ui.dialogs.album import AlbumDialog
from game.ui.dialogs.album_notifier import AlbumNotifier
from game.ui.dialogs.calendar import CalendarDialog
from game.ui.dialogs.data import DataDialog
from game.ui.dialogs.duel_setup import DuelSetupDialog
from game.ui.dialogs.import_export import ImportExportSection
from game.ui.dialogs.leaderboard import LeaderboardTab
from game.ui.dialogs.menu import MenuDialog, VariantsDialog
from game.ui.dialogs.open_link import OpenLinkDialog
from game.ui.dialogs.set_aside import SetAsideSection
from game.ui.dialogs.settings import SettingsDialog
from game.ui.dialogs.share import ShareDialog
from game.ui.dom import DomCommandBuffer
from game.ui.feature_loader import FeatureLoader, FeatureName
from game.ui.feedback.audio_manager import AudioManager
from game.ui.hud.arcade_panel import render_arcade_panel
from game.ui.hud.banner import Banner
from game.ui.hud.clock import render_clock
from game.ui.hud.daily_panel import render_daily_panel
from game.ui.hud.duel_panel import render_duel_panel
from game.ui.hud.game_over_sequence import GameOverSequence
from game.ui.hud.mode_introduction import render_mode_introduction
from game.ui.hud.race_panel import render_race_panel
from game.ui.hud.scoreboard import render_scoreboard
from game.ui.hud.seek_bar import render_seek_bar
from game.ui.i18n import localize_text
from game.ui.input.aim_arbiter import AimArbiter
from game.ui.input.double_press import DoublePressDetector
from game.ui.input.duel_devices import DuelDevices
from game.ui.input.gamepad import GamepadHandler
from game.ui.input.human_controller import HumanController
from game.ui.input.keyboard import KeyboardHandler
from game.ui.input.player_devices import PlayerDevices
from game.ui.input.pointer import PointerHandler
from game.ui.navigation.date_rollover import DateRollover
from game.ui.navigation.new_game import NewGameHandler
from game.ui.navigation.practice_launcher import PracticeLauncher
from game.ui.navigation.router import Router
from game.ui.navigation.tab_sync import TabSync
from game.ui.player_context import PlayerContext
from game.ui.preferences import Preferences
from game.ui.rival_tracker import RivalTracker
from game.ui.session import Session
from game.ui.status_messages import StatusMessages
from game.ui.storage_sync import StorageSync
from game.ui.urls import FeatureRoute

_FEATURE_BY_DIALOG_ID: dict[str, FeatureName] = {
    "clip": "clip",
    "help": "help",
    "puzzles": "puzzles",
    "rivals": "rivals",
    "versus": "versus",
}


class UserInterface:
    def __init__(
        self,
        backend: KeyValueStore,
        dom: DomCommandBuffer,
        canvas: CaptureCanvas,
        get_today: Callable[[], date],
        get_time_ms: Callable[[], float],
        request_update: Callable[[], None],
        request_render: Callable[[], None],
    ) -> None:
        """`request_render` must schedule `render_page`, and `request_update` `update_state` before it."""
        self.dom = dom
        self.canvas = canvas
        self.get_time_ms = get_time_ms
        self.is_test_page = False  # whether the page's address has the parameter `test`
        self._request_update = request_update
        self.actions = ActionDispatcher(request_update)
        self.messages = StatusMessages(dom, request_render)
        self.banner = Banner(request_render)
        self.game_over = GameOverSequence(dom)

        store = RecordStore(backend, lambda key: self.messages.show_toast(localize_text(key)))
        controller = HumanController()
        self.session = session = Session(store, controller, get_today)
        self.preferences = Preferences(store)
        self.storage_sync = StorageSync(LegacySync(store, get_today), self.preferences, session.tasks)
        self.audio = AudioManager(dom, self.preferences)

        self.features = FeatureLoader(session, dom, lambda package: package.install_feature(self))
        # Each render calls these with the displayed activity. A feature adds its own.
        self.feature_panels: list[Callable[[DomCommandBuffer, Activity], None]] = []
        self.feature_updates: list[Callable[[], None]] = []  # `update_state` calls these
        self._dialog_by_id: dict[str, Dialog] = {}

        self.rivals = RivalTracker(session, request_update)
        self.router = router = Router(session, dom, self.features, self.rivals)
        self.date_rollover = DateRollover(session, router.daily_launcher)
        self._tab_sync = TabSync(session, router.launcher, router.selector)
        self._new_game = NewGameHandler(session, router.launcher, router.daily_launcher)
        self._practice = PracticeLauncher(session, router.launcher)

        self.pointer = self._create_pointer_handler(controller, self.actions)
        self.aim = AimArbiter(session, controller, self.pointer)
        double_presses = DoublePressDetector(session, get_time_ms)
        self.keyboard = KeyboardHandler(session, self.aim, self.actions, double_presses)
        self.gamepad = GamepadHandler(session, self.aim, self.actions, dom, double_presses)
        self._duel_devices = DuelDevices(session, self.aim, self.actions)

        self.import_export = ImportExportSection(
            session, dom, self.storage_sync, router.selector, self.rivals
        )
        self.share_dialog = ShareDialog(session, dom, self.preferences)
        self.device = DeviceMonitor(
            session, dom, self.banner, partial(self.actions.dispatch_action, "open", "data")
        )
        album = AlbumDialog(session, self.preferences, LeaderboardTab(session, router))
        self.album_notifier = AlbumNotifier(session, dom, self.banner, album)
        self._register_dialogs(album)
        self._register_actions()

    def add_dialog(self, dialog: Dialog) -> None:
        """Let the action `open` open `dialog` by its element's id."""
        self._dialog_by_id[dialog.element_id] = dialog

    def create_player_devices(
        self,
        get_players: Callable[[], Sequence[PlayerContext]],
        can_drop: Callable[[], bool] = lambda: True,
        on_change: Callable[[], None] = lambda: None,
    ) -> PlayerDevices:
        """Return the `raw_input` for two people with a bowl each.

        Drops are ignored unless both have joined and `can_drop` returns True. `on_change` is called after a
        player joins, and after a disconnection makes `is_ready` false.
        """
        return PlayerDevices(self.session, self._create_pointer_handler, get_players, can_drop, on_change)

    def update_state(self) -> None:
        """Apply what follows from the last change and from other tabs. It can open or close a prompt."""
        self._tab_sync.check_for_conflicts()
        self.rivals.handle_finished_game(self.preferences.settings.player_name)
        self._duel_devices.attach_to_activity(self.session.activity)
        for update_feature in self.feature_updates:
            update_feature()
        if self.session.screen != Screen.PLAYING:
            self.aim.reset_input()

    def render_page(self) -> None:
        """Send the DOM commands that make the page display the current state, which this does not change."""
        dom, session, settings = self.dom, self.session, self.preferences.settings
        activity, dialogs = session.activity, session.dialogs.stack
        url = next((dialog.url for dialog in dialogs if dialog.url), None) or activity.get_url()
        dom.set_language(settings.language)
        dom.set_color_scheme(settings.color_scheme)
        dom.set_history(url, activity.history_depth + len(dialogs))
        dom.set_attribute("app", "data-screen", session.screen)
        dom.set_attribute("app", "data-activity", activity.layout_name)
        dom.set_attribute("app", "data-buttons", "shown" if settings.buttons else "hidden")
        dom.set_attribute("app", "data-downloading", self.features.is_loading)
        dom.set_attribute("app", "data-numbers", settings.numbers)
        self.audio.render_audio_state(
            is_paused=bool(dialogs) or activity.match.is_paused, is_finished=activity.is_finished
        )
        render_scoreboard(dom, activity)
        render_clock(dom, activity)
        render_daily_panel(dom, activity)
        render_mode_introduction(dom, activity)
        render_arcade_panel(dom, activity.game, is_played_here=activity.is_played_here)
        dom.render_component(render_duel_panel, activity.get_turn_status(), activity.game.is_over)
        self._duel_devices.render_devices(dom)
        dom.render_component(render_race_panel, activity.get_race_status())
        if seek_status := activity.get_seek_status():
            render_seek_bar(dom, seek_status, activity.match.speed)
            dom.set_visible("replay-review", is_visible=activity.get_recording_to_review() is not None)
        for render_panel in self.feature_panels:
            render_panel(dom, activity)
        self.banner.render_banner(dom)
        session.dialogs.render_top(dom)
        self.game_over.render_card(activity, session.store)
        self.messages.render_messages(
            is_working=session.tasks.shows_progress
            or activity.tasks.shows_progress
            or self.features.is_loading,
            has_fruit=bool(activity.game.world.ids),
        )

    def _create_pointer_handler(
        self, controller: HumanController, actions: ActionDispatcher
    ) -> PointerHandler:
        return PointerHandler(controller, actions, self.preferences, self.messages, self.banner)

    def _register_dialogs(self, album: AlbumDialog) -> None:
        session, router = self.session, self.router
        set_aside = SetAsideSection(session, router.launcher, self.storage_sync, self.messages)
        dialogs = (
            album,
            self.share_dialog,
            CalendarDialog(session, router.daily_launcher, self.device),
            DataDialog(self.device, self.import_export, set_aside),
            DuelSetupDialog(session.store, router.selector, self._duel_devices.clear_devices),
            MenuDialog(session, router.selector),
            OpenLinkDialog(router),
            SettingsDialog(self.preferences, self.audio, self.device),
        )
        for dialog in dialogs:
            dialog.register_actions(self.actions)
            self.add_dialog(dialog)
        self.add_dialog(VariantsDialog(session))

    def _register_actions(self) -> None:
        """Register the actions that belong to no dialog."""
        session, router, add_handler = self.session, self.router, self.actions.add_handler
        add_handler("drop", self._drop_fruit)
        add_handler("swap", self._swap_fruit)
        add_handler("pause", session.toggle_pause)
        add_handler("mute", self.preferences.toggle_mute)
        add_handler("start-sound", self.dom.hide_audio_prompt)

        add_handler("open", self._open_dialog, str)
        add_handler("close", session.dialogs.dismiss_top)
        add_handler("answer", session.dialogs.press_button, str)
        add_handler("back", router.selector.navigate_back)
        add_handler("update-checked", router.link_errors.handle_update_check, bool)

        add_handler("new-game", partial(self._call_unless_locked, self._new_game.request_new_game))
        add_handler("rewind", partial(self._call_unless_locked, self._practice.rewind_game))
        add_handler("watch-last", router.selector.replay_displayed_game)

        add_handler("seek", lambda drop_count: session.activity.seek_to_drop(drop_count), int)
        add_handler("step", self._seek_by_drops, int)
        add_handler("speed", lambda speed: session.activity.play_at_speed(speed), int)
        add_handler("continue-replay", self._practice.continue_replay)
        add_handler("edit-position", partial(self.features.open_route, FeatureRoute("editor-position")))
        add_handler("review", partial(self.features.open_route, FeatureRoute("review")))
        add_handler("race", router.race_displayed_replay)
        add_handler("race-computer", self._race_computer)
        add_handler("leave-replay", router.selector.leave_replay)

        add_handler("accept-offer", self.banner.accept_offer)
        add_handler("decline-offer", self.banner.hide_offer)
        add_handler("warm-up", self._warm_up_first_press)
        add_handler("offline-ready", partial(self.messages.show_toast, localize_text("offline.ready")))
        add_handler("language-failed", partial(self.messages.show_toast, localize_text("error.download")))

        # Timers that `schedule_action` has set.
        add_handler("clear-message", self.messages.clear_message, str)
        add_handler("unlock-input", self.game_over.unlock_input)
        add_handler("announce-unlocks", self.album_notifier.announce_unlocks)
        add_handler("offer-install", self.device.offer_install)
        add_handler("check-date", self.date_rollover.apply_date_change)

    def _open_dialog(self, element_id: str) -> None:
        def open_dialog() -> None:
            self.session.open_dialog(self._dialog_by_id[element_id])

        if feature_name := _FEATURE_BY_DIALOG_ID.get(element_id):
            self.features.run_with_feature(feature_name, open_dialog)
        else:
            open_dialog()

    def _warm_up_first_press(self) -> None:
        simulate_first_drop(self.session.get_today)
        self.audio.prerender_next_bar(self.session.game, is_tense=self.session.activity.is_tense)

    def _drop_fruit(self) -> None:
        self.pointer.consume_press()
        if self.session.autosave is None:
            if self.session.screen == Screen.PLAYING:
                self.session.activity.request_drop()
        elif self._tab_sync.drop_or_report_conflict():
            self._request_update()

    def _swap_fruit(self) -> None:
        if self.session.screen == Screen.PLAYING:
            self.session.game.request_swap()

    def _race_computer(self) -> None:
        if self.session.activity.can_race_computer:
            self.features.open_route(FeatureRoute("computer-race"))

    def _seek_by_drops(self, drop_offset: int) -> None:
        if not self.session.dialogs.stack:
            self.session.activity.seek_by_drops(drop_offset)

    def _call_unless_locked(self, handler: Callable[[], None]) -> None:
        if not self.game_over.is_input_locked:
            handler()
