"""Finds the next drop of a puzzle's solution for an attempt."""

from typing import NamedTuple

HINT_FAILURE_COUNT = 3  # hints are offered after this many failed attempts
HINT_SNAP_DISTANCE = 14  # a drop this close to a displayed hint is made at the hint's x


class Hint(NamedTuple):
    drop_index: int
    x: int


def find_hint(solution: tuple[int, ...], drop_xs: tuple[int, ...]) -> Hint | None:
    """Return the first drop of `solution` that `drop_xs` lacks, or None if it starts with all of them."""
    for index, x in enumerate(solution):
        if drop_xs[index : index + 1] != (x,):
            return Hint(index, x)
    return None
