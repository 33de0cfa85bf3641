"""Everything about drawing and pointing that differs between a box and a planet.

A view holds sizes and positions, and draws nothing. As in `game.rules.geometry`, a position is either a world
point (x, y), or an aim x and a height.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import atan2, ceil, inf, tau

from game.rendering import svg_assets
from game.rendering.bowl_svg import SOURCE_BOWL_SIZE, build_bowl_svg, build_planet_svg
from game.rendering.interpolation import PileSnapshot
from game.rendering.svg_assets import (
    BASE_HEIGHT,
    FULL_VIEW_BOX,
    ICON_VIEW_BOX,
    LINE_THICKNESS,
    LIP_HEIGHT,
    VIEW_BOX_SIZE,
    WALL_THICKNESS,
    SpriteSource,
)
from game.rules.geometry import Vector, create_geometry
from game.rules.parameters import Rules

MIN_TOP_MARGIN = 50  # in world units; the bird and its hat stay within it
WORRIED_LINE_DISTANCE = 50  # a fruit is drawn "worried" once its top is this close to the danger line
COUNTDOWN_RADIUS = 33
GUIDE_COLOUR = (74, 134, 200)  # has a contrast ratio of at least 3:1 on the light and dark backgrounds
_GLOW_DEPTH = 170  # of the warning's gradient below the rim
_CORE_EXPRESSIONS = "happy", "merged", "worried", "blink"
_BIRD_TURN_DISTANCE = 14  # in aim units; a shorter reversal, such as pointer jitter, does not turn the bird

type Colour = tuple[int, int, int]
type WorldRect = tuple[float, float, float, float]  # left x, top y, width, height
type DrawSprite = Callable[..., None]  # `SpriteBatch.draw_sprite`


def get_top_margin(rules: Rules) -> int:
    """Return the distance, in world units, from the held fruit's centre to the top of the scene."""
    max_held_radius = rules.radii[rules.drop_parameters.tier_count - 1]
    return max(MIN_TOP_MARGIN, ceil(max_held_radius * VIEW_BOX_SIZE / 200))


class ViewGeometry:
    """The view of a box. `PlanetViewGeometry` overrides what differs."""

    name = "box"  # the page's `data-playfield`
    background_colour: Colour | None = None  # of an opaque canvas; None selects the colour scheme's
    guide_colour = GUIDE_COLOUR
    text_scale = 1.0  # of the score popup and the countdown
    particle_gravity = 1.0  # multiplies the distance that a particle falls
    wing_flap_angle = 0.0  # the amplitude of the bird's wing while it follows the aim
    core_radius = 0  # 0 if there is no core
    is_radial = False  # if true, the stick's direction aims, and a drag is cancelled at the centre

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.geometry = create_geometry(rules)
        self.top_y = rules.spawn_y + get_top_margin(rules)
        self._set_bounds()

    def _set_bounds(self) -> None:
        rules = self._rules
        self.left_x, self.bottom_y = -WALL_THICKNESS, -BASE_HEIGHT
        self.scene_size = rules.width + 2 * WALL_THICKNESS, BASE_HEIGHT + self.top_y
        self.image_height = BASE_HEIGHT + rules.rim_y + LIP_HEIGHT  # the image is aligned with `bottom_y`
        self.text_x_range = 0, rules.width
        self.bird_x_range: Vector = 0, rules.width
        self.worried_y: float = rules.danger_line_y - WORRIED_LINE_DISTANCE
        self.line_rect: WorldRect = 0, rules.danger_line_y + LINE_THICKNESS / 2, rules.width, LINE_THICKNESS
        self.glow_rect: WorldRect = 0, rules.rim_y, rules.width, _GLOW_DEPTH

    def build_svg(self, palette: tuple[str, ...]) -> str:
        """Return the SVG document that is displayed behind the fruit, in a theme's `palette`."""
        return build_bowl_svg(self._rules, palette)

    def is_default_image(self, palette: tuple[str, ...]) -> bool:
        """Return whether `build_svg(palette)` looks the same as the unmodified bowl.svg."""
        return (self._rules.width, self._rules.rim_y) == SOURCE_BOWL_SIZE and not palette

    def iter_sprite_sources(self) -> Iterator[SpriteSource]:
        """Yield the atlas sprites "line" and "gradient", and any that only this view needs."""
        width = self._rules.width
        yield "line", (0, 0, width, LINE_THICKNESS), 1, partial(svg_assets.build_danger_line_markup, width)
        yield "gradient", ICON_VIEW_BOX, 4, partial(svg_assets.get_icon_markup, "gradient")

    def get_up_angle(self, x: float, y: float) -> float:
        """Return the angle from the screen's up direction to the one opposite to gravity at (`x`, `y`)."""
        return 0

    def list_worried_ids(self, pile: PileSnapshot) -> list[int]:
        """Return the fruit near the danger line that the comparison with `worried_y` does not find."""
        return []

    def orient_sprites(self, draw_sprite: DrawSprite, aim_x: float) -> DrawSprite:
        """Return a `draw_sprite` whose x is `aim_x` plus a distance in world units, and y a height."""
        return draw_sprite

    def should_bird_turn(self, aim_x: float, tail_offset: float, reverse_distance: float) -> bool:
        """Return whether the bird moves to the other side of the held fruit.

        `tail_offset` is the signed distance from `aim_x` to its tail. The aim has moved backwards, from the
        bird's point of view, by `reverse_distance`.
        """
        width = self._rules.width
        # In a narrow bowl the bird may fit on neither side, so it turns only towards the wider one.
        is_inside = -WALL_THICKNESS <= aim_x + tail_offset <= width + WALL_THICKNESS
        return not is_inside and tail_offset * (aim_x - width / 2) > 0

    def get_countdown_point(self, x: float, y: float, radius: float) -> Vector:
        """Return the centre of the countdown for a fruit of `radius` at (`x`, `y`)."""
        width = self._rules.width
        x += radius + 46 if x < width / 2 else -radius - 46
        return min(max(x, COUNTDOWN_RADIUS), width - COUNTDOWN_RADIUS), min(y, self._rules.danger_line_y - 8)


