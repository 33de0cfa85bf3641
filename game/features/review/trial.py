"""Simulates one drop from a position under the game's own rules, exactly as Play from here would."""

from game.features.review.findings import DropOutcome
from game.simulation.events import FruitMerged
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.simulation.snapshot import Snapshot
from game.tasks import Steps

SLICE_TICKS = 12
_MAX_TRIAL_TICKS = 1200  # bounds the work if a pile never comes to rest


def create_trial_game(position: Snapshot, x: int) -> Game:
    """Return a game restored from `position`, in which the held fruit has just been dropped at `x`."""
    return drop_held_fruit(Game(position), x)


def drop_held_fruit(game: Game, x: int) -> Game:
    """Drop at `x` on the current tick, and return `game`."""
    game.set_aim(x)
    if not game.apply_move(Move(game.tick, MoveType.DROP, x)):
        raise ValueError(f"a drop at x={x} is illegal at tick {game.tick}, after {game.drop_count} drops")
    return game


def is_trial_finished(game: Game) -> bool:
    """Return whether the outcome of the last drop in `game` is final."""
    return game.is_at_rest or game.is_over or game.tick - game.move_log.last_drop_tick >= _MAX_TRIAL_TICKS


def run_trial(game: Game, x: int) -> Steps[DropOutcome]:
    """Step `game`, which `create_trial_game` returned for `x`, until `is_trial_finished`."""
    start_tick = game.move_log.last_drop_tick
    while not is_trial_finished(game):
        if (game.tick - start_tick) % SLICE_TICKS == 0:
            yield
        game.step()
    merges = [event for event in game.drain_events() if isinstance(event, FruitMerged)]
    return DropOutcome(
        x=x,
        points=sum(merge.points for merge in merges),
        merged_tiers=tuple([merge.tier for merge in merges]),
        longest_chain=max([merge.chain_length for merge in merges], default=0),
        is_overflow=game.is_over and not game.is_time_up,
        tick_count=game.tick - start_tick,
    )


def simulate_drop(position: Snapshot, x: int) -> Steps[DropOutcome]:
    """Return the outcome of a drop at `x` from `position`."""
    return (yield from run_trial(create_trial_game(position, x), x))
