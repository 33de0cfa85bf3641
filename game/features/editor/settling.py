"""Brings a level's fruit to rest, so that no level starts with fruit that floats or overlaps."""

from itertools import pairwise
from math import degrees, dist

from game.features.editor.items import compute_distance, get_size, list_item_capsules, rotate_item
from game.features.puzzles.puzzle import Puzzle, PuzzleFruit
from game.rules.arena import Capsule, Obstacle, ObstacleKind, list_floor_points
from game.simulation.game import Game
from game.simulation.snapshot import create_initial_snapshot

_MAX_OVERLAP = 5  # in bowl units. A pile at rest is compressed by less, after rounding too
_LIFT_STEP = 4


def create_display_game(puzzle: Puzzle, *, is_at_rest: bool) -> Game:
    """Return a game in which the fruit of `puzzle` never merges. It falls unless `is_at_rest`."""
    config = puzzle.create_config()
    assert config.level
    config = config._replace(level=config.level._replace(is_merging_enabled=False))
    return Game(create_initial_snapshot(config)._replace(is_at_rest=is_at_rest))


def separate_fruit(puzzle: Puzzle) -> Puzzle:
    """Raise each fruit, from the lowest, until it is clear of the arena and of the fruit below it."""
    capsules, fruit = _list_arena_capsules(puzzle), list(puzzle.fruit)
    circles: list[tuple[int, int, int]] = []
    for index in sorted(range(len(fruit)), key=lambda index: fruit[index].y):
        (tier, x, y), radius = fruit[index], get_size(puzzle, fruit[index])
        y = max(y, round(_get_floor_y(puzzle, x)))
        while _has_overlap((x, y, radius), circles, capsules):
            y += _LIFT_STEP
        circles.append((x, y, radius))
        fruit[index] = PuzzleFruit(tier, x, y)
    return puzzle._replace(fruit=tuple(fruit))


def settle_fruit(puzzle: Puzzle) -> Puzzle | None:
    """Return `puzzle` with its fruit and wheels at rest, or None if the fruit overflows or is wedged."""
    if not puzzle.fruit:
        return puzzle
    game = create_display_game(puzzle, is_at_rest=False)
    while not (game.is_at_rest or game.is_over):
        game.step()
    if game.is_over or game.escape_count:
        return None
    snapshot = game.create_snapshot()
    wheel_angles = (round(degrees(state.angle)) for state in snapshot.wheel_states)
    obstacles: list[Obstacle] = []
    for obstacle in puzzle.arena.obstacles:
        turn_degrees = (
            next(wheel_angles) - obstacle.angle_degrees if obstacle.kind is ObstacleKind.WHEEL else 0
        )
        rotated = rotate_item(obstacle, turn_degrees) if turn_degrees else obstacle
        assert isinstance(rotated, Obstacle)
        obstacles.append(rotated)
    fruit = tuple(
        PuzzleFruit(state.tier, round(state.body_state.x), round(state.body_state.y))
        for state in snapshot.fruit
    )
    settled = puzzle._replace(fruit=fruit, arena=puzzle.arena._replace(obstacles=tuple(obstacles)))
    return settled if separate_fruit(settled) == settled else None


def _list_arena_capsules(puzzle: Puzzle) -> list[Capsule]:
    floor_points = list_floor_points(puzzle.arena.floor, puzzle.width)
    return [
        *(Capsule(start, end, 0) for start, end in pairwise(floor_points)),
        *(capsule for obstacle in puzzle.arena.obstacles for capsule in list_item_capsules(puzzle, obstacle)),
    ]


def _get_floor_y(puzzle: Puzzle, x: float) -> float:
    for (x1, y1), (x2, y2) in pairwise(list_floor_points(puzzle.arena.floor, puzzle.width)):
        if x <= x2:
            return y1 + (y2 - y1) * (x - x1) / (x2 - x1)
    return 0


def _has_overlap(
    circle: tuple[int, int, int], circles: list[tuple[int, int, int]], capsules: list[Capsule]
) -> bool:
    """Each circle is (x, y, radius)."""
    x, y, radius = circle
    return any(
        radius + other_radius - dist((x, y), (other_x, other_y)) > _MAX_OVERLAP
        for other_x, other_y, other_radius in reversed(circles)
    ) or any(compute_distance(capsule, (x, y)) < radius - _MAX_OVERLAP for capsule in capsules)
