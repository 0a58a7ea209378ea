"""The tunes. Pitches are degrees of the scale: 1 is the key note, and 8 an octave above it."""

from typing import NamedTuple

_MINOR = 0, 2, 3, 5, 7, 8, 10
_DORIAN = 0, 2, 3, 5, 7, 9, 10
_MIXOLYDIAN = 0, 2, 4, 5, 7, 9, 10
_PHRYGIAN = 0, 1, 3, 5, 7, 8, 10
_HARMONIC_MINOR = 0, 2, 3, 5, 7, 8, 11


class Passage(NamedTuple):
    """Eight bars."""

    chords: str
    """The root of each bar's chord."""
    melody: str
    """In eighth notes. A dash holds the note before it, and a dot is a rest."""


class Theme(NamedTuple):
    key: int
    """In semitones from middle C."""
    scale: tuple[int, ...]
    tempo: int
    verse: Passage
    chorus: Passage
    bass: str
    """A bar in sixteenth notes, as degrees from the chord's root."""
    arpeggio: str
    """Written like `bass`."""
    drums: str
    """A bar in sixteenth notes: k is the kick, and s the snare."""

    def pitch(self, degree: int) -> int:
        octave, place = divmod(degree - 1, 7)
        return self.key + 12 * octave + self.scale[place]


