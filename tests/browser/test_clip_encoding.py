"""The browser's half of a clip: the decoded file, the choice of codecs, the size limit, errors and Cancel."""

import json
import struct
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.audio.instruments import INSTRUMENTS, Note
from game.replay.codec import encode_recording
from game.replay.recording import create_recording
from tests.support.page_sources import read_strings

SUPPORT_DIRECTORY = Path(__file__).parents[1] / "support"
DECODE_CLIP_SCRIPT, MOCK_CODECS_SCRIPT = (
    (SUPPORT_DIRECTORY / name).read_text().rstrip().removesuffix(";")
    for name in ("decode_clip.js", "mock_codecs.js")
)
MAX_FILE_BYTES = 8_000_000
CARD_POINT, CARD_COLOR = (360, 128), [255, 250, 240]
STRINGS = read_strings("en")

RECORD_SHARES_AND_REVOCATIONS_SCRIPT = """
    navigator.canShare = () => true;
    navigator.share = async ({files}) => {
        if (files) window.sharedFile = [files[0].name, files[0].size, navigator.userActivation.isActive];
    };
    window.revokedUrls = [];
    const revokeUrl = URL.revokeObjectURL;
    URL.revokeObjectURL = (url) => (revokedUrls.push(url), revokeUrl(url));
"""
# Runs a second instance of the clip's script, whose host replies in place of Python.
ENCODE_WITH_MOCK_HOST_SCRIPT = """([frameCount, soundtrack]) => new Promise((resolve) => {
    let [frameIndex, file] = [0];
    const replies = {
        "clip-frame": () => (window.onFrame?.(frameIndex++), 1),
        "clip-notes": () => soundtrack,
        "clip-outcome": async (outcome) => {
            if (outcome === "saved") return;
            commands.saveClip();
            const bytes = file && new Uint8Array(await file.arrayBuffer());
            resolve({outcome, name: file?.name, base64: bytes?.toBase64()});
        },
    };
    const commands = featureScript.createCommands({
        sendRequest: (name, ...args) => replies[name](...args),
        localizeText: String,
        downloadBlob: (_, blob) => (file = blob),
        shareBaseUrl: "",
    });
    commands.startEncoding(["clip", frameCount, "Title", true], 30);
})"""


@pytest.fixture
def open_clip(create_driver, finished_game):
    """Return a function that opens the clip dialog of a replay by clicks, with only the given codecs."""

    def open_clip_dialog(codec_prefixes, init_script=""):
        mock_script = f"({MOCK_CODECS_SCRIPT})({json.dumps(codec_prefixes)});"
        driver = create_driver(init_script=mock_script + init_script)
        driver.open_page(f"#replay={encode_recording(create_recording(finished_game))}")
        driver.click_action("share")
        driver.press_buttons("Clip")
        return driver

    return open_clip_dialog


def cancel_encoding(driver):
    driver.wait_until("encoders.some((encoder) => encoder.state === 'configured')")
    driver.press_buttons("Cancel")
    driver.wait_until("encoders.every((encoder) => encoder.state === 'closed')")


def encode_with_mock_host(driver, frame_count):
    soundtrack = INSTRUMENTS, [], [Note("marimba", 72, 0, 0.3)]
    result = driver.page.evaluate(ENCODE_WITH_MOCK_HOST_SCRIPT, [frame_count, soundtrack])
    return result["outcome"], result["name"], b64decode(result["base64"] or "")


def list_top_level_boxes(mp4_bytes):
    box_types, offset = [], 0
    while offset < len(mp4_bytes):
        size, box_type = struct.unpack_from(">I4s", mp4_bytes, offset)
        box_types.append(box_type.decode())
        offset += size if size > 1 else struct.unpack_from(">Q", mp4_bytes, offset + 8)[0]
    return box_types


def read_frame_timing(mp4_bytes):
    """Return (frame count, duration in seconds) for each run of equal frame durations in the first track."""
    [timescale] = struct.unpack_from(">I", mp4_bytes, mp4_bytes.index(b"mdhd") + 16)
    offset = mp4_bytes.index(b"stts") + 8
    [run_count] = struct.unpack_from(">I", mp4_bytes, offset)
    runs = struct.iter_unpack(">II", mp4_bytes[offset + 4 : offset + 4 + 8 * run_count])
    return [(frame_count, duration / timescale) for frame_count, duration in runs]


