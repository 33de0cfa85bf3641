"""The displayed state of a game between two ticks, and whether it differs visibly from the last one drawn."""

from itertools import repeat
from math import hypot
from operator import add, ge, mul, sub
from typing import NamedTuple

from game.physics.world import PhysicsWorld
from game.simulation.game import Game


class PileSnapshot(NamedTuple):
    """The columns of a `PhysicsWorld`. The world replaces its lists and never mutates them."""

    ids: list[int]
    index_by_id: dict[int, int]
    tiers: list[int]
    radii: list[int]
    xs: list[float]
    ys: list[float]
    angles: list[float]
    wheel_angles: list[float]


def _capture_pile(world: PhysicsWorld) -> PileSnapshot:
    return PileSnapshot(
        world.ids,
        world.index_by_id,
        world.tiers,
        world.radii,
        world.xs,
        world.ys,
        world.angles,
        world.wheel_angles,
    )


def _interpolate_column(previous: list[float], current: list[float], previous_weight: float) -> list[float]:
    return [value + (start - value) * previous_weight for start, value in zip(previous, current, strict=True)]


class GameInterpolator:
    """Blends the state of `game` before and after a frame's ticks. It never changes `game`.

    Until `begin_ticks` is called, and after `set_lag(0)`, it gives the exact state.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.pile = _capture_pile(game.world)  # as of the last `update_pile` call
        self._previous_pile: PileSnapshot | None = None
        self._previous_weight = 0.0
        self._previous_tick = self._tick_count = 0
        self._previous_aim_x = self._stepped_aim_x = 0.0

    def begin_ticks(self, tick_count: int) -> None:
        """Record the state before `tick_count` ticks, in which `game` may step any number of times."""
        game = self.game
        self._previous_pile, self._tick_count = _capture_pile(game.world), tick_count
        self._previous_tick, self._previous_aim_x = game.tick, game.aim_x

    def end_ticks(self) -> None:
        self._stepped_aim_x = self.game.aim_x

    def set_lag(self, lag_ticks: float) -> None:
        """Display the state from `lag_ticks` before the end of the recorded ticks."""
        if lag_ticks and self._previous_pile:
            self._previous_weight = lag_ticks / self._tick_count
        else:
            self._previous_pile, self._previous_weight = None, 0

    @property
    def displayed_tick(self) -> float:
        return self.game.tick + (self._previous_tick - self.game.tick) * self._previous_weight

    @property
    def aim_x(self) -> float:
        """Only a controller's movement is interpolated. A pointer's is displayed without delay."""
        aim_x = self.game.aim_x
        if self._previous_weight and aim_x == self._stepped_aim_x:
            return (
                aim_x + self.game.geometry.get_aim_offset(aim_x, self._previous_aim_x) * self._previous_weight
            )
        return aim_x

    def update_pile(self) -> PileSnapshot:
        """Set `pile` to the poses to draw, and return it."""
        pile, previous, weight = _capture_pile(self.game.world), self._previous_pile, self._previous_weight
        if previous and previous.xs is not pile.xs:
            if previous.ids is not pile.ids:
                previous = self._previous_pile = self._reindex_pile(previous, pile)
            pile = PileSnapshot(
                *pile[:4],
                _interpolate_column(previous.xs, pile.xs, weight),
                _interpolate_column(previous.ys, pile.ys, weight),
                _interpolate_column(previous.angles, pile.angles, weight),
                pile.wheel_angles and _interpolate_column(previous.wheel_angles, pile.wheel_angles, weight),
            )
        self.pile = pile
        return pile

    def has_pile_moved(self, min_distance: float) -> bool:
        """Return whether the fruit differ from `pile`, or a fruit or wheel has moved by `min_distance`."""
        world, pile = self.game.world, self.pile
        if world.xs is pile.xs:
            return False
        if world.ids is not pile.ids or self.game.pile.falling_velocities:
            return True
        if pile.wheel_angles:
            wheel_poses = zip(
                self.game.rules.arena.wheels, world.wheel_angles, pile.wheel_angles, strict=True
            )
            if any(abs(angle - drawn) * wheel.size >= min_distance for wheel, angle, drawn in wheel_poses):
                return True
        translations = map(hypot, map(sub, world.xs, pile.xs), map(sub, world.ys, pile.ys))
        arc_lengths = map(abs, map(mul, map(sub, world.angles, pile.angles), world.radii))
        return any(map(ge, map(add, translations, arc_lengths), repeat(min_distance)))

    def _reindex_pile(self, previous: PileSnapshot, pile: PileSnapshot) -> PileSnapshot:
        """Return the poses of `previous` in the order of `pile`.

        A newly dropped fruit starts at the spawn height, and a newly merged one at its current pose.
        """
        geometry = self.game.geometry
        xs, ys, angles = pile.xs.copy(), pile.ys.copy(), pile.angles.copy()
        for index, fruit_id in enumerate(pile.ids):
            if (previous_index := previous.index_by_id.get(fruit_id)) is not None:
                xs[index], ys[index] = previous.xs[previous_index], previous.ys[previous_index]
                angles[index] = previous.angles[previous_index]
            elif fruit_id in self.game.pile.falling_velocities:
                aim_x = geometry.get_aim(xs[index], ys[index])
                xs[index], ys[index] = geometry.get_point(aim_x, self.game.rules.spawn_y)
        return pile._replace(xs=xs, ys=ys, angles=angles, wheel_angles=previous.wheel_angles)
