"""Autosave: when games and best scores are stored, conflicts between tabs, and failing storage."""

import pytest

from game.progress.leaderboards import read_top_ten
from game.storage import snapshot_schema
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_types import BestScore
from game.storage.save_repository import load_started_save
from game.storage.slots import DEFAULT_SLOT, LEADERBOARDS
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver
from tests.support.fake_storage import FakeStorage

SEEDED_URL = "?seed=1"


def test_restart_restores_the_last_drop_and_pauses():
    tab = AppDriver().drop_fruit(5)
    snapshot_at_drop = tab.game.create_snapshot()
    restarted_tab = tab.run_ticks(10).restart_browser()
    assert restarted_tab.game.create_snapshot()._replace(moves=snapshot_at_drop.moves) == snapshot_at_drop
    assert restarted_tab.screen == "paused"


def test_restart_restores_a_settled_pile_without_pausing():
    tab = AppDriver().drop_fruit(5).run_until_idle()
    restarted_tab = tab.restart_browser()
    assert (restarted_tab.game.create_snapshot().fruit, restarted_tab.screen) == (
        tab.game.create_snapshot().fruit,
        "playing",
    )


def test_best_score_is_stored_on_the_tick_that_exceeds_it():
    tab = AppDriver(url=SEEDED_URL)
    while not tab.game.score:
        tab.run_ticks(1) if tab.game.cooldown_ticks else tab.drop_fruit()
    assert tab.restart_browser().autosave.best_score == tab.game.score


def test_finishing_a_game_stores_a_leaderboard_entry_and_clears_its_save():
    tab = AppDriver().drop_fruit(12).lose_game()
    tab.session.save_game()
    [result] = read_top_ten(tab.restart_browser().session.store, LEADERBOARDS["classic"])
    assert result[1:5] == (tab.game.score, tab.current_date, "classic", tab.game.biggest_tier)
    assert load_started_save(tab.restart_browser().session.store, DEFAULT_SLOT) is None


@pytest.mark.parametrize(
    "remaining_texts", [{}, {STORAGE_PREFIX + "game:classic": "{garbled"}], ids=["cleared", "garbled"]
)
def test_cleared_or_damaged_save_is_rewritten_at_the_next_drop(remaining_texts):
    tab = AppDriver().drop_fruit(5)
    tab.store.texts = dict(remaining_texts)
    assert tab.drop_fruit().prompt_key is None
    assert tab.restart_browser().game.drop_count == 6


def test_new_best_message_is_shown_after_a_mid_game_reload():
    tab = (
        AppDriver(FakeStorage.from_records({"best:classic:1": BestScore(1)}), SEEDED_URL)
        .drop_fruit(12)
        .run_until_idle()
        .reload_page()
        .stage_fruit(OVERFLOWING_PILE)
        .run_until_idle()
    )
    assert tab.get_text("verdict") == "New best!"


def test_higher_best_score_from_another_tab_suppresses_the_new_best_message():
    tab = AppDriver(url=SEEDED_URL).drop_fruit(12)
    AppDriver(tab.store).session.store.write_record("best:classic:1", BestScore(9000))
    tab.lose_game()
    assert (tab.get_text("verdict"), tab.autosave.best_score, tab.restart_browser().autosave.best_score) == (
        f"{9000 - tab.game.score:,} short of best",
        9000,
        9000,
    )


def test_final_score_replaces_a_damaged_best_score():
    tab = AppDriver(url=SEEDED_URL).drop_fruit(12).run_until_idle()
    tab.store.texts[STORAGE_PREFIX + "best:classic:1"] = "garbled"
    restarted_tab = tab.restart_browser()
    restarted_tab.game.rules, restarted_tab.game.is_at_rest = (
        restarted_tab.game.rules._replace(danger_line_y=0),
        False,
    )
    restarted_tab.send_storage_event().run_until_idle()
    assert restarted_tab.game.is_over
    assert restarted_tab.restart_browser().autosave.best_score == restarted_tab.game.score > 0


def test_tab_that_dropped_last_owns_the_save_and_the_other_tab_can_load_it():
    first_tab = AppDriver().drop_fruit(2).run_until_idle()
    second_tab = first_tab.restart_browser().drop_fruit()
    first_tab.session.save_game()
    first_tab.drop_fruit()
    assert (first_tab.game.drop_count, first_tab.prompt_key) == (2, "tabs.body")
    first_tab.send_action("close")
    assert first_tab.game.create_snapshot().fruit == second_tab.game.create_snapshot().fruit
    first_tab.drop_fruit()
    second_tab.send_storage_event()
    assert (first_tab.game.drop_count, second_tab.prompt_key) == (4, "tabs.body")


def test_tab_at_an_earlier_tick_does_not_overwrite_the_save():
    leading_tab = AppDriver().drop_fruit()
    lagging_tab = leading_tab.restart_browser()
    leading_tab.run_until_idle()
    assert lagging_tab.reload_page().game.tick == leading_tab.game.tick


