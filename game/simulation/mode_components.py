"""Selects the components that implement a mode's rules."""

from typing import NamedTuple

from game.rules.combo import ComboScoring
from game.rules.parameters import Rules
from game.rules.scoring import PlainScoring, Scoring
from game.rules.turn_order import AlternatingTurnOrder, SinglePlayerTurnOrder, TurnOrder
from game.simulation.end_condition import EndCondition


class ModeComponents(NamedTuple):
    turn_order: TurnOrder
    scoring: Scoring
    end_condition: EndCondition


def create_mode_components(rules: Rules, first_player_index: int = 0) -> ModeComponents:
    """Return new components for one game. `end_condition` is stateful, so games cannot share them."""
    return ModeComponents(
        turn_order=AlternatingTurnOrder(rules.turns, first_player_index)
        if rules.turns
        else SinglePlayerTurnOrder(is_rest_required=rules.drop_parameters.is_rest_required),
        scoring=ComboScoring(rules.combo_parameters) if rules.combo_parameters else PlainScoring(),
        end_condition=EndCondition(),
    )
