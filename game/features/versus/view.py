"""The base of the activities that display a Versus round: it steps, animates and sounds both bowls."""

from collections.abc import Callable, Sequence
from functools import partial

from game.audio.instruments import Note
from game.features.versus import sounds
from game.features.versus.attack_effects import AttackEffects
from game.features.versus.attack_warning import BowlWarnings
from game.features.versus.finish_effects import FinishEffects
from game.features.versus.round import AttackLaunched, VersusRound
from game.rendering.opponent_view import OpponentView
from game.rules.game_record import GameRecord
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import Event, StoneBroken
from game.simulation.match import Controller, Match, PlayerSlot
from game.ui.activities.base import Activity
from game.ui.feedback.audio_manager import is_in_danger
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface

_TENSE_STONE_COUNT = 5  # the music is tense while this many stones are pending for one bowl
_TENSE_REMAINING_TICKS = 20 * TICKS_PER_SECOND


class _RoundMatch(Match):
    """Steps both games through their round, which applies the attacks and the automatic drops."""

    def __init__(
        self, versus_round: VersusRound, players: Sequence[PlayerContext], on_ticks: Callable[[], None]
    ) -> None:
        super().__init__(*(player.slot for player in players))
        self._round = versus_round
        self._players = players
        self._on_ticks = on_ticks

    @property
    def is_running(self) -> bool:
        return not (self.is_paused or self.is_suspended or self._round.is_over)

    def advance_ticks(self, tick_count: int) -> None:
        versus_round = self._round
        if versus_round.is_over:
            return
        for _ in range(tick_count * self.speed):
            for player in self._players:
                player.controller.update_game(player.game)
            versus_round.step()
            if versus_round.is_over:
                break
        self._on_ticks()


class VersusViewActivity(Activity):
    """A subclass supplies the screen, the URL and the title, and may extend the `handle_` methods."""

    layout_name = "versus"
    has_score = False
    opponent_view: OpponentView

    def __init__(self, ui: UserInterface, round: VersusRound, controllers: Sequence[Controller]) -> None:
        self._ui = ui
        self._set_round(round, controllers)
        super().__init__(self.players[0])
        self.match = _RoundMatch(round, self.players, self._handle_ticks)

    @property
    def is_finished(self) -> bool:
        return self.round.is_over

    @property
    def record(self) -> GameRecord:
        return GameRecord("", self.game.config)

    @property
    def is_tense(self) -> bool:
        versus_round, limit_ticks = self.round, self.game.rules.time_limit_ticks
        return (
            any(map(is_in_danger, versus_round.games))
            or max(map(len, versus_round.pending_stones)) >= _TENSE_STONE_COUNT
            or (limit_ticks is not None and limit_ticks - versus_round.tick <= _TENSE_REMAINING_TICKS)
        )

    def prepare_scene(self) -> None:
        self.player.scene.score_popup.shows_points = True

    def show_round(self, round: VersusRound, controllers: Sequence[Controller]) -> None:
        """Display `round` in new scenes. `match` is replaced by one with the same speed."""
        self._set_round(round, controllers)
        speed, self.player = self.match.speed, self.players[0]
        self.match = _RoundMatch(round, self.players, self._handle_ticks)
        self.match.speed = speed

    def reset_scene(self) -> None:
        """Keep the scene, because the warnings and the finish are attached to it."""

    def handle_event(self, player_index: int, event: Event) -> None:
        """Called for each event of either game."""

    def handle_attack(self, attack: AttackLaunched) -> None:
        """Called for each attack, after the frame's ticks."""

    def handle_round_end(self) -> None:
        """Called once, after the ticks in which `round` ended."""

    def _set_round(self, versus_round: VersusRound, controllers: Sequence[Controller]) -> None:
        self.round = versus_round
        self.players = tuple(
            PlayerContext(PlayerSlot(game, controller, partial(self._dispatch_event, index)), controller)
            for index, (game, controller) in enumerate(zip(versus_round.games, controllers, strict=True))
        )
        self.players[1].scene.bird.set_player_index(1)
        self.opponent_view = OpponentView(
            self.players[1].scene, requires_equal_size=not versus_round.config.ai_difficulty
        )
        self._warnings = [
            BowlWarnings(versus_round, index, player.scene, self.opponent_view)
            for index, player in enumerate(self.players)
        ]
        for player, warnings in zip(self.players, self._warnings, strict=True):
            player.scene.overlays.append(warnings.draw)
        self._attack_effects = AttackEffects(versus_round, self.opponent_view, self._warnings)
        self._last_crumble_tick = -1
        if versus_round.is_over:
            self._show_finish(is_animated=False)

    def _dispatch_event(self, player_index: int, event: Event) -> None:
        if isinstance(event, StoneBroken):
            self._attack_effects.start_crumble(player_index, event)
            if self._last_crumble_tick != self.round.tick:
                self._last_crumble_tick = self.round.tick
                self._play_notes(sounds.CRUMBLE_NOTES)
        elif player_index:  # the presenter plays the sounds of player 0's game
            self._play_notes(
                sounds.get_opponent_notes(event, is_computer=self.round.config.ai_difficulty > 0)
            )
        self.handle_event(player_index, event)

    def _handle_ticks(self) -> None:
        versus_round = self.round
        for attack in versus_round.drain_attacks():
            self._attack_effects.start_attack(attack)
            self._play_notes(sounds.get_attack_notes(attack))
            self.handle_attack(attack)
        self.opponent_view.has_overlay_changed = (
            self._warnings[0].needs_redraw or self._warnings[1].needs_redraw
        )
        if versus_round.is_over:
            self._show_finish(is_animated=not self.player.scene.reduced_motion)
            winner_index = versus_round.winner_index
            if winner_index == 0 or (winner_index == 1 and not versus_round.config.ai_difficulty):
                self._play_notes(sounds.VICTORY_NOTES)
            self.handle_round_end()

    def _show_finish(self, *, is_animated: bool) -> None:
        if (winner_index := self.round.winner_index) is not None:
            winner, loser = self.players[winner_index].scene, self.players[1 - winner_index].scene
            FinishEffects(winner, loser, self.opponent_view.effects, is_animated=is_animated)

    def _play_notes(self, notes: list[Note]) -> None:
        if self.match.speed == 1:
            self._ui.audio.play_notes("effects", notes)
