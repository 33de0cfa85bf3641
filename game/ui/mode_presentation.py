"""All that the interface displays differently for one player in a bowl and for two who take turns.

The result panel, the replay and Share take their text from here, so they agree.
"""

from typing import NamedTuple, Protocol

from game.rules import recap as recap_codes
from game.rules.game_record import HUMAN, GameRecord, PlayerKind, SeriesTally
from game.rules.game_result import EndReason, GameResult
from game.rules.parameters import Rules, TurnParameters
from game.simulation.game import Game
from game.ui.i18n import LocalizedText, localize_text
from game.ui.result_text import (
    describe_ghost_player,
    get_difficulty_name,
    get_medal_name,
    get_message_values,
    get_mode_title,
)

_MEDAL_EMOJI = ("🏁", "🥉", "🥈", "🥇")
_FRUIT_EMOJI = "🍒🍓🍇🍊🍋🍎🍐🍑🍍🍈🍉"  # a daily variant may omit the smallest
_EMOJI_BY_RECAP_CODE = {
    recap_codes.NO_MERGE: "🍃",
    recap_codes.LONG_CHAIN: "⚡",
    recap_codes.CLOSE_CALL: "😅",
    recap_codes.OVERFLOW: "💥",
    recap_codes.FINISHED_BY_PLAYER: "✋",
}


class ResultText(NamedTuple):
    headline: LocalizedText
    details: list[LocalizedText]


class ShareText(NamedTuple):
    message: LocalizedText
    picture_caption: LocalizedText
    picture_subtitle: list[LocalizedText]


class TurnStatus(NamedTuple):
    player_names: tuple[LocalizedText, ...]
    scores: tuple[int, ...]
    player_index: int  # of the player whose turn it is
    description: LocalizedText
    is_computer_turn: bool


class ModePresentation(Protocol):
    """In each method, `is_own_game` is whether the first player is the person at this device."""

    has_single_score: bool

    def get_turn_status(self, record: GameRecord, game: Game, *, is_own_game: bool) -> TurnStatus | None: ...

    def has_human_winner(self, record: GameRecord, result: GameResult) -> bool:
        """Whether a person has beaten another player in the same bowl."""

    def describe_result(self, record: GameRecord, result: GameResult, *, is_own_game: bool) -> ResultText:
        """Return the result without comparing it with any stored best."""

    def create_share_text(
        self, record: GameRecord, result: GameResult, *, is_own_game: bool, streak_length: int, recap: str
    ) -> ShareText:
        """`streak_length` and `recap` are those of the game's date, and apply only to an own daily."""


def create_presentation(rules: Rules) -> ModePresentation:
    return _DuelPresentation(rules.turns) if rules.turns else _SoloPresentation()


class _SoloPresentation:
    has_single_score = True

    def get_turn_status(self, record: GameRecord, game: Game, *, is_own_game: bool) -> None:
        return None

    def has_human_winner(self, record: GameRecord, result: GameResult) -> bool:
        return False

    def describe_result(self, record: GameRecord, result: GameResult, *, is_own_game: bool) -> ResultText:
        return ResultText(
            localize_text("replay.end", score=result.scores[0]), _list_score_qualifiers(record, result)
        )

    def create_share_text(
        self, record: GameRecord, result: GameResult, *, is_own_game: bool, streak_length: int, recap: str
    ) -> ShareText:
        if record.is_counted_daily and is_own_game and record.config.rules.medal_scores:
            message = _describe_daily(record, result, streak_length, recap)
        else:
            message = _describe_score(record, result, is_own_game=is_own_game)
        subtitle = [get_mode_title(record), *_list_score_qualifiers(record, result)]
        return ShareText(message, localize_text("share.caption", score=result.scores[0]), subtitle)


class _DuelPresentation:
    has_single_score = False

    def __init__(self, turns: TurnParameters) -> None:
        self._forfeit_points = turns.forfeit_points

    def get_turn_status(self, record: GameRecord, game: Game, *, is_own_game: bool) -> TurnStatus:
        player_index = game.current_player_index
        if not record.ai_difficulty:
            description = localize_text("duel.players_turn", player=player_index + 1)
        elif player_index:
            description = localize_text("duel.computers_turn")
        else:
            description = localize_text("duel.your_turn" if is_own_game else "duel.humans_turn")
        names = tuple(_get_player_name(record, index, is_own_game=is_own_game) for index in (0, 1))
        return TurnStatus(names, game.scores, player_index, description, game.is_computer_turn)

    def has_human_winner(self, record: GameRecord, result: GameResult) -> bool:
        return result.winner_index is not None and record.players[result.winner_index] == HUMAN

    def describe_result(self, record: GameRecord, result: GameResult, *, is_own_game: bool) -> ResultText:
        details = [_format_scores_descending(result)]
        if result.end_reason is EndReason.OVERFLOW:
            player = _get_player_name(record, result.last_player_index, is_own_game=is_own_game)
            details.append(localize_text("duel.overflow", player=player, points=self._forfeit_points))
        if record.series_tally.game_count:
            details.append(_describe_series_tally(record.series_tally.add_result(result.winner_index)))
        return ResultText(
            _describe_winner(record, result, "duel.you_win" if is_own_game else "duel.human_wins"), details
        )

    def create_share_text(
        self, record: GameRecord, result: GameResult, *, is_own_game: bool, streak_length: int, recap: str
    ) -> ShareText:
        scores = _format_scores_descending(result)
        winner = _describe_winner(record, result, "duel.i_win" if is_own_game else "duel.human_wins")
        if record.ai_difficulty:
            level = get_difficulty_name(record)
            message = localize_text("share.duel_computer", winner=winner, scores=scores, level=level)
        else:
            message = localize_text("share.duel", winner=winner, scores=scores)
        return ShareText(
            message, localize_text("share.caption", score=scores), [get_mode_title(record), winner]
        )


