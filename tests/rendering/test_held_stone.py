"""The twin rings while a stone is held."""

import pytest

from game.features.puzzles.campaign.level import LEMON, SMALL_STONE
from game.features.puzzles.puzzle import PuzzleFruit
from tests.rendering.test_arena import create_scene
from tests.rendering.test_scene import draw_frame, filter_by_kind


@pytest.mark.parametrize(("tier", "expected_ring_count"), [(LEMON, 1), (SMALL_STONE, 0)])
def test_held_tier_has_a_twin_ring_unless_it_is_a_stone(tier, expected_ring_count):
    scene = create_scene(shows_held_fruit=True, sequence=(tier,), fruit=(PuzzleFruit(tier, 100, 35),))
    assert len(filter_by_kind(draw_frame(scene), "twin")) == expected_ring_count
