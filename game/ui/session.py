"""What is open: one activity, and the dialogs over it."""

from collections.abc import Callable
from datetime import date

from game.progress.autosave import Autosave
from game.simulation.game import Game
from game.simulation.match import Controller
from game.storage.record_store import RecordStore
from game.storage.saved_game import SavedGame
from game.storage.slots import Slot
from game.tasks import TaskQueue
from game.ui.activities.base import Activity, Screen
from game.ui.activities.factory import create_activity
from game.ui.activities.raw_input import RawInputHandler
from game.ui.activities.solo import SoloActivity
from game.ui.dialog_stack import Dialog, DialogStack


class Session:
    def __init__(self, store: RecordStore, controller: Controller, get_today: Callable[[], date]) -> None:
        """`controller` makes the moves of the person at this device, in every game."""
        self.store = store
        self.get_today = get_today
        self.dialogs = DialogStack()
        self.tasks = TaskQueue()  # these outlive an activity
        self.background_tasks = TaskQueue()  # these run only while no other task is pending
        self.pause_dialog = Dialog("pause")
        self.suspended_activity: Activity | None = None  # what leaving a replay returns to
        self.controller = controller
        self._activity: Activity | None = None

    @property
    def is_uninitialized(self) -> bool:
        """True only while the first URL is being opened, when there is no activity yet."""
        return self._activity is None

    @property
    def activity(self) -> Activity:
        assert self._activity
        return self._activity

    @property
    def game(self) -> Game:
        return self.activity.player.game

    @property
    def autosave(self) -> Autosave | None:
        """The displayed game's autosave. None in a replay or a puzzle."""
        return self._activity.autosave if self._activity else None

    @property
    def is_game_persistent(self) -> bool:
        """Whether the displayed game is saved in the player's own store."""
        return self.autosave is not None and self.autosave.store is self.store

    @property
    def screen(self) -> Screen:
        return self.activity.get_screen(has_open_dialog=bool(self.dialogs.stack))

    @property
    def raw_input(self) -> RawInputHandler | None:
        """The activity's handler of raw input, if it has one and no dialog is open."""
        return None if self.dialogs.stack else self.activity.raw_input

    @property
    def is_replay_playing(self) -> bool:
        is_stopped = self.dialogs.stack or self.activity.match.is_paused or self.activity.is_finished
        return self.screen == Screen.REPLAY and not is_stopped

    def save_game(self) -> None:
        if self._activity:
            self._activity.save_game()

    def load_game(self, slot: Slot, saved: SavedGame, store: RecordStore | None = None) -> SoloActivity:
        """Display `saved` and close all dialogs. It is autosaved in `store`, by default the player's own."""
        autosave = Autosave(store or self.store, slot, saved, self.get_today)
        activity = create_activity(autosave, self.controller, self.tasks)
        self.set_activity(activity)
        return activity

    def replace_game(self, slot: Slot, saved: SavedGame, store: RecordStore | None = None) -> SoloActivity:
        """As `load_game`, but the open dialogs stay open."""
        stack, activity = self.dialogs.stack, self.load_game(slot, saved, store)
        self.dialogs.stack = stack
        return activity

    def set_activity(self, activity: Activity) -> None:
        """A game whose pile is in motion, or whose clock is running, opens paused."""
        previous, self._activity = self._activity, activity
        if activity.is_played_here:
            self.suspended_activity = None
        elif previous and previous.is_played_here and not previous.on_back:  # or Back would loop
            self.suspended_activity = previous
            previous.reset_scene()
        if previous:
            previous.tasks.cancel_foreground_tasks()
        self.dialogs.close_all()
        player = activity.player
        if (
            activity.is_played_here
            and player.game.needs_ticks
            and not player.controller.is_blocking_tick(player.game)
        ):
            self._pause_activity()

    def open_dialog(self, dialog: Dialog) -> None:
        """Save the game and put `dialog` on top, unless a blocking dialog is open."""
        if not self.dialogs.is_blocked:
            self.save_game()
            dialog.reset_state()
            self.dialogs.push_dialog(dialog)

    def pause_and_save(self) -> None:
        self._pause_activity()
        self.save_game()

    def toggle_pause(self) -> None:
        """Under any other dialog this only saves, because a replay's pause state is not visible there."""
        if self.dialogs.top is self.pause_dialog:
            self.dialogs.dismiss_top()
        elif self.dialogs.stack:
            self.save_game()
        elif self.activity.match.is_paused:
            self.activity.match.is_paused = False
        else:
            self.pause_and_save()

    def _pause_activity(self) -> None:
        if self.screen == Screen.REPLAY:
            self.activity.match.is_paused = True
        elif self.screen == Screen.PLAYING:
            self.dialogs.push_dialog(self.pause_dialog)
