"""A floating label that sums the points of consecutive merges and moves to the latest one.

The points are its only number. A chain is shown as one star per merge, because a second number would read as
a factor that is still to be applied.
"""

from math import pi, sin

from game.rendering.effects import get_merge_radius
from game.rendering.sprite_batch import WHITE, SpriteBatch
from game.rendering.view_geometry import create_view_geometry
from game.rules.parameters import Rules
from game.simulation.events import FruitMerged

_DURATION_TICKS = 62
_FADE_TICKS = 12
_TRANSITION_TICKS = 10


class ScorePopup:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._view = create_view_geometry(rules)
        self.shows_points = True  # if false, only a chain's stars are drawn
        self.remaining_ticks = 0.0
        self.points = self.chain_length = 0
        self._start_position = self._target_position = 0.0, 0.0

    def add_merge(self, merge: FruitMerged) -> None:
        """Add `merge.points` to the total, which restarts from 0 if the popup has expired."""
        rules = self._rules
        radius = get_merge_radius(rules, merge)
        position = merge.x, min(merge.y + radius + 6, rules.danger_line_y - 60)
        if not self.remaining_ticks:
            self.points, self.chain_length, self._target_position = 0, 0, position
        self._start_position, self._target_position = self._target_position, position
        self.points += merge.points
        self.chain_length = max(self.chain_length, merge.chain_length)
        self.remaining_ticks = _DURATION_TICKS

    def draw(self, batch: SpriteBatch, *, reduced_motion: bool) -> None:
        age_ticks, (x, y) = _DURATION_TICKS - self.remaining_ticks, self._target_position
        scale = min(2.4, 1.1 + 0.16 * (self.chain_length - 1) + self.points / 90) * self._view.text_scale
        if not reduced_motion:
            y += 0.3 * age_ticks
            if age_ticks < _TRANSITION_TICKS:
                start_x, start_y = self._start_position
                start_weight = (1 - age_ticks / _TRANSITION_TICKS) ** 2
                x, y = x + (start_x - x) * start_weight, y + (start_y - y) * start_weight
                scale *= 1 + 0.3 * sin(pi * age_ticks / _TRANSITION_TICKS)
        opacity = min(1, self.remaining_ticks / _FADE_TICKS)
        batch.set_tint(WHITE, opacity)
        if self.shows_points:
            batch.draw_text(f"+{self.points}", x, y, scale)
        if self.chain_length > 1:
            self._draw_chain_stars(batch, x, y + 19 * scale, scale)

    def _draw_chain_stars(self, batch: SpriteBatch, x: float, y: float, scale: float) -> None:
        """Draw a row of `chain_length` stars centred on (`x`, `y`), fitted to `text_x_range`."""
        min_x, max_x = self._view.text_x_range
        star_size = min(15 * scale, (max_x - min_x) / self.chain_length)
        row_width = star_size * self.chain_length
        left = min(max(x - row_width / 2, min_x), max_x - row_width)
        for index in range(self.chain_length):
            batch.draw_sprite("chain-star", left + (index + 0.5) * star_size, y, star_size / 2)
