"""The page is rendered from state: it is never stale, and rendering changes no state."""

from random import Random

import pytest

from tests.support.app_driver import AppDriver, create_link
from tests.support.pointer_driver import PointerDriver

KEYS = (" ", "m", "p", "s", "Escape", "Enter", "ArrowLeft", "ArrowRight")
STEP_COUNT = 120


def apply_random_input(tab, rng):
    match rng.randrange(12):
        case 0 | 1 | 2 | 3 | 4 if buttons := tab.dom.get_buttons():
            tab.activate_control(buttons[rng.choice(sorted(buttons))])
        case 5 | 6:
            tab.press_key(rng.choice(KEYS))
        case 7:
            PointerDriver(tab).tap_at(rng.randrange(400)).tap_at(200)
        case 8:
            tab.send_message("gamepad", 0, 0, [rng.choice((0, 1, 2, 8, 9))]).send_message("gamepad", 0, 0, [])
        case 9:
            tab.fire_timers()
        case 10 if tab.screen == "playing" and not tab.game.is_computer_turn:
            tab.send_action("open", "menu").press_button("Close").drop_fruit(3)
        case 11 if tab.screen == "playing" and not tab.game.is_computer_turn:
            tab.lose_game()


def list_stale_commands(tab):
    """Render with no component skipped. A field's value is sent by every render, so it is compared."""
    tab.app.dom._props_by_component.clear()
    tab.app.render_page()
    return [
        command
        for command in tab.app.dom.drain_commands()
        if command[0] != "setFieldValue" or tab.dom[command[1]].value != command[2]
    ]


def capture_state(tab):
    return tab.get_state(), tab.session.dialogs.stack, tab.session.activity, dict(tab.store.texts)


@pytest.fixture(scope="module")
def replay_link():
    return create_link(AppDriver().play_to_end().session.activity.get_recording())


@pytest.mark.parametrize("url", ["", "?daily", "?mode=arcade", "?mode=duel", "?friend", "replay", "race"])
def test_after_any_input_another_render_changes_neither_the_page_nor_the_state(url, replay_link):
    tab, rng = AppDriver(url=replay_link if url in ("replay", "race") else url), Random(url)
    if url == "race":
        tab.press_button("Race")
    for step in range(STEP_COUNT):
        apply_random_input(tab, rng)
        if tab.screen == "replay" and not tab.session.activity.match.is_paused:
            tab.run_ticks(rng.randrange(60)).send_action("pause")
        state = capture_state(tab.finish_tasks().run_until_idle())
        assert list_stale_commands(tab) == [], f"step {step}"
        assert capture_state(tab) == state, f"step {step}"


def test_the_mute_key_updates_the_icon_and_the_volumes():
    tab = AppDriver().press_key("m")
    assert tab.dom["mute"].attributes["aria-pressed"] == "true"
    assert tab.get_commands("setVolumes")[-1] == [{"music": 0, "effects": 0}]


def test_aiming_does_not_render_the_page(monkeypatch):
    tab = AppDriver().run_until_idle()
    monkeypatch.setattr(tab.app, "render_page", None)
    pointer = PointerDriver(tab).drag_to(100)
    assert pointer.aim_x == 100
    assert tab.press_key("ArrowRight").run_until_idle().game.aim_x > 100


@pytest.mark.parametrize("message", [["no such message"], ["arrow", 1]])
def test_an_unknown_or_incomplete_message_is_an_error_that_names_it(message):
    with pytest.raises(ValueError, match=message[0]):
        AppDriver().send_message(*message)
