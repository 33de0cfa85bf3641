"""Loads the sample exports of each format, recorded from real play. A released sample is never edited."""

import json
from pathlib import Path

from game.storage.backup import parse_backup_file
from game.storage.migrations import LEGACY_PREFIX
from game.tasks import run_to_completion

_DIRECTORY = Path(__file__).parent
FORMAT_1_EXPORT = (_DIRECTORY / "format-1.json").read_bytes()
# Exported by the first release after a crash had set records aside.
SET_ASIDE_EXPORT = (_DIRECTORY / "set-aside.json").read_bytes()
# Exported by the last format 1 release, with statistics and every mode. FORMAT_1_ALBUM_EARLIER_EXPORT comes
# from the same device, days earlier.
FORMAT_1_ALBUM_EXPORT = (_DIRECTORY / "format-1-album.json").read_bytes()
FORMAT_1_ALBUM_EARLIER_EXPORT = (_DIRECTORY / "format-1-album-earlier.json").read_bytes()
FORMAT_1_ALBUM_LINKS = json.loads((_DIRECTORY / "format-1-album-links.json").read_bytes())
FORMAT_2_EXPORT = (_DIRECTORY / "format-2.json").read_bytes()


def load_sample_records():
    return json.loads(FORMAT_1_EXPORT)["records"]


def load_sample_texts(export=FORMAT_1_EXPORT):
    """Return the localStorage contents, by prefixed key, of the browser that wrote the format 1 `export`."""
    data = json.loads(export)
    texts = {key: json.dumps(record, separators=(",", ":")) for key, record in data["records"].items()}
    return {LEGACY_PREFIX + key: text for key, text in (texts | data["unreadable"]).items()}


def parse_export_records(content):
    """Return the records of the export `content` by key, converted to the current format."""
    return {
        key: parsed.record for key, parsed in run_to_completion(parse_backup_file(content)).records.items()
    }
