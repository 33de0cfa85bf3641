"""The bird mascot, which follows the aim along the rim or the orbit and holds the current fruit.

In a duel each player has a bird, and only the current player's is drawn.
"""

from math import pi, sin

from game.rendering.interpolation import GameInterpolator
from game.rendering.sprite_batch import SpriteBatch
from game.rendering.svg_assets import BIRD_NAMES, BIRD_SIZE, WALL_THICKNESS
from game.rendering.view_geometry import MIN_TOP_MARGIN, ViewGeometry
from game.rules.game_result import find_leader
from game.simulation.game import Game

_HALF_SIZE = BIRD_SIZE / 2
_HEIGHT_WITH_HAT = 44.5  # world units from the bird's centre to the top of the tallest hat
_FRUIT_CLEARANCE = 23  # world units from the bird's centre to the edge of the held fruit
_HIDDEN_TICKS = 3  # the bird starts hidden, so that the first frame rasterises two sprites fewer
_ENTRANCE_TICKS = 16
_RELEASE_TICKS = 14
_TURN_TICKS = 10
_WALK_TICKS = 8


def _get_displayed_player_index(game: Game) -> int:
    """Return the current player's index or, once `game` is over, the winner's (0 for a tie)."""
    return (find_leader(game.scores) or 0) if game.is_over else game.current_player_index


