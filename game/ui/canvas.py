"""The interface through which a feature draws frames that the page copies, instead of displaying them."""

from typing import Protocol

from game.rendering.scene import Scene


class CaptureCanvas(Protocol):
    def set_capturing(self, *, is_capturing: bool) -> None:
        """While `is_capturing`, the game is invisible and its scene is not drawn, so the atlas is stable."""

    def draw_capture_frame(self, scene: Scene, width_pixels: int) -> None:
        """Draw `scene` alone in the colours of the player's look, whatever the window's size."""
