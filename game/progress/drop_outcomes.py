"""Collects the `DropOutcome` of each drop from a game's events."""

from game.rules.recap import DropOutcome
from game.simulation.events import DangerChanged, Event, FruitDropped, FruitMerged


def update_drop_outcomes(outcomes: list[DropOutcome], event: Event) -> None:
    """Append an outcome if `event` is a drop, and otherwise add `event` to the last of `outcomes`."""
    if isinstance(event, FruitDropped):
        outcomes.append(DropOutcome())
    elif outcomes and isinstance(event, FruitMerged):
        merged_tier = event.tier + (event.merged_fruit_id is not None)
        outcomes[-1] = outcomes[-1]._replace(
            merged_tier=max(outcomes[-1].merged_tier, merged_tier),
            chain_length=max(outcomes[-1].chain_length, event.chain_length),
        )
    elif outcomes and isinstance(event, DangerChanged) and not event.is_active:
        outcomes[-1] = outcomes[-1]._replace(has_close_call=True)
