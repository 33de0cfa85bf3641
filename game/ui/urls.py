"""Parses URLs and pasted text, including links that a chat app has altered, and builds share links."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.replay.codec import NewerLinkError, decode_recording, format_link_fragment
from game.replay.frames import LinkError, decode_frame, encode_frame, join_segments
from game.replay.recording import Recording
from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_config import GameConfig
from game.rules.parameters import Rules
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.storage.slots import (
    CHALLENGE_SLOT,
    DAILY_SLOT,
    FRIEND_SLOT,
    PRACTICE_SLOT,
    RACE_SLOT,
    SLOTS,
    RelativeUrl,
    Slot,
)

MAX_URL_LENGTH = 500_000
# Each of "?&%=" costs a parsing step. The link of a long game, wholly percent-encoded, has about 2,000.
MAX_DELIMITER_COUNT = 4000
_END_SCREEN_PARAMETER = "over"
_FEATURE_LABELS = ("level", "match")
_CODE_LABELS = ("replay", "challenge", *_FEATURE_LABELS)
FEATURE_PARAMETERS = ("puzzle", "editor", "versus")
_QUERY_PARAMETERS = ("daily", "mode", "seed", "race", "practice", "friend", *FEATURE_PARAMETERS)
_MAX_ENCODING_DEPTH = 2  # a redirect wrapper encodes a link a second time
_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
# Whitespace, invisible break characters, the ">" of a quoted line, and Markdown's backslash before "_".
_LINE_WRAP_PATTERN = r"[\s\u00ad\u200b\u2060\\>]+|&gt;"
_REPLAY_OPTION_PATTERN = r"(?:amp;)*(?:drop=(-?[0-9]+)|review(?:=1?)?)"
_MAX_OPTION_LENGTH = 80  # of the text that is searched for one option


class GameRequest(NamedTuple):
    """Which game to play. The slot chooses each value that is None."""

    slot: Slot
    rules: Rules | None = None
    seed: int | None = None  # without `rules`, it can identify a daily in progress but cannot start one
    target_score: int | None = None
    target_name: str = ""

    @classmethod
    def from_challenge(cls, challenge: Recording) -> "GameRequest":
        config = challenge.config
        return cls(CHALLENGE_SLOT, config.rules, config.seed, challenge.score, challenge.details.player_name)

    @property
    def config(self) -> GameConfig | None:
        return GameConfig(self.rules, self.seed) if self.rules and self.seed is not None else None

    def is_satisfied_by(self, config: GameConfig) -> bool:
        """A request with `target_score` comes from a code, so the rules' version must match too."""
        if self.config is None or self.target_score is not None:
            return self.config in (None, config)
        return (self.seed, self.config.rules.mode) == (config.seed, config.rules.mode)


class FeatureRoute(NamedTuple):
    """A URL parameter that a lazily loaded feature handles."""

    parameter: str
    value: str = ""


class ReplayRequest(NamedTuple):
    """A recording, and the options that follow its code in a link."""

    recording: Recording
    drop_index: int | None = None  # the number of drops made before the position to pause at
    opens_review: bool = False

    def format_fragment(self) -> str:
        options = format_drop_option(self.drop_index) + "&review" * self.opens_review
        return format_link_fragment(self.recording) + options


type Route = GameRequest | Recording | ReplayRequest | FeatureRoute | None
"""What a URL requests. None requests the game last played."""


def parse_url(url: str) -> Route:
    """Raise LinkError if `url` has a truncated or invalid code or parameter."""
    if not any(delimiter in url for delimiter in "?#&%="):  # the usual start then compiles no regex
        return None
    decodings = _list_decodings(url)
    route_or_error = _find_code(decodings[-1])
    if route_or_error and not isinstance(route_or_error, LinkError):
        return route_or_error
    # Report an invalid link code only in the fragment: the query may have an unrelated "challenge" parameter.
    fragment = _list_decodings(next((text.partition("#")[2] for text in decodings if "#" in text), ""))[-1]
    if isinstance(error := _find_code(fragment), LinkError):
        raise error
    word = re.match(r"(\w+)(=?)", fragment, re.ASCII)
    if word and not word[2] and any(label.startswith(word[1].lower()) for label in _CODE_LABELS):
        raise LinkError("link.cut_off")
    return _parse_query(url)


