"""Generates the web app manifest and the service worker."""

import base64
import hashlib
import json

from .archives import Files
from .bundler import Bundler
from .html_template import extract_version_stamp
from .icons import BACKGROUND_COLOR, PREVIEW_FILENAME
from .paths import PAGE_DIRECTORY, TITLE


def build_manifest() -> bytes:
    icons = [
        ("icon-192.png", 192, "any"),
        ("icon-512.png", 512, "any"),
        ("icon-maskable.png", 512, "maskable"),
    ]
    # `id` is omitted so that each URL that hosts the site installs as a separate app.
    manifest = {
        "name": TITLE,
        "description": "Drop fruit, merge twins, grow a watermelon.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND_COLOR,
        "theme_color": BACKGROUND_COLOR,
        "icons": [
            {"src": filename, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for filename, size, purpose in icons
        ],
    }
    return json.dumps(manifest, indent=1).encode()


def build_service_worker(bundler: Bundler, site_files: Files) -> bytes:
    """Bundle sw.js with the hash of each precached file, so that a change to any file triggers an update."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in site_files.items()
        if name != PREVIEW_FILENAME  # Only link preview crawlers request it.
    }
    hashes["index.html"] = extract_version_stamp(site_files["index.html"])
    return bundler.bundle_file(PAGE_DIRECTORY / "sw.js", f"--define:SITE_FILES={json.dumps(hashes)}").encode()
