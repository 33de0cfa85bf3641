"""The link codec: byte format, round trips, corruption, size limits and unsupported versions."""

import re
from base64 import urlsafe_b64decode
from itertools import accumulate
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.replay.codec import (
    MAX_DROP_COUNT,
    MAX_TICKS,
    NewerLinkError,
    decode_recording,
    encode_recording,
    format_link_fragment,
)
from game.replay.frames import MAX_BYTES, LinkError, encode_frame
from game.replay.player_names import sanitize_player_name
from game.replay.recording import Recording, RecordingDetails
from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_config import GameConfig, Level
from game.rules.parameters import MAX_SCORE
from game.rules.registry import CLASSIC, DOUBLER, MARATHON, SELECTABLE_MODES
from game.simulation.moves import Move, MoveType

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


@st.composite
def generate_recordings(draw):
    rules = draw(st.sampled_from(list(SELECTABLE_MODES.values())))
    drop_strategy = st.tuples(
        st.integers(0, rules.width), st.integers(30, 5000), st.none() | st.integers(0, 29)
    )
    tick, moves = 0, []
    for x, wait_ticks, restore_delay_ticks in draw(st.lists(drop_strategy, max_size=20)):
        moves += (
            [Move(tick, MoveType.DROP, x)]
            if restore_delay_ticks is None
            else [Move(tick, MoveType.DROP, x), Move(tick + restore_delay_ticks, MoveType.RESTORE)]
        )
        tick += wait_ticks
    seed, score = draw(st.integers(0, SEED_LIMIT - 1)), draw(st.integers(0, MAX_SCORE))
    return Recording(GameConfig(rules, seed), score, last_tick=tick, moves=tuple(moves))


def encode_moves(moves, last_tick=MAX_TICKS):
    return encode_recording(
        Recording(GameConfig(CLASSIC, SEED_LIMIT - 1), MAX_SCORE, last_tick=last_tick, moves=tuple(moves))
    )


def get_error_key(code):
    with pytest.raises(LinkError) as error_info:
        decode_recording(code)
    return error_info.value.args[0]


def test_encoded_bytes_match_the_documented_example():
    moves = Move(0, MoveType.DROP, 220), Move(30, MoveType.RESTORE)
    code = encode_recording(Recording(GameConfig(DOUBLER, 300), 5, last_tick=90, moves=moves))
    body = bytes.fromhex("01 01 ac02 05 5a dc01 ff7b 00")
    assert urlsafe_b64decode(code + "==") == (18).to_bytes(3) + crc32(body).to_bytes(4) + body


@given(generate_recordings())
def test_recording_round_trips_through_its_code(recording):
    assert decode_recording(encode_recording(recording)) == recording


@given(generate_recordings())
def test_a_code_needs_no_escaping_and_ends_in_a_letter(recording):
    assert re.fullmatch(r"[A-Za-z0-9_-]+A", encode_recording(recording))


@given(generate_recordings(), st.text())
def test_text_after_a_code_is_ignored(recording, suffix):
    assert decode_recording(encode_recording(recording) + suffix) == recording


@given(generate_recordings())
def test_code_truncated_at_any_length_is_reported_as_cut_off(recording):
    code = encode_recording(recording)
    assert {get_error_key(code[:length]) for length in range(len(code))} == {"link.cut_off"}


@given(generate_recordings(), st.data())
def test_code_with_a_substring_replaced_deleted_or_inserted_is_rejected(recording, data):
    code = encode_recording(recording)
    start = data.draw(st.integers(0, len(code) - 1))
    inserted_text = data.draw(st.text(ALPHABET + "+/= é", max_size=3))
    mutated_code = code[:start] + inserted_text + code[start + data.draw(st.integers(0, 3)) :]
    if not mutated_code.startswith(code):
        assert get_error_key(mutated_code) in ("link.garbled", "link.cut_off")


def test_every_single_character_substitution_is_detected():
    code = encode_moves([Move(0, MoveType.DROP, 5), Move(40, MoveType.RESTORE), Move(70, MoveType.DROP, 400)])
    mutated_codes = {
        code[:index] + character + code[index + 1 :] for index in range(len(code)) for character in ALPHABET
    } - {code}
    assert set(map(get_error_key, mutated_codes)) == {"link.garbled", "link.cut_off"}


@given(generate_recordings(), st.data())
def test_mutated_content_with_a_valid_checksum_is_rejected_or_decodes_to_legal_moves(recording, data):
    content = bytearray(urlsafe_b64decode(encode_recording(recording) + "==")[7:-1])
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        decoded = decode_recording(encode_frame(bytes(content)))
    except NewerLinkError as error:
        assert error.challenge is None or content[0] != 1 or content[1] != recording.config.rules.link_id
        return
    except LinkError:
        return
    assert decode_recording(encode_recording(decoded)) == decoded
    assert all(
        move.tick <= decoded.last_tick and move.x <= decoded.config.rules.width for move in decoded.moves
    )


def test_the_worst_400_drop_link_is_under_2000_characters_even_with_50_reloads():
    ticks = list(accumulate([4095] * 450))
    moves = [
        Move(tick, MoveType.RESTORE) if index % 9 == 8 else Move(tick, MoveType.DROP, CLASSIC.width)
        for index, tick in enumerate(ticks)
    ]
    assert sum(move.type is MoveType.DROP for move in moves) == 400
    assert len("#replay=" + encode_moves(moves)) < 2000 - 100  # 100 characters are reserved for the site URL


