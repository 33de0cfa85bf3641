"""Arcade and Duel with each input device in three browsers, and their announcements in each language."""

import json

import pytest

from game.rules.registry import SELECTABLE_MODES
from game.storage.record_types import LANGUAGES, Settings
from tests.browser.test_multi_touch import tap_with_second_finger
from tests.support.browser_driver import convert_to_page_point
from tests.support.browser_recordings import FAST_FORWARD_SCRIPT, WINDOW_SIZE, get_final_state
from tests.support.chromium_driver import PHONE, PROJECT_ROOT
from tests.support.cross_browser_drivers import open_playwright_context

# Only Chromium's driver supports touch, and none supports a gamepad, so scripts synthesise both.
TOUCH_DRAG_SCRIPT = """[["down", -40], ["move", 0], ["up", 0]].forEach(([phase, offsetY]) =>
    board.dispatchEvent(new PointerEvent("pointer" + phase, {
        bubbles: true, pointerId: 7, pointerType: "touch", clientX: %d, clientY: %d + offsetY,
    })))"""
PRESS_GAMEPAD_BUTTON_SCRIPT = """(async () => {
    const pad = {axes: [0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
    let pollCount = 0;
    navigator.getGamepads = () => (pollCount++, [pad]);
    dispatchEvent(new Event("gamepadconnected"));
    for (const pressed of [false, true, false]) {
        pad.buttons[%d].pressed = pressed;
        const previousCount = pollCount;
        while (pollCount === previousCount) await new Promise((resolve) => setTimeout(resolve));
    }
    navigator.getGamepads = () => [];
})()"""
GAMEPAD_A, GAMEPAD_X = 0, 2


def drop_by_each_input(driver, drops_per_round):
    """Drop once each by mouse, touch, key and gamepad. Yield before each, on the human's turn."""

    def get_page_point(x):
        return convert_to_page_point(driver.get_bounding_rect("#board"), driver.get_state()["bowl"], x, 150)

    drop_actions = (
        lambda: driver.click_at(*get_page_point(60)),
        lambda: driver.evaluate(TOUCH_DRAG_SCRIPT % get_page_point(200)),
        lambda: driver.press_key(" "),
        lambda: driver.evaluate(PRESS_GAMEPAD_BUTTON_SCRIPT % GAMEPAD_A),
    )
    driver.evaluate(FAST_FORWARD_SCRIPT)
    for round_number, drop_fruit in enumerate(drop_actions, start=1):
        yield
        drop_fruit()
        driver.wait_until(
            f"fastForward(40, 4), s.drops === {round_number * drops_per_round} && s.held !== null && !s.turn"
        )


def assert_reload_restores_game(driver):
    driver.press_key("p")
    before, after = driver.wait_until("s.screen === 'paused'"), driver.reload_page()
    field_names = ("drops", "held", "queue", "pocket", "turn", "scores")
    assert [after.get(name) for name in field_names] == [before.get(name) for name in field_names]
    assert get_final_state(after) == get_final_state(before)


def play_arcade_and_duel(driver, site_url):
    driver.open_page(f"{site_url}?mode=arcade")
    swap_actions = (
        lambda: driver.click_element("#swap"),
        lambda: driver.press_key("s"),
        lambda: driver.evaluate(PRESS_GAMEPAD_BUTTON_SCRIPT % GAMEPAD_X),
        lambda: driver.click_element("#swap"),
    )
    for _, swap_fruit in zip(drop_by_each_input(driver, 1), swap_actions, strict=True):
        held_tier = driver.get_state()["held"]
        swap_fruit()
        driver.wait_until(f"fastForward(2, 4), s.pocket === {held_tier} && swap.ariaDisabled === 'true'")
    assert_reload_restores_game(driver)
    driver.open_page(f"{site_url}?mode=duel")
    list(drop_by_each_input(driver, 2))
    assert_reload_restores_game(driver)
    assert driver.get_errors() == []
    driver.evaluate("localStorage.clear()")  # so that later tests in this browser do not resume the duel


def test_arcade_and_duel_accept_every_input_and_resume_in_chromium(browser, site_url):
    with open_playwright_context(browser, **WINDOW_SIZE) as driver:
        play_arcade_and_duel(driver, site_url)


def test_arcade_and_duel_accept_every_input_and_resume_in_other_browsers(other_browser, site_url):
    play_arcade_and_duel(other_browser, site_url)


def test_second_finger_swaps_while_first_is_aiming(phone):
    held_tier = phone.open_page("?mode=arcade")["held"]
    x, y = phone.get_page_point(100)
    phone.send_touch("Start", (x, y - 40))
    phone.send_touch("Move", (x, y))
    tap_with_second_finger(phone, (x, y), "Swap")
    phone.send_touch("End")
    state = phone.run_until_idle()
    assert (state["pocket"], state["drops"]) == (held_tier, 1)


@pytest.mark.parametrize("language", [name for name in LANGUAGES if name != "auto"])
def test_live_region_announces_queue_pocket_and_turn(create_driver, language):
    strings = json.loads((PROJECT_ROOT / "web" / "page" / "strings" / f"{language}.json").read_bytes())
    fruit_names = [strings[f"fruit.{fruit}"] for fruit in SELECTABLE_MODES["arcade"].fruit_names]
    driver = create_driver(PHONE, stored_records={"settings": Settings(language=language)})
    driver.open_page("?mode=arcade")
    driver.click_action("swap")
    state = driver.get_state()
    queue_text = " · ".join(fruit_names[tier] for tier in state["queue"])
    holding_text = strings["say.holding"].format(held=fruit_names[state["held"]], next=queue_text)
    expected_announcement = strings["say.pocket"].format(
        holding=holding_text, pocket=fruit_names[state["pocket"]]
    )
    assert driver.page.text_content("#announcement") == expected_announcement

    for action in ("open:menu", "open:duel", "duel:0"):
        driver.click_action(action)
    for player_number in (1, 2):
        assert strings["duel.players_turn"].format(player=player_number) in driver.page.text_content(
            "#announcement"
        )
        driver.click_action("drop")
        driver.run_until_idle()
