"""Finds the missed chances and the best drop of a recording. docs/review.md describes the method."""

from operator import attrgetter, itemgetter

from game.features.review.analysis_candidates import AIM_SPACING, Candidate, list_candidates
from game.features.review.analysis_criteria import count_new_points
from game.features.review.analysis_replay import DropReader, RecordedDrop
from game.features.review.analysis_search import DropSearch
from game.features.review.findings import Finding
from game.replay.recording import Recording
from game.tasks import Steps

MAX_MISSED_CHANCE_COUNT = 5
_MIN_CHANCE_SPACING = 10  # in drops
_CHANCE_SPACING_FRACTION = 0.04  # of the game's drops, if that is more
# The budget is in units of `DropSearch.work`, never of time, so the findings are the same on any machine.
_WORK_PER_DROP = 8_500
_MIN_BUDGET_DROP_COUNT, _MAX_BUDGET_DROP_COUNT = 150, 500
_REPLAY_WORK_PER_DROP = 7_000
_PROVISIONAL_FINDING_WORK = 400_000  # with no finding after this much work, the best drop so far is listed
_EAGER_PRIORITY = 0.05  # until the first chance is found, these candidates are simulated during the replay
_EAGER_BUDGET_FRACTION = 0.4
_MAX_CANDIDATE_COUNT = 1200
_REPEAT_DROP_COUNT = 6  # an aim that was a candidate this recently probably tests the same chance
_REPEAT_FACTOR = 0.5
_BEST_DROP_CANDIDATE_COUNT = 8
# A restored pile can diverge from the game. One of these offsets can repeat the recorded chain.
_BEST_DROP_AIM_OFFSETS = 0, -1, 1, -2, 2
_CHAIN_TICKS = 120  # the merges this soon after a drop can be its own, even after the next drop


