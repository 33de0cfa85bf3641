"""The names of items, and the sentences that describe them to a screen reader."""

from game.features.editor.items import Item, can_rotate, get_size
from game.features.puzzles.puzzle import Puzzle
from game.rules.arena import Obstacle, ObstacleKind
from game.ui.fruit_text import get_fruit_name
from game.ui.i18n import LocalizedText, localize_text

_NAME_KEY_BY_KIND = {
    ObstacleKind.PEG: "editor.peg",
    ObstacleKind.BUMPER: "editor.bumper",
    ObstacleKind.PLANK: "editor.plank",
    ObstacleKind.WHEEL: "editor.wheel",
    ObstacleKind.BASKET: "editor.basket",
}


def get_art_name(puzzle: Puzzle, tier: int) -> str:
    return "stone" if puzzle.base_rules.is_stone(tier) else puzzle.base_rules.fruit_names[tier]


def get_tier_name(puzzle: Puzzle, tier: int) -> LocalizedText:
    rules = puzzle.base_rules
    return localize_text("editor.stone") if rules.is_stone(tier) else get_fruit_name(rules, tier)


def get_item_name(puzzle: Puzzle, item: Item) -> LocalizedText:
    if isinstance(item, Obstacle):
        return localize_text(_NAME_KEY_BY_KIND[item.kind])
    return get_tier_name(puzzle, item.tier)


def format_dimensions(puzzle: Puzzle, item: Item) -> str:
    angle_text = f" · {item.angle_degrees}°" if isinstance(item, Obstacle) and can_rotate(item) else ""
    return f"{2 * get_size(puzzle, item)}{angle_text}"


def describe_shape(puzzle: Puzzle, item: Item) -> LocalizedText:
    """Describe `item` without its position."""
    name, size = get_item_name(puzzle, item), 2 * get_size(puzzle, item)
    if isinstance(item, Obstacle) and can_rotate(item):
        return localize_text("editor.rotated_shape", name=name, size=size, angle=item.angle_degrees)
    return localize_text("editor.shape", name=name, size=size)


def describe_item(puzzle: Puzzle, item: Item) -> LocalizedText:
    return localize_text("editor.item", shape=describe_shape(puzzle, item), x=item.x, y=item.y)
