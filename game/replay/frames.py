"""The container of every link's code: varints in checksummed Base64 frames. docs/links.md specifies it."""

from binascii import a2b_base64, b2a_base64, crc32
from collections.abc import Iterable, Iterator
from math import inf

MAX_BYTES = 100_000

_LENGTH_BYTES = 3
_HEADER_BYTES = _LENGTH_BYTES + 4
_SEGMENT_LENGTH = 150  # characters between hyphens; short enough for the site URL to precede a segment
_SEGMENTED_PREFIX = "H"  # marks a code that is split by hyphens; an unsplit code starts with "A"
_TO_URL_SAFE = str.maketrans("+/", "-_", "=")
_FROM_URL_SAFE = str.maketrans("-_", "+/")


class LinkError(ValueError):
    """An invalid link.

    `args[0]` is the localization key of the message for the player. The optional `args[1]` is a diagnostic
    for developers.
    """


def segment_code(code: str) -> str:
    """Split a long `code` by hyphens, because some chat apps truncate a link at a long unbroken string."""
    if len(code) <= _SEGMENT_LENGTH:
        return code
    return _SEGMENTED_PREFIX + "-".join(
        code[start : start + _SEGMENT_LENGTH] for start in range(0, len(code), _SEGMENT_LENGTH)
    )


def join_segments(text: str) -> str:
    """Invert `segment_code` for the code at the start of `text`."""
    if not text.startswith(_SEGMENTED_PREFIX):
        return text
    return "".join(
        text[start : start + _SEGMENT_LENGTH] for start in range(1, len(text), _SEGMENT_LENGTH + 1)
    )


def encode_frame(content: bytes) -> str:
    """Return `content` with a length and CRC-32 header, in URL-safe Base64."""
    # The trailing zero byte makes the code end in "A". Chat apps strip a final "-" or "_" from a link.
    body = content + b"\0"
    frame = (_HEADER_BYTES + len(body)).to_bytes(_LENGTH_BYTES) + crc32(body).to_bytes(4) + body
    return b2a_base64(frame, newline=False).decode().translate(_TO_URL_SAFE)


def require_at_most(field_name: str, value: int, maximum: float, message_key: str) -> None:
    if value > maximum:
        raise LinkError(message_key, f"{field_name} is {value}, expected at most {maximum}")


def read_number(
    numbers: Iterator[int], field_name: str, maximum: float = inf, message_key: str = "link.garbled"
) -> int:
    """Raise LinkError if `numbers` is exhausted. `message_key` reports a number over `maximum`."""
    if (number := next(numbers, None)) is None:
        raise LinkError("link.garbled", f"{field_name} is missing, expected another number")
    require_at_most(field_name, number, maximum, message_key)
    return number


def read_numbers(numbers: Iterator[int], field_name: str, count: int) -> list[int]:
    return [read_number(numbers, field_name) for _ in range(count)]


def decode_frame(text: str) -> bytes:
    """Return the content of the frame at the start of `text`. Raise LinkError if it is invalid."""
    if len(text) < 4:
        raise LinkError("link.cut_off", f"frame has {len(text)} characters, expected at least 4")
    length = int.from_bytes(_decode_base64(text[:4]))
    require_at_most("length", length, MAX_BYTES, "link.too_long" if len(text) > MAX_BYTES else "link.garbled")
    character_count = (length * 4 + 2) // 3
    if len(text) < character_count:
        raise LinkError("link.cut_off", f"frame has {len(text)} characters, expected {character_count}")
    content = _decode_base64(text[:character_count])[_HEADER_BYTES:-1]
    if encode_frame(content) != text[:character_count]:
        raise LinkError("link.garbled", f"content of the {length}-byte frame does not match its header")
    return content


def _decode_base64(text: str) -> bytes:
    try:
        return a2b_base64(text.translate(_FROM_URL_SAFE) + "==")
    except ValueError as error:
        raise LinkError("link.garbled", f"frame is not URL-safe Base64: {error}") from None


def pack_varints(numbers: Iterable[int]) -> Iterator[int]:
    for number in numbers:
        remainder = number
        while remainder >= 0x80:
            yield remainder & 0x7F | 0x80
            remainder >>= 7
        yield remainder


def unpack_varints(content: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in content:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0
        elif shift > 56:
            break
    if shift:
        raise LinkError("link.garbled", f"varint is unterminated after {shift // 7} bytes, expected 1 to 9")
