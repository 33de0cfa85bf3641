"""Arranges the music one bar at a time, from a `MusicStyle` and the bowl's fill ratio."""

from collections.abc import Iterator
from typing import NamedTuple

from game.audio.instruments import Note
from game.audio.melody import BARS_PER_SECTION, PITCH_BY_SYMBOL, SONG_FORM

type PitchesBySymbol = dict[str, tuple[int, ...]]
"""Maps each symbol of a pattern to the MIDI pitches that it plays."""


class Chord(NamedTuple):
    root_pitch: int  # the MIDI pitch of the bass note
    pitches: tuple[int, ...]  # MIDI pitches in close voicing below the melody, for smooth voice leading


CHORDS = {
    "C": Chord(48, (55, 60, 64)),
    "Dm": Chord(50, (57, 62, 65)),
    "Em": Chord(40, (55, 59, 64)),
    "F": Chord(41, (57, 60, 65)),
    "G": Chord(43, (55, 59, 62)),
    "Am": Chord(45, (57, 60, 64)),
}


class Track(NamedTuple):
    """One instrument's part in the accompaniment.

    A pattern has a symbol for each of a bar's eight quavers: "r" is the root, "f" the fifth, "x" the whole
    chord, "0" to "2" the chord tone at that index an octave up, "t" a percussion hit and "." no new note.
    Successive sections cycle through `patterns`.
    """

    instrument: str
    gain: float
    patterns: tuple[str, ...]
    min_fill_ratio: float = 0  # the track is silent while the bowl's fill ratio is below this


class MusicStyle(NamedTuple):
    quaver_seconds: float
    swing: float  # the delay of each offbeat, as a fraction of a quaver
    tracks: tuple[Track, ...]
    chord_substitutions: dict[str, str]  # written chord name to played chord name


RELAXED_STYLE = MusicStyle(
    quaver_seconds=0.29,
    swing=0.2,
    tracks=(
        Track("bass", 0.16, ("r...f...", "r..rf...", "r.....f.", "r..f..r.")),
        Track("keys", 0.045, ("x.......",)),
        Track("pluck", 0.07, ("..x...x.", "...x..x.", "..x..x..", "..x...xx"), min_fill_ratio=0.2),
        Track("shaker", 0.045, (".t.t.t.t", "t.tt.ttt"), min_fill_ratio=0.4),
        Track("kalimba", 0.085, (".0.1.2.1", ".2.1.0.1", ".01..21.", ".1.2.1.0"), min_fill_ratio=0.6),
        Track("wood", 0.1, ("..t...t.",), min_fill_ratio=0.75),
    ),
    chord_substitutions={},
)
TENSE_STYLE = MusicStyle(
    quaver_seconds=0.22,
    swing=0,
    tracks=(
        Track("bass", 0.14, ("rrrrrrrr",)),
        Track("pluck", 0.06, ("x..x..x.",)),
        Track("wood", 0.08, ("t.t.t.t.",)),
        Track("shaker", 0.05, ("tttttttt",)),
    ),
    chord_substitutions={"C": "Am", "F": "Dm", "G": "Em"},  # each major chord to its relative minor
)
FEVER_STYLE = MusicStyle(
    quaver_seconds=0.2,
    swing=0,
    tracks=(
        Track("thud", 0.13, ("r.r.r.r.",)),
        Track("bass", 0.14, (".r.r.r.f",)),
        Track("pluck", 0.06, ("x..x..x.",)),
        Track("chime", 0.06, ("01210121", "21012101")),
        Track("shaker", 0.06, (".t.t.ttt",)),
    ),
    chord_substitutions={},
)

# One per section. 3 is coprime with the 14 sections of `SONG_FORM`, so each repeat changes instruments.
_LEAD_INSTRUMENTS = ("marimba", "ocarina", "kalimba")
_LEAD_GAIN = 0.2
_ACCENT_GAINS = (1, 0.75, 0.9, 0.75, 0.95, 0.75, 0.9, 0.8)  # the gain multiplier of each quaver in a bar
_PERCUSSION_PITCH = 79
_STRUM_INTERVAL_SECONDS = 0.012


class Bar(NamedTuple):
    duration_seconds: float
    notes: list[Note]


def arrange_bar(bar_index: int, style: MusicStyle, fill_ratio: float) -> Bar:
    """Return the melody and accompaniment of one bar.

    `bar_index` starts at 0 and is unbounded, because `SONG_FORM` repeats. `fill_ratio` is 0 for an empty bowl
    and about 1 for a full one.
    """
    section_index, index_in_section = divmod(bar_index, BARS_PER_SECTION)
    section = SONG_FORM[section_index % len(SONG_FORM)]
    chord_name, melody = section.split()[index_in_section].split(":")
    chord_pitches = _get_pitches_by_symbol(CHORDS[style.chord_substitutions.get(chord_name, chord_name)])
    melody_pitches: PitchesBySymbol = {symbol: (pitch,) for symbol, pitch in PITCH_BY_SYMBOL.items()}
    lead_instrument = _LEAD_INSTRUMENTS[section_index % len(_LEAD_INSTRUMENTS)]
    notes = list(_expand_pattern(style, lead_instrument, _LEAD_GAIN, melody, melody_pitches))
    for track in style.tracks:
        if fill_ratio >= track.min_fill_ratio:
            pattern = track.patterns[section_index % len(track.patterns)]
            notes += _expand_pattern(style, track.instrument, track.gain, pattern, chord_pitches)
    return Bar(len(_ACCENT_GAINS) * style.quaver_seconds, notes)


def arrange_cadence() -> list[Note]:
    """Return the F, G, C cadence that ends the music at game over, whichever bar was playing."""
    notes = []
    for chord_name, instrument, start_seconds in (
        ("F", "pluck", 0),
        ("G", "pluck", 0.55),
        ("C", "keys", 1.1),
    ):
        chord = CHORDS[chord_name]
        notes.append(Note("bass", chord.root_pitch, start_seconds, 0.2))
        notes += _strum_chord(instrument, chord.pitches, start_seconds, 0.09)
    return notes


def _get_pitches_by_symbol(chord: Chord) -> PitchesBySymbol:
    """Return the pitches of each `Track` pattern symbol while `chord` is playing."""
    upper_tones = {str(index): (tone + 12,) for index, tone in enumerate(chord.pitches)}
    fifth = chord.root_pitch + (7 if chord.root_pitch < 48 else -5)
    return {
        "r": (chord.root_pitch,),
        "f": (fifth,),
        "x": chord.pitches,
        "t": (_PERCUSSION_PITCH,),
        **upper_tones,
    }


def _expand_pattern(
    style: MusicStyle, instrument: str, gain: float, pattern: str, pitches_by_symbol: PitchesBySymbol
) -> Iterator[Note]:
    """Yield the notes of `pattern`, which has one symbol per quaver, with swing and accents applied."""
    for quaver_index, symbol in enumerate(pattern):
        if symbol != ".":
            start_seconds = (quaver_index + quaver_index % 2 * style.swing) * style.quaver_seconds
            accented_gain = gain * _ACCENT_GAINS[quaver_index]
            yield from _strum_chord(instrument, pitches_by_symbol[symbol], start_seconds, accented_gain)


def _strum_chord(
    instrument: str, pitches: tuple[int, ...], start_seconds: float, gain: float
) -> Iterator[Note]:
    for index, pitch in enumerate(pitches):
        yield Note(instrument, pitch, start_seconds + index * _STRUM_INTERVAL_SECONDS, gain)
