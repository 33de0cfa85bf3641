"""The melody's notation, the bars that `arrange_bar` produces for each style, and the final cadence."""

from itertools import pairwise

import pytest

from game.audio.arranger import CHORDS, RELAXED_STYLE, TENSE_STYLE, arrange_bar, arrange_cadence
from game.audio.instruments import INSTRUMENTS
from game.audio.melody import BARS_PER_SECTION, PITCH_BY_SYMBOL, SONG_FORM

C_MAJOR_PITCH_CLASSES = {0, 2, 4, 5, 7, 9, 11}
SONG_BAR_COUNT = len(SONG_FORM) * BARS_PER_SECTION


def test_every_melody_bar_has_eight_quavers_and_starts_on_a_chord_tone():
    for section in SONG_FORM:
        assert len(section.split()) == BARS_PER_SECTION
        for chord_name, melody in (bar.split(":") for bar in section.split()):
            assert len(melody) == 8
            assert PITCH_BY_SYMBOL[melody.lstrip(".")[0]] % 12 in {
                tone % 12 for tone in CHORDS[chord_name].pitches
            }


@pytest.mark.parametrize("style", [RELAXED_STYLE, TENSE_STYLE], ids=["relaxed", "tense"])
def test_every_note_has_known_instrument_is_in_c_major_and_starts_within_its_bar(style):
    for bar_index in range(SONG_BAR_COUNT):
        bar = arrange_bar(bar_index, style, 1)
        for note in bar.notes:
            assert note.instrument in INSTRUMENTS
            assert 0 <= note.start_seconds < bar.duration_seconds
            assert note.pitch % 12 in C_MAJOR_PITCH_CLASSES


def test_song_lasts_over_four_minutes_and_five_repeats_are_arranged_differently():
    repeats = [
        [
            arrange_bar(repeat_index * SONG_BAR_COUNT + index, RELAXED_STYLE, 0)
            for index in range(SONG_BAR_COUNT)
        ]
        for repeat_index in range(5)
    ]
    assert len(set(SONG_FORM)) >= 6
    assert sum(bar.duration_seconds for bar in repeats[0]) > 4 * 60
    assert len({str(bars) for bars in repeats}) == 5


def test_note_count_increases_with_fill_ratio():
    note_counts = [
        len(arrange_bar(0, RELAXED_STYLE, fill_ratio).notes) for fill_ratio in (0, 0.3, 0.5, 0.7, 0.9)
    ]
    assert all(lower_count < higher_count for lower_count, higher_count in pairwise(note_counts))


def test_tense_style_is_faster_and_moves_bass_to_relative_minor():
    relaxed_bar, tense_bar = arrange_bar(0, RELAXED_STYLE, 1), arrange_bar(0, TENSE_STYLE, 1)
    assert tense_bar.duration_seconds < 0.8 * relaxed_bar.duration_seconds
    first_bass_notes = [
        next(note for note in bar.notes if note.instrument == "bass") for bar in (relaxed_bar, tense_bar)
    ]
    assert [note.pitch % 12 for note in first_bass_notes] == [0, 9]  # C and A


def test_cadence_ends_on_tonic_chord():
    assert {note.pitch % 12 for note in arrange_cadence() if note.start_seconds >= 1.1} == {0, 4, 7}
