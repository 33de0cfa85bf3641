"""A game that is played here. A duel and a race extend it."""

from game.progress.autosave import Autosave
from game.replay.codec import can_encode
from game.replay.recording import Recording, create_recording
from game.replay.rewind import find_checkpoint
from game.replay.runner import ReplayTimeline
from game.rules.game_record import GameRecord
from game.rules.game_result import GameResult
from game.simulation.events import Event, GameEnded
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.simulation.result import compute_result
from game.storage.slots import PRACTICE_SLOT
from game.tasks import Steps, Task
from game.ui.activities.base import Activity, Screen
from game.ui.activities.raw_input import GamepadButton
from game.ui.i18n import LocalizedText, localize_text
from game.ui.mode_presentation import ResultText
from game.ui.player_context import PlayerContext
from game.ui.result_text import append_player_name, describe_target, get_message_values
from game.ui.urls import create_end_screen_url


class SoloActivity(Activity):
    autosave: Autosave

    def __init__(self, autosave: Autosave, controller: Controller, *other_slots: PlayerSlot) -> None:
        self._timeline = None if autosave.game.drop_count else ReplayTimeline()  # a save does not hold it
        slot = PlayerSlot(autosave.game, controller, autosave.handle_event, self._handle_event)
        super().__init__(PlayerContext(slot, controller), *other_slots)
        self.autosave = autosave
        self._checkpoint_search: Task | None = None
        if self.can_race_computer:  # a gamepad cannot move the focus during play. No daily has a pocket
            self.actions_by_gamepad_button = {GamepadButton.Y: "race-computer"}

    @property
    def record(self) -> GameRecord:
        return self.autosave.record

    @property
    def can_win_medal(self) -> bool:
        return bool(self.game.rules.medal_scores) and self.record.is_counted_daily

    @property
    def can_race_computer(self) -> bool:
        record, game = self.record, self.game
        is_lone_daily = record.daily_date is not None and not record.ghost_code
        return is_lone_daily and not (game.is_started or game.is_over)

    @property
    def can_rewind(self) -> bool:
        game = self.game
        is_practice_mode = game.rules.mode in PRACTICE_SLOT.modes
        return game.is_over and game.drop_count > 0 and is_practice_mode and self.autosave.is_recorded

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        if self.game.is_over:
            return Screen.OVER
        return Screen.PAUSED if has_open_dialog else Screen.PLAYING

    def get_url(self) -> str:
        url = self.autosave.slot.get_url(self.record)
        return str(create_end_screen_url(url, self.autosave.revision_id) if self.game.is_over else url)

    def get_title(self) -> LocalizedText | str:
        key = self.autosave.slot.get_title_key(self.record)
        target_name = self.record.target_name if key == "title.challenge" else ""
        title = key and append_player_name(localize_text(key, **get_message_values(self.record)), target_name)
        return localize_text("title.practice", title=title) if self.record.is_practice else title

    def get_best_score(self) -> int:
        return self.autosave.best_score

    def get_final_game(self) -> Game | None:
        return self.game if self.game.is_over else None

    def get_result(self) -> GameResult | None:
        return compute_result(self.record, self.game) if self.game.is_over else None

    def describe_result(self, result: GameResult) -> ResultText:
        """A daily's medal is displayed instead of the comparison with the best score."""
        score, target = result.scores[0], self.record.target_score
        details = [] if self.can_win_medal else [self._compare_with_best(score)]
        if target is not None:
            key = "over.target_beaten" if score > target else "over.target_missed"
            key = "over.target_tied" if score == target else key
            details.append(localize_text(key, target=describe_target(self.record)))
        return ResultText(localize_text("over.title", score=score), details)

    def get_recording(self) -> Recording | None:
        is_reproducible = self.game.is_over and self.game.move_log.moves and can_encode(self.game.config)
        return create_recording(self.game, self.record) if is_reproducible else None

    def get_recording_to_review(self) -> Recording | None:
        return self.get_recording() if self.game.rules.player_count == 1 else None

    def get_timeline(self) -> ReplayTimeline | None:
        return self._timeline

    def start_checkpoint_search(self) -> Task:
        if self._checkpoint_search is None:
            self._checkpoint_search = self.tasks.start_task(self._search_checkpoint(), changes_page=False)
        return self._checkpoint_search

    def _handle_event(self, event: Event) -> None:
        if self._timeline:
            self._timeline.handle_event(event)
        if isinstance(event, GameEnded) and self.can_rewind:
            self.start_checkpoint_search()

    def _search_checkpoint(self) -> Steps[None]:
        yield  # start in the next frame, because the one that ends a game is already slow
        recording = create_recording(self.game)._replace(config=self.game.config._replace(level=None))
        self.autosave.rewind_checkpoint = yield from find_checkpoint(
            self.game.snapshot_history or (), recording
        )
        self.autosave.save_game()

    def _compare_with_best(self, score: int) -> LocalizedText:
        autosave = self.autosave
        if self.record.is_practice:
            return localize_text("over.practice")
        if score < autosave.best_score:
            return localize_text("over.short", points=autosave.best_score - score)
        if autosave.has_beaten_best:
            return localize_text("over.first_try" if autosave.is_first_try else "over.new_best")
        return localize_text("over.tied" if score else "over.no_points")
