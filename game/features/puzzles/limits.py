"""The limits on a level. They bound the cost of a tick and the length of a link; docs/links.md lists them."""

import re
from math import dist

from game.features.puzzles.puzzle import STONE_RADII, ObjectiveKind, Puzzle
from game.replay.frames import LinkError
from game.rules.arena import ObstacleKind
from game.rules.geometry import create_geometry
from game.rules.registry import find_rules

MAX_FRUIT_COUNT = 150  # stones included
MAX_OBSTACLE_COUNT = 24  # wheels included
MAX_WHEEL_COUNT = 4
MAX_SEQUENCE_LENGTH = 12
MAX_DROP_LIMIT = 12
MAX_TITLE_LENGTH = 40  # in code points
MIN_WIDTH, MAX_WIDTH = 200, 500
MIN_DANGER_LINE_Y, MAX_DANGER_LINE_Y = 200, 600
MAX_Y = 900  # of a fruit's or an obstacle's center
MAX_ANGLE_DEGREES = 360  # in either direction
MIN_CHAIN_LENGTH, MAX_CHAIN_LENGTH = 1, 12
# Each overlapping pair is a contact for the solver. Circles that only touch form under 3 pairs per circle.
MAX_OVERLAP_COUNT = 4 * MAX_FRUIT_COUNT
SIZE_RANGE_BY_KIND = {
    ObstacleKind.PEG: (4, 80),
    ObstacleKind.BUMPER: (8, 80),
    ObstacleKind.PLANK: (8, 250),
    ObstacleKind.WHEEL: (20, 150),
    ObstacleKind.BASKET: (15, 150),
}
# Control characters, line separators, bidirectional controls, surrogates and the byte-order mark.
_FORBIDDEN_TITLE_PATTERN = (
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


class LimitError(LinkError):
    """A level exceeds a limit. `args[0]` is the key of a message that has no placeholders."""


def sanitize_title(text: str) -> str:
    """Return `text` as one line of at most MAX_TITLE_LENGTH characters that cannot reorder adjacent text."""
    return " ".join(re.sub(_FORBIDDEN_TITLE_PATTERN, " ", text).split())[:MAX_TITLE_LENGTH].rstrip()


def check_puzzle(puzzle: Puzzle) -> None:
    """Raise LimitError if `puzzle` exceeds a limit. It need not be solvable, or have a solution."""
    base = puzzle.base_rules
    if base != find_rules(base.mode, base.version):
        raise LimitError("limit.value", f"base_rules differ from {base.mode!r} version {base.version}")
    if not create_geometry(base).supports_levels:
        raise LimitError("limit.value", f"base_rules.mode is {base.mode!r}, expected a mode with a box")
    _check_counts(puzzle)
    radii = base.radii + STONE_RADII
    _require_range("width", puzzle.width, MIN_WIDTH, MAX_WIDTH)
    _require_range("danger_line_y", puzzle.danger_line_y, MIN_DANGER_LINE_Y, MAX_DANGER_LINE_Y)
    _require_range("objective.value", puzzle.objective.value, *_get_objective_range(puzzle))
    for tier in (*puzzle.sequence, *(fruit.tier for fruit in puzzle.fruit)):
        _require_range("tier", tier, 0, len(radii) - 1)
    for x in puzzle.solution:
        _require_range("solution x", x, 0, puzzle.width)
    for obstacle in puzzle.arena.obstacles:
        _require_range("size", obstacle.size, *SIZE_RANGE_BY_KIND[obstacle.kind])
        _require_range("angle_degrees", obstacle.angle_degrees, -MAX_ANGLE_DEGREES, MAX_ANGLE_DEGREES)
    for placed_items in (puzzle.fruit, puzzle.arena.obstacles):
        for item in placed_items:
            _require_range("x", item.x, 0, puzzle.width)
            _require_range("y", item.y, 0, MAX_Y)
    _check_overlaps([((fruit.x, fruit.y), radii[fruit.tier]) for fruit in puzzle.fruit])


def _check_counts(puzzle: Puzzle) -> None:
    arena = puzzle.arena
    _require_range("fruit count", len(puzzle.fruit), 0, MAX_FRUIT_COUNT, "limit.fruit")
    _require_range("obstacle count", len(arena.obstacles), 0, MAX_OBSTACLE_COUNT, "limit.obstacles")
    _require_range("wheel count", len(arena.wheels), 0, MAX_WHEEL_COUNT, "limit.obstacles")
    _require_range("sequence length", len(puzzle.sequence), 1, MAX_SEQUENCE_LENGTH, "limit.drops")
    _require_range("drop_limit", puzzle.drop_limit, 1, MAX_DROP_LIMIT, "limit.drops")
    _require_range("solution length", len(puzzle.solution), 0, MAX_DROP_LIMIT, "limit.drops")
    _require_range("title length", len(puzzle.title), 0, MAX_TITLE_LENGTH, "limit.title")


def _get_objective_range(puzzle: Puzzle) -> tuple[int, int]:
    match puzzle.objective.kind:
        case ObjectiveKind.CHAIN:
            return MIN_CHAIN_LENGTH, MAX_CHAIN_LENGTH
        case ObjectiveKind.LINE:
            return 0, MAX_DANGER_LINE_Y
        case _:
            return 0, len(puzzle.base_rules.fruit_names) - 1


def _check_overlaps(circles: list[tuple[tuple[int, int], int]]) -> None:
    """`circles` holds a center and a radius for each fruit."""
    overlap_count = 0
    for index, (center, radius) in enumerate(circles):
        overlap_count += sum(
            dist(center, other_center) < radius + other_radius
            for other_center, other_radius in circles[:index]
        )
        _require_range("overlap count", overlap_count, 0, MAX_OVERLAP_COUNT, "limit.overlap")


def _require_range(
    name: str, value: int, minimum: int, maximum: int, message_key: str = "limit.value"
) -> None:
    if not minimum <= value <= maximum:
        raise LimitError(message_key, f"{name} is {value}, expected {minimum} to {maximum}")
