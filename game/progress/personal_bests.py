"""Looks up the best score that a game is compared with, and whether a recording is the player's own."""

from game.progress.daily_tries import read_daily_try
from game.progress.leaderboards import read_best_score, read_entries, read_highest_score, read_top_ten
from game.replay.codec import try_decode_recording
from game.replay.recording import Recording
from game.rules.daily import find_daily_date
from game.rules.game_config import GameConfig
from game.rules.game_record import GameRecord
from game.simulation.moves import is_move_prefix
from game.storage.keys import BEST_PREFIX, DAILY_PREFIX, get_best_key
from game.storage.record_store import RecordStore
from game.storage.saved_game import SavedGame
from game.storage.slots import DAILY_SLOT, SLOTS, Slot


def read_personal_best(store: RecordStore, record: GameRecord, slot: Slot | None = None) -> int:
    """Return the best score to compare the game `record` with.

    Practice games and replays (`slot` is None) use the mode's best, unless their date has a daily try.
    """
    rules = record.config.rules
    daily_date = record.daily_date or find_daily_date(record.config)
    if daily_date and (daily_try := read_daily_try(store, daily_date)):
        return daily_try.score
    if slot and not record.is_practice:
        return 0 if daily_date else read_best_score(store, slot.get_best_key(record.config))
    if rules.medal_scores and (entries := read_top_ten(store, DAILY_SLOT.get_leaderboard_id(rules))):
        return entries[0].score
    return read_mode_best(store, rules.mode)


def read_mode_best(store: RecordStore, mode: str) -> int:
    """Return the best score in `mode` on a random seed or, if there is none, on any known seed."""
    return read_best_score(store, get_best_key(mode)) or read_highest_score(store, mode)


def has_any_score(store: RecordStore) -> bool:
    return bool(store.list_keys(BEST_PREFIX) or store.list_keys(DAILY_PREFIX))


def list_own_recordings(store: RecordStore, config: GameConfig) -> list[Recording]:
    """Return the recordings of the stored finished games whose config equals `config`."""
    recordings, codes = [], []
    for slot in SLOTS.values():
        if config.rules.mode in slot.modes:
            if ended_save := store.read_record(slot.ended_game_key, SavedGame):
                snapshot = ended_save.snapshot
                recordings.append(Recording(snapshot.config, snapshot.score, snapshot.tick, snapshot.moves))
            codes += [
                entry.replay_code
                for entry in read_entries(store, slot.get_leaderboard_id(config.rules)).values()
            ]
    if (daily_date := find_daily_date(config)) and (daily_try := read_daily_try(store, daily_date)):
        codes.append(daily_try.replay_code)
    recordings += filter(None, (try_decode_recording(code, config) for code in set(codes)))
    return [recording for recording in recordings if recording.config == config]


def is_own_recording(store: RecordStore, recording: Recording) -> bool:
    return any(
        own_recording.score == recording.score and is_move_prefix(recording.moves, own_recording.moves)
        for own_recording in list_own_recordings(store, recording.config)
    )
