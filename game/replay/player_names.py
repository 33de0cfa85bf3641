"""Sanitizes a player's name, whether it is typed, decoded from a link or imported.

The runtime has no `unicodedata`. Characters are classified with the methods of `str`, and the page converts
typed text to NFC.
"""

import re

MAX_NAME_LENGTH = 24  # in code points
_MAX_INPUT_LENGTH = 500  # bounds the cost of a long input
_MAX_CONSECUTIVE_MARKS = 4  # a Burmese or Tibetan syllable can have this many
_JOINERS = "\u200c\u200d"  # format characters that Persian, Indic scripts and emoji sequences need
# Code points that `str.isprintable` accepts but that have no glyph: fillers, and the blank Braille pattern.
_BLANK_CHARACTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159"
_EMOJI_CODE_POINTS = range(0x1F300, 0x1FB00)  # includes those assigned after the runtime's Unicode version
# A subdivision's flag, such as Scotland's, is a black flag followed by tag characters.
_FLAG_OR_CHARACTER_PATTERN = r"(?s)\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f|."


def sanitize_player_name(text: str) -> str:
    """Return `text` as one line of at most MAX_NAME_LENGTH code points, or "" if it has no visible character.

    The function is idempotent, and its result cannot contain a bidirectional control.
    """
    if not text:  # the usual start then compiles no regex
        return ""
    name, mark_count = "", 0
    for character in re.findall(_FLAG_OR_CHARACTER_PATTERN, text[:_MAX_INPUT_LENGTH]):
        has_base = bool(name) and name[-1] != " "
        if character.isspace():
            is_allowed = has_base
        elif character in _JOINERS:
            is_allowed = has_base and name[-1] not in _JOINERS
        elif not _is_printable(character[0]):
            is_allowed = False
        elif _is_combining_mark(character):
            mark_count += 1
            is_allowed = has_base and mark_count <= _MAX_CONSECUTIVE_MARKS
        else:
            is_allowed, mark_count = True, 0
        if is_allowed:
            if len(name) + len(character) > MAX_NAME_LENGTH:
                break
            name += " " if character.isspace() else character
    return name.rstrip(" " + _JOINERS)


def _is_printable(character: str) -> bool:
    return (
        character.isprintable() or ord(character) in _EMOJI_CODE_POINTS
    ) and character not in _BLANK_CHARACTERS


def _is_combining_mark(character: str) -> bool:
    """A non-spacing or spacing mark can continue an identifier. Enclosing marks are listed."""
    is_enclosing = re.match("[\u0488\u0489\u1abe\u20dd-\u20e4\ua670-\ua672]", character) is not None
    is_connector = character in "_\u00b7\u203f\u30fb\uff3f\uff65"  # these also continue an identifier
    return is_enclosing or (f"a{character}".isidentifier() and not character.isalnum() and not is_connector)
