"""Large links and import files: long work is time-sliced, and oversized input is rejected immediately."""

import json
from functools import partial

import pytest

from game.replay.codec import MAX_EXTRA_RESTORE_COUNT
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC
from game.simulation.moves import Move, MoveType
from game.storage.backup import MAX_CONTAINERS
from game.tasks import RECORDS_PER_SLICE
from tests.support.app_driver import AppDriver, create_link
from tests.support.fake_storage import FakeStorage


class CountingStorage(FakeStorage):
    call_count = 0

    def read_text(self, key):
        self.call_count += 1
        return super().read_text(key)

    def write_text(self, key, text):
        self.call_count += 1
        self.texts[key] = text
        return True


def create_export(record_count, **extra_fields):
    records = {f"best:classic:{seed}": {"version": 1, "score": 9} for seed in range(record_count)}
    return json.dumps({"app": "melon-drop", "version": 1, "records": records} | extra_fields).encode()


def count_storage_calls_per_frame(tab, start_task):
    """Call `start_task`, and return the number of storage calls in it and in each frame until it ends."""
    call_counts = []
    while not call_counts or tab.session.tasks.is_busy:
        tab.store.call_count = 0
        if call_counts:
            tab.run_ticks(1)
        else:
            start_task()
        call_counts.append(tab.store.call_count)
    return call_counts


def test_a_large_import_is_time_sliced_and_its_storage_calls_grow_linearly():
    total_call_counts = []
    for record_count in (3000, 9000):
        tab = AppDriver(CountingStorage())
        export = create_export(record_count)
        call_counts = count_storage_calls_per_frame(tab, partial(tab.select_import_file, export))
        assert tab.get_text("additions") == f"Higher bests: {record_count:,}"
        call_counts += count_storage_calls_per_frame(tab, partial(tab.press_button, "Import"))
        assert tab.prompt_key == "import.done"
        assert tab.open_second_tab(f"?seed={record_count - 1}").get_state()["best"] == 9
        # With AppDriver's clock, at most 8 slices run per frame.
        assert max(call_counts) < 8 * 4 * RECORDS_PER_SLICE < sum(call_counts)
        total_call_counts.append(sum(call_counts))
    assert total_call_counts[1] <= 3 * total_call_counts[0]


def test_a_best_that_another_tab_raises_during_an_import_is_not_lowered():
    tab = AppDriver().select_import_file(create_export(1000)).run_until_idle().press_button("Import")
    new_best = tab.open_second_tab("?mode=classic&seed=999").drop_fruit(15).run_until_idle().game.score
    assert tab.run_until_idle().open_second_tab("?seed=999").get_state()["best"] == new_best > 9


def test_a_file_over_the_container_limit_is_rejected_within_one_frame():
    content = create_export(1, moves=[[]] * MAX_CONTAINERS)
    assert AppDriver().select_import_file(content).run_ticks(1).prompt_key == "import.too_much"


@pytest.mark.parametrize("repeated_text", ["&%", "?a ", "&amp;", "replay=", "%25"])
def test_pasted_text_with_thousands_of_delimiters_is_rejected_without_parsing_parameters(
    repeated_text, monkeypatch
):
    tab = AppDriver()
    monkeypatch.delattr("game.ui.urls._iter_parameters")
    assert "garbled" in tab.paste_link("?" + repeated_text * 25_000).get_text("paste-error")


def create_link_with_restores(restore_count):
    restores = [Move(tick, MoveType.RESTORE) for tick in range(1, restore_count + 1)]
    moves = (Move(0, MoveType.DROP, 99), *restores)
    return create_link(Recording(GameConfig(CLASSIC, 1), 0, restore_count + 1, moves))


def test_a_link_with_too_many_restore_moves_is_rejected():
    assert AppDriver(url=create_link_with_restores(MAX_EXTRA_RESTORE_COUNT + 2)).prompt_key == "link.too_long"


def test_a_replay_applies_at_most_one_restore_move_per_frame():
    tab = AppDriver(url=create_link_with_restores(MAX_EXTRA_RESTORE_COUNT)).press_button("16x").run_ticks(10)
    assert len(tab.game.move_log.moves) == 1 + 10
