"""A Versus match's link: its code, its limits and errors, its replay and its shared text."""

from random import Random

import pytest

from game.features.versus.match_codec import (
    MAX_ROUND_TICKS,
    decode_match,
    encode_match,
    format_match_fragment,
)
from game.features.versus.replay_activity import open_match_replay
from game.features.versus.replay_runner import RecordedRound
from game.features.versus.rules import VERSUS_VERSION, MatchConfig, Variant
from game.features.versus.start_gate import COUNTDOWN_TICKS
from game.replay.codec import NewerLinkError
from game.replay.frames import LinkError, decode_frame, encode_frame, pack_varints, unpack_varints
from game.simulation.moves import MoveType
from game.tasks import run_to_completion
from tests.support.app_driver import BASE_URL, AppDriver
from tests.support.match_factory import FRIEND_CONFIG, forfeit_round, record_match

RECORDING = record_match()
STONE_RECORDING = record_match(FRIEND_CONFIG, (0, 0), 1800)
LINK = "#" + format_match_fragment(RECORDING)
NUMBERS = list(unpack_varints(decode_frame(encode_match(RECORDING))))


def encode_numbers(numbers):
    return encode_frame(bytes(pack_varints(numbers)))


def replace_number(index, value):
    return [*NUMBERS[:index], value, *NUMBERS[index + 1 :]]


def get_round(tab):
    return tab.session.activity.round


def watch_all_rounds(tab):
    tab.press_button("16x")
    for _ in RECORDING.rounds:
        tab.run_until_idle().fire_timers()
    return tab


def test_a_code_omits_stones_and_its_replay_recomputes_them():
    recording = STONE_RECORDING
    decoded = decode_match(encode_match(recording))
    assert any(move.type is MoveType.STONE for moves in recording.rounds[1].moves for move in moves)
    assert all(move.type is not MoveType.STONE for moves in decoded.rounds[1].moves for move in moves)
    replayed = RecordedRound(decoded, 1)
    run_to_completion(replayed.run_to_tick(MAX_ROUND_TICKS))
    assert replayed.is_reproduced
    assert tuple(tuple(game.move_log.moves) for game in replayed.games) == recording.rounds[1].moves


@pytest.mark.parametrize(
    "numbers",
    [
        pytest.param([], id="empty"),
        pytest.param(NUMBERS[:-1], id="missing move"),
        pytest.param([*NUMBERS, 0], id="extra number"),
        pytest.param(replace_number(2, 2**53), id="seed"),
        pytest.param(replace_number(3, 4), id="difficulty"),
        pytest.param([*NUMBERS[:4], 0], id="unfinished match"),
        pytest.param(replace_number(4, 4), id="round after the last"),
        pytest.param(replace_number(5, MAX_ROUND_TICKS + 1), id="last tick above the limit"),
        pytest.param(replace_number(5, 1), id="move after the last tick"),
        pytest.param(replace_number(8, 3), id="winner"),
    ],
)
def test_an_invalid_code_is_reported_as_garbled(numbers):
    with pytest.raises(LinkError, match=r"link\.garbled"):
        decode_match(encode_numbers(numbers))


@pytest.mark.parametrize("numbers", [replace_number(0, VERSUS_VERSION + 1), replace_number(1, len(Variant))])
def test_an_unknown_version_or_variant_is_reported_as_newer(numbers):
    with pytest.raises(NewerLinkError):
        decode_match(encode_numbers(numbers))


def test_a_mutated_code_is_rejected_or_simulates_to_an_end():
    rng, accepted_count = Random(0), 0
    for _ in range(150):
        numbers = replace_number(rng.randrange(len(NUMBERS)), rng.randrange(2 ** rng.choice([2, 9, 14, 60])))
        try:
            recording = decode_match(encode_numbers(numbers))
        except LinkError:
            continue
        accepted_count += 1
        replayed = RecordedRound(recording, rng.randrange(len(recording.rounds)))
        run_to_completion(replayed.run_to_tick(400))
        assert replayed.is_over or replayed.tick == 400
    assert 10 < accepted_count < 140


def test_a_link_plays_every_round_and_then_confirms_its_result():
    tab = AppDriver(url=LINK).finish_tasks()
    assert (tab.screen, tab.url, tab.get_text("match-verdict")) == ("replay", LINK, "")
    assert {"Share", "Exit", "4x"} <= set(tab.button_names)
    assert not {"Race", "Play from here", "Make a puzzle from here"} & set(tab.button_names)
    verdict = watch_all_rounds(tab).get_text("match-verdict")
    assert "2–1 against the computer (Easy)" in verdict
    assert "Checked" in verdict
    state = tab.get_state()
    assert (state["score"], state["opponent"]["score"]) == RECORDING.rounds[-1].scores
    assert get_round(tab.press_button("1x")).round_index == 0
    assert tab.press_button("Exit").screen == "playing"


