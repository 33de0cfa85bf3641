"""A sweep of the real page: every control by mouse, touch and keyboard, and the layout of every view.

The controls and dialogs are found by crawling the page, and the modes come from the registry. The layout
checks cover unreachable controls, invisible sentences, small text, and messages that cover something.
docs/browsers.md explains how a new feature joins the sweep.
"""

from datetime import timedelta
from random import Random

import pytest

from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.level_codec import encode_puzzle
from game.features.versus.match_storage import MatchAutosave, get_match_key
from game.features.versus.round import VersusRound
from game.features.versus.rules import MatchConfig, Variant
from game.features.versus.series import MatchRecording, VersusSeries
from game.replay.codec import encode_recording
from game.replay.player_names import MAX_NAME_LENGTH
from game.replay.recording import Recording, RecordingDetails, create_recording
from game.rules.daily import get_daily_config, get_daily_seed
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DAILY_VARIANTS, LATEST_RULES
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.storage.backend import MemoryStore
from game.storage.keys import DRAFT_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import SavedMatch, StoredLevel
from game.storage.slots import DAILY_SLOT, PRACTICE_SLOT, RACE_SLOT, SLOTS
from tests.browser.conftest import create_nearly_lost_save
from tests.support.chromium_driver import IPHONE_USER_AGENT, TUESDAY
from tests.support.game_factory import create_newer_code, create_save
from tests.support.level_factory import SAMPLE_PUZZLE
from tests.support.review_factory import create_reviewable_recording
from tests.support.rival_factory import create_daily_record, index_records, play_daily
from tests.support.sweep_crawler import Crawler
from tests.support.sweep_input import ControlError, Keyboard, Mouse, Touch
from tests.support.sweep_layout import LayoutInspector
from tests.support.sweep_page import SWEEP_SCRIPT, Scenario, SweepPage

PIXEL_RATIO = 0.25
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
IPHONE_FIELDS = {"user_agent": IPHONE_USER_AGENT, "touch_point_count": 5}
UNSUPPORTED_BROWSER = Scenario("unsupported browser", has_web_assembly=False)
EDITOR_SCENARIO = Scenario(
    "editor",
    "?editor",
    {f"{DRAFT_PREFIX}abc": StoredLevel(encode_puzzle(SAMPLE_PUZZLE), 1)},
)
WEEK_DATES = [TUESDAY + timedelta(days) for days in range(len(DAILY_VARIANTS))]
GAMES = {slot.name: (slot, TUESDAY) for slot in SLOTS.values() if slot is not DAILY_SLOT} | {
    get_daily_config(day).rules.mode: (DAILY_SLOT, day) for day in WEEK_DATES
}


@pytest.fixture
def create_page(create_driver):
    def create_sweep_page(device):
        options = {"reduced_motion": "reduce", "permissions": ["clipboard-read", "clipboard-write"]}
        return SweepPage(create_driver(device, init_script=SWEEP_SCRIPT, **options))

    return create_sweep_page


@pytest.fixture(scope="module")
def replay_scenario(finished_game):
    return Scenario("replay", f"#replay={encode_recording(create_recording(finished_game))}")


