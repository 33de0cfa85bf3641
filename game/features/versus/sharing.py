"""Shares a finished match as a link."""

from game.features.versus.match_codec import format_match_fragment
from game.features.versus.rules import Variant
from game.features.versus.series import MatchRecording
from game.ui.dialogs.share import PictureText
from game.ui.i18n import LocalizedText, localize_text
from game.ui.user_interface import UserInterface


def share_match(ui: UserInterface, recording: MatchRecording) -> None:
    picture = PictureText(
        "melon-drop-versus.png", localize_text("match.title"), [describe_match_result(recording)]
    )
    ui.share_dialog.share_fragment(format_match_fragment(recording), create_share_message(recording), picture)


def create_share_message(recording: MatchRecording) -> LocalizedText:
    return localize_text("match.share", result=describe_match_result(recording))


def describe_match_result(recording: MatchRecording) -> LocalizedText:
    """Give the rounds won in Attack, and the scores in Timed. The text suits any reader of the link."""
    config = recording.config
    first, second = recording.win_counts if config.variant is Variant.ATTACK else recording.rounds[-1].scores
    if not config.ai_difficulty:
        return localize_text("match.result.friend", first=first, second=second)
    level = localize_text(f"duel.level.{config.ai_difficulty}")
    return localize_text("match.result.computer", first=first, second=second, level=level)
