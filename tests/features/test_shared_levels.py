"""A level from a link: opening it, its errors, the maker's count, sharing, and the list of kept levels."""

import textwrap
from urllib.parse import quote

import pytest

from game.features.puzzles.level_codec import encode_puzzle
from game.features.puzzles.puzzle import PuzzleFruit
from game.features.puzzles.shared_levels import MAX_KEPT_LEVEL_COUNT
from game.storage.record_types import StoredLevel
from tests.support.app_driver import BASE_URL, AppDriver
from tests.support.fake_storage import FakeStorage
from tests.support.level_factory import SAMPLE_PUZZLE, create_level_link, create_raw_code

LINK = create_level_link()
SEGMENTED_LINK = create_level_link(
    SAMPLE_PUZZLE._replace(
        fruit=tuple(PuzzleFruit(11, 20 + 40 * (n % 8), 20 + 40 * (n // 8)) for n in range(48))
    )
)
LINK_OPENERS = {
    "address": lambda link: AppDriver(url=link),
    "hash change": lambda link: AppDriver().follow_link(link),
    "paste": lambda link: AppDriver().paste_link(BASE_URL + link),
}


def drop_at(tab, *drop_xs):
    for x in drop_xs:
        tab.game.request_aim(x)
        tab.send_action("drop").run_until_idle()
    return tab


def open_list(tab):
    return tab.send_action("open", "puzzles").send_action("open", "shared-levels")


def create_tab_with_levels(count):
    codes = [encode_puzzle(SAMPLE_PUZZLE._replace(title=f"Level {index}")) for index in range(count)]
    records = {f"level:{index:x}": StoredLevel(code, index) for index, code in enumerate(codes)}
    return AppDriver(FakeStorage.from_records(records))


@pytest.mark.parametrize("open_link", LINK_OPENERS.values(), ids=LINK_OPENERS)
def test_a_link_opens_its_level_stays_in_the_address_and_is_kept_once(open_link):
    tab = open_link(LINK)
    assert (tab.dialog, tab.url, tab.get_state()["mode"]) == (None, LINK, "puzzle")
    assert open_list(tab.reload_page()).get_text("kept-count") == "Kept: 1 of 100"


@pytest.mark.parametrize(
    "alter_link",
    [
        lambda link: f"Try this ({link}). Good luck!",
        lambda link: f"これ解ける？{link}だよ",
        lambda link: "> " + "\r\n> ".join(textwrap.wrap(link, 60)),
        lambda link: "https://redirect.example/?u=" + quote(quote(link, safe=""), safe="") + "&level=3",
        lambda link: link.replace("#level", "?utm_source=chat#LEVEL") + "&fbclid=1",
        lambda link: link.partition("#")[2],
    ],
    ids=["sentence", "no spaces", "quoted lines", "redirect", "tracking parameters", "bare code"],
)
def test_an_altered_link_opens_the_same_level(alter_link):
    assert "-" in SEGMENTED_LINK
    assert AppDriver().paste_link(alter_link(BASE_URL + SEGMENTED_LINK)).url == SEGMENTED_LINK


def test_an_unrelated_level_parameter_in_the_query_is_ignored():
    tab = AppDriver(url="?level=3&mode=doubler")
    assert (tab.dialog, tab.get_state()["mode"]) == (None, "doubler")


@pytest.mark.parametrize(
    ("link", "expected_key"),
    [
        (LINK[:-5], "link.cut_off"),
        ("#lev", "link.cut_off"),
        (LINK[:20] + LINK[20:].swapcase(), "link.garbled"),
        ("#level=" + create_raw_code(fruit=[151]), "limit.fruit"),
    ],
)
def test_an_invalid_link_names_the_cause_over_a_playable_game_and_is_not_kept(link, expected_key):
    tab = AppDriver(url=link)
    assert tab.prompt_key == expected_key
    assert tab.press_button("Play a normal game").get_state()["mode"] == "classic"
    assert tab.session.store.list_keys("level:") == []


@pytest.mark.parametrize("open_link", LINK_OPENERS.values(), ids=LINK_OPENERS)
def test_a_link_from_a_later_release_stays_in_the_address_and_offers_the_update(open_link):
    link = "#level=" + create_raw_code(format=[2])
    tab = open_link(link)
    assert "A newer version of the game made this level." in tab.get_text("ask-body")
    assert (tab.url, tab.get_commands("checkForUpdate")) == (link, [[]])


def test_the_makers_count_is_displayed_only_once_it_is_verified():
    tab = AppDriver(url=LINK)
    assert "Checking the maker's solution" in tab.get_text("app")
    assert "The maker solved it in 2." in tab.finish_tasks().get_text("app")


@pytest.mark.parametrize(
    ("solution", "expected_text"),
    [((300,), "no working solution"), ((), "no working solution"), ((100, 100, 100), "solved it in 1.")],
)
def test_a_false_or_padded_solution_does_not_set_the_count_to_beat(solution, expected_text):
    tab = AppDriver(url=create_level_link(SAMPLE_PUZZLE._replace(solution=solution)))
    assert expected_text in tab.finish_tasks().get_text("app")


@pytest.mark.parametrize(
    ("drop_xs", "expected_text"),
    [
        ((100,), "You beat the maker: 1 against 2!"),
        ((300, 100), "You matched the maker's 2."),
        ((300, 200, 100), "Your best is 3. The maker's is 2."),
    ],
)
def test_a_solution_is_compared_with_the_makers_and_survives_a_reload(drop_xs, expected_text):
    tab = drop_at(AppDriver(url=LINK).finish_tasks(), *drop_xs)
    assert expected_text in tab.get_text("app")
    assert expected_text in tab.reload_page().finish_tasks().get_text("app")
    assert f"Solved in {len(drop_xs)}" in open_list(tab).get_text("kept-row-0")


def test_the_list_shares_the_original_link_and_a_game_is_then_shared_with_its_picture():
    tab = open_list(AppDriver(url=LINK).follow_link("?mode=classic")).press_button("Share “Two oranges”")
    assert tab.share_data == (BASE_URL + LINK, "Can you solve this Melon Drop puzzle? “Two oranges”")
    tab.press_button("Close", "Close", "Close").lose_game().press_button("Share")
    assert "#level" not in tab.share_data[0]
    assert "data-link-only" not in tab.dom["share"].attributes


def test_without_an_address_a_level_is_shared_as_a_code():
    tab = open_list(AppDriver(url=LINK))
    tab.app.ui.share_dialog.base_url = ""
    assert tab.press_button("Share “Two oranges”").share_data[0] == LINK.removeprefix("#")


def test_the_list_pages_from_the_latest_level_and_plays_one():
    tab = open_list(create_tab_with_levels(11))
    assert tab.get_text("kept-row-0-title") == "Level 10"
    tab.press_button("Show older").activate_control(tab.dom["kept-row-10-play"])
    assert (tab.dialog, tab.url) == (None, create_level_link(SAMPLE_PUZZLE._replace(title="Level 0")))


def test_removal_needs_confirmation_and_another_tabs_stale_row_does_nothing():
    tab = open_list(create_tab_with_levels(2))
    other_tab = open_list(tab.open_second_tab())
    assert tab.press_button("Delete “Level 1”", "Cancel").get_text("kept-count") == "Kept: 2 of 100"
    assert tab.press_button("Delete “Level 1”", "Delete").get_text("kept-count") == "Kept: 1 of 100"
    assert other_tab.activate_control(other_tab.dom["kept-row-0-play"]).dialog == "shared-levels"


def test_with_a_full_list_a_link_still_plays_and_reports_that_it_is_not_kept():
    tab = create_tab_with_levels(MAX_KEPT_LEVEL_COUNT).follow_link(LINK).finish_tasks()
    assert tab.get_text("toast").startswith("Not kept: your list holds 100 levels.")
    assert "You beat the maker" in drop_at(tab, 100).get_text("app")
    assert len(tab.session.store.list_keys("level:")) == MAX_KEPT_LEVEL_COUNT


def test_a_kept_level_from_a_later_release_is_listed_and_offers_the_update():
    tab = AppDriver(FakeStorage.from_records({"level:a": StoredLevel(create_raw_code(format=[2]), 1)}))
    assert (
        "Update and open it"
        in open_list(tab).press_button("A level that this version cannot open").button_names
    )
