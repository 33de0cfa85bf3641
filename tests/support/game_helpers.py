"""Helpers for `AppDriver` tests: play and finish games, read the page and records, simulate recordings."""

from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from tests.support.app_driver import AppDriver
from tests.support.fake_dom import render_text
from tests.support.fake_storage import FakeStorage


def finish_game(tab):
    """Apply a FINISH move once the pile is at rest, and wait for the result panel."""
    game = tab.run_until_idle().game
    game.apply_move(Move(game.tick, MoveType.FINISH))
    return tab.send_storage_event().run_until_idle().fire_timers()


def get_pile_state(game):
    """Return a comparable summary of `game`: its tick, its score and each fruit's id, tier and body state."""
    return game.tick, game.score, [fruit[:3] for fruit in game.create_snapshot().fruit]


def _simulate_drops(recording):
    """Simulate `recording` without the app's replay code. Yield the game before each drop and at the end."""
    game = Game.from_config(recording.config)
    for move in recording.moves:
        while game.tick < move.tick:
            game.step()
        if move.type is MoveType.DROP:
            yield game
        assert game.apply_move(move)
    while not (game.is_over or game.is_at_rest):
        game.step()
    yield game


def simulate_pile_states(recording):
    """Return the expected pile states of `recording`, indexed by the number of drops made."""
    return [get_pile_state(game) for game in _simulate_drops(recording)]


def simulate_recording(recording):
    """Return the game in the final state of `recording`."""
    return list(_simulate_drops(recording))[-1]


def finish_by_menu(tab):
    """Finish the game through the menu's New game prompt."""
    return tab.run_until_idle().press_button("Menu", "New game", "Finish and record it").fire_timers()


def play_duel(tab, turn_count=999):
    """Make up to `turn_count` human drops, and wait for the computer's turn after each."""
    for turn in range(turn_count):
        if tab.game.is_over:
            break
        tab.game.request_aim(30 + 53 * turn % 220)
        tab.send_action("drop").run_until_idle()
    return tab


def get_link(tab):
    """Return the fragment of the finished game's link."""
    return "#" + tab.get_state()["replayUrl"].partition("#")[2]


def get_text_history(tab, element_id):
    """Return each non-empty text that has been set on the element `element_id`, oldest first."""
    commands = tab.get_commands("setText")
    return [render_text(content) for target_id, content in commands if target_id == element_id and content]


def is_visible(tab, element_id):
    return "hidden" not in tab.dom[element_id].attributes


def _open_store_copy(tab):
    return AppDriver(FakeStorage(tab.store.texts), "?mode=doubler", tab.current_date)


def read_statistic(tab, name):
    """Return the value of the statistic `name` that a new tab displays under Album, Stats."""
    viewer = _open_store_copy(tab).send_action("album", "statistics")
    return int(viewer.get_text(f"statistic-{name}-value").replace(",", ""))


def read_top_scores(tab, leaderboard_name):
    """Return the scores that a new tab lists under Top ten."""
    viewer = (
        _open_store_copy(tab)
        .send_action("album", "scores")
        .send_action("select-leaderboard", leaderboard_name)
    )
    return [int(score.replace(",", "")) for score in viewer.get_text("top-ten").split()[::2]]


def import_file(tab, content):
    """Import `content`, confirming any review dialog with its defaults. Leave the final prompt open."""
    tab.select_import_file(content).finish_tasks()
    return tab.press_button("Import").finish_tasks() if tab.dialog == "import-review" else tab
