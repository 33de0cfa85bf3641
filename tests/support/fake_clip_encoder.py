"""Makes the requests of web/page/features/clip/script.js to an `AppDriver`, and encodes nothing."""

from typing import NamedTuple

from tests.support.fake_dom import render_text

BOARD_WIDTH_PIXELS = 600


class FakeClip(NamedTuple):
    file_stem: str
    title: str
    is_preview_muted: bool
    duration_seconds: float
    scores: list[str]  # one for each frame
    music_notes: list
    effect_notes: list


def list_clip_commands(driver):
    """Return the name and the arguments of each command for the clip's script."""
    return [
        command for feature_name, *command in driver.get_commands("callFeature") if feature_name == "clip"
    ]


def send_request(driver, *request):
    return driver.send_message("feature-request", *request).get_commands("reply")[-1][0]


def pull_frame(driver):
    """Return the text of the next frame's score."""
    while (score := send_request(driver, "clip-frame", BOARD_WIDTH_PIXELS)) is None:
        pass
    return render_text(score)


def report_outcome(driver, outcome, *, can_share=False):
    return driver.send_message("feature-request", "clip-outcome", outcome, can_share)


def encode_clip(driver, outcome="ready", *, can_share=True):
    """Complete the latest command, which must be `startEncoding`."""
    name, (file_stem, frame_count, title, is_muted), frame_rate = list_clip_commands(driver)[-1]
    assert name == "startEncoding"
    scores = [pull_frame(driver) for _ in range(frame_count)]
    instruments, music_notes, effect_notes = send_request(driver, "clip-notes")
    assert {note[0] for note in music_notes + effect_notes} <= instruments.keys()
    report_outcome(driver, outcome, can_share=can_share)
    duration_seconds = frame_count / frame_rate
    return FakeClip(
        file_stem, render_text(title), is_muted, duration_seconds, scores, music_notes, effect_notes
    )
