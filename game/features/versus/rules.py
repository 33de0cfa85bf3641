"""The parameters of Versus. Saves and links depend on them, so a change requires a new `VERSUS_VERSION`."""

from enum import IntEnum
from typing import NamedTuple

from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_config import GameConfig
from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import find_rules

VERSUS_VERSION = 1
AUTO_DROP_TICKS = 4 * TICKS_PER_SECOND  # a held fruit drops by itself after at most this long
ATTACK_WARNING_TICKS = 4 * TICKS_PER_SECOND
AUTO_DROP_STONE_COUNT = 1  # in Attack, each automatic drop sends this many to the player's own bowl
MAX_PENDING_STONE_COUNT = 60  # for each bowl. Further stones are discarded

_PRESSURE_START_TICKS = tuple(seconds * TICKS_PER_SECOND for seconds in (90, 150, 210))  # of levels 1 to 3
_AUTO_DROP_TICKS_BY_PRESSURE = (AUTO_DROP_TICKS, 180, 150, 120)
_STONE_COUNTS_BY_TIER = (0, 0, 0, 0, 0, 1, 1, 2, 4, 7, 12)  # indexed by the tier of the merging pair
_MAX_CHAIN_BONUS = 2
_MIN_CHAIN_ATTACK_TIER = 3  # smaller fruit form chains by chance, which would reward unaimed drops

_TIMED_RULES = find_rules("timed", 1)
assert _TIMED_RULES
TIMED_RULES = _TIMED_RULES._replace(mode="versus")
ATTACK_RULES = TIMED_RULES._replace(
    radii=(*TIMED_RULES.radii, 23),
    width=380,
    danger_line_y=520,
    rim_y=550,
    time_limit_ticks=None,
    stone_break_gap=12,
)


class Variant(IntEnum):
    """Links store these values."""

    ATTACK = 0
    TIMED = 1


class MatchConfig(NamedTuple):
    variant: Variant
    seed: int
    ai_difficulty: int = 0  # of player 1, or 0 if both players are people

    @property
    def required_win_count(self) -> int:
        return 2 if self.variant is Variant.ATTACK else 1

    def get_pressure_level(self, tick: int) -> int:
        """Return the level at `tick` of a round: 0 to 3 in Attack, and always 0 in Timed."""
        return _compute_pressure_level(tick) if self.variant is Variant.ATTACK else 0

    def get_hold_limit_ticks(self, tick: int) -> int:
        """Return the ticks after which a fruit that is held from `tick` drops by itself."""
        return _AUTO_DROP_TICKS_BY_PRESSURE[self.get_pressure_level(tick)]

    def create_game_config(self, round_index: int) -> GameConfig:
        """Both bowls of a round have this config, and therefore the same fruit order."""
        rules = ATTACK_RULES if self.variant is Variant.ATTACK else TIMED_RULES
        return GameConfig(rules, (self.seed + round_index) % SEED_LIMIT)


def compute_stone_count(tier: int, chain_length: int, tick: int) -> int:
    """Return the stones that a merge of two fruit of `tier` sends at `tick` of an Attack round."""
    chain_bonus = min(chain_length - 1, _MAX_CHAIN_BONUS) if tier >= _MIN_CHAIN_ATTACK_TIER else 0
    return (_STONE_COUNTS_BY_TIER[tier] + chain_bonus) * (1 + _compute_pressure_level(tick))


def _compute_pressure_level(tick: int) -> int:
    return sum(tick >= start_tick for start_tick in _PRESSURE_START_TICKS)
