"""The Clip button and its dialog in the whole app, with a fake of the page's encoder."""

from datetime import timedelta

import pytest

from game.replay.recording import create_recording
from game.replay.runner import ReplayRunner
from game.rules.registry import CLASSIC, LATEST_RULES
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.tasks import run_to_completion
from tests.support.app_driver import AppDriver, NullCanvas, create_link
from tests.support.fake_clip_encoder import (
    BOARD_WIDTH_PIXELS,
    encode_clip,
    list_clip_commands,
    pull_frame,
    report_outcome,
    send_request,
)
from tests.support.game_helpers import finish_game, get_pile_state, is_visible
from tests.support.simulation_helpers import create_game, drop_at, run_until_rest


class RecordingCanvas(NullCanvas):
    """Records each drawn scene with the display config that it was drawn with."""

    def __init__(self):
        self.frames = []

    def set_display_config(self, display):
        self._display = display

    def draw_scene(self, scene, opponent=None):
        self.frames.append((scene, self._display))


def record_game(rules, drop_count):
    game = create_game(rules)
    for index in range(drop_count):
        drop_at(game, 60 + 47 * index % 170)
        run_until_rest(game)
    assert game.apply_move(Move(game.tick, MoveType.FINISH))
    return create_recording(game)


@pytest.fixture(scope="module")
def recording():
    return record_game(CLASSIC, 24)


@pytest.fixture
def step_counts(monkeypatch):
    """The number of calls of `Game.step` for each game, from the time of the fixture's creation."""
    counts, step = {}, Game.step

    def count_step(game):
        counts[game] = counts.get(game, 0) + 1
        step(game)

    monkeypatch.setattr(Game, "step", count_step)
    return counts


def open_clip(tab):
    return tab.press_button("Share", "Clip").finish_tasks()


def open_replay_clip(recording):
    return open_clip(AppDriver(url=create_link(recording)))


def share_clip(tab):
    """Press Share in the clip dialog, and return the link that is shared with the clip."""
    name, _, link = list_clip_commands(tab.press_button("Share"))[-1]
    assert name == "shareClip"
    return link


def test_one_press_makes_a_clip_of_the_biggest_merge_with_sound(recording):
    runner = ReplayRunner(recording)
    run_to_completion(runner.seek_to_limit())
    tab = open_replay_clip(recording)
    assert (tab.dialog, tab.get_text("clip-status")) == ("clip", "Making the clip…")
    assert "Cancel" in tab.button_names
    assert "Save clip" not in tab.button_names
    clip = encode_clip(tab)
    assert tab.button_names == ["Close", "Best moment", "Whole game", "Share", "Save clip"]
    assert (clip.title, tab.dom["clip-progress"].attributes["value"]) == ("Classic", "100")
    assert 6 <= clip.duration_seconds <= 15
    assert clip.music_notes
    assert {"whoop", "thud", "pop"} <= {note[0] for note in clip.effect_notes}
    drop_index = int(share_clip(tab).rpartition("&drop=")[2])
    merges = runner.timeline.merge_history
    assert (max(merges)[0], drop_index + 1) in merges
    assert tab.dom["clip-fruit"].attributes["data-art"] == CLASSIC.fruit_names[max(merges)[0]]
    assert {str(score) for score in runner.timeline.score_history[drop_index : drop_index + 2]} <= {
        *clip.scores
    }
    assert list_clip_commands(tab.press_button("Save clip"))[-1] == ["saveClip"]


def test_the_shared_link_opens_the_replay_at_the_selected_drop(recording):
    tab = open_replay_clip(recording).change_field("clip-slider", "4").fire_timers()
    encode_clip(tab)
    assert AppDriver(url="#" + share_clip(tab).partition("#")[2]).finish_tasks().get_state()["drops"] == 4


def test_a_replay_that_is_too_long_for_a_chat_is_shared_as_a_challenge(recording, monkeypatch):
    monkeypatch.setattr("game.features.clip.texts.MAX_LINK_LENGTH", len(create_link(recording)) - 1)
    tab = open_replay_clip(recording)
    encode_clip(tab)
    assert share_clip(tab).endswith(create_link(recording.challenge))


def test_dragging_the_slider_displays_each_position_and_encodes_only_the_last(recording):
    tab = open_replay_clip(recording)
    encode_clip(tab)
    tab.commands.clear()
    for index in range(3):
        assert (
            tab.change_field("clip-slider", str(index))
            .get_text("clip-position")
            .startswith(f"Drop {index + 1} of 24")
        )
    assert "Save clip" not in tab.button_names
    assert [name for name, *_ in list_clip_commands(tab.fire_timers())].count("startEncoding") == 1
    assert encode_clip(tab).file_stem == f"melon-drop-{recording.score}-drop-3"


def test_a_later_moment_continues_the_simulation_and_gives_the_same_clip(recording, step_counts):
    tab = open_replay_clip(recording).change_field("clip-slider", "20").fire_timers()
    expected_clip = encode_clip(tab)
    encode_clip(tab.change_field("clip-slider", "0").fire_timers())
    game_count = len(step_counts)
    assert encode_clip(tab.change_field("clip-slider", "20").fire_timers()) == expected_clip
    assert len(step_counts) == game_count


