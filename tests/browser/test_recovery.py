"""Failure recovery: WebGL context loss, missing WebGL, unsupported browsers and Python crashes."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from game.rules.game_config import GameConfig
from game.rules.parameters import InitialFruit
from game.rules.registry import CLASSIC
from game.simulation.moves import Move, MoveType
from game.simulation.snapshot import create_initial_snapshot
from tests.support.chromium_driver import WALL_THICKNESS
from tests.support.game_factory import create_save

PIXEL_RATIO = 1
WATERMELON = {"tier": 10, "x": 120, "y": 112}
LOSE_CONTEXT_SCRIPT = """
    window.lostCanvas = canvas;
    window.contextExtension = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
    contextExtension.loseContext()
"""
DISABLE_WEBGL_SCRIPT = """{
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (type, ...args) {
        return type.includes("webgl") ? null : getContext.call(this, type, ...args);
    };
}"""
CRASH_SCRIPT = """() => {
    const button = document.querySelector("[data-action=drop]");
    button.dataset.action = "no such action";
    button.click();
}"""
# A JavaScript exception unwinds through Python without being caught, like a WebAssembly trap.
TRAP_ON_LARGE_PILE_SCRIPT = """
    const draw = WebGLRenderingContext.prototype.drawArrays;
    WebGLRenderingContext.prototype.drawArrays = function (mode, first, count) {
        if (count >= 6 * 100 && !window.isTrapDisabled) throw new WebAssembly.RuntimeError("unreachable");
        draw.call(this, mode, first, count);
    };