class PlanetViewGeometry(ViewGeometry):
    """A square scene that is centred on the core."""

    name = "planet"
    background_colour = 29, 26, 78  # the sky of planet.svg
    guide_colour = 255, 244, 200
    text_scale = 1.4  # the scene is wider than a box's, so a world unit has fewer pixels
    particle_gravity = 0.0
    wing_flap_angle = 1.2
    is_radial = True

    def _set_bounds(self) -> None:
        rules, half_size = self._rules, self.top_y
        assert rules.planet
        self.core_radius = rules.planet.core_radius
        self.left_x = self.bottom_y = -half_size
        self.scene_size = 2 * half_size, 2 * half_size
        self.image_height = 2 * half_size
        self.text_x_range, self.bird_x_range = (-half_size, half_size), (-inf, inf)
        self.worried_y = inf
        radius = rules.danger_line_y + LINE_THICKNESS
        self.line_rect = self.glow_rect = -radius, radius, 2 * radius, 2 * radius

    def build_svg(self, palette: tuple[str, ...]) -> str:
        return build_planet_svg(self._rules, self.top_y, palette)

    def is_default_image(self, palette: tuple[str, ...]) -> bool:
        return False

    def iter_sprite_sources(self) -> Iterator[SpriteSource]:
        left, top, width, height = self.line_rect
        build_ring = partial(svg_assets.build_danger_ring_markup, self._rules.danger_line_y)
        yield "line", (left, -top, width, height), 1, build_ring
        yield "gradient", ICON_VIEW_BOX, 10, partial(svg_assets.get_icon_markup, "ring-gradient")
        for expression in _CORE_EXPRESSIONS:
            build_core = partial(svg_assets.build_layer_markup, "core", "body", expression)
            yield ("core", expression), FULL_VIEW_BOX, self.core_radius / 100, build_core

    def get_up_angle(self, x: float, y: float) -> float:
        return atan2(-x, y)

    def list_worried_ids(self, pile: PileSnapshot) -> list[int]:
        max_height = self._rules.danger_line_y - WORRIED_LINE_DISTANCE
        columns = zip(pile.ids, self.geometry.list_heights(pile.xs, pile.ys), pile.radii, strict=True)
        return [fruit_id for fruit_id, height, radius in columns if height + radius > max_height]

    def orient_sprites(self, draw_sprite: DrawSprite, aim_x: float) -> DrawSprite:
        aim_per_unit = self._rules.width / (tau * self._rules.spawn_y)

        def draw_on_orbit(
            key: object, x: float, height: float, radius: float, angle: float = 0, is_flipped: bool = False
        ) -> None:
            x, y = self.geometry.get_point(aim_x + (x - aim_x) * aim_per_unit, height)
            draw_sprite(key, x, y, radius, angle + self.get_up_angle(x, y), is_flipped)

        return draw_on_orbit

    def should_bird_turn(self, aim_x: float, tail_offset: float, reverse_distance: float) -> bool:
        return reverse_distance > _BIRD_TURN_DISTANCE

    def get_countdown_point(self, x: float, y: float, radius: float) -> Vector:
        """Return a point on the danger ring, clockwise of the fruit, so that it covers little of the pile."""
        ring_radius, distance = self._rules.danger_line_y, radius + 18 + self.text_scale * COUNTDOWN_RADIUS
        aim_offset = self._rules.width * distance / (tau * ring_radius)
        return self.geometry.get_point(self.geometry.get_aim(x, y) + aim_offset, ring_radius)


def create_view_geometry(rules: Rules) -> ViewGeometry:
    return PlanetViewGeometry(rules) if rules.planet else ViewGeometry(rules)


def build_bowl_css_image(rules: Rules, palette: tuple[str, ...]) -> str:
    """Return the value of the CSS property `--bowl`: a data URL, or "initial" for the unmodified bowl.

    "initial" selects the copy of bowl.svg in the style sheet, so the first frame of most games does not wait
    for a second image.
    """
    view = create_view_geometry(rules)
    if view.is_default_image(palette):
        return "initial"
    svg = view.build_svg(palette)
    escaped_svg = svg.replace("%", "%25").replace("#", "%23").replace("\n", "").replace('"', "'")
    return f'url("data:image/svg+xml,{escaped_svg}")'