def test_a_time_lapse_of_a_tampered_link_ends_on_the_recomputed_score(recording):
    tab = open_replay_clip(recording._replace(score=99_999)).press_button("Whole game")
    clip = encode_clip(tab)
    assert (clip.scores[0], clip.scores[-1]) == ("0", str(recording.score))
    assert clip.file_stem == f"melon-drop-{recording.score}-time-lapse"
    assert not is_visible(tab, "clip-seek")
    assert "&drop" not in share_clip(tab)


def test_a_duel_displays_both_scores():
    recording = record_game(LATEST_RULES["duel"], 6)
    clip = encode_clip(open_replay_clip(recording).press_button("Whole game"))
    assert clip.scores[0] == "0 to 0"


def test_a_friends_name_is_in_the_title(recording):
    assert "Aiko" in encode_clip(open_replay_clip(recording.replace_player_name("Aiko"))).title


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_an_own_game_is_simulated_to_find_its_moment_only_after_a_reload(step_counts, is_reloaded):
    tab = finish_game(AppDriver(url="?seed=5").drop_fruit(12)).finish_tasks()
    tab = tab.reload_page().fire_timers().finish_tasks() if is_reloaded else tab
    step_counts.clear()
    open_clip(tab)
    assert len(step_counts) == is_reloaded
    assert encode_clip(tab).scores[-1] != "0"


def test_a_replay_that_is_still_being_indexed_is_simulated_once(recording, step_counts):
    tab = AppDriver(url=create_link(recording)).press_button("Share", "Clip")
    assert tab.get_text("clip-status") == "Finding the best moment…"
    tab.press_button("Whole game").finish_tasks()
    assert len(step_counts) == 1
    assert encode_clip(tab).file_stem.endswith("time-lapse")


def test_a_game_of_one_drop_has_a_clip_and_no_slider():
    tab = open_clip(finish_game(AppDriver().drop_fruit()))
    assert not is_visible(tab, "clip-seek")
    assert 6 <= encode_clip(tab).duration_seconds <= 15


def test_a_game_that_has_no_recording_has_no_clip_button():
    tab = AppDriver(url="?test").stage_fruit([{"tier": 0, "x": 100, "y": 20}])
    assert "Clip" not in finish_game(tab).press_button("Share").button_names


def test_moves_that_do_not_end_the_game_give_no_clip(recording):
    tab = open_replay_clip(recording._replace(moves=recording.moves[:-1]))
    assert tab.get_text("clip-status").startswith("The clip could not be made")
    assert list_clip_commands(tab) == []


@pytest.mark.parametrize(
    ("outcome", "expected_text"),
    [("unsupported", "cannot make videos"), ("failed", "could not be"), ("context_lost", "could not be")],
)
def test_a_failure_is_explained_and_offers_the_picture(recording, outcome, expected_text):
    tab = report_outcome(open_replay_clip(recording), outcome)
    assert expected_text in tab.get_text("clip-status")
    assert tab.button_names == ["Close", "Use the picture"]
    assert tab.press_button("Use the picture").dialog == "share"


def test_a_browser_that_cannot_share_a_file_offers_only_to_save_it(recording):
    tab = open_replay_clip(recording)
    encode_clip(tab, can_share=False)
    assert tab.button_names[3:] == ["Save clip"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda tab: tab.press_button("Cancel"),
        lambda tab: tab.press_key("Escape"),
        AppDriver.press_back,
        lambda tab: tab.follow_link(create_link(record_game(CLASSIC, 1))),
        lambda tab: tab.follow_link("#replay=garbled"),
    ],
    ids=["cancel", "escape", "back", "link", "prompt"],
)
def test_leaving_discards_the_clip_and_restores_the_canvas(recording, leave):
    canvas = RecordingCanvas()
    tab = open_clip(AppDriver(url=create_link(recording), canvas=canvas).run_ticks(5))
    displayed_scene, displayed_config = canvas.frames[-1]
    pile_state = get_pile_state(displayed_scene.game)
    canvas.frames.clear()
    for _ in range(3):
        pull_frame(tab.send_storage_event().run_ticks(2))
    assert [display.min_width_pixels for _, display in canvas.frames] == [BOARD_WIDTH_PIXELS] * 3
    assert get_pile_state(displayed_scene.game) == pile_state
    assert "data-capturing" in tab.dom["app"].attributes
    leave(tab.change_field("clip-slider", "1")).fire_timers().run_ticks(1)
    assert tab.dialog != "clip"
    assert list_clip_commands(tab)[-1] == ["discardClip"]
    assert send_request(tab, "clip-frame", BOARD_WIDTH_PIXELS) is None
    assert canvas.frames[-1] == (tab.scene, displayed_config)
    assert "data-capturing" not in tab.dom["app"].attributes


def test_cancelling_the_analysis_starts_no_encoding(recording):
    tab = AppDriver(url=create_link(recording)).press_button("Share", "Clip", "Cancel").finish_tasks()
    assert list_clip_commands(tab) == [["discardClip"]]
    assert encode_clip(tab.press_button("Clip")).scores


def test_a_dailys_clip_has_its_date_and_survives_midnight_and_another_tabs_game():
    tab = open_clip(finish_game(AppDriver(url="?daily").drop_fruit(2)))
    day = tab.current_date
    tab.current_date += timedelta(1)
    tab.open_second_tab("?mode=classic").drop_fruit().hide_tab()
    assert str(day) in encode_clip(tab.send_storage_event().send_action("check-date")).title
    assert "Save clip" in tab.button_names
