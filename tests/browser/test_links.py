"""Challenge and replay links end to end: sharing, opening, and pasting into the single-file build."""

from urllib.parse import quote

from PIL import Image, ImageChops
from playwright.sync_api import expect

from game.replay.codec import encode_recording
from game.replay.recording import Recording
from game.rules.fruit_sequence import get_tier_at_index
from game.rules.game_config import GameConfig
from game.rules.registry import MARATHON
from tests.support.chromium_driver import PHONE, PROJECT_ROOT

PIXEL_RATIO = 1
SINGLE_FILE_URL = (PROJECT_ROOT / "dist/melon-drop.html").as_uri()
CLIPBOARD_PERMISSIONS = ["clipboard-read", "clipboard-write"]
DISABLE_WEB_SHARE_SCRIPT = "navigator.share = undefined;"
MOCK_WEB_SHARE_SCRIPT = """
    window.shareCalls = [];
    navigator.canShare = () => true;
    navigator.share = async ({text, url, files}) => {
        if (window.shareErrorName) throw new DOMException("", shareErrorName);
        shareCalls.push({text, url, type: files?.[0].type});
    };
"""
PRESS_SPACE_SCRIPT = "dispatchEvent(new KeyboardEvent('keydown', {key: ' '}))"


def finish_saved_game(driver):
    """Resume the stored `nearly_finished_save`, and return the final state."""
    driver.open_page()
    driver.press_buttons("Resume")
    return driver.skip_to_result_panel()


def test_reloaded_game_replays_identically_for_player_and_link_recipient(create_driver):
    small_device = {"viewport": {"width": 320, "height": 400}}
    driver = create_driver(small_device)
    driver.open_page("?mode=doubler&seed=3")
    driver.drop_fruit(200, 230)
    driver.reload_page()
    if driver.get_open_dialog():
        driver.press_buttons("Resume")
    driver.skip_frames_until(f"({PRESS_SPACE_SCRIPT}, s.drops > 20)")
    driver.press_buttons("Pause", "New game", "Finish and record it")
    final_state = driver.skip_to_result_panel()
    expected_fields = {name: final_state[name] for name in ("tick", "score", "fruit")}
    driver.press_buttons("Watch")
    assert driver.get_state()["screen"] == "replay"
    driver.press_buttons("Exit")
    assert driver.get_state() == driver.reload_page() == final_state
    driver.press_buttons(
        "Play again", "Menu", "Album", "Top ten", f"Watch the game that scored {final_state['score']:,}"
    )
    recipient = create_driver(small_device)
    recipient.open_page(final_state["replayUrl"])
    for viewer in (driver, recipient):
        viewer.press_buttons("16x")
        viewer.skip_frames_until()
        expect(viewer.page.locator("#verdict")).to_be_visible()
        expect(viewer.page.locator("#announcement")).to_contain_text("Checked, drop by drop")
        assert expected_fields.items() <= viewer.get_state().items()
    recipient.hide_tab()
    assert (recipient.get_state()["screen"], recipient.read_local_storage()) == ("replay", {})


def test_web_share_receives_text_and_link_then_image_separately(create_driver, nearly_finished_save):
    driver = create_driver(
        PHONE,
        init_script=MOCK_WEB_SHARE_SCRIPT,
        stored_records={"game:classic": nearly_finished_save},
        permissions=CLIPBOARD_PERMISSIONS,
    )
    final_state, status = finish_saved_game(driver), driver.page.locator("#share-status")
    driver.get_button("Share").tap()
    driver.wait_until("shareCalls.length")
    [share_data] = driver.page.evaluate("shareCalls")
    assert (share_data["url"], share_data["type"]) == (final_state["replayUrl"], None)
    assert f"I scored {final_state['score']:,}" in share_data["text"]
    driver.get_button("Send picture").tap()
    driver.wait_until("shareCalls.length === 2")
    assert driver.page.evaluate("shareCalls[1]") == {"text": None, "url": None, "type": "image/png"}

    driver.page.evaluate("shareErrorName = 'AbortError'")
    driver.press_buttons("Send")
    expect(status).to_be_empty()
    driver.press_buttons("Copy link")
    expect(status).to_have_text("Link copied.")
    assert driver.page.evaluate("navigator.clipboard.readText()") == final_state["replayUrl"]