@pytest.mark.parametrize(
    "claim", [{"scores": (9999, 0)}, {"last_tick": 250}, {"winner_index": None}, {"moves": ((), ())}], ids=str
)
def test_a_false_claim_is_reported_and_not_shared_as_a_result(claim):
    first, second, third = RECORDING.rounds
    link = "#" + format_match_fragment(RECORDING._replace(rounds=(first, second._replace(**claim), third)))
    tab = watch_all_rounds(AppDriver(url=link).finish_tasks())
    assert tab.get_text("match-verdict") == "These moves do not give the link's score"
    assert tab.press_button("Share").share_data[1] == "Watch this game of Melon Drop."


def test_seeking_to_any_drop_pauses_there_and_plays_on_to_the_recorded_end():
    tab = AppDriver(url=LINK).finish_tasks()
    drop_count = tab.session.activity.get_seek_status().total_drop_count
    for index in (drop_count, 2, 3, drop_count // 2, 0, drop_count - 2):
        tab.send_action("seek", "5").send_action("seek", str(index)).finish_tasks().run_ticks(5)
        assert tab.get_text("seek-position") == f"Drop {index} of {drop_count}"
        assert not tab.session.is_replay_playing
    assert get_round(tab.press_button("4x").run_until_idle()).is_reproduced


def test_share_gives_the_result_and_the_link():
    url, message = AppDriver(url=LINK).press_button("Share").share_data
    assert url == BASE_URL + LINK
    assert "2–1 against the computer (Easy)" in message


def test_a_timed_match_is_shared_with_its_scores():
    recording = record_match(MatchConfig(Variant.TIMED, 3), (0,), 400)
    _, message = AppDriver(url="#" + format_match_fragment(recording)).press_button("Share").share_data
    assert "{}–{} between two friends".format(*recording.rounds[0].scores) in message


@pytest.mark.parametrize(
    "text",
    [
        f"I won! ({BASE_URL}{LINK}).",
        f"> {BASE_URL}{LINK[:60]}\n> {LINK[60:]}",
        f"https://chat.example/out?to={BASE_URL}%23MATCH%3D{LINK.removeprefix('#match=')}&utm=1",
    ],
)
def test_a_pasted_link_that_a_chat_app_altered_opens_the_match(text):
    assert AppDriver().paste_link(text).url == LINK


@pytest.mark.parametrize(
    ("link", "prompt_key"),
    [
        (LINK[:-9], "link.cut_off"),
        ("#mat", "link.cut_off"),
        (LINK[:30] + LINK[30:40][::-1] + LINK[40:], "link.garbled"),
        ("#match=" + encode_numbers(NUMBERS[:-1]), "link.garbled"),
        ("#match=" + encode_numbers(replace_number(0, 99)), "link.status"),
    ],
)
def test_an_invalid_link_opens_a_prompt_over_a_playable_game(link, prompt_key):
    tab = AppDriver(url=link)
    assert tab.prompt_key == prompt_key
    assert tab.press_button("Play a normal game").drop_fruit().game.drop_count == 1


def test_a_live_match_with_reloads_is_shared_as_a_link_that_is_confirmed():
    tab = AppDriver(url="?mode=versus")
    for _ in range(2):
        tab = tab.drop_fruit(6).run_ticks(7).reload_page().drop_fruit(3).run_ticks(300)
        forfeit_round(get_round(tab), 1)
        tab.session.activity.handle_round_end()
        tab.run_until_idle().fire_timers().run_ticks(COUNTDOWN_TICKS)
    url, _ = tab.press_button("Share").share_data
    assert url == tab.get_state()["replayUrl"]
    viewer = (
        AppDriver(url=url.removeprefix(BASE_URL)).finish_tasks().send_action("seek", "999").finish_tasks()
    )
    assert "Checked" in viewer.get_text("match-verdict")
    assert viewer.get_state()["fruit"] == tab.get_state()["fruit"]
    assert viewer.get_state()["opponent"] == tab.get_state()["opponent"]


def test_watching_a_recording_that_has_stone_moves_releases_each_stone_once():
    tab = AppDriver(url="?mode=versus")
    open_match_replay(tab.app.ui, STONE_RECORDING)
    tab.send_action("seek", "999").finish_tasks()
    assert "Checked" in tab.get_text("match-verdict")


def test_leaving_a_replay_returns_to_the_paused_match_with_its_stone_warnings():
    tab = AppDriver(url="?mode=versus").drop_fruit(3).run_ticks(5)
    overlays, tick = list(tab.scene.overlays), get_round(tab).tick
    tab.follow_link(LINK).run_ticks(30).press_button("Exit")
    assert (tab.dialog, get_round(tab).tick) == ("pause", tick)
    assert overlays
    assert tab.scene.overlays == overlays
