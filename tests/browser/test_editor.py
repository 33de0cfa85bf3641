"""Making, solving and sharing a level by real touch events."""

from playwright.sync_api import expect

from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS


def convert_to_page_point(driver, x, y):
    box = driver.page.locator("#board").bounding_box()
    scale = box["width"] / (driver.get_state()["bowl"]["width"] + 2 * WALL_THICKNESS)
    return box["x"] + (x + WALL_THICKNESS) * scale, box["y"] + box["height"] - (y + BASE_HEIGHT) * scale


def drag_finger(driver, *bowl_points):
    points = [convert_to_page_point(driver, *point) for point in bowl_points]
    for phase, point in zip(("Start", *["Move"] * len(points)), points, strict=False):
        driver.send_touch(phase, point)
        driver.wait_for_frames()
    driver.send_touch("End")
    return driver.run_until_idle()


def test_a_level_is_made_solved_and_shared_by_touch(phone):
    page = phone.page
    phone.open_page("?editor")
    drag_finger(phone, (150, 150), (300, 150))
    page.tap("#editor-tool-plank")
    drag_finger(phone, (90, 260))
    [plank] = drag_finger(phone, (176, 260), (171, 230))["editor"]["obstacles"]
    assert (plank["size"], plank["angle_degrees"]) == (60, -20)

    page.tap("#editor-summary")
    page.tap("#sequence-fruit-0")
    page.tap("#sequence-fruit-0")
    page.tap("#level-title")
    page.keyboard.type("<b>Zest</b>")
    page.tap("#level-settings .close")
    assert phone.reload_page()["editor"] == {"obstacles": [plank], "solution": []}

    page.tap("#editor-test")
    expect(page.locator("#puzzle-title")).to_have_text("<b>Zest</b>")
    assert drag_finger(phone, (250, 200), (300, 200))["puzzle"]["stars"] == 3
    page.tap("#puzzle-exit")
    assert len(phone.get_state()["editor"]["solution"]) == 1
    page.tap("#editor-share")
    expect(page.locator("#share-message")).to_contain_text("<b>Zest</b>")
