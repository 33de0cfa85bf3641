"""The campaign's solutions on the shipped WebAssembly module. `./build.sh puzzles` measures the win rates."""

from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.puzzle import MAX_STAR_COUNT
from tests.tools.puzzles_runtime import evaluate_in_runtime


def test_each_solution_earns_three_stars_on_its_last_drop():
    drop_counts = evaluate_in_runtime("count_drops_to_solve(puzzle, puzzle.solution)", LEVELS)
    results = {
        level_id: (drop_count, puzzle.get_star_count(drop_count))
        for (level_id, puzzle), drop_count in zip(LEVELS, drop_counts, strict=True)
    }
    assert results == {level_id: (len(puzzle.solution), MAX_STAR_COUNT) for level_id, puzzle in LEVELS}
