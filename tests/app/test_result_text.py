"""The result panel, share message, share image, replay, prompts and album describe a game consistently."""

import pytest

from game.replay.codec import decode_recording
from game.storage.record_types import BestScore, StatisticsRecord
from tests.support.app_driver import AppDriver, NullCanvas
from tests.support.fake_dom import render_text
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_link, get_pile_state, import_file, play_duel


@pytest.fixture(scope="module")
def replay_link():
    return get_link(finish_game(AppDriver(url="?seed=4").drop_fruit(30)))


@pytest.mark.parametrize(("difficulty", "difficulty_name"), [("1", "Easy"), ("2", "Fair")])
def test_an_ai_duel_reports_its_winner_scores_difficulty_and_overflow_consistently(
    difficulty, difficulty_name
):
    tab = play_duel(AppDriver().send_action("duel", difficulty)).fire_timers()
    human_score, computer_score = tab.game.scores
    scores = f"{max(tab.game.scores)} to {min(tab.game.scores)}"
    player_verdict, shared_verdict, replay_verdict = (
        ("You win!", "I win", "The player wins")
        if human_score > computer_score
        else ["The computer wins"] * 3
    )
    overflow_template = "{} overflowed and gave away 50"
    overflow_text = overflow_template.format(("You", "Computer")[tab.game.current_player_index])
    assert tab.get_text("result") == f"{player_verdict} {scores} · {overflow_text}"
    url, message = tab.press_button("Share").share_data
    introduction = f"A duel in Melon Drop against the computer ({difficulty_name})."
    assert message == f"{introduction} {shared_verdict}, {scores}."
    assert tab.share_image_text == (f"Melon Drop · {scores}", f"Duel · {difficulty_name} · {shared_verdict}")

    viewer = AppDriver().paste_link(url).watch_to_end()
    assert viewer.get_text("title") == f"Replay · Duel · {difficulty_name}"
    assert viewer.get_text("player-0") == f"Player {human_score}"
    assert viewer.get_text("player-1") == f"Computer {computer_score}"
    overflow_text = overflow_template.format(("Player", "Computer")[tab.game.current_player_index])
    assert viewer.get_text("result").startswith(f"{replay_verdict} {scores} · {overflow_text}")
    assert viewer.press_button("Share").share_data == (url, message.replace(shared_verdict, replay_verdict))
    own_replay = tab.press_button("Close", "Watch").reload_page().watch_to_end()
    assert own_replay.get_text("result-title") == player_verdict


def test_every_prompt_about_a_duel_in_progress_includes_both_scores():
    tab = play_duel(AppDriver().send_action("duel", "1"), 8)
    scores, other_tab = "{} to {}".format(*tab.game.scores), tab.restart_browser()
    assert f"stands at {scores}." in tab.send_action("duel", "2").get_text("ask-body")
    export = tab.export_backup()
    assert AppDriver().select_import_file(export).get_text("additions").endswith(f"Duel ({scores})")
    play_duel(tab.press_button("Start the new game"), 1)
    new_scores = "{} to {}".format(*tab.game.scores)
    assert f"at {new_scores}," in other_tab.send_storage_event().get_text("ask-body")
    tab.select_import_file(export)
    assert tab.get_text("options").endswith(f"Here {new_scores}, in the file {scores}")


def test_a_daily_race_names_its_winner_in_the_result_panel_the_message_and_the_replay():
    ghost_tab = finish_game(AppDriver(url="?daily").drop_fruit(6))
    tab = finish_game(AppDriver(url=get_link(ghost_tab)).press_button("Race").drop_fruit(25))
    detail = f"Beat a ghost's {ghost_tab.game.score}"
    assert tab.get_text("verdict") == f"You win by {tab.game.score - ghost_tab.game.score}!"
    url, message = tab.press_button("Share back").share_data
    assert (detail in message, detail in tab.share_image_text[1]) == (True, True)
    assert detail in ghost_tab.paste_link(url).watch_to_end().get_text("verdict")


def test_after_a_reload_the_race_lead_is_hidden_until_the_ghost_has_caught_up(replay_link):
    tab = AppDriver(url=replay_link).press_button("Race").drop_fruit(25).run_until_idle()
    expected_standing, tab = tab.get_text("race-status"), tab.reload_page()
    standings = {tab.get_text("race-status")} | {tab.run_ticks(1).get_text("race-status") for _ in range(400)}
    assert standings == {"Ghost …", expected_standing}


