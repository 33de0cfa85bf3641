"""Sample levels, their links, and level codes that `encode_puzzle` would refuse to write."""

from itertools import chain

from game.features.puzzles.level_codec import encode_puzzle, format_level_fragment
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.replay.frames import encode_frame, pack_varints

# The first drop of the solution misses, so one drop at x = 100 beats the maker.
SAMPLE_PUZZLE = Puzzle(
    Objective(ObjectiveKind.GROW, 4),
    sequence=(3,),
    drop_limit=3,
    fruit=(PuzzleFruit(3, 100, 29),),
    solution=(300, 100),
    title="Two oranges",
)
_VALID_FIELDS = {
    "format": [1],
    "rules": [2, 0],
    "bowl": [340, 420],
    "objective": [0, 4],
    "drop_limit": [3],
    "floor": [0],
    "sequence": [1, 3],
    "solution": [0],
    "fruit": [0],
    "obstacles": [0],
    "title": [0],
}


def create_level_link(puzzle=SAMPLE_PUZZLE):
    return "#" + format_level_fragment(encode_puzzle(puzzle))


def create_raw_code(**fields):
    """Return a code with a valid checksum, in which `fields` replace the numbers of a valid level."""
    return encode_frame(bytes(pack_varints(chain(*(_VALID_FIELDS | fields).values()))))
