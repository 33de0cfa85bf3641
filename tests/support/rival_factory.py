"""Creates friends' recordings, and the records that opening their links stores."""

from functools import cache

from game.progress.rivals import encode_moves
from game.replay.recording import RecordingDetails, create_recording
from game.rules.daily import find_daily_date, get_daily_config
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.storage.rival_records import RivalDaily


@cache
def play_game(config, drop_count):
    """Return the recording of `drop_count` drops at fixed positions, ended by a FINISH move."""
    game = Game.from_config(config)
    while game.drop_count < drop_count and not game.is_over:
        game.request_aim(90 + 53 * game.drop_count % 130)
        game.request_drop()
        for _ in range(game.cooldown_ticks):
            if game.needs_ticks:
                game.step()
    game.apply_move(Move(game.tick, MoveType.FINISH))
    return create_recording(game)


def play_daily(name, day, drop_count):
    """Return the counted try of `day` by a player called `name`."""
    details = RecordingDetails(is_counted_daily=True, player_name=name)
    return play_game(get_daily_config(day), drop_count)._replace(details=details)


def create_daily_record(recording):
    """Return the verified record of a result of `play_daily`."""
    name, day = recording.details.player_name, find_daily_date(recording.config)
    return RivalDaily(name, day, encode_moves(recording), recording.score)


def index_records(*records):
    return {record.key: record for record in records}
