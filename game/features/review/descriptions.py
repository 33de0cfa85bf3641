"""The review's text. A sentence states only what the finding's two trial games display."""

from game.features.review.analysis import ReviewAnalysis
from game.features.review.findings import DropOutcome, Finding, Verdict, judge_attempt
from game.rendering.view_geometry import create_view_geometry
from game.ui.fruit_text import get_fruit_name_with_article
from game.ui.i18n import LocalizedText, localize_text

SHORT_GAME_DROP_COUNT = 12  # with fewer drops, the absence of a missed chance is no achievement
_KEY_BY_VERDICT = {
    Verdict.FOUND: "attempt.found",
    Verdict.IMPROVED: "attempt.improved",
    Verdict.MISSED: "attempt.missed",
}


def describe_status(analysis: ReviewAnalysis) -> LocalizedText:
    if not analysis.is_done:
        return localize_text("review.analysing")
    if analysis.missed_chances:
        return localize_text("review.missed_count", count=len(analysis.missed_chances))
    return localize_text("review.short" if _is_short_game(analysis) else "review.no_missed")


def describe_absence(analysis: ReviewAnalysis) -> LocalizedText:
    """Return the text that is displayed instead of a finding."""
    if not analysis.is_done:
        return localize_text("review.searching")
    return localize_text("review.short_detail" if _is_short_game(analysis) else "review.no_missed_detail")


def describe_heading(finding: Finding) -> LocalizedText:
    best_key = "review.best_so_far" if finding.is_provisional else "review.best"
    return localize_text("review.missed" if finding.suggested else best_key, drop=finding.drop_index + 1)


def describe_finding(finding: Finding) -> LocalizedText:
    rules, outcome = finding.position.config.rules, finding.suggested or finding.played
    if finding.suggested:
        drop = _describe_direction(finding, finding.suggested.x)
        points = localize_text("review.more_points", points=finding.gain)
    else:
        drop, points = (
            localize_text("review.this_drop"),
            localize_text("review.points", points=outcome.points),
        )
    if finding.suggested and finding.played.is_overflow:
        return localize_text("review.survives", drop=drop, points=points)
    tier = outcome.biggest_merged_tier or 0
    if tier == rules.max_tier:
        return localize_text("review.merges_biggest", drop=drop, points=points)
    fruit = get_fruit_name_with_article(rules, tier + 1)
    key = "review.one_merge" if outcome.merge_count == 1 else "review.many_merges"
    return localize_text(key, drop=drop, count=outcome.merge_count, fruit=fruit, points=points)


def describe_goal(finding: Finding) -> tuple[LocalizedText, LocalizedText]:
    """Return a headline and its detail. Neither depends on the suggested aim."""
    return (
        localize_text("attempt.find_better" if finding.suggested else "attempt.match_best"),
        localize_text("attempt.played", points=finding.played.points),
    )


def describe_verdict(finding: Finding, outcome: DropOutcome) -> tuple[LocalizedText, LocalizedText]:
    """Return a headline and its detail."""
    key = "attempt.overflowed" if outcome.is_overflow else "attempt.scored"
    return (
        localize_text(_KEY_BY_VERDICT[judge_attempt(finding, outcome)]),
        localize_text(key, points=outcome.points, played=finding.played.points),
    )


def _is_short_game(analysis: ReviewAnalysis) -> bool:
    return analysis.total_drop_count < SHORT_GAME_DROP_COUNT


def _describe_direction(finding: Finding, x: int) -> LocalizedText:
    """Return the subject of a sentence: a drop at `x`, relative to the played one."""
    view = create_view_geometry(finding.position.config.rules)
    is_forward = view.geometry.get_aim_offset(finding.played.x, x) > 0
    if view.is_radial:
        return localize_text("review.clockwise" if is_forward else "review.anticlockwise")
    return localize_text("review.right" if is_forward else "review.left")
