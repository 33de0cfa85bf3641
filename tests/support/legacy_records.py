"""Formats games and records as a format 1 release would store them."""

import json

from game.replay.codec import encode_recording
from game.replay.recording import create_recording
from game.storage.migrations import LEGACY_PREFIX
from game.storage.snapshot_schema import (
    compute_cooldown_ticks,
    serialize_config,
    serialize_moves,
    serialize_state,
)


def format_legacy_save(game, revision_id="a", **fields):
    snapshot = game.create_snapshot()
    data = {
        "version": 1,
        **serialize_config(game.config),
        "target": None,
        "cooldown_ticks": compute_cooldown_ticks(snapshot),
        "meter": 0,
        "fever_drops": None,
        "second_score": 0,
        "level": 0,
        "stamp": revision_id,
        "beat_best": False,
        "first_try": False,
        "practice": False,
        "ghost": "",
        "deeds": {},
        "trail": [],
        **serialize_state(snapshot),
        "moves": serialize_moves(snapshot.moves),
    }
    return json.dumps(data | fields, separators=(",", ":"))


def format_legacy_result(game, iso_date="2027-01-04"):
    data = {"version": 1, "score": game.score, "date": iso_date, "mode": game.rules.mode}
    data |= {
        "biggest_tier": game.biggest_tier,
        "replay": encode_recording(create_recording(game)),
        "in_album": True,
    }
    return json.dumps(data, separators=(",", ":"))


def write_legacy_texts(store, texts):
    """Write `texts` under LEGACY_PREFIX. Each value is raw text, or a dict of a record's fields."""
    for key, value in texts.items():
        store.texts[LEGACY_PREFIX + key] = (
            value if isinstance(value, str) else json.dumps({"version": 1} | value)
        )
    return store


def list_legacy_keys(store):
    return sorted(key.removeprefix(LEGACY_PREFIX) for key in store.list_keys(LEGACY_PREFIX))
