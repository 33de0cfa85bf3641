"""Edits the sections of a WebAssembly module."""

from collections.abc import Iterator, Sequence
from io import BytesIO

HEADER_SIZE = 8
CODE_SECTION_ID = 10
DATA_SECTION_IDS = (11, 12)  # "data" and "data count"


def strip_data_sections(module: bytes) -> bytes:
    sections = [section for section in _read_sections(module) if section[0] not in DATA_SECTION_IDS]
    return _join_sections(module[:HEADER_SIZE], sections)


def read_function_bodies(module: bytes) -> list[bytes]:
    stream = BytesIO(dict(_read_sections(module))[CODE_SECTION_ID])
    return [stream.read(_read_leb128(stream)) for _ in range(_read_leb128(stream))]


def replace_function_bodies(module: bytes, bodies: Sequence[bytes]) -> bytes:
    code = _encode_leb128(len(bodies)) + b"".join(map(_prefix_size, bodies))
    sections = [
        (section_id, code if section_id == CODE_SECTION_ID else contents)
        for section_id, contents in _read_sections(module)
    ]
    return _join_sections(module[:HEADER_SIZE], sections)


def _read_sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the ID and the contents of each section."""
    stream = BytesIO(module[HEADER_SIZE:])
    while id_byte := stream.read(1):
        yield id_byte[0], stream.read(_read_leb128(stream))


def _join_sections(header: bytes, sections: Sequence[tuple[int, bytes]]) -> bytes:
    return header + b"".join(
        bytes([section_id]) + _prefix_size(contents) for section_id, contents in sections
    )


def _prefix_size(contents: bytes) -> bytes:
    return _encode_leb128(len(contents)) + contents


def _read_leb128(stream: BytesIO) -> int:
    """Read an unsigned LEB128 integer."""
    byte = stream.read(1)[0]
    return byte if byte < 0x80 else byte - 0x80 + (_read_leb128(stream) << 7)


def _encode_leb128(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _encode_leb128(value >> 7)
