"""The review's screen. It advances the analysis, and animates the selected finding in two bowls."""

from game.audio.sound_effects import get_event_notes
from game.features.review.base_activity import TrialActivity
from game.features.review.descriptions import describe_finding, describe_heading
from game.features.review.findings import Finding
from game.features.review.game_review import GameReview
from game.features.review.playback import AimMarker, StillController, TrialController, create_player
from game.features.review.trial import create_trial_game, run_trial
from game.rendering.opponent_view import OpponentView
from game.simulation.events import Event, FruitMerged
from game.simulation.game import Game
from game.simulation.match import Match
from game.tasks import Steps, Task
from game.ui.action_dispatcher import ActionName
from game.ui.activities.base import Screen
from game.ui.activities.raw_input import GamepadButton
from game.ui.i18n import LocalizedText, localize_text
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface

_DROP_DELAY_TICKS = 40  # the position is displayed for this long before both fruit fall
_PROGRESS_RENDER_COUNT = 20  # of a whole analysis, apart from the renders for its findings
# These match `--played` and `--possible` in the style sheet.
_PLAYED_COLOUR, _POSSIBLE_COLOUR = (125, 92, 170), (43, 122, 56)
_ACTIONS_BY_KEY: dict[str, ActionName] = {"Escape": "back", " ": "watch-finding", "t": "try-finding"}
_ACTIONS_BY_GAMEPAD_BUTTON: dict[int, ActionName] = {
    GamepadButton.B: "back",
    GamepadButton.X: "watch-finding",
    GamepadButton.Y: "try-finding",
    GamepadButton.LEFT_BUMPER: "select-previous-finding",
    GamepadButton.RIGHT_BUMPER: "select-next-finding",
}


class ReviewActivity(TrialActivity):
    """The bowls are the played and the suggested drop or, for the best drop, its position and the drop."""

    layout_name = "review"
    actions_by_key = _ACTIONS_BY_KEY
    actions_by_gamepad_button = _ACTIONS_BY_GAMEPAD_BUTTON

    def __init__(self, ui: UserInterface, review: GameReview, history_depth: int) -> None:
        players = [
            create_player(Game.from_config(review.recording.config), StillController()) for _ in (0, 1)
        ]
        super().__init__(ui, review, history_depth, players[0])
        for player in players:
            player.scene.shows_held_fruit = False
        self.finding: Finding | None = None  # the selected one
        self._display_task: Task | None = None
        self._display_players(*players)
        self.tasks.start_task(self._advance_analysis())

    @property
    def is_finished(self) -> bool:
        """Always true, so that the music does not restart with each animation."""
        return True

    @property
    def is_playing(self) -> bool:
        """Whether the bowls are being prepared or animated."""
        return self.match.is_running or bool(self._display_task and self._display_task.is_pending)

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        return Screen.REPLAY

    def get_board_label(self) -> LocalizedText:
        return localize_text("review.board")

    def get_focus_id(self) -> str:
        return "review-heading"

    def describe_position(self) -> list[LocalizedText]:
        return [describe_heading(self.finding), describe_finding(self.finding)] if self.finding else []

    def prepare_scene(self) -> None:
        self.player.scene.score_popup.shows_points = True

    def seek_by_drops(self, drop_offset: int) -> None:
        """Move the selection by `drop_offset` findings, and wrap around."""
        if self.finding:
            findings = self.review.list_findings()
            self.select_finding((findings.index(self.finding) + drop_offset) % len(findings))

    def select_finding(self, index: int) -> None:
        """Display `GameReview.list_findings()[index]`. With reduced motion, only its outcome is displayed."""
        findings = self.review.list_findings()
        if 0 <= index < len(findings):
            self._start_display(findings[index], is_animated=not self.player.scene.reduced_motion)

    def watch_finding(self) -> None:
        if self.finding:
            self._start_display(self.finding, is_animated=True)

    def _advance_analysis(self) -> Steps[None]:
        analysis, rendered_state = self.review.analysis, None
        yield  # the frame that opens the review is already slow
        for _ in self.review.analysis_steps:
            state = int(analysis.progress * _PROGRESS_RENDER_COUNT), self.review.list_findings()
            if state != rendered_state:
                rendered_state = state
                self._select_first_finding()
                self._ui.actions.notify_change()
            yield
        self._select_first_finding()

    def _select_first_finding(self) -> None:
        """Unless a listed finding is displayed, select the earliest missed chance, or else the best drop."""
        if self.finding not in (findings := self.review.list_findings()):
            self.select_finding(next((index for index, item in enumerate(findings) if item.suggested), 0))

    def _start_display(self, finding: Finding, *, is_animated: bool) -> None:
        if self._display_task:
            self._display_task.cancel()
        self.finding = finding
        self._display_task = self.tasks.start_task(self._display_finding(finding, is_animated=is_animated))

    def _display_finding(self, finding: Finding, *, is_animated: bool) -> Steps[None]:
        """Restoring a pile takes about one frame, so each bowl has a slice of its own."""
        if finding.suggested:
            left = yield from self._create_trial_player(finding, finding.played.x, is_animated=is_animated)
        else:
            left = create_player(Game(finding.position), StillController())
        yield
        right = yield from self._create_trial_player(
            finding, (finding.suggested or finding.played).x, is_animated=is_animated, is_right=True
        )
        self._display_players(left, right)

    def _create_trial_player(
        self, finding: Finding, x: int, *, is_animated: bool, is_right: bool = False
    ) -> Steps[PlayerContext]:
        game = create_trial_game(finding.position, x)
        marker = AimMarker(game, finding.held_tier, x, _POSSIBLE_COLOUR if is_right else _PLAYED_COLOUR)
        if not is_animated:
            yield from run_trial(game, x)
        game.drain_events()  # or the drop's sound would precede the delay
        listeners = [self._play_merge_sound] * is_right  # the presenter plays only the left bowl's sounds
        return create_player(game, TrialController(_DROP_DELAY_TICKS), *listeners, marker=marker)

    def _play_merge_sound(self, event: Event) -> None:
        if isinstance(event, FruitMerged):
            self._ui.audio.play_notes("effects", get_event_notes(event))

    def _display_players(self, left: PlayerContext, right: PlayerContext) -> None:
        self.player, self.match = left, Match(left.slot, right.slot)
        self.opponent_view = OpponentView(right.scene, requires_equal_size=True)
