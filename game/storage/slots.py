"""Save slots. Each stores one game in progress, and `Slot` subclasses define what differs between them."""

import os
from datetime import date
from typing import NamedTuple

from game.replay.codec import format_link_fragment
from game.replay.recording import Recording
from game.rules.daily import find_daily_date, get_daily_config
from game.rules.game_config import GameConfig
from game.rules.game_record import MAX_AI_DIFFICULTY, GameRecord, PracticeReason, SeriesTally, create_players
from game.rules.game_result import GameResult
from game.rules.parameters import Rules
from game.rules.registry import CLASSIC, DAILY_VARIANTS, LATEST_RULES, SELECTABLE_MODES
from game.storage.keys import get_best_key

_EMPTY_TALLY = SeriesTally()


class RelativeUrl(NamedTuple):
    query: tuple[str, ...] = ()
    fragment: str = ""

    def __str__(self) -> str:
        return "?" * bool(self.query) + "&".join(self.query) + "#" * bool(self.fragment) + self.fragment


def generate_id() -> str:
    return os.urandom(6).hex()


def generate_seed() -> int:
    return int.from_bytes(os.urandom(4))


def _generate_random_config(mode: str) -> GameConfig:
    return GameConfig(SELECTABLE_MODES[mode], generate_seed())


class Slot:
    """The base class, and the slot of a one-player mode in which each game has a random seed."""

    has_known_seed = False  # the seed can be known in advance, so each seed has its own best score
    is_ranked = True  # its games update best scores and a leaderboard
    ai_difficulties: tuple[int, ...] = (0,)  # the valid values of `ai_difficulty`; 0 means no AI opponent
    is_set_aside_on_replace = False  # a replaced game is set aside instead of deleted
    replace_prompt_key = "ask.replace_game"

    def __init__(self, name: str, icon_name: str, *modes: str) -> None:
        self.name = name
        self.icon_name = icon_name
        self.modes = modes
        self.save_key = f"game:{name}"
        self.ended_game_key = f"ended:{name}"

    def create_record(
        self,
        config: GameConfig,
        *,
        ai_difficulty: int = 0,
        ghost_code: str = "",
        target_score: int | None = None,
        target_name: str = "",
    ) -> GameRecord:
        """Return a record with a new game id. A daily's `config` is practice outside DAILY_SLOT."""
        daily_date = find_daily_date(config)
        is_repeat = daily_date is not None and self is not DAILY_SLOT
        return GameRecord(
            game_id=generate_id(),
            config=config,
            players=create_players(config, ai_difficulty, ghost_code),
            daily_date=daily_date,
            practice_reason=PracticeReason.DAILY_REPEAT if is_repeat else None,
            target_score=target_score,
            target_name=target_name,
        )

    def create_next_record(self, today: date, previous_record: GameRecord | None = None) -> GameRecord | None:
        """Return the record of this slot's next game, or None if that requires a `previous_record`."""
        return self.create_record(_generate_random_config(self.name))

    def apply_result(self, record: GameRecord, result: GameResult) -> GameRecord:
        """Return the `previous_record` for `create_next_record` after `record` ends with `result`."""
        return record

    def get_best_key(self, config: GameConfig) -> str:
        return get_best_key(config.rules.mode, config.seed if self.has_known_seed else None)

    def get_leaderboard_id(self, rules: Rules) -> "LeaderboardId":
        return LeaderboardId(self, rules.mode)

    def get_next_slot(self, record: GameRecord) -> "Slot":
        """Return the slot in which the game after `record` is played."""
        return self

    def get_url(self, record: GameRecord) -> RelativeUrl:
        """Return the URL that reopens the game `record`."""
        return RelativeUrl((f"mode={self.name}",))

    def get_title_key(self, record: GameRecord) -> str:
        """Return the message key of the title above the bowl, or "" for the Classic slot."""
        return "" if self.name == CLASSIC.mode else "title.mode"


class _DailySlot(Slot):
    has_known_seed = True
    replace_prompt_key = "ask.replace_daily"

    def create_next_record(self, today: date, previous_record: GameRecord | None = None) -> GameRecord:
        return self.create_record(get_daily_config(today))

    def get_url(self, record: GameRecord) -> RelativeUrl:
        # The seed encodes the date, so a reload after midnight resumes the same game.
        return RelativeUrl((f"daily={record.config.seed}",))

    def get_title_key(self, record: GameRecord) -> str:
        return "title.daily"


class _ChallengeSlot(Slot):
    has_known_seed = True
    replace_prompt_key = "ask.replace_challenge"

    def create_next_record(self, today: date, previous_record: GameRecord | None = None) -> GameRecord | None:
        return previous_record and self.create_record(
            previous_record.config._replace(level=None),
            ghost_code=previous_record.ghost_code,
            target_score=previous_record.target_score,
            target_name=previous_record.target_name,
        )

    def get_url(self, record: GameRecord) -> RelativeUrl:
        config = record.config._replace(level=None)
        if record.target_score is not None:
            challenge = Recording(config, record.target_score).replace_player_name(record.target_name)
            return RelativeUrl(fragment=format_link_fragment(challenge))
        mode_query = () if config.rules.mode == CLASSIC.mode else (f"mode={config.rules.mode}",)
        return RelativeUrl((*mode_query, f"seed={config.seed}"))

    def get_title_key(self, record: GameRecord) -> str:
        return "title.seed" if record.target_score is None else "title.challenge"


