"""Parses and serialises the `state` of a `SavedMatch`. docs/storage.md specifies it."""

from game.features.versus.match_codec import MAX_ROUND_TICKS, decode_match, write_player_moves
from game.features.versus.round import RoundSnapshot, VersusRound
from game.features.versus.series import MatchRecording
from game.replay.codec import NewerLinkError, read_moves
from game.rules.game_config import GameConfig
from game.simulation.snapshot import Snapshot
from game.storage.snapshot_schema import parse_state, serialize_state
from game.storage.validation import (
    FieldReader,
    JsonObject,
    NewerFormatError,
    format_json,
    parse_json,
    require_int,
    require_list,
)


def serialize_match_state(rounds_code: str, current_round: VersusRound) -> str:
    """`rounds_code` encodes the finished rounds, and includes `current_round` if that is over."""
    data: JsonObject = {"rounds": rounds_code}
    if not current_round.is_over:
        snapshot = current_round.create_snapshot()
        data["bowls"] = [
            serialize_state(game)
            | {"moves": list(write_player_moves(game.moves, game.config.rules)), "pending": pending_ticks}
            for game, pending_ticks in zip(snapshot.games, snapshot.pending_stones, strict=True)
        ]
    return format_json(data)


def parse_match_state(state: str) -> tuple[MatchRecording, RoundSnapshot | None]:
    """Raise NewerFormatError if `state` comes from a later release, and ValueError if it is invalid."""
    fields = FieldReader("state", parse_json(state))
    try:
        recording = decode_match(fields.get_string("rounds", r"[\w-]+"), is_over=False)
    except NewerLinkError:
        raise NewerFormatError("rounds has an unknown version or variant, expected a released one") from None
    if (bowls := fields.get_value("bowls")) is None:
        return recording, None
    config = recording.config.create_game_config(len(recording.rounds))
    games, pending_stones = zip(
        *(_parse_bowl(bowl, config) for bowl in require_list("bowls", bowls, 2, 2)), strict=True
    )
    require_int("bowls[1].tick", games[1].tick, games[0].tick, games[0].tick)
    return recording, RoundSnapshot(games, pending_stones)


def _parse_bowl(value: object, config: GameConfig) -> tuple[Snapshot, tuple[int, ...]]:
    """Return the bowl's game, and the due tick of each pending stone."""
    fields, rules = FieldReader("bowl", value), config.rules
    tick = fields.get_int("tick", (rules.time_limit_ticks or MAX_ROUND_TICKS) - 1)
    moves = read_moves((require_int("move", number) for number in fields.get_list("moves")), rules, tick)
    pending_ticks = tuple(
        require_int("pending", due_tick)
        for due_tick in fields.get_list("pending", 0 if rules.time_limit_ticks else 10_000)
    )
    return parse_state(fields, config, moves, is_over=False), pending_ticks
