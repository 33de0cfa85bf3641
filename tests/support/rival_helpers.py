"""Helpers for `AppDriver` tests: open friends' links, and read the Rivals dialog."""

from datetime import date

from tests.support.app_driver import AppDriver, create_link
from tests.support.game_helpers import finish_game

TODAY = date(2027, 1, 4)  # the default of `AppDriver`


def finish_daily(drop_count=8, store=None, day=TODAY):
    return finish_game(AppDriver(store, "?daily", day).drop_fruit(drop_count))


def open_links(tab, *recordings):
    """Open each link, dismiss its prompt or leave its replay, and finish the verification."""
    for recording in recordings:
        tab.follow_link(create_link(recording)).send_action("back")
    return tab.finish_tasks()


def open_rivals(tab):
    return tab.send_action("open", "rivals").finish_tasks()


def _read_rows(tab, list_id):
    rows = (row for row in tab.dom[list_id].children if row.tag == "li" and "hidden" not in row.attributes)
    return [row.get_text() for row in rows] if "hidden" in tab.dom["rival-empty"].attributes else []


def read_standings(tab):
    """Return the text of each row of the displayed date: its rank, name, and score or status."""
    return _read_rows(tab, "rival-standings")


def read_summaries(tab):
    """Return the text of each name's row: the name, the gold, silver and bronze counts, and the races."""
    return _read_rows(tab, "rival-summaries")


def list_rival_keys(tab, prefix="rival:"):
    return [key for key in tab.store.list_record_keys() if key.startswith(prefix)]
