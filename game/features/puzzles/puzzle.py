"""The definition of a puzzle, and the game config that it starts from."""

from enum import IntEnum
from typing import NamedTuple

from game.rules.arena import Arena
from game.rules.game_config import GameConfig, Level
from game.rules.parameters import TICKS_PER_SECOND, InitialFruit, Rules
from game.rules.registry import RELEASED_RULES

PUZZLE_MODE = "puzzle"
STONE_RADII = (20, 30, 44)
MAX_STAR_COUNT = 3
_RIM_HEIGHT = 30  # above the danger line
_REST_TIMEOUT_TICKS = 15 * TICKS_PER_SECOND

DEFAULT_BASE_RULES = next(rules for rules in RELEASED_RULES if (rules.mode, rules.version) == ("classic", 2))


class ObjectiveKind(IntEnum):
    """Links store these values. Each objective is evaluated when the pile is at rest."""

    GROW = 0  # a merge has made a fruit of tier `value` or higher
    EMPTY = 1  # no fruit is left. Two fruit of tier `value` vanish when they merge
    CHAIN = 2  # a chain has reached the length `value`
    BASKET = 3  # a fruit of tier `value` is in a basket
    LINE = 4  # every fruit and stone is entirely below the height `value`


class Objective(NamedTuple):
    kind: ObjectiveKind
    value: int


class PuzzleFruit(NamedTuple):
    """A fruit in the bowl at the start. The tiers after the last fruit's are the sizes in `STONE_RADII`."""

    tier: int
    x: int
    y: int


class Puzzle(NamedTuple):
    objective: Objective
    sequence: tuple[int, ...]  # the tiers to drop, repeated if it is shorter than `drop_limit`
    drop_limit: int
    fruit: tuple[PuzzleFruit, ...] = ()
    arena: Arena = Arena()
    width: int = 340
    danger_line_y: int = 420
    base_rules: Rules = DEFAULT_BASE_RULES  # released rules, which supply the fruit and the physics
    solution: tuple[int, ...] = ()  # the x of each drop
    title: str = ""  # the maker's text; the campaign's titles are in the catalogues

    def get_star_count(self, drop_count: int) -> int:
        """Return the stars for solving it in `drop_count` drops.

        The length of `solution` earns them all. Without a solution, any `drop_count` does.
        """
        return max(1, MAX_STAR_COUNT - max(0, drop_count - (len(self.solution) or drop_count)))

    def create_config(self) -> GameConfig:
        """Links depend on these values, so a change requires a new version of the level format."""
        base, objective = self.base_rules, self.objective
        rules = base._replace(
            mode=PUZZLE_MODE,
            width=self.width,
            danger_line_y=self.danger_line_y,
            rim_y=self.danger_line_y + _RIM_HEIGHT,
            radii=base.radii + STONE_RADII,
            arena=self.arena,
            vanishing_tier=objective.value if objective.kind is ObjectiveKind.EMPTY else None,
            drop_parameters=base.drop_parameters._replace(
                tier_count=max(base.drop_parameters.tier_count, max(self.sequence) + 1),
                input_buffer_ticks=0,
                preview_count=1,
                is_rest_required=True,
            ),
            rest_parameters=base.rest_parameters._replace(
                check_interval_ticks=8,
                resistance_ramp_delay_ticks=120,
                resistance_ramp_per_tick=0.3,
                timeout_ticks=_REST_TIMEOUT_TICKS,
            ),
            has_pocket=False,
            combo_parameters=None,
            turns=None,
            initial_fruit=(),
            medal_scores=(),
        )
        fruit = tuple(InitialFruit(*placed_fruit) for placed_fruit in self.fruit)
        return GameConfig(rules, seed=0, level=Level(fruit, sequence=self.sequence))
