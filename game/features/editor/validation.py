"""Turns a proposed level into one that is valid and at rest, or refuses it."""

from typing import NamedTuple

from game.features.editor.items import get_size, list_items, move_item, replace_items
from game.features.editor.settling import separate_fruit, settle_fruit
from game.features.puzzles.limits import LimitError, check_puzzle
from game.features.puzzles.puzzle import ObjectiveKind, Puzzle, PuzzleFruit
from game.rules.arena import ObstacleKind


class EditRefusedError(Exception):
    """`args[0]` is the key of a message that has no placeholders."""


class PreparedEdit(NamedTuple):
    puzzle: Puzzle
    unsettled_puzzle: Puzzle | None  # the state from which its fruit fell, if the bowl's contents changed


def is_same_play(puzzle: Puzzle, other: Puzzle) -> bool:
    """Return whether a solution of `puzzle` also solves `other`."""
    return puzzle._replace(title="", solution=()) == other._replace(title="", solution=())


def prepare_edit(current: Puzzle, proposed: Puzzle) -> PreparedEdit:
    """Raise EditRefusedError if `proposed` cannot replace `current`."""
    has_basket = any(obstacle.kind is ObstacleKind.BASKET for obstacle in proposed.arena.obstacles)
    if proposed.objective.kind is ObjectiveKind.BASKET and not has_basket:
        raise EditRefusedError("editor.needs_basket")
    tiers = {*proposed.sequence, *(fruit.tier for fruit in proposed.fruit)}
    if any(2 * get_size(proposed, PuzzleFruit(tier, 0, 0)) > proposed.width for tier in tiers):
        raise EditRefusedError("editor.too_wide")
    unsettled = None
    if _get_bowl_contents(proposed) != _get_bowl_contents(current):
        items = [move_item(proposed, item, (item.x, item.y)) for item in list_items(proposed)]
        proposed = replace_items(proposed, items)._replace(solution=())
        _check_limits(proposed)
        unsettled = separate_fruit(proposed)
        if (settled := settle_fruit(unsettled)) is None:
            raise EditRefusedError("editor.no_room")
        proposed = settled
    proposed = proposed._replace(solution=current.solution if is_same_play(current, proposed) else ())
    _check_limits(proposed)
    return PreparedEdit(proposed, unsettled)


def _get_bowl_contents(puzzle: Puzzle) -> object:
    return puzzle.fruit, puzzle.arena, puzzle.width, puzzle.danger_line_y


def _check_limits(puzzle: Puzzle) -> None:
    try:
        check_puzzle(puzzle)
    except LimitError as error:
        raise EditRefusedError(*error.args) from error
