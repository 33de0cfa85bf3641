"""The review's screens: opening and leaving it, its findings and chart, and an attempt at a finding."""

import gc
import weakref
from datetime import date
from itertools import pairwise

import pytest

from game.features.review import analysis as analysis_module
from game.features.review.chart import PIN_SPACING, spread_pins
from game.features.review.descriptions import SHORT_GAME_DROP_COUNT, describe_finding, describe_heading
from game.features.review.findings import DropOutcome, Finding
from game.rules.daily import get_daily_config
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DAILY_LAYOUTS, LATEST_RULES
from game.simulation.snapshot import create_initial_snapshot
from game.ui.activities.raw_input import GamepadButton
from tests.support.app_driver import DEFAULT_VIEW, AppDriver, create_link
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game, get_link, is_visible
from tests.support.review_factory import create_reviewable_recording, record_random_game


def open_review(rules=CLASSIC, store=None):
    """Return a tab whose analysis and first animation have finished."""
    link = create_link(create_reviewable_recording(rules)) + "&review"
    return AppDriver(store, link).finish_tasks().run_until_idle()


def finish_own_game(drop_count=14):
    return finish_game(AppDriver(url="?seed=1").drop_fruit(drop_count))


def get_displayed_finding(tab):
    return tab.session.activity.finding


def get_bowl_scores(tab):
    state = tab.get_state()
    return state["score"], state["opponent"]["score"]


def get_last_announcement(tab):
    return render_text(tab.get_commands("announceText")[-1][0])


def attempt_drop(tab, x):
    tab.game.request_aim(x)
    return tab.press_button("Drop").run_until_idle().fire_timers()


def press_gamepad_button(tab, button):
    return tab.send_message("gamepad", 0, 0, [button], 0).send_message("gamepad", 0, 0, [], 0)


EXITS = {
    "button": lambda tab: tab.press_button("Leave the review"),
    "escape": lambda tab: tab.press_key("Escape"),
    "back": AppDriver.press_back,
    "gamepad": lambda tab: press_gamepad_button(tab, GamepadButton.B),
}


@pytest.mark.parametrize("exit_name", EXITS)
def test_leaving_during_the_analysis_restores_the_end_card_and_stops_the_frames(exit_name):
    tab = finish_own_game()
    tab.send_action("decline-offer")
    card = tab.url, tab.get_text("result"), tab.button_names, tab.get_state()
    link = get_link(tab)
    tab.press_button("Review").run_ticks(3)
    assert (tab.url, tab.get_state()["review"]["done"]) == (f"{link}&review", False)
    assert is_visible(tab, "review-progress")
    EXITS[exit_name](tab).run_ticks(60)
    assert (tab.url, tab.get_text("result"), tab.button_names, tab.get_state()) == card
    assert tab.get_state()["review"] is None
    assert not tab.is_frame_requested


def test_a_reload_returns_to_the_review_and_back_then_opens_the_replay():
    tab = finish_own_game().press_button("Review").finish_tasks()
    reloaded = tab.reload_page().finish_tasks()
    assert reloaded.get_state()["review"] == tab.get_state()["review"]
    assert reloaded.press_back().url == tab.url.removesuffix("&review")
    assert "Review" in reloaded.button_names


def test_a_review_opened_from_a_replay_returns_to_its_position_and_then_to_the_end_card():
    tab = finish_own_game(30).press_button("Watch").send_action("seek", 5).finish_tasks()
    tab.press_button("Review").finish_tasks().press_button("Try it")
    assert tab.dom.history_depth == 3
    tab.press_back().press_back()
    assert (tab.screen, tab.get_state()["drops"], tab.get_state()["review"]) == ("replay", 5, None)
    assert tab.press_back().screen == "over"


def test_reopening_a_review_does_not_analyse_again():
    tab = open_review().press_back().press_button("Review")
    assert tab.get_state()["review"]["done"]
    assert "Try it" in tab.run_ticks(3).button_names


def test_a_duel_has_no_review():
    tab = finish_game(AppDriver(url="?friend").drop_fruit())
    assert "Review" not in tab.button_names
    tab.follow_link(get_link(tab) + "&review")
    assert (tab.screen, tab.get_state()["review"]) == ("replay", None)
    assert "Review" not in tab.button_names


def test_a_daily_has_no_review_until_its_date_has_passed():
    day = date(2027, 1, 4)
    link = create_link(record_random_game(get_daily_config(day), 3)) + "&review"
    tab = AppDriver(url=link, current_date=day).send_action("answer", "other")
    assert tab.screen == "replay"
    assert "Review" not in tab.button_names
    assert tab.send_action("review").get_state()["review"] is None
    assert AppDriver(url=link, current_date=date(2027, 1, 5)).get_state()["review"]


