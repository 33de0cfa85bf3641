"""Native controls keep their behaviour, and the keys that they do not use reach the game."""

import pytest

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording


@pytest.fixture
def replay(desktop, finished_game):
    """A desktop driver that displays the replay of `finished_game`."""
    desktop.open_page("#" + format_link_fragment(create_recording(finished_game)))
    return desktop


def get_seek_bar_point(driver, fraction):
    box = driver.page.locator("#scrubber").bounding_box()
    return box["x"] + box["width"] * fraction, box["y"] + box["height"] / 2


def test_mouse_clicks_and_drags_the_seek_bar(replay, finished_game):
    def wait_for_drop_fraction():
        state = replay.wait_until("!document.querySelector('[data-seeking]')")
        return state["drops"] / finished_game.drop_count

    assert wait_for_drop_fraction() == 1
    point_beside_result = get_seek_bar_point(replay, 0.3)
    mouse = replay.page.mouse
    mouse.click(*point_beside_result)
    assert wait_for_drop_fraction() == pytest.approx(0.3, abs=0.04)
    assert get_seek_bar_point(replay, 0.3) == point_beside_result
    mouse.down()
    mouse.move(*get_seek_bar_point(replay, 0.15), steps=3)
    mouse.up()
    assert wait_for_drop_fraction() == pytest.approx(0.15, abs=0.04)


def is_muted(driver):
    return driver.page.get_attribute("#mute", "aria-pressed") == "true"


def test_space_p_and_m_reach_the_game_and_an_arrow_steps_once_on_the_focused_seek_bar(replay):
    keyboard = replay.page.keyboard
    replay.page.mouse.click(*get_seek_bar_point(replay, 0.1))
    drop_count = replay.wait_until("!document.querySelector('[data-seeking]')")["drops"]
    assert replay.page.evaluate("document.activeElement.id") == "scrubber"
    keyboard.press("ArrowRight")
    state = replay.wait_until("!document.querySelector('[data-seeking]')")
    assert state["drops"] == drop_count + 1
    keyboard.press("Space")
    replay.wait_until(f"s.tick > {state['tick']}")
    keyboard.press("p")
    paused_tick = replay.get_state()["tick"]
    keyboard.press("m")
    replay.wait_for_frames(5)
    assert (replay.get_state()["tick"], is_muted(replay)) == (paused_tick, True)


def test_m_mutes_from_a_slider_or_checkbox_but_is_type_ahead_in_a_select(desktop):
    desktop.open_page()
    desktop.press_buttons("Menu", "Settings")
    mute_states = []
    for name in ("music_volume", "tap_to_drop", "language"):
        desktop.page.focus(f"#setting-{name}")
        desktop.page.keyboard.press("m")
        mute_states.append(is_muted(desktop))
    assert mute_states == [True, False, False]
    desktop.page.focus("#setting-tap_to_drop")
    desktop.page.keyboard.press("Space")
    assert desktop.page.is_checked("#setting-tap_to_drop")


def test_text_entry_and_escape_that_ends_a_composition_do_not_reach_the_game(desktop):
    desktop.open_page()
    desktop.press_buttons("Menu", "Open a link")
    desktop.page.keyboard.type("m p")
    assert (desktop.page.input_value("#pasted"), is_muted(desktop)) == ("m p", False)
    desktop.cdp.send("Input.imeSetComposition", {"text": "す", "selectionStart": 1, "selectionEnd": 1})
    desktop.page.keyboard.press("Escape")
    assert desktop.get_open_dialog() == "paste"

    # Safari's order: `compositionend`, and then a keydown with `isComposing` false and `keyCode` 229.
    desktop.cdp.send("Input.insertText", {"text": "す"})
    key_fields = {"key": "Escape", "code": "Escape", "windowsVirtualKeyCode": 229}
    desktop.cdp.send("Input.dispatchKeyEvent", {"type": "rawKeyDown"} | key_fields)
    assert desktop.get_open_dialog() == "paste"
    desktop.page.keyboard.press("Escape")
    assert desktop.get_open_dialog() == "menu"
