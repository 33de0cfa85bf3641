"""The game-over animation: the pile shakes, the fruit hop from top to bottom, and the largest is crowned.

Each function takes `age_ticks`, the ticks elapsed since the game ended.
"""

from math import pi, sin

from game.rendering.sprite_batch import SpriteBatch, SpritePose
from game.simulation.game import Game

DURATION_TICKS = 135
_SHAKE_TICKS = 32
_WAVE_TICKS = 56
_HOP_TICKS = 22
_CROWN_TICKS = 24


def get_poses(
    game: Game, age_ticks: float, *, is_victory: bool, reduced_motion: bool
) -> dict[int, SpritePose]:
    """Return every fruit's pose by id.

    After its hop a fruit shows "merged" if `is_victory` (a new best score or a won duel), otherwise "blink".
    """
    world, final_expression = game.world, "merged" if is_victory else "blink"
    poses: dict[int, SpritePose] = {}
    for fruit_id, fruit_height in zip(world.ids, world.heights, strict=True):
        delay_ticks = _WAVE_TICKS * max(0, 1 - fruit_height / game.rules.danger_line_y)
        hop_progress = (age_ticks - _SHAKE_TICKS - delay_ticks) / _HOP_TICKS
        if reduced_motion or hop_progress >= 1:
            poses[fruit_id] = final_expression, 1, 0, 0
        elif hop_progress < 0:
            poses[fruit_id] = "" if game.is_time_up else "falling", 1, 0, 0
        else:
            height = sin(pi * hop_progress)
            poses[fruit_id] = "merged", 1 + 0.1 * height, -0.12 * sin(2 * pi * hop_progress), 20 * height
    return poses


def get_shake_offset(age_ticks: float) -> float:
    """Return the pile's vertical displacement in world units, which decays to 0 at `_SHAKE_TICKS`."""
    return 0.2 * max(0, _SHAKE_TICKS - age_ticks) * sin(1.7 * age_ticks)


def draw_crown(batch: SpriteBatch, game: Game, age_ticks: float, *, reduced_motion: bool) -> None:
    """Draw a crown that descends onto the largest fruit during the last `_CROWN_TICKS` of the animation."""
    world = game.world
    remaining_fraction = 0 if reduced_motion else max(0, DURATION_TICKS - age_ticks) / _CROWN_TICKS
    circles = zip(world.radii, world.ys, world.xs, strict=True)
    fruit = [
        circle for circle, tier in zip(circles, world.tiers, strict=True) if not game.rules.is_stone(tier)
    ]
    if fruit and remaining_fraction < 1:
        radius, y, x = max(fruit)
        crown_radius = 14 + radius / 3.5
        crown_y = y + 0.95 * radius + crown_radius / 2 + 140 * remaining_fraction * remaining_fraction
        batch.set_tint(opacity=1 - remaining_fraction)
        batch.draw_sprite("crown", x - 0.25 * radius, crown_y, crown_radius, 0.25)
