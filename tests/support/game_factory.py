"""Factories for stored records and link codes, with defaults for the fields that a test omits."""

from binascii import crc32
from datetime import date

from game.replay.frames import encode_frame
from game.rules.daily import find_daily_date
from game.rules.game_record import GameRecord, create_players
from game.storage.record_types import LeaderboardEntry
from game.storage.saved_game import SavedGame

NEWER_VERSION = 99


def create_save(snapshot, revision_id="", *, game_id="abc", ai_difficulty=0, ghost_code="", **record_fields):
    config = snapshot.config
    players = create_players(config, ai_difficulty, ghost_code)
    record = GameRecord(game_id, config, players, find_daily_date(config), **record_fields)
    return SavedGame(record, snapshot, revision_id)


def create_leaderboard_entry(score, day="2027-01-04", mode="classic", biggest_tier=3, replay_code="A"):
    game_id = f"{crc32(f'{score} {day} {replay_code}'.encode()):x}"
    return LeaderboardEntry(game_id, score, date.fromisoformat(day), mode, biggest_tier, replay_code)


def create_newer_code(link_id, seed=1, score=99):
    """Return a code under a rules version that this release lacks. Each argument must be under 128."""
    return encode_frame(bytes([NEWER_VERSION, link_id, seed, score]))
