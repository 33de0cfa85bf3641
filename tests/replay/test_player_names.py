"""Player names: what sanitizing preserves and removes, and their encoding in a link's details."""

import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.replay.codec import decode_recording, encode_recording
from game.replay.frames import encode_frame, pack_varints
from game.replay.player_names import MAX_NAME_LENGTH, sanitize_player_name
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import DOUBLER

CHALLENGE = Recording(GameConfig(DOUBLER, 3), 5)
FIRST_FRAME = encode_frame(bytes.fromhex("8100 01 03 05 00"))  # CHALLENGE, announcing a details frame
VALID_NAMES = {
    "Latin": "Zoë O'Neil-Đặng",
    "Arabic and digits": "محمد 42",
    "Persian with a non-joiner": "علی\u200cرضا",
    "Thai": "น้ำผึ้ง",
    "Devanagari": "लक्ष्मी",
    "Burmese": "ကျော်မျိုး",
    "Japanese": "ジョン・すいか",
    "emoji with joiners": "👨\u200d👩\u200d👧\u200d👦👍🏽",
    "keycap": "1\ufe0f\u20e3",
    "subdivision flag": "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "emoji of a later Unicode version": "\U0001faff",
    "markup": "<b>&amp;{score}</b>$&",
    "underscores": "______",
}


@pytest.mark.parametrize("name", VALID_NAMES.values(), ids=VALID_NAMES)
def test_a_name_in_any_script_is_unchanged_by_sanitizing_and_by_a_link(name):
    assert sanitize_player_name(name) == name
    assert decode_recording(encode_recording(CHALLENGE.replace_player_name(name))).details.player_name == name


@pytest.mark.parametrize(
    ("text", "expected_name"),
    [
        ("  Ana\t\n\u3000Lee\u00a0", "Ana Lee"),
        ("A\x00n\x7f\u200b\ufeffa", "Ana"),
        ("\u202eAna\u2069\u2067\u200f", "Ana"),
        ("An\ud83da", "Ana"),
        ("\u3164\u2800 \u200d\u200c\ufe0f\u0301\U000e0041", ""),
        ("Z" + "\u0301" * 30 + "a", "Z" + "\u0301" * 4 + "a"),
        ("Z" + "\u0301\u200b\u034f" * 30, "Z" + "\u0301" * 4),
        ("a" + "\u200d" * 30 + "b", "a\u200db"),
        ("x" * 100_000, "x" * MAX_NAME_LENGTH),
        ("x" * (MAX_NAME_LENGTH - 2) + "👨\u200d👩", "x" * (MAX_NAME_LENGTH - 2) + "👨"),
    ],
    ids=lambda text: ascii(text)[:20],
)
def test_controls_invisible_characters_and_excess_marks_or_length_are_removed(text, expected_name):
    assert sanitize_player_name(text) == expected_name


def test_every_combining_mark_in_unicodedata_is_limited_and_is_not_a_name_alone():
    for mark in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(mark).startswith("M"):
            assert (sanitize_player_name(mark), sanitize_player_name("a" + mark * 5)[5:]) == ("", ""), ascii(
                mark
            )


@given(
    st.text(st.characters(codec=None) | st.sampled_from(" \u200d\u0301\u202e\ud800🏴\U000e0067"), max_size=60)
)
def test_a_sanitized_name_is_bounded_encodable_and_unchanged_by_a_second_pass(text):
    name = sanitize_player_name(text)
    assert len(name) <= MAX_NAME_LENGTH
    assert sanitize_player_name(name.encode().decode()) == name
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, name))


def test_the_bytes_of_a_name_are_as_documented():
    code = encode_recording(CHALLENGE.replace_player_name("Zoë"))
    assert code == FIRST_FRAME + encode_frame(bytes.fromhex("065a 066f 06eb01"))


@pytest.mark.parametrize(
    ("code_points", "expected_name"),
    [([0x110000, 2**62], ""), ([0xD800, 65, 0x202E, 0], "A"), ([65] * 20_000, "A" * MAX_NAME_LENGTH)],
    ids=["out of range", "forbidden", "too long"],
)
def test_an_invalid_name_in_a_code_is_sanitized_and_the_recording_still_decodes(code_points, expected_name):
    details = bytes(pack_varints(number for code_point in code_points for number in (6, code_point)))
    assert decode_recording(FIRST_FRAME + encode_frame(details)) == CHALLENGE.replace_player_name(
        expected_name
    )
