"""A Versus match in storage: resuming, recording its result, two tabs, failures, and export and import."""

import json
import re
from math import inf
from random import Random

import pytest

from game.features.versus.match_codec import decode_match, encode_match
from game.features.versus.match_storage import SAVE_INTERVAL_TICKS, load_match, start_match
from game.features.versus.replay_runner import RecordedRound
from game.progress.achievements import compute_statistics, list_unlocked_achievements
from game.replay.frames import encode_frame
from game.simulation.moves import MoveType
from game.storage.keys import STORAGE_PREFIX
from game.storage.record_store import RecordStore
from game.tasks import run_to_completion
from game.ui.dialog_stack import DialogStack
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.match_factory import COMPUTER_CONFIG, FRIEND_CONFIG, finish_series, play_ticks

MATCH_KEY = STORAGE_PREFIX + "match:computer"


def open_store(backend, warnings=None):
    return RecordStore(backend, ([] if warnings is None else warnings).append)


def play_and_save(autosave, tick_count=100):
    play_ticks(autosave.series.round, tick_count)
    autosave.save_game()
    return autosave


def save_new_match(backend, config=COMPUTER_CONFIG, tick_count=100):
    return play_and_save(start_match(open_store(backend), config), tick_count)


def reload_match(backend, warnings=None):
    return load_match(open_store(backend, warnings), has_computer=True)


def describe_round(versus_round):
    """Return the state of `versus_round`, with only the drops of its move logs."""
    games, *other_fields = versus_round.create_snapshot()
    drops = [[move for move in game.moves if move.type is MoveType.DROP] for game in games]
    return [game._replace(moves=()) for game in games], drops, other_fields


def open_conflict_prompt(autosave):
    dialogs = DialogStack()
    autosave.check_for_conflicts(dialogs, lambda: None)
    return dialogs


def test_a_match_with_stones_resumes_in_the_same_state_and_its_replay_reproduces_every_reload():
    backend, has_saved_stone, has_saved_warning = FakeStorage(), False, False
    autosave = save_new_match(backend)
    for _ in range(16):
        saved_round = play_and_save(autosave, 131).series.round
        has_saved_stone |= any(any(map(game.rules.is_stone, game.world.tiers)) for game in saved_round.games)
        has_saved_warning |= any(saved_round.pending_stones)
        autosave = reload_match(backend)
        assert describe_round(autosave.series.round) == describe_round(saved_round)
    assert has_saved_stone
    assert has_saved_warning
    replayed = RecordedRound(decode_match(encode_match(finish_series(autosave.series))), 0)
    run_to_completion(replayed.run_to_tick(inf))
    assert replayed.is_reproduced


def test_play_writes_once_per_interval():
    backend, texts = FakeStorage(), set()
    autosave = start_match(open_store(backend), COMPUTER_CONFIG)
    for _ in range(3 * SAVE_INTERVAL_TICKS):
        play_ticks(autosave.series.round, 1)
        autosave.save_if_due()
        texts.add(backend.texts.get(MATCH_KEY))
    assert len(texts - {None}) == 3


def test_a_match_saved_between_rounds_resumes_at_the_next_round():
    autosave = save_new_match(backend := FakeStorage())
    finish_series(autosave.series, [0], 0)
    autosave.save_if_due()
    series = reload_match(backend).series
    assert (series.round.round_index, series.round.tick) == (1, 0)
    assert series.create_recording().win_counts == (0, 1)


def test_a_match_with_a_friend_does_not_replace_one_against_the_computer():
    first = save_new_match(backend := FakeStorage())
    second = save_new_match(backend, FRIEND_CONFIG)
    assert reload_match(backend).series.match_id == first.series.match_id
    assert load_match(open_store(backend), has_computer=False).series.match_id == second.series.match_id


@pytest.mark.parametrize(
    ("ai_difficulty", "loser_index", "expected_goals"),
    [(1, 1, ["versus"]), (3, 1, ["versus", "versus_hard"]), (3, 0, []), (0, 1, [])],
)
def test_a_result_counts_once_and_only_a_win_against_the_computer_unlocks_goals(
    ai_difficulty, loser_index, expected_goals
):
    first = save_new_match(backend := FakeStorage(), COMPUTER_CONFIG._replace(ai_difficulty=ai_difficulty))
    second = load_match(open_store(backend), has_computer=ai_difficulty > 0)
    for autosave, index in ((first, loser_index), (second, 1)):
        finish_series(autosave.series, [index] * 2, 10)
        autosave.save_if_due()
    statistics = compute_statistics(open_store(backend))
    assert statistics["games"] == 1
    assert [goal.name for goal in list_unlocked_achievements(statistics)] == expected_goals
    assert open_store(backend).list_keys("match:") == []
    assert open_conflict_prompt(first).top is None
    assert open_conflict_prompt(second).top.body["key"] == "tabs.ended"


