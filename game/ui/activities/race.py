"""A game beside a ghost: a recording with the same config, which drops when the player does.

Under a time limit the ghost follows the player's clock instead.
"""

from math import inf

from game.progress.autosave import Autosave
from game.replay.codec import decode_recording
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.rules.game_result import GameResult
from game.simulation.events import Event, FruitDropped, GameEnded
from game.simulation.match import Controller
from game.simulation.result import compute_result
from game.tasks import Steps, TaskQueue
from game.ui.activities.base import RaceStatus
from game.ui.activities.solo import SoloActivity
from game.ui.i18n import LocalizedText, localize_text
from game.ui.mode_presentation import ResultText
from game.ui.result_text import describe_ghost_player


class RaceActivity(SoloActivity):
    def __init__(self, autosave: Autosave, controller: Controller, session_tasks: TaskQueue) -> None:
        """The race is decided in `session_tasks`, so that a win counts even if the player leaves at once."""
        self.ghost = ReplayRunner(decode_recording(autosave.record.ghost_code))
        if autosave.game.rules.time_limit_ticks:
            self.ghost.controller.clock_game = autosave.game
        else:
            self.ghost.controller.drop_limit = autosave.game.drop_count
        super().__init__(autosave, controller, self.ghost.player_slot)
        self.player.scene.ghost_game = self.ghost.game
        self._session_tasks = session_tasks
        self._has_ghost_caught_up = False
        if self.game.is_over:
            session_tasks.start_task(self._decide_race())
        else:
            self.tasks.start_task(self._catch_up_ghost())

    def get_race_status(self) -> RaceStatus:
        score, ghost_score = self.game.score, self.ghost.game.score
        histories = None
        if self.game.is_over and self.ghost.player_slot.is_finished:
            histories = (
                (*self.autosave.score_history, score),
                (*self.ghost.timeline.score_history, ghost_score),
            )
        lead_points = score - ghost_score if self._has_ghost_caught_up else None
        return RaceStatus(ghost_score, lead_points, histories, self.ghost.recording.ghost_identity)

    def get_result(self) -> GameResult | None:
        if not self.game.is_over:
            return None
        ghost_score = self.ghost.game.score if self.ghost.player_slot.is_finished else None
        result = compute_result(self.record, self.game, ghost_score)
        return result._replace(ghost_identity=self.ghost.recording.ghost_identity)

    def describe_result(self, result: GameResult) -> ResultText:
        details = [_describe_outcome(result), *[localize_text("over.practice")] * self.record.is_practice]
        return ResultText(localize_text("over.title", score=result.scores[0]), details)

    def get_recording(self) -> Recording | None:
        if (recording := super().get_recording()) is None:
            return None
        ghost = self.ghost
        ghost_score = ghost.game.score if ghost.player_slot.is_finished else ghost.recording.score
        is_computer = ghost.recording.ghost_identity.is_computer
        details = recording.details._replace(ghost_score=ghost_score, is_computer_ghost=is_computer)
        return recording._replace(details=details)

    def _handle_event(self, event: Event) -> None:
        super()._handle_event(event)
        if isinstance(event, GameEnded):
            self._session_tasks.start_task(self._decide_race())
        elif isinstance(event, FruitDropped) and not self.game.is_over:
            if not self.ghost.controller.clock_game:
                self.ghost.controller.drop_limit = self.game.drop_count
            self.ghost.player_slot.advance_ticks(1)
            self.tasks.start_task(self.ghost.catch_up_drops(), changes_page=False)

    def _catch_up_ghost(self) -> Steps[None]:
        yield from self.ghost.seek_to_limit()
        self._has_ghost_caught_up = True

    def _decide_race(self) -> Steps[None]:
        self.ghost.controller.drop_limit, self.ghost.controller.clock_game = inf, None
        yield from self._catch_up_ghost()
        if self.autosave.is_recorded and (result := self.get_result()):
            self.autosave.recorder.record_race_result(
                self.record, result, self.ghost, self.autosave.get_today()
            )


def _describe_outcome(result: GameResult) -> LocalizedText:
    """`result` has only the player's score until the ghost has finished."""
    name = describe_ghost_player(result.ghost_identity)
    if len(result.scores) == 1:
        return localize_text("race.finishing_named" if name else "race.finishing", name=name)
    if result.winner_index is None:
        return localize_text("race.tied_named" if name else "race.tied", name=name)
    points = abs(result.scores[0] - result.scores[1])
    if result.winner_index == 0:
        return localize_text("race.won_named" if name else "race.won", name=name, points=points)
    return localize_text("race.lost_named" if name else "race.lost", name=name, points=points)
