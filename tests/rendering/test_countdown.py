"""The overflow countdown that `Scene` draws, against the tick on which bot games of every rule set end."""

import pytest

from game.rendering.scene import Scene
from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import DAILY_LAYOUTS, MARATHON, RELEASED_RULES
from tests.rendering.test_scene import draw_frame, get_drawn_text, record_frames
from tests.support.bots import choose_random_x, play_bot_game
from tests.support.simulation_helpers import create_game, create_staged_game


@pytest.mark.parametrize("timeout_ticks", [30, 55], ids=["fast drops", "slower drops"])
@pytest.mark.parametrize(
    "rules",
    [rules for rules in RELEASED_RULES if rules not in DAILY_LAYOUTS],  # a layout has its variant's bowl
    ids=lambda rules: f"{rules.mode} {rules.version}",
)
def test_bot_game_never_ends_sooner_than_any_countdown_shown(rules, timeout_ticks):
    game = create_game(rules._replace(time_limit_ticks=None))  # the game must end by an overflow
    scene, promised_end_ticks = Scene(game), []
    for _ in play_bot_game(game, choose_random_x, timeout_ticks):
        if game.overflow_warnings and not game.is_over:
            seconds = float(get_drawn_text(draw_frame(scene)))
            promised_end_ticks.append(game.tick + round(seconds * TICKS_PER_SECOND))
    assert game.tick - TICKS_PER_SECOND / 10 < max(promised_end_ticks) <= game.tick


def test_marathon_countdown_of_a_still_fruit_runs_from_three_tenths_to_zero():
    stack = (10, 200, 77), (9, 200, 218), (8, 200, 339), (7, 200, 444), (6, 200, 534)
    frames = record_frames(Scene(create_staged_game(*stack, rules=MARATHON)), 100)
    assert list(dict.fromkeys(map(get_drawn_text, frames))) == ["", "0.3", "0.2", "0.1", "0.0"]
