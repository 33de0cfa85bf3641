"""Fits the canvas to the page, and decides when it is drawn."""

from game.app.messages import ViewInfo
from game.rendering.opponent_view import BowlPlacement, OpponentView
from game.rendering.renderer import CanvasRenderer, DisplayConfig, get_bowl_height_fraction, get_layout_rules
from game.rendering.scene import Scene
from game.rendering.sprite_batch import get_scene_size
from game.rendering.view_geometry import build_bowl_css_image, create_view_geometry
from game.rules.parameters import Rules
from game.ui.dom import DomCommandBuffer

# The size of a ghost's bowl, as a fraction of the player's.
_GHOST_SCALE, _WIDE_GHOST_SCALE = 0.28, 0.6
# The height of a ghost's scene that is above the player's, as a fraction of the width of the player's.
_ABOVE_GHOST_HEIGHT = 0.25
_EQUAL_PLACEMENT = BowlPlacement(1, 1.03, 0)
_BESIDE_PLACEMENT = BowlPlacement(0.38, 1.01, 0.56)  # level with the rim, clear of the result card
_ABOVE_PLACEMENT = BowlPlacement(0.29, 0.71, 1)


class Viewport:
    """It implements `CaptureCanvas`."""

    def __init__(self, renderer: CanvasRenderer, dom: DomCommandBuffer) -> None:
        self.renderer = renderer
        self.needs_redraw = False
        self._dom = dom
        self._display = DisplayConfig()
        self._opponent: OpponentView | None = None
        self._is_gpu_lost = self._is_capturing = False
        self._frame_count = 0
        self._pixel_size = 0.0  # of a device pixel, in world units

    def set_gpu_available(self, *, is_available: bool) -> None:
        self._is_gpu_lost = not is_available
        if is_available:
            self.renderer.release_gpu_resources()

    def configure_display(
        self, view: ViewInfo, scene: Scene, opponent: OpponentView | None, palette: tuple[str, ...]
    ) -> None:
        self._opponent = opponent
        second_bowl = _choose_ghost_placement(view, scene.game.rules) if scene.ghost_game else None
        if opponent:
            second_bowl = opponent.placement = _choose_opponent_placement(view, opponent)
        self._display = DisplayConfig(
            view.width,
            view.pixel_ratio,
            view.is_dark,
            view.is_accelerated,
            view.is_transparent,
            second_bowl=second_bowl,
            palette=palette,
        )
        self.renderer.set_display_config(self._display)
        self._pixel_size = get_scene_size(scene.game.rules)[0] / max(1, view.width * view.pixel_ratio)

    def render_layout(self, scene: Scene) -> None:
        display = self._display
        self._dom.render_component(
            _render_bowl_layout, get_layout_rules(scene.game.rules), display.canvas_extension, display.palette
        )
        self._dom.render_component(
            _render_opponent_layout, self._opponent.placement if self._opponent else None
        )
        self._dom.set_attribute("app", "data-capturing", self._is_capturing)
        self._dom.set_attribute("root", "data-motion", "reduced" if scene.reduced_motion else "full")

    def invalidate_if_moved(self, scene: Scene) -> None:
        """Request a redraw, unless the piles have moved by less than a device pixel since the last one."""
        self.needs_redraw = self.needs_redraw or scene.has_game_changed(self._pixel_size)
        if (opponent := self._opponent) and not self.needs_redraw:
            self.needs_redraw = opponent.has_overlay_changed or opponent.scene.has_game_changed(
                self._pixel_size / opponent.placement.scale
            )

    def draw_scene(self, scene: Scene) -> None:
        self.needs_redraw = False
        if self._is_displaying:
            self.renderer.draw_scene(scene, self._opponent)

    def set_capturing(self, *, is_capturing: bool) -> None:
        self._is_capturing = is_capturing

    def draw_capture_frame(self, scene: Scene, width_pixels: int) -> None:
        self.renderer.set_display_config(
            self._display._replace(width=0, min_width_pixels=width_pixels, second_bowl=None)
        )
        if not self._is_gpu_lost:
            self.renderer.draw_scene(scene)

    def draw_share_picture(self, scene: Scene, min_width_pixels: int) -> None:
        """Draw `scene` with no ghost, and any opponent at equal size. `configure_display` undoes that."""
        second_bowl = None
        if self._opponent:
            second_bowl = self._opponent.placement = _EQUAL_PLACEMENT
            min_width_pixels //= 2
        self.renderer.set_display_config(
            self._display._replace(min_width_pixels=min_width_pixels, second_bowl=second_bowl)
        )
        if not self._is_gpu_lost:
            self.renderer.draw_scene(scene, self._opponent)

    def finish_frame(self, scene: Scene) -> bool:
        """Return whether deferred work needs another frame. None is done in the first frame."""
        if self.needs_redraw:
            self.draw_scene(scene)
        self._frame_count += 1
        if self._frame_count == 2:  # the page's images load after the first frame
            self._dom.set_attribute("root", "data-pictures", value=True)
        return self._frame_count == 1 or (
            self._is_displaying and self.renderer.run_deferred_work(scene, self._opponent)
        )

    @property
    def _is_displaying(self) -> bool:
        return not (self._is_gpu_lost or self._is_capturing)


def _choose_ghost_placement(view: ViewInfo, rules: Rules) -> BowlPlacement:
    if view.is_tall:
        width, height = get_scene_size(rules)
        scale = _ABOVE_GHOST_HEIGHT * width / height
        return BowlPlacement(scale, 1 - scale, 1)
    return BowlPlacement(_WIDE_GHOST_SCALE if view.is_wide else _GHOST_SCALE, 1, 0)


def _choose_opponent_placement(view: ViewInfo, opponent: OpponentView) -> BowlPlacement:
    if opponent.requires_equal_size or not view.is_portrait:
        return _EQUAL_PLACEMENT
    return _ABOVE_PLACEMENT if view.is_tall else _BESIDE_PLACEMENT


def _render_opponent_layout(dom: DomCommandBuffer, placement: BowlPlacement | None) -> None:
    layout_name = placement and (
        "equal" if placement.scale == 1 else "above" if placement.bottom == 1 else "beside"
    )
    dom.set_attribute("root", "data-opponent", layout_name or False)
    if placement:
        dom.set_root_property("--opponent-scale", placement.scale)
        dom.set_root_property("--opponent-left", placement.left)
        dom.set_root_property("--opponent-bottom", placement.bottom)


def _render_bowl_layout(
    dom: DomCommandBuffer, rules: Rules, canvas_extension: tuple[float, float], palette: tuple[str, ...]
) -> None:
    view = create_view_geometry(rules)
    width, height = view.scene_size
    dom.set_attribute("root", "data-playfield", view.name)
    dom.set_root_property("--bowl", build_bowl_css_image(rules, palette))
    dom.set_root_property("--beside", canvas_extension[0])
    dom.set_root_property("--above", canvas_extension[1])
    dom.set_attribute("root", "data-ghost-above", canvas_extension[1] > 0)
    dom.set_root_property("--aspect", width / height)
    dom.set_root_property("--bowl-share", get_bowl_height_fraction(rules))
    dom.set_root_property("--line-share", (rules.danger_line_y - view.bottom_y) / height)
    dom.set_root_property("--base-share", -view.bottom_y / height)
