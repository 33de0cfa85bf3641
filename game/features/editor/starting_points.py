"""The levels from which a new draft starts."""

from game.features.editor.validation import EditRefusedError, prepare_edit
from game.features.puzzles.limits import MAX_FRUIT_COUNT
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.rules.fruit_sequence import get_tier_at_index
from game.rules.registry import find_rules
from game.simulation.game import Game

BLANK_PUZZLE = Puzzle(Objective(ObjectiveKind.GROW, 4), sequence=(2, 2, 3), drop_limit=3)
_DROP_COUNT = 5  # of a level that starts from a game


def create_puzzle_from_game(game: Game) -> Puzzle:
    """Return the position of `game` at rest, with its next fruit. Fruit that would overflow is left out."""
    rules, world = game.rules, game.world
    base_rules = find_rules(rules.mode, rules.version)
    assert base_rules
    placed_fruit = (
        PuzzleFruit(tier, round(x), round(y))
        for tier, x, y, radius in zip(world.tiers, world.xs, world.ys, world.radii, strict=True)
        if y + radius <= rules.danger_line_y
    )
    fruit = sorted(placed_fruit, key=lambda fruit: fruit.y)[:MAX_FRUIT_COUNT]
    sequence = [game.current_tier, *game.upcoming_tiers]
    first_index = game.drop_count + (game.pocket_tier is not None)
    sequence += (
        get_tier_at_index(game.config.seed, first_index + offset, rules.drop_parameters.tier_count)
        for offset in range(len(sequence), _DROP_COUNT)
    )
    biggest_tier = max((tier for tier in world.tiers if not rules.is_stone(tier)), default=3)
    empty_puzzle = Puzzle(
        Objective(ObjectiveKind.GROW, min(biggest_tier + 1, rules.max_tier)),
        tuple(sequence),
        drop_limit=len(sequence),
        arena=rules.arena,
        width=rules.width,
        danger_line_y=rules.danger_line_y,
        base_rules=base_rules,
    )
    while fruit:
        try:
            return prepare_edit(empty_puzzle, empty_puzzle._replace(fruit=tuple(fruit))).puzzle
        except EditRefusedError:
            del fruit[len(fruit) * 9 // 10 :]
    return empty_puzzle