def test_a_clip_from_a_muted_game_decodes_with_motion_and_sound_and_is_shared_and_freed(open_clip):
    driver = open_clip(["avc1", "opus"], RECORD_SHARES_AND_REVOCATIONS_SCRIPT)
    page = driver.page
    cancel_encoding(driver)
    driver.press_buttons("Close")
    driver.page.keyboard.press("m")
    driver.click_action("share")
    driver.press_buttons("Clip")
    page.wait_for_selector("#clip-video[src]", timeout=120_000)
    expect(page.locator("#clip-video")).to_have_js_property("videoWidth", 720)
    expect(page.locator("#clip-video")).to_have_js_property("muted", True)
    with page.expect_download() as download:
        driver.press_buttons("Save clip")
    file_name, mp4_bytes = download.value.suggested_filename, download.value.path().read_bytes()
    driver.click_action("share-clip")
    assert page.evaluate("sharedFile") == [file_name, len(mp4_bytes), True]
    assert file_name.endswith(".mp4")
    assert len(mp4_bytes) < MAX_FILE_BYTES
    assert list_top_level_boxes(mp4_bytes) == ["ftyp", "moov", "mdat"]
    [(frame_count, frame_seconds)] = read_frame_timing(mp4_bytes)
    assert frame_seconds == 1 / 30

    clip = page.evaluate(DECODE_CLIP_SCRIPT, [b64encode(mp4_bytes).decode(), [0.1, 2, 4], CARD_POINT])
    assert (clip["width"], clip["height"]) == (720, 1280)
    assert 6 <= clip["duration"] <= 15
    assert [clip["duration"], clip["audioDuration"]] == pytest.approx([frame_count / 30] * 2, abs=0.05)
    assert min(clip["changedFractions"]) > 0.001
    assert clip["probeColor"] == pytest.approx(CARD_COLOR, abs=5)
    assert all(0.05 < peak < 1 for peak in clip["peaksBySecond"])
    assert clip["finalPeak"] < 0.02

    preview_url = page.get_attribute("#clip-video", "src")
    driver.press_buttons("Close")
    assert page.get_attribute("#clip-video", "src") is None
    assert preview_url in page.evaluate("revokedUrls")


def test_a_browser_without_webcodecs_offers_the_picture(open_clip):
    driver = open_clip([], "delete window.VideoEncoder; delete window.AudioEncoder;")
    expect(driver.page.locator("#clip-status")).to_have_text(STRINGS["clip.unsupported"])
    driver.press_buttons(STRINGS["clip.picture"])
    expect(driver.page.locator("#share-picture")).to_have_js_property("naturalWidth", 900)


@pytest.mark.parametrize(
    ("codec_prefixes", "expected_outcome", "expected_name", "expected_codec_ids"),
    [
        (["avc1", "vp09", "mp4a", "opus"], "ready", "clip.mp4", {b"avcC", b"esds"}),
        (["vp09", "vp8", "opus"], "ready", "clip.webm", {b"V_VP9", b"A_OPUS"}),
        (["avc1", "vp09"], "ready_silent", "clip.mp4", {b"avcC"}),
    ],
    ids=["aac", "no-h264", "no-audio"],
)
def test_the_file_has_the_preferred_codecs_that_the_browser_supports(
    open_clip, codec_prefixes, expected_outcome, expected_name, expected_codec_ids
):
    driver = open_clip(codec_prefixes)
    cancel_encoding(driver)
    outcome, file_name, file_bytes = encode_with_mock_host(driver, frame_count=24)
    assert (outcome, file_name) == (expected_outcome, expected_name)
    codec_ids = b"avcC", b"esds", b"dOps", b"V_VP9", b"A_OPUS"
    assert {codec_id for codec_id in codec_ids if codec_id in file_bytes} == expected_codec_ids


def test_an_oversized_stream_drops_frames_and_an_encoder_error_or_a_lost_context_is_reported(open_clip):
    driver = open_clip(["avc1", "opus"])
    cancel_encoding(driver)
    # Pad each packet to 150 kB, so that 60 frames would have 9 MB.
    driver.page.evaluate(
        """() => {
            Object.defineProperty(EncodedVideoChunk.prototype, "byteLength", {get: () => 150_000});
        }"""
    )
    outcome, _, mp4_bytes = encode_with_mock_host(driver, frame_count=60)
    assert outcome == "ready"
    assert len(mp4_bytes) < MAX_FILE_BYTES
    assert sum(count * seconds for count, seconds in read_frame_timing(mp4_bytes)) == pytest.approx(2)

    for fault, expected_outcome in (
        ("encoders.at(-1).callbacks.error(new DOMException('', 'EncodingError'))", "failed"),
        ("canvas.getContext('webgl').getExtension('WEBGL_lose_context').loseContext()", "context_lost"),
    ):
        driver.page.evaluate(f"() => void (window.onFrame = (index) => index === 3 && {fault})")
        assert encode_with_mock_host(driver, frame_count=24) == (expected_outcome, None, b"")
        assert driver.page.evaluate("encoders.every((encoder) => encoder.state === 'closed')")
