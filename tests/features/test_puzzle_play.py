"""Playing a puzzle: drops, stars, retry, undo, hints, input devices, announcements and navigation."""

import pytest

from game.features.puzzles.activity import open_puzzle
from game.features.puzzles.controller import DOUBLE_TAP_TICKS
from game.features.puzzles.hints import HINT_FAILURE_COUNT, HINT_SNAP_DISTANCE
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle
from game.replay.recording import create_recording
from game.ui.activities.raw_input import GamepadButton
from game.ui.dialog_stack import DialogButton
from game.ui.i18n import localize_text
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game

# Two grapes make an orange.
PUZZLE = Puzzle(Objective(ObjectiveKind.GROW, 3), sequence=(2, 2, 2, 0), drop_limit=4, solution=(100, 100))
FAILING_XS = (30, 170, 310, 100)


class RecordingSource:
    """A source that is not in the campaign, and keeps the solutions that it is given."""

    number = None

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.solutions = []
        self.pressed_names = []

    def get_url(self):
        return "?editor"

    def get_title(self):
        return "<b>Mine</b>"

    def get_description(self):
        return ""

    def record_solution(self, drop_xs):
        self.solutions.append(drop_xs)

    def list_buttons(self, *, is_solved):
        return [self._create_button("share")] if is_solved else []

    def get_exit_button(self):
        return self._create_button("close")

    def _create_button(self, key):
        return DialogButton(localize_text(key), lambda: self.pressed_names.append(key))


def start_puzzle(puzzle=PUZZLE, tab=None, **options):
    tab = (tab or AppDriver()).send_action("open", "puzzles")
    open_puzzle(tab.app.ui, RecordingSource(puzzle), **options)
    return tab.send_storage_event()


def request_drop(tab, x):
    tab.game.request_aim(x)
    return tab.send_action("drop")


def play_drops(tab, *xs):
    for x in xs:
        request_drop(tab, x).run_until_idle()
    return tab


def get_drop_xs(tab):
    return tab.session.activity.attempt.drop_xs


def get_announcement(tab):
    return " ".join(map(render_text, tab.get_commands("announceText")[-1][0]))


def start_puzzle_with_hints():
    tab = start_puzzle()
    for _ in range(HINT_FAILURE_COUNT):
        assert "Hint" not in tab.press_key("h").button_names
        assert tab.session.activity.hint_x is None
        play_drops(tab, 30).press_button("Retry")
    return tab


def test_the_panel_has_the_objective_the_remaining_sequence_and_the_attainable_stars():
    tab = start_puzzle()
    assert (tab.get_text("puzzle-title"), tab.get_text("puzzle-objective")) == (
        "<b>Mine</b>",
        "Grow an orange",
    )
    assert tab.dom["puzzle-picture-fruit"].attributes["data-art"] == "orange"
    assert tab.dom["puzzle-stars"].attributes["data-count"] == "3"
    play_drops(tab, *FAILING_XS[:2])
    assert tab.get_text("puzzle-drops") == "Drops left: 2"
    assert [tab.dom[f"puzzle-fruit-{index}"].attributes["data-art"] for index in (0, 1)] == [
        "grape",
        "cherry",
    ]
    assert tab.dom["puzzle-stars"].attributes["data-count"] == "2"


def test_a_stone_in_the_sequence_is_displayed_and_named():
    tab = play_drops(start_puzzle(PUZZLE._replace(sequence=(2, 11, 13, 2))), 100)
    assert tab.dom["puzzle-fruit-0"].attributes["data-art"] == "stone"
    assert get_announcement(tab) == "Drops left: 3. In order: stone · stone · grape."


@pytest.mark.parametrize(("drop_xs", "expected_stars"), [((100, 100), 3), ((300, 100, 100), 2)])
def test_solving_records_the_drops_once_and_awards_stars_by_drop_count(drop_xs, expected_stars):
    tab = play_drops(start_puzzle(), *drop_xs, 200).fire_timers()
    assert tab.screen == "over"
    assert tab.get_state()["puzzle"] == {
        "number": None,
        "dropsLeft": 4 - len(drop_xs),
        "stars": expected_stars,
    }
    assert tab.session.activity.source.solutions == [drop_xs]
    assert get_announcement(tab) == f"Solved! Stars: {expected_stars} of 3."
    assert "Play again" not in tab.button_names


def test_the_result_buttons_ignore_input_until_the_lock_expires():
    tab = play_drops(start_puzzle(), *PUZZLE.solution).press_key("Enter")
    assert "Share" not in tab.button_names
    tab.fire_timers()
    assert tab.get_commands("setFocus")[-1] == ["puzzle-continue-0"]
    assert tab.press_key("Enter").session.activity.source.pressed_names == ["share"]


@pytest.mark.parametrize(("motion", "has_star_shower"), [("full", True), ("reduced", False)])
def test_solving_starts_a_star_shower_unless_motion_is_reduced(motion, has_star_shower):
    tab = request_drop(play_drops(start_puzzle().send_action("setting", "motion", motion), 100), 100)
    while not tab.session.activity.is_finished:
        tab.run_ticks(1)
    assert bool(tab.scene._milestone_effects.active_effects) == has_star_shower


