"""The canvas in a race: the ghost above or beside the player's scene, and neither in the shared picture."""

import pygame
import pytest

from game.rendering.opponent_view import BowlPlacement
from game.rendering.renderer import DisplayConfig
from game.rendering.scene import Scene
from tests.rendering.pixels import open_canvas, render_scene
from tests.support.simulation_helpers import create_staged_game

SOLO_CONFIG = DisplayConfig(min_width_pixels=468)


@pytest.mark.parametrize(
    ("is_ghost_above", "expected_size", "ghost_fruit_position"),
    [(True, (468, 1041), (351, 279)), (False, (702, 694), (585, 626))],
)
def test_ghost_extends_the_canvas_and_leaves_the_players_scene_unchanged(
    is_ghost_above, expected_size, ghost_fruit_position
):
    scene = Scene(create_staged_game((5, 100, 42)))
    scene.ghost_game = create_staged_game((10, 220, 112))
    placement = BowlPlacement(0.5, 0.5, 1) if is_ghost_above else BowlPlacement(0.5, 1, 0)
    race_config = SOLO_CONFIG._replace(second_bowl=placement)
    with open_canvas() as canvas:
        solo, race, shared = (
            render_scene(canvas, scene, config)
            for config in (SOLO_CONFIG, race_config, race_config._replace(second_bowl=None))
        )
    assert race.size == expected_size
    assert race.get_at(ghost_fruit_position).b < 150  # the background's blue is 207
    player_area = race.subsurface(solo.get_rect(bottom=race.height))
    assert len({pygame.image.tobytes(surface, "RGB") for surface in (solo, player_area, shared)}) == 1
