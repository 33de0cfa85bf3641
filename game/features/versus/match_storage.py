"""Saves a match during play, records its result once, and reports another tab's changes to it.

An activity creates a `MatchAutosave` with `load_match` or `start_match`. It calls `save_if_due` after each
frame's ticks, and forwards its own `save_game` and `check_for_conflicts`.
"""

from collections.abc import Callable

from game.features.versus.match_codec import encode_match
from game.features.versus.match_schema import parse_match_state, serialize_match_state
from game.features.versus.round import VersusRound
from game.features.versus.rules import MatchConfig
from game.features.versus.series import MatchRecording, VersusSeries
from game.rules.game_record import MAX_AI_DIFFICULTY
from game.rules.parameters import TICKS_PER_SECOND
from game.storage.keys import MATCH_PREFIX
from game.storage.record_store import RecordStore
from game.storage.record_types import SavedMatch
from game.storage.result_log import OUTCOME_FINISHED, OUTCOME_UNCOUNTED, add_outcomes, has_ended
from game.storage.slots import generate_id
from game.storage.validation import NewerFormatError
from game.ui.dialog_stack import DialogButton, DialogStack, PromptDialog
from game.ui.i18n import localize_text

SAVE_INTERVAL_TICKS = 2 * TICKS_PER_SECOND


class MatchAutosave:
    """The tab that wrote last owns the record. Any other writes nothing until its player has chosen."""

    def __init__(self, store: RecordStore, series: VersusSeries, revision_id: str = "") -> None:
        """`revision_id` is that of the record from which `series` was loaded."""
        self.series = series
        self._store = store
        self._key = get_match_key(has_computer=series.config.ai_difficulty > 0)
        self._revision_id = revision_id
        self._saved_position = self._get_position()
        self._is_result_recorded = False
        self._rounds_code_by_count: dict[int, str] = {}

    @property
    def is_started(self) -> bool:
        return self.series.round.round_index > 0 or any(game.drop_count for game in self.series.round.games)

    @property
    def has_conflict(self) -> bool:
        """Whether another tab has continued, ended or replaced this match."""
        if self._is_result_recorded:
            return False
        stored = _read_unfinished_match(self._store, self._key)
        return has_ended(self._store, self.series.match_id) or (
            stored is not None and stored.revision_id != self._revision_id
        )

    def save_if_due(self) -> None:
        """Save at the end of a round, and otherwise every `SAVE_INTERVAL_TICKS`."""
        current, (round_index, tick, is_over, *_) = self.series.round, self._saved_position
        if (round_index, is_over) != (current.round_index, current.is_over) or (
            current.tick - tick >= SAVE_INTERVAL_TICKS
        ):
            self.save_game()

    def save_game(self) -> None:
        """Write the match, or its result if it is over. If `has_conflict`, do nothing."""
        if not self.is_started or self._is_result_recorded or self.has_conflict:
            return
        if self._get_position() != self._saved_position or not self._store.read_any_record(self._key):
            self._write_match()

    def check_for_conflicts(self, dialogs: DialogStack, open_stored: Callable[[], object]) -> None:
        """Prompt if `has_conflict`. `open_stored` must display the stored match, or else a new one."""
        if dialogs.is_blocked or not self.has_conflict:
            return
        store, match_id = self._store, self.series.match_id
        stored, is_ended = _read_unfinished_match(store, self._key), has_ended(store, match_id)
        body, label, other = localize_text("tabs.body"), localize_text("tabs.pick_up"), None
        if is_ended or stored is None:
            body, label = localize_text("tabs.ended"), localize_text("ok")
        elif stored.match_id != match_id:
            body, label = localize_text("match.replaced"), localize_text("ask.go_there")
            other = DialogButton(localize_text("tabs.keep"), self._claim_record)

        def is_conflict_unchanged() -> bool:
            current = _read_unfinished_match(store, self._key)
            is_same_match = (current and current.match_id) == (stored and stored.match_id)
            return is_same_match and has_ended(store, match_id) == is_ended

        safe = DialogButton(label, open_stored)
        dialogs.queue_prompt(
            PromptDialog(localize_text("tabs.title"), body, safe, other, is_valid=is_conflict_unchanged)
        )

    def _get_position(self) -> tuple[int, ...]:
        current = self.series.round
        return (
            current.round_index,
            current.tick,
            current.is_over,
            *(game.drop_count for game in current.games),
        )

    def _claim_record(self) -> None:
        _abandon_match(self._store, self._key)
        self.save_game()

    def _write_match(self) -> None:
        series, recording = self.series, self.series.create_recording()
        self._saved_position = self._get_position()
        if recording.is_over:
            self._is_result_recorded = True
            self._store.remove_record(self._key)  # first, to free its quota
            add_outcomes(self._store, series.match_id, *_list_outcomes(recording))
            return
        if (round_count := len(recording.rounds)) not in self._rounds_code_by_count:
            self._rounds_code_by_count = {round_count: encode_match(recording)}
        state = serialize_match_state(self._rounds_code_by_count[round_count], series.round)
        self._revision_id = generate_id()
        elapsed_ticks = _count_elapsed_ticks(recording, series.round)
        self._store.write_record(
            self._key, SavedMatch(series.match_id, self._revision_id, elapsed_ticks, state)
        )


