"""The share dialog: a message with a link that fits in any chat, and a picture of the final pile."""

from typing import NamedTuple

from game.progress.daily_tries import read_daily_try, read_streak
from game.replay.codec import encode_recording, try_decode_recording
from game.replay.player_names import sanitize_player_name
from game.replay.recording import Recording, RecordingDetails
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Activity
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_text
from game.ui.mode_presentation import ShareText
from game.ui.preferences import Preferences
from game.ui.result_text import isolate_player_name
from game.ui.session import Session
from game.ui.urls import format_fragment_link, format_share_link

MAX_MESSAGE_LENGTH = 2000  # the character limit of a message in some chat apps
MAX_LINK_LENGTH = 1800  # without the player's name and the option `drop`. A longer link becomes a challenge
MAX_TEXT_LENGTH = 189  # of the message without its link and the sender's name, in any language


class PictureText(NamedTuple):
    file_name: str
    caption: LocalizedText
    subtitle: list[LocalizedText]


class ShareDialog(Dialog):
    def __init__(self, session: Session, dom: DomCommandBuffer, preferences: Preferences) -> None:
        super().__init__("share")
        self.base_url = ""  # the hosted site that links point to. Empty if there is none
        self._session = session
        self._dom = dom
        self._preferences = preferences
        self._status: Content = ""
        self._typed_name: str | None = None  # sanitized; None until the field is edited in this opening
        self._starts_at_drop = False
        self._fragment_and_message: tuple[str, LocalizedText] | None = None  # if None, the game is shared
        self._picture: PictureText | None = None

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler(
            "share", lambda: self._start_sharing(self._session.activity.get_shared_fragment())
        )
        actions.add_handler("shared", self._report_outcome, str)
        actions.add_handler("set-player-name", self._set_player_name, str)
        actions.add_handler("set-start-at-drop", self._set_start_at_drop, bool)

    def reset_state(self) -> None:
        self._status, self._fragment_and_message = "", None
        self._typed_name, self._starts_at_drop = None, False

    def share_fragment(
        self,
        fragment: str,
        message: LocalizedText,
        picture: PictureText | None = None,
    ) -> None:
        """Share `message` and a link to `fragment`. With `picture`, the displayed scene is offered too."""
        self._start_sharing((fragment, message), picture)

    def apply_player_name(self, recording: Recording) -> Recording:
        """Return the displayed game's `recording` with this player's name, unless it is someone else's."""
        if not self._session.activity.is_own_game:
            return recording
        return recording.replace_player_name(self._preferences.settings.player_name)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        dom.set_text("share-status", self._status)
        dom.set_attribute("share", "data-link-only", bool(self._fragment_and_message and not self._picture))
        activity, is_game_link = self._session.activity, not self._fragment_and_message
        drop_index = activity.get_linkable_drop_index() if is_game_link else None
        dom.set_visible("share-name-row", is_visible=is_game_link and activity.is_own_game)
        dom.set_visible("share-drop-row", is_visible=drop_index is not None)
        dom.set_text("share-drop-label", localize_text("share.start_at_drop", drop=drop_index or 0))
        dom.set_field_value("share-drop", self._starts_at_drop)
        # Writing to the field during typing would move the caret and end an IME composition.
        if (player_name := self._preferences.settings.player_name) != self._typed_name:
            dom.set_field_value("share-name", player_name)
        recording = activity.get_recording() if is_game_link else None
        has_drop = recording is not None and recording.drop_count > 0
        dom.set_visible("share-clip", is_visible=has_drop)
        if self._fragment_and_message:
            fragment, message = self._fragment_and_message
            link = format_fragment_link(fragment, self.base_url)
            dom.set_share_data(link, message, link, is_url=bool(self.base_url))
            if self._picture:
                dom.set_visible("share-shortened", is_visible=False)
                dom.set_visible("share-copy-replay", is_visible=False)
                dom.set_share_picture(*self._picture, fruit_count=0)
        else:
            self._render_game(dom, drop_index if self._starts_at_drop else None)

    def _render_game(self, dom: DomCommandBuffer, drop_index: int | None) -> None:
        """A replay's picture waits until the end has been simulated, so that it has the shared score."""
        activity = self._session.activity
        share_text, final_game = self._create_share_text(activity), activity.get_final_game()
        recording = activity.get_recording() or Recording(
            activity.game.config._replace(level=None), (final_game or activity.game).score
        )
        recording, unnamed = self.apply_player_name(recording), recording.replace_player_name("")
        is_decodable = try_decode_recording(encode_recording(unnamed)) is not None
        is_shortened = len(format_share_link(unnamed, self.base_url)) > MAX_LINK_LENGTH or not is_decodable
        full_link = format_share_link(recording, self.base_url, drop_index)
        link = format_share_link(recording.challenge, self.base_url) if is_shortened else full_link
        message = (
            share_text.message
            if share_text
            else _describe_unverified(activity, unnamed, is_shortened=is_shortened)
        )
        spare_length = MAX_MESSAGE_LENGTH - MAX_TEXT_LENGTH - len(link)
        is_name_omitted = spare_length < 0 and not is_shortened
        if is_name_omitted:  # the replay takes priority over the name
            link = full_link = format_share_link(unnamed, self.base_url, drop_index)
        name = isolate_player_name(recording.details.player_name)
        # A code point can be two UTF-16 code units, and the separator has up to two characters.
        if name and activity.is_own_game and 2 * len(name) + 2 <= spare_length:
            message = localize_text("share.named", name=name, message=message)
        note_key = "share.name_omitted" if is_name_omitted else "share.name_note"
        dom.set_text("share-name-note", localize_text(note_key))
        dom.set_share_data(link, message, full_link, is_url=bool(self.base_url))
        dom.set_visible("share-shortened", is_visible=is_shortened)
        dom.set_visible("share-copy-replay", is_visible=is_shortened and is_decodable)
        if share_text and final_game:
            file_name = f"melon-drop-{'-'.join(map(str, final_game.scores))}.png"
            dom.set_share_picture(
                file_name, share_text.picture_caption, share_text.picture_subtitle, len(final_game.world.ids)
            )

    def _start_sharing(
        self,
        fragment_and_message: tuple[str, LocalizedText] | None,
        picture: PictureText | None = None,
    ) -> None:
        """The system's share sheet opens over this dialog, which serves a browser that has no sheet."""
        self._session.open_dialog(self)
        self._fragment_and_message, self._picture = fragment_and_message, picture
        self._dom.clear_share_picture()
        self.render_dialog(self._dom)  # the page needs the share data before it opens the sheet
        self._dom.open_share_sheet()

    def _set_player_name(self, text: str) -> None:
        self._typed_name, self._status = sanitize_player_name(text), ""  # a copied link is now outdated
        self._preferences.change_setting("player_name", self._typed_name)

    def _set_start_at_drop(self, is_checked: bool) -> None:
        self._starts_at_drop, self._status = is_checked, ""

    def _report_outcome(self, outcome: str) -> None:
        self._status = localize_text(f"share.{outcome}")

    def _create_share_text(self, activity: Activity) -> ShareText | None:
        if (result := activity.get_result()) is None:
            return None
        day = activity.record.daily_date
        streak_length = read_streak(self._session.store, day).current_length if day else 0
        daily_try = read_daily_try(self._session.store, day) if day else None
        return activity.presentation.create_share_text(
            activity.record,
            result,
            is_own_game=activity.is_own_game,
            streak_length=streak_length,
            recap=daily_try.recap if daily_try else "",
        )


def _describe_unverified(activity: Activity, recording: Recording, *, is_shortened: bool) -> LocalizedText:
    """Return the message for a replay that has not been simulated to its end yet."""
    is_plain_score = recording.details == RecordingDetails() and activity.presentation.has_single_score
    if is_plain_score and activity.is_own_game:
        return localize_text("share.message", score=recording.score)
    if is_shortened:
        return localize_text("share.passed_on", score=recording.score)
    return localize_text("share.unchecked")
