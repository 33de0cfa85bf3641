"""Navigation: reloading replays and results, invalid links, prompt queuing, finishing early, and Back."""

from urllib.parse import quote

import pytest

from game.replay.codec import encode_recording
from game.replay.recording import Recording, create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, MARATHON
from tests.support.app_driver import BASE_URL, AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_factory import create_leaderboard_entry, create_newer_code
from tests.support.pointer_driver import PointerDriver

BUTTON_SELECT, BUTTON_START = 8, 9


@pytest.fixture(scope="module")
def finished_recording():
    return create_recording(AppDriver(url="?mode=doubler&seed=1").play_to_end().game)


def test_a_pasted_replay_reopens_after_a_reload(finished_recording):
    reopened = AppDriver().paste_link(create_link(finished_recording)).reload_page()
    assert (reopened.screen, reopened.session.activity.recording) == ("replay", finished_recording)


def test_a_top_ten_replay_reopens_after_a_reload():
    tab = AppDriver().lose_game()
    recording = create_recording(tab.game)
    tab.press_button("Menu", "Album", "Top ten", "Watch the game that scored 0")
    assert tab.reload_page().session.activity.recording == recording


@pytest.mark.parametrize("url", ["", "?daily", create_link(Recording(GameConfig(CLASSIC, 1), 5))])
@pytest.mark.parametrize(
    "reopen", [AppDriver.reload_page, AppDriver.restart_browser, AppDriver.crash_and_retry]
)
def test_the_end_screen_reopens_with_the_same_result_and_share_link(url, reopen):
    tab = AppDriver(url=url).drop_fruit(12).lose_game()
    tab.current_date = tab.current_date.replace(day=5)
    final_state, result_text = tab.get_state(), tab.get_text("result")
    reopened = reopen(tab)
    assert (reopened.get_state(), reopened.get_text("result")) == (final_state, result_text)
    assert reopened.press_button("Share").share_data[0] == final_state["replayUrl"]
    assert len(reopened.session.store.list_keys("result:")) == 1
    assert reopened.press_button("Close", "Play again").reload_page().screen == "playing"


def test_two_tabs_each_reload_their_own_end_screen():
    first_tab = AppDriver().drop_fruit(12).lose_game()
    second_tab = first_tab.open_second_tab().drop_fruit(3).lose_game()
    reloaded_states = [tab.reload_page().get_state() for tab in (first_tab, second_tab)]
    assert reloaded_states == [first_tab.send_storage_event().get_state(), second_tab.get_state()]


def test_an_end_screen_url_starts_the_same_seed_on_another_device():
    other_device = AppDriver(url=AppDriver(url="?seed=5").lose_game().url)
    assert (other_device.screen, other_device.game.config.seed) == ("playing", 5)


def test_an_invalid_pasted_link_keeps_the_paste_dialog_open():
    tab = AppDriver().paste_link(BASE_URL + "?mode=maraton")
    assert (tab.dialog, "does not have" in tab.get_text("paste-error")) == ("paste", True)
    assert tab.send_action("paste", BASE_URL + "?mode=marathon").get_state()["mode"] == "marathon"
    assert tab.press_button("Menu", "Open a link").get_text("paste-error") == ""


def test_declining_a_pasted_link_from_a_newer_version_returns_to_the_paste_dialog():
    newer_link = "#replay=" + create_newer_code(MARATHON.link_id)
    assert "99 (unchecked)" in (tab := AppDriver().paste_link(newer_link)).get_text("ask-body")
    assert tab.press_button("Cancel").dialog == "paste"


def test_an_invalid_link_shows_the_reason_and_keeps_the_game_in_progress(finished_recording):
    tab, code = AppDriver().drop_fruit().run_until_idle(), encode_recording(finished_recording)
    before = tab.get_state(), tab.url
    for invalid_code, expected_text in [
        (code[:50], "cut off"),
        (code[:40] + code[40:].swapcase(), "garbled"),
        (encode_recording(finished_recording._replace(last_tick=10**8)), "too long"),
    ]:
        assert expected_text in tab.follow_link(f"#replay={invalid_code}").get_text("ask-body")
        assert (tab.press_button("Play a normal game").get_state(), tab.url) == before


