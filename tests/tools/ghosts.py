"""`./build.sh ghosts`: measures how near the computer's ghost lands to its target score."""

import argparse
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import product
from statistics import fmean, median
from typing import NamedTuple

from game.features.rivals.ghost_player import GhostSearch
from game.replay.codec import decode_recording, encode_recording
from game.replay.runner import ReplayRunner
from game.rules.daily import get_daily_config
from game.tasks import run_to_completion

FIRST_DATE = date(2028, 1, 3)  # the parameters of the search were chosen from games in 2027
STRENGTHS = (0.5, 1.0, 2.0, 3.0, 4.0)
NEAR_ERROR = 0.1
MAX_MEDIAN_ERROR = 0.1  # for any strength up to gold
GOLD_STRENGTH = 3


class GhostMeasurement(NamedTuple):
    day: date
    strength: float
    relative_error: float  # negative if the score is below the target
    game_count: int
    cpu_seconds: float
    is_reproduced: bool


def measure_ghost(day, strength):
    search, start_seconds = GhostSearch(get_daily_config(day), strength), time.process_time()
    run_to_completion(search.run_search())
    recording = search.get_closest_recording()
    cpu_seconds = time.process_time() - start_seconds
    runner = ReplayRunner(decode_recording(encode_recording(recording)))
    run_to_completion(runner.seek_to_limit())
    relative_error = recording.score / search.target_score - 1
    return GhostMeasurement(
        day, strength, relative_error, search.game_count, cpu_seconds, recording.is_reproduced_by(runner.game)
    )


def compute_median_error(measurements):
    return median(abs(measurement.relative_error) for measurement in measurements)


def group_measurements(measurements, get_key):
    groups = defaultdict(list)
    for measurement in measurements:
        groups[get_key(measurement)].append(measurement)
    return groups


def print_table(heading, groups):
    print(f"\n| {heading} | Ghosts | Median error | Within {NEAR_ERROR:.0%} | Range | Games | CPU time |")
    print("|---|---|---|---|---|---|---|")
    for key, measurements in groups.items():
        errors = [measurement.relative_error for measurement in measurements]
        cells = [
            str(key),
            str(len(errors)),
            f"{compute_median_error(measurements):.0%}",
            f"{fmean(abs(error) <= NEAR_ERROR for error in errors):.0%}",
            f"{min(errors):+.0%} to {max(errors):+.0%}",
            f"{fmean(measurement.game_count for measurement in measurements):.1f}",
            f"{fmean(measurement.cpu_seconds for measurement in measurements):.1f} s",
        ]
        print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(prog="./build.sh ghosts", description=__doc__)
    parser.add_argument("--start", type=date.fromisoformat, default=FIRST_DATE, help="the first date")
    parser.add_argument("--days", type=int, default=35, help="dates to play; 35 include every layout")
    parser.add_argument("--strength", type=float, action="append", help=f"default: {STRENGTHS}")
    parser.add_argument("--jobs", type=int, help="parallel searches (default: one per core)")
    options = parser.parse_args()
    days = [options.start + timedelta(day_offset) for day_offset in range(options.days)]
    arguments = product(days, options.strength or STRENGTHS)
    with ProcessPoolExecutor(options.jobs) as pool:
        measurements = list(pool.map(measure_ghost, *zip(*arguments, strict=True)))
    by_strength = group_measurements(measurements, lambda measurement: measurement.strength)
    print_table("Strength", by_strength)
    print_table("Twist", group_measurements(measurements, lambda item: get_daily_config(item.day).rules.mode))
    violations = [
        f"the ghost of {measurement.day} at strength {measurement.strength} does not replay to its score"
        for measurement in measurements
        if not measurement.is_reproduced
    ] + [
        f"the median error at strength {strength} is {error:.0%}, expected at most {MAX_MEDIAN_ERROR:.0%}"
        for strength, group in by_strength.items()
        if strength <= GOLD_STRENGTH and (error := compute_median_error(group)) > MAX_MEDIAN_ERROR
    ]
    sys.exit("\n".join(violations) or None)


if __name__ == "__main__":
    main()
