"""Draws atlas sprites in world coordinates.

y points up, and `ViewGeometry` locates the origin. Angles are in radians, anticlockwise.
"""

from itertools import count
from math import cos, degrees, radians, sin
from operator import itemgetter

from pygame import Rect

from game.rendering.arena_textures import ArenaSprite, ArenaTextures
from game.rendering.atlas import TextureAtlas, get_badge_radius
from game.rendering.interpolation import PileSnapshot
from game.rendering.svg_assets import (
    FACE_VIEW_BOX,
    GLYPH_VIEW_BOX,
    TWIN_RING_MARGIN,
    VIEW_BOX_SIZE,
    SpriteKey,
)
from game.rendering.view_geometry import Colour as Colour
from game.rendering.view_geometry import create_view_geometry
from game.rules.arena import Arena, ObstacleKind
from game.rules.parameters import Rules

WHITE = (255, 255, 255)
_GLYPH_ADVANCE = 14
# The face sprite's offsets from the fruit's centre, and its size, as fractions of the body sprite's size.
_FACE_LEFT, _FACE_TOP, _FACE_WIDTH, _FACE_HEIGHT = (abs(length) / VIEW_BOX_SIZE for length in FACE_VIEW_BOX)
_SCREEN_DEGREES_PER_RADIAN = degrees(-1)  # negative because SDL's angles are clockwise

type Particle = tuple[float, float, float, float, float, float]  # start x, start y, dx, dy, radius, angle
type SpritePose = tuple[str, float, float, float]  # expression, scale, squash, lift
# Radius, fruit id, index in the pile's columns, and (atlas rect, sprite size, half of that size).
type _DrawOrderEntry = tuple[int, int, int, tuple[Rect, float, float]]


def get_scene_size(rules: Rules) -> tuple[int, int]:
    """Return the width and height, in world units, of the bowl with its walls and the area above it."""
    return create_view_geometry(rules).scene_size


def _compute_badge_layout(fruit_radius: float) -> tuple[float, float]:
    """Return a badge's radius and its offset below the fruit's centre, which keeps the eyes visible."""
    badge_radius = get_badge_radius(fruit_radius)
    return badge_radius, min(0.75 * fruit_radius, fruit_radius - 0.65 * badge_radius)


