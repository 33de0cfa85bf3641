"""`EffectList`, and the visual effects of a merge and of a hit on a bumper.

Each effect is a function of its age, so it has no per-tick state to update.
"""

from collections.abc import Callable
from functools import partial
from math import cos, pi, sin, tau
from random import Random

from game.rendering.sprite_batch import WHITE, Colour, Particle, SpriteBatch
from game.rules.arena import Obstacle
from game.rules.parameters import Rules
from game.simulation.events import FruitMerged

JUICE_COLOURS: dict[str, Colour] = {
    "cherry": (226, 30, 74),
    "strawberry": (255, 77, 85),
    "grape": (154, 85, 230),
    "orange": (255, 157, 28),
    "dekopon": (255, 178, 44),
    "lemon": (255, 210, 30),
    "persimmon": (250, 112, 30),
    "apple": (240, 60, 56),
    "pear": (169, 209, 60),
    "peach": (255, 140, 150),
    "pineapple": (249, 174, 34),
    "melon": (140, 205, 90),
    "watermelon": (255, 84, 104),
}
GOLD = (255, 214, 74)
_CONVERGE_TICKS = 5
_SPLASH_TICKS = 24
_RIPPLE_TICKS = 16
_SHAKE_TICKS = 14
_BURST_TICKS = 26
_BURST_STAR_COUNT = 8
_FLASH_TICKS = 18
_MIN_SHAKE_TIER = 6
_MAX_EFFECT_COUNT = 28
# With more active effects than this, a merge gets no ripple or splash: they would slow the frame unnoticed.
_MAX_EFFECT_COUNT_FOR_SPLASH = 9

type DrawCallback = Callable[[SpriteBatch, float], None]
"""Draws one effect, given its progress from 0 (start) to 1 (end)."""


def get_merge_radius(rules: Rules, merge: FruitMerged) -> int:
    """Return the radius of the fruit that `merge` creates, or of its parents if they vanish."""
    return rules.radii[merge.tier if merge.merged_fruit_id is None else merge.tier + 1]


class EffectList:
    """Timed effects that are running or scheduled. Beyond `_MAX_EFFECT_COUNT`, the oldest are discarded."""

    def __init__(self) -> None:
        self.tick = 0.0
        self.active_effects: list[tuple[float, int, DrawCallback]] = []  # start tick, duration, callback

    def add_effect(self, duration_ticks: int, draw_effect: DrawCallback, delay_ticks: int = 0) -> None:
        self.active_effects.append((self.tick + delay_ticks, duration_ticks, draw_effect))
        del self.active_effects[:-_MAX_EFFECT_COUNT]

    def advance_ticks(self, tick_count: float) -> None:
        self.tick = tick = self.tick + tick_count
        self.active_effects = [effect for effect in self.active_effects if tick < effect[0] + effect[1]]

    def draw(self, batch: SpriteBatch) -> None:
        for start_tick, duration_ticks, draw_effect in self.active_effects:
            if start_tick <= self.tick:
                draw_effect(batch, (self.tick - start_tick) / duration_ticks)


