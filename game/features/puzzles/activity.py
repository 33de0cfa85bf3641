"""Playing a puzzle from any `PuzzleSource`, with retry, undo and hints."""

from collections.abc import Callable, Iterable

from game.audio.sound_effects import get_puzzle_result_notes
from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.features.puzzles.controller import PuzzleController
from game.features.puzzles.hints import HINT_FAILURE_COUNT, HINT_SNAP_DISTANCE, Hint, find_hint
from game.features.puzzles.objective_text import describe_objective
from game.features.puzzles.puzzle import MAX_STAR_COUNT, Puzzle
from game.features.puzzles.source import PuzzleSource
from game.rendering.sprite_batch import WHITE, SpriteBatch
from game.rules.aim import clamp_aim
from game.rules.game_record import GameRecord
from game.simulation.events import Event, FruitDropped, FruitMerged, GameEnded, PileSettled
from game.simulation.match import Match, PlayerSlot
from game.ui.action_dispatcher import ActionName
from game.ui.activities.base import Activity, Screen
from game.ui.activities.raw_input import GamepadButton
from game.ui.dialog_stack import DialogButton
from game.ui.fruit_text import get_fruit_name
from game.ui.i18n import LocalizedText, localize_text
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface

DROP_SEPARATOR = "-"  # precedes the x of each drop in a campaign level's URL
_RESULT_LOCK_MS = 450  # a press this soon after the end was meant as a drop
_ACTIONS_BY_KEY: dict[str, ActionName] = {
    "r": "retry-puzzle",
    "z": "undo-drop",
    "u": "undo-drop",
    "h": "show-hint",
}
_ACTIONS_BY_GAMEPAD_BUTTON: dict[int, ActionName] = {
    GamepadButton.X: "undo-drop",
    GamepadButton.Y: "retry-puzzle",
    GamepadButton.LEFT_BUMPER: "exit-puzzle",
    GamepadButton.RIGHT_BUMPER: "show-hint",
}


def open_puzzle(
    ui: UserInterface, source: PuzzleSource, *, on_back: Callable[[], object] | None = None
) -> "PuzzleActivity":
    """Display `source` and close all dialogs. Back calls `on_back`, or by default opens the last game."""
    ui.session.save_game()
    activity = PuzzleActivity(ui, source, on_back)
    ui.session.set_activity(activity)
    return activity


