"""The replay viewer.

`indexer` simulates the whole recording in the background and stores keyframes. `seek_to_drop` displays the
nearest earlier keyframe while a second runner simulates up to the requested drop.
"""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from math import inf
from operator import itemgetter

from game.progress.daily_tries import is_try_pending
from game.progress.personal_bests import is_own_recording, read_personal_best
from game.replay.codec import format_link_fragment
from game.replay.recording import Recording, create_recording, reconstruct_record
from game.replay.runner import ReplayRunner, ReplayTimeline
from game.rules.daily import find_daily_date
from game.rules.game_record import GameRecord
from game.rules.game_result import GameResult, GhostIdentity
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.simulation.result import compute_result
from game.simulation.snapshot import Snapshot
from game.storage.record_store import RecordStore
from game.storage.slots import PRACTICE_SLOT, RACE_SLOT
from game.tasks import Steps
from game.ui.activities.base import Activity, Screen, SeekStatus
from game.ui.i18n import LocalizedText, localize_text
from game.ui.mode_presentation import ResultText
from game.ui.player_context import PlayerContext
from game.ui.result_text import append_player_name, get_mode_title
from game.ui.urls import format_drop_option

_MAX_MARKER_COUNT = 8
_MIN_MARKER_TIER = 5


class ReplayActivity(Activity):
    history_depth = 1

    def __init__(
        self, recording: Recording, store: RecordStore, get_today: Callable[[], date], own_game: Game | None
    ) -> None:
        """`own_game` is the finished game that `recording` was just made from, if there is one."""
        self._runner, self.indexer = ReplayRunner(recording), ReplayRunner(recording)
        self.recording = recording  # its score is unverified until it has been simulated to the end
        self._record = reconstruct_record(recording)
        super().__init__(self._create_player_context(self._runner.player_slot, self._runner.controller))
        self._store = store
        self._get_today = get_today
        self._own_game = own_game
        self._url = "#" + format_link_fragment(recording)
        self._daily_date = find_daily_date(recording.config)
        self._keyframes: dict[int, Snapshot] = {}
        self._seek_target: int | None = None  # a drop count, until the runner has reached it
        self._linked_drop_index: int | None = None  # from the link's option `drop`
        self._is_awaiting_end = False  # the indexer's game is displayed until it has finished
        self.tasks.start_task(self._index_recording())

    @property
    def record(self) -> GameRecord:
        return self._record

    @property
    def is_own_game(self) -> bool:
        return self._own_game is not None or self._is_stored_as_own

    @property
    def is_seeking(self) -> bool:
        return self._seek_target is not None or self._is_awaiting_end

    @property
    def displayed_score(self) -> int:
        return self.recording.score if self._is_awaiting_end else self.game.score

    def show_final_position(self) -> None:
        """Display the claimed score at once, and the pile as it is simulated at full speed to its end."""
        if self.indexer.player_slot.is_finished:
            self.seek_to_drop(self.indexer.total_drop_count)
        else:
            self._is_awaiting_end = self.match.is_paused = self.match.is_suspended = True
            self._display_slot(self.indexer.player_slot, self.indexer.controller)

    def seek_to_drop(self, drop_count: int) -> None:
        """Pause just before the drop that follows `drop_count` drops, or after the last one at the end."""
        if self._is_awaiting_end:
            self._is_awaiting_end = False
            self._display_slot(self._runner.player_slot, self._runner.controller)
        drop_count, was_seeking = min(max(drop_count, 0), self.indexer.total_drop_count), self.is_seeking
        runner = self._runner
        if drop_count == self.indexer.total_drop_count and self.indexer.player_slot.is_finished:
            runner = self.indexer
        elif runner.game.drop_count > drop_count:
            runner = ReplayRunner(self.recording)
        runner.controller.drop_limit = drop_count if runner is not self.indexer else inf
        self._runner, self._seek_target = runner, drop_count
        self.match.is_paused = self.match.is_suspended = True
        if earlier_counts := [count for count in self._keyframes if count <= drop_count]:
            keyframe_game, controller = Game(self._keyframes[max(earlier_counts)]), Controller()
            self._display_slot(PlayerSlot(keyframe_game, controller), controller)
        if not was_seeking:
            self.tasks.start_task(self._run_to_seek_target())

    def seek_to_linked_drop(self, drop_index: int) -> None:
        """As `seek_to_drop`, but the URL keeps `drop_index` for as long as that position is displayed."""
        self._linked_drop_index = drop_index
        self.seek_to_drop(drop_index)

    def seek_by_drops(self, drop_offset: int) -> None:
        self.seek_to_drop(self._drop_index + drop_offset)

    def play_at_speed(self, speed: int) -> None:
        """A finished replay starts again."""
        if self.is_finished or self._is_awaiting_end:
            self.seek_to_drop(0)
        self.match.speed, self.match.is_paused = speed, False

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        return Screen.REPLAY

    def get_url(self) -> str:
        is_at_linked_drop = self._drop_index == self._linked_drop_index
        return self._url + format_drop_option(self._linked_drop_index if is_at_linked_drop else None)

    def get_title(self) -> LocalizedText:
        title = get_mode_title(self.record)
        if self.record.is_practice:
            title = localize_text("title.practice", title=title)
        player_name = self.recording.details.player_name
        title = localize_text("title.replay", mode=title)
        return append_player_name(title, player_name) if player_name and not self.is_own_game else title

    def get_best_score(self) -> int:
        return self._best_score

    def get_final_game(self) -> Game | None:
        runners = self._runner, self.indexer
        return next((runner.game for runner in runners if runner.player_slot.is_finished), self._own_game)

    def get_result(self) -> GameResult | None:
        game = self.get_final_game()
        if game is None:
            return None
        details = self.recording.details
        result = compute_result(self.record, game, details.ghost_score)
        return result._replace(ghost_identity=GhostIdentity(is_computer=bool(details.is_computer_ghost)))

    def describe_result(self, result: GameResult) -> ResultText:
        headline, details = self.presentation.describe_result(
            self.record, result, is_own_game=self.is_own_game
        )
        is_verified = self.recording.is_reproduced_by(self.game)
        return ResultText(
            headline, [*details, localize_text("replay.confirmed" if is_verified else "replay.false")]
        )

    def get_recording(self) -> Recording | None:
        """Once the recording has been simulated, the actual score and last tick replace the claimed ones."""
        if (game := self.get_final_game()) is None:
            return self.recording
        return create_recording(game)._replace(details=self.recording.details) if game.is_over else None

    def get_timeline(self) -> ReplayTimeline:
        return self.indexer.timeline

    def get_seek_status(self) -> SeekStatus:
        return SeekStatus(
            drop_index=self._drop_index,
            total_drop_count=self.indexer.total_drop_count,
            is_seeking=self.is_seeking,
            can_race=self.game.rules.mode in RACE_SLOT.modes,
            allows_practice=self._allows_practice,
            allows_editing=self._allows_editing,
            is_position_playable=self._is_position_playable,
            markers=self._list_markers(),
        )

    def get_linkable_drop_index(self) -> int | None:
        is_intermediate = not self._is_awaiting_end and 0 < self._drop_index < self.indexer.total_drop_count
        return self._drop_index if is_intermediate else None

    def get_recording_to_race(self) -> Recording:
        return self.recording

    def get_recording_to_review(self) -> Recording | None:
        return self.recording if self.game.rules.player_count == 1 and not self._is_pending_daily else None

    def get_practice_snapshot(self) -> Snapshot | None:
        return self.game.create_snapshot() if self._is_position_playable and self._allows_practice else None

    def get_editable_game(self) -> Game | None:
        return self.game if self._allows_editing and not self.is_seeking else None

    @property
    def _drop_index(self) -> int:
        return self.game.drop_count if self._seek_target is None else self._seek_target

    @property
    def _is_position_playable(self) -> bool:
        """Whether the displayed game is unfinished and at `_drop_index`, not at an earlier keyframe."""
        is_target_keyframe = self.game is not self._runner.game and self.game.drop_count == self._seek_target
        return not self.is_finished and (not self.is_seeking or is_target_keyframe)

    @property
    def _allows_practice(self) -> bool:
        return self.game.rules.mode in PRACTICE_SLOT.modes and not self._is_pending_daily

    @property
    def _allows_editing(self) -> bool:
        return self.game.geometry.supports_levels and not self._is_pending_daily

    @property
    def _is_pending_daily(self) -> bool:
        """A daily may not be continued or edited until the counted try of its date is over."""
        day = self._daily_date
        return day is not None and is_try_pending(self._store, day, self._get_today())

    @cached_property
    def _is_stored_as_own(self) -> bool:
        return is_own_recording(self._store, self.recording)

    @cached_property
    def _best_score(self) -> int:
        return read_personal_best(self._store, self.record)

    def _list_markers(self) -> tuple[tuple[str, int], ...]:
        """The biggest merge comes last, so that its marker is drawn on top."""
        rules = self.game.rules
        merges = [merge for merge in self.indexer.timeline.merge_history if merge[0] >= _MIN_MARKER_TIER]
        biggest_merges = sorted(merges, key=itemgetter(0), reverse=True)[:_MAX_MARKER_COUNT]
        return tuple(
            (rules.fruit_names[min(tier, rules.max_tier)], drop_count)
            for tier, drop_count in reversed(biggest_merges)
        )

    def _index_recording(self) -> Steps[None]:
        yield from self.indexer.index_keyframes(self._keyframes)
        if self._is_awaiting_end:
            self.seek_to_drop(self.indexer.total_drop_count)

    def _run_to_seek_target(self) -> Steps[None]:
        while self._runner.player_slot.is_running:  # a later seek can replace the runner between slices
            next(self._runner.seek_to_limit())
            yield
        self._runner.controller.drop_limit = inf
        self._display_slot(self._runner.player_slot, self._runner.controller)
        self._seek_target, self.match.is_suspended = None, False

    def _display_slot(self, slot: PlayerSlot, controller: Controller) -> None:
        if slot is not self.player.slot:
            self.player, self.match.player_slots = self._create_player_context(slot, controller), (slot,)

    def _create_player_context(self, slot: PlayerSlot, controller: Controller) -> PlayerContext:
        slot.game.has_computer_opponent = self.record.ai_difficulty > 0
        return PlayerContext(slot, controller)
