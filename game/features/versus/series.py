"""A match: its finished rounds, its current round, and its recording."""

from typing import NamedTuple

from game.features.versus.round import RoundSnapshot, VersusRound
from game.features.versus.rules import MatchConfig
from game.simulation.moves import Move

MAX_ROUND_COUNT = 5  # drawn rounds are replayed only up to this count


class RoundRecording(NamedTuple):
    moves: tuple[tuple[Move, ...], ...]  # each player's move log
    last_tick: int
    scores: tuple[int, ...]
    winner_index: int | None


class MatchRecording(NamedTuple):
    config: MatchConfig
    rounds: tuple[RoundRecording, ...] = ()  # the finished ones

    @property
    def win_counts(self) -> tuple[int, ...]:
        return tuple(sum(recording.winner_index == index for recording in self.rounds) for index in range(2))

    @property
    def is_over(self) -> bool:
        return max(self.win_counts) >= self.config.required_win_count or len(self.rounds) >= MAX_ROUND_COUNT


class VersusSeries:
    """`match_id` is permanent, and identifies the match in storage and in the result log."""

    def __init__(
        self, match_id: str, recording: MatchRecording, snapshot: RoundSnapshot | None = None
    ) -> None:
        """`snapshot` resumes the round that follows those in `recording`."""
        self.match_id = match_id
        self._earlier_rounds = recording
        self.round = VersusRound(recording.config, len(recording.rounds), snapshot)

    @property
    def config(self) -> MatchConfig:
        return self._earlier_rounds.config

    def create_recording(self) -> MatchRecording:
        """Return the finished rounds, including `round` if it is over."""
        recording, current = self._earlier_rounds, self.round
        if not current.is_over:
            return recording
        moves = tuple(tuple(game.move_log.moves) for game in current.games)
        scores = tuple(game.score for game in current.games)
        finished = RoundRecording(moves, current.tick, scores, current.winner_index)
        return recording._replace(rounds=(*recording.rounds, finished))

    def start_next_round(self) -> None:
        """Requires that `round` is over and the match is not."""
        self._earlier_rounds = self.create_recording()
        self.round = VersusRound(self.config, len(self._earlier_rounds.rounds))
