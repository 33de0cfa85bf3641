"""Simulates the alternatives to a drop, and counts the work that this takes."""

from typing import NamedTuple

from game.ai.evaluator import OutcomeWeights, evaluate_outcome
from game.features.review.analysis_criteria import (
    get_min_gain,
    get_standard_min_gain,
    is_clearly_better,
    is_recording_reproduced,
)
from game.features.review.analysis_replay import RecordedDrop
from game.features.review.findings import DropOutcome
from game.features.review.trial import SLICE_TICKS, drop_held_fruit, is_trial_finished, run_trial
from game.simulation.game import Game
from game.tasks import Steps

AIM_TOLERANCE = 6
# An alternative that is short of the minimum gain is abandoned once both of these have elapsed.
_DROP_TIMEOUT_TICKS = 84
_MERGE_TIMEOUT_TICKS = 45  # since the landing or the last merge
# One unit of work is one tick of one fruit. These express the fixed costs in that unit.
_TICK_OVERHEAD_FRUIT_COUNT = 10
_RESTORE_OVERHEAD_TICKS = 20
_MIN_GAIN_VALUE = 36  # the value of the standard minimum gain, in units of `compute_disorder`


class Trial(NamedTuple):
    outcome: DropOutcome
    game: Game  # in its final state


class Chance(NamedTuple):
    played: DropOutcome
    suggested: DropOutcome
    min_points: int
    fruit_ids: frozenset[int]  # the biggest fruit of the position that the suggested drop merges


class DropSearch:
    def __init__(self) -> None:
        self.work = 0

    def verify_alternative(self, drop: RecordedDrop, x: int) -> Steps[Chance | None]:
        """Return a chance at `x`, or one tolerance from it, that holds up when moved by the tolerance."""
        if not (first_trial := (yield from self._try_alternative(drop, x, None))):
            return None
        played = yield from self.simulate_played_drop(drop)
        if not (
            is_recording_reproduced(drop, played.outcome)
            and is_clearly_better(drop, first_trial.outcome, played.outcome)
        ):
            return None
        trials = [first_trial]  # adjacent aims, all clearly better
        for offset in (-AIM_TOLERANCE, AIM_TOLERANCE):
            while len(trials) < 3:
                next_x = round(played.game.geometry.normalize_aim(trials[-1].outcome.x + offset))
                if not (trial := (yield from self._try_alternative(drop, next_x, played.outcome))):
                    break
                trials.append(trial)
            trials.reverse()
        if len(trials) < 3:
            return None
        suggested = trials[1]
        suggested_value = yield from _evaluate_trial(drop, suggested)
        if not played.outcome.is_overflow and suggested_value <= (yield from _evaluate_trial(drop, played)):
            return None
        if not (yield from self._is_delay_tolerated(drop, suggested.outcome.x, played.outcome)):
            return None
        min_points = min(trial.outcome.points for trial in trials)
        return Chance(
            played.outcome, suggested.outcome, min_points, _find_biggest_merged_ids(drop, suggested)
        )

    def simulate_played_drop(self, drop: RecordedDrop) -> Steps[Trial]:
        game = drop_held_fruit(drop.restore_game(), drop.x)
        outcome = yield from run_trial(game, drop.x)
        self._count_work(drop, game)
        return Trial(outcome, game)

    def simulate_waiting(self, drop: RecordedDrop) -> Steps[int]:
        """Return the points that a moving pile scores if `drop` is not made."""
        game = yield from _wait_for_rest(drop)
        self._count_work(drop, game)
        return game.score - drop.snapshot.score

    def _is_delay_tolerated(self, drop: RecordedDrop, x: int, played: DropOutcome) -> Steps[bool]:
        """Return whether a drop at `x` keeps its gain if it waits until a moving pile is at rest."""
        if drop.snapshot.is_at_rest:
            return True
        game = yield from _wait_for_rest(drop)
        is_overflow = game.is_over or (yield from run_trial(drop_held_fruit(game, x), x)).is_overflow
        self._count_work(drop, game)
        gain = game.score - drop.snapshot.score - played.points
        return not is_overflow and gain >= get_min_gain(drop, played)

    def _try_alternative(self, drop: RecordedDrop, x: int, played: DropOutcome | None) -> Steps[Trial | None]:
        """Return the trial of a drop at `x` if it is clearly better."""
        game = drop_held_fruit(drop.restore_game(), x)
        min_score, timeout_tick = game.score + get_min_gain(drop, played), game.tick + _DROP_TIMEOUT_TICKS
        while game.score < min_score and game.tick < timeout_tick and not is_trial_finished(game):
            if (game.tick - drop.snapshot.tick) % SLICE_TICKS == 0:
                yield
            previous_score = game.score
            game.step()
            if game.score > previous_score or game.pile.falling_velocities:
                timeout_tick = max(timeout_tick, game.tick + _MERGE_TIMEOUT_TICKS)
        outcome = (yield from run_trial(game, x)) if game.score >= min_score else None
        self._count_work(drop, game)
        # A pile can be above the line when a time limit or a rest timeout ends the trial.
        if outcome and is_clearly_better(drop, outcome, played) and not game.overflow_warnings:
            return Trial(outcome, game)
        return None

    def _count_work(self, drop: RecordedDrop, game: Game) -> None:
        tick_count = game.tick - drop.snapshot.tick + _RESTORE_OVERHEAD_TICKS
        self.work += tick_count * (len(drop.snapshot.fruit) + _TICK_OVERHEAD_FRUIT_COUNT)


def _wait_for_rest(drop: RecordedDrop) -> Steps[Game]:
    game = drop.restore_game()
    game.move_log.last_drop_tick = game.move_log.last_release_tick = game.tick
    yield from run_trial(game, drop.x)
    return game


def _evaluate_trial(drop: RecordedDrop, trial: Trial) -> Steps[float]:
    yield
    observation = drop.observation
    point_value = _MIN_GAIN_VALUE / get_standard_min_gain(observation.rules)
    weights = OutcomeWeights(point_value=point_value, disorder_cost=1)
    return evaluate_outcome(trial.game, trial.outcome.points, observation.upcoming_tiers[0], weights)


def _find_biggest_merged_ids(drop: RecordedDrop, trial: Trial) -> frozenset[int]:
    merged_fruit = [fruit for fruit in drop.snapshot.fruit if fruit.id not in trial.game.world.index_by_id]
    biggest_tier = max([fruit.tier for fruit in merged_fruit], default=0)
    return frozenset([fruit.id for fruit in merged_fruit if fruit.tier == biggest_tier])
