"""`./build.sh bots`: seeded bot games, checked against the invariants and the difficulty targets."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from math import dist
from statistics import median
from typing import NamedTuple

from game.rules.game_config import GameConfig
from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import LATEST_RULES
from game.simulation.events import FruitDropped, PileSettled
from game.simulation.game import Game
from game.simulation.match import PlayerSlot
from tests.support.bots import (
    BOTS,
    BotController,
    choose_x_by_contacts,
    choose_x_by_lookahead,
    choose_x_by_ranking,
    choose_x_by_tier,
    choose_x_with_pocket,
)

MAX_DROPS = 5000
MAX_OVERLAP = 0.03
MAX_REST_SECONDS = 6
# (mode, stronger bot, weaker bot, minimum ratio of their median scores)
MIN_SCORE_RATIOS = (
    ("classic", "planner", "blind", 1.4),
    ("planet", "planner", "blind", 1.4),
    ("arcade", "juggler", "placer", 1.2),
)
DEFAULT_BOTS = {
    "classic": (*BOTS, "blind", "planner"),
    "arcade": ("placer", "juggler"),
    "planet": (*BOTS, "blind", "planner"),
}
ALL_BOTS = BOTS | {
    "blind": choose_x_by_tier,
    "planner": choose_x_by_lookahead,
    "placer": choose_x_by_contacts,
    "ranker": choose_x_by_ranking,
    "juggler": choose_x_with_pocket,
}
_BURST_DROPS = 20
# The labels in the Pace column: waiting for rest before each drop, or dropping in bursts.
WAIT_FOR_REST_PACE, BURST_PACE = "patient", "hurried"


class BurstBotController(BotController):
    """Drops whenever the cooldown allows, but waits for rest every `_BURST_DROPS` drops for inspection."""

    def __init__(self, bot, seed):
        super().__init__(bot, seed, timeout_ticks=0)

    def update_game(self, game):
        if game.is_at_rest or game.drop_count % _BURST_DROPS:
            super().update_game(game)


class GameOutcome(NamedTuple):
    score: int
    drop_count: int
    has_ended: bool
    has_watermelon: bool
    escape_count: int
    unmerged_pair_count: int
    max_overlap: float  # at rest, as a fraction of the smaller radius
    max_rest_seconds: float  # from a drop to rest, including merge chains


def compute_capsule_gap(point, capsule):
    """Return the distance from `point` to the surface of `capsule`, which must be axis-aligned."""
    nearest_point = [median(values) for values in zip(point, capsule.start, capsule.end, strict=True)]
    return dist(point, nearest_point) - capsule.radius


def inspect_pile(game):
    """Return the number of touching equal-tier pairs, and the largest overlap relative to a radius."""
    world = game.world
    fruit = list(zip(world.tiers, world.radii, zip(world.xs, world.ys, strict=True), strict=True))
    unmerged_count = 0
    capsules = game.geometry.list_boundary_capsules()
    overlap = max(
        (
            1 - compute_capsule_gap(center, capsule) / radius
            for _, radius, center in fruit
            for capsule in capsules
        ),
        default=0,
    )
    for (tier_a, radius_a, center_a), (tier_b, radius_b, center_b) in combinations(fruit, 2):
        gap = dist(center_a, center_b) - radius_a - radius_b
        overlap = max(overlap, -gap / min(radius_a, radius_b))
        unmerged_count += tier_a == tier_b and gap < 0.99
    return unmerged_count, overlap


def run_game(mode_name, bot_name, seed, controller_class=BotController):
    return run_config(GameConfig(LATEST_RULES[mode_name], seed), bot_name, controller_class)


def run_config(config, bot_name, controller_class=BotController):
    game = Game.from_config(config)
    unmerged_count = overlap = rest_ticks = drop_tick = 0
    player_slot = PlayerSlot(game, controller_class(ALL_BOTS[bot_name], config.seed))
    while not player_slot.is_finished:
        player_slot.advance_ticks(1)
        for event in game.drain_events():
            if isinstance(event, FruitDropped):
                drop_tick = game.move_log.last_drop_tick
            elif isinstance(event, PileSettled):
                pair_count, pile_overlap = inspect_pile(game)
                unmerged_count, overlap = unmerged_count + pair_count, max(overlap, pile_overlap)
                rest_ticks = max(rest_ticks, game.tick - drop_tick)
        if game.drop_count > MAX_DROPS or game.tick - drop_tick > 60 * TICKS_PER_SECOND:
            break
    has_watermelon = game.biggest_tier == game.rules.max_tier
    rest_seconds = rest_ticks / TICKS_PER_SECOND
    return GameOutcome(
        game.score,
        game.drop_count,
        game.is_over,
        has_watermelon,
        game.escape_count,
        unmerged_count,
        overlap,
        rest_seconds,
    )


def find_violations(outcome):
    """Return a message for each invariant that `outcome` breaks."""
    checks = {
        "did not end": not outcome.has_ended,
        "a fruit escaped": outcome.escape_count,
        "equal fruit touch without merging": outcome.unmerged_pair_count,
        f"overlap of {outcome.max_overlap:.1%}": outcome.max_overlap >= MAX_OVERLAP,
        f"{outcome.max_rest_seconds:.1f} s to rest": outcome.max_rest_seconds > MAX_REST_SECONDS,
    }
    return [message for message, has_failed in checks.items() if has_failed]


def list_mode_bot_pairs(modes, bots):
    return [(mode, bot) for mode in modes for bot in bots or DEFAULT_BOTS.get(mode, ("random", "placer"))]


def plan_batches(bot, game_count):
    """Return `(pace, controller class, seeds)` for each batch. "planner" is slow, so it plays a fifth."""
    if bot == "planner":
        return [(WAIT_FOR_REST_PACE, BotController, range(max(1, game_count // 5)))]
    waiting_count = game_count - game_count // 3
    batches = (
        (WAIT_FOR_REST_PACE, BotController, range(waiting_count)),
        (BURST_PACE, BurstBotController, range(waiting_count, game_count)),
    )
    return [batch for batch in batches if batch[2]]


def compute_median_score(games):
    return median(game.score for game in games)


def compute_watermelon_rate(games):
    return sum(game.has_watermelon for game in games) / len(games)


def find_missed_targets(games_by_mode_and_bot):
    """Yield a message for each missed difficulty target, given the games that waited for rest."""
    if (games := games_by_mode_and_bot.get(("classic", "seeker"))) and not (
        2000 <= compute_median_score(games) <= 3200 and 0.05 <= compute_watermelon_rate(games) <= 0.25
    ):
        yield "Classic's seeker is off target: expected a median of 2,000 to 3,200, and 5 to 25% watermelons"
    for mode, stronger, weaker, min_ratio in MIN_SCORE_RATIOS:
        if games_by_mode_and_bot.keys() >= {(mode, stronger), (mode, weaker)}:
            ratio = compute_median_score(games_by_mode_and_bot[mode, stronger]) / compute_median_score(
                games_by_mode_and_bot[mode, weaker]
            )
            if ratio < min_ratio:
                yield f"{mode}: the {stronger}/{weaker} score ratio is {ratio:.2f}, expected >= {min_ratio}"


def main():
    parser = argparse.ArgumentParser(prog="./build.sh bots", description=__doc__)
    parser.add_argument(
        "--games", type=int, default=75, help="games per bot and mode; a third drop in bursts"
    )
    parser.add_argument("--mode", choices=LATEST_RULES, action="append")
    parser.add_argument("--bot", choices=ALL_BOTS, action="append")
    parser.add_argument("--jobs", type=int, help="parallel games (default: one per core)")
    options = parser.parse_args()
    violations, games_by_mode_and_bot = [], {}
    print("| Mode | Bot | Pace | Games | Median score | Watermelon | Worst overlap | Longest to rest |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for mode, bot in list_mode_bot_pairs(options.mode or LATEST_RULES, options.bot):
            for pace, controller_class, seeds in plan_batches(bot, options.games):
                games = list(pool.map(partial(run_game, mode, bot, controller_class=controller_class), seeds))
                print(
                    f"| {mode} | {bot} | {pace} | {len(games)} | {compute_median_score(games):,.0f} "
                    f"| {compute_watermelon_rate(games):.0%} | {max(game.max_overlap for game in games):.1%} "
                    f"| {max(game.max_rest_seconds for game in games):.1f} s |",
                    flush=True,
                )
                for seed, game in zip(seeds, games, strict=True):
                    violations += [f"{mode} {bot} {seed}: {message}" for message in find_violations(game)]
                if pace == WAIT_FOR_REST_PACE:
                    games_by_mode_and_bot[mode, bot] = games
    sys.exit("\n".join([*violations, *find_missed_targets(games_by_mode_and_bot)]) or None)


if __name__ == "__main__":
    main()
