"""The sprites that `Scene` draws, recorded by a fake atlas.

Covers the bird, squash, the score popup, warnings, milestones, game over and reduced motion.
"""

from collections import defaultdict
from math import hypot
from typing import NamedTuple

import pygame
import pytest

from game.progress.milestones import Milestone
from game.rendering.scene import Scene
from game.rendering.sprite_batch import SpriteBatch, get_scene_size
from game.rendering.svg_assets import GLYPH_NAMES
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.simulation.events import FruitMerged
from tests.support.bots import choose_matching_x, play_bot_game
from tests.support.simulation_helpers import create_game, create_staged_game, drop_at

OVERFLOWING_PILE = (10, 220, 112), (9, 220, 316), (8, 220, 484), (5, 220, 602)  # tier, x, y


class DrawCall(NamedTuple):
    key: object
    target_rect: tuple


class RecordingAtlas(defaultdict):
    """A fake atlas and texture that records draw calls. A rect's x is the index of its key."""

    def __init__(self):
        super().__init__(lambda: pygame.Rect(len(self), 0, 6, 600))
        self.texture, self.sprites = self, []

    def draw(self, source_rect, target_rect, *_):
        self.sprites.append(DrawCall(list(self)[source_rect[0]], target_rect))


def draw_frame(scene):
    atlas = RecordingAtlas()
    scene.draw(SpriteBatch(atlas, None, scene.game.rules, (0, 0)))
    return atlas.sprites


def record_frames(scene, tick_count):
    """Advance `scene` and its game by `tick_count` ticks, and return each tick's draw calls."""
    frames = []
    for _ in range(tick_count):
        scene.advance_ticks(1)
        scene.game.step()
        for event in scene.game.drain_events():
            scene.handle_event(event)
        frames.append(draw_frame(scene))
    return frames


def create_scene(game, *, reduced_motion=False):
    scene = Scene(game)
    scene.reduced_motion = reduced_motion
    return scene


def filter_by_kind(sprites, *kinds):
    """Return the `sprites` whose key starts with one of `kinds`, excluding the bird's wings."""
    return [sprite for sprite in sprites if sprite.key[0] in kinds and sprite.key[1] != "wing"]


def get_drawn_text(sprites):
    return "".join(sprite.key for sprite in sprites if sprite.key in GLYPH_NAMES)


def test_first_frame_draws_only_danger_line_aim_guide_and_held_fruit():
    scene = Scene(create_game())
    assert [sprite.key for sprite in draw_frame(scene)] == [
        "line",
        "guide",
        "halo",
        ("fruit", scene.game.current_tier),
    ]


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_bird_stays_beside_held_fruit_and_inside_scene_at_any_aim(rules):
    scene = Scene(create_game(rules))
    for x in (0, 100, rules.width, 300, 40):
        scene.game.request_aim(x)
        last_frame = record_frames(scene, 20)[-1]
        (left, top, size, _), (fruit_left, fruit_top, fruit_size, _) = (
            sprite.target_rect for sprite in filter_by_kind(last_frame, "bird", "fruit")
        )
        assert 0 <= left <= get_scene_size(rules)[0] - size
        size_offset = (size - fruit_size) / 2
        assert 25 < hypot(left - fruit_left + size_offset, top - fruit_top + size_offset) < 70
        assert not scene.is_animating


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_hard_landing_squashes_fruit_unless_motion_is_reduced(reduced_motion):
    scene = create_scene(create_game(), reduced_motion=reduced_motion)
    drop_at(scene.game, 100)
    aspect_ratios = [
        sprite.target_rect[2] / sprite.target_rect[3]
        for sprites in record_frames(scene, 90)
        for sprite in filter_by_kind(sprites, "body")
    ]
    assert max(aspect_ratios) == 1 if reduced_motion else max(aspect_ratios) > 1.3


def test_merge_chain_accumulates_one_score_popup_and_bird_cheers():
    radii = CLASSIC.radii
    pair = [(3, 220 + sign * (radii[3] - 1), radii[3]) for sign in (-1, 1)]
    frames = record_frames(Scene(create_staged_game(*pair, (4, 220, 2 * radii[3] + radii[4]))), 150)
    assert list(dict.fromkeys(map(get_drawn_text, frames))) == ["+10", "+25", ""]
    assert ("bird", "merged") in {sprite.key for sprites in frames for sprite in sprites}


