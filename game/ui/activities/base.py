"""The interface of an activity, and the values that an activity supplies to the HUD."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from game.progress.autosave import Autosave
from game.rendering.opponent_view import OpponentView
from game.replay.recording import Recording
from game.replay.runner import ReplayTimeline
from game.rules.game_record import GameRecord
from game.rules.game_result import GameResult, GhostIdentity
from game.simulation.game import Game
from game.simulation.match import Match, PlayerSlot
from game.simulation.snapshot import Snapshot
from game.tasks import Task, TaskQueue
from game.ui.action_dispatcher import ActionName
from game.ui.activities.raw_input import RawInputHandler
from game.ui.i18n import LocalizedText, localize_text
from game.ui.mode_presentation import ResultText, TurnStatus, create_presentation
from game.ui.player_context import PlayerContext
from game.ui.playfield_text import get_playfield_keys


class Screen(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"
    REPLAY = "replay"
    EDITING = "editing"


class RaceStatus(NamedTuple):
    ghost_score: int
    lead_points: int | None  # the player's score minus the ghost's. None while the ghost is catching up
    # The player's and the ghost's score before each drop and at the end. None until both have finished.
    score_histories: tuple[tuple[int, ...], tuple[int, ...]] | None
    ghost_identity: GhostIdentity


class SeekStatus(NamedTuple):
    drop_index: int
    total_drop_count: int
    is_seeking: bool
    can_race: bool
    allows_practice: bool
    allows_editing: bool
    is_position_playable: bool
    markers: tuple[tuple[str, int], ...]  # the fruit name and the drop count of each of the biggest merges


class Activity:
    """By default an activity allows no optional operation and supplies no optional panel."""

    autosave: Autosave | None = None  # None unless the game is saved in a slot
    layout_name = ""  # the value of `data-activity`, with which a feature's style sheet changes the page
    menu_tile_id = ""  # the tile that the menu marks as current, in an activity that has no `autosave`
    has_score = True  # if False, there is no milestone, points popup or result card
    on_back: Callable[[], object] | None = None  # if set, Back calls it instead of opening the last game
    history_depth = 0  # the number of presses of Back that return to the player's own game
    # These bindings override the game's while no dialog is open. A letter is lower-case.
    actions_by_key: Mapping[str, ActionName] = {}
    actions_by_gamepad_button: Mapping[int, ActionName] = {}
    raw_input: RawInputHandler | None = None
    alternates_human_players = False  # whether two people at this device take turns in one bowl
    on_turn_change: Callable[[], None] | None = None  # called between their turns
    opponent_view: OpponentView | None = (
        None  # displays `match.player_slots[1]`. It changes only with `player`
    )

    def __init__(self, player: PlayerContext, *other_slots: PlayerSlot) -> None:
        self.player = player
        self.match = Match(player.slot, *other_slots)
        self.presentation = create_presentation(player.game.rules)
        self.tasks = TaskQueue()  # these run only while this activity is displayed

    @property
    def game(self) -> Game:
        return self.player.game

    @property
    def displayed_score(self) -> int:
        return self.game.score

    @property
    def is_finished(self) -> bool:
        return self.player.slot.is_finished

    @property
    def record(self) -> GameRecord:
        raise NotImplementedError

    @property
    def is_played_here(self) -> bool:
        """Whether a person at this device makes moves in it, unlike in a replay."""
        return self.autosave is not None

    @property
    def is_own_game(self) -> bool:
        """Whether the first player is the person at this device."""
        return True

    @property
    def is_tense(self) -> bool:
        """Whether the music is tense even if the pile of `game` is low."""
        return False

    @property
    def can_win_medal(self) -> bool:
        return False

    @property
    def can_race_computer(self) -> bool:
        """Whether to offer the computer's ghost for `record.daily_date`."""
        return False

    @property
    def can_rewind(self) -> bool:
        return False

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        raise NotImplementedError

    def get_url(self) -> str:
        """Return the relative URL that opens this activity again in its current state."""
        raise NotImplementedError

    def get_title(self) -> LocalizedText | str:
        """Return the text above the bowl, or "" for none."""
        return ""

    def get_best_score(self) -> int:
        return 0

    def get_final_game(self) -> Game | None:
        """Return the game in its final state, if that is known. A replay may be displaying an earlier one."""
        return None

    def get_result(self) -> GameResult | None:
        """Return the result of the game in its final state, or None if that is not known yet."""
        return None

    def describe_result(self, result: GameResult) -> ResultText:
        raise NotImplementedError

    def get_recording(self) -> Recording | None:
        """Return the whole game, if a link can reproduce it."""
        return None

    def get_timeline(self) -> ReplayTimeline | None:
        """Return the timeline of `get_recording`, if there is one. It is complete once `tasks` are."""
        return None

    def get_shared_fragment(self) -> tuple[str, LocalizedText] | None:
        """Return the URL fragment and the message for the action `share`, if they replace the game's."""
        return None

    def get_turn_status(self) -> TurnStatus | None:
        return self.presentation.get_turn_status(self.record, self.game, is_own_game=self.is_own_game)

    def get_race_status(self) -> RaceStatus | None:
        return None

    def get_seek_status(self) -> SeekStatus | None:
        return None

    def get_linkable_drop_index(self) -> int | None:
        """Return the displayed position, if it is between the first and the last drop of a recording."""
        return None

    def get_recording_to_race(self) -> Recording | None:
        return None

    def get_recording_to_review(self) -> Recording | None:
        """Return the whole game, if it has one player and its review would spoil no daily."""
        return None

    def get_practice_snapshot(self) -> Snapshot | None:
        """Return the displayed position, if the player may continue from it."""
        return None

    def get_board_label(self) -> LocalizedText:
        """Return the board's accessible name."""
        return localize_text(get_playfield_keys(self.game.geometry).board_label)

    def get_editable_game(self) -> Game | None:
        """Return the displayed game, if its position may be copied to the level editor."""
        return None

    def start_checkpoint_search(self) -> Task:
        """Start finding `autosave.rewind_checkpoint`, unless that has started. Requires `can_rewind`."""
        raise NotImplementedError

    def get_test_state(self) -> dict[str, object]:
        """Return the fields that this activity adds to `melonDrop.state()`."""
        return {}

    def save_game(self) -> None:
        """Called before a dialog opens, the page is hidden or another activity is displayed."""
        if self.autosave:
            self.autosave.save_game()

    def check_for_conflicts(self) -> None:
        """Prompt if another tab has changed the stored game, in an activity that has no `autosave`."""

    def request_drop(self) -> None:
        """Handle the action `drop`, in an activity that has no `autosave`."""

    def request_new_game(self) -> None:
        """Handle the action `new-game`, in an activity that has no `autosave`."""

    def get_focus_id(self) -> str:
        """Return the element to focus, or "" for none, in an activity that has no `autosave`."""
        return ""

    def describe_position(self) -> list[LocalizedText]:
        """Return what a screen reader says at the start and at each rest, unless the activity `has_score`."""
        return []

    def reset_scene(self) -> None:
        """Discard the animations in progress, because a replay is displayed instead."""
        self.player = self.player.copy_with_new_scene()

    def prepare_scene(self) -> None:
        """Called each time that `player.scene` starts to be displayed."""

    def show_final_position(self) -> None:
        pass

    def seek_to_drop(self, drop_count: int) -> None:
        pass

    def seek_by_drops(self, drop_offset: int) -> None:
        pass

    def play_at_speed(self, speed: int) -> None:
        pass
