"""The melody and chord progression, in C major.

A section is a string of space-separated bars. A bar is `chord:symbols`, with a symbol for each of its eight
quavers: "C" to "B" is the octave from middle C, "c" to "b" the octave above, "^" the C above that, and "."
starts no new note.
"""

PITCH_BY_SYMBOL = dict(
    zip("CDEFGABcdefgab^", (60, 62, 64, 65, 67, 69, 71, 72, 74, 76, 77, 79, 81, 83, 84), strict=True)
)

_VERSE_A = "C:e.gec.G. Am:A.ce.dc. F:A.cf.ec. G:d...BAG. C:e.gec.G. Am:A.ce.ga. G:g.ed.Bd. C:c......."
_VERSE_B = "C:e.gec.G. Em:B.eg.ed. F:c.fa.gf. C:e...c... F:a.gfc.A. Em:g.edB.G. Dm:F.Ad.ef. G:d...G.B."
_CHORUS = "F:a..a.gf. G:g..d..ef Em:g..g.de. Am:e..c..de Dm:f..f.ed. Em:e.g.B.e. F:f.a.^.a. G:g......."
_BRIDGE = "Am:..Ace..d Em:B...G... F:..FAc..d C:e...G... Dm:..DFA.d. Am:c.B.A.E. F:F.A.c.e. G:d......."
_VERSE_C = "C:Gc.Gc.e. F:f.c.A... C:Gc.Gc.g. G:d.B.G... Am:Ac.Ac.e. F:a.f.c.f. G:de.dB.G. C:c.G.c..."
_INTERLUDE = "F:c...A... C:G....... Dm:F...A.d. Am:c....... F:c...f... C:e...G... Dm:A...d.f. G:d......."

BARS_PER_SECTION = 8
SONG_FORM = (
    *(_VERSE_A, _VERSE_B, _CHORUS, _VERSE_A, _INTERLUDE, _BRIDGE, _CHORUS),
    *(_VERSE_C, _VERSE_B, _BRIDGE, _INTERLUDE, _VERSE_C, _CHORUS, _INTERLUDE),
)
