"""The vibration pattern of each event."""

from game.simulation.events import DangerChanged, Event, FruitMerged, GameEnded


def get_vibration_pattern(event: Event) -> list[int]:
    """Return durations in milliseconds, alternately on and off. Most events have none."""
    match event:
        case FruitMerged(is_first_watermelon=True):
            return [30, 50, 30, 50, 60]
        case FruitMerged(tier=tier):
            return [8 + 2 * tier]
        case DangerChanged(is_active=True):
            return [20, 80, 20]
        case GameEnded():
            return [90]
    return []
