"""Visual effects for each `Milestone`: rays, shock waves and particles.

With reduced motion only the rays are drawn, and they fade without moving.
"""

from functools import partial
from math import cos, pi, sin, tau
from random import Random

from game.progress.milestones import Milestone
from game.rendering.effects import GOLD, JUICE_COLOURS, EffectList
from game.rendering.interpolation import GameInterpolator
from game.rendering.sprite_batch import WHITE, Colour, Particle, SpriteBatch
from game.simulation.events import FruitMerged

_LIME = (190, 240, 110)
_CONFETTI_COLOURS = (
    GOLD,
    JUICE_COLOURS["watermelon"],
    (70, 190, 250),
    JUICE_COLOURS["melon"],
    JUICE_COLOURS["grape"],
)


class MilestoneEffects(EffectList):
    def __init__(self, interpolator: GameInterpolator) -> None:
        super().__init__()
        self._interpolator = interpolator
        self._rules = interpolator.game.rules
        self._geometry = interpolator.game.geometry
        self._rng = Random()

    def start_milestone_effects(
        self, milestone: Milestone, merge: FruitMerged, *, reduced_motion: bool
    ) -> None:
        """Start the effects for `milestone`, centred on the `merge` that reached it."""
        x, y = merge.x, merge.y
        if milestone not in (Milestone.BEST, Milestone.MEDAL):
            colour, duration_ticks = (_LIME, 80) if milestone is Milestone.MELON else (GOLD, 120)
            self.add_effect(duration_ticks, partial(self._draw_rays, merge, colour, reduced_motion))
        if reduced_motion:
            return
        match milestone:
            case Milestone.MELON:
                self._start_burst("star", _LIME, x, y, distance=220, particle_count=14)
                self._start_burst("star", WHITE, x, y, distance=170, particle_count=10, delay_ticks=10)
            case Milestone.WATERMELON:
                self.add_effect(26, partial(_draw_shock_wave, x, y, WHITE))
                self._start_fountain("slice", WHITE, x, y, particle_count=12, radius=22)
                for colour in _CONFETTI_COLOURS:
                    self._start_fountain("confetti", colour, x, y, particle_count=9, radius=9)
            case Milestone.TWO_WATERMELONS:
                for index, colour in enumerate((WHITE, JUICE_COLOURS["watermelon"], GOLD)):
                    self.add_effect(30, partial(_draw_shock_wave, x, y, colour), delay_ticks=7 * index)
                self._start_burst("slice", WHITE, x, y, distance=330, particle_count=16, radius=26)
                self._start_fireworks()
            case Milestone.BEST | Milestone.MEDAL:
                self.start_star_shower(GOLD, (255, 170, 40))

    def start_star_shower(self, *colours: Colour) -> None:
        """Emit 14 falling stars from the rim for each of `colours`, at intervals of 14 ticks."""
        uniform, rules, get_point = self._rng.uniform, self._rules, self._geometry.get_point
        for index, colour in enumerate(colours):
            particles: list[Particle] = []
            for _ in range(14):
                aim_x = uniform(10, rules.width - 10)
                x, y = get_point(aim_x, rules.rim_y)
                end_height = rules.rim_y * uniform(0.44, 1.07)
                end_x, end_y = get_point(aim_x + uniform(-40, 40), end_height)
                particles.append((x, y, end_x - x, end_y - y, uniform(9, 17), index))
            draw = partial(_draw_particles, "star", colour, particles, 220)
            self.add_effect(110, draw, delay_ticks=14 * index)

    def _start_fireworks(self) -> None:
        """Start a sequence of star bursts that alternate between the bowl's left and right halves."""
        uniform, rules = self._rng.uniform, self._rules
        for index, colour in enumerate(_CONFETTI_COLOURS * 2):
            aim_x = rules.width * (0.25 + 0.5 * (index % 2) + uniform(-0.1, 0.1))
            x, y = self._geometry.get_point(aim_x, rules.danger_line_y * uniform(0.4, 0.92))
            delay_ticks = 20 + 11 * index
            self._start_burst("star", colour, x, y, distance=105, particle_count=14, delay_ticks=delay_ticks)

    def _start_burst(
        self,
        icon_name: str,
        colour: Colour,
        x: float,
        y: float,
        *,
        distance: float,
        particle_count: int,
        radius: float = 14,
        delay_ticks: int = 0,
    ) -> None:
        """Emit evenly spaced particles from (`x`, `y`). Every second one travels only 70% of `distance`."""
        particles: list[Particle] = []
        for index in range(particle_count):
            heading, length = tau * index / particle_count, distance * (1 - 0.3 * (index % 2))
            particles.append((x, y, length * cos(heading), length * sin(heading), radius, heading - pi))
        self.add_effect(52, partial(_draw_particles, icon_name, colour, particles, 45), delay_ticks)

    def _start_fountain(
        self, icon_name: str, colour: Colour, x: float, y: float, *, particle_count: int, radius: float
    ) -> None:
        """Emit particles upwards from (`x`, `y`) towards random points across the bowl's width."""
        uniform, rules = self._rng.uniform, self._rules
        height = self._geometry.get_height(x, y)
        max_height = max(height + 200, rules.spawn_y)
        particles: list[Particle] = []
        for _ in range(particle_count):
            end_x, end_y = self._geometry.get_point(
                uniform(0, rules.width), uniform(height + 100, max_height)
            )
            particles.append((x, y, end_x - x, end_y - y, radius, uniform(-pi, pi)))
        self.add_effect(130, partial(_draw_particles, icon_name, colour, particles, 380))

    def _draw_rays(
        self, merge: FruitMerged, colour: Colour, reduced_motion: bool, batch: SpriteBatch, progress: float
    ) -> None:
        """Draw rays over the pile, then the fruit that `merge` created over the rays, if it still exists."""
        pile, max_fruit_radius = self._interpolator.pile, max(self._rules.radii)
        index = pile.index_by_id.get(merge.merged_fruit_id or 0)
        x, y = (merge.x, merge.y) if index is None else (pile.xs[index], pile.ys[index])
        intensity = min(1, 8 * progress, 3 - 3 * progress)
        ray_scale, ray_angle = (2.2, 0.0) if reduced_motion else (1.4 + 1.3 * intensity, 1.2 * progress)
        batch.set_tint(colour, 0.9 * intensity)
        batch.draw_sprite("rays", x, y, max_fruit_radius * ray_scale, ray_angle)
        if index is not None:
            fruit_scale = 1 if reduced_motion else 1 + 0.16 * sin(pi * min(1, 2.5 * progress))
            batch.set_tint(WHITE, min(1, 3 * intensity))
            batch.draw_fruit(pile.tiers[index], x, y, pile.angles[index], fruit_scale, "merged")


def _draw_shock_wave(x: float, y: float, colour: Colour, batch: SpriteBatch, progress: float) -> None:
    batch.set_tint(colour, 1 - progress)
    batch.draw_sprite("ring", x, y, 90 + 380 * progress * (2 - progress))


def _draw_particles(
    icon_name: str,
    colour: Colour,
    particles: list[Particle],
    fall_distance: float,
    batch: SpriteBatch,
    progress: float,
) -> None:
    """Draw `particles` decelerating along their paths while they spin, fall by `fall_distance` and fade."""
    batch.set_tint(colour, min(1, 4 - 4 * progress))
    batch.draw_particles(
        icon_name,
        particles,
        path_fraction=1 - (1 - progress) ** 4,
        fall_distance=fall_distance * progress * progress,
        scale=min(1, 0.4 + 6 * progress),
        angle_multiplier=1 + 3 * progress,
    )