@pytest.mark.parametrize("event", ["ends", "crashes", "is abandoned"])
def test_stopping_a_stale_tabs_game_preserves_the_other_tabs_save(event):
    stale_tab = AppDriver().drop_fruit(2).restart_browser()
    stale_tab.press_button("New game" if event == "is abandoned" else "Resume").restart_browser().drop_fruit(
        2
    )
    if event == "ends":
        stale_tab.game.rules = stale_tab.game.rules._replace(danger_line_y=0)
        assert stale_tab.run_until_idle().game.is_over
    elif event == "crashes":
        stale_tab.crash_and_retry()
    else:
        stale_tab.press_button("Start the new game")
    assert stale_tab.open_second_tab().game.drop_count == 4


def test_denied_storage_keeps_games_in_memory_across_modes_and_warns_once():
    tab = (
        AppDriver(FakeStorage(quota_characters=0))
        .drop_fruit(5)
        .send_action("play", "doubler")
        .drop_fruit(2)
        .send_action("play", "classic")
    )
    assert (tab.game.drop_count, tab.prompt_key) == (5, None)
    assert len(read_top_ten(tab.lose_game().session.store, LEADERBOARDS["classic"])) == 1
    assert tab.toast_keys == ["storage.failed"]


def test_best_score_and_result_are_stored_when_the_save_exceeds_the_quota():
    tab = AppDriver(url=SEEDED_URL).drop_fruit()
    tab.store.exhaust_quota()
    restarted_tab = tab.drop_fruit(12).lose_game().open_second_tab(SEEDED_URL)
    assert tab.toast_keys == ["storage.failed"]
    assert (
        restarted_tab.autosave.best_score
        == read_top_ten(restarted_tab.session.store, LEADERBOARDS["challenge-classic"])[0].score
        == tab.game.score
        > 0
    )


def test_newer_format_save_is_not_overwritten_by_games_in_its_slot():
    newer_text = '{"version":99}'
    tab = (
        AppDriver(FakeStorage({STORAGE_PREFIX + "game:classic": newer_text}))
        .drop_fruit(3)
        .lose_game()
        .send_action("new-game")
        .drop_fruit()
    )
    assert (tab.store.texts[STORAGE_PREFIX + "game:classic"], tab.toast_keys) == (
        newer_text,
        ["storage.newer"],
    )


def test_a_staged_game_stores_nothing():
    tab = AppDriver()
    matching_fruit = [{"tier": 0, "x": x, "y": 16} for x in (100, 131)]
    tab.stage_fruit(matching_fruit)
    tab.drop_fruit(2).run_until_idle().lose_game().session.save_game()
    assert tab.game.score > 0
    assert tab.store.texts == {}


def test_saving_encodes_only_the_new_move_without_parsing_or_redundant_writes(monkeypatch):
    tab = AppDriver().drop_fruit(40).run_until_idle()
    written_keys, encoded_moves, original_write, original_serialize_moves = (
        [],
        [],
        tab.store.write_text,
        snapshot_schema.serialize_moves,
    )
    monkeypatch.setattr(
        tab.store, "write_text", lambda key, text: written_keys.append(key) or original_write(key, text)
    )
    monkeypatch.setattr(
        snapshot_schema,
        "serialize_moves",
        lambda moves: encoded_moves.extend(moves) or original_serialize_moves(moves),
    )
    monkeypatch.setattr("game.storage.record_store.parse_json", None)
    tab.drop_fruit().hide_tab().hide_tab()
    assert ([key.split(":")[1] for key in written_keys], encoded_moves) == (
        ["game", "album"],
        tab.game.move_log.moves[-1:],
    )
    monkeypatch.undo()
    assert tab.restart_browser().game.move_log.moves[:-1] == tab.game.move_log.moves


def test_damaged_records_are_quarantined_and_valid_records_still_load():
    damaged_texts = {"game:classic": '{"version":1,"mo', "settings": "[]", "best:doubler": "NaN"}
    tab = AppDriver(FakeStorage.from_records(damaged_texts | {"best:classic": BestScore(900)}))
    assert (tab.screen, tab.autosave.best_score, tab.game.drop_count, tab.toast_keys) == (
        "playing",
        900,
        0,
        ["storage.damaged"],
    )
    tab.press_button("Menu", "Variants", "Doubler")
    assert {key: tab.store.texts[f"{STORAGE_PREFIX}damaged:{key}"] for key in damaged_texts} == damaged_texts


def test_newer_format_settings_are_not_overwritten_by_a_setting_change():
    tab = (
        AppDriver(FakeStorage.from_records({"settings": '{"version":3}'}))
        .press_button("Menu", "Settings")
        .change_field("setting-sound", False)
    )
    assert (tab.store.texts[STORAGE_PREFIX + "settings"], tab.toast_keys) == (
        '{"version":3}',
        ["storage.newer"],
    )
