"""The hint for an empty bowl, and the throttling of merge sounds."""

from game.simulation.events import FruitMerged
from game.ui.feedback.dispatcher import FeedbackDispatcher
from tests.support.app_driver import AppDriver


def test_only_a_new_player_gets_the_hint_on_how_to_play():
    assert AppDriver().get_text("hint").startswith("Drag to aim")
    assert AppDriver().drop_fruit(12).lose_game().open_second_tab().get_text("hint") == ""


def test_merges_on_one_tick_play_one_sound_but_a_first_watermelon_always_plays():
    ui = AppDriver().app.ui
    feedback = FeedbackDispatcher(ui.session.activity, ui.dom, ui.audio, ui.preferences)
    merge = FruitMerged(0, 1, 0, 0, (), 1, 1, is_first_watermelon=False)
    for event in (merge, merge, merge, merge._replace(is_first_watermelon=True)):
        feedback.handle_event(event)
    assert [command[0] for command in ui.dom.drain_commands()].count("playNotes") == 2