def can_fail_at_centre(puzzle):
    """Return whether drops at the initial aim use up a limit of more than one drop."""
    attempt = PuzzleAttempt(puzzle)
    list(attempt.simulate_drops([puzzle.width // 2] * puzzle.drop_limit))
    return puzzle.drop_limit > 1 and attempt.get_status() is AttemptStatus.OUT_OF_DROPS


@pytest.fixture(scope="module")
def puzzle_scenario():
    """Its `initial_keys` fail a level three times, which displays Hint."""
    number, level = next(entry for entry in enumerate(LEVELS, 1) if can_fail_at_centre(entry[1].puzzle))
    keys = ("app/drop", "app/puzzle-retry") * 2 + ("app/drop",) * level.puzzle.drop_limit
    return Scenario("failed puzzle", f"?puzzle={number}&test", initial_keys=keys)


@pytest.fixture(scope="module")
def crawl_scenarios(populated_storage, replay_scenario, puzzle_scenario):
    """Initial states from which, together, every dialog and control is reachable."""
    game = Game.from_config(GameConfig(CLASSIC, 1))
    game.request_drop()
    save = create_save(game.create_snapshot()._replace(score=20_888), "revision")
    set_aside_games = {
        f"aside:classic:{index}:d{index}": create_save(save.snapshot, "revision", game_id=f"d{index}")
        for index in range(2, 13)
    }
    kept_levels = {
        f"level:{index:x}": StoredLevel(
            encode_puzzle(SAMPLE_PUZZLE._replace(title=f"Level {index}")), index, 2
        )
        for index in range(11)
    }
    records = populated_storage | set_aside_games | kept_levels | {"game:classic": save}
    # A daily of tomorrow enables Next day.
    rival_records = index_records(
        *(create_daily_record(play_daily("W" * 24, TUESDAY + timedelta(days), 3)) for days in (-1, 0, 1))
    )
    random = Random(1)
    moves = tuple(Move(index * 100, MoveType.DROP, random.randrange(200)) for index in range(900))
    long_records = create_records(DAILY_SLOT, TUESDAY, moves=moves, tick=len(moves) * 100)
    daily_url = f"?daily={get_daily_seed(TUESDAY)}"
    return [
        Scenario("returning player", "?mode=classic", records, device_fields=IPHONE_FIELDS),
        Scenario("arcade in an iframe", "?mode=arcade", device_fields=IPHONE_FIELDS | {"is_framed": True}),
        # This game's link is too long for a chat, which adds a button to Share.
        Scenario("long daily over", daily_url, long_records, initial_keys=("pause/close",)),
        Scenario("rivals", "?mode=classic", rival_records),
        Scenario("replay at a drop", f"{replay_scenario.url}&drop=1", initial_keys=("app/share",)),
        puzzle_scenario,
        *map(create_match_scenario, Variant),
        create_review_scenario()._replace(initial_keys=("app/try-finding", "app/drop")),
        EDITOR_SCENARIO,
        UNSUPPORTED_BROWSER,
    ]


def create_records(slot, today, **snapshot_fields):
    """Return stored records with a game in `slot` that ends on its next tick."""
    config = get_daily_config(today) if slot is DAILY_SLOT else GameConfig(LATEST_RULES[slot.modes[0]], 1)
    save = create_nearly_lost_save(config, 1888, **snapshot_fields)
    if slot is PRACTICE_SLOT:
        record = slot.create_practice_record(config)
    else:
        ghost = create_short_recording(config).replace_player_name("W" * MAX_NAME_LENGTH)
        ghost_code = encode_recording(ghost) if slot is RACE_SLOT else ""
        record = slot.create_record(config, ai_difficulty=slot.ai_difficulties[-1], ghost_code=ghost_code)
    return {slot.save_key: save._replace(record=record)}


def create_daily_race_scenario():
    """A counted daily that ends on its next tick. Its result card has both a medal and the race's chart."""
    save = create_records(DAILY_SLOT, TUESDAY)[DAILY_SLOT.save_key]
    config = save.record.config
    ghost = create_short_recording(config).replace_player_name("W" * MAX_NAME_LENGTH)
    record = DAILY_SLOT.create_record(config, ghost_code=encode_recording(ghost))
    records = {DAILY_SLOT.save_key: save._replace(record=record)}
    return Scenario("daily race over", str(DAILY_SLOT.get_url(record)), records)


def create_match_scenario(variant):
    """Its `initial_keys` end the first round, which in Timed also ends the match."""
    config, key = MatchConfig(variant, 1, 2), get_match_key(has_computer=True)
    games = tuple(
        create_nearly_lost_save(config.create_game_config(0), score).snapshot for score in (888, 1888)
    )
    snapshot = VersusRound(config, 0).create_snapshot()._replace(games=games)
    store = RecordStore(MemoryStore(), pytest.fail)
    MatchAutosave(store, VersusSeries("abc", MatchRecording(config), snapshot)).save_game()
    records = {key: store.read_record(key, SavedMatch)}
    return Scenario(f"{variant.name} result", "?mode=versus", records, initial_keys=("pause/close",))


def create_review_scenario(mode="classic"):
    recording = create_reviewable_recording(LATEST_RULES[mode])
    return Scenario(f"{mode} review", f"#replay={encode_recording(recording)}&review")


def create_short_recording(config):
    """Return a recording of one drop, whose claimed score is false. That gives the longest verdict."""
    game = Game.from_config(config)
    game.request_drop()
    return Recording(config, 88_888, 5, tuple(game.move_log.moves))


def visit_game_screens(page, slot, today):
    """Open each screen of the game in `slot`, and yield the screen's name."""
    mouse = Mouse(page)

    def click_control(key, expected_screen):
        mouse.operate_control(key)
        assert page.settle_page().screen == expected_screen, f"{key} led to {page.view}"

    records = create_records(slot, today)
    record = records[slot.save_key].record
    url = str(slot.get_url(record))
    if slot.create_next_record(today):
        assert page.load_scenario(Scenario("first game", url, today=today)).screen == "playing"
        yield "first game"
    assert page.load_scenario(Scenario("saved game", url, records, today)).screen == "paused"
    yield "paused"
    click_control("pause/close", "over")
    yield "over"
    click_control("app/again", "playing")
    if not slot.create_next_record(today):
        yield "next game"
    click_control("app/drop", "playing")
    yield "playing"
    if slot.has_known_seed and slot is not DAILY_SLOT:  # its replay and its race are those of Classic
        return
    details = RecordingDetails(is_computer_player=slot is DAILY_SLOT)
    recording = create_short_recording(record.config)._replace(details=details)
    page.driver.follow_link(f"replay={encode_recording(recording)}")
    assert page.settle_page().screen == "replay"
    yield "replay"
    if record.config.rules.mode in RACE_SLOT.modes:
        click_control("app/race", "playing")
        assert page.driver.get_state()["ghost"]
        yield "race"


def assert_no_defects(*reports):
    if defects := "\n".join(report.format_defects() for report in reports).strip():
        pytest.fail(defects, pytrace=False)


def crawl_page(device, scenarios, handle_view=lambda view: None):
    crawler = Crawler(device, handle_view)
    for scenario in scenarios:
        crawler.crawl_scenario(scenario)
    crawler.check_coverage()
    return crawler.report


@pytest.mark.parametrize("device_class", [Mouse, Keyboard])
def test_every_control_is_reached_and_has_a_visible_effect(create_page, crawl_scenarios, device_class):
    assert_no_defects(crawl_page(device_class(create_page(DESKTOP)), crawl_scenarios))


def test_every_control_responds_to_touch_and_every_dialog_is_usable_at_each_size(
    create_page, crawl_scenarios
):
    """The two checks share one crawl, to save the time of another."""
    page = create_page(PHONE)
    inspector = LayoutInspector(page)

    def inspect_view(view):
        if view.dialog_id:
            inspector.inspect_view(view.dialog_id)

    assert_no_defects(crawl_page(Touch(page), crawl_scenarios, inspect_view), inspector.report)


def test_every_screen_of_every_mode_is_usable_at_each_size(create_page):
    page = create_page(PHONE)
    inspector = LayoutInspector(page)
    for game_name, (slot, today) in GAMES.items():
        for screen_name in visit_game_screens(page, slot, today):
            inspector.inspect_view(f"{game_name} {screen_name}")
    page.load_scenario(scenario := create_daily_race_scenario())
    Mouse(page).operate_control("pause/close")
    assert page.settle_page().screen == "over"
    inspector.inspect_view(scenario.name)
    for scenario in (Scenario("newer link", f"#replay={create_newer_code(0, seed=8)}"), UNSUPPORTED_BROWSER):
        page.load_scenario(scenario)
        inspector.inspect_view(scenario.name)
    assert_no_defects(inspector.report)


def test_every_screen_of_a_puzzle_is_usable_at_each_size(create_page, puzzle_scenario):
    page = create_page(PHONE)
    inspector, mouse = LayoutInspector(page), Mouse(page)
    page.load_scenario(puzzle_scenario)
    for key in puzzle_scenario.initial_keys:
        mouse.operate_control(key)
        page.settle_page()
    inspector.inspect_view("failed")
    solution = LEVELS[page.driver.get_state()["puzzle"]["number"] - 1].puzzle.solution
    for drop_index in range(len(solution)):
        mouse.operate_control("app/puzzle-hint")
        page.settle_page()
        if not drop_index:
            inspector.inspect_view("hint")
        mouse.operate_control("app/drop")
        page.settle_page()
    assert page.driver.get_state()["puzzle"]["stars"] == 3
    inspector.inspect_view("solved")
    assert_no_defects(inspector.report)


def test_every_screen_of_versus_is_usable_at_each_size(create_page):
    page = create_page(PHONE)
    inspector, mouse = LayoutInspector(page), Mouse(page)
    for scenario in (
        Scenario("introduction", "?mode=versus"),
        Scenario("joining", "?versus=attack-0"),
        *map(create_match_scenario, Variant),
    ):
        page.load_scenario(scenario)
        for key in scenario.initial_keys:
            mouse.operate_control(key)
            page.settle_page()
        inspector.inspect_view(scenario.name)
    mouse.operate_control("app/versus-watch")
    assert page.settle_page().screen == "replay"
    inspector.inspect_view("replay")
    assert_no_defects(inspector.report)


def test_every_screen_of_a_review_is_usable_at_each_size(create_page):
    page = create_page(PHONE)
    inspector, mouse = LayoutInspector(page), Mouse(page)
    empty_code = encode_recording(create_short_recording(GameConfig(CLASSIC, 1)))
    page.load_scenario(Scenario("empty review", f"#replay={empty_code}&review"))
    inspector.inspect_view("empty review")
    for scenario in map(create_review_scenario, ("arcade", "planet")):
        page.load_scenario(scenario)
        inspector.inspect_view(scenario.name)
        for key, expected_screen in (("app/try-finding", "playing"), ("app/drop", "over")):
            mouse.operate_control(key)
            assert page.settle_page().screen == expected_screen
            inspector.inspect_view(f"{scenario.name} {expected_screen}")
    assert_no_defects(inspector.report)


def test_the_editor_is_usable_at_each_size(create_page):
    page = create_page(PHONE)
    inspector, mouse = LayoutInspector(page), Mouse(page)
    page.load_scenario(EDITOR_SCENARIO)
    mouse.operate_control("app/editor-select-next")
    page.settle_page()
    inspector.inspect_view("editor")
    assert_no_defects(inspector.report)


def test_sweep_reports_seek_bar_whose_mousedown_is_cancelled(create_page, replay_scenario):
    page = create_page(DESKTOP)
    mouse = Mouse(page)
    page.load_scenario(replay_scenario)
    mouse.operate_control("app/scrubber")
    page.load_scenario(replay_scenario)
    page.evaluate_script(
        "document.getElementById('seek-bar').addEventListener('mousedown', (event) => event.preventDefault())"
    )
    with pytest.raises(ControlError, match="does not follow a click or a drag"):
        mouse.operate_control("app/scrubber")


def test_sweep_reports_verdict_that_a_style_hides(create_page):
    page = create_page(PHONE)
    inspector, expected_defect = LayoutInspector(page), "sentence: #verdict is not displayed"
    next(name for name in visit_game_screens(page, SLOTS["classic"], TUESDAY) if name == "over")
    inspector.inspect_view("over")
    assert expected_defect not in inspector.report.format_defects()
    page.evaluate_script("document.styleSheets[0].insertRule('#verdict { display: none !important }')")
    inspector.inspect_view("over")
    assert expected_defect in inspector.report.format_defects()


def test_sweep_reports_small_text_a_covering_message_and_an_offscreen_control(create_page):
    page = create_page(PHONE)
    inspector = LayoutInspector(page)
    page.load_scenario(Scenario("first game"))
    for rule in (
        "#score { font-size: 11px !important }",
        "#messages { contain: none !important }",
        "#toast:not(:empty) { position: fixed !important; inset: 0 !important }",
        "#pause-button { translate: 0 -2000px }",
    ):
        page.evaluate_script(f"document.styleSheets[0].insertRule({rule!r})")
    inspector.inspect_view("first game")
    assert set(inspector.report.contexts_by_defect) >= {
        "small text: #score is under 12 px",
        "unreachable: app/pause-button is outside the viewport",
        *(
            f"message: #toast covers {name}"
            for name in ("the score", "Next", "the held fruit", "the line", "app/drop")
        ),
    }
