"""Animates each fruit's expression, scale and squash when it falls, lands or merges."""

from collections.abc import Callable
from math import cos, pi, sin

from game.rendering.sprite_batch import SpritePose
from game.simulation.events import Event, FruitLanded, FruitMerged
from game.simulation.game import Game

_MERGE_CLIP_TICKS = 50
_GROW_TICKS = 14
_MERGE_OVERSHOOT = 0.26
_SQUASH_CLIP_TICKS = 22
_HARD_LANDING_SPEED = 250
_MAX_SQUASH = 0.3
_FALLING_POSE: SpritePose = "falling", 1, -0.05, 0
_REDUCED_MOTION_FALLING_POSE: SpritePose = "falling", 1, 0, 0

type AnimationClip = Callable[[float, float], SpritePose]
"""Returns a pose, given the clip's amplitude and its remaining ticks."""
type _ActiveClip = tuple[float, AnimationClip, float]  # end tick, clip, amplitude


def _compute_squash_pose(squash: float, remaining_ticks: float) -> SpritePose:
    """Return a pose of a damped oscillation that starts at `squash`."""
    envelope = remaining_ticks / _SQUASH_CLIP_TICKS
    return "squeezed", 1, squash * envelope * envelope * cos(0.45 * (_SQUASH_CLIP_TICKS - remaining_ticks)), 0


def _compute_merge_pose(overshoot: float, remaining_ticks: float) -> SpritePose:
    """Return a pose that scales a merged fruit from 0.72 to 1, plus `overshoot` at the midpoint."""
    progress = (_MERGE_CLIP_TICKS - remaining_ticks) / _GROW_TICKS
    return "merged", 0.72 + 0.28 * progress + overshoot * sin(pi * progress) if progress < 1 else 1, 0, 0


class FruitAnimator:
    def __init__(self) -> None:
        self._tick = 0.0
        self.active_clips: dict[int, _ActiveClip] = {}  # by fruit id

    def advance_ticks(self, tick_count: float) -> None:
        self._tick = tick = self._tick + tick_count
        self.active_clips = {
            fruit_id: entry for fruit_id, entry in self.active_clips.items() if entry[0] > tick
        }

    def handle_event(self, event: Event, game: Game, *, reduced_motion: bool) -> None:
        if isinstance(event, FruitLanded) and event.speed > _HARD_LANDING_SPEED:
            squash = 0 if reduced_motion else min(_MAX_SQUASH, event.speed / 3500)
            self._squash_neighbours(event.fruit_id, game, squash * game.rules.radii[event.tier] / 2)
            self.active_clips[event.fruit_id] = self._create_squash_entry(squash)
        elif isinstance(event, FruitMerged) and event.merged_fruit_id is not None:
            self._squash_neighbours(event.merged_fruit_id, game, 0)
            end_tick, overshoot = self._tick + _MERGE_CLIP_TICKS, 0 if reduced_motion else _MERGE_OVERSHOOT
            self.active_clips[event.merged_fruit_id] = end_tick, _compute_merge_pose, overshoot

    def get_poses(self, game: Game, *, reduced_motion: bool) -> dict[int, SpritePose]:
        """Return the current pose, by fruit id, of each fruit that is falling or has an active clip."""
        falling_pose = _REDUCED_MOTION_FALLING_POSE if reduced_motion else _FALLING_POSE
        poses, tick = dict.fromkeys(game.pile.falling_velocities, falling_pose), self._tick
        for fruit_id, (end_tick, compute_pose, amplitude) in self.active_clips.items():
            poses[fruit_id] = compute_pose(amplitude, end_tick - tick)
        return poses

    def _create_squash_entry(self, squash: float) -> _ActiveClip:
        """Return the `active_clips` entry for a squash clip that starts at the current tick."""
        return self._tick + _SQUASH_CLIP_TICKS, _compute_squash_pose, squash

    def _squash_neighbours(self, fruit_id: int, game: Game, depth: float) -> None:
        """Squash each fruit that touches `fruit_id` by `depth` world units, unless it has an active clip."""
        world = game.world
        if (index := world.index_by_id.get(fruit_id)) is None:
            return
        x, y, radius = world.xs[index], world.ys[index], world.radii[index]
        for neighbour_index in world.find_indices_near(x, y, radius + 4):
            if (neighbour_id := world.ids[neighbour_index]) not in self.active_clips:
                squash = min(_MAX_SQUASH / 2, depth / world.radii[neighbour_index])
                self.active_clips[neighbour_id] = self._create_squash_entry(squash)
