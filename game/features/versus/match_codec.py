"""Encodes a match as the code in a link, and decodes it. docs/links.md specifies the format."""

from collections.abc import Iterable, Iterator
from itertools import islice

from game.features.versus.rules import VERSUS_VERSION, MatchConfig, Variant
from game.features.versus.series import MatchRecording, RoundRecording
from game.replay.codec import NewerLinkError, read_moves, write_moves
from game.replay.frames import (
    MAX_BYTES,
    LinkError,
    decode_frame,
    encode_frame,
    pack_varints,
    read_number,
    segment_code,
    unpack_varints,
)
from game.rules.fruit_sequence import SEED_LIMIT
from game.rules.game_record import MAX_AI_DIFFICULTY
from game.rules.parameters import MAX_SCORE, TICKS_PER_SECOND, Rules
from game.simulation.moves import Move, MoveType

MAX_ROUND_TICKS = 3600 * TICKS_PER_SECOND
_WINNER_INDEXES = (0, 1, None)  # a code stores an index into this tuple


def encode_match(recording: MatchRecording) -> str:
    config = recording.config
    numbers = [VERSUS_VERSION, config.variant, config.seed, config.ai_difficulty, len(recording.rounds)]
    for index, (moves, last_tick, scores, winner_index) in enumerate(recording.rounds):
        numbers += [last_tick, *scores, _WINNER_INDEXES.index(winner_index)]
        for player_moves in moves:
            move_numbers = list(write_player_moves(player_moves, config.create_game_config(index).rules))
            numbers += [len(move_numbers), *move_numbers]
    return encode_frame(bytes(pack_varints(numbers)))


def write_player_moves(moves: Iterable[Move], rules: Rules) -> Iterator[int]:
    return write_moves(omit_stone_moves(moves), rules)


def omit_stone_moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Return `moves` without the STONE moves, which `VersusRound` recomputes."""
    return tuple(move for move in moves if move.type is not MoveType.STONE)


def format_match_fragment(recording: MatchRecording) -> str:
    return f"match={segment_code(encode_match(recording))}"


def decode_match(code: str, *, is_over: bool = True) -> MatchRecording:
    """Decode an unsegmented `code`. Raise LinkError if it is invalid, or if its `is_over` differs."""
    numbers = unpack_varints(decode_frame(code))
    if read_number(numbers, "version", SEED_LIMIT) != VERSUS_VERSION:
        raise NewerLinkError
    if (variant_value := read_number(numbers, "variant", SEED_LIMIT)) >= len(Variant):
        raise NewerLinkError
    seed = read_number(numbers, "seed", SEED_LIMIT - 1)
    ai_difficulty = read_number(numbers, "ai_difficulty", MAX_AI_DIFFICULTY)
    recording = MatchRecording(MatchConfig(Variant(variant_value), seed, ai_difficulty))
    for index in range(read_number(numbers, "round_count", MAX_BYTES)):
        if recording.is_over:
            raise LinkError("link.garbled", f"rounds[{index}] follows the end of the match")
        finished = _read_round(numbers, recording.config.create_game_config(index).rules)
        recording = recording._replace(rounds=(*recording.rounds, finished))
    if recording.is_over != is_over:
        raise LinkError("link.garbled", f"is_over is {recording.is_over}, expected {is_over}")
    if (extra_number := next(numbers, None)) is not None:
        raise LinkError("link.garbled", f"number {extra_number} follows the last round")
    return recording


def _read_round(numbers: Iterator[int], rules: Rules) -> RoundRecording:
    last_tick = read_number(numbers, "last_tick", MAX_ROUND_TICKS)
    scores = tuple(read_number(numbers, "score", MAX_SCORE) for _ in range(2))
    winner_index = _WINNER_INDEXES[read_number(numbers, "winner", len(_WINNER_INDEXES) - 1)]
    moves = []
    for _ in range(2):
        move_count = read_number(numbers, "move_count", MAX_BYTES)
        moves.append(read_moves(islice(numbers, move_count), rules, last_tick))
        if len(moves[-1]) != move_count:
            raise LinkError("link.garbled", f"player has {len(moves[-1])} moves, expected {move_count}")
    return RoundRecording(tuple(moves), last_tick, scores, winner_index)
