"""The controls under a replay: its position, markers for its biggest merges, and its speed."""

from game.ui.activities.base import SeekStatus
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text

REPLAY_SPEEDS = (1, 4, 16)


def render_seek_bar(dom: DomCommandBuffer, status: SeekStatus, speed: int) -> None:
    dom.set_attribute("scrubber", "max", str(status.total_drop_count))
    dom.set_field_value("scrubber", status.drop_index)
    dom.set_text(
        "seek-position", localize_text("replay.place", drop=status.drop_index, drops=status.total_drop_count)
    )
    dom.set_attribute("seek-bar", "data-seeking", status.is_seeking)
    dom.set_visible("race", is_visible=status.can_race)
    dom.set_visible("continue-replay", is_visible=status.allows_practice)
    dom.set_attribute("continue-replay", "disabled", not status.is_position_playable)
    dom.set_visible("edit-position", is_visible=status.allows_editing)
    dom.set_attribute("edit-position", "disabled", status.is_seeking)
    dom.render_component(_render_markers, status.markers, status.total_drop_count)
    for button_speed in REPLAY_SPEEDS:
        dom.set_aria_flag(f"speed-{button_speed}", "aria-pressed", button_speed == speed)


def _render_markers(
    dom: DomCommandBuffer, markers: tuple[tuple[str, int], ...], total_drop_count: int
) -> None:
    dom.set_list_items("mark", range(len(markers)))
    for index, (fruit_name, drop_count) in enumerate(markers):
        dom.set_attribute(f"mark-{index}", "data-art", fruit_name)
        dom.set_style_property(f"mark-{index}", "--at", drop_count / total_drop_count)