def test_a_game_continued_from_another_players_replay_is_shared_as_practice(replay_link):
    tab = AppDriver(url=replay_link).send_action("seek", "26").finish_tasks().press_button("Play from here")
    tab = finish_game(tab.drop_fruit(4))
    expected = f"A game of Melon Drop, played on from drop 26 as practice, reached {tab.game.score}."
    for open_view in (
        lambda: tab,
        lambda: tab.press_button("Watch"),
        lambda: tab.reload_page().finish_tasks(),
        lambda: AppDriver(url=tab.url).finish_tasks(),
    ):
        viewer = open_view().press_button("Share", "Close")
        assert viewer.share_data[1] == expected
        assert viewer.share_image_text[1] == "Classic · Practice from drop 26"
    assert viewer.watch_to_end().get_text("verdict").startswith("Practice from drop 26")


class RecordingCanvas(NullCanvas):
    def draw_scene(self, scene, opponent=None):
        self.game = scene.game


def test_sharing_during_a_replay_draws_the_final_pile_with_the_final_score():
    tab = finish_game(AppDriver(url="?seed=4", canvas=RecordingCanvas()).drop_fruit(30))
    final_pile, score = get_pile_state(tab.game), tab.game.score
    tab.press_button("Watch").run_ticks(5).press_button("Share")
    assert tab.game.score == 0
    assert tab.share_data[1][:12] == f"I scored {score}"
    assert tab.share_image_text[0] == f"Melon Drop · {score}"
    assert get_pile_state(tab.send_message("redraw", 780).canvas.game) == final_pile
    assert tab.run_ticks(1).canvas.game is tab.game


def test_the_share_image_of_another_players_replay_waits_until_its_score_is_verified(replay_link):
    tab = AppDriver(url=replay_link).press_button("Share")
    assert (tab.share_data[1], tab.share_image_text) == ("Watch this game of Melon Drop.", None)
    score = decode_recording(replay_link.partition("=")[2]).score
    assert tab.finish_tasks().share_image_text[0] == f"Melon Drop · {score}"
    assert tab.share_data[1].startswith(f"Can you beat {score} ")
    assert len(tab.get_commands("openShareSheet")) == 1


@pytest.mark.parametrize("url", ["?mode=classic", "?seed=1", "?daily"])
def test_practice_and_replay_screens_show_the_players_best(url):
    tab = finish_game(AppDriver(url=url).drop_fruit(15))
    best = render_text(tab.game.score)
    assert tab.press_button("Watch").get_text("best") == best != "0"
    assert tab.press_button("Exit", "Rewind").finish_tasks().get_text("best") == best
    assert tab.drop_fruit(20).reload_page().get_text("best") == best


def test_a_score_in_a_classic_race_counts_towards_the_classic_achievements(replay_link):
    tab = AppDriver(url=replay_link).press_button("Race").drop_fruit()
    tab.game.score = 1652
    finish_game(tab).send_action("album", "goals")
    progress_texts = [tab.get_text(f"goal-classic{number}-state")[:14] for number in (1, 2)]
    assert progress_texts == ["Done · Earns t", "1,652 of 2,000"]


def test_the_giants_variant_does_not_count_a_dropped_orange_as_grown():
    tab = AppDriver(url="?daily", current_date=AppDriver().current_date.replace(day=3))
    while tab.game.current_tier:
        tab.drop_fruit()
    tab.drop_fruit().run_until_idle().send_action("album", "cards")
    assert tab.get_text("card-orange") == "orange Grow one to win this card"


def test_every_achievement_theme_and_fruit_card_unlocked_by_one_game_is_announced():
    counters = {"merges": 1, "chain.5": 1, "grown.melon": 1, "grown.grape": 1}
    records = {"album:a": StatisticsRecord(counters), "best:classic": BestScore(1000)}
    tab = AppDriver(FakeStorage.from_records(records), "?mode=doubler")
    tab.game.current_tier = 1
    finish_game(tab.drop_fruit())
    assert tab.get_text("offer-text") == "New in your album: 5 goals · 2 looks · 2 fruit"
    other_device = AppDriver(FakeStorage.from_records({"album:b": StatisticsRecord({"race.won": 1})}))
    import_file(tab, other_device.export_backup()).press_button("OK", "Play again")
    tab.game.current_tier = 1
    finish_game(tab.drop_fruit())
    assert tab.get_text("offer-text") == "New in your album: Win a race against a ghost · the look Seaside"
