"""Composes one frame: the arena, danger line, aim guide, bird, pile, held fruit, warnings and effects."""

from collections.abc import Callable
from math import inf, pi, sin

from game.progress.milestones import Milestone
from game.rendering import game_over_animation
from game.rendering.bird import Bird
from game.rendering.celebrations import MilestoneEffects
from game.rendering.effects import GOLD, JUICE_COLOURS, BumperEffects, MergeEffects
from game.rendering.fruit_animation import FruitAnimator
from game.rendering.idle_animation import BIRD_ID, IdleAnimation
from game.rendering.interpolation import GameInterpolator
from game.rendering.score_popup import ScorePopup
from game.rendering.sprite_batch import WHITE, SpriteBatch, SpritePose
from game.rendering.svg_assets import VIEW_BOX_SIZE
from game.rendering.view_geometry import COUNTDOWN_RADIUS, create_view_geometry
from game.rules.arena import Arena
from game.rules.overflow import compute_countdown_ticks, compute_min_warning_ticks
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import (
    BumperHit,
    DropRefused,
    Event,
    FeverChanged,
    FruitDropped,
    FruitMerged,
    GameEnded,
    PocketSwapped,
)
from game.simulation.game import Game

WARNING_COLOUR = (240, 32, 64)
_LINE_WARNING_TINT = (255, 72, 88)  # lighter than `WARNING_COLOUR`, because it multiplies a coloured sprite
_REFUSAL_TICKS = 14
_CHEER_TICKS = 48
_BLINK_POSE: SpritePose = "blink", 1, 0, 0
_WORRIED_POSE: SpritePose = "worried", 1, 0, 0


