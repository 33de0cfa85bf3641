"""The chart of the score and the pile's height, with a pin for each finding.

The coordinates are percentages of the plot's size, as in the `viewBox` of #review-plot.
"""

from collections.abc import Sequence
from math import ceil

from game.features.review.descriptions import describe_heading
from game.features.review.findings import Finding
from game.features.review.game_review import GameReview
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text

# The distance between two pins, as a fraction of the plot's width. It is 44 px in the narrowest layout.
PIN_SPACING = 0.19
_MAX_POINT_COUNT = 200
_MAX_HEIGHT = 1.25  # at the plot's top, as a fraction of the danger line's height. The markup draws that line


def render_chart(dom: DomCommandBuffer, review: GameReview, selected: Finding | None) -> None:
    analysis, findings = review.analysis, review.list_findings()
    drop_count, scores = max(1, analysis.total_drop_count), tuple(analysis.score_history)
    # A link's claimed score is unverified, so it sets the scale only until the history is complete.
    max_score = max(1, *scores[-1:], 0 if len(scores) > drop_count else review.recording.score)
    dom.render_component(_render_curves, scores, tuple(analysis.height_history), drop_count, max_score)

    fractions = [finding.drop_index / drop_count for finding in findings]
    dom.set_list_items("review-pin", range(len(findings)))
    dom.set_list_items("review-point", range(len(findings)))
    leader_path = ""
    for index, pin_fraction in enumerate(spread_pins(fractions)):
        finding, pin_id, point_id = findings[index], f"review-pin-{index}", f"review-point-{index}"
        score_fraction = min(1, finding.position.score / max_score)
        leader_path += f"M{100 * pin_fraction:.1f} -12L{100 * fractions[index]:.1f} 6"
        leader_path += f"V{100 - 100 * score_fraction:.1f}"
        dom.set_style_property(pin_id, "--x", pin_fraction)
        dom.set_style_property(point_id, "--x", fractions[index])
        dom.set_style_property(point_id, "--y", score_fraction)
        dom.set_aria_label(pin_id, describe_heading(finding))
        dom.set_text(
            f"{pin_id}-gain", localize_text("review.plus", points=finding.gain) if finding.gain else ""
        )
        for element_id in (pin_id, point_id):
            dom.set_attribute(element_id, "data-best", finding.suggested is None)
        dom.set_attribute(pin_id, "aria-current", finding is selected and "true")
    dom.set_attribute("review-leaders", "d", leader_path or "M0 0")
    cursor_path = f"M{100 * selected.drop_index / drop_count:.1f} 6V100" if selected else "M0 0"
    dom.set_attribute("review-cursor", "d", cursor_path)


def spread_pins(fractions: Sequence[float]) -> list[float]:
    """Move the ascending `fractions` as little as possible, to within 0 to 1 and `PIN_SPACING` apart.

    This is isotonic regression by pooling adjacent violators, after subtracting each pin's spacing.
    """
    pools: list[list[float]] = []
    for index, fraction in enumerate(fractions):
        pools.append([fraction - index * PIN_SPACING])
        while len(pools) > 1 and _compute_mean(pools[-2]) > _compute_mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    max_offset = 1 - (len(fractions) - 1) * PIN_SPACING
    offsets = [min(max(_compute_mean(pool), 0), max_offset) for pool in pools for _ in pool]
    return [offset + index * PIN_SPACING for index, offset in enumerate(offsets)]


def _compute_mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _render_curves(
    dom: DomCommandBuffer,
    scores: tuple[int, ...],
    heights: tuple[float, ...],
    drop_count: int,
    max_score: int,
) -> None:
    dom.set_attribute("review-score", "d", "M0 100" + _format_curve(scores, drop_count, max_score))
    dom.set_attribute("review-height", "d", f"M0 100{_format_curve(heights, drop_count, _MAX_HEIGHT)}V100")


def _format_curve(values: Sequence[float], drop_count: int, max_value: float) -> str:
    """Return SVG line commands through at most `_MAX_POINT_COUNT` + 1 of `values`, including the last."""
    indices = range(len(values) - 1, -1, -ceil(drop_count / _MAX_POINT_COUNT))
    return "".join(
        f"L{100 * index / drop_count:.1f} {100 - 100 * min(1, max(0, values[index]) / max_value):.1f}"
        for index in reversed(indices)
    )