def test_the_first_missed_chance_is_displayed_without_a_press():
    tab = AppDriver(url=create_link(create_reviewable_recording()) + "&review")
    assert "Try it" not in tab.button_names
    while not tab.get_state()["review"]["missed"]:
        tab.run_ticks(1)
    drop_index = tab.get_state()["review"]["missed"][0]["drop"]
    assert f"Missed chance at drop {drop_index + 1}" in tab.run_ticks(3).button_names
    assert tab.get_text("review-sentence") in get_last_announcement(tab)


@pytest.mark.parametrize(
    "rules",
    [*(LATEST_RULES[mode] for mode in ("classic", "arcade", "timed", "planet")), DAILY_LAYOUTS[0]],
    ids=lambda rules: rules.mode,
)
def test_both_animations_end_with_the_labelled_points_and_the_suggested_aim_succeeds(rules):
    tab = open_review(rules)
    finding = get_displayed_finding(tab)
    expected_points = finding.played.points, finding.suggested.points
    assert get_bowl_scores(tab) == tuple(finding.position.score + points for points in expected_points)
    assert tab.get_text("review-labels") == "Played +{} Possible +{}".format(*expected_points)
    assert not tab.is_frame_requested
    attempt_drop(tab.press_button("Try it"), finding.suggested.x)
    assert tab.get_text("attempt-headline") == "You found it!"
    assert tab.game.score == finding.position.score + finding.suggested.points


def test_watch_again_restarts_both_animations():
    tab = open_review()
    final_scores = get_bowl_scores(tab)
    tab.press_button("Watch again").run_ticks(3)
    assert get_bowl_scores(tab) == (get_displayed_finding(tab).position.score,) * 2
    assert get_bowl_scores(tab.run_until_idle()) == final_scores


def test_reduced_motion_displays_the_outcomes_and_animates_only_on_request():
    tab = AppDriver(url=create_link(create_reviewable_recording()))
    tab.send_message("view", DEFAULT_VIEW | {"reducedMotion": True}).press_button("Review").finish_tasks()
    finding = get_displayed_finding(tab)
    assert not tab.session.activity.match.is_running
    assert get_bowl_scores(tab)[1] == finding.position.score + finding.suggested.points
    assert tab.press_key(" ").run_ticks(3).session.activity.match.is_running


def test_pins_buttons_arrows_and_bumpers_select_the_findings_in_the_games_order():
    tab = open_review()
    findings = tab.session.activity.review.list_findings()
    pin_names = [name for name in tab.button_names if name.startswith(("Missed chance", "Best drop"))]
    assert len(pin_names) == len(tab.get_state()["review"]["missed"]) + 1
    assert [get_displayed_finding(tab.press_button(name)) for name in pin_names] == findings
    assert get_displayed_finding(tab.press_button("Next moment")) == findings[0]
    assert get_displayed_finding(tab.press_key("ArrowRight")) == findings[1]
    assert get_displayed_finding(press_gamepad_button(tab, GamepadButton.LEFT_BUMPER)) == findings[0]
    assert get_displayed_finding(tab.press_button("Previous moment")) == findings[-1]


def test_the_best_drop_is_displayed_beside_its_position_and_its_attempt_starts_at_another_aim():
    tab = open_review()
    tab.press_button(next(name for name in tab.button_names if name.startswith("Best drop"))).run_until_idle()
    best_drop = get_displayed_finding(tab)
    score, points = best_drop.position.score, best_drop.played.points
    assert get_bowl_scores(tab) == (score, score + points)
    assert tab.get_text("review-labels") == f"Before Played +{points}"
    assert abs(tab.press_button("Try it").game.aim_x - best_drop.played.x) > CLASSIC.width / 4


def test_a_game_of_one_drop_is_reported_as_too_short():
    tab = finish_own_game(1).press_button("Review").finish_tasks()
    assert tab.get_state()["review"] == {"done": True, "missed": []}
    assert "too short" in tab.get_text("review-placeholder")
    assert "Try it" not in tab.press_key("t").press_key(" ").press_key("ArrowLeft").button_names


def test_a_game_with_no_missed_chance_says_so_and_displays_its_best_drop():
    recordings = (record_random_game(GameConfig(CLASSIC, seed), SHORT_GAME_DROP_COUNT) for seed in range(10))
    tabs = (AppDriver(url=create_link(recording) + "&review").finish_tasks() for recording in recordings)
    tab = next(tab for tab in tabs if not tab.get_state()["review"]["missed"] and get_displayed_finding(tab))
    assert tab.get_text("review-status") == "No missed chance found!"
    assert tab.get_text("review-finding-title").startswith("Best drop")
    assert "Next moment" not in tab.button_names


