"""A puzzle's objective as a sentence and as a picture."""

from game.features.puzzles.puzzle import ObjectiveKind, Puzzle
from game.ui.fruit_text import get_fruit_name, get_fruit_name_with_article
from game.ui.i18n import LocalizedText, localize_text


def describe_objective(puzzle: Puzzle) -> LocalizedText:
    rules, value = puzzle.base_rules, puzzle.objective.value
    match puzzle.objective.kind:
        case ObjectiveKind.GROW:
            return localize_text("puzzle.goal_grow", fruit=get_fruit_name_with_article(rules, value))
        case ObjectiveKind.EMPTY:
            return localize_text("puzzle.goal_empty", fruit=get_fruit_name(rules, value))
        case ObjectiveKind.CHAIN:
            return localize_text("puzzle.goal_chain", count=value)
        case ObjectiveKind.BASKET:
            return localize_text("puzzle.goal_basket", fruit=get_fruit_name_with_article(rules, value))
        case ObjectiveKind.LINE:
            return localize_text("puzzle.goal_line")


def get_objective_art_name(puzzle: Puzzle) -> str:
    """Return the name of the fruit that the objective refers to, or "" if its value is not a tier."""
    kind, value = puzzle.objective
    return "" if kind in (ObjectiveKind.CHAIN, ObjectiveKind.LINE) else puzzle.base_rules.fruit_names[value]
