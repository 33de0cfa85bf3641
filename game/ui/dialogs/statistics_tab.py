"""The album's tab of statistics: the lifetime figures, and the results in one mode."""

from collections import Counter

from game.progress.mode_statistics import ModeStatistics, Trend, compute_mode_statistics
from game.progress.statistics import read_device_statistics, read_statistics
from game.rules.parameters import Rules
from game.rules.registry import LATEST_RULES
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dom import DomCommandBuffer
from game.ui.fruit_text import get_fruit_name
from game.ui.i18n import LocalizedText, localize_text
from game.ui.session import Session

DISPLAYED_STATISTICS = ("games", "drops", "merges", "chain", "streak", "gold", "stars")
_MAX_BAR_COUNT = 12
_BIG_FRUIT_COUNT = 5


class StatisticsTab:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._selected_mode = ""

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-statistics-mode", self._select_mode, str)

    def reset_state(self) -> None:
        self._selected_mode = self._session.game.rules.mode

    def render_tab(self, dom: DomCommandBuffer, statistics: Counter[str]) -> None:
        """If the selected mode has no finished game, the mode of the last finished game is displayed."""
        dom.set_list_items("statistic", DISPLAYED_STATISTICS)
        for name in DISPLAYED_STATISTICS:
            dom.set_text(f"statistic-{name}-name", localize_text(f"statistic.{name}"))
            dom.set_text(f"statistic-{name}-value", statistics[name])
        store = self._session.store
        modes = [
            recent.mode for recent in read_statistics(store).recent_scores if recent.mode in LATEST_RULES
        ]
        dom.set_visible("statistics-empty", is_visible=not modes)
        dom.set_visible("mode-statistics", is_visible=bool(modes))
        if modes:
            mode = self._selected_mode if self._selected_mode in modes else modes[-1]
            mode_statistics = compute_mode_statistics(read_device_statistics(store), mode)
            _render_mode_menu(dom, set(modes), mode)
            _render_scores(dom, mode_statistics)
            _render_big_fruit(dom, mode_statistics, LATEST_RULES[mode])

    def _select_mode(self, mode: str) -> None:
        self._selected_mode = mode


def _render_mode_menu(dom: DomCommandBuffer, played_modes: set[str], selected_mode: str) -> None:
    dom.set_list_items("statistics-modes", LATEST_RULES)
    for mode in LATEST_RULES:
        option_id = f"statistics-mode-{mode}"
        dom.set_visible(option_id, is_visible=mode in played_modes)
        dom.set_attribute(option_id, "disabled", mode not in played_modes)  # Safari displays a hidden option
        dom.set_text(option_id, localize_text(f"slot.{mode}"))
    dom.set_field_value("statistics-mode", selected_mode)


def _render_scores(dom: DomCommandBuffer, statistics: ModeStatistics) -> None:
    dom.set_text("mode-games", statistics.game_count)
    dom.set_text("mode-average", round(statistics.average_score))
    dom.set_text("mode-trend", _describe_trend(statistics.compute_trend()))
    scores = statistics.recent_scores[-_MAX_BAR_COUNT:]
    dom.set_list_items("bar", range(len(scores)))
    for index, score in enumerate(scores):
        dom.set_text(f"bar-{index}-score", score)
        dom.set_style_property(f"bar-{index}", "--share", score / max(*scores, 1))


def _describe_trend(trend: Trend | None) -> LocalizedText:
    if trend is None:
        return localize_text("album.trend_unknown")
    average_score = round(trend.average_score)
    difference = average_score - round(trend.earlier_average_score)
    key = "album.trend_up" if difference > 0 else "album.trend_down" if difference else "album.trend_level"
    return localize_text(key, count=trend.game_count, score=average_score, points=abs(difference))


def _render_big_fruit(dom: DomCommandBuffer, statistics: ModeStatistics, rules: Rules) -> None:
    game_count = statistics.game_count_by_biggest_tier.total()
    dom.set_visible("big-fruit-statistics", is_visible=game_count > 0)
    tiers = range(rules.max_tier + 1)[-_BIG_FRUIT_COUNT:]
    dom.set_list_items("big-fruit", range(len(tiers)))
    for index, tier in enumerate(tiers):
        reached_count = statistics.count_games_reaching(tier)
        dom.set_attribute(f"big-fruit-{index}-art", "data-art", rules.fruit_names[tier])
        dom.set_aria_label(f"big-fruit-{index}-art", get_fruit_name(rules, tier))
        dom.set_style_property(f"big-fruit-{index}", "--share", reached_count / max(game_count, 1))
        dom.set_text(
            f"big-fruit-{index}-count", localize_text("album.progress", count=reached_count, total=game_count)
        )
