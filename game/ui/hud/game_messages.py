"""Chooses the hint, the lessons, the danger warning and the congratulations for one game."""

from game.progress.milestones import Milestone
from game.progress.personal_bests import has_any_score
from game.simulation.events import DangerChanged, Event, FeverChanged, FruitDropped, GameEnded
from game.storage.record_store import RecordStore
from game.storage.save_repository import find_slot_with_started_game, list_set_aside_games
from game.ui.activities.base import Activity
from game.ui.fruit_text import get_fruit_name_with_article
from game.ui.hud.tutorial import Tutorial
from game.ui.i18n import Content, localize_text
from game.ui.playfield_text import get_playfield_keys
from game.ui.result_text import get_medal_name
from game.ui.status_messages import StatusMessages

_CHEER_DURATION_MS = 2600


class GameMessages:
    def __init__(self, activity: Activity, messages: StatusMessages) -> None:
        self._activity = activity
        self._messages = messages
        self._tutorial = activity.autosave and Tutorial(activity.autosave, messages)

    def show_initial_messages(self, store: RecordStore, *, has_touch_screen: bool) -> None:
        self._messages.set_message("hint", self._choose_hint(store, has_touch_screen=has_touch_screen))
        self._messages.clear_message("cheer")
        self._messages.clear_message("lesson")
        self._update_warning(safe_message="")

    def handle_event(self, event: Event) -> None:
        if self._tutorial:
            self._tutorial.handle_event(event)
        if isinstance(event, DangerChanged | GameEnded):
            self._update_warning(safe_message=localize_text("say.safe"))
        elif isinstance(event, FruitDropped) and self._activity.is_played_here:
            self._messages.clear_message("hint")
        elif isinstance(event, FeverChanged) and event.is_active:
            self._messages.set_message("cheer", [localize_text("fever.on")], _CHEER_DURATION_MS)

    def handle_milestones(self, milestones: list[Milestone]) -> None:
        game, rules = self._activity.game, self._activity.game.rules
        sentences = {
            Milestone.MELON: localize_text(
                "cheer.fruit", fruit=get_fruit_name_with_article(rules, rules.max_tier - 1)
            ),
            Milestone.WATERMELON: localize_text(
                "cheer.fruit", fruit=get_fruit_name_with_article(rules, rules.max_tier)
            ),
            Milestone.TWO_WATERMELONS: localize_text("cheer.fruit", fruit=localize_text("over.pair")),
            Milestone.BEST: localize_text("over.new_best"),
            Milestone.MEDAL: localize_text("medal.won", medal=get_medal_name(rules.get_medal(game.score))),
        }
        self._messages.set_message(
            "cheer", [sentences[milestone] for milestone in milestones], _CHEER_DURATION_MS
        )

    def _update_warning(self, safe_message: Content) -> None:
        game = self._activity.game
        warning_key = get_playfield_keys(game.geometry).overflow_warning
        message = localize_text(warning_key) if game.overflow_warnings else safe_message
        is_active = self._activity.is_played_here and not game.is_over
        self._messages.set_message("alarm", message if is_active else "")

    def _choose_hint(self, store: RecordStore, *, has_touch_screen: bool) -> Content:
        """For an empty bowl: where to find a game that was set aside, or for a new player the controls."""
        autosave = self._activity.autosave
        if autosave is None or autosave.game.is_over or autosave.game.is_started:
            return ""
        if list_set_aside_games(store, autosave.slot):
            return localize_text("hint.aside")
        if has_any_score(store) or find_slot_with_started_game(store):
            return ""
        return localize_text("hint.touch" if has_touch_screen else "hint.mouse")
