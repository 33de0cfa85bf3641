"""Switches between a finished game, its review, and an attempt at one of the review's findings."""

from functools import partial

from game.features.review.activity import ReviewActivity
from game.features.review.attempt import AttemptActivity
from game.features.review.base_activity import TrialActivity
from game.features.review.game_review import GameReview
from game.ui.activities.base import Activity
from game.ui.user_interface import UserInterface


class ReviewLauncher:
    def __init__(self, ui: UserInterface) -> None:
        self._ui = ui
        self._session = ui.session
        self._last_review: GameReview | None = None  # reopening it resumes its analysis
        self._last_origin: Activity | None = None

    def register_routes(self) -> None:
        self._ui.features.route_handlers["review"] = lambda _: self.open_review()
        self._ui.actions.add_handler("try-finding", self.open_attempt)
        self._ui.feature_updates.append(self._release_review_if_left)

    def open_review(self) -> None:
        """Review the displayed game, if its activity allows that."""
        session = self._session
        origin, suspended_activity = session.activity, session.suspended_activity
        if (recording := origin.get_recording_to_review()) is None:
            return
        if self._last_review is None or self._last_review.recording != recording:
            self._last_review = GameReview(recording)
        self._last_origin = origin
        session.save_game()
        activity = ReviewActivity(self._ui, self._last_review, origin.history_depth + 1)
        activity.on_back = partial(self._restore_activity, origin, suspended_activity)
        session.set_activity(activity)

    def open_attempt(self) -> None:
        session = self._session
        activity = session.activity
        if isinstance(activity, ReviewActivity) and activity.finding:
            attempt = AttemptActivity(self._ui, activity.review, activity.finding, activity.history_depth + 1)
            attempt.on_back = partial(self._restore_activity, activity, session.suspended_activity)
            session.set_activity(attempt)

    def _release_review_if_left(self) -> None:
        """Free the analysis once neither it nor the game that it was opened from is displayed."""
        activity = self._session.activity
        if not isinstance(activity, TrialActivity) and activity is not self._last_origin:
            self._last_review = self._last_origin = None

    def _restore_activity(self, activity: Activity, suspended_activity: Activity | None) -> None:
        """An attempt clears `Session.suspended_activity`, which a replay needs to return to the end card."""
        self._session.set_activity(activity)
        self._session.suspended_activity = suspended_activity
