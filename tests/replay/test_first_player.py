"""A duel's first player: its effect on turns and scores, and its encoding in a link."""

import pytest

from game.replay.codec import SECOND_PLAYER_LINK_ID_OFFSET, NewerLinkError, decode_recording, encode_recording
from game.replay.frames import encode_frame
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, LATEST_RULES, RELEASED_RULES
from game.simulation.game import Game
from tests.support.simulation_helpers import run_until_rest

DUEL = LATEST_RULES["duel"]


def play_duel_to_end(first_player_index):
    game = Game.from_config(GameConfig(DUEL, 7, first_player_index=first_player_index))
    while not game.is_over:
        game.request_drop()
        run_until_rest(game)
    return game


def test_the_same_moves_with_the_other_first_player_exchange_the_scores():
    game, rematch = play_duel_to_end(0), play_duel_to_end(1)
    assert rematch.scores == game.scores[::-1] != game.scores
    assert rematch.current_player_index == 1 - game.current_player_index


@pytest.mark.parametrize(("first_player_index", "expected_link_id"), [(0, 5), (1, 69)])
def test_the_first_player_is_encoded_in_the_link_id(first_player_index, expected_link_id):
    recording = Recording(GameConfig(DUEL, 7, first_player_index=first_player_index), 9)
    code = encode_frame(bytes([1, expected_link_id, 7, 9, 0]))
    assert (encode_recording(recording), decode_recording(code)) == (code, recording)


@pytest.mark.parametrize("link_id", [CLASSIC.link_id + SECOND_PLAYER_LINK_ID_OFFSET, 127])
def test_a_second_player_link_id_of_a_one_player_or_unknown_mode_is_rejected(link_id):
    with pytest.raises(NewerLinkError, match=r"link\.unknown_mode"):
        decode_recording(encode_frame(bytes([1, link_id, 7, 9, 0])))


def test_no_released_mode_uses_the_duels_second_player_link_id():
    assert DUEL.link_id + SECOND_PLAYER_LINK_ID_OFFSET not in {rules.link_id for rules in RELEASED_RULES}
