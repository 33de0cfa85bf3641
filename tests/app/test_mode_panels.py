"""The Arcade and Duel HUD panels and their announcements: queue, pocket, fever, turns, result and menu."""

from tests.support.app_driver import AppDriver
from tests.support.fake_dom import render_text
from tests.support.game_helpers import finish_game, get_text_history, is_visible


def get_art_names(tab, *element_ids):
    return [tab.dom[element_id].attributes.get("data-art") for element_id in element_ids]


def get_last_announcement(tab):
    content = tab.get_commands("announceText")[-1][0]
    return " ".join(map(render_text, content)) if isinstance(content, list) else render_text(content)


def has_app_attribute(tab, name):
    return name in tab.dom["app"].attributes


def test_arcade_displays_and_announces_three_upcoming_fruit_and_allows_one_swap_per_drop():
    tab = AppDriver(url="?mode=arcade")
    fruit_names, held_tier = tab.game.rules.fruit_names, tab.game.current_tier
    assert get_art_names(tab, "pocket") == [None]
    tab.press_button("Swap").run_ticks(10)
    queue = [fruit_names[tier] for tier in tab.game.upcoming_tiers]
    assert get_art_names(tab, "next", "upcoming-1", "upcoming-2", "pocket") == [
        *queue,
        fruit_names[held_tier],
    ]
    announcement = get_last_announcement(tab)
    assert announcement.endswith(f"Next: {' · '.join(queue)}. Pocket: {fruit_names[held_tier]}.")
    assert tab.dom["swap"].attributes["aria-disabled"] == "true"
    assert tab.drop_fruit().run_until_idle().dom["swap"].attributes["aria-disabled"] == "false"


def test_a_fever_is_celebrated_and_counted_down_and_its_panel_is_hidden_in_classic():
    tab = AppDriver(url="?mode=arcade&seed=1")
    while not tab.game.is_fever_active:
        assert float(tab.dom["meter"].attributes["value"]) == round(tab.game.meter_fraction, 2)
        tab.drop_fruit().run_until_idle()
    assert (get_text_history(tab, "cheer")[-1], has_app_attribute(tab, "data-fever")) == ("Fever!", True)
    assert tab.get_text("fever").endswith(f"2 · {tab.game.remaining_fever_drops} left")
    tab.press_button("Menu", "Classic")
    assert not has_app_attribute(tab, "data-fever")
    assert not any(is_visible(tab, element_id) for element_id in ("swap", "fever-panel", "upcoming-1"))


def test_a_two_player_duel_displays_and_announces_each_turn_and_displays_the_winner():
    tab = AppDriver().press_button("Menu", "Play for two", "A friend on this device")
    for turn in (0, 1) * 5:
        announced_turn = get_last_announcement(tab).split(". Holding")[0][-15:]
        assert tab.get_text("turn") == announced_turn == f"Player {turn + 1}'s turn"
        assert ["aria-current" in tab.dom[f"player-{index}"].attributes for index in (0, 1)] == [
            not turn,
            turn,
        ]
        tab.drop_fruit().run_until_idle()
    first_score, second_score = finish_game(tab).game.scores
    assert tab.get_text("player-0") == f"Player 1 {first_score}"
    assert tab.get_text("player-1") == f"Player 2 {second_score}"
    winner_number = 1 + (second_score > first_score)
    low_score, high_score = sorted([first_score, second_score])
    assert tab.get_text("result") == f"Player {winner_number} wins {high_score} to {low_score}"
    assert not is_visible(tab, "final-box")
    assert get_text_history(tab, "count") == []
    assert tab.get_text("turn") == ""


def test_the_computers_turn_is_displayed_and_the_menu_marks_the_duel_in_progress():
    tab = AppDriver().press_button("Menu", "Play for two", "Easy").drop_fruit()
    while not tab.game.is_computer_turn:
        tab.run_ticks(1)
    assert tab.run_ticks(7).get_text("turn") == "The computer's turn"
    assert has_app_attribute(tab, "data-waiting")
    assert tab.run_until_idle().get_text("turn") == "Your turn"
    assert not has_app_attribute(tab, "data-waiting")
    tab.press_button("Menu", "Play for two")
    assert [tab.get_text(f"duel-{difficulty}")[:11] for difficulty in range(4)] == ["", "In progress", "", ""]
