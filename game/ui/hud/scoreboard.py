"""The title, the score, the next fruit and the chart of fruit sizes."""

from game.rules.parameters import Rules
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.fruit_text import get_art_name, get_fruit_name
from game.ui.i18n import localize_text


def render_scoreboard(dom: DomCommandBuffer, activity: Activity) -> None:
    game = activity.game
    dom.set_text("title", activity.get_title())
    dom.set_aria_label("board", activity.get_board_label())
    dom.set_text("score", activity.displayed_score)
    best_score = activity.get_best_score()
    dom.set_text("best", best_score)
    dom.set_visible("best-box", is_visible=best_score > 0 or activity.autosave is not None)
    dom.render_component(_render_next_fruit, game.rules, game.next_tier)
    dom.render_component(_render_tier_chart, game.rules, game.biggest_tier)
    dom.render_component(_render_pause_button, activity.match.is_paused, activity.is_finished)


def render_fruit_preview(
    dom: DomCommandBuffer, element_id: str, rules: Rules, tier: int, max_radius: float = 0
) -> None:
    """Its size is in twelfths of `max_radius`, by default that of the biggest fruit that can be dropped."""
    max_radius = max_radius or rules.radii[rules.drop_parameters.tier_count - 1]
    twelfths = round(12 * rules.radii[tier] / max_radius)
    dom.set_attribute(element_id, "data-art", get_art_name(rules, tier))
    dom.set_attribute(element_id, "data-number", not rules.is_stone(tier) and str(tier + 1))
    dom.set_attribute(element_id, "data-twelfths", str(twelfths))
    dom.set_aria_label(element_id, get_fruit_name(rules, tier))


def _render_next_fruit(dom: DomCommandBuffer, rules: Rules, tier: int) -> None:
    render_fruit_preview(dom, "next", rules, tier)


def _render_tier_chart(dom: DomCommandBuffer, rules: Rules, biggest_tier: int) -> None:
    dom.set_list_items("tier-step", range(len(rules.fruit_names)))
    for tier, fruit_name in enumerate(rules.fruit_names):
        dom.set_attribute(f"tier-step-{tier}", "aria-current", tier == biggest_tier and "step")
        dom.set_attribute(f"tier-step-{tier}-art", "data-art", fruit_name)
        dom.set_attribute(f"tier-step-{tier}-art", "data-number", str(tier + 1))
        dom.set_aria_label(f"tier-step-{tier}-art", get_fruit_name(rules, tier))


def _render_pause_button(dom: DomCommandBuffer, is_paused: bool, is_finished: bool) -> None:
    dom.set_attribute("app", "data-paused", is_paused)
    dom.set_aria_label("pause-button", localize_text("resume" if is_paused else "pause"))
    dom.set_attribute("pause-button", "disabled", is_finished)
