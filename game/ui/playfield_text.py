"""The string keys whose wording depends on the playfield's geometry."""

from typing import NamedTuple

from game.rules.geometry import Geometry


class PlayfieldKeys(NamedTuple):
    board_label: str
    overflow_lesson: str
    overflow_warning: str
    overflow_result: str


_KEYS_BY_BOUNDARY_NAME = {
    "line": PlayfieldKeys("board", "lesson.line", "say.danger", "over.above_line"),
    "atmosphere": PlayfieldKeys("planet.board", "lesson.atmosphere", "planet.danger", "planet.overflow"),
}


def get_playfield_keys(geometry: Geometry) -> PlayfieldKeys:
    return _KEYS_BY_BOUNDARY_NAME[geometry.boundary_name]