def test_twelve_simultaneous_merges_all_animate_but_only_three_splash():
    pairs = [
        (0, 40 + 100 * (index % 4) + offset_x, 16 + 90 * (index // 4))
        for index in range(12)
        for offset_x in (0, 30)
    ]
    sprites = record_frames(Scene(create_staged_game(*pairs)), 1)[0]
    assert len(filter_by_kind(sprites, "merged")) == 12
    assert [sprite.key for sprite in sprites].count("ring") == 3


def test_overflow_warning_draws_countdown_and_worried_bird():
    frames = record_frames(Scene(create_staged_game(*OVERFLOWING_PILE)), 260)
    expected_texts = ["", *(f"{tenths / 10:.1f}" for tenths in range(13, -1, -1))]
    assert list(dict.fromkeys(map(get_drawn_text, frames))) == expected_texts
    assert filter_by_kind(frames[60], "bird")[0].key == ("bird", "worried")


def test_cancelling_drag_draws_cross_and_hides_aim_guide():
    scene = Scene(create_game())
    scene.is_cancelling = True
    assert {"cross", "halo", "guide"} & {sprite.key for sprite in draw_frame(scene)} == {"cross"}


def record_milestone_frames(milestone, *, reduced_motion):
    scene = create_scene(create_staged_game((10, 220, 112)), reduced_motion=reduced_motion)
    record_frames(scene, 60)
    scene.handle_milestone(milestone, FruitMerged(9, 1, 220, 112, (), 55, 1, is_first_watermelon=True))
    frames = record_frames(scene, 200)
    assert not scene.is_animating
    return frames


def test_each_milestone_draws_a_distinct_set_of_sprites():
    keys_per_milestone = [
        {
            sprite.key
            for sprites in record_milestone_frames(milestone, reduced_motion=False)
            for sprite in sprites
        }
        for milestone in Milestone
    ]
    assert len(set(map(frozenset, keys_per_milestone))) == len(Milestone)


# With reduced motion a medal appears only in the DOM, so it is excluded.
@pytest.mark.parametrize("milestone", sorted(set(Milestone) - {Milestone.MEDAL}))
def test_milestone_effect_is_drawn_but_stationary_with_reduced_motion(milestone):
    rects_by_key = defaultdict(set)
    for sprites in record_milestone_frames(milestone, reduced_motion=True):
        for sprite in sprites:
            rects_by_key[sprite.key].add(tuple(round(coordinate) for coordinate in sprite.target_rect))
    assert ("crown" if milestone is Milestone.BEST else "rays") in rects_by_key
    assert max(map(len, rects_by_key.values())) == 1


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_game_over_pile_hops_unless_motion_is_reduced_and_ends_with_crown(reduced_motion):
    scene = create_scene(create_staged_game(*OVERFLOWING_PILE), reduced_motion=reduced_motion)
    while not scene.game.is_over:
        record_frames(scene, 1)
    frames = record_frames(scene, 150)
    distinct_rects = {filter_by_kind(sprites, "body")[0].target_rect for sprites in frames}
    assert (len(distinct_rects) == 1) == reduced_motion
    assert (frames[-1][-1].key, scene.is_animating) == ("crown", False)


def test_rendering_does_not_change_game_state():
    rendered_game, control_game = create_game(seed=4), create_game(seed=4)
    scene = Scene(rendered_game)
    for game in (rendered_game, control_game):
        for _ in play_bot_game(game, choose_matching_x, 30):
            for event in rendered_game.drain_events():
                scene.handle_event(event)
                if isinstance(event, FruitMerged):
                    scene.handle_milestone(Milestone.WATERMELON, event)
                scene.advance_ticks(10)
                draw_frame(scene)
            if game.drop_count == 25:
                break
    assert rendered_game.create_snapshot() == control_game.create_snapshot()
    assert rendered_game.score > 0
