"""The clock of a mode that has a time limit."""

from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer

_WARNING_SECONDS = 10


def format_duration(seconds: int) -> str:
    """Return `seconds` as M:SS."""
    return f"{seconds // 60}:{seconds % 60:02}"


def render_clock(dom: DomCommandBuffer, activity: Activity) -> None:
    dom.render_component(
        _render_remaining_time, activity.game.remaining_seconds if activity.has_score else None
    )


def _render_remaining_time(dom: DomCommandBuffer, seconds: int | None) -> None:
    dom.set_visible("clock", is_visible=seconds is not None)
    dom.set_attribute("app", "data-clock", seconds is not None)
    if seconds is not None:
        dom.set_text("clock", format_duration(seconds))
        dom.set_attribute("clock", "data-warning", seconds <= _WARNING_SECONDS)
