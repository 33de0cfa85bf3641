"""Length limits of shared links and messages, and links from a newer release that require an update."""

import json
import re

import pytest

from game.replay.codec import MAX_EXTRA_RESTORE_COUNT
from game.replay.frames import encode_frame
from game.replay.player_names import MAX_NAME_LENGTH
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.parameters import MAX_SCORE
from game.rules.registry import MARATHON
from game.simulation.moves import Move, MoveType
from game.ui.dialogs.share import MAX_MESSAGE_LENGTH, MAX_TEXT_LENGTH
from game.ui.result_text import isolate_player_name
from tests.support.app_driver import BASE_URL, AppDriver, create_link
from tests.support.fake_dom import PAGE_DIRECTORY
from tests.support.game_factory import create_newer_code
from tests.support.game_helpers import finish_game, get_link

NEWER_LINKS = [
    "#replay=" + create_newer_code(MARATHON.link_id),
    "#challenge=" + encode_frame(bytes([1, 127, 1, 1])),
]


def test_an_arcade_game_with_a_swap_and_a_restore_at_every_drop_opens_from_its_link():
    tab = AppDriver(url="?mode=arcade&seed=3")
    tab.game.rules = tab.game.rules._replace(danger_line_y=1900)  # prevents an overflow
    for _ in range(MAX_EXTRA_RESTORE_COUNT + 27):
        tab.send_action("swap").drop_fruit().run_ticks(5)
        tab.game.apply_move(Move(tab.game.tick, MoveType.RESTORE))
        tab.run_ticks(25)
    assert tab.game.drop_count == MAX_EXTRA_RESTORE_COUNT + 27
    recipient = AppDriver(url=get_link(finish_game(tab))).send_action("seek", "0").finish_tasks()
    assert (recipient.dialog, recipient.get_text("seek-position")) == (None, "Drop 0 of 227")


@pytest.mark.parametrize(("drop_count", "is_shortened"), [(400, False), (600, True)])
def test_a_replay_link_over_the_message_limit_is_shared_as_a_challenge_link(drop_count, is_shortened):
    moves = tuple(Move(97 * index, MoveType.DROP, 37 * index % 400) for index in range(drop_count))
    replay_link = create_link(Recording(GameConfig(MARATHON, 2**32 - 1), 4321, 97 * drop_count, moves))
    tab = AppDriver(url=replay_link).press_button("Share")
    [(url, _, _, full_url)] = tab.get_commands("setShareData")[-1]
    assert (len("\n".join(tab.share_data)) <= MAX_MESSAGE_LENGTH, full_url) == (True, BASE_URL + replay_link)
    assert ("too long for some chats" in tab.get_text("share")) == is_shortened
    assert ("whole replay" in tab.get_text("share")) == is_shortened
    recipient = AppDriver().paste_link(url)
    assert recipient.get_text("title") == ("Marathon · Beat 4,321" if is_shortened else "Replay · Marathon")
    assert recipient.game.config == tab.game.config


@pytest.mark.parametrize(
    "path", sorted((PAGE_DIRECTORY / "strings").glob("*.json")), ids=lambda path: path.stem
)
def test_the_longest_share_text_of_each_language_leaves_room_for_the_link(path):
    strings, max_score_text = json.loads(path.read_bytes()), f"{MAX_SCORE:,}"

    def get_longest_string(pattern):
        templates = (template for key, template in strings.items() if re.fullmatch(pattern, key))
        return max((template.format_map(values) for template in templates), key=len)

    values = dict.fromkeys(("score", "theirs", "drop", "first", "second", "player", "points"), max_score_text)
    values["name"] = isolate_player_name("W" * MAX_NAME_LENGTH)
    values |= {
        "level": get_longest_string(r"duel\.level\.\d"),
        "winner": get_longest_string(r"duel\.\w+_wins?"),
    }
    values |= {
        "scores": get_longest_string("duel.scores"),
        "day": "30 de septiembre de 2027",
        "fruit": "🍒" * 22,
    }
    values |= {
        "twist": get_longest_string(r"slot\.\w+"),
        "result": f"🥇  {max_score_text} · 🔥  9,999 · {get_longest_string(r'race\.\w+_(ghost|named)')}",
    }
    longest_message = get_longest_string(
        r"chat\.daily|share\.(message|passed_on|unchecked|continued|practice|race|duel)\w*"
    )
    assert len(longest_message) < MAX_TEXT_LENGTH


@pytest.mark.parametrize("url", [*NEWER_LINKS, "?mode=planetoid"])
def test_a_newer_link_stays_in_the_url_and_the_page_reloads_after_the_update(url):
    tab = AppDriver().drop_fruit(3).open_second_tab(url)
    assert (tab.url, tab.reload_page().url, tab.get_commands("checkForUpdate")) == (url, url, [[]])
    assert (tab.send_action("update-checked", True).get_commands("reloadPage"), tab.url) == ([[]], url)


@pytest.mark.parametrize("url", NEWER_LINKS)
def test_a_pasted_newer_link_is_copied_to_the_url(url):
    tab = AppDriver().paste_link(f"Look: {BASE_URL}{url}")
    assert tab.reload_page().get_text("ask-title") == "From a newer version"


def test_without_an_update_the_prompt_reports_it_and_the_page_reloads_only_on_request():
    tab = AppDriver(url=NEWER_LINKS[0]).send_action("update-checked", False)
    assert "No update has arrived yet" in tab.get_text("ask-body")
    assert tab.get_commands("reloadPage") == []
    tab.press_button("Update and open it").send_action("update-checked", False)
    assert (tab.get_commands("reloadPage"), tab.url) == ([[]], NEWER_LINKS[0])


@pytest.mark.parametrize(
    "dismiss_prompt",
    [AppDriver.press_back, lambda tab: tab.press_button("Play a normal game")],
    ids=["back", "button"],
)
def test_an_update_after_the_prompt_is_dismissed_does_not_reload_the_page(dismiss_prompt):
    tab = dismiss_prompt(AppDriver(url=NEWER_LINKS[0])).drop_fruit().send_action("update-checked", True)
    assert (tab.get_commands("reloadPage"), tab.url) == ([], "?mode=classic")
