"""Blocks a round's ticks until its start, while the players can already aim."""

from collections.abc import Callable, Sequence
from math import ceil

from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.match import Match
from game.ui.player_context import PlayerContext

COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND


class StartGate(Match):
    """Forwards ticks to `round_match` after `open_gate`, or after a countdown."""

    def __init__(
        self,
        round_match: Match,
        human_players: Sequence[PlayerContext],
        on_countdown: Callable[[], None],
        on_round_ticks: Callable[[], None],
    ) -> None:
        """`on_countdown` is called when `countdown_seconds` changes, and `on_round_ticks` after ticks."""
        super().__init__(*round_match.player_slots)
        self.is_open = False
        self._round_match = round_match
        self._human_players = human_players
        self._on_countdown = on_countdown
        self._on_round_ticks = on_round_ticks
        self._countdown_ticks = 0

    @property
    def countdown_seconds(self) -> int:
        """0 unless a countdown is in progress."""
        return ceil(self._countdown_ticks / TICKS_PER_SECOND)

    @property
    def is_running(self) -> bool:
        if self.is_open:
            return self._round_match.is_running
        return self._countdown_ticks > 0 or any(
            player.controller.needs_ticks for player in self._human_players
        )

    def open_gate(self) -> None:
        self.is_open, self._countdown_ticks = True, 0

    def close_gate(self) -> None:
        self.is_open, self._countdown_ticks = False, 0

    def start_countdown(self) -> None:
        self._countdown_ticks = COUNTDOWN_TICKS
        self._on_countdown()

    def advance_ticks(self, tick_count: int) -> None:
        if self.is_open:
            self._round_match.advance_ticks(tick_count)
            self._on_round_ticks()
            return
        for player in self._human_players:
            for _ in range(tick_count):
                player.controller.update_game(player.game)
        if previous_seconds := self.countdown_seconds:
            self._countdown_ticks = max(0, self._countdown_ticks - tick_count)
            self.is_open = not self._countdown_ticks
            if self.countdown_seconds != previous_seconds:
                self._on_countdown()