def _describe_series_tally(tally: SeriesTally) -> LocalizedText:
    """Return the wins in player order, which is also the order of the scores above the bowl."""
    return localize_text("duel.wins", first=tally.player_0_wins, second=tally.player_1_wins)


def _get_player_name(record: GameRecord, player_index: int, *, is_own_game: bool) -> LocalizedText:
    if record.players[player_index].kind is PlayerKind.COMPUTER:
        return localize_text("duel.computer")
    if record.ai_difficulty:
        return localize_text("duel.you" if is_own_game else "duel.human")
    return localize_text("duel.player", player=player_index + 1)


def _format_scores_descending(result: GameResult) -> LocalizedText:
    return localize_text("duel.scores", first=max(result.scores), second=min(result.scores))


def _describe_winner(record: GameRecord, result: GameResult, human_win_key: str) -> LocalizedText:
    """`human_win_key` names the message for a person who has beaten the computer."""
    if (winner_index := result.winner_index) is None:
        return localize_text("duel.draw")
    if record.players[winner_index].kind is PlayerKind.COMPUTER:
        return localize_text("duel.computer_wins")
    if record.ai_difficulty:
        return localize_text(human_win_key)
    return localize_text("duel.player_wins", player=winner_index + 1)


def _list_score_qualifiers(record: GameRecord, result: GameResult) -> list[LocalizedText]:
    """Return the medal, the race's outcome and whether it was practice, worded for any reader."""
    details = [get_medal_name(result.medal)] * bool(result.medal) + _list_race_outcome(result)
    if record.inherited_drop_count:
        return [*details, localize_text("over.continued", drop=record.inherited_drop_count)]
    return details + [localize_text("slot.practice")] * record.is_practice


def _list_race_outcome(result: GameResult) -> list[LocalizedText]:
    """Return one message, or none if `result` has no ghost's score."""
    keys = {0: "race.beat_ghost", 1: "race.lost_to_ghost", None: "race.tied_ghost"}
    if name := describe_ghost_player(result.ghost_identity):
        keys = {0: "race.beat_named", 1: "race.lost_to_named", None: "race.level_with_named"}
    return [localize_text(keys[result.winner_index], name=name, score=score) for score in result.scores[1:]]


def _describe_score(record: GameRecord, result: GameResult, *, is_own_game: bool) -> LocalizedText:
    score = result.scores[0]
    if record.inherited_drop_count:
        return localize_text("share.continued", score=score, drop=record.inherited_drop_count)
    if len(result.scores) > 1 and is_own_game:
        key = "share.practice_race" if record.is_practice else "share.race"
        if name := describe_ghost_player(result.ghost_identity):
            key = "share.practice_race_named" if record.is_practice else "share.race_named"
        return localize_text(key, name=name, score=score, theirs=result.scores[1])
    if record.is_practice:
        return localize_text("share.practice", score=score)
    return localize_text("share.message" if is_own_game else "share.passed_on", score=score)


def _describe_daily(record: GameRecord, result: GameResult, streak_length: int, recap: str) -> LocalizedText:
    badges = [localize_text("chat.score", mark=_MEDAL_EMOJI[result.medal], score=result.scores[0])]
    badges += [localize_text("chat.score", mark="🔥", score=streak_length)] * (streak_length > 1)
    values = get_message_values(record)
    fruit_emoji = _FRUIT_EMOJI[-len(record.config.rules.fruit_names) :]
    emoji_by_code = _EMOJI_BY_RECAP_CODE | {f"{tier:x}": emoji for tier, emoji in enumerate(fruit_emoji)}
    return localize_text(
        "chat.daily",
        day=values["day"],
        twist=values["mode"],
        result=badges + _list_race_outcome(result),
        # A try from an earlier release has no recap, so it lists the fruit up to its biggest.
        fruit="".join(emoji_by_code.get(code, "") for code in recap)
        or fruit_emoji[: result.biggest_tier + 1],
    )
