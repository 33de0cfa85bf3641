"""The texts of a clip: its title, its file name, and the message that is shared with it."""

from game.replay.recording import Recording
from game.rules.game_record import GameRecord
from game.ui.dialogs.share import MAX_LINK_LENGTH
from game.ui.i18n import Content, localize_date, localize_text
from game.ui.result_text import get_mode_title, isolate_player_name
from game.ui.urls import format_share_link


def describe_title(record: GameRecord, recording: Recording) -> Content:
    parts: list[Content] = [get_mode_title(record)]
    if record.daily_date:
        parts.append(localize_date(record.daily_date))
    if record.is_practice:
        parts.append(localize_text("slot.practice"))
    if player_name := recording.details.player_name:
        parts.insert(0, isolate_player_name(player_name))
    return parts


def format_file_stem(recording: Recording, drop_index: int | None) -> str:
    """`drop_index` is None for a time-lapse."""
    suffix = "time-lapse" if drop_index is None else f"drop-{drop_index + 1}"
    return f"melon-drop-{recording.score}-{suffix}"


def format_clip_link(recording: Recording, base_url: str, drop_index: int | None) -> str:
    """Return a link that opens at `drop_index`, or a challenge if the replay is too long for a chat."""
    if len(format_share_link(recording.replace_player_name(""), base_url)) > MAX_LINK_LENGTH:
        return format_share_link(recording.challenge, base_url)
    return format_share_link(recording, base_url, drop_index)
