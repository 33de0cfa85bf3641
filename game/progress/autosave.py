"""Saves a game to its slot during play, and forwards its score, counters and result to `ResultRecorder`."""

from collections import Counter, deque
from collections.abc import Callable
from datetime import date

from game.progress.counters import GameCounters
from game.progress.daily_tries import ARCHIVE_REVISION_ID, can_be_counted_try, load_unfinished_try
from game.progress.drop_outcomes import update_drop_outcomes
from game.progress.personal_bests import read_mode_best, read_personal_best
from game.progress.result_recorder import ResultRecorder
from game.progress.tab_conflicts import SlotOwnership, get_ownership
from game.replay.recording import create_recording
from game.replay.rewind import HISTORY_LENGTH
from game.rules.game_record import GameRecord, PracticeReason
from game.rules.recap import create_recap
from game.simulation.events import Event, FruitDropped, FruitMerged, GameEnded, PileSettled, PocketSwapped
from game.simulation.game import Game
from game.simulation.moves import Move, MoveType
from game.simulation.result import compute_result
from game.storage.keys import LAST_SLOT_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import Marker
from game.storage.save_repository import load_save, load_started_save, remove_set_aside_game
from game.storage.saved_game import SavedGame, create_initial_save, serialize_save_without_moves
from game.storage.schemas import FORMAT_VERSION
from game.storage.slots import DAILY_SLOT, Slot, generate_id
from game.storage.snapshot_schema import MovesEncoder
from game.storage.validation import format_json


