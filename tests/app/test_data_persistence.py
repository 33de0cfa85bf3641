"""Data persistence: persistent storage requests, install prompts, clipboard transfer and iframe warnings."""

import pytest

from tests.support.app_driver import AppDriver

IPHONE = {
    "user_agent": "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1",
    "touch_point_count": 5,
}
MAC = {"user_agent": "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15"}
FIREFOX = {"user_agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"}
CHROME = {"user_agent": "Mozilla/5.0 (Linux) AppleWebKit/537.36 Chrome/130.0 Safari/537.36"}


def send_device_info(device, tab=None, **overrides):
    """Send `device | overrides` as the `device` message to `tab` or to a new tab, and return that tab."""
    return (tab or AppDriver()).send_message("device", device | overrides)


def get_banner_text(tab):
    return tab.get_text("offer")


def test_persistent_storage_is_requested_once_after_the_first_drop():
    tab = AppDriver().press_button("Menu", "Close")
    assert tab.get_commands("requestPersistentStorage") == []
    tab.drop_fruit().run_until_idle().drop_fruit().run_until_idle()
    assert tab.get_commands("requestPersistentStorage") == [[True]]


def test_firefox_which_prompts_for_persistent_storage_gets_the_request_only_at_game_over():
    tab = send_device_info(FIREFOX).drop_fruit().run_until_idle().press_button("Pause", "Resume")
    assert tab.get_commands("requestPersistentStorage") == []
    assert tab.lose_game().get_commands("requestPersistentStorage") == [[True]]


def test_installing_is_offered_once_after_a_finished_game():
    tab = send_device_info(CHROME, can_prompt_install=True).drop_fruit().run_until_idle().fire_timers()
    assert get_banner_text(tab) == ""
    assert tab.lose_game().press_button("Install").get_commands("promptInstall") == [[]]
    tab = send_device_info(CHROME, tab.reload_page(), can_prompt_install=True)
    assert get_banner_text(tab.press_button("Play again").lose_game()) == ""


def test_an_install_banner_skipped_by_starting_another_game_appears_after_that_game():
    tab = send_device_info(IPHONE).lose_game(wait_for_timers=False)
    tab.send_action("play", "doubler").fire_timers()
    assert (get_banner_text(tab), "home screen" in get_banner_text(tab.lose_game())) == ("", True)


@pytest.mark.parametrize(
    "device_info", [{"is_installed": True}, {"is_hosted": False}, MAC | {"touch_point_count": 0}, CHROME]
)
def test_installing_is_not_offered_where_it_is_unsupported(device_info):
    assert "Install" not in send_device_info(IPHONE | device_info).lose_game().button_names


@pytest.mark.parametrize("device", [IPHONE, MAC | {"touch_point_count": 5}], ids=["iPhone", "iPad"])
def test_on_ios_the_install_steps_transfer_scores_to_the_installed_app_by_clipboard(device):
    browser_tab = send_device_info(device, AppDriver(url="?mode=doubler"))
    browser_tab.drop_fruit(12).lose_game().press_button("Install")
    assert "Add to Home Screen" in browser_tab.get_text("install")
    browser_tab.press_button("Your data", "Copy my data")
    [[copied_text]] = browser_tab.get_commands("copyExport")
    installed_app = send_device_info(device, is_installed=True).press_button("Paste my data")
    installed_app.send_action("paste-data", copied_text).press_button("Import", "OK")
    assert installed_app.open_second_tab("?mode=doubler").get_state()["best"] == browser_tab.game.score > 0
    assert get_banner_text(send_device_info(device, installed_app.reload_page(), is_installed=True)) == ""


def test_pasted_data_may_be_line_wrapped_within_other_text_but_not_truncated():
    exporter = AppDriver(url="?seed=1").drop_fruit(12)
    [[copied_text]] = exporter.send_action("copy-data").get_commands("copyExport")
    lines = [copied_text[start : start + 70] for start in range(0, len(copied_text), 70)]
    wrapped_text = "My game:\r\n" + "\r\n".join(lines) + "\nBye"
    importer = AppDriver().send_action("paste-data", wrapped_text).press_button("Import")
    assert importer.open_second_tab("?seed=1").game.drop_count == 12
    assert AppDriver().send_action("paste-data", copied_text[:-40]).prompt_key == "import.cut_off"
    assert AppDriver().send_action("paste-data", "hello").prompt_key == "import.not_ours"


@pytest.mark.parametrize(
    ("device_info", "expects_warning"),
    [(IPHONE, True), (MAC, True), (CHROME, False), (CHROME | {"can_store": False}, True)],
)
def test_an_iframe_without_persistent_storage_warns_and_links_to_the_games_own_page(
    device_info, expects_warning
):
    assert get_banner_text(send_device_info(device_info)) == ""
    tab = send_device_info(device_info, is_framed=True, standalone_url="https://own.example/")
    assert ("will not keep your scores" in get_banner_text(tab)) == expects_warning
    if expects_warning:
        tab.press_button("No, thanks", "Menu", "Settings", "Your data", "Open the game's own page")
        assert tab.get_commands("openUrl") == [["https://own.example/"]]


@pytest.mark.parametrize(
    ("can_vibrate", "touch_point_count", "expected_visible"),
    [(True, 5, True), (True, 0, False), (False, 5, False)],
)
def test_the_vibration_setting_is_hidden_on_devices_that_cannot_vibrate(
    can_vibrate, touch_point_count, expected_visible
):
    tab = send_device_info({"can_vibrate": can_vibrate, "touch_point_count": touch_point_count})
    tab.press_button("Menu", "Settings")
    assert ("Vibration" in tab.get_text("settings")) == expected_visible
