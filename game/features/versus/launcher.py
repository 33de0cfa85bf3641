"""Opens a match: from a URL, from the setup dialog, or as a rematch."""

from functools import partial

from game.features.versus.activity import VersusActivity, format_route_value
from game.features.versus.match_storage import MatchAutosave, load_match, start_match
from game.features.versus.rules import MatchConfig, Variant
from game.rules.game_record import MAX_AI_DIFFICULTY
from game.storage.slots import generate_seed
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import localize_text
from game.ui.user_interface import UserInterface

_SETUP_BY_ROUTE_VALUE = {
    format_route_value(variant, ai_difficulty): (variant, ai_difficulty)
    for variant in Variant
    for ai_difficulty in range(MAX_AI_DIFFICULTY + 1)
}


class MatchLauncher:
    def __init__(self, ui: UserInterface) -> None:
        self._ui = ui

    def open_route(self, value: str) -> None:
        """An empty or unknown `value` requests Attack against the lowest difficulty."""
        self._resume_or_start(*_SETUP_BY_ROUTE_VALUE.get(value, (Variant.ATTACK, 1)))

    def open_match(self, variant: Variant, ai_difficulty: int) -> None:
        """Resume the stored match if it has this setup. Prompt before replacing one that has another."""
        stored = self._load_match(ai_difficulty)
        if stored is None:
            self._start_match(variant, ai_difficulty)
        elif (stored.series.config.variant, stored.series.config.ai_difficulty) == (variant, ai_difficulty):
            self._display_match(stored)
        else:
            self._prompt_to_replace(stored, variant, ai_difficulty)

    def _resume_or_start(self, variant: Variant, ai_difficulty: int) -> None:
        if stored := self._load_match(ai_difficulty):
            self._display_match(stored)
        else:
            self._start_match(variant, ai_difficulty)

    def _request_rematch(self, activity: VersusActivity) -> None:
        """Prompt first if a match is stored: the displayed one, or one that another tab has started."""
        config = activity.config
        if stored := self._load_match(config.ai_difficulty):
            self._prompt_to_replace(stored, config.variant, config.ai_difficulty)
        else:
            self._start_match(config.variant, config.ai_difficulty)

    def _prompt_to_replace(self, stored: MatchAutosave, variant: Variant, ai_difficulty: int) -> None:
        def resume_stored() -> None:
            activity = self._ui.session.activity
            if not isinstance(activity, VersusActivity) or activity.series.match_id != stored.series.match_id:
                self._resume_or_start(variant, ai_difficulty)

        self._ui.session.dialogs.queue_prompt(
            PromptDialog(
                localize_text("ask.new_title"),
                localize_text("versus.ask_new"),
                safe=DialogButton(localize_text("ask.keep"), resume_stored),
                other=DialogButton(
                    localize_text("ask.start_new"), partial(self._start_match, variant, ai_difficulty)
                ),
                dismiss=DialogButton(localize_text("cancel")),
                is_valid=lambda: not stored.has_conflict,
            )
        )

    def _load_match(self, ai_difficulty: int) -> MatchAutosave | None:
        self._ui.session.save_game()
        return load_match(self._ui.session.store, has_computer=ai_difficulty > 0)

    def _start_match(self, variant: Variant, ai_difficulty: int) -> None:
        config = MatchConfig(variant, generate_seed(), ai_difficulty)
        session = self._ui.session
        autosave = start_match(session.store, config)
        activity = None if session.is_uninitialized else session.activity
        if not ai_difficulty and isinstance(activity, VersusActivity) and activity.devices:
            activity.replace_match(autosave)
        else:
            self._display_match(autosave)

    def _display_match(self, autosave: MatchAutosave) -> None:
        """A round that would run at once opens paused, even if its piles are at rest."""
        session, config = self._ui.session, autosave.series.config
        on_conflict = partial(self._resume_or_start, config.variant, config.ai_difficulty)
        activity = VersusActivity(self._ui, autosave, self._request_rematch, on_conflict)
        session.set_activity(activity)
        if activity.match.is_running:
            session.pause_and_save()
