"""Simulates the rounds of a recorded match, and checks their claimed results."""

from game.features.versus.match_codec import omit_stone_moves
from game.features.versus.round import RoundSnapshot, VersusRound
from game.features.versus.series import MatchRecording
from game.replay.recording import Recording, ReplayController
from game.tasks import Steps

_SLICE_TICKS = 4


class RecordedRound(VersusRound):
    """A round with a controller for each player's recorded moves. It never outlasts its recording."""

    def __init__(
        self, match: MatchRecording, round_index: int, keyframe: RoundSnapshot | None = None
    ) -> None:
        """With a `keyframe` it is only for display, because a restored round diverges from its recording."""
        self.recording = match.rounds[round_index]
        super().__init__(match.config, round_index, keyframe)
        self.controllers = tuple(
            ReplayController(Recording(game.config, score, self.recording.last_tick, omit_stone_moves(moves)))
            for game, score, moves in zip(
                self.games, self.recording.scores, self.recording.moves, strict=True
            )
        )

    @property
    def is_over(self) -> bool:
        return super().is_over or self.tick > self.recording.last_tick

    @property
    def is_reproduced(self) -> bool:
        """Whether the round has ended with the recording's last tick, scores and winner."""
        _, *claimed_result = self.recording
        scores = tuple(game.score for game in self.games)
        return self.is_over and [self.tick, scores, self.winner_index] == claimed_result

    def run_to_tick(self, target_tick: float) -> Steps[None]:
        """Advance to `target_tick` or the end, discarding events. Yield every `_SLICE_TICKS` or restore."""
        while not self.is_over and self.tick < target_tick:
            worlds = [game.world for game in self.games]
            for controller, game in zip(self.controllers, self.games, strict=True):
                controller.update_game(game)
            self.step()
            self.drain_attacks()
            for game in self.games:
                game.drain_events()
            if self.tick % _SLICE_TICKS == 0 or worlds != [game.world for game in self.games]:
                yield
