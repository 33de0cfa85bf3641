"""The lead during a race, and at its end a chart of both scores against the drop count."""

from collections.abc import Sequence

from game.ui.activities.base import RaceStatus
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.result_text import describe_lead, get_ghost_label

_CHART_WIDTH, _CHART_HEIGHT = 200, 60  # of the chart's viewBox
_MAX_POINT_COUNT = 100


def render_race_panel(dom: DomCommandBuffer, status: RaceStatus | None) -> None:
    dom.set_attribute("app", "data-race", status is not None)
    has_sender = status is not None and not status.ghost_identity.is_computer
    dom.set_text("over-share", localize_text("race.send_back" if has_sender else "share"))
    dom.set_visible("race-chart", is_visible=status is not None and status.score_histories is not None)
    if status is None:
        return
    for element_id in ("ghost-name", "ghost-legend"):
        dom.set_text(element_id, get_ghost_label(status.ghost_identity))
    lead_points = status.lead_points
    dom.set_text("ghost-score", "…" if lead_points is None else status.ghost_score)
    dom.set_text("lead", "" if lead_points is None else describe_lead(lead_points))
    dom.set_attribute("lead", "data-ahead", lead_points is not None and lead_points > 0)
    if status.score_histories:
        _render_chart(dom, *status.score_histories)


def find_deciding_drop(player_scores: Sequence[int], ghost_scores: Sequence[int]) -> int:
    """Return the drop from which the winner stayed ahead or, in a tie, from which the scores stayed equal."""

    def get_lead_sign(drop_count: int) -> int:
        player_score, ghost_score = (
            scores[min(drop_count, len(scores) - 1)] for scores in (player_scores, ghost_scores)
        )
        return (player_score > ghost_score) - (player_score < ghost_score)

    deciding_drop = last_drop = max(len(player_scores), len(ghost_scores)) - 1
    while deciding_drop > 1 and get_lead_sign(deciding_drop - 1) == get_lead_sign(last_drop):
        deciding_drop -= 1
    return deciding_drop


def _render_chart(dom: DomCommandBuffer, player_scores: Sequence[int], ghost_scores: Sequence[int]) -> None:
    drop_count = max(len(player_scores), len(ghost_scores), 2) - 1
    max_score = max(player_scores[-1], ghost_scores[-1], 1)
    dom.set_attribute("player-line", "points", _format_polyline(player_scores, drop_count, max_score))
    dom.set_attribute("ghost-line", "points", _format_polyline(ghost_scores, drop_count, max_score))
    deciding_drop = find_deciding_drop(player_scores, ghost_scores)
    dom.set_attribute(
        "deciding-drop-line", "d", f"M{_CHART_WIDTH * deciding_drop / drop_count:.1f} 0v{_CHART_HEIGHT}"
    )
    dom.set_text("deciding-drop-text", localize_text("race.turned", drop=deciding_drop))


def _format_polyline(scores: Sequence[int], drop_count: int, max_score: int) -> str:
    last_index = len(scores) - 1
    indices = [*range(0, last_index, 1 + drop_count // _MAX_POINT_COUNT), last_index]
    return " ".join(
        f"{_CHART_WIDTH * index / drop_count:.1f},{_CHART_HEIGHT * (1 - scores[index] / max_score):.1f}"
        for index in indices
    )
