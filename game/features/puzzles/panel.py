"""What a puzzle displays around the bowl, and the actions of its buttons."""

from collections.abc import Callable

from game.features.puzzles.activity import PuzzleActivity
from game.features.puzzles.objective_text import describe_objective, get_objective_art_name
from game.features.puzzles.puzzle import MAX_STAR_COUNT, ObjectiveKind, Puzzle
from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import WALL_THICKNESS
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.hud.scoreboard import render_fruit_preview
from game.ui.i18n import localize_text
from game.ui.user_interface import UserInterface


def install_panel(ui: UserInterface) -> None:
    def create_handler[*Arguments](
        method: Callable[[PuzzleActivity, *Arguments], object],
    ) -> Callable[[*Arguments], None]:
        def call_method(*arguments: *Arguments) -> None:
            if isinstance(activity := ui.session.activity, PuzzleActivity):
                method(activity, *arguments)

        return call_method

    ui.actions.add_handler("retry-puzzle", create_handler(PuzzleActivity.retry_puzzle))
    ui.actions.add_handler("undo-drop", create_handler(PuzzleActivity.undo_drop))
    ui.actions.add_handler("show-hint", create_handler(PuzzleActivity.show_hint))
    ui.actions.add_handler("continue-puzzle", create_handler(PuzzleActivity.press_result_button), int)
    ui.actions.add_handler("exit-puzzle", create_handler(_press_exit_button))
    ui.feature_panels.append(_render_panel)


def _press_exit_button(activity: PuzzleActivity) -> None:
    activity.source.get_exit_button().on_press()


def _render_panel(dom: DomCommandBuffer, activity: Activity) -> None:
    for element_id in ("puzzle-header", "puzzle-footer", "puzzle-marks"):
        dom.set_visible(element_id, is_visible=isinstance(activity, PuzzleActivity))
    if isinstance(activity, PuzzleActivity):
        dom.render_component(_render_objective, activity.puzzle)
        _render_header(dom, activity)
        _render_sequence(dom, activity)
        _render_buttons(dom, activity)
        _render_hint_marker(dom, activity)
        _render_result(dom, activity)


def _render_objective(dom: DomCommandBuffer, puzzle: Puzzle) -> None:
    kind, value = puzzle.objective
    dom.set_text("puzzle-objective", describe_objective(puzzle))
    dom.set_attribute("puzzle-picture", "data-kind", kind.name.lower())
    dom.set_attribute("puzzle-picture-fruit", "data-art", get_objective_art_name(puzzle) or "grape")
    dom.set_text("puzzle-picture-count", value if kind is ObjectiveKind.CHAIN else "")
    dom.set_visible("puzzle-line", is_visible=kind is ObjectiveKind.LINE)
    dom.set_style_property("puzzle-line", "--height", value / puzzle.danger_line_y)


def _render_header(dom: DomCommandBuffer, activity: PuzzleActivity) -> None:
    source, star_count = activity.source, activity.attainable_star_count
    dom.set_aria_label("puzzle-exit", source.get_exit_button().label)
    dom.set_text("puzzle-number", source.number or "")
    dom.set_text("puzzle-title", source.get_title())
    dom.set_text("puzzle-description", source.get_description())
    dom.set_attribute("puzzle-stars", "data-count", str(star_count))
    dom.set_aria_label("puzzle-stars", localize_text("puzzle.attainable", count=star_count))


def _render_sequence(dom: DomCommandBuffer, activity: PuzzleActivity) -> None:
    """A drop is marked as spare if solving the puzzle with it earns fewer than all the stars."""
    game, tiers = activity.game, activity.remaining_tiers
    max_radius = max(game.rules.radii[tier] for tier in activity.puzzle.sequence)
    dom.set_visible("puzzle-queue", is_visible=not activity.is_finished)
    dom.set_text("puzzle-drops", localize_text("puzzle.drops_left", count=len(tiers)))
    dom.set_list_items("puzzle-fruit", range(len(tiers)))
    for index, tier in enumerate(tiers):
        render_fruit_preview(dom, f"puzzle-fruit-{index}", game.rules, tier, max_radius)
        is_spare = activity.puzzle.get_star_count(game.drop_count + index + 1) < MAX_STAR_COUNT
        dom.set_attribute(f"puzzle-fruit-{index}", "data-spare", is_spare)


def _render_buttons(dom: DomCommandBuffer, activity: PuzzleActivity) -> None:
    has_failed = activity.is_finished and not activity.is_solved
    dom.set_attribute("puzzle-retry", "class", has_failed and "primary")
    for element_id in ("puzzle-retry", "puzzle-undo"):  # with "disabled" they would lose the focus
        dom.set_aria_flag(element_id, "aria-disabled", not activity.game.drop_count)
    dom.set_visible("puzzle-hint", is_visible=activity.can_show_hint and not activity.is_solved)


def _render_hint_marker(dom: DomCommandBuffer, activity: PuzzleActivity) -> None:
    dom.set_visible("puzzle-hint-marker", is_visible=activity.hint_x is not None)
    if (x := activity.hint_x) is not None:
        scene_width = get_scene_size(activity.game.rules)[0]
        dom.set_style_property("puzzle-hint-marker", "--x", (WALL_THICKNESS + x) / scene_width)


def _render_result(dom: DomCommandBuffer, activity: PuzzleActivity) -> None:
    buttons, star_count = activity.list_result_buttons(), activity.earned_star_count
    dom.set_visible("puzzle-result", is_visible=activity.is_finished)
    dom.set_attribute("puzzle-picture", "data-solved", activity.is_solved)
    dom.set_visible("puzzle-result-buttons", is_visible=bool(buttons))
    if activity.is_finished:
        dom.set_attribute("puzzle-result", "data-solved", activity.is_solved)
        dom.set_text("puzzle-outcome", activity.describe_outcome())
        dom.set_visible("puzzle-earned", is_visible=activity.is_solved)
        dom.set_attribute("puzzle-earned", "data-count", str(star_count))
        dom.set_aria_label("puzzle-earned", localize_text("puzzle.say_stars", count=star_count))
    dom.set_list_items("puzzle-continue", range(len(buttons)))
    for index, button in enumerate(buttons):
        dom.set_text(f"puzzle-continue-{index}", button.label)
        dom.set_attribute(f"puzzle-continue-{index}", "class", activity.is_solved and not index and "primary")
        dom.set_attribute(f"puzzle-continue-{index}", "disabled", not activity.are_result_buttons_enabled)
