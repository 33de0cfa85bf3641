"""The typed interface to the page's encoder. web/page/features/clip/protocol.js has the other side.

`start_encoding` makes the page pull each frame from a `ClipProducer`, then its notes, and report an outcome.
The page owns `#clip-video`: it sets the source before it reports "ready", and `discard_clip` removes it.
"""

from typing import Literal, NamedTuple, Protocol

from game.audio.instruments import INSTRUMENTS, Note
from game.ui.i18n import Content
from game.ui.user_interface import UserInterface

FRAME_RATE = 30

type ClipOutcome = Literal[
    "ready",
    "ready_silent",  # the browser has no audio encoder
    "unsupported",  # the browser has no video encoder; no frame was requested
    "failed",  # an encoder reported an error
    "context_lost",  # the canvas lost its WebGL context
    "saved",  # after `save_clip`, or after `share_clip` if the share sheet could not open
]


class ClipDescription(NamedTuple):
    file_stem: str  # the page appends the container's extension
    frame_count: int  # at FRAME_RATE
    title: Content  # above the score: a few words, such as the mode and the date
    is_preview_muted: bool


class ClipProducer(Protocol):
    def draw_next_frame(self, width_pixels: int) -> Content | None:
        """Draw the next frame on the game's canvas, `width_pixels` wide, and return its score.

        Return None after a slice of work that drew nothing, and the page calls again. The page is not
        rendered after this call, so send any progress through `DomCommandBuffer` directly.
        """

    def list_notes(self) -> tuple[list[Note], list[Note]]:
        """Return the music and the effects, timed from the first frame. It is called after the last frame."""

    def handle_outcome(self, outcome: ClipOutcome, *, can_share: bool) -> None:
        """`can_share` is whether the browser can share the finished file. The page is rendered afterwards."""


class ClipEncoder:
    """Create one when the feature is installed."""

    def __init__(self, ui: UserInterface, producer: ClipProducer) -> None:
        self._dom = ui.dom
        self._actions = ui.actions
        self._producer = producer
        ui.features.request_handlers |= {
            "clip-frame": producer.draw_next_frame,
            "clip-notes": lambda: (INSTRUMENTS, *producer.list_notes()),
            "clip-outcome": self._report_outcome,
        }

    def start_encoding(self, description: ClipDescription) -> None:
        """This first discards any earlier clip."""
        self._dom.call_feature("clip", "startEncoding", description, FRAME_RATE)

    def discard_clip(self) -> None:
        """Cancel any encoding, and free the file and the preview. The producer gets no further call."""
        self._dom.call_feature("clip", "discardClip")

    def share_clip(self, message: Content, link: str) -> None:
        """Call this from the action of a press, because the share sheet requires a user gesture."""
        self._dom.call_feature("clip", "shareClip", message, link)

    def save_clip(self) -> None:
        self._dom.call_feature("clip", "saveClip")

    def _report_outcome(self, outcome: ClipOutcome, can_share: bool) -> None:
        self._producer.handle_outcome(outcome, can_share=can_share)
        self._actions.notify_change()