def get_match_key(*, has_computer: bool) -> str:
    return MATCH_PREFIX + ("computer" if has_computer else "friend")


def load_match(store: RecordStore, *, has_computer: bool) -> MatchAutosave | None:
    """Return the stored match against the computer or a friend. An invalid one is reported and set aside."""
    key = get_match_key(has_computer=has_computer)
    if (saved := _read_unfinished_match(store, key)) is None:
        return None
    try:
        recording, snapshot = parse_match_state(saved.state)
        if (recording.config.ai_difficulty > 0) != has_computer:
            raise ValueError(f"ai_difficulty is {recording.config.ai_difficulty}, which is invalid for {key}")
    except NewerFormatError:
        store.lock_key(key, "storage.newer")
        return None
    except ValueError:
        store.quarantine_record(key)
        return None
    return MatchAutosave(store, VersusSeries(saved.match_id, recording, snapshot), saved.revision_id)


def start_match(store: RecordStore, config: MatchConfig) -> MatchAutosave:
    """Abandon the stored match with this kind of opponent. Prompt first if `load_match` returns one."""
    has_computer = config.ai_difficulty > 0
    if load_match(store, has_computer=has_computer):  # this also protects a damaged or newer record
        _abandon_match(store, get_match_key(has_computer=has_computer))
    return MatchAutosave(store, VersusSeries(generate_id(), MatchRecording(config)))


def _read_unfinished_match(store: RecordStore, key: str) -> SavedMatch | None:
    saved = store.read_record(key, SavedMatch)
    return saved if saved and not has_ended(store, saved.match_id) else None


def _abandon_match(store: RecordStore, key: str) -> None:
    if saved := _read_unfinished_match(store, key):
        store.remove_record(key)
        add_outcomes(store, saved.match_id, OUTCOME_UNCOUNTED)


def _count_elapsed_ticks(recording: MatchRecording, current: VersusRound) -> int:
    return sum(finished.last_tick for finished in recording.rounds) + (0 if current.is_over else current.tick)


def _list_outcomes(recording: MatchRecording) -> list[str]:
    ai_difficulty, (win_count, loss_count) = recording.config.ai_difficulty, recording.win_counts
    outcomes = {
        OUTCOME_FINISHED: True,
        "versus.won": win_count > loss_count and ai_difficulty > 0,
        "versus.won_hard": win_count > loss_count and ai_difficulty == MAX_AI_DIFFICULTY,
    }
    return [outcome for outcome, is_reached in outcomes.items() if is_reached]
