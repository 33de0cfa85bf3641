"""After a game, announces on the banner every achievement, theme and fruit card that is new."""

from functools import partial

from game.progress.achievements import compute_statistics, list_unlocked_achievements
from game.progress.announcements import add_announced_keys, read_announced_keys
from game.simulation.events import Event, GameEnded
from game.ui.activities.base import Screen
from game.ui.dialog_stack import DialogButton
from game.ui.dialogs.album import ALBUM_FRUIT, AlbumDialog
from game.ui.dom import DomCommandBuffer
from game.ui.hud.banner import Banner
from game.ui.i18n import LocalizedText, localize_text
from game.ui.session import Session

_NOTIFICATION_DELAY_MS = 3000  # the result card is visible by then


class AlbumNotifier:
    def __init__(self, session: Session, dom: DomCommandBuffer, banner: Banner, album: AlbumDialog) -> None:
        self._session = session
        self._dom = dom
        self._banner = banner
        self._album = album

    def handle_event(self, event: Event) -> None:
        session = self._session
        if (
            isinstance(event, GameEnded)
            and session.is_game_persistent
            and not session.activity.record.is_practice
        ):
            self._dom.schedule_action(_NOTIFICATION_DELAY_MS, "announce-unlocks")

    def announce_unlocks(self) -> None:
        """Unless the end screen is uncovered and the banner is free, they wait for the next game's end."""
        session, store = self._session, self._session.store
        if session.screen != Screen.OVER or session.dialogs.stack or self._banner.is_visible:
            return
        statistics = compute_statistics(store)
        announced = read_announced_keys(store)
        achievements = [
            achievement
            for achievement in list_unlocked_achievements(statistics)
            if f"goal.{achievement.name}" not in announced
        ]
        achievement_keys = [f"goal.{achievement.name}" for achievement in achievements]
        theme_keys = [
            f"look.{achievement.theme_name}" for achievement in achievements if achievement.theme_name
        ]
        card_keys = [
            f"fruit.{name}"
            for name in ALBUM_FRUIT
            if statistics[f"grown.{name}"] and f"fruit.{name}" not in announced
        ]
        if not (achievement_keys or card_keys):
            return
        add_announced_keys(store, [*achievement_keys, *card_keys])
        summary = [
            *_summarize_unlocks(achievement_keys, "album.new_goal", "album.new_goals"),
            *_summarize_unlocks(theme_keys, "album.new_look", "album.new_looks"),
            *_summarize_unlocks(card_keys, "album.new_card", "album.new_cards"),
        ]
        button = DialogButton(
            localize_text("album"), partial(self._album.open_tab, "goals" if achievements else "cards")
        )
        self._banner.show_offer(localize_text("album.news", news=summary), button)


def _summarize_unlocks(name_keys: list[str], singular_key: str, plural_key: str) -> list[LocalizedText]:
    if len(name_keys) > 1:
        return [localize_text(plural_key, count=len(name_keys))]
    return [localize_text(singular_key, name=localize_text(key)) for key in name_keys]