class _RaceSlot(_ChallengeSlot):
    is_set_aside_on_replace = True
    replace_prompt_key = "ask.replace_race"

    def get_leaderboard_id(self, rules: Rules) -> "LeaderboardId":
        return CHALLENGE_SLOT.get_leaderboard_id(rules)

    def get_url(self, record: GameRecord) -> RelativeUrl:
        return RelativeUrl((self.name,))

    def get_title_key(self, record: GameRecord) -> str:
        return "title.race"


class _PracticeSlot(_ChallengeSlot):
    is_ranked = False
    replace_prompt_key = "ask.replace_practice"

    def create_next_record(self, today: date, previous_record: GameRecord | None = None) -> GameRecord | None:
        return previous_record and self.create_practice_record(previous_record.config._replace(level=None))

    def create_practice_record(self, config: GameConfig, inherited_drop_count: int = 0) -> GameRecord:
        record = self.create_record(config)._replace(inherited_drop_count=inherited_drop_count)
        is_repeat = record.is_practice and not inherited_drop_count
        return record if is_repeat else record._replace(practice_reason=PracticeReason.CONTINUED)

    def get_next_slot(self, record: GameRecord) -> Slot:
        return SLOTS.get(record.config.rules.mode, self)

    def get_url(self, record: GameRecord) -> RelativeUrl:
        return RelativeUrl((self.name,))

    def get_title_key(self, record: GameRecord) -> str:
        return "title.daily" if record.daily_date else "title.mode"


class _DuelSlot(Slot):
    """A duel against the AI. It is not ranked, because the score depends on the opponent."""

    is_ranked = False
    ai_difficulties: tuple[int, ...] = tuple(range(1, MAX_AI_DIFFICULTY + 1))

    def create_next_record(self, today: date, previous_record: GameRecord | None = None) -> GameRecord:
        if previous_record is None:
            return self.create_duel_record(self.ai_difficulties[0])
        return self.create_duel_record(previous_record.ai_difficulty, previous_record.series_tally)

    def apply_result(self, record: GameRecord, result: GameResult) -> GameRecord:
        return record._replace(series_tally=record.series_tally.add_result(result.winner_index))

    def create_duel_record(self, ai_difficulty: int, series_tally: SeriesTally = _EMPTY_TALLY) -> GameRecord:
        """Return the record of the game that follows those in `series_tally`. The first player alternates."""
        config = _generate_random_config(self.modes[0])._replace(
            first_player_index=series_tally.game_count % 2
        )
        return self.create_record(config, ai_difficulty=ai_difficulty)._replace(series_tally=series_tally)


class _FriendSlot(_DuelSlot):
    """A duel between two human players on one device."""

    ai_difficulties = (0,)

    def get_url(self, record: GameRecord) -> RelativeUrl:
        return RelativeUrl((self.name,))


_SOLO_MODES = [mode for mode, rules in LATEST_RULES.items() if rules.player_count == 1]
# DAILY_SLOT accepts CLASSIC because the first release's dailies used the Classic rules.
DAILY_SLOT = _DailySlot("daily", "orange", *(variant.mode for variant in DAILY_VARIANTS), CLASSIC.mode)
CHALLENGE_SLOT = _ChallengeSlot("challenge", "lemon", *_SOLO_MODES)
RACE_SLOT = _RaceSlot("race", "peach", *_SOLO_MODES)
PRACTICE_SLOT = _PracticeSlot("practice", "pear", *_SOLO_MODES)
DUEL_SLOT = _DuelSlot("duel", SELECTABLE_MODES["duel"].icon_name, "duel")
FRIEND_SLOT = _FriendSlot("friend", "cherry", "duel")
DEFAULT_SLOT, *_OTHER_MODE_SLOTS = (
    DUEL_SLOT if rules.player_count > 1 else Slot(mode, rules.icon_name, mode)
    for mode, rules in SELECTABLE_MODES.items()
)
SLOTS = {
    slot.name: slot
    for slot in (
        DEFAULT_SLOT,
        DAILY_SLOT,
        *_OTHER_MODE_SLOTS,
        FRIEND_SLOT,
        CHALLENGE_SLOT,
        RACE_SLOT,
        PRACTICE_SLOT,
    )
}
"""Every slot by name, in menu order."""


class LeaderboardId(NamedTuple):
    """Identifies a top ten. Scores are not comparable across modes, so a slot has one for each mode."""

    slot: Slot
    mode: str

    @property
    def name(self) -> str:
        return self.slot.name if len(self.slot.modes) == 1 else f"{self.slot.name}-{self.mode}"


_LEADERBOARD_IDS = (
    slot.get_leaderboard_id(LATEST_RULES[mode])
    for slot in SLOTS.values()
    if slot.is_ranked
    for mode in slot.modes
)
LEADERBOARDS = {leaderboard.name: leaderboard for leaderboard in _LEADERBOARD_IDS}
