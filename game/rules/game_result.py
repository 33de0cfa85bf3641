"""The outcome of a finished game."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class EndReason(Enum):
    OVERFLOW = auto()
    FINISHED_BY_PLAYER = auto()
    TIME_UP = auto()


class GhostIdentity(NamedTuple):
    """Who played a race's ghost. The default is an unnamed person."""

    player_name: str = ""
    is_computer: bool = False


class GameResult(NamedTuple):
    """The outcome of a game. Player indices refer to `GameRecord.players`."""

    end_reason: EndReason
    scores: tuple[int, ...]  # omits a ghost's score until its recording has been fully simulated
    last_player_index: int  # the player whose turn ended the game
    biggest_tier: int
    medal: int = 0  # 0 for none, 1 for bronze, 2 for silver, 3 for gold
    ghost_identity: GhostIdentity = GhostIdentity()

    @property
    def winner_index(self) -> int | None:
        return find_leader(self.scores)


def find_leader(scores: Sequence[int]) -> int | None:
    """Return the index of the highest score, or None for a tie or a single score."""
    highest_score = max(scores)
    return scores.index(highest_score) if len(scores) > 1 and scores.count(highest_score) == 1 else None
