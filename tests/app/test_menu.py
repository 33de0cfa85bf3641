"""The menu's groups, the tabs of How to play, and the calendar's first weekday."""

import pytest

from game.rules.registry import SELECTABLE_MODES
from game.storage.slots import SLOTS
from tests.support.app_driver import AppDriver
from tests.support.game_helpers import finish_game


def get_help_topic(tab):
    """Open How to play, and return the name of its selected tab."""
    buttons = tab.press_button("Menu", "How to play").dom.get_buttons()
    [name] = [name for name, button in buttons.items() if button.attributes.get("aria-pressed") == "true"]
    return name


def test_a_new_player_gets_thirteen_choices_that_start_with_classic_and_the_daily():
    assert AppDriver().press_button("Menu").button_names == [
        *("Close", "Classic", "Daily", "Calendar", "Puzzles", "Arcade", "Play for two", "Variants"),
        *("New game", "Album", "Rivals", "How to play", "Open a link", "Settings"),
    ]


@pytest.mark.parametrize(
    ("button_path", "expected_slot"),
    [
        (["Classic"], "classic"),
        (["Daily"], "daily"),
        (["Arcade"], "arcade"),
        (["Play for two", "Easy"], "duel"),
        (["Play for two", "A friend on this device"], "friend"),
        (["Variants", "Doubler"], "doubler"),
        (["Variants", "Marathon"], "marathon"),
    ],
)
def test_a_menu_path_opens_its_game_and_becomes_the_only_current_tile(button_path, expected_slot):
    tab = AppDriver().press_button("Menu", *button_path)
    assert (tab.dialog, tab.session.autosave.slot) == (None, SLOTS[expected_slot])
    buttons = tab.press_button("Menu").dom.get_buttons()
    assert [name for name, button in buttons.items() if "aria-current" in button.attributes] == button_path[
        :1
    ]


def test_a_challenge_is_listed_with_its_score_only_once_it_has_been_opened():
    assert AppDriver().press_button("Menu").get_text("saved-games") == ""
    tab = AppDriver(url="?seed=1").drop_fruit(12).run_until_idle().press_button("Menu")
    assert tab.get_text("saved-games").startswith(f"Challenge In progress: {tab.game.score}")


def test_the_album_opens_the_top_ten_of_the_displayed_game_and_keeps_a_selection_across_tabs():
    tab = finish_game(AppDriver(url="?mode=doubler").drop_fruit(12)).press_button("Menu", "Album", "Top ten")
    assert (tab.dom["scores-slot"].value, tab.get_text("top-0-score")) == ("doubler", str(tab.game.score))
    tab.change_field("scores-slot", "classic").press_button("Goals", "Top ten")
    assert tab.dom["scores-slot"].value == "classic"


@pytest.mark.parametrize(
    ("url", "expected_topic"),
    [
        ("", "Basics"),
        ("?daily", "Daily"),
        ("?puzzle=1", "Puzzles"),
        ("?mode=arcade", "Arcade"),
        ("?mode=arcade&seed=1", "Arcade"),
        ("?mode=duel", "Play for two"),
        ("?friend", "Play for two"),
        ("?mode=doubler", "Variants"),
        ("?mode=marathon", "Variants"),
    ],
)
def test_how_to_play_opens_on_the_current_mode_each_time(url, expected_topic):
    tab = AppDriver(url=url)
    assert get_help_topic(tab) == expected_topic
    assert get_help_topic(tab.press_button("Race", "Close", "Close")) == expected_topic


def test_how_to_play_opens_on_race_during_a_race():
    tab = finish_game(AppDriver().drop_fruit(12))
    tab.press_button("Menu", "Album", "Top ten", f"Race the game that scored {tab.game.score}")
    assert get_help_topic(tab) == "Race"


@pytest.mark.parametrize(
    ("topic", "expected_phrases"),
    [
        ("Basics", ["Grow a watermelon", "above the line", "S or ↑ swaps", "M mutes"]),
        ("Daily", ["Only your first try"]),
        (
            "Arcade",
            ["in the pocket", "up to ×5", "At 50, a fever", "×2 for your next 8 drops", "3 fruit ahead"],
        ),
        ("Play for two", ["the other player 50 points"]),
        ("Race", ["the same fruit"]),
        ("Variants", ["Doubler", "2,048", "2 seconds", "Marathon"]),
    ],
)
def test_each_help_tab_states_the_rules_of_its_mode(topic, expected_phrases):
    text = AppDriver().press_button("Menu", "How to play", topic).get_text("help")
    assert [phrase for phrase in expected_phrases if phrase not in text] == []


def test_how_to_play_follows_a_change_to_the_rules(monkeypatch):
    arcade, duel = SELECTABLE_MODES["arcade"], SELECTABLE_MODES["duel"]
    combo = arcade.combo_parameters._replace(meter_capacity=71, fever_drop_count=13)
    monkeypatch.setitem(SELECTABLE_MODES, "arcade", arcade._replace(combo_parameters=combo))
    monkeypatch.setitem(SELECTABLE_MODES, "duel", duel._replace(turns=duel.turns._replace(forfeit_points=99)))
    tab = AppDriver().press_button("Menu", "How to play", "Arcade")
    assert "At 71," in tab.get_text("help")
    assert "13 drops" in tab.get_text("help")
    assert "99 points" in tab.press_button("Play for two").get_text("help")


@pytest.mark.parametrize(("first_weekday", "expected_name"), [(0, "Mon"), (5, "Sat"), (6, "Sun")])
def test_the_calendar_starts_on_the_first_weekday_and_keeps_each_date_under_its_name(
    first_weekday, expected_name
):
    tab = (
        AppDriver().press_button("Menu", "Calendar").send_message("device", {"first_weekday": first_weekday})
    )
    names = tab.get_text("weekdays").split()
    first_date_column = int(tab.dom["days"].attributes["data-from"])
    assert names[0] == expected_name
    assert names[first_date_column] == f"{tab.session.get_today().replace(day=1):%a}"
