"""Arcade mode: the preview queue, the pocket, chain multipliers and fever, including saves and links."""

from random import Random

import pytest

from game.replay.codec import decode_recording, encode_recording, format_link_fragment
from game.replay.recording import Recording, create_recording, create_replay_slot
from game.rules.combo import ComboState
from game.rules.fruit_sequence import get_tier_at_index
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.simulation.events import FeverChanged, FruitDropped, FruitMerged, PocketSwapped
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.storage.schemas import parse_record
from tests.support.bots import choose_x_with_pocket, play_bot_game
from tests.support.game_factory import create_save
from tests.support.simulation_helpers import (
    create_game,
    create_staged_game,
    drop_at,
    filter_events,
    reload_game,
    round_trip_json,
    run_ticks,
    run_until_rest,
)

ARCADE = SELECTABLE_MODES["arcade"]
SEED = 5
SEQUENCE = [get_tier_at_index(SEED, index, 5) for index in range(9)]
CHAIN_PILE = (0, 200, 16), (0, 200, 47.9), (1, 200, 90)


def get_queue_state(game):
    return game.current_tier, game.pocket_tier, game.upcoming_tiers


def create_combo_game(combo_state, *pile):
    return Game(create_staged_game(*pile, rules=ARCADE).create_snapshot()._replace(combo_state=combo_state))


def test_first_swap_fills_the_pocket_and_second_swap_exchanges_with_it():
    assert SEQUENCE[0] != SEQUENCE[1] != SEQUENCE[2] != SEQUENCE[0]
    game = create_game(ARCADE, SEED)
    assert get_queue_state(game) == (SEQUENCE[0], None, tuple(SEQUENCE[1:4]))
    game.request_swap()
    assert get_queue_state(game) == (SEQUENCE[1], SEQUENCE[0], tuple(SEQUENCE[2:5]))
    game.request_drop()
    run_until_rest(game)
    game.request_swap()
    assert (
        get_queue_state(game)
        == get_queue_state(reload_game(game))
        == (SEQUENCE[0], SEQUENCE[2], tuple(SEQUENCE[3:6]))
    )
    game.request_drop()
    assert filter_events(FruitDropped, game.drain_events())[0].tier == SEQUENCE[0]
    assert get_queue_state(game) == (SEQUENCE[3], SEQUENCE[2], tuple(SEQUENCE[4:7]))


def test_swap_is_limited_to_one_per_drop_across_reloads_and_disabled_in_classic():
    game, classic_game = create_game(ARCADE), create_game(CLASSIC)
    for swapping_game in (game, game, classic_game):
        swapping_game.request_swap()
    assert (len(filter_events(PocketSwapped, game.drain_events())), classic_game.drain_events()) == (1, [])
    assert not reload_game(game).can_swap


def test_swap_is_ignored_while_a_drop_is_buffered():
    game = create_game(ARCADE)
    game.request_drop()
    run_ticks(game, 25)
    game.request_drop()
    game.request_swap()
    assert game.pocket_tier is None


@pytest.mark.parametrize(
    ("combo_state", "points"), [(ComboState(), [1, 6]), (ComboState(remaining_fever_drops=3), [2, 12])]
)
def test_multiplier_increases_with_chain_length_and_doubles_during_fever(combo_state, points):
    game = create_combo_game(combo_state, *CHAIN_PILE)
    assert [merge.points for merge in filter_events(FruitMerged, run_until_rest(game))] == points
    assert game.score == sum(points)


def test_full_meter_starts_a_fever_that_lasts_eight_drops_across_reloads():
    game = create_combo_game(ComboState(meter_value=46), *CHAIN_PILE)
    run_until_rest(game)
    assert (game.meter_fraction, game.is_fever_active) == (49 / 50, False)
    game = create_combo_game(ComboState(meter_value=47), *CHAIN_PILE)
    assert filter_events(FeverChanged, run_until_rest(game)) == [FeverChanged(True)]
    for remaining_drops in range(8, 0, -1):
        game = reload_game(game)
        assert (game.is_fever_active, game.remaining_fever_drops, game.meter_fraction) == (
            True,
            remaining_drops,
            remaining_drops / 8,
        )
        drop_at(game, 50 * remaining_drops)
        assert game.is_fever_active
        events = run_until_rest(game)
    assert (filter_events(FeverChanged, events), game.meter_fraction) == ([FeverChanged(False)], 0)


@pytest.mark.parametrize(
    "change", [{"meter": 50}, {"fever_drops": 9}, {"second_score": 1}, {"ai_difficulty": 1}]
)
def test_save_with_an_invalid_meter_fever_or_second_player_is_rejected(change):
    with pytest.raises(ValueError):
        parse_record(
            "game:arcade", round_trip_json(create_save(create_game(ARCADE).create_snapshot())) | change
        )


@pytest.mark.parametrize("seed", range(4))
def test_random_swaps_and_reloads_replay_exactly(seed):
    game, rng = create_game(ARCADE, seed), Random(seed)
    for _ in range(150):
        match rng.randrange(4):
            case 0:
                game.request_swap()
            case 1:
                game = reload_game(game)
            case _:
                drop_at(game, rng.uniform(150, 290))
        run_ticks(game, rng.choice([0, 0, 10, 31, 200]))
    run_until_rest(game)
    game.request_swap()
    if seed % 2:
        game.apply_move(Move(game.tick, MoveType.FINISH))
    code = encode_recording(create_recording(game))
    player_slot = create_replay_slot(decode_recording(code))
    while player_slot.is_running:
        player_slot.advance_ticks(100)
    assert (player_slot.game.score, player_slot.game.combo_state, get_queue_state(player_slot.game)) == (
        game.score,
        game.combo_state,
        get_queue_state(game),
    )
    assert (
        player_slot.game.create_snapshot().fruit,
        encode_recording(create_recording(player_slot.game)),
    ) == (
        game.create_snapshot().fruit,
        code,
    )


def test_a_link_of_400_drops_with_a_swap_before_each_is_under_2000_characters():
    moves = tuple(
        move
        for index in range(400)
        for move in (Move(200 * index, MoveType.SWAP), Move(200 * index, MoveType.DROP, 440))
    )
    assert len(format_link_fragment(Recording(GameConfig(ARCADE, 2**32 - 1), 99_999, 80_000, moves))) < 1800


def test_pocket_bot_swaps_before_some_but_not_all_drops():
    game = create_game(ARCADE)
    for _ in play_bot_game(game, choose_x_with_pocket, timeout_ticks=40):
        if game.drop_count == 20:
            break
    assert 3 < sum(move.type is MoveType.SWAP for move in game.move_log.moves) < 18