def test_without_web_share_link_is_copied_or_selected_and_image_is_downloadable(
    create_driver, nearly_finished_save
):
    small_device = {"viewport": {"width": 320, "height": 480}}
    driver = create_driver(
        small_device,
        init_script=DISABLE_WEB_SHARE_SCRIPT,
        stored_records={"game:classic": nearly_finished_save},
        permissions=CLIPBOARD_PERMISSIONS,
    )
    final_state, status = finish_saved_game(driver), driver.page.locator("#share-status")
    driver.press_buttons("Share")
    expect(status).to_have_text("Link copied.")
    assert driver.page.evaluate("navigator.clipboard.readText()").endswith(
        f"turn!\n{final_state['replayUrl']}"
    )
    assert not driver.get_button("Send").is_visible()

    driver.page.evaluate("delete Navigator.prototype.clipboard")
    driver.press_buttons("Copy link")
    expect(status).to_contain_text("Copy it from the box")
    assert driver.page.evaluate("getSelection().toString()") == final_state["replayUrl"]
    expect(driver.page.locator("#share-picture[src^='data:image/png']")).to_be_visible()

    with driver.page.expect_download() as download_info:
        driver.press_buttons("Save picture")
    image = Image.open(download_info.value.path())
    width, height = image.size
    blue_histogram = (
        image.crop((width // 4, height // 2, 3 * width // 4, 7 * height // 8)).getchannel("B").histogram()
    )
    assert sum(blue_histogram[:120]) > 0.3 * sum(blue_histogram)  # fruit has less blue than the empty bowl
    pile_image = image.crop((width // 4, height // 2, 3 * width // 4, 7 * height // 8)).convert("L")
    gradient = ImageChops.difference(pile_image, ImageChops.offset(pile_image, 1, 0)).crop(
        (1, 0, *pile_image.size)
    )
    assert gradient.getextrema()[1] > 120  # an upscaled canvas would have no edge this sharp


def test_single_file_build_shares_code_that_can_be_pasted(create_driver):
    driver = create_driver(init_script=DISABLE_WEB_SHARE_SCRIPT)
    driver.open_page(f"{SINGLE_FILE_URL}?test&seed=41")
    driver.lose_game()
    driver.press_buttons("Share")
    code = driver.page.locator("#share-link").input_value()
    assert code.startswith("challenge=")

    driver.press_buttons("Close", "Menu", "Open a link")
    driver.page.keyboard.type("hello")
    driver.page.keyboard.press("Enter")
    expect(driver.page.get_by_role("alert")).to_contain_text("no Melon Drop link or code")
    expect(driver.page.locator("#pasted")).to_have_value("hello")
    driver.page.keyboard.press("ControlOrMeta+a")
    driver.page.keyboard.insert_text(f"Beat this! {code}. Good luck")
    driver.press_buttons("Open")
    expect(driver.page.locator("#title")).to_have_text("Classic · Beat 0")
    assert (driver.get_state()["screen"], driver.get_state()["held"]) == (
        "playing",
        get_tier_at_index(41, 0, 5),
    )


def test_percent_encoded_link_opens_and_markup_in_invalid_link_is_not_rendered(desktop):
    desktop.open_page(
        "?utm_source=chat#"
        + quote(f"challenge={encode_recording(Recording(GameConfig(MARATHON, 12), 3456))}&x=y", safe="")
    )
    expect(desktop.page.locator("#title")).to_have_text("Marathon · Beat 3,456")
    before = desktop.get_state(), desktop.page.url
    desktop.follow_link("replay=<img src=x onerror=alert(1)>")
    expect(desktop.page.get_by_role("alertdialog")).to_contain_text("link is")
    desktop.press_buttons("Play a normal game")
    desktop.wait_until(f"location.href === {before[1]!r}")
    assert (desktop.get_state(), desktop.page.locator("img[src]").count()) == (before[0], 0)