def test_a_link_with_a_false_score_has_the_same_review_and_chart():
    recording = create_reviewable_recording()
    tab, expected = AppDriver(url=create_link(recording._replace(score=10**6)) + "&review"), open_review()
    assert tab.finish_tasks().get_state()["review"] == expected.get_state()["review"]
    assert tab.dom["review-score"].attributes["d"] == expected.dom["review-score"].attributes["d"]


def test_an_attempt_starts_at_the_played_aim_and_can_be_repeated_without_storing_anything():
    store = AppDriver(url="?practice").drop_fruit(2).run_until_idle().hide_tab().store
    tab = open_review(store=store)
    finding, stored_texts = get_displayed_finding(tab), dict(store.texts)
    state = tab.press_button("Try it").run_until_idle().get_state()
    assert (state["screen"], state["practice"], state["opponent"]) == ("playing", True, None)
    assert (state["drops"], state["tick"]) == (finding.drop_index, finding.position.tick)
    assert state["aimX"] == tab.game.geometry.constrain_aim(finding.held_tier, finding.played.x)
    attempt_drop(tab, finding.played.x)
    assert tab.get_text("attempt-headline") == "Not this time"
    assert "Not this time" in get_last_announcement(tab)
    attempt_drop(tab.press_button("Try again"), finding.suggested.x).press_button("Back to review")
    assert get_displayed_finding(tab) is finding
    assert tab.get_state()["review"]["done"]
    assert tab.hide_tab().store.texts == stored_texts


def test_an_attempt_makes_only_one_drop():
    tab = open_review().press_button("Try it")
    drop_count = tab.game.drop_count
    for _ in range(4):
        tab.send_action("drop").run_ticks(31)
    assert tab.game.drop_count == drop_count + 1


def test_an_attempt_drops_the_fruit_that_a_swap_has_taken():
    tab = open_review(LATEST_RULES["arcade"]).press_button("Try it")
    held_tier = tab.game.current_tier
    tab.press_button("Swap", "Drop")
    assert tab.game.pocket_tier == held_tier


@pytest.mark.parametrize(
    ("mode", "x", "merged_tiers", "is_overflow", "expected"),
    [
        ("classic", 50, (5,), False, "A drop further left makes a pear and scores 40 more."),
        ("classic", 300, (4, 5), False, "A drop further right gives 2 merges, up to a pear, and"),
        ("classic", 300, (10,), False, "A drop further right merges two watermelons and"),
        ("classic", 300, (5,), True, "A drop further right avoids the overflow and scores 40 more."),
        ("planet", 150, (5,), False, "A drop further clockwise"),
        ("planet", -50, (5,), False, "A drop further anticlockwise"),
    ],
)
def test_the_sentence_states_the_direction_the_merges_and_the_gain(
    mode, x, merged_tiers, is_overflow, expected
):
    rules = LATEST_RULES[mode]
    played = DropOutcome(100, 3, (1,), 1, is_overflow, 60)
    suggested = DropOutcome(x % rules.width, 43, merged_tiers, 1, False, 60)
    finding = Finding(0, create_initial_snapshot(GameConfig(rules, 1)), 0, played, suggested)
    assert render_text(describe_finding(finding)).startswith(expected)


@pytest.mark.parametrize("fractions", [[0] * 6, [1] * 6, [0.1, 0.5, 0.51, 0.52, 0.99]])
def test_close_pins_are_spread_within_the_chart(fractions):
    pins = spread_pins(fractions)
    assert pins[0] >= 0
    assert pins[-1] <= 1 + 1e-9
    assert all(right - left >= PIN_SPACING - 1e-9 for left, right in pairwise(pins))


def test_distant_pins_stay_above_their_drops():
    assert spread_pins([0.1, 0.5, 0.9]) == pytest.approx([0.1, 0.5, 0.9])


def test_the_best_drop_so_far_is_displayed_until_the_replay_ends_if_nothing_else_is_found(monkeypatch):
    recording = record_random_game(GameConfig(CLASSIC, 1), 40)
    monkeypatch.setattr(analysis_module, "_PROVISIONAL_FINDING_WORK", 140_000)
    monkeypatch.setattr(analysis_module, "_EAGER_BUDGET_FRACTION", 0)
    tab, titles = AppDriver(url=create_link(recording) + "&review"), []
    tasks = tab.session.activity.tasks
    while tasks.is_busy:
        tasks.run_slices(lambda: True)
        if finding := get_displayed_finding(tab):
            titles.append(render_text(describe_heading(finding)).partition(":")[0])
    assert list(dict.fromkeys(titles)) == ["Best drop so far", "Best drop"]
    assert get_displayed_finding(tab) in tab.session.activity.review.list_findings()


def test_the_analysis_is_freed_when_another_game_starts():
    tab = finish_own_game().press_button("Review").finish_tasks()
    analysis_reference = weakref.ref(tab.session.activity.review.analysis)
    tab.press_button("Leave the review", "Play again")
    gc.collect()
    assert analysis_reference() is None
