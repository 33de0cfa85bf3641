"""The held fruit, the bird and its hat stay inside the scene, in every rule set and at any aim."""

from itertools import cycle

import pygame
import pytest

from game.rendering.atlas import TextureAtlas
from game.rendering.scene import Scene
from game.rendering.sprite_batch import SpriteBatch, get_scene_size
from game.rendering.themes import THEMES
from game.rules.registry import DAILY_LAYOUTS, LATEST_RULES, RELEASED_RULES
from tests.rendering.pixels import get_software_renderer, open_canvas
from tests.support.simulation_helpers import create_game

PADDING = 30  # pixels of canvas around the scene, at one pixel per world unit
HAT_NAMES = [*(theme.hat_name for theme in THEMES.values()), "party", "crown"]


def create_scene_holding(rules, tier):
    games = (create_game(rules, seed) for seed in range(100))
    return Scene(next(game for game in games if game.current_tier == tier))


def assert_inside_scene_while_animating(rules, scenes, aim_fractions):
    """Move the aim of each of `scenes` through `aim_fractions` of the width, while the bird cheers."""
    width, height = get_scene_size(rules)
    # The held fruit stays at the top of a box, so the rest of its scene is not rendered.
    surface_height = height + 2 * PADDING if rules.planet else 160
    allowed_rect = pygame.Rect(PADDING, PADDING, width, height).inflate(2, 2)  # SDL rounds to whole pixels
    with open_canvas() as canvas:
        surface = pygame.Surface((width + 2 * PADDING, surface_height))
        surface.set_colorkey("black")
        canvas.window.size = surface.size
        renderer = get_software_renderer(canvas)
        renderer.draw_color = "black"
        batch = SpriteBatch(TextureAtlas(renderer, rules, 1), None, rules, (PADDING, PADDING))
        for scene in scenes:
            scene.bird.start_cheer_animation(100)
            for aim_fraction in aim_fractions:
                scene.game.request_aim(aim_fraction * rules.width)
                for _ in range(6):
                    scene.advance_ticks(2)
                    renderer.clear()
                    scene.draw(batch)
                    renderer.to_surface(surface, surface.get_rect())
                    assert allowed_rect.contains(surface.get_bounding_rect()), (
                        scene.bird.hat_name,
                        aim_fraction,
                    )
        del batch  # its texture must not outlive the renderer


@pytest.mark.parametrize(
    "rules",
    [rules for rules in RELEASED_RULES if rules not in DAILY_LAYOUTS],  # a layout has its variant's bowl
    ids=lambda rules: f"{rules.mode} {rules.version}",
)
def test_no_held_fruit_or_bird_is_clipped_at_any_aim(rules):
    scenes = [create_scene_holding(rules, tier) for tier in range(rules.drop_parameters.tier_count)]
    assert_inside_scene_while_animating(rules, scenes, (0.5, 0, 0.7, 1, 0.3))


@pytest.mark.parametrize("mode", ["classic", "narrow", "giants"])
def test_no_hat_is_clipped_while_the_bird_enters_walks_turns_and_cheers(mode):
    rules, scenes = LATEST_RULES[mode], []
    for hat_name, tier in zip(HAT_NAMES, cycle((0, rules.drop_parameters.tier_count - 1))):
        scenes.append(scene := create_scene_holding(rules, tier))
        scene.bird.hat_name, scene.bird.has_crown = hat_name, hat_name == "crown"
    assert_inside_scene_while_animating(rules, scenes, (0.5, 0, 0.4, 0.7, 1, 0.6, 0.3))