class PuzzleActivity(Activity):
    layout_name = "puzzle"
    menu_tile_id = "open-puzzles"
    has_score = False
    actions_by_key = _ACTIONS_BY_KEY
    actions_by_gamepad_button = _ACTIONS_BY_GAMEPAD_BUTTON

    def __init__(self, ui: UserInterface, source: PuzzleSource, on_back: Callable[[], object] | None) -> None:
        self._ui = ui
        self.source = source
        self.attempt = PuzzleAttempt(source.puzzle)
        self.on_back = on_back
        self.history_depth = 2 if on_back else 1
        self._record = GameRecord("", self.attempt.game.config)
        self._failure_count = 0
        self._has_been_finished = False
        self._hint: Hint | None = None
        self._merged_tier: int | None = None  # of the biggest fruit that the last drop made
        super().__init__(self._create_player())

    @property
    def puzzle(self) -> Puzzle:
        """The source may add a solution while the puzzle is being played."""
        return self.source.puzzle

    @property
    def record(self) -> GameRecord:
        return self._record

    @property
    def is_played_here(self) -> bool:
        return True

    @property
    def status(self) -> AttemptStatus:
        return self._controller.get_status()

    @property
    def is_solved(self) -> bool:
        return self.status is AttemptStatus.SOLVED

    @property
    def earned_star_count(self) -> int:
        return self.puzzle.get_star_count(self.game.drop_count) if self.is_solved else 0

    @property
    def attainable_star_count(self) -> int:
        if self.is_finished:
            return self.earned_star_count
        return self.puzzle.get_star_count(self.game.drop_count + (self.status is AttemptStatus.READY))

    @property
    def remaining_tiers(self) -> tuple[int, ...]:
        sequence = self.puzzle.sequence
        indices = range(self.game.drop_count, self.puzzle.drop_limit)
        return tuple(sequence[index % len(sequence)] for index in indices)

    @property
    def can_show_hint(self) -> bool:
        return self._failure_count >= HINT_FAILURE_COUNT and bool(self.puzzle.solution)

    @property
    def hint_x(self) -> float | None:
        """The x at which a hint is displayed for the held fruit, or None."""
        game, hint = self.game, self._hint
        if hint is None or hint.drop_index != game.drop_count or self.is_finished:
            return None
        return clamp_aim(game.rules, game.current_tier, hint.x)

    @property
    def are_result_buttons_enabled(self) -> bool:
        return self.is_finished and not self._ui.game_over.is_input_locked

    def list_result_buttons(self) -> list[DialogButton]:
        return self.source.list_buttons(is_solved=self.is_solved) if self.is_finished else []

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        if self.is_finished:
            return Screen.OVER
        return Screen.PAUSED if has_open_dialog else Screen.PLAYING

    def get_url(self) -> str:
        """A campaign level's URL holds the drops of an unfinished attempt, so that a reload resumes it."""
        drop_xs = () if self.source.number is None or self.is_finished else self.attempt.drop_xs
        return DROP_SEPARATOR.join((self.source.get_url(), *map(str, drop_xs)))

    def get_focus_id(self) -> str:
        if not self.are_result_buttons_enabled:
            return "board" if self._has_been_finished and not self.is_finished else ""
        return "puzzle-continue-0" if self.is_solved and self.list_result_buttons() else "puzzle-retry"

    def get_test_state(self) -> dict[str, object]:
        drops_left, stars = self.attempt.remaining_drop_count, self.earned_star_count
        return {"puzzle": {"number": self.source.number, "dropsLeft": drops_left, "stars": stars}}

    def describe_outcome(self) -> LocalizedText:
        """Requires `is_finished`."""
        if self.is_solved:
            return localize_text("puzzle.solved")
        is_overflowed = self.status is AttemptStatus.OVERFLOWED
        return localize_text("puzzle.overflowed" if is_overflowed else "puzzle.out_of_drops")

    def describe_position(self) -> list[LocalizedText]:
        if self.is_finished:
            stars = [localize_text("puzzle.say_stars", count=self.earned_star_count)] * self.is_solved
            return [self.describe_outcome(), *stars]
        rules, sentences = self.game.rules, []
        if self._merged_tier is not None:
            sentences.append(
                localize_text("puzzle.say_merged", fruit=get_fruit_name(rules, self._merged_tier))
            )
        if not self.game.drop_count:
            objective = describe_objective(self.puzzle)
            sentences.append(localize_text("puzzle.say_start", title=self.source.get_title(), goal=objective))
        fruit_names = [get_fruit_name(rules, tier) for tier in self.remaining_tiers]
        sentences.append(localize_text("puzzle.say_drops", count=len(fruit_names), fruit=fruit_names))
        if (hint_x := self.hint_x) is not None:
            sentences.append(localize_text("puzzle.say_hint", percent=round(100 * hint_x / rules.width)))
        return sentences

    def prepare_scene(self) -> None:
        self.player.scene.overlays = [self._draw_buffered_drop]
        self._update_held_fruit_visibility()

    def request_drop(self) -> None:
        x, hint_x = round(self.game.aim_x), self.hint_x
        if self._hint and hint_x is not None and abs(x - hint_x) <= HINT_SNAP_DISTANCE:
            x = self._hint.x
        self._controller.request_drop(x)

    def request_new_game(self) -> None:
        """On the result of a solved puzzle, this continues instead."""
        if self.is_solved and not self._ui.session.dialogs.stack:
            self.press_result_button(0)
        else:
            self._ui.session.dialogs.close_all()
            self.retry_puzzle()

    def press_result_button(self, index: int) -> None:
        if self.are_result_buttons_enabled and index < len(buttons := self.list_result_buttons()):
            buttons[index].on_press()

    def retry_puzzle(self) -> None:
        if self.game.drop_count and not self.is_finished:
            self._failure_count += 1
        self._undo_drops(0)

    def undo_drop(self) -> None:
        self._undo_drops(self.game.drop_count - 1)

    def show_hint(self) -> None:
        """Undo the drops from the first that differs from the solution, and aim at the solution's."""
        solution = self.puzzle.solution
        if not self.can_show_hint:
            return
        self._hint = hint = find_hint(solution, self.attempt.drop_xs) or (
            Hint(0, solution[0]) if self.is_finished else None
        )
        if hint:
            self._undo_drops(hint.drop_index)
            self._controller.buffered_drop_x = None
            self._ui.pointer.release_aim()
            self.game.set_aim(hint.x)
            self._ui.dom.announce_text(self.describe_position())

    def resume_attempt(self, drop_xs: Iterable[int]) -> None:
        """Make `drop_xs` at once, except one that would end the attempt."""
        for _ in self.attempt.simulate_drops(drop_xs):
            pass
        if self.is_finished:
            self.attempt.undo_drops(self.game.drop_count - 1)
        self._replace_player()

    def _undo_drops(self, kept_drop_count: int) -> None:
        if 0 <= kept_drop_count < self.game.drop_count:
            self.attempt.undo_drops(kept_drop_count)
            self._replace_player()

    def _replace_player(self) -> None:
        self.player = self._create_player()
        self.match = Match(self.player.slot)
        self._merged_tier = None

    def _create_player(self) -> PlayerContext:
        self._controller = PuzzleController(self.attempt, self._ui.session.controller)
        slot = PlayerSlot(self.attempt.game, self._controller, self._handle_event)
        return PlayerContext(slot, self._controller)

    def _handle_event(self, event: Event) -> None:
        if isinstance(event, FruitDropped):
            self._merged_tier = None
        elif isinstance(event, FruitMerged) and event.merged_fruit_id is not None:
            self._merged_tier = max(self._merged_tier or 0, event.tier + 1)
        elif isinstance(event, PileSettled | GameEnded) and self.is_finished:
            self._finish_attempt()
        self._update_held_fruit_visibility()

    def _finish_attempt(self) -> None:
        ui, drop_xs = self._ui, self.attempt.drop_xs
        self._has_been_finished = True
        ui.game_over.lock_input(_RESULT_LOCK_MS)
        if self.earned_star_count < MAX_STAR_COUNT:
            self._failure_count += 1
        if not self.game.is_over:  # `GameEnded` has its own sound
            ui.audio.play_notes("effects", get_puzzle_result_notes(self.earned_star_count))
        if self.is_solved:
            self.source.record_solution(drop_xs)
            self.player.scene.start_victory_effects()

    def _update_held_fruit_visibility(self) -> None:
        self.player.scene.has_fruit_to_drop = bool(self.attempt.remaining_drop_count) and not self.is_finished

    def _draw_buffered_drop(self, batch: SpriteBatch) -> None:
        game, x = self.game, self._controller.buffered_drop_x
        if x is not None and not self.is_finished:
            batch.set_tint(WHITE, 0.55)
            batch.draw_fruit(
                game.current_tier, clamp_aim(game.rules, game.current_tier, x), game.rules.spawn_y
            )
            batch.set_tint()
