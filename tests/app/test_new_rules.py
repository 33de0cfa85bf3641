"""Adding a mode or a rules version needs only a registry entry, art and strings.

Each test edits a copy of the source tree, and plays that copy in a subprocess.
"""

import json
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from game.replay.recording import create_recording
from tests.support.app_driver import AppDriver, create_link

PROJECT_ROOT = Path(__file__).parents[2]
PEBBLES_RULES_SOURCE = """_CLASSIC_1._replace(
    mode="pebbles", link_id=99, icon_name="plum", fruit_names=("cherry", "plum", "lemon", "pear", "melon"),
    radii=(20, 30, 42, 58, 78), points_by_tier=(1, 2, 3, 4, 5),
    width=300, danger_line_y=360, rim_y=390,
    drop_parameters=_CLASSIC_1.drop_parameters._replace(tier_count=3, cooldown_ticks=20),
    physics_parameters=_CLASSIC_1.physics_parameters._replace(gravity=900),
    initial_fruit=(InitialFruit(3, 60, 58),),
)"""
CLASSIC_3_RULES_SOURCE = """_CLASSIC_1._replace(
    version=3, physics_parameters=_CLASSIC_1.physics_parameters._replace(gravity=2800, mass_exponent=1),
)"""
# Seeds the game as tests/conftest.py does. The seed differs from those in conftest.py, because the same
# seed would repeat the game ids in a store that the test passes to the subprocess.
SCRIPT_PREAMBLE = """
import json, sys
from random import Random
from types import SimpleNamespace

import game.storage.slots
from tests.support.app_driver import AppDriver
from tests.support.fake_storage import FakeStorage

game.storage.slots.os = SimpleNamespace(urandom=Random(3).randbytes)
"""


class ProjectCopy:
    """An editable copy, in `directory`, of the game, the page and the test drivers."""

    def __init__(self, directory):
        self.directory = directory
        for path in ("game", "web/page", "tests/support"):
            shutil.copytree(PROJECT_ROOT / path, directory / path)
        (directory / "tests" / "__init__.py").touch()

    def replace_text(self, path, old_text, new_text):
        """Replace the first occurrence of `old_text` in the file `path`."""
        text = (self.directory / path).read_text("utf-8")
        assert old_text in text, f"{path} does not contain {old_text!r}"
        (self.directory / path).write_text(text.replace(old_text, new_text, 1), "utf-8")

    def register_rules(self, rules_source):
        """Add the Python expression `rules_source` to `RELEASED_RULES`."""
        path = "game/rules/registry.py"
        self.replace_text(path, "    PhysicsParameters,\n", "    PhysicsParameters,\n    InitialFruit,\n")
        self.replace_text(path, "    *DAILY_VARIANTS,", f"{rules_source}, *DAILY_VARIANTS,")

    def run_script(self, script, *arguments):
        """Run `SCRIPT_PREAMBLE` and `script` in the copy, and assert that the exit status is 0."""
        command = [sys.executable, "-c", SCRIPT_PREAMBLE + textwrap.dedent(script), *arguments]
        process = subprocess.run(command, cwd=self.directory, capture_output=True, text=True)
        assert process.returncode == 0, process.stderr


@pytest.fixture
def project(tmp_path):
    return ProjectCopy(tmp_path)


def test_a_new_mode_is_played_saved_resumed_and_shared(project):
    project.register_rules(PEBBLES_RULES_SOURCE)
    art_directory = project.directory / "game/rendering/art"
    shutil.copy(art_directory / "grape.svg", art_directory / "plum.svg")
    project.replace_text("web/page/styles/art.css", "#bowl", '[data-art="plum"] {}\n#bowl')
    project.replace_text("game/rendering/effects.py", '"cherry"', '"plum": (120, 40, 140), "cherry"')
    strings = '{"slot.pebbles": "Pebbles", "about.pebbles": "A small bowl", "fruit.plum": "plum",'
    strings += '"a.plum": "a plum",'
    project.replace_text("web/page/strings/en.json", "{", strings)
    project.run_script(
        """
        import os
        from game.rendering.renderer import CanvasRenderer

        os.environ["SDL_VIDEODRIVER"] = "dummy"
        tab = AppDriver().press_button("Menu", "Variants", "Pebbles")
        assert (tab.url, tab.get_text("title")) == ("?mode=pebbles", "Pebbles")
        assert tab.get_state()["fruit"] == [{"tier": 3, "x": 60, "y": 58}]
        assert tab.drop_fruit(8).game.tick == 7 * 20
        saved_state = tab.run_until_idle().get_state()
        assert AppDriver(tab.store, canvas=CanvasRenderer()).run_ticks(2).get_state() == saved_state

        tab = tab.reload_page().play_to_end()
        final_state = tab.get_state()
        tab.press_button("Menu").send_action("album", "scores")
        assert tab.get_text("top-0-score") == str(final_state["best"])
        tab.press_button("Close", "Close", "Share")
        viewer = AppDriver().paste_link(tab.share_data[0]).watch_to_end()
        assert viewer.get_text("verdict") == "Checked, drop by drop"
        assert viewer.get_state()["fruit"] == final_state["fruit"]
        assert viewer.press_button("Race").drop_fruit().get_text("title") == "Race · Pebbles"
        importer = AppDriver().select_import_file(tab.export_backup()).press_button("Import")
        assert importer.open_second_tab("?mode=pebbles").autosave.best_score == final_state["best"]
        """
    )


def test_after_a_new_rules_version_old_links_and_saves_keep_their_version_and_new_games_use_it(project):
    tab = AppDriver().drop_fruit(20).reload_page()
    tab.send_action("new-game").press_button("Finish and record it").fire_timers()
    old_link = create_link(create_recording(tab.game))
    tab.press_button("Play again").drop_fruit(3)
    tab.open_second_tab("?seed=5").drop_fruit(2).open_second_tab("?daily").hide_tab()
    store_json = json.dumps(tab.store.texts)
    resumed = tab.open_second_tab("?mode=classic").press_button("Resume").run_until_idle()
    project.register_rules(CLASSIC_3_RULES_SOURCE)
    project.run_script(
        """
        store = FakeStorage(json.loads(sys.argv[1]))
        old_link, expected_fruit = sys.argv[2], json.loads(sys.argv[3])
        tab = AppDriver(store, old_link).watch_to_end()
        assert (tab.get_text("verdict"), tab.game.rules.version) == ("Checked, drop by drop", 2)
        assert AppDriver(url=old_link).press_button("Race").drop_fruit().reload_page().game.rules.version == 2
        assert AppDriver(store, "?seed=5").drop_fruit().game.rules.version == 2
        assert AppDriver(store, "?seed=6").game.rules.version == 3

        tab = AppDriver(store, "?mode=classic")
        assert (tab.game.drop_count, tab.game.rules.version) == (3, 2)
        assert tab.press_button("Resume").run_until_idle().get_state()["fruit"] == expected_fruit
        tab.send_action("new-game").press_button("Start the new game").drop_fruit().run_ticks(10)
        assert tab.reload_page().game.rules.version == 3
        assert round(tab.game.world.get_body_state(1).vy) == -467
        assert tab.autosave.best_score > 0
        """,
        store_json,
        old_link,
        json.dumps(resumed.get_state()["fruit"]),
    )
