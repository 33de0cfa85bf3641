"""Runs the whole app without a browser or a renderer: it sends host messages and updates a `FakeDom`."""

import json
from base64 import b64encode
from datetime import date
from types import coroutine

import pytest

from game.app.loop import run_app
from game.replay.codec import format_link_fragment
from game.rules.parameters import TICKS_PER_SECOND
from tests.support.fake_dom import FakeDom, render_text
from tests.support.fake_storage import FakeStorage

BASE_URL = "https://melon.example/"
DEFAULT_VIEW = {"width": 468, "ratio": 1, "accelerated": True, "seeThrough": True, "touch": True}
DEFAULT_VIEW |= {"dark": False, "reducedMotion": False, "wide": False, "tall": False, "portrait": False}
IDLE_TIMEOUT_TICKS = 900
OVERFLOWING_PILE = [{"tier": tier, "x": 220, "y": y} for tier, y in ((10, 112), (9, 316), (8, 484), (5, 602))]


def create_link(recording):
    """Return the URL fragment, including "#", that encodes `recording`."""
    return "#" + format_link_fragment(recording)


class NullCanvas:
    """A `CanvasRenderer` replacement that draws nothing."""

    def set_display_config(self, display): ...
    def release_gpu_resources(self): ...
    def draw_scene(self, scene, opponent=None): ...
    def run_deferred_work(self, scene, opponent=None): ...


