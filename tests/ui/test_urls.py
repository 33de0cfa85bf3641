"""Parsing URLs and pasted text: valid links, links altered by chat apps, and truncated or corrupted links."""

from urllib.parse import quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.replay.codec import encode_recording, format_link_fragment
from game.replay.frames import LinkError
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DOUBLER, MARATHON
from game.simulation.moves import Move, MoveType
from game.storage.slots import CHALLENGE_SLOT, DAILY_SLOT, DEFAULT_SLOT, SLOTS
from game.ui.urls import (
    MAX_URL_LENGTH,
    GameRequest,
    decode_percent_escapes,
    format_share_link,
    parse_pasted_text,
    parse_url,
)

BASE_URL = "https://melon.example/play/"
REPLAY = Recording(
    GameConfig(DOUBLER, 77),
    1234,
    last_tick=999,
    moves=tuple(Move(31 * index, MoveType.DROP, 255 - index) for index in range(30)),
)
CHALLENGE = REPLAY._replace(last_tick=0, moves=())
LINKS = {
    "replay": ("", "#" + format_link_fragment(REPLAY), REPLAY),
    "challenge": ("", "#" + format_link_fragment(CHALLENGE), CHALLENGE),
    "seed": ("seed=42", "", GameRequest(CHALLENGE_SLOT, CLASSIC, 42)),
    "mode": ("mode=marathon", "", GameRequest(SLOTS["marathon"])),
    "mode and seed": ("mode=doubler&seed=0", "", GameRequest(CHALLENGE_SLOT, DOUBLER, 0)),
    "daily": ("daily", "", GameRequest(DAILY_SLOT)),
    "dated daily": ("daily=20270104", "", GameRequest(DAILY_SLOT, seed=20270104)),
}
TRACKING_PARAMETERS = [
    "utm_source=chat&fbclid=IwAR0-x_Y",
    "js_challenge=1",
    "autoreplay=AAAA",
    "utm_campaign=%23melons",
    "ref=https%3A%2F%2Fother.example%2F%3Fmode%3Ddark%26daily",
    "m=1&se=2",
]
TRAILING_TEXTS = [
    ".",
    ")",
    ").",
    "]",
    "!?",
    ",",
    "'",
    '">',
    "**",
    "_",
    "`",
    "||",
    "…",
    "。",
    "！",
    "】",
    "を見て",
    " now",
]
for_each_link = pytest.mark.parametrize(("query", "fragment", "expected"), LINKS.values(), ids=LINKS)


def format_url_suffix(*parameters, fragment=""):
    query = "&".join(filter(None, parameters))
    return ("?" + query if query else "") + fragment


def get_error_key(text, parse=parse_url):
    """Return the string key of the `LinkError` that `parse(text)` raises."""
    with pytest.raises(LinkError) as exception_info:
        parse(text)
    return exception_info.value.args[0]


@pytest.mark.parametrize(
    "suffix", ["", "?", "#", "?test", "#top", "#r2d2", *(f"?{tracking}" for tracking in TRACKING_PARAMETERS)]
)
def test_a_url_without_game_parameters_parses_to_none(suffix):
    assert parse_url(BASE_URL + suffix) is None


@for_each_link
def test_tracking_parameters_are_ignored_in_any_position(query, fragment, expected):
    clean_url = BASE_URL + format_url_suffix(query, fragment=fragment)
    for tracking in TRACKING_PARAMETERS:
        for url in (
            BASE_URL + format_url_suffix(tracking, query, fragment=fragment),
            BASE_URL + format_url_suffix(query, tracking, fragment=fragment),
            BASE_URL + format_url_suffix(tracking, query, fragment=fragment).replace("&", "&amp;"),
            f"{clean_url}?{tracking}",
            f"{clean_url}&{tracking}",
            f"{clean_url}#.Xy12",
        ):
            assert parse_url(url) == parse_pasted_text(url) == expected, url


