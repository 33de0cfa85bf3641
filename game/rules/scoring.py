"""The scoring interface, and its implementation for modes without combos."""

from typing import Protocol

from game.rules.combo import ComboState


class Scoring(Protocol):
    """Pure functions of a `ComboState`, which `Game` owns. Each `apply_*` method returns the next state."""

    def get_multiplier(self, state: ComboState, chain_length: int) -> int:
        """Return the factor applied to `Rules.points_by_tier` for a merge with `chain_length`."""

    def get_meter_fraction(self, state: ComboState) -> float:
        """Return the displayed level of the fever meter, from 0 to 1."""

    def apply_merge(self, state: ComboState, chain_length: int) -> ComboState: ...

    def apply_drop(self, state: ComboState) -> ComboState: ...

    def apply_rest(self, state: ComboState) -> ComboState: ...


class PlainScoring:
    """A `Scoring` that awards `Rules.points_by_tier` unmultiplied and never changes the state."""

    def get_multiplier(self, state: ComboState, chain_length: int) -> int:
        return 1

    def get_meter_fraction(self, state: ComboState) -> float:
        return 0

    def apply_merge(self, state: ComboState, chain_length: int) -> ComboState:
        return state

    def apply_drop(self, state: ComboState) -> ComboState:
        return state

    def apply_rest(self, state: ComboState) -> ComboState:
        return state
