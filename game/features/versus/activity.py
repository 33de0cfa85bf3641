"""A live match: the start of each round, the player's drops, the results and the rematch."""

from collections.abc import Callable

from game.features.versus.announcements import (
    describe_attack,
    describe_opponent_danger,
    describe_outcome,
)
from game.features.versus.computer import create_computer_controller
from game.features.versus.match_codec import format_match_fragment
from game.features.versus.match_storage import MatchAutosave
from game.features.versus.round import AttackLaunched
from game.features.versus.rules import MatchConfig, Variant
from game.features.versus.sharing import create_share_message
from game.features.versus.start_gate import StartGate
from game.features.versus.view import VersusViewActivity
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import DangerChanged, Event
from game.simulation.match import Controller
from game.ui.activities.base import Screen
from game.ui.feedback.announcer import Announcer
from game.ui.i18n import LocalizedText, localize_text
from game.ui.navigation.last_route import write_last_feature_route
from game.ui.urls import FeatureRoute
from game.ui.user_interface import UserInterface

_NEXT_ROUND_DELAY_MS = 6000
_RESULT_LOCK_MS = 1500  # a press this soon after the end was meant as a drop
_ANNOUNCED_REMAINING_SECONDS = (60, 30, 10)


class VersusActivity(VersusViewActivity):
    menu_tile_id = "open-two-player"
    match: StartGate

    def __init__(
        self,
        ui: UserInterface,
        match_autosave: MatchAutosave,
        on_new_game: Callable[["VersusActivity"], None],
        on_conflict: Callable[[], None],
    ) -> None:
        """`on_conflict` must display the stored match, after another tab has changed it."""
        self._ui = ui
        self.match_autosave = match_autosave
        self.series = match_autosave.series
        self._on_new_game = on_new_game
        self._on_conflict = on_conflict
        self._rendered_second = 0
        self._has_result_been_displayed = False
        self.devices = (
            None
            if self.config.ai_difficulty
            else ui.create_player_devices(lambda: self.players, self._filter_drop, self._update_gate)
        )
        self.raw_input = self.devices
        super().__init__(ui, self.series.round, self._create_controllers())
        self._prepare_round()
        if self.config.ai_difficulty and self.round.tick:
            self.match.open_gate()

    @property
    def config(self) -> MatchConfig:
        return self.series.config

    @property
    def is_played_here(self) -> bool:
        return True

    @property
    def is_match_over(self) -> bool:
        return self.round.is_over and self.series.create_recording().is_over

    @property
    def are_result_buttons_enabled(self) -> bool:
        return self.round.is_over and not self._ui.game_over.is_input_locked

    def get_screen(self, *, has_open_dialog: bool) -> Screen:
        if self.is_match_over:
            return Screen.OVER
        return Screen.PAUSED if has_open_dialog else Screen.PLAYING

    def get_url(self) -> str:
        config = self.config
        if (config.variant, config.ai_difficulty) == (Variant.ATTACK, 1):
            return "?mode=versus"
        return f"?versus={format_route_value(config.variant, config.ai_difficulty)}"

    def get_shared_fragment(self) -> tuple[str, LocalizedText] | None:
        if not self.is_match_over:
            return None
        recording = self.series.create_recording()
        return format_match_fragment(recording), create_share_message(recording)

    def get_focus_id(self) -> str:
        if self.are_result_buttons_enabled:
            return "versus-again" if self.is_match_over else "versus-continue"
        return "board" if self._has_result_been_displayed and not self.round.is_over else ""

    def describe_position(self) -> list[LocalizedText]:
        """During a round, `handle_event` makes the announcements."""
        return [] if self.match.is_open else [self._announcer.describe_held_fruit()]

    def save_game(self) -> None:
        self.match_autosave.save_game()

    def check_for_conflicts(self) -> None:
        self.match_autosave.check_for_conflicts(self._ui.session.dialogs, self._on_conflict)

    def request_drop(self) -> None:
        """The first drop starts a round against the computer. After a round, this starts the next."""
        if self.round.is_over:
            self.start_next_round()
        elif self.config.ai_difficulty:
            self.match.open_gate()
            self.game.request_drop()

    def request_new_game(self) -> None:
        if not self._ui.game_over.is_input_locked:
            self._on_new_game(self)

    def start_next_round(self) -> None:
        """Do nothing unless a round's result is displayed, with its button enabled and no dialog over it."""
        if self.are_result_buttons_enabled and not (self.is_match_over or self._ui.session.dialogs.stack):
            self.series.start_next_round()
            self._display_current_round()

    def replace_match(self, match_autosave: MatchAutosave) -> None:
        """Display another match between two people, who keep their devices."""
        self.match_autosave, self.series = match_autosave, match_autosave.series
        self._ui.session.dialogs.close_all()
        self._display_current_round()

    def handle_event(self, player_index: int, event: Event) -> None:
        super().handle_event(player_index, event)
        if self.round.is_over:
            return
        if player_index and isinstance(event, DangerChanged) and event.is_active:
            self._ui.dom.announce_text(describe_opponent_danger(self.config))
        elif not player_index and self.config.ai_difficulty:
            self._announce_sentences(self._announcer.handle_event(event))

    def handle_attack(self, attack: AttackLaunched) -> None:
        super().handle_attack(attack)
        self._announce_sentences(describe_attack(self.round, attack))

    def handle_round_end(self) -> None:
        super().handle_round_end()
        self._has_result_been_displayed = True
        self._ui.game_over.lock_input(_RESULT_LOCK_MS)
        self._announce_sentences(describe_outcome(self.series.create_recording()))
        if not self.is_match_over:
            self._ui.dom.schedule_action(_NEXT_ROUND_DELAY_MS, "continue-match")

    def _create_controllers(self) -> list[Controller]:
        if self.devices:
            return list(self.devices.controllers)
        computer = create_computer_controller(self.series.round, 1, self.config.ai_difficulty)
        return [self._ui.session.controller, computer]

    def _display_current_round(self) -> None:
        self.show_round(self.series.round, self._create_controllers())
        self._prepare_round()
        self._update_gate()

    def _update_gate(self) -> None:
        """Start the countdown, or block the round while a player has no device."""
        if self.devices and not self.devices.is_ready:
            self.match.close_gate()
        elif not self.round.is_over:
            self.match.start_countdown()
        self._ui.actions.notify_change()

    def _filter_drop(self) -> bool:
        """Return whether a drop from `devices` is allowed. After a round, start the next instead."""
        self.start_next_round()
        return self.match.is_open and not self.round.is_over

    def _prepare_round(self) -> None:
        """Wrap the `match` that the base class has created for `round`."""
        human_players = self.players[:1] if self.config.ai_difficulty else self.players
        self.match = StartGate(self.match, human_players, self._handle_countdown, self._handle_round_ticks)
        self._is_route_stored = False
        self._announcer = Announcer(self.game, self.record)

    def _handle_countdown(self) -> None:
        self._ui.dom.announce_text(self.match.countdown_seconds or localize_text("versus.go"))
        self._ui.actions.notify_change()

    def _handle_round_ticks(self) -> None:
        self.match_autosave.save_if_due()
        if not self._is_route_stored:
            self._is_route_stored = True
            value = format_route_value(self.config.variant, self.config.ai_difficulty)
            write_last_feature_route(self._ui.session.store, FeatureRoute("versus", value))
        limit_ticks, second = self.game.rules.time_limit_ticks, self.round.tick // TICKS_PER_SECOND
        if limit_ticks and second != self._rendered_second:
            self._rendered_second = second
            self._ui.actions.notify_change()
            if (seconds := limit_ticks // TICKS_PER_SECOND - second) in _ANNOUNCED_REMAINING_SECONDS:
                self._ui.dom.announce_text(localize_text("versus.say_time", seconds=seconds))

    def _announce_sentences(self, sentences: list[LocalizedText]) -> None:
        if sentences:
            self._ui.dom.announce_text(sentences)


def format_route_value(variant: Variant, ai_difficulty: int) -> str:
    return f"{variant.name.lower()}-{ai_difficulty}"
