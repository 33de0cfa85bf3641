"""Translatable messages. Python names a message by its key, and web/page/dom/i18n.js translates it."""

from collections.abc import Sequence
from datetime import date

type LocalizedText = dict[str, object]
"""A key in web/page/strings/, with the values for its placeholders."""

type Content = str | int | LocalizedText | Sequence[Content]
"""What an element can display. The page formats a number for the locale, and joins a sequence with " · "."""


def localize_text(key: str, **values: object) -> LocalizedText:
    return {"key": key, **values}


def localize_date(day: date) -> LocalizedText:
    return {"date": day.isoformat()}
