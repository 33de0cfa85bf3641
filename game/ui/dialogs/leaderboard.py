"""The album's tab of top tens, from which a game can be watched or raced."""

from collections.abc import Callable
from functools import partial

from game.progress.leaderboards import list_used_leaderboards, read_top_ten
from game.replay.codec import decode_recording
from game.replay.frames import LinkError
from game.replay.recording import Recording
from game.rules.registry import LATEST_RULES
from game.storage.slots import DEFAULT_SLOT, LEADERBOARDS, LeaderboardId
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dom import DomCommandBuffer
from game.ui.fruit_text import get_fruit_name
from game.ui.i18n import LocalizedText, localize_date, localize_text
from game.ui.navigation.router import Router
from game.ui.session import Session


class LeaderboardTab:
    def __init__(self, session: Session, router: Router) -> None:
        self._session = session
        self._router = router
        self._selected_id = LEADERBOARDS[DEFAULT_SLOT.name]

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-leaderboard", self._select_leaderboard, LEADERBOARDS.__getitem__)
        actions.add_handler("watch-listed", partial(self._open_entry, self._router.open_route), int)
        actions.add_handler("race-listed", partial(self._open_entry, self._router.start_race), int)

    def reset_state(self) -> None:
        """Select the top ten of the displayed game, if it has one."""
        autosave = self._session.autosave
        name = autosave.slot.get_leaderboard_id(autosave.game.rules).name if autosave else ""
        self._selected_id = LEADERBOARDS.get(name, LEADERBOARDS[DEFAULT_SLOT.name])

    def render_tab(self, dom: DomCommandBuffer) -> None:
        store = self._session.store
        used_ids = {self._selected_id, *list_used_leaderboards(store)}
        dom.set_list_items("boards", LEADERBOARDS)
        for name, leaderboard_id in LEADERBOARDS.items():
            is_listed = leaderboard_id in used_ids or len(leaderboard_id.slot.modes) == 1
            dom.set_visible(f"board-{name}", is_visible=is_listed)
            dom.set_attribute(f"board-{name}", "disabled", not is_listed)  # Safari displays a hidden option
            dom.set_text(f"board-{name}", _get_leaderboard_name(leaderboard_id))
        dom.set_field_value("scores-slot", self._selected_id.name)
        entries = read_top_ten(store, self._selected_id)
        dom.set_visible("scores-empty", is_visible=not entries)
        dom.set_list_items("top", range(len(entries)))
        for index, entry in enumerate(entries):
            rules = LATEST_RULES[entry.mode]
            dom.set_text(f"top-{index}-score", entry.score)
            dom.set_text(f"top-{index}-date", localize_date(entry.date))
            dom.set_attribute(f"top-{index}-art", "data-art", rules.fruit_names[entry.biggest_tier])
            dom.set_aria_label(f"top-{index}-art", get_fruit_name(rules, entry.biggest_tier))
            dom.set_aria_label(f"top-{index}-watch", localize_text("scores.watch", score=entry.score))
            dom.set_aria_label(f"top-{index}-race", localize_text("scores.race", score=entry.score))

    def _select_leaderboard(self, leaderboard_id: LeaderboardId) -> None:
        self._selected_id = leaderboard_id

    def _open_entry(self, open_recording: Callable[[Recording], None], row_index: int) -> None:
        """Do nothing if another tab has removed the entry at `row_index`."""
        for entry in read_top_ten(self._session.store, self._selected_id)[row_index : row_index + 1]:
            try:
                recording = decode_recording(entry.replay_code)
            except LinkError as error:
                self._router.report_link_error(error, f"#replay={entry.replay_code}")
            else:
                open_recording(recording)


def _get_leaderboard_name(leaderboard_id: LeaderboardId) -> list[LocalizedText]:
    slot, mode = leaderboard_id
    return [localize_text(f"slot.{slot.name}")] + [localize_text(f"slot.{mode}")] * (len(slot.modes) > 1)
