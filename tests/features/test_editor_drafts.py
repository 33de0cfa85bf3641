"""The level editor's rules: settings, refusals, solutions, sharing, saved drafts and starting points."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from game.features.editor.starting_points import BLANK_PUZZLE, create_puzzle_from_game
from game.features.editor.validation import prepare_edit
from game.features.puzzles import limits
from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.drafts import MAX_DRAFT_COUNT, list_drafts, save_draft
from game.features.puzzles.level_codec import decode_puzzle, encode_puzzle
from game.features.puzzles.puzzle import ObjectiveKind
from game.replay.recording import create_recording
from game.rules.arena import FloorShape
from game.rules.daily import get_daily_config
from game.rules.game_config import GameConfig
from game.rules.registry import LATEST_RULES, RELEASED_RULES
from game.simulation.game import Game
from tests.support.app_driver import create_link
from tests.support.editor_driver import EditorDriver


@pytest.fixture
def tab():
    return EditorDriver()


@pytest.fixture
def solvable_tab(tab):
    """Any drop of an orange at x 170 solves its level, and one at either wall misses."""
    tab.place_item("orange", 170, 100).open_settings()
    return tab.press_button("Remove grape, number 1", "Remove grape, number 1", "Add orange", "Close")


def play_drops(config, drop_count):
    game = Game.from_config(config)
    for index in range(drop_count):
        game.request_aim(40 + 97 * index % 300)
        game.request_drop()
        while not game.is_at_rest:
            game.step()
    return game


def list_saved_puzzles(tab):
    return [draft.puzzle for draft in list_drafts(tab.session.store)]


def test_the_settings_change_the_level_and_the_displayed_bowl(tab):
    tab.place_item("Peg", 340, 100).change_settings(objective=2, target=4, limit=7, width=240, height=300)
    puzzle = tab.open_settings().press_button("Funnel", "Add Stone", "Close").puzzle
    assert (puzzle.objective, puzzle.drop_limit, puzzle.sequence) == (
        (ObjectiveKind.CHAIN, 4),
        7,
        (2, 2, 3, 11),
    )
    rules = tab.game.rules
    assert (rules.width, rules.danger_line_y, rules.arena.floor) == (240, 300, FloorShape.FUNNEL)
    assert tab.obstacles[0].x == 240


def test_a_typed_title_is_sanitized_text_and_one_undo_step(tab):
    tab.open_settings()
    for text in ("<", "<b>", "<b>\u202e{x}\n" + "a" * 60):
        tab.change_field("level-title", text)
    tab.press_button("Close", "Drafts")
    assert tab.dom["draft-title-0"].content == ("<b> {x} " + "a" * 60)[: limits.MAX_TITLE_LENGTH]
    assert tab.press_button("Close", "Undo").puzzle.title == ""


@pytest.mark.parametrize(
    ("prepare_level", "attempt_edit", "expected_key"),
    [
        (lambda tab: tab, lambda tab: tab.change_settings(objective=3), "editor.needs_basket"),
        (
            lambda tab: tab.place_item("Basket", 100, 50).change_settings(objective=3),
            lambda tab: tab.press_button("Delete"),
            "editor.needs_basket",
        ),
        (
            lambda tab: tab.change_settings(height=280).place_item("watermelon", 170, 120),
            lambda tab: tab.place_item("melon", 20, 270),
            "editor.no_room",
        ),
        (
            lambda tab: tab.place_item("watermelon", 170, 120),
            lambda tab: tab.change_settings(width=200),
            "editor.too_wide",
        ),
        (
            lambda tab: [tab.place_item("Wheel", x, y) for x in (60, 280) for y in (60, 340)],
            lambda tab: tab.place_item("Wheel", 170, 200),
            "limit.obstacles",
        ),
        (
            lambda tab: tab.open_settings().press_button(*["Add cherry"] * 9),
            lambda tab: tab.press_button("Add cherry"),
            "limit.drops",
        ),
        (
            lambda tab: tab.open_settings().press_button(*["Remove grape, number 1"] * 2),
            lambda tab: tab.press_button("Remove orange, number 1"),
            "editor.needs_fruit",
        ),
    ],
    ids=[
        "no basket",
        "last basket",
        "overflow",
        "narrow bowl",
        "fifth wheel",
        "long sequence",
        "no sequence",
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(tab, prepare_level, attempt_edit, expected_key):
    prepare_level(tab)
    puzzle = tab.puzzle
    assert tab.toast_keys == []
    assert (attempt_edit(tab).toast_keys, tab.puzzle) == ([expected_key], puzzle)


def test_an_unsolved_level_cannot_be_shared_and_offers_the_test(tab):
    assert tab.press_button("Share (solve it first)").prompt_key == "editor.solve_first"
    assert (tab.press_button("Test").screen, tab.get_commands("setShareData")) == ("playing", [])


def test_the_shortest_solution_is_kept_and_shared(solvable_tab):
    tab = solvable_tab
    assert tab.play_test(30, 170).press_button("Edit").puzzle.solution == (30, 170)
    assert tab.play_test(170).press_back().puzzle.solution == (170,)
    assert tab.play_test(30, 170).press_button("Edit").puzzle.solution == (170,)
    link, _ = tab.press_button("Share").share_data
    assert decode_puzzle(link.partition("#level=")[2]) == tab.puzzle == list_saved_puzzles(tab)[0]


def test_an_edit_that_affects_play_clears_the_solution_and_undo_restores_it(solvable_tab):
    tab = solvable_tab.play_test(170).press_button("Edit")
    assert tab.change_settings(title="Pair").drag_along((170, 29)).puzzle.solution == (170,)
    assert tab.change_settings(limit=5).puzzle.solution == ()
    assert tab.press_button("Undo").puzzle.solution == (170,)
    assert tab.place_item("Peg", 20, 300).puzzle.solution == list_saved_puzzles(tab)[0].solution == ()


def test_opening_the_editor_stores_nothing_and_back_returns_to_the_game():
    tab = EditorDriver(url="").drop_fruit(2).run_until_idle().press_button("Menu", "Puzzles", "Level editor")
    assert (tab.screen, tab.hide_tab().dialog, list_saved_puzzles(tab)) == ("editing", None, [])
    assert (tab.press_back().game.drop_count, "Test" in tab.button_names) == (2, False)


def test_each_tab_reloads_its_own_draft(tab):
    tab.place_item("Peg", 100, 100)
    other_tab = EditorDriver(tab.store).press_button("Drafts", "New level").place_item("apple", 100, 100)
    for driver in (tab, other_tab):
        assert EditorDriver(tab.store, driver.url).puzzle == driver.puzzle


def test_the_url_of_a_missing_draft_says_so_and_opens_the_last_one(tab):
    other_tab = EditorDriver(tab.place_item("Peg", 100, 100).store, "?editor=missing")
    assert (other_tab.toast_keys, other_tab.url) == (["editor.no_draft"], tab.url)


def test_two_tabs_that_edit_one_draft_keep_both_versions(tab):
    other_tab = EditorDriver(tab.store, tab.place_item("Peg", 100, 100).url)
    tab.place_item("Plank", 200, 300)
    other_tab.place_item("apple", 200, 300)
    assert list_saved_puzzles(tab) == [other_tab.puzzle, tab.puzzle]
    assert tab.url != other_tab.url


def test_the_list_opens_a_draft_and_deletes_one_after_a_prompt(tab):
    tab.change_settings(title="One").press_button("Drafts", "New level").change_settings(title="Two")
    assert tab.press_button("Drafts", "One").puzzle.title == "One"
    assert len(list_saved_puzzles(tab.press_button("Drafts", "Delete “One”", "Cancel"))) == 2
    tab.press_button("Delete “One”", "Delete")
    assert (tab.dialog, tab.puzzle.title, list_saved_puzzles(tab)) == ("drafts", "Two", [tab.puzzle])


def test_a_new_draft_is_refused_when_the_list_is_full(tab):
    for _ in range(MAX_DRAFT_COUNT):
        save_draft(tab.session.store, BLANK_PUZZLE)
    assert tab.press_button("Drafts", "New level").toast_keys == ["editor.too_many_drafts"]
    assert len(list_saved_puzzles(tab)) == MAX_DRAFT_COUNT


def test_a_copy_of_a_campaign_level_is_unsolved(tab):
    tab.press_button("Drafts").change_field("campaign-copy-level", str(len(LEVELS) - 1))
    assert tab.press_button("Copy level").puzzle == LEVELS[-1].puzzle._replace(solution=())


def test_every_campaign_level_passes_the_validation_of_an_edit():
    for level in LEVELS:
        puzzle = prepare_edit(BLANK_PUZZLE, level.puzzle).puzzle
        assert len(puzzle.fruit) == len(level.puzzle.fruit), level.level_id


@pytest.mark.parametrize("mode", ["classic", "duel", "doubler"])
def test_a_replay_s_position_opens_with_its_fruit_and_rules(mode):
    config = GameConfig(LATEST_RULES[mode], 1)
    tab = EditorDriver(url=create_link(create_recording(play_drops(config, 8)))).send_action("seek", "5")
    game = tab.finish_tasks().game
    puzzle = tab.press_button("Make a puzzle from here").puzzle
    assert sorted(fruit.tier for fruit in puzzle.fruit) == sorted(game.world.tiers)
    assert (puzzle.base_rules, puzzle.sequence[0]) == (config.rules, game.current_tier)
    assert EditorDriver(tab.store, tab.url).puzzle == puzzle


def test_a_position_in_any_released_box_is_a_valid_level():
    for rules in (rules for rules in RELEASED_RULES if not rules.planet):
        game = play_drops(GameConfig(rules, 1), 3)
        puzzle = create_puzzle_from_game(game)
        assert decode_puzzle(encode_puzzle(puzzle)) == puzzle
        assert len(puzzle.fruit) == len(game.world.ids), rules.mode


def test_the_replay_of_a_pending_daily_cannot_be_edited():
    tab = EditorDriver(url="")
    link = create_link(create_recording(play_drops(get_daily_config(tab.current_date), 3)))
    tab.follow_link(link).press_button("Watch their game first").send_action("seek", "2").finish_tasks()
    assert "Make a puzzle from here" not in tab.button_names
    assert (tab.send_action("edit-position").screen, list_saved_puzzles(tab)) == ("replay", [])


def make_random_edit(tab, random):
    def choose_point():
        return random.uniform(-20, tab.puzzle.width + 20), random.uniform(-20, tab.puzzle.danger_line_y + 20)

    match random.randrange(6):
        case 0 | 1:
            tab.press_keys(random.choice("11112234567")).drag_along(choose_point())
        case 2:
            tab.drag_along(choose_point(), choose_point())
        case 3 | 4:
            keys = ["n", "n", "+", "+", "-", "r", " ", "ArrowUp", "ArrowLeft", "Delete", "z", "y"]
            tab.press_keys(*random.choices(keys, k=3))
        case 5:
            control = random.choice(tab.open_settings().dom.get_controls()[2:])
            options = [
                node for node in control.walk() if node.tag == "option" and "hidden" not in node.attributes
            ]
            tab.activate_control(control, *([random.choice(options).attributes["value"]] if options else []))
            tab.press_button("Close")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_keep_the_level_valid_saved_separated_and_undoable(tab, seed):
    random = Random(seed)
    tab.place_item("orange", 170, 100)
    for _ in range(70):
        make_random_edit(tab, random)
        puzzle, radii = tab.puzzle, tab.game.rules.radii
        assert list_saved_puzzles(tab) == [puzzle]  # decoding checks the limits
        for first, second in combinations(puzzle.fruit, 2):
            assert dist(first[1:], second[1:]) >= radii[first.tier] + radii[second.tier] - 5
    assert len(puzzle.fruit) + len(tab.obstacles) > 3
    tab.press_keys("Escape")
    undo_count = 0
    while "Undo" in tab.button_names:
        undo_count += 1
        tab.press_button("Undo")
    assert tab.puzzle == BLANK_PUZZLE
    assert tab.press_button(*["Redo"] * undo_count).puzzle == puzzle
