"""The screen reader's text during play: at most one announcement for each drop, and the time left.

The danger warning is not here. It has its own live region, which interrupts.
"""

from game.rules.game_record import GameRecord
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import (
    ClockChanged,
    CooldownEnded,
    DangerChanged,
    Event,
    FeverChanged,
    FruitMerged,
    PileSettled,
    PocketSwapped,
)
from game.simulation.game import Game
from game.ui.fruit_text import get_fruit_name
from game.ui.i18n import LocalizedText, localize_text
from game.ui.mode_presentation import create_presentation
from game.ui.result_text import format_scores

_ANNOUNCED_REMAINING_SECONDS = (120, 60, 30, 10)
_WARNING_SILENCE_TICKS = 3 * TICKS_PER_SECOND // 2  # nothing is announced while the warning is being read


class Announcer:
    def __init__(self, game: Game, record: GameRecord) -> None:
        self._game = game
        self._record = record
        self._presentation = create_presentation(game.rules)
        self._pending_merge_tier: int | None = None  # of the biggest fruit made since the last announcement
        self._is_held_fruit_pending = False
        self._pending_sentences: list[LocalizedText] = []
        self._silent_until_tick = 0

    def describe_held_fruit(self) -> LocalizedText:
        """Name the held fruit and the next ones, with the pocket or the turn if the mode has one."""
        game, rules = self._game, self._game.rules
        upcoming = [get_fruit_name(rules, tier) for tier in game.upcoming_tiers]
        held = localize_text("say.holding", held=get_fruit_name(rules, game.current_tier), next=upcoming)
        if game.pocket_tier is not None:
            return localize_text("say.pocket", holding=held, pocket=get_fruit_name(rules, game.pocket_tier))
        if turn := self._presentation.get_turn_status(self._record, game, is_own_game=True):
            return localize_text(
                "say.turn", turn=turn.description, holding="" if turn.is_computer_turn else held
            )
        return held

    def handle_event(self, event: Event) -> list[LocalizedText]:
        """Return the sentences to announce now."""
        game = self._game
        if isinstance(event, FruitMerged):
            self._pending_merge_tier = max(
                self._pending_merge_tier or 0, min(event.tier + 1, game.rules.max_tier)
            )
        elif isinstance(event, DangerChanged):
            self._silent_until_tick = game.tick + _WARNING_SILENCE_TICKS if event.is_active else 0
            if not event.is_active and not game.cooldown_ticks:
                return self._drain_pending()
        elif isinstance(event, CooldownEnded | PocketSwapped):
            self._is_held_fruit_pending = True
            if game.tick >= self._silent_until_tick:
                return self._drain_pending()
        elif isinstance(event, FeverChanged) and not event.is_active:
            self._pending_sentences.append(localize_text("say.fever_over"))
        elif isinstance(event, ClockChanged) and event.remaining_seconds in _ANNOUNCED_REMAINING_SECONDS:
            self._pending_sentences.append(localize_text("say.seconds_left", seconds=event.remaining_seconds))
            if game.tick >= self._silent_until_tick and not game.cooldown_ticks:
                return self._drain_pending()
        elif isinstance(event, PileSettled):
            return self._drain_pending()
        return []

    def _drain_pending(self) -> list[LocalizedText]:
        game, sentences = self._game, self._pending_sentences
        if self._pending_merge_tier is not None:
            fruit = get_fruit_name(game.rules, self._pending_merge_tier)
            sentences.insert(0, localize_text("say.merged", fruit=fruit, score=format_scores(game.scores)))
        if self._is_held_fruit_pending:
            sentences.append(self.describe_held_fruit())
        self._pending_merge_tier, self._is_held_fruit_pending, self._pending_sentences = None, False, []
        return sentences
