"""Writes the best scores, top tens, daily tries and counters that result from play, once per game id."""

from collections.abc import Mapping
from datetime import date, timedelta

from game.progress.daily_tries import can_be_counted_try, list_played_dates, read_daily_try
from game.progress.leaderboards import add_entry, update_best_score
from game.progress.rivals import add_race
from game.progress.statistics import add_counters, add_score
from game.replay.codec import can_encode, encode_recording
from game.replay.recording import Recording
from game.replay.runner import ReplayRunner
from game.rules.game_record import MAX_AI_DIFFICULTY, GameRecord
from game.rules.game_result import GameResult
from game.storage.keys import get_daily_key, get_daily_practice_key
from game.storage.record_store import RecordStore
from game.storage.record_types import DailyTry, LeaderboardEntry, Marker, RecentScore
from game.storage.result_log import OUTCOME_FINISHED, OUTCOME_UNCOUNTED, add_outcomes, has_ended
from game.storage.save_repository import remove_set_aside_game
from game.storage.slots import DAILY_SLOT, Slot

# After this period a `DailyTry` loses its `replay_code`, and only a leaderboard entry keeps it.
DAILY_REPLAY_RETENTION = timedelta(days=7)


class ResultRecorder:
    def __init__(self, store: RecordStore, slot: Slot) -> None:
        self._store = store
        self._slot = slot

    def record_start(self, record: GameRecord) -> None:
        """On a daily's drop, open its date's counted try, or forfeit the try if `record` is practice."""
        if (day := record.daily_date) is None:
            return
        daily_try = read_daily_try(self._store, day)
        if not record.is_practice:
            if daily_try is None:
                self._store.write_record(get_daily_key(day), DailyTry(0, open_game_id=record.game_id))
        elif daily_try is None or daily_try.open_game_id:
            self._store.write_record(get_daily_practice_key(day), Marker())

    def record_score(self, record: GameRecord, score: int, biggest_tier: int) -> None:
        """Update the best score or daily try during play, so that `score` persists if the game never ends."""
        if record.is_practice or not self._slot.is_ranked or has_ended(self._store, record.game_id):
            return
        if (day := record.daily_date) is None:
            update_best_score(self._store, self._slot.get_best_key(record.config), score)
        elif can_be_counted_try(self._store, day, record.game_id):
            stored = read_daily_try(self._store, day) or DailyTry(0, open_game_id=record.game_id)
            if score > stored.score:
                medal = record.config.rules.get_medal(score)
                daily_try = stored._replace(score=score, medal=medal, biggest_tier=biggest_tier)
                self._store.write_record(get_daily_key(day), daily_try)

    def record_counters(self, record: GameRecord, counters: Mapping[str, int]) -> None:
        if counters and not record.is_practice:
            add_counters(self._store, counters)

    def record_result(
        self, record: GameRecord, result: GameResult, recording: Recording, today: date, recap: str = ""
    ) -> None:
        store = self._store
        if has_ended(store, record.game_id):
            return
        self.record_score(record, result.scores[0], result.biggest_tier)
        add_outcomes(store, record.game_id, *_list_outcomes(record, result))
        remove_set_aside_game(store, record.game_id)
        if record.is_practice or not self._slot.is_ranked:
            return
        rules, day, score = record.config.rules, record.daily_date or today, result.scores[0]
        replay_code = encode_recording(recording) if can_encode(record.config) else ""
        if record.daily_date:
            is_classic = not rules.medal_scores
            self._close_daily_try(
                day, DailyTry(score, result.medal, result.biggest_tier, "", replay_code, is_classic, recap)
            )
        if replay_code:
            entry = LeaderboardEntry(record.game_id, score, day, rules.mode, result.biggest_tier, replay_code)
            add_entry(store, self._slot.get_leaderboard_id(rules), entry)
        add_score(store, RecentScore(day, rules.mode, score), result.biggest_tier)

    def record_race_result(
        self, record: GameRecord, result: GameResult, ghost: ReplayRunner, today: date
    ) -> None:
        """Record a race's outcome. It is known only after `record_result`, once `ghost` has finished."""
        if record.is_practice:
            return
        if result.winner_index == 0:
            add_outcomes(self._store, record.game_id, "race.won")
        if ghost.game.is_over:  # False if the link's moves have been truncated
            add_race(self._store, record.game_id, ghost.recording, result, today)

    def record_abandonment(self, record: GameRecord) -> None:
        add_outcomes(self._store, record.game_id, OUTCOME_UNCOUNTED)

    def _close_daily_try(self, day: date, daily_try: DailyTry) -> None:
        store = self._store
        earlier_dates = [played_date for played_date in list_played_dates(store) if played_date < day]
        if daily_try.is_classic and (stored := read_daily_try(store, day)) and stored.score > daily_try.score:
            # The first release stored the highest score of all tries of a date, so keep that score.
            daily_try = stored._replace(open_game_id="")
        store.write_record(get_daily_key(day), daily_try)
        # Closing the previous try cleared older replay codes, so only the last few dates need checking.
        for earlier_date in earlier_dates[-DAILY_REPLAY_RETENTION.days - 1 :]:
            earlier_try = read_daily_try(store, earlier_date)
            if earlier_try and earlier_try.replay_code and day - earlier_date >= DAILY_REPLAY_RETENTION:
                store.write_record(get_daily_key(earlier_date), earlier_try._replace(replay_code=""))


def _list_outcomes(record: GameRecord, result: GameResult) -> list[str]:
    if record.is_practice:
        return [OUTCOME_UNCOUNTED]
    outcomes = {
        OUTCOME_FINISHED: True,
        f"{OUTCOME_FINISHED}.{DAILY_SLOT.name}": record.is_counted_daily,
        "duel.won": record.ai_difficulty > 0 and result.winner_index == 0,
        "duel.won_hard": record.ai_difficulty == MAX_AI_DIFFICULTY and result.winner_index == 0,
    }
    return [outcome for outcome, is_reached in outcomes.items() if is_reached]