"""
_CHERRIES = tuple(InitialFruit(0, 20 + 40 * (index % 10), 20 + 40 * (index // 10)) for index in range(110))
LARGE_PILE_SAVE = create_save(
    create_initial_snapshot(GameConfig(CLASSIC._replace(initial_fruit=_CHERRIES), 1))._replace(
        moves=(Move(0, MoveType.DROP, 99),), tick=99
    ),
    "a",
)


def measure_green_fraction(driver, x):
    """Return the fraction of green pixels in the area that a watermelon on the floor at `x` covers."""
    box = driver.page.locator("#canvas").bounding_box()
    scale = box["width"] / (440 + 2 * WALL_THICKNESS)
    left, top = box["x"] + (x + WALL_THICKNESS - 70) * scale, box["y"] + box["height"] - 200 * scale
    screenshot = driver.page.screenshot(
        clip={"x": left, "y": top, "width": 140 * scale, "height": 140 * scale}
    )
    channel_bytes = Image.open(BytesIO(screenshot)).convert("RGB").tobytes()
    pixels = list(zip(channel_bytes[::3], channel_bytes[1::3], channel_bytes[2::3], strict=True))
    return sum(green > max(red, blue) + 20 for red, green, blue in pixels) / len(pixels)


def assert_watermelon_is_drawn(driver):
    driver.wait_until("canvas !== window.lostCanvas || canvas.getContext('webgl')?.isContextLost() === false")
    driver.wait_for_frames(3)
    assert measure_green_fraction(driver, WATERMELON["x"]) > 0.5
    assert measure_green_fraction(driver, 360) < 0.1


def assert_game_is_playable(driver):
    driver.drop_fruit(380)
    assert [round(fruit["x"], -1) for fruit in driver.run_until_idle()["fruit"]] == [120, 380]
    driver.resize_viewport(900, 600)
    driver.wait_for_frames(12)
    assert_watermelon_is_drawn(driver)


@pytest.mark.parametrize(
    "recovery_script",
    ["contextExtension.restoreContext()", "", DISABLE_WEBGL_SCRIPT],
    ids=["restored", "never restored", "webgl unavailable"],
)
def test_pile_is_redrawn_after_context_loss(desktop, recovery_script):
    desktop.open_page("?test")
    desktop.stage_fruit([WATERMELON])
    before = desktop.run_until_idle()
    desktop.page.evaluate(
        f"""() => new Promise((resolve) => {{
            canvas.addEventListener("webglcontextlost", () => setTimeout(() => {{
                {recovery_script};
                resolve();
            }}));
            {LOSE_CONTEXT_SCRIPT};
        }})"""
    )
    assert_watermelon_is_drawn(desktop)
    assert desktop.get_state() == before
    assert_game_is_playable(desktop)


def test_context_lost_during_loading_is_replaced(desktop):
    pending_routes = []
    desktop.page.route("**/*.wasm*", lambda route: pending_routes.append(route))
    desktop.page.goto(f"{desktop.site_url}?test")
    desktop.page.evaluate(LOSE_CONTEXT_SCRIPT)
    desktop.page.unroute_all()
    desktop.wait_until("s.screen === 'playing'")
    desktop.stage_fruit([WATERMELON])
    assert_watermelon_is_drawn(desktop)


def test_context_loss_while_fruit_moves_pauses_game(desktop):
    desktop.open_page("?test")
    desktop.page.evaluate(
        f"melonDrop.stage({{fruit: [{{tier: 0, x: 99, y: 500, vy: 1500}}]}}); {LOSE_CONTEXT_SCRIPT}"
    )
    assert len(desktop.wait_until("s.screen === 'paused'")["fruit"]) == 1


def test_software_renderer_is_used_without_webgl(create_driver):
    driver = create_driver(init_script=DISABLE_WEBGL_SCRIPT)
    driver.open_page("?test")
    driver.stage_fruit([WATERMELON])
    driver.run_until_idle()
    assert_watermelon_is_drawn(driver)
    assert driver.page.evaluate("canvas.width") <= 400
    assert_game_is_playable(driver)


@pytest.mark.parametrize("missing_api", ["WebAssembly", "WebAssembly.Tag", "DecompressionStream"])
def test_unsupported_browser_shows_error_and_downloads_no_assets(create_driver, missing_api):
    driver = create_driver(init_script=f"delete window.{missing_api}")
    assert driver.open_page()["screen"] == "error"
    expect(driver.page.get_by_role("alert")).to_contain_text("too old")
    expect(driver.get_button("Retry")).to_be_focused()
    assert [url for url in driver.request_urls if ".bin" in url] == []


def test_browser_without_module_scripts_shows_error(desktop):
    def disable_module_scripts(route):
        html = route.fetch().text().replace('<script type="module">', '<script type="unknown">')
        route.fulfill(body=html, content_type="text/html")

    desktop.page.route(desktop.site_url, disable_module_scripts)
    desktop.page.goto(desktop.site_url)
    expect(desktop.page.get_by_role("alert")).to_contain_text("too old")
    expect(desktop.get_button("Retry")).to_be_visible()


def crash_and_retry(driver):
    driver.page.evaluate(CRASH_SCRIPT)
    assert driver.get_state()["screen"] == "error"
    expect(driver.page.get_by_role("alert")).to_contain_text("Something went wrong")
    expect(driver.get_button("Retry")).to_be_focused()
    assert "KeyError" in "".join(driver.errors)
    driver.errors.clear()
    with driver.page.expect_navigation():
        driver.page.keyboard.press("Enter")
    return driver.wait_until("s.screen !== 'loading'")


def test_crash_after_reload_shows_error_and_retry_restores_game(desktop):
    desktop.open_page()
    desktop.drop_fruit(60)
    before = desktop.run_until_idle()
    desktop.reload_page()
    assert crash_and_retry(desktop) == before
    assert desktop.page.evaluate("sessionStorage.length") == 0


def test_save_that_crashes_twice_is_quarantined_and_can_be_restored(create_driver):
    driver = create_driver(
        init_script=TRAP_ON_LARGE_PILE_SCRIPT, stored_records={"game:classic": LARGE_PILE_SAVE}
    )
    driver.page.goto(driver.site_url)
    for _ in ("first crash", "crash on retry"):
        driver.wait_until("s.screen === 'error'")
        with driver.page.expect_navigation():
            driver.press_buttons("Retry")
    expect(driver.page.get_by_role("alertdialog")).to_contain_text("was set aside")
    driver.errors.clear()
    driver.page.evaluate("window.isTrapDisabled = true")
    driver.press_buttons("OK", "Menu", "Set aside", "Bring back Classic · 0")
    assert len(driver.get_state()["fruit"]) == len(LARGE_PILE_SAVE.snapshot.fruit)