def parse_pasted_text(pasted_text: str) -> Route:
    """Parse a link or a code, which may be inside a sentence or a redirect, or wrapped over lines."""
    decodings = _list_decodings(pasted_text)
    route_or_error = _find_code(decodings[-1])
    if route_or_error and not isinstance(route_or_error, LinkError):
        return route_or_error
    for decoding in decodings:
        for word in re.split(r'[\s\[\]<>"]', decoding):
            if "?" in word and _parse_query(word):
                return parse_url(word)
    raise route_or_error or LinkError("link.none")


def has_test_parameter(url: str) -> bool:
    query = url.partition("#")[0].partition("?")[2]
    return any(parameter.partition("=")[0] == "test" for parameter in query.split("&"))


def create_end_screen_url(url: RelativeUrl, revision_id: str) -> RelativeUrl:
    """Add `revision_id` to `url`. A browser that has no such finished game ignores it."""
    return url._replace(query=(*url.query, f"{_END_SCREEN_PARAMETER}={revision_id}"))


def parse_end_screen_revision(url: str) -> str | None:
    match = re.search(rf"[?&]{_END_SCREEN_PARAMETER}=(\w*)", url.partition("#")[0], re.ASCII)
    return match[1] if match else None


def format_share_link(
    recording: Recording, base_url: str, drop_index: int | None = None, *, opens_review: bool = False
) -> str:
    """Return a link to `recording`. With `drop_index`, it opens paused after that many drops."""
    return format_fragment_link(
        ReplayRequest(recording, drop_index, opens_review).format_fragment(), base_url
    )


def format_drop_option(drop_index: int | None) -> str:
    return "" if drop_index is None else f"&drop={drop_index}"


def format_fragment_link(fragment: str, base_url: str) -> str:
    """Return a code for pasting if `base_url` is empty."""
    return f"{base_url}#{fragment}" if base_url else fragment


def _list_decodings(text: str) -> list[str]:
    """Return `text`, followed by the result of removing each layer of percent-encoding."""
    if len(text) > MAX_URL_LENGTH:
        raise LinkError("link.too_long")
    if sum(map(text.count, "?&%=")) > MAX_DELIMITER_COUNT:
        raise LinkError("link.garbled")
    layers = [text]
    while "%" in layers[-1] and len(layers) <= _MAX_ENCODING_DEPTH:
        layers.append(decode_percent_escapes(layers[-1]))
    return layers


def decode_percent_escapes(text: str) -> str:
    """Return what `urllib.parse.unquote` does. Importing that module would add 45 kB to the download."""
    return re.sub(
        "(?:%[0-9A-Fa-f]{2})+",
        lambda match: bytes.fromhex(match[0].replace("%", "")).decode(errors="replace"),
        text,
    )


def _find_code(text: str) -> Recording | ReplayRequest | FeatureRoute | LinkError | None:
    """Return the route of the first valid code in `text`, or else the error of the last code, or None.

    For `_FEATURE_LABELS`, only the frame is validated here. The feature that opens it parses its content.
    """
    last_error, spaced_text = None, re.sub(_LINE_WRAP_PATTERN, " ", text)
    joined_text = spaced_text.replace(" ", "")
    for match in re.finditer(rf"({'|'.join(_CODE_LABELS)})=([A-Za-z0-9_-]*)", joined_text, re.IGNORECASE):
        label, code = match.groups()
        try:
            if label.lower() in _FEATURE_LABELS:
                return FeatureRoute(label.lower(), encode_frame(decode_frame(join_segments(code))))
            recording = decode_recording(code)
        except NewerLinkError as error:  # its checksum is valid, so no later code is tried
            error.code = code
            raise
        except LinkError as error:
            last_error = error
        else:
            if not recording.moves or not joined_text.startswith("&", match.end()):
                return recording
            parameter_index = joined_text.count("&", 0, match.end()) + 1
            return _parse_replay_options(recording, spaced_text.split("&")[parameter_index:])
    return last_error


