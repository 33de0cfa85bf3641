"""Record parsing and serialisation: the sample exports, mutated records, and round trips of bot games."""

import json
from math import inf, isfinite, nan
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.replay.codec import decode_recording
from game.rules.parameters import MAX_SCORE
from game.rules.registry import SELECTABLE_MODES
from game.simulation.game import Game
from game.storage.migrations import convert_record
from game.storage.record_types import (
    BestScore,
    DailyTry,
    LeaderboardEntry,
    LogShard,
    Settings,
    StatisticsRecord,
)
from game.storage.saved_game import SavedGame
from game.storage.schemas import FORMAT_VERSION, parse_record
from game.storage.snapshot_schema import parse_level
from game.storage.validation import NewerFormatError
from tests.storage.samples import (
    FORMAT_1_ALBUM_EXPORT,
    FORMAT_1_EXPORT,
    FORMAT_2_EXPORT,
    load_sample_records,
    parse_export_records,
)
from tests.support.bots import choose_random_x, play_bot_game
from tests.support.game_factory import create_leaderboard_entry, create_save
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    get_save_key,
    reload_game,
    round_trip_json,
    run_ticks,
    run_until_rest,
)

BOUNDARY_VALUES = [
    nan,
    inf,
    -inf,
    -1,
    0,
    1,
    0.5,
    10,
    30,
    180,
    440,
    441,
    2000,
    10_000,
    -10_000,
    MAX_SCORE,
    1e308,
    10**400,
]
FUZZ_VALUES = [*BOUNDARY_VALUES, None, True, False, "", "1", "classic", "marathon", [], [[]], {}]
MISSING = object()


def iterate_json_paths(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from iterate_json_paths(child, (*path, key))


def set_json_path(record, path, value):
    parent = record
    for key in path[:-1]:
        parent = parent[key]
    if value is MISSING:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return record


def parse_key_and_record(key, data):
    """Parse `data` of either format. Return its key in the current format, and its record."""
    if isinstance(data, dict) and data.get("version") == 1:
        [(key, parsed), *_] = convert_record(key, data, {}).items()
        return key, parsed.record
    return key, parse_record(key, data).record


def parse_any_format(key, data):
    return parse_key_and_record(key, data)[1]


def assert_rejected_or_valid(key, data):
    try:
        key, record = parse_key_and_record(key, data)
    except ValueError:
        return
    assert parse_any_format(key, round_trip_json(record)) == record
    if isinstance(record, SavedGame):
        for fruit in record.snapshot.fruit:
            assert all(map(isfinite, fruit.body_state))
            assert 0 <= fruit.body_state.x <= record.snapshot.config.rules.width
            assert fruit.body_state.y >= 0
        game = Game.from_save(record.snapshot)
        for tick_count in (1, 3, 30):
            game.request_drop()
            run_ticks(game, tick_count)
            assert game.is_over or reload_game(game).drop_count == game.drop_count


def test_there_is_a_sample_of_every_format():
    samples = {path.name for path in (Path(__file__).parent / "samples").glob("format-?.json")}
    assert samples == {f"format-{version}.json" for version in range(1, FORMAT_VERSION + 1)}


def test_format_1_sample_parses_to_its_expected_values():
    records = parse_export_records(FORMAT_1_EXPORT)
    assert set(map(type, records.values())) == {
        Settings,
        BestScore,
        DailyTry,
        LeaderboardEntry,
        SavedGame,
        StatisticsRecord,
        LogShard,
    }
    assert records["settings"] == Settings(sound=False, language="ja")
    [entry] = [record for record in records.values() if isinstance(record, LeaderboardEntry)]
    assert (entry.date.isoformat(), entry.mode) == ("2027-01-04", "doubler")
    assert entry.score == decode_recording(entry.replay_code).score == records["best:doubler"].score
    challenge, classic = records["game:challenge"].record, records["game:classic"].snapshot
    assert (challenge.config.rules.mode, challenge.config.seed, challenge.target_score) == (
        "marathon",
        42,
        1500,
    )
    assert (len(classic.moves), Game(classic).cooldown_ticks, classic.is_at_rest) == (16, 19, False)


def test_settings_without_volume_fields_keep_their_values_and_get_defaults():
    parsed_settings = parse_any_format("settings", load_sample_records()["settings"])
    assert (
        parsed_settings.sound,
        parsed_settings.music_volume,
        parsed_settings.effects_volume,
        parsed_settings.buttons,
    ) == (False, 60, 80, True)
    changed_settings = parsed_settings._replace(music_volume=0, effects_volume=100, buttons=False)
    assert parse_any_format("settings", round_trip_json(changed_settings)) == changed_settings


@pytest.mark.parametrize("overrides", [{"music_volume": 101}, {"effects_volume": "50"}, {"buttons": 0}])
def test_settings_with_an_invalid_volume_or_boolean_are_rejected(overrides):
    with pytest.raises(ValueError):
        parse_any_format("settings", load_sample_records()["settings"] | overrides)


@pytest.mark.parametrize(("slot_name", "drop_count"), [("classic", 15), ("daily", 6), ("challenge", 6)])
def test_game_from_the_format_1_sample_can_be_continued(slot_name, drop_count):
    game = Game.from_save(parse_export_records(FORMAT_1_EXPORT)[f"game:{slot_name}"].snapshot)
    run_until_rest(game)
    game.request_drop()
    run_until_rest(game)
    assert (game.drop_count, game.escape_count, game.is_over) == (drop_count + 1, 0, False)


@pytest.mark.parametrize("key", load_sample_records())
def test_first_release_record_with_one_fuzzed_field_is_rejected_or_valid(key):
    for path in iterate_json_paths(load_sample_records()[key]):
        # Test only row 0 of `fruit` and `moves`, because every row has the same schema.
        if path[0] not in ("fruit", "moves") or path[1:2] in ((), (0,)):
            for fuzz_value in (*FUZZ_VALUES, MISSING):
                assert_rejected_or_valid(key, set_json_path(load_sample_records()[key], path, fuzz_value))


@pytest.mark.parametrize("export", [FORMAT_1_ALBUM_EXPORT, FORMAT_2_EXPORT], ids=["format 1", "format 2"])
def test_record_of_any_mode_with_one_fuzzed_field_is_rejected_or_valid(export):
    for key, record in json.loads(export)["records"].items():
        for field_name in record:
            for fuzz_value in (nan, -1, 10**400, None, True, "", "a", [[]], {"a": []}, MISSING):
                assert_rejected_or_valid(key, set_json_path(dict(record), (field_name,), fuzz_value))


@settings(max_examples=300)
@given(st.sampled_from(["game:classic", "game:daily", "game:challenge"]), st.data())
def test_save_with_several_fuzzed_fields_is_rejected_or_valid(key, data):
    record = load_sample_records()[key]
    values = (
        st.integers(0, 12)
        | st.floats(0, 450)
        | st.floats()
        | st.sampled_from([*BOUNDARY_VALUES, None, MISSING])
    )
    for _ in range(data.draw(st.integers(1, 3))):
        set_json_path(record, data.draw(st.sampled_from(list(iterate_json_paths(record)))), data.draw(values))
    assert_rejected_or_valid(key, record)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *((("fruit", 0, column), nan) for column in range(12)),
        (("fruit", 0, 1), 11),
        (("fruit", 0, 2), -0.1),
        (("fruit", 0, 2), 440.1),
        (("fruit", 0, 3), -0.1),
        (("fruit", 0, 9), 300),
        (("fruit", 1, 0), 1),
        (("moves", 0, 0), 100),
        (("mode",), "doubler"),
        (("seed",), 2027010412),
        (("cooldown_ticks",), 5),
        (("score",), True),
    ],
    ids=str,
)
def test_daily_save_with_an_invalid_value_is_rejected(path, value):
    with pytest.raises(ValueError):
        parse_any_format("game:daily", set_json_path(load_sample_records()["game:daily"], path, value))