class SpriteBatch:
    """Draws every sprite except an arena's from one texture, so that SDL can batch the draw calls."""

    def __init__(
        self,
        atlas: TextureAtlas,
        arena_textures: ArenaTextures,
        rules: Rules,
        canvas_offset: tuple[float, float],
    ) -> None:
        """`canvas_offset` is the position of the scene's top-left corner on the canvas, in world units."""
        self.atlas = atlas
        self.arena_textures = arena_textures
        self._canvas_offset = canvas_offset
        self._rules = rules
        self._view = create_view_geometry(rules)
        self._draw_texture = atlas.texture.draw
        self._colour, self._alpha = WHITE, 255
        self._sprite_sizes = [VIEW_BOX_SIZE * radius / 100 for radius in rules.radii]
        self._draw_order: list[_DrawOrderEntry] = []
        self._draw_order_ids: list[int] = []  # the `pile.ids` list that `_draw_order` was computed from
        self._twin_indices: list[int] = []
        self._twin_tier: int | None = None  # the tier of `_twin_indices`, or None if they are stale
        self._badge_layouts = [_compute_badge_layout(radius) for radius in rules.radii]
        self.set_shake_offset(0)

    def set_shake_offset(self, offset_y: float) -> None:
        """Shift the sprites drawn after this call down by `offset_y` world units."""
        self._origin_x = self._canvas_offset[0] - self._view.left_x
        self._origin_y = self._canvas_offset[1] + self._view.top_y + offset_y

    def set_tint(self, colour: Colour = WHITE, opacity: float = 1) -> None:
        """Multiply the sprites drawn after this call by `colour` and `opacity`. The defaults reset that."""
        if colour != self._colour:
            self.atlas.texture.color = self._colour = colour
        if (alpha := int(opacity * 255)) != self._alpha:
            self.atlas.texture.alpha = self._alpha = alpha

    def draw_sprite(
        self, key: SpriteKey, x: float, y: float, radius: float, angle: float = 0, is_flipped: bool = False
    ) -> None:
        """Draw the sprite `key` as a square of side `2 * radius`, centred on (`x`, `y`)."""
        target_rect = self._origin_x + x - radius, self._origin_y - y - radius, 2 * radius, 2 * radius
        self._draw_texture(self.atlas[key], target_rect, angle * _SCREEN_DEGREES_PER_RADIAN, None, is_flipped)

    def draw_arena(self, arena: Arena, wheel_angles: list[float]) -> None:
        """Draw the obstacles, and the floor over them. `wheel_angles` is in the order of `arena.wheels`."""
        textures, remaining_angles = self.arena_textures, iter(wheel_angles)
        textures.set_arena(arena)
        for kind, x, y, size, angle_degrees in arena.obstacles:
            if kind is ObstacleKind.WHEEL:
                angle = next(remaining_angles)
            else:
                angle = radians(angle_degrees) if kind is ObstacleKind.PLANK else 0
            self._draw_arena_sprite(textures.obstacle_sprites[kind, size], x, y, angle)
        if textures.floor_sprite:
            self._draw_arena_sprite(textures.floor_sprite, 0, 0, 0)

    def _draw_arena_sprite(self, sprite: ArenaSprite, x: float, y: float, angle: float) -> None:
        texture, (left, top, width, height) = sprite
        target_rect = self._origin_x + x + left, self._origin_y - y + top, width, height
        texture.draw(None, target_rect, angle * _SCREEN_DEGREES_PER_RADIAN)

    def draw_particles(
        self,
        icon_name: str,
        particles: list[Particle],
        path_fraction: float,
        fall_distance: float,
        scale: float,
        angle_multiplier: float = 1,
    ) -> None:
        """Draw each particle displaced by `path_fraction` of its (dx, dy), and `fall_distance` downwards."""
        source_rect, draw_texture = self.atlas[icon_name], self._draw_texture
        origin_x, origin_y = self._origin_x, self._origin_y + fall_distance * self._view.particle_gravity
        angle_multiplier *= _SCREEN_DEGREES_PER_RADIAN
        for x, y, dx, dy, radius, angle in particles:
            radius *= scale
            size = radius + radius
            left, top = origin_x + x + dx * path_fraction - radius, origin_y - y - dy * path_fraction - radius
            draw_texture(source_rect, (left, top, size, size), angle * angle_multiplier)

    def draw_fruit(
        self,
        tier: int,
        x: float,
        y: float,
        angle: float = 0,
        scale: float = 1,
        expression: str = "",
        squash: float = 0,
        lift: float = 0,
    ) -> None:
        """Draw one fruit centred on (`x`, `y`). An empty `expression` selects the happy face.

        `squash` widens and flattens the fruit by that fraction, and keeps its bottom edge in position.
        `lift` displaces it against gravity, in world units.
        """
        width = height = self._sprite_sizes[tier] * scale
        if squash or lift:
            up_angle = self._view.get_up_angle(x, y)
            # A sprite scales only along its own axes, so weight `squash` by their alignment with gravity.
            axis_alignment = cos(2 * (angle - up_angle))
            squash *= axis_alignment
            lift -= squash * axis_alignment * self._rules.radii[tier]
            x, y = x - lift * sin(up_angle), y + lift * cos(up_angle)
            width, height = width * (1 + squash), height * (1 - squash)
        x, y, angle = self._origin_x + x, self._origin_y - y, angle * _SCREEN_DEGREES_PER_RADIAN
        body_rect = self.atlas["body" if expression else "fruit", tier]
        self._draw_texture(body_rect, (x - width * 0.5, y - height * 0.5, width, height), angle)
        if expression:
            face_rect = self.atlas[expression, tier]
            pivot_x, pivot_y = width * _FACE_LEFT, height * _FACE_TOP
            target_rect = x - pivot_x, y - pivot_y, width * _FACE_WIDTH, height * _FACE_HEIGHT
            self._draw_texture(face_rect, target_rect, angle, (pivot_x, pivot_y))  # type: ignore[arg-type]

    def draw_pile(self, pile: PileSnapshot, poses: dict[int, SpritePose], worried_y: float) -> None:
        """Draw every fruit in `pile`, largest first so that leaves do not cover smaller fruit.

        A fruit whose id is not in `poses` is "worried" if its top is above `worried_y`, and otherwise happy.
        This is the hot loop of a frame, so the happy case is inlined.
        """
        if self._draw_order_ids is not pile.ids:
            self._update_draw_order(pile)
        xs, ys, angles = pile.xs, pile.ys, pile.angles
        draw_texture, origin_x, origin_y = self._draw_texture, self._origin_x, self._origin_y
        for radius, fruit_id, index, (source_rect, size, half_size) in self._draw_order:
            y = ys[index]
            if fruit_id in poses:
                expression, scale, squash, lift = poses[fruit_id]
                self.draw_fruit(
                    pile.tiers[index], xs[index], y, angles[index], scale, expression, squash, lift
                )
            elif y + radius > worried_y:
                self.draw_fruit(pile.tiers[index], xs[index], y, angles[index], 1, "worried")
            else:
                draw_texture(
                    source_rect,
                    (origin_x + xs[index] - half_size, origin_y - y - half_size, size, size),
                    angles[index] * _SCREEN_DEGREES_PER_RADIAN,
                )

    def _update_draw_order(self, pile: PileSnapshot) -> None:
        atlas, sizes = self.atlas, self._sprite_sizes
        sprite_by_tier = {
            tier: (atlas["fruit", tier], sizes[tier], sizes[tier] / 2) for tier in set(pile.tiers)
        }
        sprites = map(sprite_by_tier.__getitem__, pile.tiers)
        # Two stable sorts on integer keys are faster than one that compares tuples.
        self._draw_order = sorted(zip(pile.radii, pile.ids, count(), sprites), key=itemgetter(1))
        self._draw_order.sort(key=itemgetter(0), reverse=True)
        self._draw_order_ids, self._twin_tier = pile.ids, None

    def draw_twin_rings(self, pile: PileSnapshot, tier: int) -> None:
        """Draw a ring around each fruit of `tier`. Call it after `draw_pile`, which invalidates its cache."""
        if tier != self._twin_tier:
            self._twin_indices = [index for index, other_tier in enumerate(pile.tiers) if other_tier == tier]
            self._twin_tier = tier
        if self._twin_indices:
            source_rect, xs, ys = self.atlas["twin", tier], pile.xs, pile.ys
            half_size = self._rules.radii[tier] + TWIN_RING_MARGIN
            left, top, size = self._origin_x - half_size, self._origin_y - half_size, 2 * half_size
            for index in self._twin_indices:
                self._draw_texture(source_rect, (left + xs[index], top - ys[index], size, size))

    def draw_tier_number(self, tier: int, x: float, y: float, scale: float = 1) -> None:
        """Draw the upright number badge of a fruit that is centred on (`x`, `y`). A stone has none."""
        if self._rules.is_stone(tier):
            return
        radius, offset_y = self._badge_layouts[tier]
        self.draw_sprite(("number", tier), x, y - offset_y * scale, radius * scale)

    def draw_pile_numbers(self, pile: PileSnapshot, poses: dict[int, SpritePose]) -> None:
        """Draw the number badge of every fruit in `pile`, displaced by the lift of its pose."""
        for fruit_id, tier, x, y in zip(pile.ids, pile.tiers, pile.xs, pile.ys, strict=True):
            if fruit_id in poses and (lift := poses[fruit_id][3]):
                up_x, up_y = self._view.geometry.get_up_vector(x, y)
                self.draw_tier_number(tier, x + lift * up_x, y + lift * up_y)
            else:
                self.draw_tier_number(tier, x, y)

    def draw_progress_ring(
        self, x: float, y: float, radius: float, fraction: float, dot_count: int, dot_radius: float
    ) -> None:
        """Draw `fraction` of a ring of `dot_count` dots around (`x`, `y`), clockwise from the top."""
        source_rect, draw_texture, size = self.atlas["disc"], self._draw_texture, 2 * dot_radius
        x, y = self._origin_x + x - dot_radius, self._origin_y - y - dot_radius
        for index in range(round(fraction * dot_count)):
            angle = 6.2832 * index / dot_count
            draw_texture(source_rect, (x + radius * sin(angle), y - radius * cos(angle), size, size))

    def draw_text(self, text: str, x: float, y: float, scale: float) -> None:
        """Draw `text`, made of `GLYPH_NAMES`, centred on (`x`, `y`) and clamped to `text_x_range`."""
        advance, width, height = _GLYPH_ADVANCE * scale, GLYPH_VIEW_BOX[2] * scale, GLYPH_VIEW_BOX[3] * scale
        text_width = advance * (len(text) - 1) + width
        min_x, max_x = self._view.text_x_range
        left = self._origin_x + min(max(x - text_width / 2, min_x), max_x - text_width)
        top = self._origin_y - y - height / 2
        for index, character in enumerate(text):
            self._draw_texture(self.atlas[character], (left + index * advance, top, width, height))

    def draw_danger_line(self) -> None:
        x, y, width, height = self._view.line_rect
        self._draw_texture(self.atlas["line"], (self._origin_x + x, self._origin_y - y, width, height))

    def draw_danger_glow(self) -> None:
        """Draw the current tint along the rim, fading out towards the ground."""
        x, y, width, height = self._view.glow_rect
        self._draw_texture(self.atlas["gradient"], (self._origin_x + x, self._origin_y - y, width, height))

    def draw_rim_gradient(self, height: float) -> None:
        """Fill a box's width with the current tint, fading out `height` world units below the rim."""
        target_rect = self._origin_x, self._origin_y - self._rules.rim_y, self._rules.width, height
        self._draw_texture(self.atlas["gradient"], target_rect)

    def draw_guide_line(self, x: float, top_y: float, length: float) -> None:
        """Draw a dotted line along gravity from (`x`, `top_y`). Cropping keeps the dot spacing constant."""
        sprite_rect = self.atlas["guide"]
        pixels_per_unit = sprite_rect.height / self._rules.spawn_y
        if (height_pixels := int(length * pixels_per_unit)) > 0:
            width = 6 * self._view.text_scale
            target_rect = (
                self._origin_x + x - width / 2,
                self._origin_y - top_y,
                width,
                height_pixels / pixels_per_unit,
            )
            source_rect = sprite_rect.x, sprite_rect.y, sprite_rect.width, height_pixels
            angle = self._view.get_up_angle(x, top_y) * _SCREEN_DEGREES_PER_RADIAN
            self._draw_texture(source_rect, target_rect, angle, (width / 2, 0))  # type: ignore[arg-type]
