"""Events that `Game` emits. Rendering, audio, screen-reader output and storage consume them."""

from typing import Any, NamedTuple


def _add_type_equality[EventClass: type[tuple[Any, ...]]](cls: EventClass) -> EventClass:
    """Make `==` on `cls` compare types too. As tuples, `GameEnded(0)` would equal `DangerChanged(False)`."""
    tuple_equals = tuple.__eq__
    cls.__eq__ = lambda self, other: type(other) is cls and tuple_equals(self, other)  # type: ignore[method-assign]
    cls.__ne__ = lambda self, other: not self == other  # type: ignore[method-assign]  # noqa: SIM201
    return cls


@_add_type_equality
class FruitDropped(NamedTuple):
    fruit_id: int
    tier: int


@_add_type_equality
class DropRefused(NamedTuple):
    """A drop was requested with `cooldown_ticks` remaining, which exceeds `input_buffer_ticks`."""

    cooldown_ticks: int


@_add_type_equality
class CooldownEnded(NamedTuple):
    """The cooldown ended, and a fruit of `tier` can be dropped."""

    tier: int


@_add_type_equality
class FruitLanded(NamedTuple):
    fruit_id: int
    tier: int
    speed: float


@_add_type_equality
class BumperHit(NamedTuple):
    obstacle_index: int  # in `Arena.obstacles`
    speed: float  # the impact speed along the contact normal


@_add_type_equality
class FruitMerged(NamedTuple):
    tier: int  # tier of the two parent fruit
    merged_fruit_id: int | None  # None if the parents had `max_tier`, so no fruit was created
    x: float
    y: float
    parents: tuple[tuple[float, float, float], ...]  # (x, y, angle) of each parent
    points: int
    chain_length: int
    is_first_watermelon: bool
    multiplier: int = 1  # already applied to `points`


@_add_type_equality
class StoneBroken(NamedTuple):
    tier: int
    x: float
    y: float


@_add_type_equality
class PocketSwapped(NamedTuple):
    held_tier: int
    pocket_tier: int | None


@_add_type_equality
class FeverChanged(NamedTuple):
    is_active: bool


@_add_type_equality
class DangerChanged(NamedTuple):
    """The overflow warning became active or inactive."""

    is_active: bool


@_add_type_equality
class ClockChanged(NamedTuple):
    """A second of the time limit has elapsed, and the game is not over."""

    remaining_seconds: int


@_add_type_equality
class PileSettled(NamedTuple):
    """The pile came to rest at `tick`. Without a time limit, no tick runs until the next drop."""

    tick: int


@_add_type_equality
class GameEnded(NamedTuple):
    score: int


type Event = (
    FruitDropped
    | DropRefused
    | CooldownEnded
    | FruitLanded
    | BumperHit
    | FruitMerged
    | StoneBroken
    | PocketSwapped
    | FeverChanged
    | DangerChanged
    | ClockChanged
    | PileSettled
    | GameEnded
)
