"""Renders the slider that moves a clip, with a chart of each moment's rating and a description."""

from math import sqrt

from game.features.clip.source import ClipSource
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text

_CHART_WIDTH, _CHART_HEIGHT = 1000, 100  # the view box of the chart's SVG element


def render_slider(dom: DomCommandBuffer, source: ClipSource, selected_index: int) -> None:
    """`selected_index` is an index in `source.moments`."""
    moments, rules = source.moments, source.recording.config.rules
    drop_index, _, merged_tier = moments[selected_index]
    drop_count = len(source.schedule.drop_times)
    dom.set_text("clip-drop", localize_text("replay.place", drop=drop_index + 1, drops=drop_count))
    fruit_name = rules.fruit_names[min(merged_tier, rules.max_tier)]
    dom.set_visible("clip-fruit", is_visible=merged_tier > 0)
    dom.set_attribute("clip-fruit", "data-art", fruit_name)
    dom.set_aria_label("clip-fruit", localize_text(f"fruit.{fruit_name}"))
    dom.set_attribute("clip-slider", "max", str(len(moments) - 1))
    dom.set_field_value("clip-slider", selected_index)
    max_rating, spacing = (
        max(moment.rating for moment in moments) or 1,
        _CHART_WIDTH / max(1, len(moments) - 1),
    )
    heights = [round(_CHART_HEIGHT * sqrt(moment.rating / max_rating)) for moment in moments]
    bars = [f"M{round(index * spacing)} {_CHART_HEIGHT}v-{height}" for index, height in enumerate(heights)]
    dom.set_attribute("clip-ratings", "d", "".join(bars))
    dom.set_attribute("clip-selected-rating", "d", bars[selected_index])
