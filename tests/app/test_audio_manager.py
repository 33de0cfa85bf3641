"""Audio commands sent to the page: music bars, volumes, Mute, pausing and game over."""

from game.audio.arranger import RELAXED_STYLE, TENSE_STYLE, arrange_bar, arrange_cadence
from game.replay.recording import create_recording
from game.storage.record_types import Settings
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver, create_link
from tests.support.fake_storage import FakeStorage


def get_last_argument(tab, command_name):
    """Return the first argument of the most recent command called `command_name`."""
    return tab.get_commands(command_name)[-1][0]


def request_next_bar(tab):
    seconds, notes = tab.send_action("bar").get_commands("playBar")[-1]
    return seconds, list(map(tuple, notes))


def get_played_channels(tab):
    return {channel for channel, _ in tab.get_commands("playNotes")}


def test_requesting_a_bar_while_idle_requests_no_frame_and_sends_only_audio_commands():
    tab = AppDriver().run_until_idle()
    tab.commands.clear()
    assert request_next_bar(tab) == arrange_bar(0, RELAXED_STYLE, 0)
    assert request_next_bar(tab) == arrange_bar(1, RELAXED_STYLE, 0)
    assert [command[0] for command in tab.commands] == ["setInstruments", "playBar", "playBar"]
    assert tab.is_frame_requested is False


def test_the_warm_up_prerenders_the_first_bar_and_changes_neither_the_game_nor_the_storage():
    storage = FakeStorage()
    tab = AppDriver(storage).run_until_idle()
    snapshot, stored_texts = tab.game.create_snapshot(), dict(storage.texts)
    tab.commands.clear()
    tab.send_action("warm-up").run_until_idle()
    assert (tab.game.create_snapshot(), storage.texts) == (snapshot, stored_texts)
    assert get_played_channels(tab) == set()
    assert list(map(tuple, get_last_argument(tab, "prerenderNotes"))) == request_next_bar(tab)[1]


def test_the_warm_up_prerenders_nothing_while_muted():
    assert AppDriver().send_action("mute").send_action("warm-up").get_commands("prerenderNotes") == []


def test_the_music_style_follows_the_pile_height_and_ignores_a_falling_fruit():
    assert request_next_bar(AppDriver().drop_fruit().run_ticks(2)) == arrange_bar(0, RELAXED_STYLE, 0)
    tab = AppDriver().stage_fruit(OVERFLOWING_PILE[:2])
    assert request_next_bar(tab) == arrange_bar(0, RELAXED_STYLE, 0.37)
    assert request_next_bar(AppDriver().stage_fruit(OVERFLOWING_PILE[:3])) == arrange_bar(0, TENSE_STYLE, 0)


def test_a_dialog_or_a_hidden_tab_pauses_audio_until_the_game_resumes():
    tab = AppDriver().drop_fruit()
    for pause_game, resume_button in ((lambda: tab.press_button("Menu"), "Close"), (tab.hide_tab, "Resume")):
        pause_game()
        assert get_last_argument(tab, "setMusicEnabled") is False
        assert get_last_argument(tab, "setAudioPaused") is True
        tab.press_button(resume_button)
        assert get_last_argument(tab, "setMusicEnabled") is True
        assert get_last_argument(tab, "setAudioPaused") is False


def test_a_replay_plays_music_unless_it_is_paused():
    tab = AppDriver(url=create_link(create_recording(AppDriver().drop_fruit(3).lose_game().game)))
    assert get_last_argument(tab.press_button("1x"), "setMusicEnabled")
    assert get_last_argument(tab.send_action("pause"), "setMusicEnabled") is False
    assert get_last_argument(tab, "setAudioPaused") is True


def test_game_over_stops_the_music_before_the_cadence_and_the_next_game_starts_a_new_section():
    tab = AppDriver()
    request_next_bar(tab)
    tab.lose_game()
    cadence_command = ["playNotes", "music", list(map(list, arrange_cadence()))]
    assert tab.commands.index(["setMusicEnabled", False]) < tab.commands.index(cadence_command)
    assert get_last_argument(tab, "setAudioPaused") is False
    assert request_next_bar(tab.press_button("Play again")) == arrange_bar(8, RELAXED_STYLE, 0)
    assert get_last_argument(tab, "setMusicEnabled") is True


def test_no_notes_are_played_when_the_sound_setting_is_off():
    tab = AppDriver(FakeStorage.from_records({"settings": Settings(sound=False)})).drop_fruit(12).lose_game()
    assert (tab.get_commands("playNotes"), tab.get_commands("setMusicEnabled")) == ([], [[False]])
    assert tab.get_commands("setVolumes") == [[{"music": 0, "effects": 0}]]


def test_mute_persists_after_a_reload_and_unmuting_restores_the_volumes():
    tab = AppDriver()
    volumes = get_last_argument(tab, "setVolumes")
    tab = tab.press_button("Mute").reload_page()
    assert tab.dom["mute"].attributes["aria-pressed"] == "true"
    assert get_last_argument(tab, "setMusicEnabled") is False
    assert get_last_argument(tab.press_button("Mute"), "setVolumes") == volumes
    assert get_last_argument(tab, "setMusicEnabled") is True


def test_each_volume_slider_sets_its_own_channel_and_plays_a_preview():
    tab = AppDriver().press_button("Menu", "Settings").change_field("setting-effects_volume", "100")
    assert get_played_channels(tab) == {"effects"}
    tab.change_field("setting-music_volume", "0").press_button("Close", "Close").lose_game()
    assert get_last_argument(tab, "setVolumes") == {"music": 0, "effects": 1}
    assert get_last_argument(tab, "setMusicEnabled") is False
    assert get_played_channels(tab) == {"effects"}


def test_merging_into_a_watermelon_plays_the_fanfare():
    melons = [{"tier": 9, "x": x, "y": 92} for x in (129, 311)]
    tab = AppDriver().stage_fruit(melons).run_ticks(2)
    instruments = {note[0] for _, notes in tab.get_commands("playNotes") for note in notes}
    assert {"pop", "horn"} <= instruments
