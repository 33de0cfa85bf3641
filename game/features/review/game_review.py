"""The review of one recording: its resumable analysis, and what the page lists of it."""

from operator import attrgetter

from game.features.review.analysis import ReviewAnalysis
from game.features.review.findings import Finding
from game.replay.recording import Recording, reconstruct_record
from game.ui.urls import ReplayRequest


class GameReview:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.record = reconstruct_record(recording)
        self.url = "#" + ReplayRequest(recording, opens_review=True).format_fragment()
        self.analysis = ReviewAnalysis(recording)
        self.analysis_steps = self.analysis.run_analysis()  # outlives the activity that advances it

    def list_findings(self) -> list[Finding]:
        """Return the missed chances and the best drop that have been found so far, in the game's order."""
        analysis = self.analysis
        best_drops = [analysis.best_drop] if analysis.best_drop else []
        return sorted([*analysis.missed_chances, *best_drops], key=attrgetter("drop_index"))

    def get_test_state(self) -> dict[str, object]:
        missed = [
            {"drop": finding.drop_index, "x": finding.suggested.x, "gain": finding.gain}
            for finding in self.analysis.missed_chances
            if finding.suggested
        ]
        return {"review": {"done": self.analysis.is_done, "missed": missed}}
