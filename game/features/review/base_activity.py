"""What the review and an attempt share: they display trial games, which are never saved or recorded."""

from game.features.review.game_review import GameReview
from game.rules.game_record import GameRecord
from game.ui.activities.base import Activity
from game.ui.player_context import PlayerContext
from game.ui.user_interface import UserInterface


class TrialActivity(Activity):
    has_score = False

    def __init__(
        self, ui: UserInterface, review: GameReview, history_depth: int, player: PlayerContext
    ) -> None:
        super().__init__(player)
        self._ui = ui
        self.review = review
        self.history_depth = history_depth

    @property
    def record(self) -> GameRecord:
        return self.review.record

    def get_url(self) -> str:
        return self.review.url

    def get_test_state(self) -> dict[str, object]:
        return self.review.get_test_state()
