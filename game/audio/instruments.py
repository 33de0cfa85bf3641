"""Additive synthesiser patches: each instrument is a sum of decaying sine waves.

web/page/audio/synth.js reads these tuples as arrays, so their field order must match it.
"""

from typing import NamedTuple


class Note(NamedTuple):
    instrument: str  # a key of `INSTRUMENTS`
    pitch: int  # a MIDI note number: semitones, with middle C at 60
    start_seconds: float  # from the start of its bar or sound effect
    gain: float


class Partial(NamedTuple):
    frequency_ratio: float  # the partial's frequency divided by the note's
    gain: float
    decay_seconds: float  # the time for the amplitude to fall to 1/e
    frequency_jitter: float = 0  # random deviation as a fraction of the frequency; about 1 produces noise


class Instrument(NamedTuple):
    duration_seconds: float
    attack_seconds: float
    partials: tuple[Partial, ...]
    pitch_bend: float = 0  # the initial frequency offset, as a fraction of the note's frequency
    bend_seconds: float = 1  # the time for `pitch_bend` to fall to 1/e


INSTRUMENTS = {
    "marimba": Instrument(
        0.9, 0.003, (Partial(1, 1, 0.24), Partial(4, 0.25, 0.05), Partial(9.2, 0.05, 0.015))
    ),
    "kalimba": Instrument(
        1.1, 0.003, (Partial(1, 0.85, 0.32), Partial(2, 0.2, 0.14), Partial(5.9, 0.12, 0.025))
    ),
    "ocarina": Instrument(
        0.7, 0.04, (Partial(1, 0.85, 0.34), Partial(2, 0.1, 0.25), Partial(3, 0.08, 0.2)), -0.03, 0.03
    ),
    "keys": Instrument(1.6, 0.012, (Partial(1, 1, 0.6), Partial(2.003, 0.3, 0.35), Partial(3, 0.1, 0.15))),
    "pluck": Instrument(0.35, 0.004, (Partial(1, 1, 0.1), Partial(2, 0.45, 0.07), Partial(3, 0.25, 0.04))),
    # Phone speakers reproduce little below 300 Hz, so the bass has strong overtones to stay audible.
    "bass": Instrument(
        0.7,
        0.008,
        (Partial(1, 0.8, 0.28), Partial(2, 0.5, 0.2), Partial(3, 0.28, 0.13), Partial(5, 0.1, 0.06)),
    ),
    "shaker": Instrument(0.09, 0.012, (Partial(8, 1, 0.022, 0.9),)),
    "wood": Instrument(0.1, 0.002, (Partial(1, 1, 0.02), Partial(2.6, 0.35, 0.01))),
    "chime": Instrument(
        0.8, 0.003, (Partial(1, 1, 0.2), Partial(2, 0.3, 0.1), Partial(3, 0.14, 0.05), Partial(4, 0.08, 0.03))
    ),
    "horn": Instrument(
        0.8, 0.025, tuple(Partial(n, 0.7 / n, 0.4 - 0.045 * n) for n in range(1, 7)), -0.04, 0.025
    ),
    "whoop": Instrument(0.12, 0.008, (Partial(1, 1, 0.04), Partial(3, 0.12, 0.03, 1.2)), 0.9, 0.035),
    "whoosh": Instrument(0.55, 0.12, (Partial(1, 0.7, 0.16), Partial(2, 0.6, 0.16, 0.9)), -0.7, 0.25),
    "crunch": Instrument(0.2, 0.002, (Partial(1, 0.6, 0.03), Partial(7, 0.8, 0.045, 1.6))),
    "spring": Instrument(0.3, 0.003, (Partial(1, 1, 0.08), Partial(3, 0.25, 0.05)), -0.5, 0.04),
    "thud": Instrument(
        0.22, 0.003, (Partial(1, 1, 0.055), Partial(2.3, 0.4, 0.025), Partial(5, 0.2, 0.01, 1.5)), 0.7, 0.015
    ),
    "pop": Instrument(
        0.14, 0.002, (Partial(1, 1, 0.028), Partial(2.4, 0.25, 0.015), Partial(5, 0.2, 0.03, 1)), -0.6, 0.018
    ),
}
