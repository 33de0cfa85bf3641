"""`./build.sh puzzles`: each campaign level's solution, and its win rates with perturbed and random drops."""

import argparse
import sys

from game.features.puzzles.campaign import LEVELS, WORLDS
from tests.tools.puzzle_fairness import list_missed_targets, measure_fairness
from tests.tools.puzzles_runtime import measure_fairness_in_runtime


def main():
    parser = argparse.ArgumentParser(prog="./build.sh puzzles", description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="attempts per level and win rate")
    parser.add_argument("--world", type=int, choices=range(1, len(WORLDS) + 1), action="append")
    parser.add_argument("--native", action="store_true", help="measure in this Python, not in WebAssembly")
    options = parser.parse_args()
    if options.trials < 1:
        parser.error(f"--trials must be at least 1, not {options.trials}")
    missed_targets = []
    print("| Level | Objective | Par | Limit | Solved | Perturbed | Random |\n|---|---|---|---|---|---|---|")
    for world_number in options.world or range(1, len(WORLDS) + 1):
        levels = WORLDS[world_number - 1].levels
        if options.native:
            results = (measure_fairness(level.puzzle, options.trials) for level in levels)
        else:
            results = measure_fairness_in_runtime(levels, options.trials)
        for level, fairness in zip(levels, results, strict=True):
            puzzle, label = level.puzzle, f"{LEVELS.index(level) + 1} {level.level_id}"
            print(
                f"| {label} | {puzzle.objective.kind.name.lower()} | {len(puzzle.solution)} "
                f"| {puzzle.drop_limit} | {'yes' if fairness.is_solved else 'no'} "
                f"| {fairness.perturbed_win_rate:.0%} | {fairness.random_win_rate:.0%} |",
                flush=True,
            )
            messages = list_missed_targets(fairness, is_first_world=world_number == 1)
            missed_targets += [f"Level {label}: {message}" for message in messages]
    sys.exit("\n".join(missed_targets) or None)


if __name__ == "__main__":
    main()