class Bird:
    """The bird's animation state. Each animation is stored as the tick at which it ends."""

    def __init__(self, interpolator: GameInterpolator, view: ViewGeometry) -> None:
        self.hat_name = ""  # the atlas key of the theme's hat, or "" for no hat
        self.has_crown = False
        self._interpolator = interpolator
        self._view = view
        self._reverse_distance = 0.0  # of the aim's movement against `_facing_sign`
        self._game = game = interpolator.game
        self._is_multiplayer = game.rules.player_count > 1
        self._sprite_name = BIRD_NAMES[0]
        self._tick = 0.0
        self._aim_x = game.aim_x
        self._facing_sign = 1 if game.aim_x > game.rules.width / 3 else -1  # 1 faces right, -1 faces left
        self._eased_fruit_radius = float(game.rules.radii[game.current_tier])
        self._walk_lean_angle = 0.0
        self._walk_end_tick = self._turn_end_tick = self._release_end_tick = self._cheer_end_tick = 0.0
        self._animation_end_tick = self._entrance_end_tick = float(_ENTRANCE_TICKS)
        self._front_wing_transform = 0.0, 0.0, 0.0, 0.0  # x, y, radius, angle; set by `draw`

    @property
    def is_animating(self) -> bool:
        return self._tick < self._animation_end_tick or (
            self._is_multiplayer and BIRD_NAMES[_get_displayed_player_index(self._game)] != self._sprite_name
        )

    def set_player_index(self, player_index: int) -> None:
        """Select the bird of a bowl that has only that player."""
        self._sprite_name = BIRD_NAMES[player_index]

    def start_release_animation(self) -> None:
        self._release_end_tick = self._schedule_animation(_RELEASE_TICKS)

    def start_cheer_animation(self, duration_ticks: int) -> None:
        self._cheer_end_tick = max(self._cheer_end_tick, self._schedule_animation(duration_ticks))

    def advance_ticks(self, tick_count: float) -> None:
        """Advance by `tick_count` > 0, and start animations for a change of player, aim or fruit radius."""
        self._tick += tick_count
        game = self._game
        aim_x, radius = self._interpolator.aim_x, game.rules.radii[game.current_tier]
        if self._is_multiplayer:
            sprite_name = BIRD_NAMES[_get_displayed_player_index(game)]
            if sprite_name != self._sprite_name:
                self._sprite_name, self._cheer_end_tick = sprite_name, 0
                self._entrance_end_tick = self._schedule_animation(_ENTRANCE_TICKS)
        if aim_x != self._aim_x:
            aim_offset = game.geometry.get_aim_offset(self._aim_x, aim_x)
            self._reverse_distance = max(0, self._reverse_distance - self._facing_sign * aim_offset)
            velocity = aim_offset / min(1, tick_count)
            self._walk_lean_angle = max(-0.3, min(0.3, -velocity / 40))
            self._aim_x, self._walk_end_tick = aim_x, self._schedule_animation(_WALK_TICKS)
        if self._eased_fruit_radius != radius:
            max_step = 2 * tick_count
            self._eased_fruit_radius += max(-max_step, min(max_step, radius - self._eased_fruit_radius))
            self._schedule_animation(1)
        tail_offset = -self._facing_sign * (radius + _FRUIT_CLEARANCE + _HALF_SIZE)
        if self._view.should_bird_turn(aim_x, tail_offset, self._reverse_distance):
            self._reverse_distance = 0
            self._facing_sign, self._turn_end_tick = -self._facing_sign, self._schedule_animation(_TURN_TICKS)

    def draw(self, batch: SpriteBatch, expression: str, *, reduced_motion: bool) -> None:
        """Draw the bird except its front wing, which `draw_front_wing` adds over the held fruit.

        A cheer or release animation overrides `expression`, unless that is "worried" or "merged".
        """
        tick, facing_sign = self._tick, self._facing_sign
        if tick < _HIDDEN_TICKS:
            return
        fruit_distance = self._eased_fruit_radius + _FRUIT_CLEARANCE
        x, y = self._aim_x - facing_sign * fruit_distance, self._game.rules.spawn_y + 2.0
        scale, lean_angle, wing_angle = 1.0, 0.0, 0.0
        if expression == "worried":
            wing_angle = 0 if reduced_motion else 0.3 * sin(0.9 * self._interpolator.displayed_tick)
            lean_angle = wing_angle / 4
        elif expression == "merged":
            wing_angle = 1.3
        elif tick < self._cheer_end_tick:
            expression = "merged"
            if not reduced_motion:
                oscillation = sin(0.26 * (self._cheer_end_tick - tick))
                y += 4 * abs(oscillation)
                lean_angle, wing_angle = 0.16 * oscillation, 1.2 * abs(oscillation)
        elif tick < self._release_end_tick:
            expression = "falling"
            if not reduced_motion:
                wing_angle = 1.3 * sin(pi * (self._release_end_tick - tick) / _RELEASE_TICKS)
                y += 3 * wing_angle
        if not reduced_motion and tick < self._animation_end_tick:
            if (remaining_ticks := self._walk_end_tick - tick) > 0:
                lean_angle += self._walk_lean_angle * remaining_ticks / _WALK_TICKS
                y += 0.5 * remaining_ticks * abs(sin(x / 12))
                wing_angle = wing_angle or self._view.wing_flap_angle * abs(sin(0.4 * tick))
            if (remaining_ticks := self._turn_end_tick - tick) > 0:
                x += 2 * facing_sign * fruit_distance * (remaining_ticks / _TURN_TICKS) ** 2
                y += 4 * sin(pi * remaining_ticks / _TURN_TICKS)
            if (entrance_progress := 1 - (self._entrance_end_tick - tick) / _ENTRANCE_TICKS) < 1:
                scale = entrance_progress + 0.5 * sin(pi * entrance_progress)
        radius, is_flipped, rules = _HALF_SIZE * scale, facing_sign < 0, self._game.rules
        # Simultaneous animations add up, so clamp the position to the scene.
        margin = radius * (1.1 + 0.2 * abs(wing_angle)) - WALL_THICKNESS  # a raised wing extends further
        min_x, max_x = self._view.bird_x_range
        x = min(max(x, min_x + margin), max_x - margin)
        y = min(y, rules.spawn_y + MIN_TOP_MARGIN - _HEIGHT_WITH_HAT * scale)
        draw_sprite = self._view.orient_sprites(batch.draw_sprite, self._aim_x)
        facing_angle = pi if is_flipped else 0
        if wing_angle > 0:
            back_x, back_angle = x - facing_sign * 16 * scale, facing_angle + facing_sign * (3.6 - wing_angle)
            draw_sprite((self._sprite_name, "wing"), back_x, y - 8, 0.85 * radius, back_angle)
        draw_sprite((self._sprite_name, expression), x, y, radius, lean_angle, is_flipped)
        if self.has_crown:
            draw_sprite("crown", x - 27 * lean_angle, y + 26 * scale, 15 * scale, lean_angle)
        elif hat_name := self._get_current_hat_name():
            hat_x, hat_y = x - 23 * lean_angle, y + 22 * scale
            draw_sprite(hat_name, hat_x, hat_y, 23 * scale, lean_angle, is_flipped)
        self._front_wing_transform = (
            x + facing_sign * (14 + 5 * wing_angle) * scale,
            y - 15 + 3 * wing_angle,
            0.78 * radius,
            facing_angle + facing_sign * (wing_angle - 0.4),
        )

    def draw_front_wing(self, batch: SpriteBatch) -> None:
        if self._front_wing_transform[2]:  # the radius is 0 while the bird is hidden
            draw_sprite = self._view.orient_sprites(batch.draw_sprite, self._aim_x)
            draw_sprite((self._sprite_name, "wing"), *self._front_wing_transform)

    def draw_sleep_indicator(self, batch: SpriteBatch) -> None:
        x, y = self._front_wing_transform[0] - self._facing_sign * 43, self._game.rules.spawn_y + 28
        draw_sprite = self._view.orient_sprites(
            lambda _, *values: batch.draw_text("z", *values[:3]), self._aim_x
        )
        draw_sprite("z", x, y, 0.7)
        draw_sprite("z", x - self._facing_sign * 13, y + 10, 0.9)

    def _get_current_hat_name(self) -> str:
        if self._is_multiplayer and self._sprite_name != "bird":
            return "aerial" if self._game.has_computer_opponent else "party"
        return "party" if self._game.is_fever_active else self.hat_name

    def _schedule_animation(self, duration_ticks: int) -> float:
        """Keep `is_animating` true for at least `duration_ticks`, and return the animation's end tick."""
        end_tick = self._tick + duration_ticks
        self._animation_end_tick = max(self._animation_end_tick, end_tick)
        return end_tick