class Scene:
    """The visual state of one game.

    `advance_ticks` is independent of `game.tick`, so animations finish while the simulation is at rest. It
    takes fractions of a tick.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._interpolator = GameInterpolator(game)
        self.interpolators = [self._interpolator]  # one for each displayed game, starting with `game`
        self.reduced_motion = False
        self.is_cancelling = False  # true while releasing the pointer would cancel the drop
        self.shows_tier_numbers = False
        self.shows_held_fruit = True  # if false, the bird, the aim guide and the twin rings are hidden too
        self.has_fruit_to_drop = True  # if false, the bird is drawn without a fruit or an aim guide
        self.overlays: list[Callable[[SpriteBatch], None]] = []  # drawn over the pile, and under the effects
        self.view = create_view_geometry(game.rules)
        self.bird = Bird(self._interpolator, self.view)
        self.idle_animation = IdleAnimation()
        self.score_popup = ScorePopup(game.rules)
        self._merge_effects = MergeEffects(game.rules)
        self._bumper_effects = BumperEffects()
        self._milestone_effects = MilestoneEffects(self._interpolator)
        self._fruit_animator = FruitAnimator()
        self._remaining_refusal_ticks = self._remaining_game_over_ticks = 0.0
        self._has_arena = game.rules.arena != Arena()
        self._spawn_y = game.rules.spawn_y
        self._landing_cache_key: object = None
        self._landing_y = 0.0
        self._drawn_held_fruit: object = None

    @property
    def ghost_game(self) -> Game | None:
        """The opponent in a race, drawn in a separate, smaller bowl."""
        return self.interpolators[1].game if len(self.interpolators) > 1 else None

    @ghost_game.setter
    def ghost_game(self, game: Game | None) -> None:
        self.interpolators[1:] = [GameInterpolator(game)] if game else []

    @property
    def is_animating(self) -> bool:
        return bool(
            self._fruit_animator.active_clips
            or self.score_popup.remaining_ticks
            or self._merge_effects.active_effects
            or self._bumper_effects.active_effects
            or self._milestone_effects.active_effects
            or self._remaining_refusal_ticks
            or self._remaining_game_over_ticks
            or self.bird.is_animating
        )

    def has_game_changed(self, min_distance: float) -> bool:
        """Return whether ticks have visibly changed a game since `draw`.

        A pile is unchanged until it has moved by `min_distance` world units.
        """
        for interpolator in self.interpolators:
            if interpolator.has_pile_moved(min_distance):
                return True
        return bool(self.game.overflow_warnings) or self._drawn_held_fruit != self._get_held_fruit_state()

    def handle_event(self, event: Event) -> None:
        self._fruit_animator.handle_event(event, self.game, reduced_motion=self.reduced_motion)
        if isinstance(event, FruitMerged):
            self._merge_effects.start_merge_effects(event, reduced_motion=self.reduced_motion)
            self.score_popup.add_merge(event)
            if event.chain_length > 1:
                self.bird.start_cheer_animation(_CHEER_TICKS)
        elif isinstance(event, FruitDropped | PocketSwapped):
            self.bird.start_release_animation()
        elif isinstance(event, FeverChanged) and event.is_active and not self.reduced_motion:
            self._milestone_effects.start_star_shower(JUICE_COLOURS["peach"], GOLD, JUICE_COLOURS["grape"])
        elif isinstance(event, BumperHit):
            bumper = self.game.rules.arena.obstacles[event.obstacle_index]
            self._bumper_effects.start_flash(bumper, reduced_motion=self.reduced_motion)
        elif isinstance(event, DropRefused):
            self._remaining_refusal_ticks = _REFUSAL_TICKS
        elif isinstance(event, GameEnded) and not self.reduced_motion:
            self._remaining_game_over_ticks = game_over_animation.DURATION_TICKS
            if self.bird.has_crown:
                self._milestone_effects.start_star_shower(
                    GOLD, JUICE_COLOURS["watermelon"], JUICE_COLOURS["melon"], GOLD
                )

    def handle_milestone(self, milestone: Milestone, merge: FruitMerged) -> None:
        self._milestone_effects.start_milestone_effects(milestone, merge, reduced_motion=self.reduced_motion)
        self.bird.start_cheer_animation(2 * _CHEER_TICKS)
        if milestone is Milestone.BEST:
            self.bird.has_crown = True

    def start_victory_effects(self) -> None:
        self.bird.start_cheer_animation(2 * _CHEER_TICKS)
        if not self.reduced_motion:
            self._milestone_effects.start_star_shower(
                GOLD, JUICE_COLOURS["watermelon"], JUICE_COLOURS["melon"]
            )

    def advance_ticks(self, tick_count: float) -> None:
        if self._merge_effects.active_effects:
            self._merge_effects.advance_ticks(tick_count)
        if self._bumper_effects.active_effects:
            self._bumper_effects.advance_ticks(tick_count)
        if self._milestone_effects.active_effects:
            self._milestone_effects.advance_ticks(tick_count)
        if self._fruit_animator.active_clips:
            self._fruit_animator.advance_ticks(tick_count)
        self.bird.advance_ticks(tick_count)
        if self.score_popup.remaining_ticks:
            self.score_popup.remaining_ticks = max(0, self.score_popup.remaining_ticks - tick_count)
        if self._remaining_refusal_ticks or self._remaining_game_over_ticks:
            self._remaining_refusal_ticks = max(0, self._remaining_refusal_ticks - tick_count)
            self._remaining_game_over_ticks = max(0, self._remaining_game_over_ticks - tick_count)

    def draw(self, batch: SpriteBatch) -> None:
        pile = self._interpolator.update_pile()
        if self._has_arena:
            batch.draw_arena(self.game.rules.arena, pile.wheel_angles)
            self._bumper_effects.draw(batch)
        if self.game.is_over:
            self._draw_game_over(batch)
        else:
            self._draw_gameplay(batch)
        for draw_overlay in self.overlays:
            batch.set_tint()
            draw_overlay(batch)
        if self._merge_effects.active_effects:
            self._merge_effects.draw(batch)
        if self._milestone_effects.active_effects:
            self._milestone_effects.draw(batch)
        if self.score_popup.remaining_ticks:
            self.score_popup.draw(batch, reduced_motion=self.reduced_motion)

    def draw_ghost(self, batch: SpriteBatch) -> None:
        """Draw the arena, danger line and pile of `ghost_game`, with no animations or effects."""
        for interpolator in self.interpolators[1:]:
            pile = interpolator.update_pile()
            if self._has_arena:
                batch.draw_arena(interpolator.game.rules.arena, pile.wheel_angles)
            batch.set_tint()
            batch.draw_danger_line()
            if self.view.core_radius:
                self._draw_core(batch, "happy")
            batch.draw_pile(pile, {}, inf)

    def _draw_gameplay(self, batch: SpriteBatch) -> None:
        game = self.game
        aim_x, held_scale = self._drawn_held_fruit = self._get_held_fruit_state()
        warnings, closed_eye_ids = game.overflow_warnings, self.idle_animation.closed_eye_ids
        if warnings:
            batch.set_tint(WARNING_COLOUR, 0.25 + 0.3 * max(warnings.values()))
            batch.draw_danger_glow()
        batch.set_tint(_LINE_WARNING_TINT if warnings else WHITE)
        batch.draw_danger_line()
        if self.shows_held_fruit and self.has_fruit_to_drop and not self.is_cancelling:
            self._draw_aim_guide(batch, aim_x)
        batch.set_tint()
        if warnings or self.is_cancelling:
            bird_expression = "worried"
        else:
            bird_expression = "blink" if BIRD_ID in closed_eye_ids else "happy"
        if self.view.core_radius:
            is_merging = self.score_popup.remaining_ticks and not warnings
            self._draw_core(batch, "merged" if is_merging else bird_expression)
        if self.shows_held_fruit:
            self.bird.draw(batch, bird_expression, reduced_motion=self.reduced_motion)
        poses = self._fruit_animator.get_poses(game, reduced_motion=self.reduced_motion)
        if closed_eye_ids:
            poses = dict.fromkeys(closed_eye_ids, _BLINK_POSE) | poses
        shake_offset = self._merge_effects.shake_offset if self._merge_effects.active_effects else 0
        self._draw_pile(batch, poses, shake_offset)
        if self.shows_held_fruit:
            held_x, held_y = game.geometry.get_point(aim_x, self._spawn_y)
            if self.has_fruit_to_drop:
                self._draw_held_fruit(batch, held_x, held_y, held_scale)
            self.bird.draw_front_wing(batch)
            if self.shows_tier_numbers and self.has_fruit_to_drop and not self.is_cancelling:
                batch.draw_tier_number(game.current_tier, held_x, held_y, held_scale)
            if self.idle_animation.is_asleep:
                self.bird.draw_sleep_indicator(batch)
        if warnings:
            self._draw_warnings(batch)

    def _draw_game_over(self, batch: SpriteBatch) -> None:
        game, reduced_motion, is_victory = self.game, self.reduced_motion, self.bird.has_crown
        age_ticks = game_over_animation.DURATION_TICKS - self._remaining_game_over_ticks
        is_warning_visible = age_ticks < game_over_animation.DURATION_TICKS / 3 and not game.is_time_up
        batch.set_tint(_LINE_WARNING_TINT if is_warning_visible else WHITE)
        batch.draw_danger_line()
        batch.set_tint()
        bird_expression = "worried" if is_warning_visible else "merged" if is_victory else "blink"
        if self.view.core_radius:
            self._draw_core(batch, bird_expression)
        self.bird.draw(batch, bird_expression, reduced_motion=reduced_motion)
        self.bird.draw_front_wing(batch)
        poses = game_over_animation.get_poses(
            game, age_ticks, is_victory=is_victory, reduced_motion=reduced_motion
        )
        self._draw_pile(
            batch, poses, 0 if game.is_time_up else game_over_animation.get_shake_offset(age_ticks)
        )
        if is_warning_visible:
            self._draw_warnings(batch)
        game_over_animation.draw_crown(batch, game, age_ticks, reduced_motion=reduced_motion)

    def _draw_core(self, batch: SpriteBatch, expression: str) -> None:
        batch.draw_sprite(("core", expression), 0, 0, self.view.core_radius * VIEW_BOX_SIZE / 200)

    def _draw_pile(self, batch: SpriteBatch, poses: dict[int, SpritePose], shake_offset: float) -> None:
        game, pile = self.game, self._interpolator.pile
        if shake_offset:
            batch.set_shake_offset(shake_offset)
        if worried_ids := self.view.list_worried_ids(pile):
            poses = dict.fromkeys(worried_ids, _WORRIED_POSE) | poses
        batch.draw_pile(pile, poses, self.view.worried_y)
        is_holding = self.shows_held_fruit and self.has_fruit_to_drop and not game.is_over
        if is_holding and not game.rules.is_stone(game.current_tier):
            batch.draw_twin_rings(pile, game.current_tier)
        if self.shows_tier_numbers:
            batch.draw_pile_numbers(pile, poses)
        if shake_offset:
            batch.set_shake_offset(0)

    def _draw_aim_guide(self, batch: SpriteBatch, x: float) -> None:
        """Draw a dotted line from the held fruit at the aim `x`, and an outline at its landing position."""
        game = self.game
        radius = game.rules.radii[game.current_tier]
        # `find_landing_y` is a tenth of a frame's cost, so its result is reused for two ticks.
        cache_key = x, radius, game.is_at_rest or game.tick // 2, game.drop_count
        if cache_key != self._landing_cache_key:
            self._landing_cache_key = cache_key
            # The falling fruit will have moved before the held fruit reaches them.
            self._landing_y = game.pile.find_landing_y(x, radius, is_falling_fruit_ignored=True)
        if (landing_y := self._landing_y) < (top_y := self._spawn_y - radius):
            get_point = game.geometry.get_point
            batch.set_tint(self.view.guide_colour)
            batch.draw_guide_line(*get_point(x, top_y), top_y - landing_y - radius)
            batch.draw_sprite("halo", *get_point(x, landing_y), radius * 1.03)

    def _get_held_fruit_state(self) -> tuple[float, float]:
        """Return the held fruit's x, and a scale that rises during the cooldown and is 1 after it."""
        game, interpolator = self.game, self._interpolator
        if not (cooldown_ticks := game.cooldown_ticks):
            return interpolator.aim_x, 1
        remaining_ticks = cooldown_ticks + game.tick - interpolator.displayed_tick
        progress = max(0, 1 - remaining_ticks / game.rules.drop_parameters.cooldown_ticks)
        return interpolator.aim_x, progress * progress

    def _draw_held_fruit(self, batch: SpriteBatch, x: float, y: float, scale: float) -> None:
        game, tier = self.game, self.game.current_tier
        if self.is_cancelling:
            batch.set_tint(WHITE, 0.35)
            batch.draw_fruit(tier, x, y)
            batch.set_tint(WARNING_COLOUR)
            batch.draw_sprite("cross", x, y, 20)
            batch.set_tint()
        elif scale == 1:
            batch.draw_fruit(tier, x, y)
        else:
            refusal_ticks = self._remaining_refusal_ticks
            if refusal_ticks and not self.reduced_motion:
                x += 0.4 * refusal_ticks * sin(1.4 * refusal_ticks)
            batch.draw_fruit(tier, x, y, 0, scale)
            if refusal_ticks:
                batch.set_tint(WARNING_COLOUR)
                batch.draw_progress_ring(x, y, game.rules.radii[tier] + 5, 1, dot_count=12, dot_radius=3.4)
                batch.set_tint()

    def _draw_warnings(self, batch: SpriteBatch) -> None:
        """Tint each fruit in `game.overflow_warnings` red, inside a ring that shows its remaining time.

        The fruit closest to its timeout also gets a countdown.
        """
        game, pile, tick = self.game, self._interpolator.pile, self._interpolator.displayed_tick
        opacity = 0.3 if self.reduced_motion else 0.3 + 0.2 * sin(pi * tick / 15)
        min_warning_ticks = compute_min_warning_ticks(game.rules)
        most_urgent = 0.0, 0.0, 0.0, 0
        for fruit_id, timeout_fraction in game.overflow_warnings.items():
            index = pile.index_by_id[fruit_id]
            x, y, radius = pile.xs[index], pile.ys[index], pile.radii[index]
            most_urgent = max(most_urgent, (timeout_fraction, x, y, radius))
            batch.set_tint(WARNING_COLOUR, opacity)
            batch.draw_sprite("disc", x, y, radius * 1.05)
            batch.set_tint(WARNING_COLOUR)
            batch.draw_sprite("ring", x, y, radius * 1.07 + 2)
            remaining_fraction = compute_countdown_ticks(game.rules, timeout_fraction) / min_warning_ticks
            batch.draw_progress_ring(
                x, y, radius + 11, remaining_fraction, dot_count=12 + radius // 4, dot_radius=4.5
            )
        timeout_fraction, x, y, radius = most_urgent
        if 0 < timeout_fraction < 1:
            x, y = self.view.get_countdown_point(x, y, radius)
            _draw_countdown(
                batch, x, y, compute_countdown_ticks(game.rules, timeout_fraction), self.view.text_scale
            )


def _draw_countdown(batch: SpriteBatch, x: float, y: float, tick_count: int, scale: float) -> None:
    """Draw `tick_count` in seconds, rounded down to a tenth so that it never overstates the time."""
    seconds, tenths = divmod(10 * tick_count // TICKS_PER_SECOND, 10)
    batch.set_tint()
    batch.draw_sprite("disc", x, y, scale * COUNTDOWN_RADIUS)
    batch.set_tint(WARNING_COLOUR)
    batch.draw_sprite("disc", x, y, scale * (COUNTDOWN_RADIUS - 3))
    batch.set_tint()
    for character, offset_x in ((str(seconds), -12.5), (".", 0), (str(tenths), 12.5)):
        batch.draw_text(character, x + scale * offset_x, y, 1.2 * scale)
