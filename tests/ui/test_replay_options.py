"""Parsing the options `drop` and `review` after a replay's code, also in altered links."""

from textwrap import wrap
from urllib.parse import quote

import pytest

from game.ui.urls import ReplayRequest, format_share_link, parse_pasted_text, parse_url
from tests.ui.test_urls import BASE_URL, CHALLENGE, REPLAY

LINK = format_share_link(REPLAY, BASE_URL)


@pytest.mark.parametrize("parse_text", [parse_url, parse_pasted_text])
@pytest.mark.parametrize(
    ("suffix", "drop_index", "opens_review"),
    [
        ("&drop=12", 12, False),
        ("&drop=0", 0, False),
        ("&review", None, True),
        ("&review=&drop=12", 12, True),
        ("&amp;drop=12&amp;review", 12, True),
        ("&DROP=012&Review", 12, True),
        ("&fbclid=x&drop=12&utm_source=chat", 12, False),
        ("&drop=12?fbclid=x", 12, False),
        ("&drop=12).", 12, False),
        ("&review!", None, True),
        ("&drop=12を見て", 12, False),
        ("&drop=1 2 more points", 1, False),
        ("&review this", None, True),
        ("&drop=12&drop=3", 12, False),
        ("&drop=-4", 0, False),
        ("&drop=31", 30, False),
        pytest.param("&drop=" + "9" * 5000, 30, False, id="5000 digits"),
    ],
)
def test_valid_options_are_parsed_and_drop_is_clamped(parse_text, suffix, drop_index, opens_review):
    link = LINK + suffix
    for text in (link, quote(link, safe=""), quote(quote(link, safe=""))):
        assert parse_text(text) == ReplayRequest(REPLAY, drop_index, opens_review)


@pytest.mark.parametrize(
    "suffix",
    [
        "&",
        "&drop",
        "&drop=",
        "&drop=x",
        "&drop=1e3",
        "&drop=1.5",
        "&drop=²",
        "&backdrop=3",
        "&reviewer",
        " review",
    ],
)
def test_an_invalid_option_is_ignored(suffix):
    assert parse_pasted_text(LINK + suffix) == REPLAY


def test_a_link_that_is_wrapped_at_any_width_retains_its_options():
    link = format_share_link(REPLAY, BASE_URL, 12, opens_review=True)
    for width in range(20, len(link)):
        assert parse_pasted_text("\n> ".join(wrap(link, width))) == ReplayRequest(REPLAY, 12, True), width


def test_a_link_in_markdown_or_html_retains_its_options():
    for text in (f"[{LINK}&drop=12]({LINK}&drop=12)", f'<a href="{LINK}&amp;drop=12">look</a>'):
        assert parse_pasted_text(text) == ReplayRequest(REPLAY, 12)


def test_the_options_of_another_link_or_of_a_challenge_are_ignored():
    assert parse_pasted_text(f"{LINK} and {LINK}&drop=3") == REPLAY
    assert parse_pasted_text(f"{LINK}&drop=2 and {LINK}&review") == ReplayRequest(REPLAY, 2)
    assert parse_url(format_share_link(CHALLENGE, BASE_URL, 3, opens_review=True)) == CHALLENGE