def test_undo_after_a_failure_restores_the_exact_position_before_the_last_drop():
    tab = play_drops(start_puzzle(), *FAILING_XS[:-1])
    expected_fruit = tab.get_state()["fruit"]
    play_drops(tab, FAILING_XS[-1])
    assert (tab.screen, tab.get_text("puzzle-outcome")) == ("over", "Out of drops.")
    assert tab.press_button("Undo").screen == "playing"
    assert tab.get_state()["fruit"] == expected_fruit


@pytest.mark.parametrize(
    ("message", "expected_xs"),
    [
        (("key", "z", "", True, False, ""), (30,)),
        (("key", "r", "", True, False, ""), ()),
        (("gamepad", 0, 0, [GamepadButton.X]), (30,)),
        (("gamepad", 0, 0, [GamepadButton.Y]), ()),
    ],
)
def test_a_key_or_gamepad_button_undoes_or_retries_while_the_pile_moves(message, expected_xs):
    tab = request_drop(play_drops(start_puzzle(), 30), 300).run_ticks(5).send_message(*message)
    assert (get_drop_xs(tab), tab.game.is_at_rest) == (expected_xs, True)


def test_an_early_drop_is_made_at_rest_at_the_x_of_its_request():
    tab = request_drop(request_drop(start_puzzle(), 30).run_ticks(DOUBLE_TAP_TICKS + 1), 300)
    assert get_drop_xs(tab) == (30,)
    tab.game.request_aim(170)
    assert (get_drop_xs(tab.run_until_idle()), tab.game.aim_x) == ((30, 300), 170)


def test_a_double_tap_costs_one_drop():
    tab = request_drop(request_drop(start_puzzle(), 30).run_ticks(10), 30)
    assert get_drop_xs(tab.run_until_idle()) == (30,)


def test_a_buffered_drop_is_discarded_if_the_previous_one_solves_the_puzzle():
    tab = request_drop(play_drops(start_puzzle(), 100), 100).run_ticks(DOUBLE_TAP_TICKS + 1)
    assert request_drop(tab, 300).run_until_idle().get_state()["puzzle"]["stars"] == 3
    assert not tab.is_frame_requested


def test_a_hint_undoes_the_drops_that_left_the_solution_and_aims_at_its_next_drop():
    tab = play_drops(start_puzzle_with_hints(), 100, 300).press_button("Hint")
    assert (get_drop_xs(tab), tab.game.aim_x) == ((100,), 100)
    assert not tab.dom["puzzle-hint-marker"].attributes.get("hidden")
    assert "Hint: drop at 29% from the left." in get_announcement(tab)


@pytest.mark.parametrize(("offset", "expected_x"), [(HINT_SNAP_DISTANCE, 100), (40, 140)])
def test_only_a_drop_near_the_hint_snaps_to_it(offset, expected_x):
    tab = play_drops(start_puzzle_with_hints().press_button("Hint"), 100 + offset)
    assert get_drop_xs(tab) == (expected_x,)


def test_a_screen_reader_gets_the_objective_and_then_the_remaining_drops_and_no_score():
    tab = start_puzzle()
    assert get_announcement(tab).startswith("<b>Mine</b>. Grow an orange. Drops left: 4.")
    assert get_announcement(play_drops(tab, 30)) == "Drops left: 3. In order: grape · grape · cherry."


def test_pausing_stops_the_pile_and_new_game_retries_without_a_prompt():
    tab = request_drop(start_puzzle(), 30).run_ticks(5).press_button("Pause")
    tick = tab.game.tick
    assert (tab.run_ticks(30).screen, tab.game.tick) == ("paused", tick)
    tab.press_button("New game")
    assert (tab.screen, get_drop_xs(tab)) == ("playing", ())


def test_leaving_a_replay_returns_to_the_attempt():
    finished_tab = finish_game(AppDriver().drop_fruit(3))
    tab = play_drops(start_puzzle(), 100).follow_link(create_link(create_recording(finished_tab.game)))
    assert tab.screen == "replay"
    assert play_drops(tab.press_back(), 100).get_state()["puzzle"]["stars"] == 3


def test_a_puzzle_writes_no_record_and_back_resumes_the_saved_game():
    tab = AppDriver().drop_fruit(3).run_until_idle()
    expected_fruit = tab.get_state()["fruit"]
    expected_backup = start_puzzle(tab=tab).export_backup()
    assert play_drops(tab, *FAILING_XS).fire_timers().export_backup() == expected_backup
    state = tab.press_back().get_state()
    assert (state["mode"], state["puzzle"], state["fruit"]) == ("classic", None, expected_fruit)


def test_back_calls_the_handler_that_the_puzzle_was_opened_with():
    calls = []
    start_puzzle(on_back=lambda: calls.append("back")).press_back()
    assert calls == ["back"]
