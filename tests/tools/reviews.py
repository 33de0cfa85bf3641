"""`./build.sh reviews`: checks on bot games that the review's advice is real. See docs/review.md."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import inf, sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from game.features.review.analysis import MAX_MISSED_CHANCE_COUNT, ReviewAnalysis
from game.features.review.trial import create_trial_game, run_trial
from game.replay.recording import create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import LATEST_RULES
from game.simulation.game import Game
from game.tasks import run_to_completion
from tests.support.bots import play_bot_game
from tests.tools.bots import ALL_BOTS

DEFAULT_BOTS = "random", "seeker", "ranker"  # from the weakest to the strongest
DEFAULT_FIRST_SEED = 1000  # the analysis was tuned on seeds below 100
HORIZON_DROP_COUNTS = 10, 30, inf
CHECKED_HORIZON_INDEX = 1
MIN_STANDARD_ERROR_COUNT = 2
_CONTINUATION_SEED_STRIDE = 10_000


class ReviewedGame(NamedTuple):
    score: int
    drop_count: int
    gains: list[int]  # of each missed chance
    leads: list[list[int]]  # per missed chance and horizon: the suggested drop's score minus the played


class Estimate(NamedTuple):
    mean: float
    standard_error: float

    def __str__(self):
        return f"{self.mean:.1f} ± {self.standard_error:.1f}"

    @property
    def is_positive(self):
        return self.mean > MIN_STANDARD_ERROR_COUNT * self.standard_error


def continue_game(position, x, bot, horizons=HORIZON_DROP_COUNTS):
    """Drop at `x`, let `bot` play on, and return the score after each number of drops in `horizons`.

    The bot gets a new fruit sequence, because the review has seen what the recording's next fruit did.
    """
    game = create_trial_game(position, x)
    run_to_completion(run_trial(game, x))
    config = game.config._replace(seed=(game.config.seed + 1) * _CONTINUATION_SEED_STRIDE + game.drop_count)
    game = Game(game.create_snapshot()._replace(config=config))
    ticks, start_drop_count, scores = play_bot_game(game, bot), game.drop_count, []
    for horizon in horizons:
        while not (game.is_over or (game.is_at_rest and game.drop_count - start_drop_count >= horizon)):
            next(ticks)
            game.drain_events()
        scores.append(game.score)
    return scores


def review_game(mode, bot_name, seed):
    game, bot = Game.from_config(GameConfig(LATEST_RULES[mode], seed)), ALL_BOTS[bot_name]
    for _ in play_bot_game(game, bot):
        game.drain_events()
    analysis = ReviewAnalysis(create_recording(game))
    run_to_completion(analysis.run_analysis())
    leads = []
    for finding in analysis.missed_chances:
        suggested_scores = continue_game(finding.position, finding.suggested.x, bot)
        played_scores = continue_game(finding.position, finding.played.x, bot)
        leads.append([a - b for a, b in zip(suggested_scores, played_scores, strict=True)])
    return ReviewedGame(
        game.score, game.drop_count, [finding.gain for finding in analysis.missed_chances], leads
    )


def estimate_mean(values_by_game):
    """Return the mean of all values. Its standard error treats each game as one independent cluster."""
    game_count, value_count = len(values_by_game), sum(map(len, values_by_game))
    if sum(map(bool, values_by_game)) < 2:
        return Estimate(0, inf)
    mean = sum(map(sum, values_by_game)) / value_count
    residuals = [sum(values) - mean * len(values) for values in values_by_game]
    return Estimate(mean, stdev(residuals) * sqrt(game_count) / value_count)


def estimate_lead(games, horizon_index):
    return estimate_mean([[leads[horizon_index] for leads in game.leads] for game in games])


def estimate_chance_count(games):
    return estimate_mean([[len(game.gains)] for game in games])


def find_missed_targets(games_by_bot):
    """Yield a message for each missed target. `games_by_bot` is in the order of increasing strength."""
    all_games = [game for games in games_by_bot.values() for game in games]
    if not (lead := estimate_lead(all_games, CHECKED_HORIZON_INDEX)).is_positive:
        yield (
            f"the lead after {HORIZON_DROP_COUNTS[CHECKED_HORIZON_INDEX]} drops is {lead}, "
            f"expected over {MIN_STANDARD_ERROR_COUNT} standard errors"
        )
    counts = {bot: estimate_chance_count(games) for bot, games in games_by_bot.items()}
    for weaker, stronger in pairwise(counts):
        if counts[stronger].mean >= counts[weaker].mean:
            yield f"{stronger} misses {counts[stronger]} chances, expected under {weaker}'s {counts[weaker]}"


def print_row(name, games):
    gains = [gain for game in games for gain in game.gains]
    cells = [
        name,
        len(games),
        f"{median(game.score for game in games):,.0f}",
        estimate_chance_count(games),
        f"{100 * len(gains) / sum(game.drop_count for game in games):.2f}",
        f"{fmean(len(game.gains) == MAX_MISSED_CHANCE_COUNT for game in games):.0%}",
        f"{fmean(gains or [0]):.0f}",
        *(estimate_lead(games, index) for index in range(len(HORIZON_DROP_COUNTS))),
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="./build.sh reviews", description=__doc__)
    solo_modes = [mode for mode, rules in LATEST_RULES.items() if rules.player_count == 1]
    parser.add_argument("--games", type=int, default=34, help="games per bot")
    parser.add_argument("--first-seed", type=int, default=DEFAULT_FIRST_SEED)
    parser.add_argument("--mode", choices=solo_modes, default="classic")
    parser.add_argument("--bot", choices=ALL_BOTS, action="append", help="repeat, from weakest to strongest")
    parser.add_argument("--jobs", type=int, help="parallel games (default: one per core)")
    options = parser.parse_args()
    if options.games < 2:
        parser.error(f"--games is {options.games}, expected at least 2 for a standard error")
    print(
        "| Bot | Games | Median score | Missed chances | Per 100 drops | Games with five | Mean gain "
        "| Lead after 10 drops | After 30 | At the end |\n" + "|---" * 10 + "|"
    )
    seeds, games_by_bot = range(options.first_seed, options.first_seed + options.games), {}
    with ProcessPoolExecutor(options.jobs) as pool:
        for bot in options.bot or DEFAULT_BOTS:
            games_by_bot[bot] = list(pool.map(partial(review_game, options.mode, bot), seeds))
            print_row(f"`{bot}`", games_by_bot[bot])
    print_row("All", [game for games in games_by_bot.values() for game in games])
    sys.exit("\n".join(find_missed_targets(games_by_bot)) or None)


if __name__ == "__main__":
    main()
