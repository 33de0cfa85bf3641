"""Renders the rows of the Rivals dialog: a date's ranking, and each name's medals and races."""

from collections.abc import Sequence

from game.features.rivals.standings import MEDALS, OWN_NAME, RivalSummary, Standing
from game.rules.registry import CLASSIC
from game.storage.keys import derive_id
from game.storage.rival_records import RaceOutcome
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.result_text import get_medal_name, isolate_player_name

*_FRIEND_FRUIT_NAMES, _OWN_FRUIT_NAME = CLASSIC.fruit_names


def render_standings(
    dom: DomCommandBuffer, standings: Sequence[Standing], *, is_pending: bool, is_locked: bool
) -> None:
    """`is_locked` means that the date is in the future, so its games can be neither raced nor watched."""
    dom.set_list_items("rival-standing", range(len(standings)))
    for index, standing in enumerate(standings):
        row_id, daily, name = (
            f"rival-standing-{index}",
            standing.daily,
            isolate_player_name(standing.daily.name),
        )
        _render_name(dom, row_id, daily.name)
        dom.set_text(f"{row_id}-rank", standing.rank or "")
        dom.set_text(f"{row_id}-score", "" if standing.score is None else standing.score)
        dom.set_text(f"{row_id}-status", _describe_status(standing, is_pending=is_pending))
        dom.set_visible(f"{row_id}-medal", is_visible=standing.medal > 0)
        if standing.medal:
            dom.set_attribute(f"{row_id}-medal", "data-medal", str(standing.medal))
            dom.set_aria_label(f"{row_id}-medal", get_medal_name(standing.medal))
        labels = {
            "race": localize_text("rivals.race", name=name),
            "watch": localize_text("rivals.watch", name=name),
        }
        is_playable = daily.name != OWN_NAME and daily.score is not None and not is_locked
        for suffix, label in labels.items():
            dom.set_visible(f"{row_id}-{suffix}", is_visible=is_playable)
            dom.set_attribute(f"{row_id}-{suffix}", "data-detail", daily.key)
            dom.set_aria_label(f"{row_id}-{suffix}", label)


def render_summaries(dom: DomCommandBuffer, summaries: Sequence[RivalSummary]) -> None:
    dom.set_list_items("rival-summary", range(len(summaries)))
    for index, summary in enumerate(summaries):
        row_id, name = f"rival-summary-{index}", summary.name
        _render_name(dom, row_id, name)
        for medal, count in zip(MEDALS, summary.medal_counts, strict=True):
            dom.set_aria_label(f"{row_id}-icon-{medal}", get_medal_name(medal))
            dom.set_text(f"{row_id}-medal-{medal}", count)
            dom.set_attribute(f"{row_id}-medal-{medal}", "data-zero", count == 0)
        dom.set_text(f"{row_id}-races", _describe_races(summary))
        dom.set_visible(f"{row_id}-remove", is_visible=name != OWN_NAME)
        dom.set_attribute(f"{row_id}-remove", "data-detail", derive_id(name))
        dom.set_aria_label(
            f"{row_id}-remove", localize_text("rivals.remove_name", name=isolate_player_name(name))
        )


def _render_name(dom: DomCommandBuffer, row_id: str, name: str) -> None:
    """A name's fruit is derived from it, so it is the same in each row and on each device."""
    is_own = name == OWN_NAME
    fruit_name = _FRIEND_FRUIT_NAMES[int(derive_id(name), 16) % len(_FRIEND_FRUIT_NAMES)]
    dom.set_attribute(row_id, "data-own", is_own)
    dom.set_attribute(f"{row_id}-art", "data-art", _OWN_FRUIT_NAME if is_own else fruit_name)
    dom.set_text(f"{row_id}-name", localize_text("race.you") if is_own else name)


def _describe_status(standing: Standing, *, is_pending: bool) -> Content:
    if standing.daily.is_invalid:
        return localize_text("rivals.invalid")
    if is_pending:
        return localize_text("rivals.played")
    return localize_text("rivals.checking") if standing.score is None else ""


def _describe_races(summary: RivalSummary) -> Content:
    counts = summary.outcome_counts
    if summary.name == OWN_NAME:
        return ""
    if not counts:
        return localize_text("rivals.no_races")
    record = localize_text("rivals.record", won=counts[RaceOutcome.WON], lost=counts[RaceOutcome.LOST])
    tie_count = counts[RaceOutcome.TIED]
    return [record, localize_text("rivals.ties", count=tie_count)] if tie_count else record
