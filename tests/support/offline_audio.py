"""Render notes to samples in an `OfflineAudioContext`, with the page's synthesiser and output chain."""

import subprocess
from array import array
from base64 import b64decode
from math import log10
from operator import mul

from game.audio.instruments import INSTRUMENTS
from tests.support.chromium_driver import PROJECT_ROOT

SAMPLE_RATE = 44_100
_RENDER_SCRIPT = f"""async ([batches, seconds, isMusic]) => {{
    const context = new OfflineAudioContext(1, seconds * {SAMPLE_RATE}, {SAMPLE_RATE});
    const output = synth.createOutput(context);
    const input = isMusic ? synth.createStereoEcho(output) : output;
    for (const [startSeconds, notes] of batches) synth.scheduleNotes(input, notes, startSeconds);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([(await context.startRendering()).getChannelData(0)]));
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result.split(",")[1];
}}"""


class OfflineAudioRenderer:
    def __init__(self, page):
        esbuild_command = [
            PROJECT_ROOT / "node_modules/.bin/esbuild",
            PROJECT_ROOT / "web/page/audio/synth.js",
        ]
        page.add_script_tag(
            content=subprocess.check_output([*esbuild_command, "--bundle", "--global-name=synth"], text=True)
        )
        page.evaluate("(instruments) => synth.setInstruments(instruments)", INSTRUMENTS)
        self._page = page

    def render_effect(self, notes, seconds=2.4):
        return self._render_samples([(0, notes)] if notes else [], seconds, is_music=False)

    def render_music(self, bars):
        """Render `bars` in sequence, plus two seconds for the last notes to decay."""
        batches, start_seconds = [], 0
        for bar in bars:
            batches.append((start_seconds, bar.notes))
            start_seconds += bar.duration_seconds
        return self._render_samples(batches, start_seconds + 2, is_music=True)

    def _render_samples(self, batches, seconds, is_music):
        return array("f", b64decode(self._page.evaluate(_RENDER_SCRIPT, [batches, seconds, is_music])))


def compute_peak(samples):
    return max(max(samples), -min(samples))


def compute_decibels(samples):
    """Return the mean power of `samples` in dBFS."""
    return 10 * log10(sum(map(mul, samples, samples, strict=True)) / len(samples) + 1e-20)