class MergeEffects(EffectList):
    """For each merge: the two parent fruit converging, a ripple, a splash and, at high tiers, a shake.

    A pair that vanishes also bursts into stars.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        self._rng = Random()
        self._shake_end_tick = 0.0

    @property
    def shake_offset(self) -> float:
        """The pile's vertical displacement in world units, or 0 when no shake is active."""
        remaining_ticks = self._shake_end_tick - self.tick
        return 0.25 * remaining_ticks * sin(1.9 * remaining_ticks) if remaining_ticks > 0 else 0

    def start_merge_effects(self, merge: FruitMerged, *, reduced_motion: bool) -> None:
        rules = self._rules
        self.add_effect(_CONVERGE_TICKS, partial(_draw_converging_parents, merge))
        if reduced_motion:
            return
        if merge.tier >= _MIN_SHAKE_TIER:
            self._shake_end_tick = self.tick + _SHAKE_TICKS
        if len(self.active_effects) <= _MAX_EFFECT_COUNT_FOR_SPLASH:
            radius = get_merge_radius(rules, merge)
            colour = JUICE_COLOURS[rules.fruit_names[merge.tier]]
            droplets = self._create_droplets(merge, radius)
            self.add_effect(_RIPPLE_TICKS, partial(_draw_ripple, merge, radius, colour))
            self.add_effect(_SPLASH_TICKS, partial(_draw_splash, colour, droplets))
            if merge.merged_fruit_id is None:
                self.add_effect(_BURST_TICKS, partial(_draw_burst, merge, radius))

    def _create_droplets(self, merge: FruitMerged, fruit_radius: float) -> list[Particle]:
        """Return particles that start just inside the merged fruit's edge and travel outwards."""
        droplet_count, random = 7 + merge.tier, self._rng.random
        start_radius, min_distance, min_radius = (
            0.8 * fruit_radius,
            35 + fruit_radius / 2,
            6 + fruit_radius / 14,
        )
        droplets: list[Particle] = []
        for index in range(droplet_count):
            heading = tau * (index + 0.8 * random()) / droplet_count
            unit_x, unit_y, distance = cos(heading), sin(heading), min_distance + 35 * random()
            x, y = merge.x + start_radius * unit_x, merge.y + start_radius * unit_y
            dx, dy = distance * unit_x, distance * unit_y + 30
            droplets.append((x, y, dx, dy, min_radius + 3 * random(), heading + pi / 2))
        return droplets


class BumperEffects(EffectList):
    def start_flash(self, bumper: Obstacle, *, reduced_motion: bool) -> None:
        self.add_effect(_FLASH_TICKS, partial(_draw_flash, bumper, reduced_motion))


def _draw_flash(bumper: Obstacle, reduced_motion: bool, batch: SpriteBatch, progress: float) -> None:
    """Draw a fading glow over `bumper` and, unless `reduced_motion`, an expanding ring."""
    batch.set_tint(WHITE, (0.35 if reduced_motion else 0.85) * (1 - progress))
    batch.draw_sprite("disc", bumper.x, bumper.y, 1.05 * bumper.size)
    if not reduced_motion:
        batch.set_tint(JUICE_COLOURS["orange"], 1 - progress)
        batch.draw_sprite("halo", bumper.x, bumper.y, 1.1 * bumper.size + 20 * progress * (2 - progress))


def _draw_burst(merge: FruitMerged, fruit_radius: float, batch: SpriteBatch, progress: float) -> None:
    """Draw a white disc that expands and fades where a pair vanished, and a ring of stars."""
    eased_progress = 1 - (1 - progress) ** 3
    batch.set_tint(WHITE, 0.9 * (1 - eased_progress))
    batch.draw_sprite("disc", merge.x, merge.y, fruit_radius * (0.8 + 0.7 * eased_progress))
    batch.set_tint()
    distance = 0.6 * fruit_radius + (30 + fruit_radius / 2) * eased_progress
    star_radius = (9 + fruit_radius / 8) * min(1, 8 * progress) * (1 - progress**3)
    for index in range(_BURST_STAR_COUNT):
        heading = tau * index / _BURST_STAR_COUNT
        x, y = merge.x + distance * cos(heading), merge.y + distance * sin(heading)
        batch.draw_sprite("chain-star", x, y, star_radius, heading + 3 * progress)


def _draw_converging_parents(merge: FruitMerged, batch: SpriteBatch, progress: float) -> None:
    batch.set_tint(WHITE, 1 - progress * progress)
    for start_x, start_y, angle in merge.parents:
        x, y = start_x + (merge.x - start_x) * progress, start_y + (merge.y - start_y) * progress
        batch.draw_fruit(merge.tier, x, y, angle, 1, "squeezed")


def _draw_ripple(
    merge: FruitMerged, fruit_radius: float, colour: Colour, batch: SpriteBatch, progress: float
) -> None:
    ring_radius = fruit_radius * 0.9 + (24 + fruit_radius / 3) * progress * (2 - progress)
    batch.set_tint(colour, 1 - progress)
    batch.draw_sprite("ring", merge.x, merge.y, ring_radius)


def _draw_splash(colour: Colour, droplets: list[Particle], batch: SpriteBatch, progress: float) -> None:
    batch.set_tint(colour)
    batch.draw_particles(
        "droplet",
        droplets,
        path_fraction=progress * (2 - progress),
        fall_distance=70 * progress * progress,
        scale=1 - progress**3,
    )
