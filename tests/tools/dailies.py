"""`./build.sh dailies`: bots play a year of dailies, to check each layout's medals and invariants."""

import argparse
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from functools import partial

from game.rules.daily import FIRST_LAYOUT_DATE, get_daily_config
from game.rules.game_config import GameConfig
from game.rules.registry import DAILY_LAYOUTS
from tests.tools.bots import compute_median_score, find_violations, run_config

CALIBRATION_SEEDS = range(30)
GOLD_RATIO = 1.15  # gold divided by the `placer` median
# A fair layout's bot median, divided by the median that its medals assume, is within this factor of 1.
MAX_MEDIAN_FACTOR = 1.5


def compute_medal_scores(random_median, placer_median):
    """Return bronze, silver and gold, each rounded to a multiple of ten."""
    gold = GOLD_RATIO * placer_median
    return tuple(10 * round(score / 10) for score in (random_median, (random_median + gold) / 2, gold))


def list_daily_configs(day_count):
    """Return the configs of `day_count` dates from `FIRST_LAYOUT_DATE`, grouped by their rules."""
    configs_by_rules = defaultdict(list)
    for day_offset in range(day_count):
        config = get_daily_config(FIRST_LAYOUT_DATE + timedelta(day_offset))
        configs_by_rules[config.rules].append(config)
    return dict(sorted(configs_by_rules.items(), key=lambda item: (item[0].link_id, item[0].version)))


def find_unfair_medals(rules, random_median, placer_median):
    """Yield a message for each bot whose median is too far from the one that `rules.medal_scores` assumes."""
    bronze, _, gold = rules.medal_scores
    for bot, score, expected in (
        ("random", random_median, bronze),
        ("placer", placer_median, gold / GOLD_RATIO),
    ):
        minimum, maximum = expected / MAX_MEDIAN_FACTOR, expected * MAX_MEDIAN_FACTOR
        if not minimum <= score <= maximum:
            yield f"the {bot} median is {score:.0f}, expected {minimum:.0f} to {maximum:.0f}"


def format_medal_rates(medals):
    """Return the percentages of `medals` that are at least bronze, at least silver, and gold."""
    return ", ".join(f"{sum(medal >= level for medal in medals) / len(medals):.0%}" for level in (1, 2, 3))


def main():
    parser = argparse.ArgumentParser(prog="./build.sh dailies", description=__doc__)
    parser.add_argument("--days", type=int, default=365, help=f"dates to play, from {FIRST_LAYOUT_DATE}")
    parser.add_argument("--calibrate", action="store_true", help="compute each layout's medal scores instead")
    parser.add_argument("--mode", choices=sorted({rules.mode for rules in DAILY_LAYOUTS}), action="append")
    parser.add_argument("--jobs", type=int, help="parallel games (default: one per core)")
    options = parser.parse_args()
    configs_by_rules = list_daily_configs(options.days)
    if options.calibrate:
        configs_by_rules = {
            rules: [GameConfig(rules, seed) for seed in CALIBRATION_SEEDS] for rules in DAILY_LAYOUTS
        }
    violations = []
    print("| Rules | Games per bot | Medals | Medians | `random` wins | `placer` wins | Overlap | Rest |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for rules, configs in configs_by_rules.items():
            if not options.mode or rules.mode in options.mode:
                violations += report_layout(pool, rules, configs, is_calibrating=options.calibrate)
    sys.exit("\n".join(violations) or None)


def report_layout(pool, rules, configs, *, is_calibrating):
    """Let both bots play `configs`, print the table row of `rules`, and return the violations."""
    games_by_bot = {
        bot: list(pool.map(partial(run_config, bot_name=bot), configs)) for bot in ("random", "placer")
    }
    medians = [compute_median_score(games) for games in games_by_bot.values()]
    if is_calibrating:
        rules = rules._replace(medal_scores=compute_medal_scores(*medians))
    all_games = [game for games in games_by_bot.values() for game in games]
    cells = [
        name := f"`{rules.mode}` {rules.version}",
        str(len(configs)),
        ", ".join(map(str, rules.medal_scores)),
        ", ".join(f"{score:.0f}" for score in medians),
        *(
            format_medal_rates([rules.get_medal(game.score) for game in games])
            for games in games_by_bot.values()
        ),
        f"{max(game.max_overlap for game in all_games):.1%}",
        f"{max(game.max_rest_seconds for game in all_games):.1f} s",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return [f"{name}: {message}" for message in find_unfair_medals(rules, *medians)] + [
        f"{name} {bot} {config.seed}: {message}"
        for bot, games in games_by_bot.items()
        for config, game in zip(configs, games, strict=True)
        for message in find_violations(game)
    ]


if __name__ == "__main__":
    main()
