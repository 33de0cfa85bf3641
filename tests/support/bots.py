"""Headless bot players, used to tune the rules and to check the simulation's invariants."""

from collections.abc import Callable, Iterator
from random import Random

from game.ai.evaluator import (
    OutcomeWeights,
    RankingWeights,
    VisibleFruit,
    estimate_drops,
    evaluate_outcome,
    observe_game,
    rank_drops,
)
from game.ai.lookahead import find_exposed_fruit, simulate_candidate_drops
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.tasks import run_to_completion

_LOOKAHEAD_WEIGHTS = OutcomeWeights(fruit_cost=6, exposure_value=3, disorder_cost=1)
# These consider only the contacts at the landing point: no rolling, no chain and no danger line.
_CONTACT_WEIGHTS = RankingWeights(
    aim_spacing=10,
    merge_gap=2,
    chain_value=0,
    equal_neighbor_value=0,
    overflow_cost_per_pixel=0,
    is_merge_final=False,
    roll_weight=0,
)

type Bot = Callable[[Game, Random], float]
"""Returns the x at which to drop the held fruit."""


def choose_random_x(game: Game, rng: Random) -> float:
    return rng.uniform(0, game.rules.width)


def choose_center_x(game: Game, _rng: Random) -> float:
    return game.rules.width / 2


def choose_x_by_tier(game: Game, _rng: Random) -> float:
    """Map the held tier linearly to x, ignoring the pile."""
    rules = game.rules
    # On a planet, x = 0 and x = width are one aim, which two tiers must not share.
    interval_count = rules.drop_parameters.tier_count - (rules.planet is None)
    return rules.width * game.current_tier / interval_count


def choose_matching_x(game: Game, rng: Random) -> float:
    """Return the x of the highest exposed fruit of the held tier, or a random x if there is none."""
    exposed_fruit = find_exposed_fruit(game, game.current_tier)
    return max(exposed_fruit)[1] if exposed_fruit else choose_random_x(game, rng)


def choose_x_by_lookahead(game: Game, _rng: Random) -> float:
    """Return the best x from `evaluate_drops`, which takes about 6 times the CPU time of the game itself."""
    return max(evaluate_drops(game))[1]


def evaluate_drops(game: Game) -> Iterator[tuple[float, int]]:
    """Yield (value, x) for each simulated candidate drop in a single-player game."""
    for x, trial_game in simulate_candidate_drops(game):
        if trial_game:
            yield evaluate_outcome(trial_game, trial_game.score, game.next_tier, _LOOKAHEAD_WEIGHTS), x


def choose_x_by_ranking(game: Game, _rng: Random) -> float:
    """Return the first x of the ranking that the Versus computer uses."""
    return run_to_completion(rank_drops(observe_game(game)))[0]


def choose_x_by_contacts(game: Game, _rng: Random) -> float:
    """Return the best x, judged by the fruit's contacts at its landing point, without simulating."""
    return _find_best_drop(game, game.current_tier, ())[1]


def choose_x_with_pocket(game: Game, _rng: Random) -> float:
    """Extend `choose_x_by_contacts` with the upcoming tiers and the pocket. May swap the held fruit."""
    held_tier, (next_tier, *later_tiers) = game.current_tier, game.upcoming_tiers
    value, x = _find_best_drop(
        game, held_tier, (next_tier, *later_tiers, *([] if game.pocket_tier is None else [game.pocket_tier]))
    )
    other_tier, upcoming_tiers = (
        (next_tier, later_tiers)
        if game.pocket_tier is None
        else (game.pocket_tier, [next_tier, *later_tiers])
    )
    other_value, other_x = _find_best_drop(game, other_tier, (*upcoming_tiers, held_tier))
    if game.can_swap and (other_value > value or game.pocket_tier is None):
        game.request_swap()
        return other_x
    return x


def _find_best_drop(game: Game, tier: int, upcoming_tiers: tuple[int, ...]) -> tuple[float, float]:
    """Return (value, x) of the best drop of `tier`. Covering a fruit in `upcoming_tiers` is penalized."""
    world = game.world
    fruit = tuple(map(VisibleFruit, world.tiers, world.xs, world.ys, world.radii, strict=True))
    exposed_positions = {
        position for other_tier in upcoming_tiers for position in find_exposed_fruit(game, other_tier)
    }
    observation = observe_game(game)._replace(
        fruit=fruit,
        held_tier=tier,
        upcoming_tiers=upcoming_tiers,
        reserved_fruit=tuple(other for other in fruit if (other.y, other.x) in exposed_positions),
    )
    estimates = run_to_completion(estimate_drops(observation, _CONTACT_WEIGHTS))
    return max((estimate.value, estimate.x) for estimate in estimates)


BOTS: dict[str, Bot] = {"random": choose_random_x, "column": choose_center_x, "seeker": choose_matching_x}


class BotController(Controller):
    """Drops when the pile is at rest, or `timeout_ticks` after the previous drop if that is earlier."""

    def __init__(self, bot: Bot, seed: int, timeout_ticks: int | None = None) -> None:
        self._bot = bot
        self._rng = Random(seed)
        self._timeout_ticks = timeout_ticks

    def update_game(self, game: Game) -> None:
        elapsed_ticks = game.tick - game.move_log.last_drop_tick
        is_timed_out = self._timeout_ticks is not None and elapsed_ticks >= self._timeout_ticks
        if game.is_at_rest or (is_timed_out and not game.cooldown_ticks):
            game.request_aim(self._bot(game, self._rng))
            game.request_drop()


def play_bot_game(game: Game, bot: Bot, timeout_ticks: int | None = None) -> Iterator[None]:
    """Let `bot` play `game` until it is over, yielding after each tick."""
    player_slot = PlayerSlot(game, BotController(bot, game.config.seed, timeout_ticks))
    while not player_slot.is_finished:
        player_slot.advance_ticks(1)
        yield
