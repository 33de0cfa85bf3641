"""The effects of an attack: stones that fly to the other bowl, stars that cancel stones, and broken stones.

All are in `OpponentView.effects`, so they are drawn over both bowls in player 0's coordinates.
"""

from collections.abc import Sequence
from functools import partial
from math import cos, pi, sin, tau
from typing import NamedTuple

from game.features.versus.attack_warning import ICON_RADIUS, MAX_ICON_COUNT, PENDING_COLOUR, BowlWarnings
from game.features.versus.round import AttackLaunched, VersusRound
from game.rendering.effects import GOLD
from game.rendering.opponent_view import OpponentView
from game.rendering.sprite_batch import WHITE, Colour, Particle, SpriteBatch
from game.simulation.events import StoneBroken

FLIGHT_TICKS = 36
CANCEL_TICKS = 18
STAGGER_TICKS = 4  # between two projectiles of one attack
_IMPACT_TICKS = 14
_CRUMBLE_TICKS = 30
_TRAIL_LENGTH = 10
_TRAIL_STEP = 0.018  # the fraction of the path between two discs of a trail
_FLIGHT_RADIUS = 29
_CANCEL_COLOUR = (70, 190, 250)
_FRAGMENT_COLOURS = (116, 124, 143), (190, 196, 208)


class _Point(NamedTuple):
    """A position in player 0's bowl coordinates, and the scale of the bowl that it is in."""

    x: float
    y: float
    scale: float


class AttackEffects:
    def __init__(
        self, versus_round: VersusRound, view: OpponentView, warnings: Sequence[BowlWarnings]
    ) -> None:
        self._round = versus_round
        self._view = view
        self._warnings = warnings
        self._rules = versus_round.games[0].rules

    def start_attack(self, attack: AttackLaunched) -> None:
        """With reduced motion nothing flies: the icons that have changed get a fading glow."""
        index, pending_stones = attack.player_index, self._round.pending_stones
        source = self._convert_point(index, attack.x, attack.y)
        if attack.cancelled_count:
            first_icon_index = len(pending_stones[index])
            icon_indices = range(first_icon_index, first_icon_index + attack.cancelled_count)
            self._start_projectiles(source, index, icon_indices[::-1], is_cancel=True)
        if attack.sent_count:
            stone_count = max(attack.sent_count, len(pending_stones[1 - index]))
            icon_indices = range(stone_count - attack.sent_count, stone_count)
            self._start_projectiles(source, 1 - index, icon_indices, is_cancel=False)

    def start_crumble(self, player_index: int, stone: StoneBroken) -> None:
        point = self._convert_point(player_index, stone.x, stone.y)
        draw = partial(self._draw_crumble, point, self._rules.radii[stone.tier])
        self._view.effects.add_effect(_CRUMBLE_TICKS, draw)

    def _convert_point(self, player_index: int, x: float, y: float) -> _Point:
        view = self._view
        return (
            _Point(*view.convert_to_player_bowl(x, y), view.placement.scale)
            if player_index
            else _Point(x, y, 1)
        )

    def _start_projectiles(
        self, source: _Point, target_index: int, icon_indices: range, *, is_cancel: bool
    ) -> None:
        warnings, effects = self._warnings[target_index], self._view.effects
        targets = [
            self._convert_point(target_index, *warnings.get_icon_position(icon_index))
            for icon_index in icon_indices[:MAX_ICON_COUNT]
        ]
        targets = [target._replace(scale=target.scale * warnings.icon_scale) for target in targets]
        if self._view.scene.reduced_motion:
            colour = _CANCEL_COLOUR if is_cancel else PENDING_COLOUR
            effects.add_effect(FLIGHT_TICKS, partial(_draw_glow, targets, colour))
            return
        flight_ticks = CANCEL_TICKS if is_cancel else FLIGHT_TICKS
        for order in range(len(icon_indices)):
            arrival_ticks = flight_ticks + STAGGER_TICKS * min(order, len(targets) - 1)
            warnings.defer_count_change(-1 if is_cancel else 1, arrival_ticks)
        duration_ticks = flight_ticks + STAGGER_TICKS * len(targets) + _CRUMBLE_TICKS
        draw_projectile = self._draw_cancel_star if is_cancel else self._draw_flying_stone

        def draw_projectiles(batch: SpriteBatch, progress: float) -> None:
            for order, target in enumerate(targets):
                if (age_ticks := progress * duration_ticks - STAGGER_TICKS * order) >= 0:
                    draw_projectile(batch, source, target, age_ticks)

        effects.add_effect(duration_ticks, draw_projectiles)

    def _draw_flying_stone(
        self, batch: SpriteBatch, source: _Point, target: _Point, age_ticks: float
    ) -> None:
        if (progress := age_ticks / FLIGHT_TICKS) >= 1:
            _draw_impact(batch, target, PENDING_COLOUR, (age_ticks - FLIGHT_TICKS) / _IMPACT_TICKS)
            return
        x, y, scale = _get_path_point(source, target, progress)
        swell = sin(pi * progress)
        radius = ICON_RADIUS * scale + (_FLIGHT_RADIUS - ICON_RADIUS * scale) * swell
        _draw_trail(batch, source, target, progress, PENDING_COLOUR, radius + 5)
        batch.set_tint()
        tier, direction = len(self._rules.fruit_names), 1 if source.x > target.x else -1
        batch.draw_fruit(tier, x, y, direction * tau * progress, radius / self._rules.radii[tier], "merged")

    def _draw_cancel_star(self, batch: SpriteBatch, source: _Point, target: _Point, age_ticks: float) -> None:
        if (progress := age_ticks / CANCEL_TICKS) < 1:
            x, y, scale = _get_path_point(source, target, progress)
            _draw_trail(batch, source, target, progress, _CANCEL_COLOUR, 14 * scale)
            batch.set_tint(GOLD)
            batch.draw_sprite("star", x, y, 28 * scale, 4 * progress)
        elif (impact_ticks := age_ticks - CANCEL_TICKS) < _CRUMBLE_TICKS:
            _draw_impact(batch, target, _CANCEL_COLOUR, impact_ticks / _IMPACT_TICKS)
            self._draw_crumble(target, ICON_RADIUS, batch, impact_ticks / _CRUMBLE_TICKS)

    def _draw_crumble(self, point: _Point, radius: float, batch: SpriteBatch, progress: float) -> None:
        """Draw a dust cloud and, without reduced motion, fragments that scatter and fall."""
        x, y, scale = point
        radius *= scale
        eased_progress = 0 if self._view.scene.reduced_motion else 1 - (1 - progress) ** 3
        batch.set_tint(_FRAGMENT_COLOURS[1], 0.8 * (1 - progress) ** 2)
        batch.draw_sprite("disc", x, y, radius * (1 + 0.7 * eased_progress))
        if not eased_progress:
            return
        for colour_index, colour in enumerate(_FRAGMENT_COLOURS):
            fragments: list[Particle] = []
            for index in range(colour_index, 8, 2):
                heading = x + tau * index / 8  # `x` varies the pattern between stones
                dx, dy = radius * cos(heading), radius * sin(heading)
                size = radius * (0.55 + 0.12 * (index % 3))
                fragments.append((x + dx / 2, y + dy / 2, 1.6 * dx, 1.6 * dy + radius, size, index + 1))
            batch.set_tint(colour)
            batch.draw_particles(
                "confetti", fragments, eased_progress, 3 * radius * progress**2, 1 - progress**3, 1 + progress
            )