class AppDriver:
    """One browser tab: a `Host` for the real app loop. Its commands return `self`, so calls can be chained.

    Tabs can share a `store`, but a tab is notified of the others' writes only by `send_storage_event`.
    """

    def __init__(self, store=None, url="", current_date=date(2027, 1, 4), *, canvas=None, after_crash=False):
        self.store = store or FakeStorage()
        self.current_date = current_date
        self.canvas = canvas or NullCanvas()
        self.dom = FakeDom()
        self.commands = []
        self.pending_features = []
        self.are_downloads_automatic = True  # if False, call `finish_download` for each of `pending_features`
        self._frame_time_ms = self._clock_ms = 0
        self._loop = run_app(self)
        self._execute_commands(*self._loop.send(None))
        self.app = self._loop.cr_frame.f_locals["app"]
        self.session = self.app.session
        start_message = "start", BASE_URL + url, BASE_URL, BASE_URL, DEFAULT_VIEW, after_crash
        while self.send_message(*start_message).session.is_uninitialized:
            self.pending_features += self.get_commands("reply")[-1]
            self.finish_download()

    def get_today(self):
        return self.current_date

    def get_time_ms(self):
        """Advance 3 ms per call, so that the number of task slices per frame is the same on every machine."""
        self._clock_ms += 3
        return self._clock_ms

    @coroutine
    def wait_for_input(self, commands, *, needs_frame):
        return (yield commands, needs_frame)

    def send_message(self, *message):
        return self._resume_loop([json.loads(json.dumps(message))], None)

    def _resume_loop(self, messages, frame_ms):
        return self._execute_commands(*self._loop.send((messages, frame_ms)))

    def _execute_commands(self, commands, needs_frame):
        self.is_frame_requested = needs_frame
        for command in json.loads(json.dumps(commands)) if commands else ():
            self.commands.append(command)
            self.dom.execute_command(command)
            if command[0] == "loadFeature":
                self.pending_features.append(command[1])
        return self.finish_download() if self.pending_features and self.are_downloads_automatic else self

    def finish_download(self, *, is_successful=True):
        name = self.pending_features.pop(0)
        if is_successful:
            self.dom.add_feature(name)
        return self.send_message("feature", name, is_successful)

    # State queries.

    @property
    def game(self):
        return self.session.game

    @property
    def scene(self):
        return self.app.presenter.scene

    @property
    def settings(self):
        return self.app.ui.preferences.settings

    @property
    def autosave(self):
        return self.session.autosave

    @property
    def url(self):
        return self.dom.url

    @property
    def screen(self):
        return self.dom["app"].attributes["data-screen"]

    @property
    def dialog(self):
        return self.dom.dialog

    @property
    def prompt_key(self):
        """The string key of the open prompt dialog's body, or None if no prompt is open."""
        return self.dom["ask-body"].content["key"] if self.dialog == "ask" else None

    @property
    def button_names(self):
        return list(self.dom.get_buttons())

    @property
    def toast_keys(self):
        """The string keys of all toasts displayed so far."""
        return [
            content["key"]
            for element_id, content in self.get_commands("setText")
            if element_id == "toast" and content
        ]

    @property
    def share_data(self):
        """The URL and the message text of the latest `setShareData` command."""
        [(url, message, *_)] = self.get_commands("setShareData")[-1]
        return url, render_text(message)

    @property
    def share_image_text(self):
        """The caption and the subtitle of the shared image, or None until the image is available."""
        [image_data] = self.get_commands("setSharePicture")[-1]
        return image_data and (render_text(image_data[1]), render_text(image_data[2]))

    def get_commands(self, name):
        """Return the arguments of each DOM command called `name` that has been received."""
        return [command[1:] for command in self.commands if command[0] == name]

    def get_text(self, element_id):
        return self.dom[element_id].get_text()

    def get_state(self):
        """Return the value of `melonDrop.state()`."""
        return self.send_message("state").get_commands("reply")[-1][0]

    # Player input.

    def send_action(self, *action):
        return self.send_message("action", *action)

    def press_button(self, *button_names):
        """Press the buttons `button_names` in order. Each must be visible and enabled at that time."""
        for button_name in button_names:
            self.activate_control(self.dom.get_buttons()[button_name])
        return self

    def change_field(self, element_id, new_value):
        self.dom[element_id].value = new_value
        return self.activate_control(self.dom[element_id], new_value)

    def activate_control(self, control, *value):
        assert control in self.dom.get_controls()
        attributes = control.attributes
        detail = [attributes["data-detail"]] if "data-detail" in attributes else []
        return self.send_action(attributes.get("data-action") or attributes["data-change"], *detail, *value)

    def press_key(self, key, code="", *, focus=""):
        """`focus` is the `FocusType` of the focused control."""
        for is_down in (True, False):
            self.send_message("key", key, code, is_down, False, focus)
        return self

    def press_back(self):
        assert self.dom.history_depth, "history_depth is 0, so Back would navigate away from the game"
        return self.send_action("back")

    def follow_link(self, fragment):
        return self.send_message("address", BASE_URL + fragment)

    def paste_link(self, text):
        return self.press_button("Menu", "Open a link").send_action("paste", text)

    def export_backup(self):
        return self.send_action("export").get_commands("downloadFile")[-1][1].encode()

    def select_import_file(self, content):
        """Send the bytes `content` as the file selected for import."""
        return self.send_message("file-read", b64encode(content).decode())

    def stage_fruit(self, fruit, is_merging_enabled=True):
        return self.send_message("stage", fruit, is_merging_enabled)

    def drop_fruit(self, count=1):
        """Drop `count` fruit, each as soon as the cooldown ends. Stop on the tick of the last drop."""
        if self.dialog == "pause":
            self.press_button("Resume")
        for _ in range(count):
            self.run_ticks(self.game.cooldown_ticks)
            self.game.request_aim(150 + 37 * self.game.drop_count % 120)
            self.send_action("drop")
        return self

    def lose_game(self, *, wait_for_timers=True):
        """Force a loss by setting `danger_line_y` to 0. The game's replay will fail verification."""
        rules = self.drop_fruit().game.rules
        self.game.rules = rules._replace(danger_line_y=0)
        assert self.run_until_idle().game.is_over
        self.game.rules = rules
        return self.fire_timers() if wait_for_timers else self

    def play_to_end(self):
        """Drop fruit until the game is lost under its real rules, so that its replay passes verification."""
        while not self.game.is_over:
            assert self.drop_fruit().dialog is None
        return self.fire_timers()

    # Time and browser lifecycle.

    def run_ticks(self, tick_count):
        """Run up to `tick_count` frames, one tick apart. Stop early if the app requests no frame."""
        for _ in range(tick_count):
            if not self.is_frame_requested:
                break
            self.run_frame(1000 / TICKS_PER_SECOND)
        return self

    def run_frame(self, interval_ms):
        """Run one frame, `interval_ms` after the previous one."""
        self._frame_time_ms += interval_ms
        return self._resume_loop([], self._frame_time_ms)

    def finish_tasks(self):
        session = self.session
        while session.tasks.is_busy or session.activity.tasks.is_busy or session.background_tasks.is_busy:
            self.run_ticks(1)
        return self

    def run_until_idle(self):
        """Run frames until the app requests no more, for at most `IDLE_TIMEOUT_TICKS`."""
        return self.run_ticks(IDLE_TIMEOUT_TICKS)

    def watch_to_end(self):
        return self.press_button("16x").run_ticks(100_000)

    def fire_timers(self):
        """Send the action of each pending timer, shortest delay first."""
        if self.game.is_over:  # the game-over sequence advances by frames, not by timers
            self.run_until_idle()
        timers, self.dom.timers = self.dom.timers, {}
        for action in sorted(timers, key=timers.get):
            self.send_action(*action)
        return self

    def send_storage_event(self):
        return self.send_message("storage")

    def hide_tab(self):
        return self.send_message("hidden")

    def reload_page(self):
        return self.hide_tab().restart_browser()

    def restart_browser(self, **options):
        """Open `self.url` in a new tab with no `hidden` message, so that this tab cannot save first."""
        return self.open_second_tab(self.url, **options)

    def open_second_tab(self, url="", **options):
        """Return a new tab that opens `url` and shares this tab's store."""
        return AppDriver(self.store, url, self.current_date, canvas=self.canvas, **options)

    def crash_and_retry(self):
        """Cause an exception that is unrelated to any save, and return the tab that Retry opens."""
        with pytest.raises(KeyError):
            self.send_action("no such action")
        return self.restart_browser(after_crash=True)
