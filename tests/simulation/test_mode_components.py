"""The components that `create_mode_components` selects for each mode."""

import pytest

from game.rules.combo import ComboScoring
from game.rules.registry import CLASSIC, LATEST_RULES
from game.rules.scoring import PlainScoring
from game.rules.turn_order import AlternatingTurnOrder, SinglePlayerTurnOrder
from game.simulation.mode_components import create_mode_components
from tests.support.simulation_helpers import create_staged_game, run_until_rest


@pytest.mark.parametrize("mode", LATEST_RULES)
def test_only_duel_alternates_turns_and_only_arcade_scores_combos(mode):
    turn_order, scoring, _ = create_mode_components(LATEST_RULES[mode])
    assert type(turn_order) is (AlternatingTurnOrder if mode == "duel" else SinglePlayerTurnOrder)
    assert type(scoring) is (ComboScoring if mode == "arcade" else PlainScoring)


def test_games_do_not_share_an_end_condition():
    assert create_mode_components(CLASSIC).end_condition is not create_mode_components(CLASSIC).end_condition


def test_rules_with_both_turns_and_combos_award_multiplied_points_to_the_current_player():
    rules = LATEST_RULES["arcade"]._replace(turns=LATEST_RULES["duel"].turns)
    game = create_staged_game((0, 200, 16), (0, 200, 47.9), (1, 200, 90), rules=rules)
    run_until_rest(game)
    assert game.scores == (1 + 3 * 2, 0)