THEMES = (
    Theme(
        key=-3,
        scale=_MINOR,
        tempo=112,
        verse=Passage(
            "1 6 3 7 1 6 4 5",
            """5 - - 8 7 - 5 - | 6 - - 5 3 - - . | 5 - - 7 10 - 9 8 | 9 - - - 7 - . .
            5 - - 8 7 - 5 - | 6 - - 8 10 - - . | 11 - 10 - 8 - 6 - | 7 - - - 5 - . .""",
        ),
        chorus=Passage(
            "6 7 1 3 6 7 1 1",
            """10 - - 8 - - 10 - | 11 - - 9 - - 7 - | 12 - - 10 - - 8 9 | 10 - - - - - . .
            10 - - 8 - - 10 - | 11 - 12 - 11 - 9 - | 8 - - - - - 7 9 | 8 - - - . . . .""",
        ),
        bass="1 - - . . . 1 - 1 - - . 5 - 8 -",
        arpeggio="1 . 5 8 . 5 10 . 1 . 5 8 . 10 8 5",
        drums="k . . . s . . . k . k . s . . .",
    ),
    Theme(
        key=2,
        scale=_DORIAN,
        tempo=120,
        verse=Passage(
            "1 4 1 7 1 4 3 7",
            """1 - 3 5 - 5 4 3 | 4 - 6 - - 4 . . | 1 - 3 5 - 5 7 8 | 7 - - 4 - - . .
            1 - 3 5 - 5 4 3 | 4 - 6 8 - 8 7 6 | 7 - 5 - 3 - 5 - | 4 - - 2 - - . .""",
        ),
        chorus=Passage(
            "3 4 5 1 3 4 7 1",
            """. 7 7 8 10 - 7 - | 8 - - 6 - - 4 - | . 5 7 8 9 - 7 - | 8 - - 5 - - . .
            . 7 7 8 10 - 7 - | 11 - - 10 8 - 6 - | 7 - 9 - 7 - 4 - | 5 - 3 2 1 - - .""",
        ),
        bass="1 - . 1 . . 8 . 1 - . 1 . 5 8 .",
        arpeggio="1 3 5 8 . 5 8 . 1 3 5 10 . 8 5 .",
        drums="k . . k s . . . k . . k s . . .",
    ),
    Theme(
        key=-2,
        scale=_MIXOLYDIAN,
        tempo=126,
        verse=Passage(
            "1 7 4 1 6 7 4 5",
            """8 - - - 5 - 8 9 | 9 - - - 7 - 4 - | 6 - - 8 - - 11 - | 10 - - - 8 - . .
            8 - - - 6 - 8 10 | 11 - - - 9 - 7 - | 8 - - 6 - - 4 - | 5 - - - - - . .""",
        ),
        chorus=Passage(
            "4 1 7 2 4 6 7 1",
            """11 - 11 10 11 - 13 - | 12 - - 10 8 - - . | 9 - 9 8 9 - 11 - | 9 - - 8 6 - - .
            11 - 11 10 11 - 13 - | 13 - - 12 10 - 8 - | 9 - - 7 - - 9 - | 8 - - - - - . .""",
        ),
        bass="1 . 1 - 1 . 1 - 1 . 1 - 1 . 5 -",
        arpeggio="1 5 8 1 5 8 10 8 1 5 8 1 5 8 10 12",
        drums="k . . . s . . k k . . . s . . .",
    ),
    Theme(
        key=0,
        scale=_MINOR,
        tempo=132,
        verse=Passage(
            "1 1 4 4 6 7 1 5",
            """8 . 8 7 8 - 5 - | . 3 4 5 - 4 3 - | 8 . 8 7 8 - 6 - | . 4 5 6 - 5 4 -
            6 - - 8 10 - 8 - | 7 - - 9 11 - 9 - | 10 - 9 8 - 7 8 - | 5 - - - - - . .""",
        ),
        chorus=Passage(
            "6 3 7 1 6 3 4 5",
            """10 - - - - 9 8 - | 7 - - - 5 - 7 - | 9 - - - - 8 7 - | 8 - - - 5 - . .
            10 - - - - 9 8 - | 12 - - - 10 - 7 - | 11 - - 10 8 - 6 - | 7 - - - 9 - - .""",
        ),
        bass="1 - 8 . 1 - 8 . 1 - 8 . 1 1 8 .",
        arpeggio="8 5 3 1 8 5 3 1 10 8 5 3 10 8 5 3",
        drums="k . . . s . k . . . k . s . . .",
    ),
    Theme(
        key=-1,
        scale=_PHRYGIAN,
        tempo=140,
        verse=Passage(
            "1 2 1 7 1 2 4 2",
            """5 - - 5 8 - 5 - | 6 - - 4 - - 2 - | 5 - - 5 8 - 10 - | 9 - - 7 - - . .
            5 - - 5 8 - 5 - | 6 - - 9 - - 11 - | 11 - 10 8 - 6 8 - | 9 - - - 6 - . .""",
        ),
        chorus=Passage(
            "6 7 1 1 4 3 2 1",
            """8 - 10 - 13 - 12 10 | 11 - - 9 - - 7 - | 8 - 10 - 12 - 11 10 | 12 - - - - - . .
            13 - - 11 - - 8 - | 12 - - 10 - - 7 - | 11 - - 9 - - 6 9 | 8 - - - - - . .""",
        ),
        bass="1 - 1 1 1 - 1 1 1 - 1 1 8 - 5 5",
        arpeggio="1 8 5 8 3 8 5 8 1 8 5 8 10 8 5 3",
        drums="k . . k s . . . k . k . s . . k",
    ),
    Theme(
        key=-7,
        scale=_MINOR,
        tempo=136,
        verse=Passage(
            "1 1 7 6 1 1 6 7",
            """8 . 8 . 10 8 . 7 | 8 - - 5 - - . . | 7 . 7 . 9 7 . 6 | 6 - - 8 10 - . .
            8 . 8 . 10 8 . 12 | 11 - 10 - 8 - . . | 10 . 10 8 6 - 8 - | 9 - - - 11 - . .""",
        ),
        chorus=Passage(
            "3 7 4 1 3 7 6 5",
            """12 - - - 10 - 12 14 | 11 - - - 9 - . . | 13 - 11 - 8 - 11 13 | 12 - - - 8 - . .
            12 - - - 14 - 12 10 | 14 - - 11 - - 9 - | 13 - - 10 - - 8 10 | 9 - - - 5 - . .""",
        ),
        bass="1 . 1 . 1 1 . 1 . 1 . 1 5 . 7 .",
        arpeggio="1 1 8 . 5 5 8 . 3 3 8 . 5 10 8 .",
        drums="k . . k s . . k . k . . s . . .",
    ),
    Theme(
        key=-5,
        scale=_HARMONIC_MINOR,
        tempo=152,
        verse=Passage(
            "1 1 6 5 1 1 4 5",
            """8 8 . 8 10 - 9 8 | 12 - - 13 12 - . . | 8 8 . 8 10 - 9 8 | 7 - - 9 5 - . .
            8 8 . 8 10 - 9 8 | 12 - - 13 12 - 15 - | 13 - 12 11 - 10 11 - | 12 - - - 7 - 9 -""",
        ),
        chorus=Passage(
            "4 1 5 1 6 4 5 5",
            """15 - - 13 - - 11 - | 12 - - 10 - - 8 - | 9 - 10 11 12 - 14 - | 15 - - - 12 - . .
            15 - - 13 - - 10 - | 13 - - 11 - - 8 - | 12 - 13 12 14 - 12 - | 9 - 7 - 5 - . .""",
        ),
        bass="1 1 8 1 1 8 1 1 1 1 8 1 1 8 5 8",
        arpeggio="1 5 8 10 8 5 1 5 8 10 8 5 12 10 8 5",
        drums="k . k . s . . k k . k . s . k .",
    ),
)