class ReviewAnalysis:
    """The attributes are valid at any time, and fill while `run_analysis` runs.

    No missed chance is withdrawn. A provisional `best_drop` is replaced when the replay ends.
    """

    def __init__(self, recording: Recording) -> None:
        self._reader, self._search = DropReader(recording), DropSearch()
        self.total_drop_count = drop_count = self._reader.total_drop_count
        self.is_done = False
        self.missed_chances: list[Finding] = []  # in the order of `drop_index`
        self.best_drop: Finding | None = None  # None until it is found, or if no drop scored
        # Both have the value before each drop, and then the final value.
        self.score_history = self._reader.score_history
        self.height_history = self._reader.height_history  # `Pile.top_y` divided by `Rules.danger_line_y`
        self._budget = _WORK_PER_DROP * min(max(drop_count, _MIN_BUDGET_DROP_COUNT), _MAX_BUDGET_DROP_COUNT)
        self._chance_spacing = max(_MIN_CHANCE_SPACING, round(_CHANCE_SPACING_FRACTION * drop_count))
        self._candidates: list[Candidate] = []
        self._repeats_by_x: dict[int, tuple[int, float]] = {}  # the last drop index, and the priority factor
        self._best_drop_candidates: list[tuple[int, RecordedDrop]] = []  # (recorded points, drop)
        self._excluded_drop_indices: set[int] = set()
        self._merged_fruit_ids: set[int] = set()  # of every missed chance

    @property
    def progress(self) -> float:
        """The completed fraction of the work, from 0 to 1. It never decreases."""
        if self.is_done:
            return 1.0
        return self._completed_work / (_REPLAY_WORK_PER_DROP * (self.total_drop_count + 2) + self._budget)

    @property
    def _completed_work(self) -> int:
        return _REPLAY_WORK_PER_DROP * len(self.score_history) + min(self._search.work, self._budget)

    def run_analysis(self) -> Steps[None]:
        needs_first_finding = True
        for drop in self._reader.read_drops():
            yield
            if drop:
                self._add_best_drop_candidate(drop)
                yield from self._add_candidates(drop)
            if needs_first_finding and self._completed_work >= _PROVISIONAL_FINDING_WORK:
                needs_first_finding = False
                if not self.missed_chances and (finding := (yield from self._find_best_drop())):
                    self.best_drop = finding._replace(is_provisional=True)
        if finding := (yield from self._find_best_drop()) or self.best_drop:
            self.best_drop = finding._replace(is_provisional=False)
            self._excluded_drop_indices.add(finding.drop_index)
        self._best_drop_candidates.clear()
        self._trim_candidates()
        for candidate in self._candidates:
            if self._search.work >= self._budget or len(self.missed_chances) == MAX_MISSED_CHANCE_COUNT:
                break
            yield from self._verify_candidate(candidate)
        self._candidates.clear()
        self.is_done = True

    def _add_candidates(self, drop: RecordedDrop) -> Steps[None]:
        for candidate in (yield from list_candidates(drop)):
            candidate = self._discount_repeat(candidate)
            if (
                not self.missed_chances
                and candidate.priority >= _EAGER_PRIORITY
                and self._search.work < _EAGER_BUDGET_FRACTION * self._budget
            ):
                yield from self._verify_candidate(candidate)
            else:
                self._candidates.append(candidate)
        if len(self._candidates) > 1.25 * _MAX_CANDIDATE_COUNT:
            self._trim_candidates()

    def _discount_repeat(self, candidate: Candidate) -> Candidate:
        drop_index, key = candidate.drop.drop_index, candidate.x // AIM_SPACING
        last_index, factor = self._repeats_by_x.get(key, (drop_index, 1.0))
        if drop_index - last_index > _REPEAT_DROP_COUNT:
            factor = 1.0
        self._repeats_by_x[key] = drop_index, factor * _REPEAT_FACTOR
        return candidate._replace(priority=candidate.priority * factor)

    def _trim_candidates(self) -> None:
        """Keep the best `_MAX_CANDIDATE_COUNT`, in order. That bounds the memory for a game of any length."""
        self._candidates.sort(key=attrgetter("priority"), reverse=True)
        del self._candidates[_MAX_CANDIDATE_COUNT:]

    def _verify_candidate(self, candidate: Candidate) -> Steps[None]:
        drop = candidate.drop
        if drop.drop_index in self._excluded_drop_indices:
            return
        if not (chance := (yield from self._search.verify_alternative(drop, candidate.x))):
            return
        index, spacing = drop.drop_index, self._chance_spacing
        if not self._merged_fruit_ids.isdisjoint(chance.fruit_ids):  # another view of a listed chance
            self._excluded_drop_indices.add(index)
            return
        self._excluded_drop_indices.update(range(index - spacing + 1, index + spacing))
        self._merged_fruit_ids |= chance.fruit_ids
        position, held_tier = self._reader.get_position(drop), drop.observation.held_tier
        finding = Finding(index, position, held_tier, chance.played, chance.suggested, chance.min_points)
        self.missed_chances.append(finding)
        self.missed_chances.sort(key=attrgetter("drop_index"))

    def _add_best_drop_candidate(self, drop: RecordedDrop) -> None:
        points = sum(
            merge.points
            for merge in drop.window_merges
            if merge.drop_index == drop.drop_index or merge.tick <= drop.snapshot.tick + _CHAIN_TICKS
        )
        self._best_drop_candidates.append((points, drop))
        self._best_drop_candidates.sort(key=itemgetter(0), reverse=True)
        del self._best_drop_candidates[_BEST_DROP_CANDIDATE_COUNT:]

    def _find_best_drop(self) -> Steps[Finding | None]:
        """A drop's credit is what both its trial and the recording scored, less what needed no drop."""
        best_credit, best_drop = 0, None
        for recorded_points, drop in self._best_drop_candidates:
            if recorded_points <= best_credit:
                break
            max_credit = recorded_points - (
                waiting_points := (yield from self._search.simulate_waiting(drop))
            )
            for x in (drop.x + offset for offset in _BEST_DROP_AIM_OFFSETS):
                if max_credit <= best_credit or not 0 <= x <= drop.observation.rules.width:
                    continue
                played, _ = yield from self._search.simulate_played_drop(drop._replace(x=x))
                credit = min(played.points, recorded_points) - waiting_points
                credit -= count_new_points(drop, played.merged_tiers)  # the trial has diverged from the game
                if credit > best_credit and not played.is_overflow:
                    position = self._reader.get_position(drop)
                    best_credit = credit
                    best_drop = Finding(drop.drop_index, position, drop.observation.held_tier, played)
        return best_drop