def test_a_link_with_tracking_parameters_or_percent_encoding_opens_its_challenge():
    code = encode_recording(Recording(GameConfig(MARATHON, 12), 3456))
    for url in [
        f"?utm_source=chat&fbclid=a#challenge={code}).",
        "#" + quote(f"challenge={code}&x=y", safe=""),
    ]:
        tab = AppDriver(url=url)
        assert (tab.screen, tab.get_text("title")) == ("playing", "Marathon · Beat 3,456")


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda tab: tab.send_message("gamepad", 0, 0, [BUTTON_SELECT]),
        lambda tab: tab.send_message("gamepad", 0, 0, [BUTTON_START]),
        lambda tab: tab.press_key("p"),
        lambda tab: tab.select_import_file(b"junk"),
        AppDriver.hide_tab,
    ],
    ids=["select", "start", "p", "another prompt", "hidden"],
)
def test_no_other_dialog_opens_over_a_prompt(interrupt):
    assert interrupt(AppDriver().drop_fruit().press_button("Menu", "New game")).prompt_key == "ask.new_body"


def test_a_queued_prompt_opens_when_the_current_prompt_closes():
    tab = AppDriver().drop_fruit().press_button("Menu", "New game").select_import_file(b"junk")
    assert tab.press_button("Keep playing").prompt_key == "import.not_ours"


@pytest.mark.parametrize("wait_ticks", [0, 900], ids=["in motion", "at rest"])
def test_new_game_offers_to_finish_and_record_a_top_ten_score_and_its_replay_is_verified(wait_ticks):
    tab = AppDriver().drop_fruit(20).run_ticks(wait_ticks).reload_page()
    final_state = tab.send_action("new-game").press_button("Finish and record it").fire_timers().get_state()
    assert (final_state["screen"], tab.open_second_tab().game.drop_count) == ("over", 0)
    tab.press_button(
        "Menu", "Album", "Top ten", f"Watch the game that scored {final_state['score']}"
    ).watch_to_end()
    assert tab.get_text("verdict") == "Checked, drop by drop"
    assert tab.get_state()["fruit"] == final_state["fruit"]
    assert tab.press_button("Exit").reload_page().screen == "over"


def test_new_game_does_not_offer_to_record_a_score_below_the_top_ten():
    store = FakeStorage.from_records(
        {
            f"result:classic:{index}": create_leaderboard_entry(9000, "2026-01-01", "classic", 9, "A")
            for index in range(10)
        }
    )
    tab = AppDriver(store).drop_fruit(20).send_action("new-game")
    assert tab.button_names == ["Keep playing", "Start the new game"]


def test_back_closes_each_dialog_and_then_exits_the_replay(finished_recording):
    tab = AppDriver().drop_fruit().run_until_idle()
    tab.paste_link(create_link(finished_recording)).press_button("Menu", "Settings")
    states = [(tab.press_back().dialog, tab.screen, tab.dom.history_depth) for _ in range(3)]
    assert states == [("menu", "replay", 2), (None, "replay", 1), (None, "playing", 0)]


def test_back_selects_the_non_destructive_answer_of_a_prompt():
    tab = AppDriver().drop_fruit(3).press_button("Menu", "New game").press_back()
    assert (tab.dialog, tab.game.drop_count) == ("menu", 3)


def test_a_replay_plays_pauses_changes_speed_and_can_be_raced(finished_recording):
    tab = AppDriver(url=create_link(finished_recording)).press_button("1x").run_ticks(2)

    def count_ticks_in_30_frames():
        return -tab.game.tick + tab.run_ticks(30).game.tick

    assert (tab.game.drop_count, tab.press_button("Pause") and count_ticks_in_30_frames()) == (1, 0)
    tab.press_button("Resume")
    for speed in (1, 4, 16):
        assert tab.press_button(f"{speed}x").dom[f"speed-{speed}"].attributes["aria-pressed"] == "true"
        assert count_ticks_in_30_frames() == 30 * speed
    tab.press_button("Race")
    assert tab.screen == "playing"
    assert tab.game.drop_count == 0
    assert tab.game.config.seed == finished_recording.config.seed
    assert tab.get_text("title") == "Race · Doubler"


def test_aiming_and_dropping_do_not_cause_a_full_update(monkeypatch):
    tab = AppDriver()
    monkeypatch.setattr("game.ui.user_interface.UserInterface.update_state", None)
    for phase in ("move", "down", "up"):
        PointerDriver(tab, "mouse").send_event(phase, 100)
    tab.run_until_idle().press_key("ArrowLeft").press_key(" ")
    tab.run_until_idle().send_action("drop")
    assert tab.run_until_idle().game.drop_count == 3
