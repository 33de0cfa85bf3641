"""Combo scoring: chain multipliers, and the meter that starts a fever."""

from typing import NamedTuple

from game.rules.parameters import ComboParameters


class ComboState(NamedTuple):
    meter_value: int = 0
    # None outside a fever. At 0 the fever still covers the last drop's merges, until rest or the next drop.
    remaining_fever_drops: int | None = None


class ComboScoring:
    """A `Scoring` that multiplies a merge's points by its chain length, and again during a fever."""

    def __init__(self, parameters: ComboParameters) -> None:
        self._parameters = parameters

    def get_multiplier(self, state: ComboState, chain_length: int) -> int:
        fever_multiplier = 1 if state.remaining_fever_drops is None else self._parameters.fever_multiplier
        return min(chain_length, self._parameters.max_multiplier) * fever_multiplier

    def get_meter_fraction(self, state: ComboState) -> float:
        """Return the fraction of `meter_capacity` filled or, during a fever, of its drops remaining."""
        if state.remaining_fever_drops is None:
            return state.meter_value / self._parameters.meter_capacity
        return state.remaining_fever_drops / self._parameters.fever_drop_count

    def apply_merge(self, state: ComboState, chain_length: int) -> ComboState:
        if state.remaining_fever_drops is not None:
            return state
        if (meter := state.meter_value + chain_length) < self._parameters.meter_capacity:
            return ComboState(meter)
        return ComboState(remaining_fever_drops=self._parameters.fever_drop_count)

    def apply_drop(self, state: ComboState) -> ComboState:
        if state.remaining_fever_drops:
            return ComboState(remaining_fever_drops=state.remaining_fever_drops - 1)
        return self.apply_rest(state)

    def apply_rest(self, state: ComboState) -> ComboState:
        return ComboState() if state.remaining_fever_drops == 0 else state
