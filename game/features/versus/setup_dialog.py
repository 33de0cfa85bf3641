"""The choice of a match's variant and opponent."""

from game.features.versus.launcher import MatchLauncher
from game.features.versus.match_storage import load_match
from game.features.versus.rules import MatchConfig, Variant
from game.rules.game_record import MAX_AI_DIFFICULTY
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.session import Session


class SetupDialog(Dialog):
    def __init__(self, session: Session, launcher: MatchLauncher) -> None:
        super().__init__("versus")
        self._session = session
        self._launcher = launcher
        self._variant = Variant.ATTACK
        self._stored_configs: list[MatchConfig] = []

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-versus-variant", self._select_variant, lambda value: Variant(int(value)))
        actions.add_handler("open-match", self._open_match, int)

    def reset_state(self) -> None:
        """Select the variant of a stored match, if there is one."""
        matches = (load_match(self._session.store, has_computer=value) for value in (True, False))
        self._stored_configs = [match.series.config for match in matches if match]
        if self._stored_configs:
            self._variant = self._stored_configs[0].variant

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        for variant in Variant:
            dom.set_aria_flag(f"versus-variant-{variant.value}", "aria-pressed", variant is self._variant)
        is_attack = self._variant is Variant.ATTACK
        dom.set_text(
            "versus-about", localize_text("versus.attack_about" if is_attack else "versus.timed_about")
        )
        stored_setups = {(config.variant, config.ai_difficulty) for config in self._stored_configs}
        for ai_difficulty in range(MAX_AI_DIFFICULTY + 1):
            is_stored = (self._variant, ai_difficulty) in stored_setups
            dom.set_text(f"versus-saved-{ai_difficulty}", localize_text("versus.saved") if is_stored else "")

    def _select_variant(self, variant: Variant) -> None:
        self._variant = variant

    def _open_match(self, ai_difficulty: int) -> None:
        self._launcher.open_match(self._variant, ai_difficulty)
