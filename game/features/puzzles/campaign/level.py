"""The types of the campaign, and the notation that defines its levels."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind

CHERRY, STRAWBERRY, GRAPE, ORANGE, LEMON, APPLE, PEAR, PEACH, PINEAPPLE, MELON, WATERMELON = range(11)
SMALL_STONE, MEDIUM_STONE, LARGE_STONE = range(11, 14)


class CampaignLevel(NamedTuple):
    level_id: str  # permanent, because stored stars and the strings `level.ID` and `level.ID.tip` use it
    puzzle: Puzzle


class World(NamedTuple):
    name: str  # its string is `world.NAME`
    levels: tuple[CampaignLevel, ...]


def create_level(
    level_id: str,
    objective: tuple[ObjectiveKind, int],
    *,
    sequence: Sequence[int],
    solution: Sequence[int],
    fruit: Sequence[tuple[int, int, int]] = (),
    floor: FloorShape = FloorShape.FLAT,
    obstacles: Sequence[tuple[ObstacleKind, int, int, int] | tuple[ObstacleKind, int, int, int, int]] = (),
    width: int = 340,
    danger_line_y: int = 420,
) -> CampaignLevel:
    """`sequence` has one tier per allowed drop. `fruit` has (tier, x, y), and `obstacles` Obstacle fields."""
    puzzle = Puzzle(
        Objective(*objective),
        tuple(sequence),
        drop_limit=len(sequence),
        fruit=tuple(starmap(PuzzleFruit, fruit)),
        arena=Arena(floor, tuple(starmap(Obstacle, obstacles))),
        width=width,
        danger_line_y=danger_line_y,
        solution=tuple(solution),
    )
    return CampaignLevel(level_id, puzzle)
