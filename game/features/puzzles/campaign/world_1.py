"""World 1: the plain bowl, and the skills of the main game."""

from game.features.puzzles.campaign.level import APPLE, GRAPE, LEMON, ORANGE, World, create_level
from game.features.puzzles.puzzle import ObjectiveKind

_LEVELS = (
    create_level(
        "first_merge",
        (ObjectiveKind.GROW, APPLE),
        sequence=[LEMON, LEMON],
        solution=[240],
        fruit=[(LEMON, 240, 35)],
    ),
    create_level(
        "two_steps",
        (ObjectiveKind.GROW, LEMON),
        sequence=[GRAPE, ORANGE, GRAPE],
        solution=[90, 90],
        fruit=[(GRAPE, 90, 25)],
    ),
)

WORLD = World("bowl", _LEVELS)
