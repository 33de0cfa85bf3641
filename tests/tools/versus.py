"""`./build.sh versus`: win rates and round durations of the Versus computer, checked against its targets."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from game.features.versus.computer import create_computer_controller
from game.features.versus.round import VersusRound
from game.features.versus.rules import MatchConfig, Variant
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.match import Controller
from tests.support.bots import BotController, choose_matching_x, choose_random_x

MIN_STRONGER_WIN_RATE = 0.65
MAX_EQUAL_WIN_RATE = 0.6
MIN_MEDIAN_SECONDS, MAX_MEDIAN_SECONDS = 120, 240
DIFFICULTY_BY_NAME = {"easy": 1, "medium": 2, "hard": 3}
PAIRINGS = (
    "medium:easy",
    "hard:medium",
    "newcomer:easy",
    "medium:spammer",
    "easy:easy",
    "medium:medium",
    "hard:hard",
)


class NewcomerController(Controller):
    """Drops every 2 to 3 s. Half of its drops aim at an exposed same-tier fruit, with a Gaussian error."""

    def __init__(self, seed):
        self._rng = Random(seed)
        self._interval_ticks = 2 * TICKS_PER_SECOND

    def update_game(self, game):
        rng = self._rng
        if game.tick - game.move_log.last_drop_tick >= self._interval_ticks:
            choose_x = rng.choice((choose_matching_x, choose_random_x))
            game.request_aim(rng.gauss(choose_x(game, rng), 15))
            game.request_drop()
            self._interval_ticks = rng.uniform(2, 3) * TICKS_PER_SECOND


class RoundOutcome(NamedTuple):
    winner_index: int | None  # an index into the pairing's names, or None for a draw
    seconds: float
    drop_counts: tuple[int, ...]


def create_controller(name, versus_round, player_index):
    if name == "newcomer":
        return NewcomerController(versus_round.config.seed)
    if name == "spammer":
        return BotController(choose_random_x, versus_round.config.seed, timeout_ticks=0)
    return create_computer_controller(versus_round, player_index, DIFFICULTY_BY_NAME[name])


def step_round(versus_round, controllers):
    for controller, game in zip(controllers, versus_round.games, strict=True):
        controller.update_game(game)
        game.drain_events()
    versus_round.step()


def play_round(variant, names, seed):
    """Play one round. Players with different `names` swap bowls on odd seeds."""
    player_indices = (1, 0) if seed % 2 and names[0] != names[1] else (0, 1)
    versus_round = VersusRound(MatchConfig(variant, seed), 0)
    controllers = [create_controller(names[player_indices[index]], versus_round, index) for index in range(2)]
    while not versus_round.is_over:
        step_round(versus_round, controllers)
    winner_index = versus_round.winner_index
    return RoundOutcome(
        None if winner_index is None else player_indices[winner_index],
        versus_round.tick / TICKS_PER_SECOND,
        tuple(versus_round.games[index].drop_count for index in player_indices),
    )


def find_missed_targets(names, win_rates, median_seconds):
    """Yield a message for each target that a pairing misses. A spammer's rounds may have any duration."""
    if names[0] == names[1]:
        if max(win_rates) > MAX_EQUAL_WIN_RATE:
            yield f"one side wins {max(win_rates):.0%}, expected <= {MAX_EQUAL_WIN_RATE:.0%}"
    elif DIFFICULTY_BY_NAME.keys() >= set(names):
        if win_rates[0] < MIN_STRONGER_WIN_RATE:
            yield f"{names[0]} wins {win_rates[0]:.0%}, expected >= {MIN_STRONGER_WIN_RATE:.0%}"
    elif win_rates[0] <= 0.5:
        yield f"{names[0]} wins {win_rates[0]:.0%}, expected > 50%"
    if "spammer" not in names and not MIN_MEDIAN_SECONDS <= median_seconds <= MAX_MEDIAN_SECONDS:
        yield f"median round of {median_seconds:.0f} s, expected {MIN_MEDIAN_SECONDS} to {MAX_MEDIAN_SECONDS}"


def main():
    parser = argparse.ArgumentParser(prog="./build.sh versus", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="rounds per pairing")
    parser.add_argument("--pairing", choices=PAIRINGS, action="append")
    parser.add_argument("--variant", choices=[variant.name.lower() for variant in Variant], default="attack")
    parser.add_argument("--jobs", type=int, help="parallel rounds (default: one per core)")
    options = parser.parse_args()
    variant, missed_targets = Variant[options.variant.upper()], []
    print("| Players | Rounds | Wins | Median round | Seconds per drop |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for pairing in options.pairing or PAIRINGS:
            names = pairing.split(":")
            outcomes = list(pool.map(partial(play_round, variant, names), range(options.rounds)))
            winner_indices = [outcome.winner_index for outcome in outcomes]
            win_rates = [winner_indices.count(index) / len(outcomes) for index in range(2)]
            durations = [outcome.seconds for outcome in outcomes]
            drop_intervals = [
                sum(durations) / sum(outcome.drop_counts[index] for outcome in outcomes) for index in range(2)
            ]
            print(
                f"| {names[0]}, {names[1]} | {len(outcomes)} | {win_rates[0]:.0%}, {win_rates[1]:.0%} "
                f"| {median(durations):.0f} s | {drop_intervals[0]:.1f}, {drop_intervals[1]:.1f} |",
                flush=True,
            )
            messages = find_missed_targets(names, win_rates, median(durations))
            missed_targets += [f"{pairing}: {message}" for message in messages]
    sys.exit("\n".join(missed_targets) or None)


if __name__ == "__main__":
    main()
