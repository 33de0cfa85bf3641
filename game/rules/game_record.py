"""The permanent identity of a game: its id, its players and whether its result is recorded."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from game.rules.game_config import GameConfig

MAX_AI_DIFFICULTY = 3


class PlayerKind(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"
    GHOST = "ghost"


class Player(NamedTuple):
    kind: PlayerKind = PlayerKind.HUMAN
    ai_difficulty: int = 0  # for COMPUTER: from 1 to MAX_AI_DIFFICULTY
    replay_code: str = ""  # for GHOST: an encoded recording with the same config


HUMAN = Player()


class PracticeReason(StrEnum):
    CONTINUED = "continued"  # the game starts from a position in a finished game
    DAILY_REPEAT = "daily"  # the game has a daily's config but is not that date's counted attempt


class SeriesTally(NamedTuple):
    """The results of consecutive duels between the same two players."""

    player_0_wins: int = 0
    player_1_wins: int = 0
    draw_count: int = 0

    @property
    def game_count(self) -> int:
        return sum(self)

    def add_result(self, winner_index: int | None) -> "SeriesTally":
        """Return the tally after one more game. `winner_index` is None for a draw."""
        return SeriesTally(
            self.player_0_wins + (winner_index == 0),
            self.player_1_wins + (winner_index == 1),
            self.draw_count + (winner_index is None),
        )


class GameRecord(NamedTuple):
    """The facts about a game that its simulation does not depend on.

    `game_id` is the same in every tab, save and export of the game, and is the key in the result log.
    """

    game_id: str
    config: GameConfig
    players: tuple[Player, ...] = (HUMAN,)
    daily_date: date | None = None
    practice_reason: PracticeReason | None = None
    inherited_drop_count: int = 0  # drops already in the move log when a continued game starts
    target_score: int | None = None  # the score to beat, if the game is a challenge
    target_name: str = ""  # the name of the player who scored `target_score`, if the link has one
    series_tally: SeriesTally = SeriesTally()  # of the earlier games in a duel's series, without this one

    @property
    def is_practice(self) -> bool:
        return self.practice_reason is not None

    @property
    def is_counted_daily(self) -> bool:
        return self.daily_date is not None and not self.is_practice

    @property
    def ai_difficulty(self) -> int:
        """The computer player's difficulty, or 0 if no player is a computer."""
        return max(player.ai_difficulty for player in self.players)

    @property
    def ghost_code(self) -> str:
        """The ghost's replay code, or "" if no player is a ghost."""
        return self.players[-1].replay_code

    @property
    def automatic_drop_count(self) -> int:
        """The number of drops before a human's first turn: 1 if the computer starts, and otherwise 0."""
        return int(self.players[self.config.first_player_index].kind is PlayerKind.COMPUTER)

    def supersedes_series(self, other: "GameRecord") -> bool:
        """Return whether `series_tally` is longer than `other`'s, which is empty or has these players."""
        game_count, other_game_count = self.series_tally.game_count, other.series_tally.game_count
        return game_count > other_game_count and (self.players == other.players or not other_game_count)


def create_players(config: GameConfig, ai_difficulty: int = 0, ghost_code: str = "") -> tuple[Player, ...]:
    """Return the players of a game. The first is always a human."""
    if ghost_code:
        return HUMAN, Player(PlayerKind.GHOST, replay_code=ghost_code)
    if config.rules.player_count == 1:
        return (HUMAN,)
    return HUMAN, Player(PlayerKind.COMPUTER, ai_difficulty) if ai_difficulty else HUMAN
