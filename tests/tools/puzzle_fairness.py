"""Measures a puzzle's win rates. It also runs in the WebAssembly runtime, so it imports only the game."""

from typing import NamedTuple

from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.tasks import run_to_completion

MAX_AIM_ERROR = 6
MIN_PERTURBED_WIN_RATE = 0.6
MAX_RANDOM_WIN_RATE = 0.15  # applies after the first world


class Fairness(NamedTuple):
    is_solved: bool  # by the last drop of the stored solution, and no earlier
    perturbed_win_rate: float  # of the solution, with each x moved by up to MAX_AIM_ERROR
    random_win_rate: float  # of uniformly random drops, up to the drop limit


class SeededRandom:
    """A 64-bit linear congruential generator, so that every runtime samples the same drops."""

    def __init__(self, seed):
        self._state = seed

    def draw_integer(self, minimum, maximum):
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return minimum + (self._state >> 33) % (maximum - minimum + 1)


def count_drops_to_solve(puzzle, drop_xs):
    """Return the number of `drop_xs` that solved `puzzle`, or 0 if they did not."""
    attempt = PuzzleAttempt(puzzle)
    status = run_to_completion(attempt.simulate_drops(drop_xs))
    return len(attempt.drop_xs) if status is AttemptStatus.SOLVED else 0


def measure_win_rate(puzzle, trials):
    return sum(count_drops_to_solve(puzzle, drop_xs) > 0 for drop_xs in trials) / len(trials)


def measure_fairness(puzzle, trial_count=100, seed=1):
    draw_integer = SeededRandom(seed).draw_integer
    perturbed_trials = [
        [min(max(x + draw_integer(-MAX_AIM_ERROR, MAX_AIM_ERROR), 0), puzzle.width) for x in puzzle.solution]
        for _ in range(trial_count)
    ]
    random_trials = [
        [draw_integer(0, puzzle.width) for _ in range(puzzle.drop_limit)] for _ in range(trial_count)
    ]
    return Fairness(
        count_drops_to_solve(puzzle, puzzle.solution) == len(puzzle.solution),
        measure_win_rate(puzzle, perturbed_trials),
        measure_win_rate(puzzle, random_trials),
    )


def list_missed_targets(fairness, *, is_first_world):
    is_missed_by_message = {
        "the solution does not win on its last drop": not fairness.is_solved,
        f"the perturbed win rate is below {MIN_PERTURBED_WIN_RATE:.0%}": (
            fairness.perturbed_win_rate < MIN_PERTURBED_WIN_RATE
        ),
        f"the random win rate is not below {MAX_RANDOM_WIN_RATE:.0%}": (
            not is_first_world and fairness.random_win_rate >= MAX_RANDOM_WIN_RATE
        ),
    }
    return [message for message, is_missed in is_missed_by_message.items() if is_missed]
