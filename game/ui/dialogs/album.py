"""The album: a card for each fruit, the achievements, the top tens, the statistics and the themes."""

from collections import Counter
from collections.abc import Callable

from game.progress.achievements import ACHIEVEMENTS, compute_statistics, list_unlocked_achievements
from game.progress.statistics import backfill_legacy_statistics
from game.rules.registry import SELECTABLE_MODES
from game.tasks import Steps
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dialogs.leaderboard import LeaderboardTab
from game.ui.dialogs.statistics_tab import StatisticsTab
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.preferences import Preferences
from game.ui.session import Session

_RADIUS_BY_FRUIT = {
    name: radius
    for rules in reversed(SELECTABLE_MODES.values())
    for name, radius in zip(rules.fruit_names, rules.radii, strict=True)
}
ALBUM_FRUIT = sorted(_RADIUS_BY_FRUIT, key=_RADIUS_BY_FRUIT.__getitem__)
THEME_ACHIEVEMENTS = {
    achievement.theme_name: achievement for achievement in ACHIEVEMENTS if achievement.theme_name
}
_DEFAULT_THEME_NAME = "plain"  # the settings store it as ""


class AlbumDialog(Dialog):
    def __init__(self, session: Session, preferences: Preferences, leaderboard: LeaderboardTab) -> None:
        super().__init__("album")
        self._session = session
        self._preferences = preferences
        self._leaderboard = leaderboard
        self._statistics = StatisticsTab(session)
        self._selected_tab = "cards"

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("album", self.open_tab, str)
        actions.add_handler("select-theme", self._select_theme, str)
        self._leaderboard.register_actions(actions)
        self._statistics.register_actions(actions)

    def open_tab(self, tab_name: str = "") -> None:
        """An empty `tab_name` opens the tab that was last selected."""
        session = self._session
        if not session.dialogs.is_blocked:
            was_open = self in session.dialogs.stack
            self._selected_tab = tab_name or self._selected_tab
            session.open_dialog(self)
            if not was_open:
                self._leaderboard.reset_state()
                self._statistics.reset_state()
                session.tasks.start_task(self._backfill_while_open())

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        renderers: dict[str, Callable[[DomCommandBuffer, Counter[str]], None]] = {
            "cards": _render_cards,
            "goals": _render_achievements,
            "scores": lambda dom, _statistics: self._leaderboard.render_tab(dom),
            "statistics": self._statistics.render_tab,
            "looks": self._render_themes,
        }
        for tab_name in renderers:
            dom.set_aria_flag(f"tab-{tab_name}", "aria-pressed", tab_name == self._selected_tab)
            dom.set_visible(f"tab-panel-{tab_name}", is_visible=tab_name == self._selected_tab)
        renderers[self._selected_tab](dom, compute_statistics(self._session.store))

    def _backfill_while_open(self) -> Steps[None]:
        """Stop when the dialogs close, to leave the CPU to the game. The rest is done at the next opening."""
        for _ in backfill_legacy_statistics(self._session.store):
            if not self._session.dialogs.stack:
                return
            yield

    def _select_theme(self, name: str) -> None:
        if name not in THEME_ACHIEVEMENTS:
            self._preferences.change_setting("look", "")
        elif THEME_ACHIEVEMENTS[name] in list_unlocked_achievements(compute_statistics(self._session.store)):
            self._preferences.change_setting("look", name)

    def _render_themes(self, dom: DomCommandBuffer, statistics: Counter[str]) -> None:
        unlocked, names = list_unlocked_achievements(statistics), (_DEFAULT_THEME_NAME, *THEME_ACHIEVEMENTS)
        selected_name = self._preferences.settings.look or _DEFAULT_THEME_NAME
        dom.set_list_items("look", names)
        for name in names:
            achievement = THEME_ACHIEVEMENTS.get(name)
            is_locked = achievement is not None and achievement not in unlocked
            dom.set_aria_flag(f"look-{name}", "aria-pressed", name == selected_name)
            dom.set_attribute(f"look-{name}", "aria-disabled", is_locked and "true")
            dom.set_attribute(f"look-{name}-swatch", "data-look", name if achievement else "")
            dom.set_text(f"look-{name}-name", localize_text(f"look.{name}"))
            dom.set_text(
                f"look-{name}-goal",
                localize_text(f"goal.{achievement.name}") if achievement and is_locked else "",
            )


def _render_cards(dom: DomCommandBuffer, statistics: Counter[str]) -> None:
    dom.set_list_items("fruit-card", ALBUM_FRUIT)
    for name in ALBUM_FRUIT:
        grown_count = statistics[f"grown.{name}"]
        dom.set_attribute(f"card-{name}", "data-won", bool(grown_count))
        dom.set_attribute(f"card-{name}-art", "data-art", name)
        dom.set_text(f"card-{name}-name", localize_text(f"fruit.{name}"))
        dom.set_text(
            f"card-{name}-line", localize_text(f"character.{name}" if grown_count else "album.unwon")
        )
        dom.set_text(
            f"card-{name}-count", localize_text("album.grown", count=grown_count) if grown_count else ""
        )


def _render_achievements(dom: DomCommandBuffer, statistics: Counter[str]) -> None:
    unlocked = list_unlocked_achievements(statistics)
    dom.set_text("goals-won", localize_text("album.goals_won", count=len(unlocked), total=len(ACHIEVEMENTS)))
    dom.set_list_items("goal", (achievement.name for achievement in ACHIEVEMENTS))
    for achievement in ACHIEVEMENTS:
        name, status = achievement.name, []
        if achievement in unlocked:
            status.append(localize_text("album.done"))
        elif achievement.target_value > 1:
            count = statistics[achievement.statistic_name]
            status.append(localize_text("album.progress", count=count, total=achievement.target_value))
        if achievement.theme_name:
            status.append(localize_text("album.earns", look=localize_text(f"look.{achievement.theme_name}")))
        dom.set_attribute(f"goal-{name}", "data-won", achievement in unlocked)
        dom.set_attribute(f"goal-{name}-art", "data-art", achievement.icon_name)
        dom.set_text(f"goal-{name}-text", localize_text(f"goal.{name}"))
        dom.set_text(f"goal-{name}-state", status)