def _parse_replay_options(recording: Recording, parameters: list[str]) -> Recording | ReplayRequest:
    """Return `recording` itself unless one of the `parameters` after its code is a valid option."""
    drop_index, opens_review = None, False
    for parameter in parameters:
        if match := _match_replay_option(parameter[:_MAX_OPTION_LENGTH].lower()):
            if match[1] is None:
                opens_review = True
            elif drop_index is None:
                drop_index = min(max(int(match[1]), 0), recording.drop_count)
        if "#" in parameter:  # the remaining parameters belong to another link
            break
    has_option = drop_index is not None or opens_review
    return ReplayRequest(recording, drop_index, opens_review) if has_option else recording


def _match_replay_option(parameter: str) -> re.Match[str] | None:
    """A space in `parameter` is a line wrap or the end of the link.

    All its words are joined if they form one option. Otherwise the fewest that do are joined, so that a
    number in the following sentence does not extend `drop`.
    """
    words = re.split(r'[?#\[\]()<"]', parameter, maxsplit=1)[0].split()
    prefixes = ["".join(words[: index + 1]) for index in range(len(words))]
    candidates = map(_strip_trailing_text, prefixes[-1:] + prefixes)
    return next(filter(None, (re.fullmatch(_REPLAY_OPTION_PATTERN, text) for text in candidates)), None)


def _parse_query(url: str) -> GameRequest | FeatureRoute | None:
    query: dict[str, str] = {}
    for name, value in _iter_parameters(url, _MAX_ENCODING_DEPTH):
        query.setdefault(name, value)
    for parameter in FEATURE_PARAMETERS:
        if parameter in query:
            return FeatureRoute(parameter, query[parameter])
    if "daily" in query:
        return GameRequest(
            DAILY_SLOT, seed=_parse_seed(query["daily"]) if query["daily"].isdecimal() else None
        )
    if named_slot := next(
        (slot for slot in (RACE_SLOT, PRACTICE_SLOT, FRIEND_SLOT) if query.pop(slot.name, None) == ""), None
    ):
        return GameRequest(named_slot)
    if "" in query.values():
        raise LinkError("link.cut_off")
    if query.get("mode") == "versus":
        return FeatureRoute("versus")
    if (rules := SELECTABLE_MODES.get(query.get("mode", CLASSIC.mode))) is None:
        raise NewerLinkError
    if "seed" in query:
        return GameRequest(CHALLENGE_SLOT, rules, _parse_seed(query["seed"]))
    return GameRequest(SLOTS[rules.mode]) if query else None


def _iter_parameters(url: str, encoding_depth: int) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each parameter whose name is one of the game's, or a prefix of one.

    Splitting comes before decoding: the value of a foreign parameter can hold "#", "&" or a whole link.
    """
    for index, part in enumerate(re.split("[?&]", url.partition("#")[0])):
        name, equals, value = part.lower().removeprefix("amp;").partition("=")
        if equals and name not in _QUERY_PARAMETERS and "%" not in name:
            continue
        if "%" in part and encoding_depth:
            yield from _iter_parameters(("?" if index else "") + _list_decodings(part)[1], encoding_depth - 1)
        elif index:
            name = _strip_trailing_text(name)
            if len(name) > 1 and any(parameter.startswith(name) for parameter in _QUERY_PARAMETERS):
                yield name, _strip_trailing_text(value)


def _strip_trailing_text(text: str) -> str:
    """Remove trailing punctuation, and the rest of a sentence in a script that has no spaces."""
    return re.split("[^!-~]", text, maxsplit=1)[0].rstrip(_PUNCTUATION)


def _parse_seed(digits: str) -> int:
    if not re.fullmatch("[0-9]{1,16}", digits) or int(digits) >= SEED_LIMIT:
        raise LinkError("link.bad_seed")
    return int(digits)
