"""Reads the page's markup and strings, and those of its lazily loaded features."""

import json
from functools import cache
from pathlib import Path

PAGE_DIRECTORY = Path(__file__).parents[2] / "web" / "page"
FEATURE_DIRECTORIES = {path.name: path for path in sorted((PAGE_DIRECTORY / "features").iterdir())}
ALL_DIRECTORIES = (PAGE_DIRECTORY, *FEATURE_DIRECTORIES.values())
LANGUAGE_CODES = sorted(path.stem for path in (PAGE_DIRECTORY / "strings").iterdir())


def read_markup(*directories):
    return "".join(
        path.read_text("utf-8") for directory in directories for path in sorted(directory.glob("*.html"))
    )


@cache
def read_strings(language, directories=ALL_DIRECTORIES):
    paths = (path for directory in directories for path in directory.glob(f"strings/**/{language}.json"))
    return {key: text for path in paths for key, text in json.loads(path.read_bytes()).items()}
