"""The things that the editor places, which are fruit, stones and obstacles, and their geometry."""

from collections.abc import Sequence
from math import atan2, cos, degrees, dist, radians, sin

from game.features.puzzles.limits import SIZE_RANGE_BY_KIND
from game.features.puzzles.puzzle import STONE_RADII, Puzzle, PuzzleFruit
from game.rules.arena import Capsule, Obstacle, ObstacleKind, Point, list_capsules

type Item = PuzzleFruit | Obstacle

ANGLE_STEP_DEGREES = 5
_HANDLE_GAP = 26  # between an item's edge and its handle, so that a finger can press either
_FIXED_HANDLE_DEGREES = 45  # the direction of the handle of an item that does not rotate
# The angle after which an obstacle of each kind that can rotate looks the same again.
_PERIOD_DEGREES_BY_KIND = {ObstacleKind.PLANK: 180, ObstacleKind.WHEEL: 90}


def list_items(puzzle: Puzzle) -> list[Item]:
    """Return the obstacles, followed by the fruit. The editor identifies an item by its index here."""
    return [*puzzle.arena.obstacles, *puzzle.fruit]


def replace_items(puzzle: Puzzle, items: Sequence[Item]) -> Puzzle:
    obstacles = tuple(item for item in items if isinstance(item, Obstacle))
    fruit = tuple(item for item in items if isinstance(item, PuzzleFruit))
    return puzzle._replace(arena=puzzle.arena._replace(obstacles=obstacles), fruit=fruit)


def is_stone(puzzle: Puzzle, item: Item) -> bool:
    return isinstance(item, PuzzleFruit) and puzzle.base_rules.is_stone(item.tier)


def can_rotate(item: Item) -> bool:
    return isinstance(item, Obstacle) and item.kind in _PERIOD_DEGREES_BY_KIND


def get_size(puzzle: Puzzle, item: Item) -> int:
    """Return a fruit's or a stone's radius, or an obstacle's `size`."""
    return item.size if isinstance(item, Obstacle) else (puzzle.base_rules.radii + STONE_RADII)[item.tier]


def list_item_capsules(puzzle: Puzzle, item: Item) -> list[Capsule]:
    if isinstance(item, Obstacle):
        return list_capsules(item)
    return [Capsule((item.x, item.y), (item.x, item.y), get_size(puzzle, item))]


def compute_distance(capsule: Capsule, point: Point) -> float:
    """Return the distance from `point` to the surface of `capsule`, which is negative inside it."""
    (x1, y1), (x2, y2), radius = capsule
    dx, dy = x2 - x1, y2 - y1
    fraction = ((point[0] - x1) * dx + (point[1] - y1) * dy) / (dx * dx + dy * dy or 1)
    fraction = min(max(fraction, 0), 1)
    return dist(point, (x1 + fraction * dx, y1 + fraction * dy)) - radius


def find_item_index(puzzle: Puzzle, point: Point, max_distance: float) -> int | None:
    """Return the index of the item nearest to `point`, if its surface is within `max_distance`."""
    distance, index = min(
        (
            (compute_distance(capsule, point), index)
            for index, item in enumerate(list_items(puzzle))
            for capsule in list_item_capsules(puzzle, item)
        ),
        default=(max_distance, None),
    )
    return index if distance <= max_distance else None


def clamp_point(puzzle: Puzzle, point: Point, margin: float = 0) -> Point:
    """Return the nearest point under the danger line that is `margin` from the walls and the floor."""
    margin = min(margin, puzzle.width // 2)
    return min(max(point[0], margin), puzzle.width - margin), min(max(point[1], margin), puzzle.danger_line_y)


def move_item(puzzle: Puzzle, item: Item, point: Point) -> Item:
    """Return `item` as near to `point` as the bowl allows. A plank or a wheel may overlap a wall."""
    x, y = clamp_point(puzzle, point, 0 if isinstance(item, Obstacle) else get_size(puzzle, item))
    if isinstance(item, Obstacle) and item.kind is ObstacleKind.BASKET:
        x, _ = clamp_point(puzzle, point, item.size)
    return item._replace(x=round(x), y=round(y))


def list_size_variants(puzzle: Puzzle, item: Item) -> list[Item]:
    """Return `item` in each size that the editor offers, from the smallest."""
    if isinstance(item, Obstacle):
        minimum, maximum = SIZE_RANGE_BY_KIND[item.kind]
        step = 5 if maximum > 100 else 2
        first_size = minimum + -minimum % step
        return [
            item._replace(size=size) for size in range(first_size, min(maximum, puzzle.width // 2) + 1, step)
        ]
    fruit_count = len(puzzle.base_rules.fruit_names)
    tiers = (
        range(fruit_count, fruit_count + len(STONE_RADII)) if is_stone(puzzle, item) else range(fruit_count)
    )
    return [item._replace(tier=tier) for tier in tiers]


def step_size(puzzle: Puzzle, item: Item, direction: int) -> Item | None:
    """Return `item` one size larger for a `direction` of 1 or smaller for -1, or None if there is none."""
    size, variants = get_size(puzzle, item), list_size_variants(puzzle, item)[::direction]
    return next((other for other in variants if (get_size(puzzle, other) - size) * direction > 0), None)


def rotate_item(item: Item, angle_degrees: int) -> Item:
    """Return `item` turned anticlockwise by `angle_degrees`, if it can rotate."""
    if not (isinstance(item, Obstacle) and (period := _PERIOD_DEGREES_BY_KIND.get(item.kind))):
        return item
    return item._replace(
        angle_degrees=(item.angle_degrees + angle_degrees + period // 2) % period - period // 2
    )


def get_handle_point(puzzle: Puzzle, item: Item) -> Point:
    """Return the position of the handle that resizes and rotates `item`, on the side that has more room."""
    angle_degrees = (
        item.angle_degrees if isinstance(item, Obstacle) and can_rotate(item) else _FIXED_HANDLE_DEGREES
    )
    distance = get_size(puzzle, item) + _HANDLE_GAP
    dx, dy = distance * cos(radians(angle_degrees)), distance * sin(radians(angle_degrees))
    if item.x + dx > puzzle.width and item.x > puzzle.width / 2:
        dx, dy = -dx, -dy if can_rotate(item) else dy
    return item.x + dx, item.y + dy


def drag_handle(puzzle: Puzzle, item: Item, point: Point) -> Item:
    """Return `item` with the size and the angle that put its handle nearest to `point`."""
    size = dist(point, (item.x, item.y)) - _HANDLE_GAP
    item = min(list_size_variants(puzzle, item), key=lambda variant: abs(get_size(puzzle, variant) - size))
    if isinstance(item, Obstacle):
        step_count = round(degrees(atan2(point[1] - item.y, point[0] - item.x)) / ANGLE_STEP_DEGREES)
        return rotate_item(item, step_count * ANGLE_STEP_DEGREES - item.angle_degrees)
    return item