@for_each_link
@pytest.mark.parametrize("safe_characters", ["", "?#", "=", "?#&"])
def test_a_link_percent_encoded_once_or_twice_parses_like_the_original(
    query, fragment, expected, safe_characters
):
    encoded_suffix = quote(format_url_suffix(query, fragment=fragment), safe_characters)
    encoded_suffix = encoded_suffix.replace("_", "%5F").replace("-", "%2d")
    for url in (BASE_URL + encoded_suffix, BASE_URL + quote(encoded_suffix, safe_characters)):
        assert parse_url(url) == parse_pasted_text(url) == expected, url


@for_each_link
def test_trailing_punctuation_and_text_are_ignored(query, fragment, expected):
    for suffix in TRAILING_TEXTS + [quote(suffix) for suffix in TRAILING_TEXTS]:
        url = BASE_URL + format_url_suffix(query, fragment=fragment) + suffix
        assert parse_url(url) == parse_pasted_text(url) == expected, url


@for_each_link
def test_a_pasted_link_is_found_in_a_sentence_markdown_or_a_redirect(query, fragment, expected):
    link = BASE_URL + format_url_suffix(query, fragment=fragment)
    for text in (
        f"Up for a challenge? I scored 100%! ({link}) Your turn.",
        f"[{link}]({link})",
        f"https://out.example/l?u={quote(link, '')}&h=AT0",
    ):
        assert parse_pasted_text(text) == expected, text


@pytest.mark.parametrize("separator", ["\r\n", " ", "\u200b", "\u00ad", "\\"])
def test_a_pasted_code_may_contain_a_separator_between_any_two_characters(separator):
    assert parse_pasted_text("Watch me " + separator.join(format_share_link(REPLAY, ""))) == REPLAY


@pytest.mark.parametrize("recording", [REPLAY, CHALLENGE])
@pytest.mark.parametrize("suffix", ["", ".", "?utm_source=chat", "#.Xy12", "%3"])
def test_a_link_truncated_anywhere_in_its_fragment_is_reported_as_cut_off(recording, suffix):
    link = format_share_link(recording, BASE_URL)
    error_keys = {get_error_key(link[:length] + suffix) for length in range(len(BASE_URL) + 2, len(link))}
    assert error_keys == {"link.cut_off"}


def test_a_truncated_pasted_code_is_reported_as_cut_off():
    assert get_error_key(format_link_fragment(REPLAY)[:-1], parse_pasted_text) == "link.cut_off"


@pytest.mark.parametrize("query", ["da", "dail", "mod", "mode", "mode=", "seed", "seed=", "mode=doubler&se"])
def test_a_truncated_query_is_reported_as_cut_off(query):
    assert get_error_key(f"{BASE_URL}?{query}") == "link.cut_off"


def test_a_corrupted_link_is_reported_as_garbled():
    link = format_share_link(REPLAY, BASE_URL)
    for corrupted_link in (link[:-20] + link[-20:].swapcase(), f"{BASE_URL}#replay={'z' * 40}"):
        assert get_error_key(corrupted_link) == "link.garbled"
        assert get_error_key(corrupted_link, parse_pasted_text) == "link.garbled"


@pytest.mark.parametrize("seed", ["-1", ".5", "1.5", "1,000", "1e3", "abc", "4x", str(2**53), "9" * 5000])
def test_a_seed_that_is_not_an_integer_in_range_is_rejected(seed):
    assert get_error_key(f"{BASE_URL}?seed={seed}") == "link.bad_seed"


@pytest.mark.parametrize("mode", ["doub", "zen", "<b>x</b>"])
def test_an_unknown_mode_is_rejected(mode):
    assert get_error_key(f"{BASE_URL}?mode={mode}") == "link.unknown_mode"


def test_parameters_are_case_insensitive_and_the_first_duplicate_takes_precedence():
    assert parse_url(f"{BASE_URL}?Mode=Doubler&mode=share") == GameRequest(SLOTS["doubler"])


@pytest.mark.parametrize(
    "text", ["", "hello", BASE_URL, f"{BASE_URL}?dailymotion=1", "x" * MAX_URL_LENGTH], ids=len
)
def test_pasted_text_without_a_link_is_rejected(text):
    assert get_error_key(text, parse_pasted_text) == "link.none"