def test_a_tab_whose_match_another_tab_continued_writes_nothing_and_is_told():
    first = save_new_match(backend := FakeStorage())
    second = reload_match(backend)
    second.save_game()
    assert open_conflict_prompt(first).top is None
    play_and_save(second, 10)
    play_and_save(first, 50)
    assert reload_match(backend).series.round.tick == 110
    assert open_conflict_prompt(first).top.body["key"] == "tabs.body"


def test_of_two_matches_started_at_once_the_unsaved_one_can_be_kept_instead():
    second = start_match(open_store(backend := FakeStorage()), COMPUTER_CONFIG)
    first = save_new_match(backend)
    open_conflict_prompt(play_and_save(second)).press_button("other")
    assert reload_match(backend).series.match_id == second.series.match_id
    assert open_conflict_prompt(first).top.body["key"] == "tabs.ended"


def test_a_full_store_warns_once_and_the_match_continues_in_memory():
    backend, warnings = FakeStorage(), []
    backend.write_text = lambda key, text: False
    store = open_store(backend, warnings)
    autosave = play_and_save(play_and_save(start_match(store, COMPUTER_CONFIG)))
    assert warnings == ["storage.failed"]
    assert not autosave.has_conflict
    assert load_match(store, has_computer=True).series.round.tick == 200


def edit_state(backend, edit):
    record = json.loads(backend.texts[MATCH_KEY])
    edit(state := json.loads(record["state"]))
    backend.texts[MATCH_KEY] = json.dumps(record | {"state": json.dumps(state)})
    return backend.texts[MATCH_KEY]


@pytest.mark.parametrize(
    "edit",
    [
        lambda state: state.update(rounds=state["rounds"][:-2]),
        lambda state: state["bowls"].pop(),
        lambda state: state["bowls"][0].update(tick=101),
        lambda state: state["bowls"][0].update(pending=["soon"]),
        lambda state: state["bowls"][1].update(moves=[5, 5]),
        lambda state: state["bowls"][1]["fruit"][0].__setitem__(1, 99),
    ],
)
def test_a_damaged_match_is_set_aside_with_one_warning(edit):
    save_new_match(backend := FakeStorage())
    text, warnings = edit_state(backend, edit), []
    assert (reload_match(backend, warnings), reload_match(backend, warnings)) == (None, None)
    assert warnings == ["storage.damaged"]
    assert backend.texts[STORAGE_PREFIX + "damaged:match:computer"] == text


def test_a_save_with_any_number_replaced_is_set_aside_or_playable():
    save_new_match(original := FakeStorage(), tick_count=200)
    rng, text, loaded_count = Random(0), original.texts[MATCH_KEY], 0
    spans = [match.span() for match in re.finditer(r"(?<=[\[,:])-?\d[\d.e-]*", text)]
    for start, end in rng.choices(spans, k=200):
        value = rng.choice(["0", "1", "11", "-1", "9999", "1e300", "NaN", "null", "[]"])
        if autosave := reload_match(FakeStorage({MATCH_KEY: text[:start] + value + text[end:]})):
            loaded_count += 1
            assert play_and_save(autosave, 30).series.round.tick == 230
    assert 10 < loaded_count < 190


def test_a_match_from_a_later_release_is_never_overwritten():
    save_new_match(backend := FakeStorage())
    text, warnings = edit_state(backend, lambda state: state.update(rounds=encode_frame(b"\x63"))), []
    autosave = play_and_save(start_match(open_store(backend, warnings), COMPUTER_CONFIG))
    finish_series(autosave.series)
    autosave.save_game()
    assert (backend.texts[MATCH_KEY], warnings) == (text, ["storage.newer"])


def import_backup(backend, content):
    tab = AppDriver(backend).select_import_file(content).finish_tasks()
    return tab.press_button("Import").finish_tasks() if tab.dialog == "import-review" else tab


def test_an_import_adds_or_advances_a_match_but_never_rewinds_or_revives_it():
    autosave = save_new_match(source := FakeStorage())
    early_export = AppDriver(source).export_backup()
    play_and_save(autosave)
    late_export, target = AppDriver(source).export_backup(), FakeStorage()
    for content, expected_tick in ((early_export, 100), (late_export, 200), (early_export, 200)):
        import_backup(target, content)
        assert reload_match(target).series.round.tick == expected_tick
    finish_series(autosave.series)
    autosave.save_game()
    for content in (AppDriver(source).export_backup(), late_export):
        import_backup(target, content)
        assert reload_match(target) is None


def test_an_import_replaces_a_different_match_only_if_its_checkbox_is_checked():
    incoming, local = save_new_match(source := FakeStorage()), save_new_match(target := FakeStorage())
    content = AppDriver(source).export_backup()
    import_backup(target, content)
    assert reload_match(target).series.match_id == local.series.match_id
    tab = AppDriver(target).select_import_file(content).finish_tasks()
    assert "Versus against the computer" in tab.get_text("import-review")
    tab.change_field("option-match:computer-box", True).press_button("Import").finish_tasks()
    assert reload_match(target).series.match_id == incoming.series.match_id
