"""The warnings in one bowl: the row of incoming stones, and the countdown to an automatic drop."""

from math import sin

from game.features.versus.round import VersusRound
from game.rendering.opponent_view import OpponentView
from game.rendering.scene import WARNING_COLOUR, Scene
from game.rendering.sprite_batch import WHITE, SpriteBatch

PENDING_COLOUR = (255, 140, 20)
ICON_RADIUS = 18
MAX_ICON_COUNT = 7  # further stones are displayed as a number
URGENT_TICKS = 60  # a stone that is due within this time is red, and shakes
COUNTDOWN_TICKS = 90  # the ring around the held fruit appears this long before an automatic drop
_ICON_SPACING = 41
_FIRST_ICON_X = 26
_SMALL_BOWL_ICON_SCALE = 2  # keeps the icons legible in a small bowl


class BowlWarnings:
    def __init__(
        self, versus_round: VersusRound, player_index: int, scene: Scene, view: OpponentView
    ) -> None:
        """`view.effects.tick` is the clock of `defer_count_change`."""
        self._round = versus_round
        self._player_index = player_index
        self._scene = scene
        self._view = view
        self._effects = view.effects
        self._deferred_changes: list[tuple[float, int]] = []  # end tick, change in the stone count
        self._drawn_stone_count = 0

    @property
    def displayed_stone_count(self) -> int:
        """The pending stones, without those still in flight, and with those about to be hit by a cancel."""
        tick = self._effects.tick
        deferred_change = sum(change for end_tick, change in self._deferred_changes if end_tick > tick)
        return max(0, len(self._round.pending_stones[self._player_index]) - deferred_change)

    @property
    def needs_redraw(self) -> bool:
        versus_round = self._round
        due_ticks = versus_round.pending_stones[self._player_index]
        return (
            len(due_ticks) != self._drawn_stone_count
            or (bool(due_ticks) and due_ticks[0] - versus_round.tick < URGENT_TICKS)
            or versus_round.get_auto_drop_ticks(self._player_index) < COUNTDOWN_TICKS
        )

    @property
    def icon_scale(self) -> int:
        return _SMALL_BOWL_ICON_SCALE if self._player_index and self._view.placement.scale < 1 else 1

    def get_icon_position(self, icon_index: int) -> tuple[float, float]:
        rules = self._scene.game.rules
        icon_scale = self.icon_scale
        x = icon_scale * (_FIRST_ICON_X + _ICON_SPACING * min(icon_index, MAX_ICON_COUNT // icon_scale - 1))
        return x, (rules.danger_line_y + rules.rim_y) / 2

    def defer_count_change(self, change: int, delay_ticks: int) -> None:
        """Display `change`, which the round has already applied, only after `delay_ticks`."""
        tick = self._effects.tick
        self._deferred_changes = [entry for entry in self._deferred_changes if entry[0] > tick]
        self._deferred_changes.append((tick + delay_ticks, change))

    def draw(self, batch: SpriteBatch) -> None:
        versus_round = self._round
        if versus_round.is_over:
            return
        if self._deferred_changes or versus_round.pending_stones[self._player_index]:
            self._drawn_stone_count = self.displayed_stone_count
            self._draw_stones(batch, self._drawn_stone_count)
        else:
            self._drawn_stone_count = 0
        if (remaining_ticks := versus_round.get_auto_drop_ticks(self._player_index)) < COUNTDOWN_TICKS:
            self._draw_countdown(batch, remaining_ticks / COUNTDOWN_TICKS)

    def _draw_stones(self, batch: SpriteBatch, stone_count: int) -> None:
        """The earliest stone is the rightmost, so the others stay in position when it is removed."""
        tick, rules = self._round.tick, self._scene.game.rules
        urgent_count = sum(
            due - tick < URGENT_TICKS for due in self._round.pending_stones[self._player_index]
        )
        icon_scale = self.icon_scale
        icon_count, tier = min(stone_count, MAX_ICON_COUNT // icon_scale), len(rules.fruit_names)
        scale = icon_scale * ICON_RADIUS / rules.radii[tier] if icon_count else 0
        for index in range(icon_count):
            x, y = self.get_icon_position(index)
            is_urgent = index >= icon_count - urgent_count
            angle = 0.25 * sin(0.9 * tick + index) if is_urgent and not self._scene.reduced_motion else 0
            batch.set_tint(WARNING_COLOUR if is_urgent else PENDING_COLOUR)
            batch.draw_sprite("disc", x, y, icon_scale * (ICON_RADIUS + 5.5))
            batch.set_tint()
            batch.draw_fruit(tier, x, y, angle, scale, "falling" if is_urgent else "")
        if stone_count > icon_count:
            x, y = self.get_icon_position(icon_count)
            batch.draw_text(f"+{stone_count - icon_count}", x + 62 * icon_scale, y, 1.8 * icon_scale)

    def _draw_countdown(self, batch: SpriteBatch, remaining_fraction: float) -> None:
        game, x = self._scene.game, self._scene.interpolators[0].aim_x
        radius = game.rules.radii[game.current_tier] + 8
        colour = WARNING_COLOUR if remaining_fraction < 1 / 3 else PENDING_COLOUR
        for tint, dot_radius in ((WHITE, 7), (colour, 5.2)):
            batch.set_tint(tint)
            batch.draw_progress_ring(x, game.rules.spawn_y, radius, remaining_fraction, 12, dot_radius)
