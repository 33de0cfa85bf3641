"""What the review and an attempt display around the bowls, and the actions of the review's buttons."""

from collections.abc import Callable

from game.features.review.activity import ReviewActivity
from game.features.review.attempt import AttemptActivity
from game.features.review.chart import render_chart
from game.features.review.descriptions import (
    describe_absence,
    describe_finding,
    describe_goal,
    describe_heading,
    describe_status,
    describe_verdict,
)
from game.features.review.findings import Finding, Verdict, judge_attempt
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.user_interface import UserInterface


def install_panel(ui: UserInterface) -> None:
    def call_review(method: Callable[[ReviewActivity], None]) -> None:
        if isinstance(activity := ui.session.activity, ReviewActivity):
            method(activity)

    add_handler = ui.actions.add_handler
    add_handler("select-finding", lambda index: call_review(lambda review: review.select_finding(index)), int)
    add_handler("select-next-finding", lambda: call_review(lambda review: review.seek_by_drops(1)))
    add_handler("select-previous-finding", lambda: call_review(lambda review: review.seek_by_drops(-1)))
    add_handler("watch-finding", lambda: call_review(ReviewActivity.watch_finding))
    ui.feature_panels.append(_render_panels)


def _render_panels(dom: DomCommandBuffer, activity: Activity) -> None:
    review = activity if isinstance(activity, ReviewActivity) else None
    dom.set_visible("review", is_visible=review is not None)
    dom.set_visible("review-labels", is_visible=review is not None and review.finding is not None)
    dom.set_visible("review-placeholder", is_visible=review is not None and review.finding is None)
    dom.set_visible("attempt", is_visible=isinstance(activity, AttemptActivity))
    if review:
        _render_review(dom, review)
    elif isinstance(activity, AttemptActivity):
        _render_attempt(dom, activity)


def _render_review(dom: DomCommandBuffer, activity: ReviewActivity) -> None:
    analysis, finding = activity.review.analysis, activity.finding
    dom.set_text("review-status", describe_status(analysis))
    dom.set_visible("review-progress", is_visible=not analysis.is_done)
    dom.set_attribute("review-progress", "value", f"{analysis.progress:.2f}")
    dom.set_text("review-absence", describe_absence(analysis))
    render_chart(dom, activity.review, finding)
    for element_id in ("review-finding", "review-actions"):
        dom.set_visible(element_id, is_visible=finding is not None)
    dom.set_attribute("review-watch", "data-playing", activity.is_playing)
    has_other_finding = len(activity.review.list_findings()) > 1
    for element_id in ("review-previous", "review-next"):
        dom.set_attribute(element_id, "disabled", not has_other_finding)
    if finding:
        dom.render_component(_render_finding, finding)


def _render_finding(dom: DomCommandBuffer, finding: Finding) -> None:
    played, suggested = finding.played, finding.suggested
    dom.set_attribute("review-finding", "data-best", suggested is None)
    dom.set_text("review-finding-title", describe_heading(finding))
    dom.set_text("review-sentence", describe_finding(finding))
    dom.set_text("review-left-name", localize_text("review.played" if suggested else "review.before"))
    dom.set_text(
        "review-left-points", localize_text("review.plus", points=played.points) if suggested else ""
    )
    dom.set_text("review-right-name", localize_text("review.possible" if suggested else "review.played"))
    dom.set_text("review-right-points", localize_text("review.plus", points=(suggested or played).points))


def _render_attempt(dom: DomCommandBuffer, activity: AttemptActivity) -> None:
    finding, outcome = activity.finding, activity.outcome
    verdict = judge_attempt(finding, outcome) if outcome else None
    headline, detail = describe_verdict(finding, outcome) if outcome else describe_goal(finding)
    dom.set_attribute("attempt-card", "data-verdict", verdict or False)
    dom.set_text("attempt-headline", headline)
    dom.set_text("attempt-detail", detail)
    dom.set_visible("attempt-actions", is_visible=outcome is not None)
    main_button_id = "attempt-return" if verdict is Verdict.FOUND else "attempt-retry"
    for element_id in ("attempt-retry", "attempt-return"):
        dom.set_attribute(element_id, "class", element_id == main_button_id and "primary")
        dom.set_attribute(element_id, "disabled", not activity.are_result_buttons_enabled)
