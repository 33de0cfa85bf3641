"""The initial conditions of a simulation."""

from typing import NamedTuple

from game.rules.parameters import InitialFruit, Rules
from game.rules.seeded_pile import generate_pile


class Level(NamedTuple):
    """Overrides of the initial conditions that the rules provide."""

    initial_fruit: tuple[InitialFruit, ...] = ()
    is_merging_enabled: bool = True
    sequence: tuple[int, ...] = ()  # if not empty, these tiers repeat instead of the seeded sequence


class GameConfig(NamedTuple):
    """The initial conditions of a game. Equal configs and equal moves give identical simulations."""

    rules: Rules
    seed: int
    level: Level | None = None
    first_player_index: int = 0  # the player who makes the first drop; less than `rules.player_count`

    @property
    def initial_fruit(self) -> tuple[InitialFruit, ...]:
        if self.level is not None:
            return self.level.initial_fruit
        return (
            generate_pile(self.rules, self.seed) if self.rules.has_seeded_pile else self.rules.initial_fruit
        )

    @property
    def is_merging_enabled(self) -> bool:
        return self.level is None or self.level.is_merging_enabled
