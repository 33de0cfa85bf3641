"""Crash recovery: a save is quarantined only if it reproduces the crash, and it can be restored."""

import pygame
import pytest

from game.simulation.game import Game
from game.storage.keys import STORAGE_PREFIX
from game.storage.save_repository import list_set_aside_games
from tests.support.app_driver import AppDriver, NullCanvas


class WasmTrap(BaseException):
    """Simulates a WebAssembly trap: the game's `except Exception` handlers do not catch it."""


class FailingCanvas(NullCanvas):
    """Raises `error` when it draws a game for which `should_fail(game)` is true."""

    def __init__(self, error, should_fail):
        self.error, self.should_fail = error, should_fail

    def draw_scene(self, scene, opponent=None):
        if self.should_fail(scene.game):
            raise self.error


def create_tab_with_crashing_save(error=IndexError):
    """Return a tab with a valid Marathon save and a Classic save that raises `error` when drawn."""
    tab = AppDriver(url="?mode=marathon").drop_fruit(2)
    tab.press_button("Menu", "Classic").drop_fruit(4).run_until_idle()
    tab.canvas = FailingCanvas(error, lambda game: game.drop_count == 4)
    with pytest.raises(error):
        tab.restart_browser().run_ticks(1)
    return tab


@pytest.mark.parametrize("is_at_rest", [True, False])
def test_a_crash_between_a_reload_and_the_next_drop_changes_neither_the_game_nor_the_store(is_at_rest):
    tab = AppDriver().drop_fruit(4).run_ticks(900 * is_at_rest).reload_page()
    before = tab.get_state(), None, dict(tab.store.texts)
    reopened = tab.crash_and_retry()
    assert (reopened.get_state(), reopened.prompt_key, reopened.store.texts) == before


def test_a_crash_after_a_drop_keeps_the_save():
    assert AppDriver().drop_fruit().restart_browser().drop_fruit().crash_and_retry().game.drop_count == 2


@pytest.mark.parametrize("error", [pygame.error, MemoryError, IndexError])
def test_an_error_that_also_occurs_in_a_new_game_does_not_quarantine_the_save(error):
    tab = AppDriver().drop_fruit(3)
    tab.canvas = FailingCanvas(error, lambda game: True)
    assert tab.restart_browser(after_crash=True).game.drop_count == 3


def test_an_error_that_does_not_recur_does_not_quarantine_the_save():
    tab, pending_errors = AppDriver().drop_fruit(3), [MemoryError]
    tab.canvas = FailingCanvas(
        MemoryError, lambda game: game.drop_count == 3 and pending_errors and pending_errors.pop()
    )
    assert (tab.restart_browser(after_crash=True).game.drop_count, pending_errors) == (3, [])


def test_only_the_crashing_save_is_quarantined_and_the_player_is_notified():
    reopened = create_tab_with_crashing_save().restart_browser(after_crash=True).run_until_idle()
    assert reopened.get_text("ask-body").startswith("A saved game (Classic) crashes")
    assert reopened.game.drop_count == 0
    assert [game.slot.name for game in list_set_aside_games(reopened.session.store)] == ["classic"]
    assert reopened.press_button("OK", "Menu", "Variants", "Marathon").game.drop_count == 2


def test_a_save_that_crashes_while_loading_is_quarantined(monkeypatch):
    tab, original_from_save = AppDriver().drop_fruit(), Game.from_save
    monkeypatch.setattr(Game, "from_save", lambda saved: 1 / 0 if saved.moves else original_from_save(saved))
    with pytest.raises(ZeroDivisionError):
        tab.restart_browser()
    reopened = tab.restart_browser(after_crash=True)
    assert (reopened.game.drop_count, reopened.prompt_key) == (0, "aside.blamed")
    assert [name.split(":")[0] for name in tab.store.list_record_keys() if "classic" in name] == ["aside"]


def test_a_save_that_causes_a_wasm_trap_is_quarantined_on_the_second_retry():
    tab = create_tab_with_crashing_save(WasmTrap)
    with pytest.raises(WasmTrap):
        tab.restart_browser(after_crash=True)
    reopened = tab.restart_browser(after_crash=True).run_until_idle()
    assert reopened.prompt_key == "aside.blamed"
    assert reopened.game.drop_count == 0
    assert "trial" not in reopened.store.list_record_keys()


def test_with_a_full_store_a_crashing_save_is_skipped_but_not_overwritten():
    tab = create_tab_with_crashing_save()
    tab.store.exhaust_quota()
    save = tab.store.texts[STORAGE_PREFIX + "game:classic"]
    reopened = tab.restart_browser(after_crash=True).press_button("OK").drop_fruit(2).run_until_idle()
    assert (reopened.game.drop_count, tab.store.texts[STORAGE_PREFIX + "game:classic"]) == (2, save)


def test_restoring_a_set_aside_game_sets_aside_the_slots_current_game():
    tab = create_tab_with_crashing_save().restart_browser(after_crash=True).press_button("OK")
    assert "The menu can bring it back" in tab.get_text("hint")
    tab.canvas.should_fail = lambda game: False
    tab.drop_fruit().run_until_idle()
    for drop_count in (4, 1, 4):
        restore_button = tab.press_button("Menu", "Set aside").button_names[1]
        assert restore_button.startswith("Bring back Classic · ")
        assert tab.press_button(restore_button).game.drop_count == drop_count
        assert tab.restart_browser().game.drop_count == drop_count


def test_restoring_a_set_aside_game_changes_nothing_when_the_store_is_full():
    tab = create_tab_with_crashing_save().restart_browser(after_crash=True)
    tab.press_button("OK").drop_fruit().run_until_idle()
    tab.store.exhaust_quota()
    before = dict(tab.store.texts)
    tab.press_button(tab.press_button("Menu", "Set aside").button_names[1])
    assert (tab.game.drop_count, tab.store.texts, tab.toast_keys) == (1, before, ["storage.failed"])


def test_the_menu_does_not_offer_to_restore_an_unreadable_save():
    tab = AppDriver()
    tab.store.texts[STORAGE_PREFIX + "game:classic"] = "{garbled"
    assert "Set aside" not in tab.restart_browser().press_button("Menu").button_names


@pytest.mark.parametrize(
    ("message", "error"), [(["no such kind"], ValueError), (["action", "open", "no such dialog"], KeyError)]
)
def test_an_unknown_message_type_or_dialog_name_raises_an_error(message, error):
    with pytest.raises(error):
        AppDriver().send_message(*message)
