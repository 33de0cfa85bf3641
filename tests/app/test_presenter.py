"""Presentation of game events: milestones, danger warnings, the Next preview and idle blinking."""

from game.rendering.idle_animation import BLINK_COUNT_BEFORE_SLEEP
from game.rules.registry import CLASSIC, DOUBLER
from game.storage.record_types import BestScore, Settings
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver, NullCanvas
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import get_text_history

BLINK_ACTION = ("blink",)


class BlinkRecordingCanvas(NullCanvas):
    """Records `closed_eye_ids` for each frame that is drawn."""

    def __init__(self):
        self.closed_eye_history = []

    def draw_scene(self, scene, opponent=None):
        self.closed_eye_history.append(scene.idle_animation.closed_eye_ids)


def create_touching_pair(tier, rules=CLASSIC, y=0):
    radius = rules.radii[tier]
    return [{"tier": tier, "x": 220 + side * (radius - 4), "y": radius + y} for side in (-1, 1)]


def test_the_first_melon_a_watermelon_and_two_watermelons_each_show_a_celebration_text():
    tab = AppDriver()
    for tier in (7, 8, 8, 9, 10):
        tab.stage_fruit(create_touching_pair(tier)).run_until_idle()
    assert get_text_history(tab, "cheer") == ["a melon!", "a watermelon!", "two watermelons!"]
    assert tab.stage_fruit(create_touching_pair(9)).run_until_idle().fire_timers().get_text("cheer") == ""


def test_a_mode_with_no_melon_celebrates_its_own_second_biggest_fruit():
    tab = AppDriver(url="?mode=doubler").stage_fruit(create_touching_pair(7, DOUBLER)).run_until_idle()
    assert get_text_history(tab, "cheer") == ["a pineapple!"]


def test_a_new_best_is_celebrated_once_and_only_when_an_existing_best_is_exceeded():
    tab = AppDriver(FakeStorage.from_records({"best:classic": BestScore(10)}))
    tab.stage_fruit(create_touching_pair(3)).run_until_idle()
    assert (tab.game.score, get_text_history(tab, "cheer")) == (10, [])
    tab.stage_fruit(create_touching_pair(0) + create_touching_pair(2, y=200)).run_until_idle()
    assert get_text_history(tab, "cheer") == ["New best!"]
    assert get_text_history(AppDriver().stage_fruit(create_touching_pair(3)).run_until_idle(), "cheer") == []


def test_the_danger_alert_appears_on_its_first_tick_and_its_end_is_reported():
    tab = AppDriver().stage_fruit(OVERFLOWING_PILE)
    while not tab.game.overflow_warnings:
        assert tab.get_text("alarm") == ""
        tab.run_ticks(1)
    assert tab.get_text("alarm") == "Danger: a fruit is above the line."
    tab.game.rules = tab.game.rules._replace(danger_line_y=900)
    assert tab.run_ticks(1).get_text("alarm") == "The danger is over."


def test_a_lost_game_does_not_report_that_the_danger_is_over():
    tab = AppDriver().stage_fruit(OVERFLOWING_PILE).run_until_idle()
    assert get_text_history(tab, "alarm") == ["Danger: a fruit is above the line."]
    assert tab.get_text("alarm") == ""


def test_the_next_fruit_preview_grows_with_the_tier():
    tab, sizes = AppDriver(url="?seed=1"), {}
    while len(sizes) < CLASSIC.drop_parameters.tier_count:
        tab.drop_fruit().run_ticks(10)
        sizes[tab.game.next_tier] = int(tab.dom["next"].attributes["data-twelfths"])
    assert [sizes[tier] for tier in sorted(sizes)] == sorted(set(sizes.values()))


def test_the_pages_images_are_enabled_on_the_second_frame():
    tab = AppDriver()
    assert ["data-pictures" in tab.run_ticks(1).dom["root"].attributes for _ in range(2)] == [False, True]


def test_a_blink_draws_twice_without_requesting_frames_and_blinking_stops_when_idle():
    tab = AppDriver(canvas=BlinkRecordingCanvas()).drop_fruit(3).run_until_idle()
    tab.dom.timers, tab.canvas.closed_eye_history = {BLINK_ACTION: tab.dom.timers[BLINK_ACTION]}, []
    while tab.dom.timers:
        assert not tab.fire_timers().is_frame_requested
    *blink_frames, sleeping_ids = tab.canvas.closed_eye_history
    assert [bool(closed_ids) for closed_ids in blink_frames] == [True, False] * BLINK_COUNT_BEFORE_SLEEP
    assert set(sleeping_ids) > set(tab.game.world.ids)
    assert tab.press_key("ArrowLeft").run_ticks(1).canvas.closed_eye_history[-1] == []
    assert BLINK_ACTION in tab.dom.timers


def test_no_blink_is_scheduled_while_paused_or_with_reduced_motion():
    assert AppDriver().press_button("Pause").fire_timers().dom.timers == {}
    tab = AppDriver(FakeStorage.from_records({"settings": Settings(motion="reduced")}))
    assert BLINK_ACTION not in tab.drop_fruit().dom.timers
