"""Teaches the goal and the losing rule during play, each once, when it first matters."""

from game.progress.announcements import add_announced_keys, read_announced_keys
from game.progress.autosave import Autosave
from game.simulation.events import DangerChanged, Event, FruitDropped, FruitMerged, GameEnded
from game.ui.fruit_text import get_fruit_name_with_article
from game.ui.i18n import localize_text
from game.ui.playfield_text import get_playfield_keys
from game.ui.status_messages import StatusMessages

_LESSON_DURATION_MS = 7000
_LINE_LESSON_HEIGHT_FRACTION = 0.55  # of the line's height. There is still time to act on the lesson


class Tutorial:
    """The lessons that have been shown are stored under their string keys."""

    def __init__(self, autosave: Autosave, messages: StatusMessages) -> None:
        self._game = autosave.game
        self._store = autosave.store
        self._messages = messages
        self._shown_keys = read_announced_keys(autosave.store)

    def handle_event(self, event: Event) -> None:
        rules, overflow_key = self._game.rules, get_playfield_keys(self._game.geometry).overflow_lesson
        if isinstance(event, FruitMerged) and "lesson.goal" not in self._shown_keys:
            self._show_lesson("lesson.goal", rules.max_tier)
        elif isinstance(event, FruitDropped | DangerChanged) and overflow_key not in self._shown_keys:
            is_high = self._game.pile.top_y > _LINE_LESSON_HEIGHT_FRACTION * rules.danger_line_y
            if is_high:
                self._show_lesson(overflow_key, 0)
        elif isinstance(event, GameEnded):
            self._messages.clear_message("lesson")

    def _show_lesson(self, key: str, tier: int) -> None:
        rules = self._game.rules
        self._shown_keys = add_announced_keys(self._store, [key])
        lesson = localize_text(key, fruit=get_fruit_name_with_article(rules, tier))
        self._messages.show_lesson(lesson, rules.fruit_names[tier], _LESSON_DURATION_MS)
