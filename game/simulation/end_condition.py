"""The condition that ends a game: an expired overflow timer, or too many fruit."""

from collections.abc import Iterable
from math import hypot

from game.rules.overflow import OverflowTimers, advance_timers, compute_timeout_fraction, is_warning_due
from game.rules.parameters import Rules
from game.simulation.pile import Pile
from game.simulation.snapshot import FruitState


class EndCondition:
    """Tracks the overflow timers and warnings of one game."""

    def __init__(self) -> None:
        self.timers: dict[int, OverflowTimers] = {}  # by id, for each fruit above the danger line
        self.warnings: dict[int, float] = {}  # timeout fraction by id, for each fruit with a warning

    def load_timers(self, rules: Rules, pile: Pile, tick: int, fruit: Iterable[FruitState]) -> None:
        """Replace the timers with those saved in `fruit`, the states that `pile` was built from."""
        self.timers = {state.id: state.timers for state in fruit if state.timers.above_ticks}
        self._update_warnings(rules, pile, tick)

    def check_overflow(self, rules: Rules, pile: Pile, tick: int) -> bool:
        """Advance the timers by one tick, and return whether the game is over."""
        world, previous_timers, self.timers = pile.world, self.timers, {}
        for fruit_id in world.find_ids_above(rules.danger_line_y):
            body_state = world.get_body_state(fruit_id)
            timers = previous_timers.get(fruit_id) or OverflowTimers()
            speed = hypot(body_state.vx, body_state.vy)
            self.timers[fruit_id] = advance_timers(rules.overflow_parameters, timers, speed)
        if self.timers or self.warnings:
            self._update_warnings(rules, pile, tick)
            if max(self.warnings.values(), default=0) >= 1:
                return True
        return len(world.ids) > rules.overflow_parameters.max_fruit_count

    def _update_warnings(self, rules: Rules, pile: Pile, tick: int) -> None:
        self.warnings = {
            fruit_id: compute_timeout_fraction(rules.limits, timers, tick - pile.get_spawn_tick(fruit_id))
            for fruit_id, timers in self.timers.items()
            if is_warning_due(rules.overflow_parameters, timers)
        }
