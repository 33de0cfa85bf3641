"""Encodes a recording as the code in a link, and decodes it. docs/links.md specifies the format."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.replay.frames import (
    LinkError,
    decode_frame,
    encode_frame,
    join_segments,
    pack_varints,
    require_at_most,
    segment_code,
    unpack_varints,
)
from game.replay.player_names import sanitize_player_name
from game.replay.recording import Recording, RecordingDetails
from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_config import GameConfig
from game.rules.game_record import MAX_AI_DIFFICULTY
from game.rules.parameters import MAX_SCORE, Rules
from game.rules.registry import LATEST_RULES, find_rules
from game.simulation.moves import Move, MoveLog, MoveType

MAX_DROP_COUNT = 20_000
MAX_TICKS = 5_000_000
MAX_EXTRA_RESTORE_COUNT = 200  # a recording may have one restore per drop, plus this many

# Added to the header's `link_id` if player 1 starts. A release without rematches then reports an unknown
# mode, whereas it would ignore a details tag and name the wrong winner.
SECOND_PLAYER_LINK_ID_OFFSET = 64
# (latest rules, first player index) for each value of the header's `link_id`.
_MODE_BY_LINK_ID = {
    rules.link_id + SECOND_PLAYER_LINK_ID_OFFSET * player_index: (rules, player_index)
    for rules in LATEST_RULES.values()
    for player_index in range(rules.player_count)
}
_X_VALUE_COUNT = 512
# A move other than a drop stores one of these codes in its x field.
_CODE_BY_MOVE_TYPE = {MoveType.RESTORE: 511, MoveType.FINISH: 510, MoveType.SWAP: 509}
_MOVE_TYPE_BY_CODE = {code: move_type for move_type, code in _CODE_BY_MOVE_TYPE.items()}
# (tag, maximum value) for each numeric field of `RecordingDetails`.
_DETAIL_FORMATS = {
    "ai_difficulty": (1, MAX_AI_DIFFICULTY),
    "is_counted_daily": (2, 1),
    "is_practice": (3, 1),
    "inherited_drop_count": (4, MAX_DROP_COUNT),
    "ghost_score": (5, MAX_SCORE),
    "is_computer_player": (7, 1),
    "is_computer_ghost": (8, 1),
}
_PLAYER_NAME_TAG = 6  # repeated, with one code point as each value
_MAX_CODE_POINT = 0x10FFFF


class NewerLinkError(LinkError):
    """The link names a mode, a rules version or a level format that only a later release has."""

    def __init__(self, challenge: Recording | None = None, message_key: str = "link.unknown_mode") -> None:
        """`challenge` has the seed and score under the latest rules. If None, `message_key` applies."""
        super().__init__("link.other_version" if challenge else message_key)
        self.challenge = challenge
        self.code = ""  # the link's code, set by the caller that extracted it from a longer text


def can_encode(config: GameConfig) -> bool:
    """Return whether `config` has released rules and no level. A code stores only the mode and version."""
    return config.level is None and config.rules == find_rules(config.rules.mode, config.rules.version)


def encode_recording(recording: Recording) -> str:
    """Return the code for `recording`. Raise ValueError unless `can_encode(recording.config)`."""
    config, rules = recording.config, recording.config.rules
    if not can_encode(config):
        raise ValueError(
            f"config differs from the released rules {rules.mode!r} version {rules.version}; "
            "expected unmodified rules and no level"
        )
    link_id = rules.link_id + SECOND_PLAYER_LINK_ID_OFFSET * config.first_player_index
    header = [rules.version, link_id, config.seed, recording.score, recording.last_tick]
    content = bytes(pack_varints([*header, *write_moves(recording.moves, rules)]))
    if not (details := bytes(pack_varints(_write_details(recording.details)))):
        return encode_frame(content)
    # A two-byte varint for the version signals that a details frame follows, so its loss is detected.
    return encode_frame(bytes([content[0] | 0x80, 0]) + content[1:]) + encode_frame(details)


def _write_details(details: RecordingDetails) -> Iterator[int]:
    defaults = RecordingDetails()
    for field_name, (tag, _) in _DETAIL_FORMATS.items():
        if (value := getattr(details, field_name)) != getattr(defaults, field_name):
            yield from (tag, int(value))
    for character in sanitize_player_name(details.player_name):
        yield from (_PLAYER_NAME_TAG, ord(character))


def _read_details(content: bytes) -> RecordingDetails:
    """Parse the (tag, value) pairs in `content`. Unknown tags and invalid code points are ignored."""
    numbers = list(unpack_varints(content))
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
    values = dict(pairs)
    for field_name, (tag, maximum) in _DETAIL_FORMATS.items():
        require_at_most(field_name, values.get(tag, 0), maximum, "link.garbled")
    fields: dict[str, Any] = {
        name: values[tag] for name, (tag, _) in _DETAIL_FORMATS.items() if tag in values
    }
    raw_name = "".join(
        chr(value) for tag, value in pairs if tag == _PLAYER_NAME_TAG and value <= _MAX_CODE_POINT
    )
    return RecordingDetails(**fields, player_name=sanitize_player_name(raw_name))


def write_moves(moves: Iterable[Move], rules: Rules) -> Iterator[int]:
    """Yield one number per move. A swap's tick has no effect, so it is one bit of the next drop or finish."""
    previous_move, has_swap = Move(0, MoveType.SWAP), False
    delta_scale = 1 + rules.has_pocket  # 2 reserves the lowest bit for `swap_bit`
    for move in moves:
        if move.type is MoveType.SWAP:
            has_swap = True
        # Two restores on one tick with only a swap between them are encoded as one restore.
        elif not (has_swap and move == previous_move):
            swap_bit = has_swap and move.type is not MoveType.RESTORE
            delta_field = (move.tick - previous_move.tick) * delta_scale + swap_bit
            yield delta_field * _X_VALUE_COUNT + _CODE_BY_MOVE_TYPE.get(move.type, move.x)
            previous_move, has_swap = move, has_swap and not swap_bit
    if has_swap:
        yield _CODE_BY_MOVE_TYPE[MoveType.SWAP]


