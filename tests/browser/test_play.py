"""Core play by mouse, touch, keyboard and buttons: dropping, ignored input, pausing and game over."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium_driver import DESKTOP, PHONE, create_overflowing_pile, create_touching_pair

COUNT_SCHEDULED_CALLBACKS_SCRIPT = """
    window.scheduleCount = 0;
    for (const name of ["requestAnimationFrame", "setInterval"]) {
        const nativeFunction = window[name];
        window[name] = (...args) => (scheduleCount++, nativeFunction(...args));
    }
"""


def count_fruit_at_rest(driver):
    """Run until idle and return the fruit count, which is the drop count when merging is disabled."""
    return len(driver.run_until_idle()["fruit"])


def open_without_merging(driver):
    driver.open_page("?test")
    driver.stage_fruit([], merging=False)
    return driver


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_full_game_shows_hint_restarts_and_keeps_best_score_after_reload(create_driver, device):
    driver = create_driver(device)
    page, is_touch = driver.page, device is PHONE
    initial_state = driver.open_page("?test&seed=1")
    assert (initial_state["screen"], initial_state["score"], initial_state["fruit"]) == ("playing", 0, [])
    expect(page.locator("#hint")).to_contain_text("Drag to aim" if is_touch else "Point to aim")
    while not driver.wait_until("s.held !== null")["score"]:
        driver.drag_to(driver.get_page_point(220)) if is_touch else driver.drop_fruit(220)
        driver.wait_until("s.fruit.length")
    best_score = driver.run_until_idle()["score"]
    expect(page.locator("#hint")).to_be_empty()
    expect(page.locator("#best")).to_have_text(str(best_score))

    final_state = driver.lose_game()
    expect(page.locator("#result-title")).to_have_text(f"Game over: {best_score}")
    expect(page.locator("#verdict")).to_have_text("Your first try at this fruit order")
    assert len(final_state["fruit"]) == len(create_overflowing_pile())
    driver.get_button("Play again").tap() if is_touch else driver.press_buttons("Play again")
    restarted_state = driver.wait_until("s.screen === 'playing'")
    assert (restarted_state["score"], restarted_state["best"]) == (0, best_score)
    assert driver.reload_page()["best"] == best_score
    expect(page.locator("#hint")).to_be_empty()


def test_merge_scores_points_and_result_shows_distance_from_best(create_driver):
    driver = create_driver(stored_records={"best:classic": '{"version":1,"score":100}'})
    driver.open_page("?test")
    driver.stage_fruit(create_touching_pair(3, radius=29))
    merged = driver.wait_until("s.score")
    assert (merged["score"], [fruit["tier"] for fruit in merged["fruit"]]) == (10, [4])
    expect(driver.page.locator("#score")).to_have_text("10")
    expect(driver.page.locator("#tier-chart [aria-current] > *")).to_have_accessible_name("lemon")
    driver.lose_game()
    expect(driver.page.locator("#verdict")).to_have_text("90 short of best")
    driver.page.keyboard.press("Enter")
    assert driver.wait_until("s.screen === 'playing'")["fruit"] == []


def test_mouse_aims_within_walls_and_only_unmodified_left_click_drops(desktop):
    mouse, keyboard = open_without_merging(desktop).page.mouse, desktop.page.keyboard
    mouse.move(*desktop.get_page_point(-10))
    assert 16 <= desktop.wait_until("s.aimX < 100")["aimX"] <= 35
    point = desktop.get_page_point(300)
    mouse.click(*point, button="right")
    mouse.click(*point, button="middle")
    keyboard.down("Control")
    mouse.click(*point)
    keyboard.up("Control")
    mouse.move(640, 2)
    mouse.down()
    mouse.move(*point)
    mouse.up()
    assert count_fruit_at_rest(desktop) == 0
    assert desktop.page.evaluate("getSelection().toString()") == ""
    before = desktop.get_state()
    desktop.double_click(*point)
    after = desktop.run_until_idle()
    assert [(fruit["tier"], fruit["x"]) for fruit in after["fruit"]] == [
        (before["held"], pytest.approx(300, abs=3))
    ]
    assert after["held"] == before["next"]


def test_pointerdown_without_pointerup_does_not_drop_on_next_button_click(desktop):
    open_without_merging(desktop).page.dispatch_event(
        "#board", "pointerdown", {"pointerId": 1, "pointerType": "mouse"}
    )
    desktop.press_buttons("Left")
    assert count_fruit_at_rest(desktop) == 0


def test_drag_drops_once_and_tap_cancel_or_second_finger_does_not(phone):
    left_point, right_point = open_without_merging(phone).get_page_point(100), phone.get_page_point(340)
    phone.tap_at(left_point)
    phone.wait_for_notification("Drag, then lift")
    assert phone.get_state()["aimX"] == pytest.approx(100, abs=2)
    phone.send_touch("Start", left_point)
    phone.send_touch("Move", right_point)
    phone.send_touch("Cancel")
    assert count_fruit_at_rest(phone) == 0

    phone.send_touch("Start", right_point)
    phone.send_touch("Move", left_point)
    phone.send_touch("Start", left_point, right_point)
    phone.send_touch("Move", left_point, (right_point[0], right_point[1] + 15))
    phone.cdp.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [{"x": 0, "y": 0, "id": 1}]}
    )
    assert count_fruit_at_rest(phone) == 0
    phone.send_touch("End")
    assert [fruit["x"] for fruit in phone.run_until_idle()["fruit"]] == [pytest.approx(100, abs=3)]


def test_drag_and_pinch_on_board_do_not_scroll_zoom_or_select(phone):
    x, y = open_without_merging(phone).get_page_point(220)
    phone.send_touch("Start", (x, y))
    for step in range(1, 8):
        phone.send_touch("Move", (x, y - 30 * step))
    phone.send_touch("End")
    phone.send_touch("Start", (x - 10, y), (x + 10, y))
    for step in range(1, 8):
        phone.send_touch("Move", (x - 20 * step, y), (x + 20 * step, y))
    phone.send_touch("End")
    assert count_fruit_at_rest(phone) >= 1
    viewport_script = (
        "[scrollX, scrollY, visualViewport.scale, visualViewport.offsetTop, getSelection().toString()]"
    )
    assert phone.page.evaluate(viewport_script) == [0, 0, 1, 0, ""]


def test_arrows_step_by_12_and_repeat_but_held_space_drops_once(desktop):
    keyboard = open_without_merging(desktop).page.keyboard
    # Both events are in one task, because on a slow machine a real press would trigger key repeat.
    desktop.page.evaluate(
        """() => {
            for (const type of ["keydown", "keyup"])
                dispatchEvent(new KeyboardEvent(type, {key: "ArrowRight"}));
        }"""
    )
    assert desktop.get_state()["aimX"] == 232
    keyboard.down("ArrowLeft")
    desktop.wait_until("s.aimX <= 35")
    keyboard.up("ArrowLeft")
    desktop.get_button("Right").hover()
    desktop.page.mouse.down()
    desktop.wait_until("s.aimX >= 405")
    desktop.page.mouse.up()

    for _ in range(3):
        keyboard.down("Space")
        assert count_fruit_at_rest(desktop) == 1
    keyboard.up("Space")
    keyboard.press("ArrowDown")
    assert count_fruit_at_rest(desktop) == 2


def test_space_drops_after_button_click_but_activates_button_focused_by_tab(desktop):
    keyboard = open_without_merging(desktop).page.keyboard
    desktop.press_buttons("Left", "Pause", "Resume")
    keyboard.press("Space")
    assert count_fruit_at_rest(desktop) == 1
    aim_x = desktop.get_state()["aimX"]
    assert aim_x < 220
    while desktop.get_focused_name() != "Right":
        keyboard.press("Tab")
    keyboard.press("Space")
    keyboard.press("Enter")
    assert (desktop.get_state()["aimX"], count_fruit_at_rest(desktop)) == (aim_x + 24, 1)
    keyboard.press("Shift+Tab")
    keyboard.press("Space")
    assert count_fruit_at_rest(desktop) == 2


def test_second_click_of_double_click_is_ignored_by_newly_exposed_element(create_driver):
    driver = open_without_merging(create_driver(viewport={"width": 390, "height": 844}))
    driver.press_buttons("Pause")
    driver.get_button("Resume").click(trial=True)
    resume_rect = driver.get_button("Resume").bounding_box()
    driver.double_click(resume_rect["x"] + 50, resume_rect["y"] + 20)
    assert (driver.get_state()["screen"], count_fruit_at_rest(driver)) == ("playing", 0)

    driver.press_buttons("Drop", "Pause")
    new_game_rect = driver.get_button("New game").bounding_box()
    driver.press_buttons("New game")
    assert driver.get_focused_name() == "Keep playing"
    driver.get_button("Start the new game").click(trial=True)
    start_rect = driver.get_button("Start the new game").bounding_box()
    driver.page.mouse.move(new_game_rect["x"] + 50, start_rect["y"] + 20)
    driver.page.mouse.down(click_count=2)
    driver.page.mouse.up(click_count=2)
    assert driver.get_open_dialog() == "ask"
    driver.press_buttons("Keep playing", "Resume")

    driver.lose_game()
    play_again_rect = driver.get_button("Play again").bounding_box()
    driver.double_click(play_again_rect["x"] + play_again_rect["width"] - 20, play_again_rect["y"] + 20)
    assert (driver.get_state()["screen"], count_fruit_at_rest(driver)) == ("playing", 0)


def test_pause_button_p_escape_and_hidden_tab_each_pause_until_resumed(desktop):
    keyboard = open_without_merging(desktop).page.keyboard
    pause_and_resume_actions = [
        (lambda: desktop.press_buttons("Pause"), lambda: desktop.press_buttons("Resume")),
        (lambda: keyboard.press("p"), lambda: keyboard.press("P")),
        (lambda: keyboard.press("Escape"), lambda: keyboard.press("Escape")),
        (desktop.hide_tab, lambda: keyboard.press("Space")),
    ]
    for pause, resume in pause_and_resume_actions:
        pause()
        desktop.stage_fruit([{"tier": 0, "x": 220, "y": 500, "vy": 900}])  # after pausing, or it could land
        paused = desktop.get_state()
        keyboard.press("ArrowDown")
        keyboard.press("ArrowLeft")
        desktop.page.mouse.click(*desktop.get_page_point(10))
        desktop.wait_for_frames(5)
        assert (paused["screen"], desktop.get_state()) == ("paused", paused)
        resume()
        assert len(desktop.wait_until(f"s.screen === 'playing' && s.tick > {paused['tick']}")["fruit"]) == 1


def test_click_outside_menu_closes_it_without_dropping(desktop):
    open_without_merging(desktop).press_buttons("Menu")
    desktop.page.click("#menu", position={"x": 5, "y": 80})
    assert desktop.get_open_dialog() == "menu"
    desktop.page.mouse.click(*desktop.get_page_point(0))
    assert (desktop.get_open_dialog(), count_fruit_at_rest(desktop)) == (None, 0)


def test_idle_page_schedules_no_frames_or_animations(create_driver):
    driver = create_driver(init_script=COUNT_SCHEDULED_CALLBACKS_SCRIPT)
    driver.open_page("?test")
    driver.stage_fruit(create_touching_pair())
    driver.drop_fruit(60)
    driver.run_until_idle()
    driver.page.wait_for_function(
        """() => {
            const isIdle = window.previousCount === scheduleCount && !document.getAnimations().length;
            window.previousCount = scheduleCount;
            window.idlePollCount = isIdle ? idlePollCount + 1 : 0;
            return idlePollCount > 20;
        }""",
        polling=30,
    )
    before = driver.page.evaluate("scheduleCount")
    driver.drop_fruit(300)
    driver.wait_until(f"scheduleCount > {before} + 5")


def test_mouse_move_is_drawn_in_next_frame(desktop):
    desktop.open_page()
    desktop.wait_for_frames(120)  # until the atlas is complete and the loop is idle
    desktop.page.evaluate(
        """() => {
            const gl = canvas.getContext("webgl");
            const draw = gl.drawArrays;
            let wasDrawn = false;
            gl.drawArrays = (...args) => { wasDrawn = true; draw.apply(gl, args); };
            window.wasDrawnInNextFrame = new Promise((resolve) => addEventListener("pointermove", () => {
                wasDrawn = false;
                requestAnimationFrame(() => resolve(wasDrawn));
            }));
        }"""
    )
    desktop.page.mouse.move(*desktop.get_page_point(100))
    assert desktop.page.evaluate("wasDrawnInNextFrame")
    assert round(desktop.get_state()["aimX"]) == 100
