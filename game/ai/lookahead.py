"""Simulates candidate drops in a copy of the game, using only information that a player can see."""

from collections.abc import Iterator

from game.rules.game_config import GameConfig
from game.simulation.game import Game
from game.simulation.snapshot import Snapshot

_LOOKAHEAD_TICKS = 66  # long enough for a fruit to fall and start rolling
_MERGE_EXTENSION_TICKS = 24  # minimum ticks simulated after a merge, so that a chain can continue
_SLICE_TICKS = 12


def find_exposed_fruit(game: Game, tier: int) -> list[tuple[float, float]]:
    """Return (height, aim x) of each fruit of `tier` that an equal fruit dropped at that aim would reach."""
    world, radius = game.world, game.rules.radii[tier]
    positions = [
        (height, game.geometry.get_aim(x, y))
        for other_tier, x, y, height in zip(world.tiers, world.xs, world.ys, world.heights, strict=True)
        if other_tier == tier
    ]
    return [(y, x) for y, x in positions if game.pile.find_landing_y(x, radius) < y + 2.5 * radius]


def simulate_candidate_drops(game: Game) -> Iterator[tuple[int, Game | None]]:
    """Yield (x, resulting game) for each candidate drop, starting with those above exposed same-tier fruit.

    Also yield (x, None) every `_SLICE_TICKS` ticks, so that the caller can suspend the search.
    """
    rules, tier = game.rules, game.current_tier
    # Fewer substeps and iterations keep the search fast. Without turns, `score` includes no forfeit.
    approximate_rules = rules._replace(
        physics_parameters=rules.physics_parameters._replace(substep_count=1, iteration_count=8), turns=None
    )
    visible_state = Snapshot(
        GameConfig(approximate_rules, seed=0), game.aim_x, game.create_snapshot().fruit, tick=game.tick
    )
    candidate_xs = [x for _, x in find_exposed_fruit(game, tier)] + game.geometry.list_candidate_aims()
    for x in dict.fromkeys(round(game.geometry.constrain_aim(tier, x)) for x in candidate_xs):
        trial_game = Game(visible_state)
        trial_game.current_tier = tier
        trial_game.request_aim(x)
        trial_game.request_drop()
        last_tick = trial_game.tick + _LOOKAHEAD_TICKS
        while trial_game.tick < last_tick and not (trial_game.is_at_rest or trial_game.is_over):
            if (trial_game.tick - game.tick) % _SLICE_TICKS == 0:
                yield x, None
            previous_score = trial_game.score
            trial_game.step()
            if trial_game.score > previous_score:
                last_tick = max(last_tick, trial_game.tick + _MERGE_EXTENSION_TICKS)
        yield x, trial_game
