"""The recording of a finished game, and the controller that replays it."""

from math import inf
from typing import NamedTuple

from game.rules.daily import find_daily_date
from game.rules.game_config import GameConfig
from game.rules.game_record import GameRecord, PracticeReason, create_players
from game.rules.game_result import GhostIdentity
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.simulation.moves import Move, MoveType


class RecordingDetails(NamedTuple):
    """Metadata supplied by the sender of a recording, which replaying the moves cannot verify."""

    ai_difficulty: int = 0
    is_counted_daily: bool = False
    is_practice: bool = False
    inherited_drop_count: int = 0
    ghost_score: int | None = None
    player_name: str = ""  # a result of `sanitize_player_name`; empty if the player gave none
    is_computer_player: bool = False  # the computer made the moves of this one-player game
    is_computer_ghost: bool = False  # `ghost_score` is the computer's, and not a person's


class Recording(NamedTuple):
    """A game's config, moves and claimed result. With no `moves` it is a challenge to beat `score`."""

    config: GameConfig
    score: int
    last_tick: int = 0
    moves: tuple[Move, ...] = ()
    details: RecordingDetails = RecordingDetails()

    @property
    def challenge(self) -> "Recording":
        return Recording(self.config, self.score).replace_player_name(self.details.player_name)

    @property
    def drop_count(self) -> int:
        return sum(move.type is MoveType.DROP for move in self.moves)

    @property
    def ghost_identity(self) -> GhostIdentity:
        """The identity that this recording has when it is raced."""
        return GhostIdentity(self.details.player_name, bool(self.details.is_computer_player))

    def replace_player_name(self, player_name: str) -> "Recording":
        return self._replace(details=self.details._replace(player_name=player_name))

    def is_reproduced_by(self, game: Game) -> bool:
        """Return whether the replayed `game` ended at `last_tick` with the claimed `score`."""
        return game.is_over and (game.tick, game.score) == (self.last_tick, self.score)


def create_recording(game: Game, record: GameRecord | None = None) -> Recording:
    """Return a recording of `game`. Its `details` come from `record`, or are the defaults without one."""
    details = RecordingDetails()
    if record:
        details = RecordingDetails(
            record.ai_difficulty, record.is_counted_daily, record.is_practice, record.inherited_drop_count
        )
    return Recording(game.config, game.score, game.tick, tuple(game.move_log.moves), details)


def reconstruct_record(recording: Recording) -> GameRecord:
    """Return the `GameRecord` that `recording` implies. It has no `game_id` and no ghost player."""
    config, details = recording.config, recording.details
    daily_date = find_daily_date(config) if details.is_counted_daily or details.is_practice else None
    is_repeat = daily_date and not details.inherited_drop_count
    reason = PracticeReason.DAILY_REPEAT if is_repeat else PracticeReason.CONTINUED
    return GameRecord(
        game_id="",
        config=config,
        players=create_players(config, details.ai_difficulty),
        daily_date=daily_date,
        practice_reason=reason if details.is_practice else None,
        inherited_drop_count=details.inherited_drop_count,
    )


def create_replay_slot(recording: Recording) -> PlayerSlot:
    return PlayerSlot(Game.from_config(recording.config), ReplayController(recording))


class ReplayController(Controller):
    """Applies the moves of a recording, and waits before any drop that would exceed `drop_limit`."""

    def __init__(self, recording: Recording, drop_limit: float = inf) -> None:
        self.drop_limit = drop_limit
        self.clock_game: Game | None = None  # if set, the replay also waits at this game's tick
        self._last_tick = recording.last_tick
        self._moves = iter(recording.moves)
        self._next_move = next(self._moves, None)

    def update_game(self, game: Game) -> None:
        while self._next_move and self._next_move.tick == game.tick and not self.is_blocking_tick(game):
            game.apply_move(self._next_move)
            self._next_move = next(self._moves, None)
        if self._next_move and self._next_move.type is MoveType.DROP:
            # Ease the aim toward the next drop's x. This is visual only and does not affect the simulation.
            x = game.aim_x
            game.set_aim(x + game.geometry.get_aim_offset(x, self._next_move.x) / 5)

    def is_blocking_tick(self, game: Game) -> bool:
        if self.clock_game and game.tick >= self.clock_game.tick:
            return True
        next_move = self._next_move
        return (
            next_move is not None
            and next_move.tick == game.tick
            and next_move.type is MoveType.DROP
            and game.drop_count >= self.drop_limit
        )

    def is_exhausted(self, game: Game) -> bool:
        # Unless the game `needs_ticks`, a move with a later tick is never due. Only an invalid recording has
        # one.
        is_stopped = not game.needs_ticks or game.tick >= self._last_tick
        return is_stopped and not (self._next_move and self._next_move.tick == game.tick)