class Autosave:
    def __init__(
        self, store: RecordStore, slot: Slot, saved: SavedGame, get_today: Callable[[], date]
    ) -> None:
        self.store = store
        self.slot = slot
        self.record = saved.record
        self.game = Game.from_save(saved.snapshot)
        self.game.snapshot_history = deque(maxlen=HISTORY_LENGTH)
        self.recorder = ResultRecorder(store, slot)
        self.revision_id = saved.revision_id
        self.score_history = list(saved.score_history)
        self.rewind_checkpoint = saved.rewind_checkpoint
        self.has_beaten_best = saved.has_beaten_best
        self.is_first_try = saved.is_first_try
        self.is_recorded = saved.snapshot.is_over  # this instance's ending is in the result log
        self.best_score = 0  # as displayed
        self._recorded_best_score = 0  # the best score that this game updates; for a known seed, that seed's
        self.get_today = get_today
        self._counters = GameCounters(self.game, saved.counters)
        self._drop_outcomes = list(saved.drop_outcomes)
        self._recorded_counts = Counter(saved.counters)
        self._is_started = saved.is_started  # as of the last save
        self._moves_encoder = MovesEncoder()
        self._demote_uncountable_daily()
        self.refresh_best_score()

    @property
    def is_ranked(self) -> bool:
        return self.slot.is_ranked and not self.record.is_practice

    @property
    def is_archived(self) -> bool:
        return self.revision_id == ARCHIVE_REVISION_ID

    @property
    def is_in_progress(self) -> bool:
        """Whether the game has started and is not over. The computer's opening drop does not start it."""
        game = self.game
        return game.is_started and not (game.is_over or self._has_only_automatic_drops)

    @property
    def _has_only_automatic_drops(self) -> bool:
        return 0 < self.game.drop_count <= self.record.automatic_drop_count

    def get_ownership(self) -> SlotOwnership:
        if self.is_recorded:
            return SlotOwnership.OWNED
        return get_ownership(
            self.store, self.slot, self.record, self.revision_id, is_started=self._is_started
        )

    def refresh_best_score(self) -> None:
        """Update `best_score`. The first try at a known seed, other than a daily's, uses the mode's best."""
        store, record, slot = self.store, self.record, self.slot
        self._recorded_best_score = max(self._recorded_best_score, read_personal_best(store, record, slot))
        is_new_seed = slot.has_known_seed and (self.is_first_try or not self._recorded_best_score)
        mode_best = (
            read_mode_best(store, self.game.rules.mode) if is_new_seed and not record.daily_date else 0
        )
        self.best_score = max(self.best_score, self._recorded_best_score, mode_best)

    def handle_event(self, event: Event) -> None:
        game = self.game
        self._counters.handle_event(event)
        if self.record.is_counted_daily:
            update_drop_outcomes(self._drop_outcomes, event)
        # Check on GameEnded too: a resumed game's score can exceed the best with no further merge, if the
        # best was lost or never stored.
        if (
            isinstance(event, FruitMerged | GameEnded)
            and game.score > self._recorded_best_score
            and self.is_ranked
        ):
            self._recorded_best_score, self.has_beaten_best = game.score, True
            self.best_score = max(self.best_score, game.score)
            self.recorder.record_score(self.record, game.score, game.biggest_tier)
        if isinstance(event, FruitDropped):
            self._save_after_drop()
        elif isinstance(event, PileSettled | PocketSwapped):
            self.save_game()
        elif isinstance(event, GameEnded):
            self._record_game_result()

    def save_game(self) -> None:
        """Store the current state, unless another tab owns the slot or has saved a later tick."""
        if self.game.is_over:
            if self.is_recorded and not self.is_archived:
                self.store.write_record(self.slot.ended_game_key, self.create_save())
        elif self.get_ownership() is SlotOwnership.OWNED:
            stored = self._load_stored_copy()
            if not (stored and stored.snapshot.tick > self.game.tick):
                self._write_save(stored)

    def claim_slot(self) -> None:
        """Overwrite the slot's save with this game. Call only after the player has confirmed it."""
        if self.slot is DAILY_SLOT:
            finish_replaced_try(self.store, self.record.game_id, self.get_today)
        remove_set_aside_game(self.store, self.record.game_id)
        if self.game.drop_count > self.record.automatic_drop_count:
            self._start_revision()
        self._write_save(self._load_stored_copy())

    def abandon_game(self) -> SavedGame:
        """Log the game as abandoned, with no result. Return the save of the slot's next game."""
        self.recorder.record_abandonment(self.record)
        return self._store_next_game()

    def create_next_record(self) -> GameRecord:
        """Return the record of the slot's next game. A duel's series may have advanced in another tab."""
        record = self.record
        if self.is_recorded:
            record = self.slot.apply_result(record, compute_result(record, self.game))
        if (stored := load_save(self.store, self.slot)) and stored.record.supersedes_series(record):
            record = stored.record
        next_record = self.slot.create_next_record(self.get_today(), record)
        assert next_record
        return next_record

    def create_save(self) -> SavedGame:
        return SavedGame(
            self.record,
            self.game.create_snapshot(),
            self.revision_id,
            self.has_beaten_best,
            self.is_first_try,
            tuple(self.score_history),
            dict(self._counters.counts),
            self.rewind_checkpoint,
            tuple(self._drop_outcomes),
        )

    def _demote_uncountable_daily(self) -> None:
        """Mark a daily as practice if its date has already been practised or has another counted try."""
        record, daily_date = self.record, self.record.daily_date
        if daily_date and not (
            record.is_practice
            or self.is_recorded
            or can_be_counted_try(self.store, daily_date, record.game_id)
        ):
            self.record = record._replace(practice_reason=PracticeReason.DAILY_REPEAT)

    def _load_stored_copy(self) -> SavedGame | None:
        stored = self.store.read_record(self.slot.save_key, SavedGame)
        return stored if stored and stored.record.game_id == self.record.game_id else None

    def _save_after_drop(self) -> None:
        """Save a new revision, unless the slot was lost while the drop was buffered during the cooldown."""
        game = self.game
        if self.slot.has_known_seed:
            self.score_history += [game.score] * (game.drop_count - len(self.score_history))
        if self.get_ownership() is SlotOwnership.OWNED and not (
            game.is_over or self._has_only_automatic_drops
        ):
            if not self._is_started:
                self.is_first_try = self.slot.has_known_seed and not self._recorded_best_score
            self._start_revision()
            self._write_save(self._load_stored_copy())

    def _start_revision(self) -> None:
        self._demote_uncountable_daily()
        self.recorder.record_start(self.record)
        self.revision_id = generate_id()
        self.store.write_record(LAST_SLOT_KEY, Marker(self.slot.name))

    def _write_save(self, stored: SavedGame | None) -> None:
        saved = self.create_save()
        self._is_started = saved.is_started
        fields = format_json({"version": FORMAT_VERSION, **serialize_save_without_moves(saved)})
        text = f'{fields[:-1]},"moves":{self._moves_encoder.format_moves(saved.snapshot.moves)}}}'
        self.store.write_record(self.slot.save_key, saved, text=text)
        self._record_new_counts(stored)

    def _record_new_counts(self, stored: SavedGame | None) -> None:
        """Add to the statistics the counts that neither this tab nor the previous save `stored` has added."""
        self._recorded_counts |= Counter(stored.counters if stored else {})
        self.recorder.record_counters(self.record, self._counters.counts - self._recorded_counts)
        self._recorded_counts |= self._counters.counts

    def _record_game_result(self) -> None:
        """Record the result, unless another tab has advanced or finished this game."""
        game = self.game
        if self.get_ownership() not in (SlotOwnership.OWNED, SlotOwnership.REPLACED):
            return
        self._demote_uncountable_daily()
        self.refresh_best_score()
        record, stored, self.is_recorded = self.record, self._load_stored_copy(), True
        result, recording = compute_result(record, game), create_recording(game, record)
        # A save from an earlier release lacks the outcomes of its drops.
        has_all_outcomes = len(self._drop_outcomes) == game.drop_count
        recap = create_recap(self._drop_outcomes, result.end_reason) if has_all_outcomes else ""
        self.recorder.record_result(record, result, recording, self.get_today(), recap)
        self._record_new_counts(stored)
        # Remove the save after the writes above, so that a full store retries them all in order of priority.
        if stored:
            self.store.remove_record(self.slot.save_key)
        self._store_next_game()
        self.save_game()

    def _store_next_game(self) -> SavedGame:
        """Create the slot's next game, and store it unless the slot has a started game.

        The unstarted save persists the slot's parameters: a challenge's seed, a ghost, or a duel's
        AI difficulty and series.
        """
        saved = create_initial_save(self.create_next_record())
        if load_started_save(self.store, self.slot) is None:
            self.store.write_record(self.slot.save_key, saved)
        return saved


def finish_replaced_try(store: RecordStore, new_game_id: str, get_today: Callable[[], date]) -> None:
    """Finish and record the daily try that `new_game_id` replaces, so that no copy of it can be resumed."""
    if (saved := load_unfinished_try(store)) and saved.record.game_id != new_game_id:
        autosave = Autosave(store, DAILY_SLOT, saved, get_today)
        autosave.game.apply_move(Move(autosave.game.tick, MoveType.FINISH))
        for event in autosave.game.drain_events():
            autosave.handle_event(event)