def test_20000_drops_decode_and_20001_are_rejected():
    moves = [Move(200 * index, MoveType.DROP, 100) for index in range(MAX_DROP_COUNT + 1)]
    assert len(decode_recording(encode_moves(moves[:-1])).moves) == 20_000
    assert get_error_key(encode_moves(moves)) == "link.too_long"


def test_last_tick_above_max_ticks_is_rejected():
    assert decode_recording(encode_moves([], MAX_TICKS)).last_tick == 5_000_000
    assert get_error_key(encode_moves([], MAX_TICKS + 1)) == "link.too_long"


def test_code_over_max_bytes_is_rejected_from_its_length_field():
    header = bytes([99, 0, 0, 0])
    assert get_error_key(encode_frame(header.ljust(MAX_BYTES - 8))) == "link.other_version"
    code = encode_frame(header.ljust(MAX_BYTES - 7))
    assert get_error_key(code[:4] + "é" * len(code)) == "link.too_long"


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(encode_recording(Recording(GameConfig(CLASSIC, SEED_LIMIT), 0)), id="seed too big"),
        pytest.param(encode_recording(Recording(GameConfig(CLASSIC, 0), MAX_SCORE + 1)), id="score too big"),
        pytest.param(encode_moves([Move(0, MoveType.DROP, CLASSIC.width + 1)]), id="drop x out of range"),
        pytest.param(encode_moves([Move(11, MoveType.DROP, 100)], last_tick=10), id="move after the end"),
        pytest.param(
            encode_moves([Move(0, MoveType.DROP, 100), Move(29, MoveType.DROP, 200)]),
            id="drop in the cooldown",
        ),
        pytest.param(
            encode_moves([Move(0, MoveType.DROP, 100), Move(5, MoveType.RESTORE), Move(5, MoveType.RESTORE)]),
            id="restore twice",
        ),
        pytest.param(
            encode_moves([Move(0, MoveType.DROP, 100), Move(0, MoveType.RESTORE)] * 10_000),
            id="many restores on one tick",
        ),
        pytest.param(
            encode_moves([Move(0, MoveType.FINISH), Move(0, MoveType.DROP, 9)]), id="move after the finish"
        ),
        pytest.param(encode_frame(bytes([1, 0, 1])), id="too few numbers"),
        pytest.param(encode_frame(bytes([1, 0, 1, 1, 0x80])), id="unterminated varint"),
        pytest.param(encode_frame(b"\xff" * 90_000 + b"\1\0\0\0"), id="oversized varint"),
    ],
)
def test_code_with_invalid_content_is_reported_as_garbled(code):
    assert get_error_key(code) == "link.garbled"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (encode_moves([], MAX_TICKS + 1), "last_tick is 5000001, expected at most 5000000"),
        (encode_moves([Move(0, MoveType.DROP, 441)]), r"moves\[0\] = .*x=441.* x from 0 to 440"),
        (encode_moves([])[:6], r"frame has 6 characters, expected \d+"),
    ],
)
def test_link_error_names_the_field_its_value_and_the_expected_value(code, message):
    with pytest.raises(LinkError, match=message):
        decode_recording(code)


def test_unknown_link_id_is_reported_as_an_unknown_mode():
    assert get_error_key(encode_frame(bytes([99, 127, 1, 1]))) == "link.unknown_mode"


@given(st.sampled_from([0, 99]), st.binary())
def test_unknown_version_yields_a_challenge_from_the_header_alone(version, trailing_bytes):
    with pytest.raises(NewerLinkError) as error_info:
        decode_recording(encode_frame(bytes([version, 2, 42, 99]) + trailing_bytes))
    assert error_info.value.challenge == Recording(GameConfig(MARATHON, 42), 99)


DETAILS = st.builds(
    RecordingDetails,
    st.integers(0, 3),
    st.booleans(),
    st.booleans(),
    st.integers(0, MAX_DROP_COUNT),
    st.none() | st.integers(0, MAX_SCORE),
    st.text().map(sanitize_player_name),
)


@given(generate_recordings(), DETAILS, st.text(ALPHABET, max_size=8))
def test_details_round_trip_and_truncation_at_any_length_is_detected(recording, details, suffix):
    recording = recording._replace(details=details)
    code = encode_recording(recording)
    assert (
        decode_recording(code + suffix)
        == decode_recording(format_link_fragment(recording).partition("=")[2])
        == recording
    )
    assert {get_error_key(code[:length]) for length in range(len(code))} == {"link.cut_off"}


def test_the_bytes_of_details_are_as_documented_and_an_unknown_tag_is_ignored():
    recording = Recording(GameConfig(DOUBLER, 3), 5, details=RecordingDetails(is_practice=True))
    first_frame = encode_frame(bytes.fromhex("8100 01 03 05 00"))
    assert encode_recording(recording) == first_frame + encode_frame(bytes([3, 1]))
    assert decode_recording(first_frame + encode_frame(bytes([99, 7, 3, 1]))) == recording
    assert get_error_key(first_frame + encode_frame(bytes([1, 4]))) == "link.garbled"


@pytest.mark.parametrize(
    "config", [GameConfig(CLASSIC._replace(width=300), 1), GameConfig(CLASSIC, 1, Level())]
)
def test_encoding_modified_rules_or_a_level_raises_value_error(config):
    with pytest.raises(ValueError, match="differs from the released rules 'classic'"):
        encode_recording(Recording(config, 0))