def format_link_fragment(recording: Recording) -> str:
    """Return the URL fragment `replay=CODE`, or `challenge=CODE` if `recording` has no moves."""
    return f"{'replay' if recording.moves else 'challenge'}={segment_code(encode_recording(recording))}"


def decode_recording(text: str) -> Recording:
    """Decode the code at the start of `text`, ignoring trailing text. Raise LinkError if it is invalid."""
    text = join_segments(text)
    content = decode_frame(text)
    numbers = unpack_varints(content)
    config, score = _read_header(numbers)
    last_tick = next(numbers, 0)
    require_at_most("last_tick", last_tick, MAX_TICKS, "link.too_long")
    recording = Recording(config, score, last_tick, read_moves(numbers, config.rules, last_tick))
    if content[0] < 0x80:
        return recording
    return recording._replace(details=_read_details(decode_frame(text[len(encode_frame(content)) :])))


def try_decode_recording(code: str, expected_config: GameConfig | None = None) -> Recording | None:
    """Decode an unsegmented `code`. Return None if it is invalid or its config is not `expected_config`."""
    try:
        if expected_config and _read_header(unpack_varints(decode_frame(code)))[0] != expected_config:
            return None  # rejected by its header, before the moves are parsed
        return decode_recording(code)
    except LinkError:
        return None


def _read_header(numbers: Iterator[int]) -> tuple[GameConfig, int]:
    """Return the config and score from the first four `numbers`, whose meaning is fixed in all releases."""
    try:
        version, link_id, seed, score = next(numbers), next(numbers), next(numbers), next(numbers)
    except StopIteration:
        raise LinkError("link.garbled", "header is short, expected version, link_id, seed, score") from None
    require_at_most("seed", seed, SEED_LIMIT - 1, "link.garbled")
    require_at_most("score", score, MAX_SCORE, "link.garbled")
    if link_id not in _MODE_BY_LINK_ID:
        raise NewerLinkError
    latest_rules, first_player_index = _MODE_BY_LINK_ID[link_id]
    if (rules := find_rules(latest_rules.mode, version)) is None:
        raise NewerLinkError(Recording(GameConfig(latest_rules, seed), score))
    return GameConfig(rules, seed, first_player_index=first_player_index), score


def read_moves(numbers: Iterator[int], rules: Rules, last_tick: int) -> tuple[Move, ...]:
    move_log, tick, restore_count = MoveLog(rules), 0, 0
    for number in numbers:
        delta_field, x = divmod(number, _X_VALUE_COUNT)
        delta_ticks, has_swap = divmod(delta_field, 1 + rules.has_pocket)
        move_type = _MOVE_TYPE_BY_CODE.get(x, MoveType.DROP)
        # `write_moves` encodes a standalone swap only as the last number, and no swap bit on a restore.
        if (move_type is MoveType.SWAP and (delta_field or next(numbers, None) is not None)) or (
            move_type is MoveType.RESTORE and has_swap
        ):
            raise LinkError(
                "link.garbled", f"move number {number} has a swap that is not canonically encoded"
            )
        if has_swap:
            swap_tick = min(max(tick, move_log.cooldown_end_tick), tick + delta_ticks)
            _append_move(move_log, Move(swap_tick, MoveType.SWAP))
        tick += delta_ticks
        require_at_most("tick", tick, last_tick, "link.garbled")
        _append_move(move_log, Move(tick, move_type, x if move_type is MoveType.DROP else 0))
        restore_count += move_type is MoveType.RESTORE
        require_at_most("drop_count", move_log.drop_count, MAX_DROP_COUNT, "link.too_long")
        max_restore_count = move_log.drop_count + MAX_EXTRA_RESTORE_COUNT
        require_at_most("restore_count", restore_count, max_restore_count, "link.too_long")
    return tuple(move_log.moves)


def _append_move(move_log: MoveLog, move: Move) -> None:
    if not move_log.try_append(move):
        raise LinkError("link.garbled", move_log.describe_illegal_move(move))