@pytest.mark.parametrize("parse", [parse_url, parse_pasted_text])
def test_text_over_the_length_limit_is_rejected_even_if_it_contains_a_valid_link(parse):
    padded_link = format_share_link(REPLAY, BASE_URL).ljust(MAX_URL_LENGTH + 1)
    assert get_error_key(padded_link, parse) == "link.too_long"


URL_TOKENS = [
    "?",
    "&",
    "#",
    "=",
    "%",
    "%25",
    "%26",
    "%3F",
    "%ff",
    "seed",
    "mode",
    "daily",
    "replay=",
    "AAAI",
    "7",
    " ",
]


@given(
    st.lists(st.sampled_from(URL_TOKENS) | st.text(max_size=3)),
    st.sampled_from([parse_url, parse_pasted_text]),
)
def test_any_text_parses_to_a_request_or_none_or_raises_a_link_error(tokens, parse):
    try:
        assert isinstance(parse(BASE_URL + "".join(tokens)), GameRequest | None)
    except LinkError as error:
        assert error.args[0].startswith("link.")


@pytest.mark.parametrize(
    ("slot", "config", "expected"),
    [
        (DEFAULT_SLOT, GameConfig(CLASSIC, 5), GameRequest(DEFAULT_SLOT)),
        (SLOTS["marathon"], GameConfig(MARATHON, 5), LINKS["mode"][2]),
        (CHALLENGE_SLOT, GameConfig(CLASSIC, 42), LINKS["seed"][2]),
        (CHALLENGE_SLOT, GameConfig(DOUBLER, 0), LINKS["mode and seed"][2]),
        (DAILY_SLOT, GameConfig(CLASSIC, 20270104), LINKS["dated daily"][2]),
    ],
)
def test_a_slots_url_parses_to_a_request_for_the_same_game(slot, config, expected):
    assert parse_url(f"{BASE_URL}{slot.get_url(slot.create_record(config))}") == expected


def test_a_challenge_url_preserves_its_target_score():
    record = CHALLENGE_SLOT.create_record(GameConfig(DOUBLER, 77), target_score=1234)
    assert parse_url(f"{BASE_URL}{CHALLENGE_SLOT.get_url(record)}") == CHALLENGE


def create_long_recording():
    moves = tuple(Move(97 * index, MoveType.DROP, 37 * index % 440) for index in range(400))
    return Recording(GameConfig(CLASSIC, 2**32 - 1), 9999, 97 * 400, moves)


def test_a_link_of_400_drops_is_under_2000_characters_with_a_hyphen_at_least_every_250():
    url = format_share_link(create_long_recording(), "https://example.org/" + "m" * 70)
    assert (len(url) < 2000, max(map(len, url.split("-"))) <= 250) == (True, True)


@pytest.mark.parametrize("quote_prefix", ["> ", ">> ", "&gt; "])
def test_a_link_quoted_over_several_lines_with_a_capitalised_prefix_is_parsed(quote_prefix):
    url = format_share_link(create_long_recording(), "https://example.org/").replace("replay", "Replay")
    quoted_text = "Ann wrote:\n" + "".join(
        f"{quote_prefix}{url[start : start + 71]}\r\n" for start in range(0, len(url), 71)
    )
    assert parse_pasted_text(quoted_text) == parse_url(url) == create_long_recording()


def test_a_long_unhyphenated_link_from_the_first_release_is_parsed():
    assert parse_url(f"#replay={encode_recording(create_long_recording())}") == create_long_recording()


@pytest.mark.parametrize(
    ("corrupt", "expected_error"),
    [
        (lambda code: code[:151], "cut_off"),
        (lambda code: code[:900], "cut_off"),
        (lambda code: code[:500] + code[501:] + "A", "garbled"),
    ],
)
def test_a_truncated_or_corrupted_hyphenated_link_is_rejected_with_its_reason(corrupt, expected_error):
    with pytest.raises(LinkError, match=expected_error):
        parse_url("#" + corrupt(format_share_link(create_long_recording(), "")))


@given(
    st.lists(st.sampled_from([*"%%4aFg+é果", "%25", "%c3", "%A9", "%E6", "%9E", "%F0", "%ff"])).map("".join)
)
def test_percent_decoding_matches_urllib_for_valid_and_malformed_escapes(text):
    assert decode_percent_escapes(text) == unquote(text)
