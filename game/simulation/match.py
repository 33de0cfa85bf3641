"""Controllers, which supply moves, and the classes that advance one or more games tick by tick."""

from collections.abc import Callable

from game.simulation.events import Event
from game.simulation.game import Game


class Controller:
    """A source of moves: a human, a recording or a bot."""

    @property
    def needs_ticks(self) -> bool:
        """Whether `update_game` must be called even while the pile is at rest."""
        return True

    def update_game(self, game: Game) -> None:
        """Update the aim of `game` and apply the moves that are due before its next tick."""
        raise NotImplementedError

    @property
    def is_aiming(self) -> bool:
        """Whether `update_game` must be called even while `is_blocking_tick` is true."""
        return False

    def is_blocking_tick(self, game: Game) -> bool:
        """Return whether `game` must not advance past its current tick yet."""
        return False

    def is_exhausted(self, game: Game) -> bool:
        """Return whether this controller has no moves or ticks left for `game`, even if it is not over."""
        return False


class PlayerSlot:
    """A game, its controller, and the listeners that receive its events even while it is not displayed."""

    def __init__(self, game: Game, controller: Controller, *listeners: Callable[[Event], None]) -> None:
        self.game = game
        self._controller = controller
        self.listeners = listeners

    @property
    def is_finished(self) -> bool:
        return self.game.is_over or self._controller.is_exhausted(self.game)

    @property
    def is_running(self) -> bool:
        game, controller = self.game, self._controller
        return (
            controller.is_aiming
            if controller.is_blocking_tick(game)
            else game.needs_ticks or controller.needs_ticks
        ) and not self.is_finished

    def advance_ticks(self, tick_count: int) -> None:
        game, controller, world = self.game, self._controller, self.game.world
        for _ in range(tick_count):
            if game.is_over or controller.is_exhausted(game):
                return
            controller.update_game(game)
            if controller.is_blocking_tick(game):
                return
            game.step()
            # A restore replaces `game.world` and takes about one frame, so allow only one per call.
            if game.world is not world:
                return

    def drain_events(self) -> list[Event]:
        events = self.game.drain_events()
        for event in events:
            for listener in self.listeners:
                listener(event)
        return events


class Match:
    """Player slots that advance in lockstep. `player_slots[0]` is displayed in the main bowl."""

    def __init__(self, *player_slots: PlayerSlot) -> None:
        self.player_slots = player_slots
        self.speed = 1
        self.is_paused = False
        self.is_suspended = False  # paused by the application, whereas `is_paused` is set by the player

    @property
    def is_running(self) -> bool:
        """Whether the match is unpaused and at least one player slot needs ticks."""
        if not (self.is_paused or self.is_suspended):
            for player_slot in self.player_slots:
                if player_slot.is_running:
                    return True
        return False

    def advance_ticks(self, tick_count: int) -> None:
        for player_slot in self.player_slots:
            player_slot.advance_ticks(tick_count * self.speed)
