"""What Arcade adds around the bowl: the queue, the pocket and the fever meter."""

from game.rules.parameters import Rules
from game.simulation.game import Game
from game.ui.dom import DomCommandBuffer
from game.ui.hud.scoreboard import render_fruit_preview
from game.ui.i18n import localize_text


def render_arcade_panel(dom: DomCommandBuffer, game: Game, *, is_played_here: bool) -> None:
    rules = game.rules
    dom.render_component(_render_layout, rules, is_played_here)
    dom.set_attribute("app", "data-fever", game.is_fever_active and not game.is_over)
    if rules.drop_parameters.preview_count > 1:  # the scoreboard displays the first
        for index, tier in enumerate(game.upcoming_tiers[1:], start=1):
            render_fruit_preview(dom, f"upcoming-{index}", rules, tier)
    if rules.has_pocket:
        _render_pocket(dom, game, "pocket" if is_played_here else "replay-pocket")
    if rules.combo_parameters:
        dom.set_attribute("meter", "value", f"{game.meter_fraction:.2f}")
        fever = localize_text(
            "fever.left", multiple=rules.combo_parameters.fever_multiplier, drops=game.remaining_fever_drops
        )
        dom.set_text("fever", fever if game.is_fever_active else "")


def _render_layout(dom: DomCommandBuffer, rules: Rules, is_played_here: bool) -> None:
    dom.set_list_items("upcoming", range(1, rules.drop_parameters.preview_count))
    dom.set_visible("swap", is_visible=rules.has_pocket)
    dom.set_visible("replay-pocket-box", is_visible=rules.has_pocket and not is_played_here)
    dom.set_visible("fever-panel", is_visible=rules.combo_parameters is not None)
    dom.set_attribute("app", "data-arcade", rules.combo_parameters is not None)


def _render_pocket(dom: DomCommandBuffer, game: Game, element_id: str) -> None:
    dom.set_aria_flag("swap", "aria-disabled", not game.can_swap)  # with "disabled" it would lose the focus
    if game.pocket_tier is None:
        dom.set_attribute(element_id, "data-art", value=False)
        dom.set_attribute(element_id, "data-number", value=False)
        dom.set_aria_label(element_id, localize_text("swap.empty"))
    else:
        render_fruit_preview(dom, element_id, game.rules, game.pocket_tier)