def test_leaderboard_entry_is_rejected_if_its_slot_does_not_allow_its_mode():
    data = round_trip_json(create_leaderboard_entry(5, "2027-01-04", "doubler", 1, "AAAA"))
    assert parse_any_format("result:challenge:1", data).mode == "doubler"
    with pytest.raises(ValueError):
        parse_any_format("result:classic:1", data)


@pytest.mark.parametrize("overrides", [{"version": 99}, {"rules_version": 99}, {"mode": "zen"}])
def test_save_with_a_later_format_or_rules_raises_newer_format_error(overrides):
    with pytest.raises(NewerFormatError):
        parse_any_format("game:classic", load_sample_records()["game:classic"] | overrides | {"aim_x": 900})


def test_score_above_max_score_is_clamped_when_stored():
    assert parse_any_format("best:classic", round_trip_json(BestScore(MAX_SCORE + 3))) == BestScore(MAX_SCORE)


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_saves_of_a_fast_bot_game_round_trip_unchanged(rules):
    game = create_game(rules)
    for _ in play_bot_game(game, choose_random_x, timeout_ticks=0):
        if not game.is_over and (game.overflow_warnings or game.tick % 15 == 0):
            saved = create_save(game.create_snapshot(), "0f")._replace(
                has_beaten_best=True, is_first_try=True
            )
            assert parse_any_format(get_save_key(game), round_trip_json(saved)) == saved


def test_out_of_bounds_body_state_is_clamped_when_saved():
    [fruit] = reload_game(create_staged_game((0, -2.5, -1, 20_000, 0))).create_snapshot().fruit
    assert fruit.body_state[:3] == (0, 0, 10_000)


def test_level_fruit_requires_a_position_but_not_a_velocity():
    [fruit] = parse_level(
        SELECTABLE_MODES["classic"], {"fruit": [{"tier": 2, "x": 50, "y": 60, "vy": -7}], "merging": True}
    ).initial_fruit
    assert fruit == (2, 50, 60, 0, -7)
    with pytest.raises(ValueError):
        parse_level(SELECTABLE_MODES["classic"], {"fruit": [{"tier": 2, "x": 50}], "merging": True})


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"score": -1}, "score is -1, expected an integer from 0 to"),
        ({"date": "2027-02-30"}, "date is '2027-02-30', expected a valid calendar date"),
        ({"id": "z" * 10_000}, "id is 'z{59}, expected a string that matches"),
    ],
    ids=["out of range", "impossible date", "truncated value"],
)
def test_validation_error_names_the_field_the_value_and_the_expectation(overrides, message):
    with pytest.raises(ValueError, match=message):
        parse_record("result:classic:1", round_trip_json(create_leaderboard_entry(5)) | overrides)