def _get_path_point(source: _Point, target: _Point, progress: float) -> _Point:
    """Return a point on an arc that rises from `source` first, and then crosses to `target`."""
    eased_progress = progress * progress * (3 - 2 * progress)
    arc_height = 0.08 * abs(target.x - source.x) * sin(pi * progress)
    return _Point(
        source.x + (target.x - source.x) * eased_progress,
        source.y + (target.y - source.y) * progress * (2 - progress) + arc_height,
        source.scale + (target.scale - source.scale) * eased_progress,
    )


def _draw_trail(
    batch: SpriteBatch, source: _Point, target: _Point, progress: float, colour: Colour, radius: float
) -> None:
    batch.set_tint(colour, 0.4)
    for index in range(min(_TRAIL_LENGTH, 1 + int(progress / _TRAIL_STEP))):
        x, y, _ = _get_path_point(source, target, progress - _TRAIL_STEP * index)
        batch.draw_sprite("disc", x, y, radius * (1 - index / _TRAIL_LENGTH))


def _draw_impact(batch: SpriteBatch, point: _Point, colour: Colour, progress: float) -> None:
    if progress < 1:
        radius = point.scale * ICON_RADIUS
        batch.set_tint(WHITE, 0.8 * (1 - progress) ** 2)
        batch.draw_sprite("disc", point.x, point.y, 1.4 * radius)
        batch.set_tint(colour, 1 - progress)
        batch.draw_sprite("halo", point.x, point.y, 1.4 * radius + 26 * progress * (2 - progress))


def _draw_glow(points: list[_Point], colour: Colour, batch: SpriteBatch, progress: float) -> None:
    batch.set_tint(colour, 0.6 * (1 - progress))
    for x, y, scale in points:
        batch.draw_sprite("disc", x, y, 1.6 * ICON_RADIUS * scale)
