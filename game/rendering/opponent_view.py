"""A second live scene on the canvas, and the placement of a second bowl, whether live or a ghost's."""

from typing import NamedTuple

from game.rendering.effects import EffectList
from game.rendering.scene import Scene
from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS


class BowlPlacement(NamedTuple):
    """A second scene's size, and its bottom left corner, as fractions of the first scene's size."""

    scale: float
    left: float
    bottom: float


class OpponentView:
    """The opponent's scene has the same rules as the player's."""

    def __init__(self, scene: Scene, *, requires_equal_size: bool) -> None:
        """Unless `requires_equal_size`, `scene` is drawn small in a portrait window."""
        self.scene = scene
        self.requires_equal_size = requires_equal_size
        self.placement = BowlPlacement(1, 1, 0)  # set by the viewport
        self.effects = EffectList()  # drawn over both scenes, in the player's bowl coordinates
        self.has_overlay_changed = False  # set by the owner after ticks that change a scene's overlay

    def convert_to_player_bowl(self, x: float, y: float) -> tuple[float, float]:
        """Convert a point from the opponent's bowl coordinates to the player's."""
        (width, height), (scale, left, bottom) = get_scene_size(self.scene.game.rules), self.placement
        return (
            left * width + scale * (x + WALL_THICKNESS) - WALL_THICKNESS,
            bottom * height + scale * (y + BASE_HEIGHT) - BASE_HEIGHT,
        )
