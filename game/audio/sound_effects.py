"""Maps each game event and milestone to the notes of its sound effect."""

from game.audio.instruments import Note
from game.audio.melody import PITCH_BY_SYMBOL
from game.simulation.events import (
    BumperHit,
    ClockChanged,
    DangerChanged,
    DropRefused,
    Event,
    FeverChanged,
    FruitDropped,
    FruitLanded,
    FruitMerged,
    GameEnded,
    PocketSwapped,
)

# C major pentatonic, which is consonant with itself and with every chord of the music.
_PENTATONIC_PITCHES = (60, 62, 64, 67, 69)
_MAX_SCALE_DEGREE = 17
_AUDIBLE_CLOCK_SECONDS = 5
_MIN_LANDING_SPEED = 120  # a landing at or below this speed is silent
_FULL_GAIN_LANDING_SPEED = 1400
_MIN_THUD_TIER = 5
_MIN_OCTAVE_CHIME_CHAIN_LENGTH = 3

# By `Milestone` value. Each row holds the arguments of `parse_phrase`: instrument, octave offset, seconds
# per symbol, gain and symbols.
_FANFARES = {
    "melon": (("chime", 0, 0.09, 0.2, "..Gceg.^"), ("keys", 0, 0.09, 0.12, "..C.G..E")),
    "watermelon": (
        ("horn", 0, 0.11, 0.17, "..GGGc..e.g"),
        ("horn", 0, 0.11, 0.12, "..EEEG..c.e"),
        ("bass", -1, 0.11, 0.22, ".....C....C"),
        ("chime", 1, 0.055, 0.08, "....................cdega^"),
    ),
    "two_watermelons": (
        ("horn", 0, 0.11, 0.17, "..Gceg..eg.a.g.^"),
        ("horn", 0, 0.11, 0.12, "..EGce..ce.f.d.e"),
        ("bass", -1, 0.11, 0.22, "..C..C..C..F.G.C"),
        ("chime", 1, 0.055, 0.08, "..............................cdega^ag^"),
    ),
    "medal": (("chime", 1, 0.09, 0.14, "...Gc.g"), ("horn", 0, 0.09, 0.12, "...EG.c")),
    "best": (("kalimba", 1, 0.08, 0.16, "...ceG.egc.^"), ("chime", 0, 0.08, 0.12, "...G...c...e")),
}


def get_scale_pitch(degree: int) -> int:
    """Return the MIDI pitch `degree` pentatonic steps above middle C, capped at `_MAX_SCALE_DEGREE`."""
    octave, index = divmod(min(degree, _MAX_SCALE_DEGREE), len(_PENTATONIC_PITCHES))
    return _PENTATONIC_PITCHES[index] + 12 * octave


def get_event_notes(event: Event) -> list[Note]:
    """Return the sound effect for `event`, or an empty list if it is silent."""
    match event:
        case FruitDropped(tier=tier):
            return [Note("whoop", 69 - tier, 0, 0.14)]
        case DropRefused():
            return [Note("wood", 55, 0, 0.16)]
        case FruitLanded(tier=tier, speed=speed) if speed > _MIN_LANDING_SPEED:
            gain_level = min(10, round(10 * speed / _FULL_GAIN_LANDING_SPEED))
            return [Note("thud", 60 - 2 * tier, 0, 0.036 * gain_level)]
        case BumperHit(obstacle_index=obstacle_index, speed=speed):
            gain_level = min(5, 2 + round(5 * speed / _FULL_GAIN_LANDING_SPEED))
            return [Note("spring", get_scale_pitch(5 + obstacle_index % 5), 0, 0.044 * gain_level)]
        case FruitMerged(tier=tier, chain_length=chain_length):
            degree = tier + chain_length - 1
            notes = [Note("chime", get_scale_pitch(degree), 0.01, 0.24), Note("pop", 81 - 2 * tier, 0, 0.24)]
            if tier >= _MIN_THUD_TIER:
                notes.append(Note("thud", 56 - tier, 0, 0.18))
            if chain_length >= _MIN_OCTAVE_CHIME_CHAIN_LENGTH:
                notes.append(Note("chime", get_scale_pitch(degree + len(_PENTATONIC_PITCHES)), 0.08, 0.06))
            return notes
        case PocketSwapped():
            return parse_phrase("wood", 0, 0.06, 0.16, "cg")
        case FeverChanged(is_active=is_active):
            return parse_phrase("kalimba", 0, 0.05, 0.16, "..CEGceg^" if is_active else "g.e.c")
        case DangerChanged(is_active=True):
            return parse_phrase("pluck", 0, 0.11, 0.2, "bf.bf")
        case ClockChanged(remaining_seconds=seconds) if seconds <= _AUDIBLE_CLOCK_SECONDS:
            return parse_phrase("wood", 0, 0.06, 0.12, "g")
        case GameEnded():
            # 0.275 s is half the interval between the chords of `arrange_cadence`, which plays with this.
            return parse_phrase("marimba", 0, 0.275, 0.24, "^agdc")
    return []


def get_fanfare_notes(milestone: str) -> list[Note]:
    return [note for phrase in _FANFARES[milestone] for note in parse_phrase(*phrase)]


def get_puzzle_result_notes(star_count: int) -> list[Note]:
    """Return a rising chime for each star, or two soft falling notes if `star_count` is 0."""
    if not star_count:
        return parse_phrase("marimba", 0, 0.16, 0.16, "ec")
    return [
        *parse_phrase("horn", 0, 0.08, 0.13, "EGc"),
        *parse_phrase("chime", 1, 0.25, 0.2, ".ceg"[: star_count + 1]),
    ]


def parse_phrase(
    instrument: str, octave_offset: int, symbol_seconds: float, gain: float, symbols: str
) -> list[Note]:
    """Convert `symbols`, in the notation of melody.py, to notes that are `symbol_seconds` apart."""
    return [
        Note(instrument, PITCH_BY_SYMBOL[symbol] + 12 * octave_offset, index * symbol_seconds, gain)
        for index, symbol in enumerate(symbols)
        if symbol != "."
    ]
