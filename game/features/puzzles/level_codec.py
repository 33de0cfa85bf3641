"""Encodes a puzzle as the code in a level link, and decodes it. docs/links.md specifies the format."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from game.features.puzzles import limits
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.replay.codec import NewerLinkError
from game.replay.frames import (
    LinkError,
    decode_frame,
    encode_frame,
    join_segments,
    pack_varints,
    read_number,
    read_numbers,
    require_at_most,
    segment_code,
    unpack_varints,
)
from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind
from game.rules.parameters import Rules
from game.rules.registry import RELEASED_RULES

LEVEL_FORMAT_VERSION = 1
_MAX_CODE_POINT = 0x10FFFF


def encode_puzzle(puzzle: Puzzle) -> str:
    """Return the code for `puzzle`, with its title sanitized. Raise LimitError if it exceeds a limit."""
    puzzle = puzzle._replace(title=limits.sanitize_title(puzzle.title))
    limits.check_puzzle(puzzle)
    base, arena = puzzle.base_rules, puzzle.arena
    numbers = [LEVEL_FORMAT_VERSION, base.version, base.link_id, puzzle.width, puzzle.danger_line_y]
    numbers += [*puzzle.objective, puzzle.drop_limit, arena.floor]
    tables: tuple[Sequence[Sequence[int]], ...] = (
        [(tier,) for tier in puzzle.sequence],
        [(x,) for x in puzzle.solution],
        puzzle.fruit,
        [(*obstacle[:4], obstacle.angle_degrees + limits.MAX_ANGLE_DEGREES) for obstacle in arena.obstacles],
        [(ord(character),) for character in puzzle.title],
    )
    for rows in tables:
        numbers += [len(rows), *(number for row in rows for number in row)]
    return encode_frame(bytes(pack_varints(numbers)))


def format_level_fragment(code: str) -> str:
    return f"level={segment_code(code)}"


def decode_puzzle(text: str) -> Puzzle:
    """Decode the code at the start of `text`. Raise LinkError if it is invalid or exceeds a limit."""
    numbers = unpack_varints(decode_frame(join_segments(text)))
    if read_number(numbers, "version") != LEVEL_FORMAT_VERSION:
        raise NewerLinkError(message_key="shared.newer")
    base_rules = _find_base_rules(*read_numbers(numbers, "base_rules", 2))
    width, danger_line_y, objective_kind, objective_value, drop_limit, floor = read_numbers(
        numbers, "header", 6
    )
    sequence = _read_table(numbers, 1, limits.MAX_SEQUENCE_LENGTH, "limit.drops")
    solution = _read_table(numbers, 1, limits.MAX_DROP_LIMIT, "limit.drops")
    fruit_rows = _read_table(numbers, 3, limits.MAX_FRUIT_COUNT, "limit.fruit")
    obstacles = tuple(
        Obstacle(_parse_enum(ObstacleKind, kind), x, y, size, angle - limits.MAX_ANGLE_DEGREES)
        for kind, x, y, size, angle in _read_table(numbers, 5, limits.MAX_OBSTACLE_COUNT, "limit.obstacles")
    )
    puzzle = Puzzle(
        objective=Objective(_parse_enum(ObjectiveKind, objective_kind), objective_value),
        sequence=tuple(tier for (tier,) in sequence),
        drop_limit=drop_limit,
        fruit=tuple(PuzzleFruit(*row) for row in fruit_rows),
        arena=Arena(_parse_enum(FloorShape, floor), obstacles),
        width=width,
        danger_line_y=danger_line_y,
        base_rules=base_rules,
        solution=tuple(x for (x,) in solution),
        title=_read_title(numbers),
    )
    if next(numbers, None) is not None:
        raise LinkError("link.garbled", "level has a number after its title, expected none")
    limits.check_puzzle(puzzle)
    return puzzle


def _read_table(
    numbers: Iterator[int], column_count: int, max_row_count: int, message_key: str
) -> list[list[int]]:
    """Read a row count, and then that many rows. `message_key` reports a count over `max_row_count`."""
    row_count = read_number(numbers, "row_count", max_row_count, message_key)
    return [read_numbers(numbers, "row", column_count) for _ in range(row_count)]


def _read_title(numbers: Iterator[int]) -> str:
    code_points = [
        code_point for (code_point,) in _read_table(numbers, 1, limits.MAX_TITLE_LENGTH, "limit.title")
    ]
    require_at_most("code_point", max(code_points, default=0), _MAX_CODE_POINT, "link.garbled")
    return limits.sanitize_title("".join(map(chr, code_points)))


def _find_base_rules(version: int, link_id: int) -> Rules:
    for rules in RELEASED_RULES:
        if (rules.version, rules.link_id) == (version, link_id):
            return rules
    raise NewerLinkError(message_key="shared.newer")


def _parse_enum[E: IntEnum](enum_type: type[E], value: int) -> E:
    """The frame's checksum is valid, so an unknown `value` is a member that a later release has added."""
    try:
        return enum_type(value)
    except ValueError:
        raise NewerLinkError(message_key="shared.newer") from None
