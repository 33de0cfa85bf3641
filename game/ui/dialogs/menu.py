"""The menu and its list of variants. A slot's tile has its game in progress or its best score."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from game.progress.achievements import count_stars
from game.progress.daily_tries import read_daily_try, read_streak
from game.progress.leaderboards import read_best_score
from game.storage.record_store import RecordStore
from game.storage.save_repository import list_set_aside_games, load_save
from game.storage.saved_game import SavedGame
from game.storage.slots import (
    CHALLENGE_SLOT,
    DAILY_SLOT,
    DEFAULT_SLOT,
    DUEL_SLOT,
    FRIEND_SLOT,
    PRACTICE_SLOT,
    RACE_SLOT,
    SLOTS,
    Slot,
)
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.navigation.game_selector import GameSelector
from game.ui.result_text import describe_progress, format_scores
from game.ui.session import Session
from game.ui.urls import GameRequest

_TOP_LEVEL_SLOTS = (DEFAULT_SLOT, DAILY_SLOT, SLOTS["arcade"])
_RESUME_ONLY_SLOTS = (CHALLENGE_SLOT, RACE_SLOT, PRACTICE_SLOT)  # listed only while they have a save
_TWO_PLAYER_SLOTS = (DUEL_SLOT, FRIEND_SLOT)


def list_variant_slots() -> list[Slot]:
    """Return the slots that are in no other group of the menu, so a new mode is a variant by default."""
    grouped_slots = {*_TOP_LEVEL_SLOTS, *_RESUME_ONLY_SLOTS, *_TWO_PLAYER_SLOTS}
    return [slot for slot in SLOTS.values() if slot not in grouped_slots]


class MenuDialog(Dialog):
    def __init__(self, session: Session, selector: GameSelector) -> None:
        super().__init__("menu")
        self._session = session
        self._selector = selector

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("play", self._open_slot, SLOTS.__getitem__)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        session, store = self._session, self._session.store
        for slot in (*_TOP_LEVEL_SLOTS, *_RESUME_ONLY_SLOTS):
            _render_tile(dom, session, slot)
        _mark_current_tile(dom, session, "open-two-player", _TWO_PLAYER_SLOTS)
        _mark_current_tile(dom, session, "open-variants", list_variant_slots())
        star_count = count_stars(store)
        dom.set_text("status-puzzles", localize_text("menu.stars", count=star_count) if star_count else "")
        dom.set_text("figure-puzzles", star_count or "")
        _mark_current_tile(dom, session, "open-puzzles", ())
        dom.set_visible("menu-new-game", is_visible=session.activity.is_played_here)
        dom.set_visible("menu-aside", is_visible=bool(list_set_aside_games(store)))

    def _open_slot(self, slot: Slot) -> None:
        self._selector.open_request(GameRequest(slot))


class VariantsDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__("variants")
        self._session = session

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        slots = list_variant_slots()
        dom.set_list_items("variant", (slot.name for slot in slots))
        for slot in slots:
            dom.set_attribute(f"icon-{slot.name}", "data-art", slot.icon_name)
            dom.set_text(f"name-{slot.name}", localize_text(f"slot.{slot.name}"))
            dom.set_text(f"about-{slot.name}", localize_text(f"about.{slot.name}"))
            _render_tile(dom, self._session, slot)


class _SlotStatus(NamedTuple):
    saved_scores: tuple[int, ...]  # empty if no game is in progress
    best_score: int
    best_key: str
    streak_length: int


def _read_slot_status(store: RecordStore, today: date, slot: Slot, saved: SavedGame | None) -> _SlotStatus:
    saved_scores = saved.snapshot.scores if saved and saved.is_started else ()
    if slot is DAILY_SLOT:
        daily_try = read_daily_try(store, today)
        streak_length = read_streak(store, today).current_length
        return _SlotStatus(
            saved_scores, daily_try.score if daily_try else 0, "menu.best_today", streak_length
        )
    record = slot.is_ranked and (saved.record if saved else slot.create_next_record(today))
    best_score = read_best_score(store, slot.get_best_key(record.config)) if record else 0
    return _SlotStatus(saved_scores, best_score, "menu.best", 0)


def _render_tile(dom: DomCommandBuffer, session: Session, slot: Slot) -> None:
    """The tile has room for one number. A screen reader gets the whole status."""
    saved = load_save(session.store, slot)
    status = _read_slot_status(session.store, session.get_today(), slot, saved)
    name, sentences = slot.name, []
    figure_kind: str = ""
    figure: Content = ""
    if status.best_score:
        sentences.append(localize_text(status.best_key, score=status.best_score))
        figure_kind, figure = "best", status.best_score
    if status.saved_scores:
        sentences.insert(0, describe_progress(status.saved_scores))
        figure_kind, figure = "saved", format_scores(status.saved_scores)
    streak = [localize_text("menu.streak", days=status.streak_length)] * bool(status.streak_length)
    dom.set_visible(f"play-{name}", is_visible=saved is not None or slot not in _RESUME_ONLY_SLOTS)
    _mark_current_tile(dom, session, f"play-{name}", [slot])
    dom.set_text(f"status-{name}", sentences + streak)
    dom.set_attribute(f"figure-{name}", "data-kind", figure_kind)
    dom.set_text(f"figure-{name}", figure)
    if slot is DAILY_SLOT:
        dom.set_text("streak-daily", streak)


def _mark_current_tile(
    dom: DomCommandBuffer, session: Session, element_id: str, slots: Sequence[Slot]
) -> None:
    """Set `aria-current` on `element_id` if the displayed game is in one of `slots`, or names that tile."""
    autosave = session.autosave
    is_current = autosave.slot in slots if autosave else session.activity.menu_tile_id == element_id
    dom.set_attribute(element_id, "aria-current", is_current and "true")
