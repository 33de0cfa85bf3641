"""Replay determinism: a replay reproduces the original game exactly, including across saves and reloads."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.replay.codec import decode_recording, encode_recording
from game.replay.recording import Recording, create_recording, create_replay_slot
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.simulation.events import FruitMerged
from game.simulation.moves import Move, MoveType
from tests.support.simulation_helpers import (
    create_game,
    drop_at,
    filter_events,
    reload_game,
    run_ticks,
    run_until_rest,
)


def replay_to_end(recording):
    player_slot = create_replay_slot(recording)
    # `advance_ticks` returns early after each restore, so allow one call per move.
    for _ in range(len(recording.moves) + 1):
        player_slot.advance_ticks(recording.last_tick + 1)
    assert player_slot.is_finished
    return player_slot.game


def format_final_state(game):
    """Return the state as a repr, which, unlike `==`, distinguishes 0.0 from -0.0."""
    return repr((game.create_snapshot().fruit, game.score, game.tick, game.drop_count, game.is_over))


def assert_replay_matches(game):
    assert format_final_state(
        replay_to_end(decode_recording(encode_recording(create_recording(game))))
    ) == format_final_state(game)


def drop_fruit(game, drop_count):
    for _ in range(drop_count):
        run_ticks(game, game.cooldown_ticks)
        drop_at(game, 150 + 37 * game.drop_count % 120)
    game.drain_events()


def run_until_mid_growth(game):
    while not filter_events(FruitMerged, run_ticks(game, 1)):
        if not game.cooldown_ticks:
            drop_fruit(game, 1)
    run_ticks(game, 3)


def buffer_next_drop(game):
    run_ticks(game, 25)
    game.request_drop()


SCENARIO_SETUPS = {
    "on the tick of a drop": lambda game: None,
    "mid-cooldown": lambda game: run_ticks(game, 13),
    "with a buffered drop": buffer_next_drop,
    "just after a buffered drop": lambda game: (buffer_next_drop(game), run_ticks(game, 5)),
    "mid-growth": run_until_mid_growth,
    "at rest": run_until_rest,
}


@pytest.mark.parametrize("reload_count", [1, 2])
@pytest.mark.parametrize("scenario", SCENARIO_SETUPS)
def test_game_reloaded_in_each_scenario_replays_exactly(scenario, reload_count):
    game = create_game()
    drop_fruit(game, 15)
    SCENARIO_SETUPS[scenario](game)
    for _ in range(reload_count):
        game = reload_game(game)
    drop_fruit(game, 10)
    run_until_rest(game)
    assert [move.type for move in game.move_log.moves].count(MoveType.RESTORE) == 1
    assert_replay_matches(game)


@settings(max_examples=25)
@given(
    st.sampled_from(list(SELECTABLE_MODES.values())),
    st.lists(st.tuples(st.floats(100, 300), st.integers(0, 60), st.booleans()), min_size=15, max_size=40),
)
def test_any_sequence_of_drops_waits_and_reloads_replays_exactly(rules, turns):
    game = create_game(rules)
    for x, wait_ticks, should_reload in turns:
        drop_at(game, x)
        run_ticks(game, wait_ticks)
        game = reload_game(game) if should_reload else game
    run_until_rest(game)
    drop_fruit(game, 1)
    run_until_rest(game)
    assert_replay_matches(game)


def play_random_game(rules):
    game, rng = create_game(rules, 3), Random(3)
    while not game.is_over:
        game = reload_game(game) if rng.random() < 0.1 else game
        drop_at(game, rng.uniform(0, rules.width))
        run_ticks(game, rng.randrange(40))
    return game


@pytest.mark.parametrize("rules", SELECTABLE_MODES.values(), ids=SELECTABLE_MODES)
def test_complete_game_with_reloads_is_reproduced_with_the_same_final_pile(rules):
    game = play_random_game(rules)
    replayed_game = replay_to_end(decode_recording(encode_recording(create_recording(game))))
    assert create_recording(game).is_reproduced_by(replayed_game)
    assert format_final_state(replayed_game) == format_final_state(game)


def test_recording_with_an_incorrect_score_is_not_reproduced():
    game = play_random_game(SELECTABLE_MODES["doubler"])
    replayed_game = replay_to_end(recording := create_recording(game)._replace(score=game.score + 1))
    assert (replayed_game.score, recording.is_reproduced_by(replayed_game)) == (game.score, False)


def test_restore_is_logged_only_after_the_first_drop():
    game = reload_game(create_game())
    drop_at(game, 100)
    run_ticks(game, 30)
    game = reload_game(game)
    drop_at(game, 200)
    assert reload_game(game).move_log.moves == [
        Move(0, MoveType.DROP, 100),
        Move(30, MoveType.RESTORE),
        Move(30, MoveType.DROP, 200),
        Move(30, MoveType.RESTORE),
    ]


@pytest.mark.parametrize(
    "moves",
    [
        (Move(5, MoveType.DROP, 100),),
        (Move(0, MoveType.DROP, 100),),
        (Move(0, MoveType.DROP, 100), Move(900, MoveType.DROP, 100)),
    ],
)
def test_recording_with_an_unreachable_tick_terminates_and_is_not_reproduced(moves):
    replayed_game = replay_to_end(
        recording := Recording(GameConfig(CLASSIC, 1), 0, last_tick=1000, moves=moves)
    )
    assert not recording.is_reproduced_by(replayed_game)
    assert replayed_game.tick < 900


@pytest.mark.parametrize("scenario", SCENARIO_SETUPS)
def test_game_finished_by_the_player_in_each_scenario_is_reproduced(scenario):
    game = create_game()
    drop_fruit(game, 15)
    SCENARIO_SETUPS[scenario](game)
    assert game.apply_move(Move(game.tick, MoveType.FINISH))
    assert create_recording(game).is_reproduced_by(
        replay_to_end(decode_recording(encode_recording(create_recording(game))))
    )
    assert_replay_matches(game)
