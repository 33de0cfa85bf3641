"""Try it: the player makes one drop from a finding's position, and gets a verdict. Nothing is stored."""

from game.audio.sound_effects import get_puzzle_result_notes
from game.features.review.base_activity import TrialActivity
from game.features.review.descriptions import describe_goal, describe_verdict
from game.features.review.findings import DropOutcome, Finding, Verdict, judge_attempt
from game.features.review.game_review import GameReview
from game.features.review.playback import AimMarker, StillController, TrialController, create_player
from game.features.review.trial import create_trial_game, simulate_drop
from game.rendering.view_geometry import GUIDE_COLOUR
from game.simulation.events import Event, GameEnded, PileSettled
from game.simulation.game import Game
from game.simulation.match import Controller, Match
from game.simulation.snapshot import Snapshot
from game.tasks import Steps
from game.ui.action_dispatcher import ActionName
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import GamepadButton
from game.ui.feedback.announcer import Announcer
from game.ui.i18n import LocalizedText
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface

_RESULT_LOCK_MS = 450  # a press this soon after the verdict was meant as a drop
_STAR_COUNT_BY_VERDICT = {Verdict.FOUND: 3, Verdict.IMPROVED: 1, Verdict.MISSED: 0}  # selects the sound
_ACTIONS_BY_KEY: dict[str, ActionName] = {"Escape": "back", "r": "new-game"}
_ACTIONS_BY_GAMEPAD_BUTTON: dict[int, ActionName] = {GamepadButton.B: "back"}


class _AimController(StillController):
    """Lets the player aim while the position is frozen, because its pile or its clock may be running."""

    def __init__(self, human_controller: Controller) -> None:
        self._human_controller = human_controller

    @property
    def is_aiming(self) -> bool:
        return self._human_controller.needs_ticks

    def update_game(self, game: Game) -> None:
        self._human_controller.update_game(game)


def _choose_initial_aim(finding: Finding) -> float:
    """Return the played aim, unless that is the answer. Then return one that is half of the width away."""
    width = finding.position.config.rules.width
    return finding.played.x if finding.suggested else (finding.played.x + width / 2) % width


class AttemptActivity(TrialActivity):
    layout_name = "review-attempt"
    actions_by_key = _ACTIONS_BY_KEY
    actions_by_gamepad_button = _ACTIONS_BY_GAMEPAD_BUTTON

    def __init__(self, ui: UserInterface, review: GameReview, finding: Finding, history_depth: int) -> None:
        self.finding = finding
        self._aim_controller = _AimController(ui.session.controller)
        self._has_dropped = False
        self._outcome: DropOutcome | None = None  # known before the animation of its drop has ended
        super().__init__(ui, review, history_depth, self._create_aiming_player(_choose_initial_aim(finding)))

    @property
    def is_played_here(self) -> bool:
        return True

    @property
    def is_finished(self) -> bool:
        return self._outcome is not None and self.player.slot.is_finished

    @property
    def outcome(self) -> DropOutcome | None:
        """The outcome of the player's drop, once its animation has ended."""
        return self._outcome if self.is_finished else None

    @property
    def are_result_buttons_enabled(self) -> bool:
        return self.is_finished and not self._ui.game_over.is_input_locked

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        if self.is_finished:
            return Screen.OVER
        return Screen.PAUSED if has_open_dialog else Screen.PLAYING

    def get_focus_id(self) -> str:
        if self.outcome is None or not self.are_result_buttons_enabled:
            return "board"
        is_found = judge_attempt(self.finding, self.outcome) is Verdict.FOUND
        return "attempt-return" if is_found else "attempt-retry"

    def get_test_state(self) -> dict[str, object]:
        return {**super().get_test_state(), "practice": True}

    def describe_position(self) -> list[LocalizedText]:
        if self.outcome:
            return list(describe_verdict(self.finding, self.outcome))
        if self._has_dropped:
            return []
        return [*describe_goal(self.finding), Announcer(self.game, self.record).describe_held_fruit()]

    def prepare_scene(self) -> None:
        self.player.scene.score_popup.shows_points = True

    def request_drop(self) -> None:
        if self._has_dropped:
            return
        self._has_dropped = True
        x, tier = round(self.game.aim_x), self.game.current_tier
        # The moves include a swap with the pocket, if the player has made one.
        position = self.finding.position._replace(moves=tuple(self.game.move_log.moves))
        game = create_trial_game(position, x)
        marker = AimMarker(game, tier, x, GUIDE_COLOUR)
        self._display_player(create_player(game, TrialController(0), self._handle_event, marker=marker))
        self.tasks.start_task(self._compute_outcome(position, x))
        self._ui.actions.notify_change()

    def request_new_game(self) -> None:
        """Return to the position, with the last aim."""
        self._ui.session.dialogs.close_all()
        self._finish_tasks()
        aim_x = self._outcome.x if self._outcome else self.game.aim_x
        self._has_dropped, self._outcome = False, None
        self._display_player(self._create_aiming_player(aim_x))

    def _create_aiming_player(self, aim_x: float) -> PlayerContext:
        game = Game(self.finding.position)
        game.set_aim(aim_x)
        return create_player(game, self._aim_controller)

    def _display_player(self, player: PlayerContext) -> None:
        self.player, self.match = player, Match(player.slot)

    def _compute_outcome(self, position: Snapshot, x: int) -> Steps[None]:
        yield  # the frame of the drop has already restored one pile
        self._outcome = yield from simulate_drop(position, x)

    def _finish_tasks(self) -> None:
        while self.tasks.is_busy:
            self.tasks.run_slices(lambda: False)

    def _handle_event(self, event: Event) -> None:
        if not isinstance(event, PileSettled | GameEnded):
            return
        self._finish_tasks()
        assert self._outcome
        verdict = judge_attempt(self.finding, self._outcome)
        self._ui.game_over.lock_input(_RESULT_LOCK_MS)
        if not self.game.is_over:  # `GameEnded` has its own sound
            self._ui.audio.play_notes("effects", get_puzzle_result_notes(_STAR_COUNT_BY_VERDICT[verdict]))
        if verdict is Verdict.FOUND:
            self.player.scene.start_victory_effects()
