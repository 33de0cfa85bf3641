"""The end of a round: a crown, rays and confetti in the winner's bowl, and a shadow over the loser's."""

from math import pi, sin
from random import Random

from game.rendering.effects import GOLD, JUICE_COLOURS, EffectList
from game.rendering.scene import Scene
from game.rendering.sprite_batch import Particle, SpriteBatch, SpritePose

DURATION_TICKS = 180
_CROWN_TICKS = 36
_CROWN_RADIUS = 62
_WAVE_TICKS = 40
_CONFETTI_COLOURS = (GOLD, JUICE_COLOURS["watermelon"], (70, 190, 250), JUICE_COLOURS["melon"])
_SHADOW_COLOUR = (52, 40, 84)


class FinishEffects:
    """Adds its overlays to both scenes. They stay in their final state after the animation."""

    def __init__(self, winner: Scene, loser: Scene, effects: EffectList, *, is_animated: bool) -> None:
        self._winner = winner
        self._effects = effects
        self._end_tick = effects.tick + DURATION_TICKS * is_animated
        winner.has_fruit_to_drop, winner.bird.has_crown = False, True
        winner.overlays.append(self._draw_victory)
        loser.overlays.append(self._draw_shadow)
        rules, uniform = winner.game.rules, Random().uniform
        self._confetti: list[list[Particle]] = [
            [
                (
                    x,
                    0,
                    (rules.width / 2 - x) * uniform(0.1, 1.7),
                    rules.rim_y * uniform(0.5, 1.1),
                    11,
                    uniform(-pi, pi),
                )
                for x in (0, rules.width) * 8
            ]
            for _ in _CONFETTI_COLOURS
        ]
        if is_animated:
            winner.start_victory_effects()
            effects.add_effect(DURATION_TICKS, lambda _batch, _progress: None)  # requests the frames

    @property
    def _age_ticks(self) -> float:
        return DURATION_TICKS - max(0, self._end_tick - self._effects.tick)

    def _draw_shadow(self, batch: SpriteBatch) -> None:
        batch.set_tint(_SHADOW_COLOUR, 0.42 * min(1, self._age_ticks / 60))
        batch.draw_rim_gradient(self._winner.game.rules.rim_y)

    def _draw_victory(self, batch: SpriteBatch) -> None:
        game, age_ticks = self._winner.game, self._age_ticks
        if not game.is_over:  # otherwise the scene's game-over animation poses the fruit
            self._draw_cheering_pile(batch, age_ticks)
        x, y = game.rules.width / 2, 0.76 * game.rules.danger_line_y
        entrance = min(1, age_ticks / _CROWN_TICKS)
        remaining = 1 - entrance
        # Overshoots and settles. The rays decelerate to a stop.
        scale, angle = 1 - 2.7 * remaining**3 + 1.7 * remaining**2, (1 - age_ticks / DURATION_TICKS) ** 2
        batch.set_tint(GOLD, 0.85 * entrance)
        batch.draw_sprite("rays", x, y, 3.1 * _CROWN_RADIUS * scale, -2 * angle)
        batch.set_tint()
        batch.draw_sprite("crown", x, y, _CROWN_RADIUS * scale, 0.25 * angle * sin(age_ticks / 7))
        for index, (colour, particles) in enumerate(zip(_CONFETTI_COLOURS, self._confetti, strict=True)):
            if 0 < (progress := (age_ticks - 10 * index) / (DURATION_TICKS - 40)) < 1:
                batch.set_tint(colour, min(1, 4 - 4 * progress))
                batch.draw_particles(
                    "confetti", particles, 1 - (1 - progress) ** 5, 280 * progress**2, 1, 1 + 4 * progress
                )

    def _draw_cheering_pile(self, batch: SpriteBatch, age_ticks: float) -> None:
        """Draw the pile again. No pose is smaller than its fruit, so it covers the scene's own sprite."""
        pile, amplitude = self._winner.interpolators[0].pile, 0.2 * (1 - age_ticks / DURATION_TICKS)
        poses: dict[int, SpritePose] = {
            fruit_id: ("merged", 1 + amplitude * max(0, sin(2 * pi * age_ticks / _WAVE_TICKS - x / 90)), 0, 0)
            for fruit_id, x in zip(pile.ids, pile.xs, strict=True)
        }
        batch.draw_pile(pile, poses, 0)
