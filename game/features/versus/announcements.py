"""The text for a match's players, attacks and results, which the panel and the screen reader share."""

from game.features.versus.round import AttackLaunched, VersusRound
from game.features.versus.rules import MatchConfig, Variant
from game.features.versus.series import MatchRecording
from game.rules.game_result import find_leader
from game.ui.i18n import LocalizedText, localize_text


def get_player_name(config: MatchConfig, player_index: int, *, is_own_game: bool = True) -> LocalizedText:
    if not config.ai_difficulty:
        return localize_text("duel.player", player=player_index + 1)
    if player_index:
        return localize_text("duel.computer")
    return localize_text("duel.you" if is_own_game else "duel.human")


def describe_attack(versus_round: VersusRound, attack: AttackLaunched) -> list[LocalizedText]:
    config, target_index = versus_round.config, 1 - attack.player_index
    if not attack.sent_count:
        is_human = not (config.ai_difficulty and attack.player_index)
        return [localize_text("versus.say_cancelled", count=attack.cancelled_count)] * is_human
    if config.ai_difficulty and not target_index:
        return [localize_text("versus.say_incoming", count=len(versus_round.pending_stones[0]))]
    target = get_player_name(config, target_index)
    return [localize_text("versus.say_sent", count=attack.sent_count, player=target)]


def describe_opponent_danger(config: MatchConfig) -> LocalizedText:
    return localize_text("versus.say_danger", player=get_player_name(config, 1))


def get_winner_index(recording: MatchRecording) -> int | None:
    """Return the winner of a finished match, or else of its last finished round. None is a draw."""
    return find_leader(recording.win_counts) if recording.is_over else recording.rounds[-1].winner_index


def describe_outcome(recording: MatchRecording) -> list[LocalizedText]:
    """Return a headline and the standing after the last round in `recording`."""
    config, winner_index = recording.config, get_winner_index(recording)
    if winner_index is None:
        headline = localize_text("duel.draw")
    elif not config.ai_difficulty:
        key = "duel.player_wins" if recording.is_over else "versus.round_player"
        headline = localize_text(key, player=winner_index + 1)
    elif recording.is_over:
        headline = localize_text("duel.computer_wins" if winner_index else "duel.you_win")
    else:
        headline = localize_text("versus.round_lost" if winner_index else "versus.round_won")
    if config.variant is Variant.ATTACK:
        first, second = recording.win_counts
        return [headline, localize_text("versus.rounds", first=first, second=second)]
    first, second = recording.rounds[-1].scores
    return [headline, localize_text("duel.scores", first=first, second=second)]
