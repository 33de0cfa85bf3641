"""Helpers that create, advance and reload a `Game`, for simulation and storage tests."""

import json

from game.physics.world import BodyState
from game.rules.daily import find_daily_date
from game.rules.game_config import GameConfig, Level
from game.rules.registry import CLASSIC
from game.simulation.game import Game
from game.simulation.snapshot import FruitState, create_initial_snapshot
from game.storage.schemas import parse_record, serialize_record
from tests.support.game_factory import create_save


def create_game(rules=CLASSIC, seed=1):
    return Game.from_config(GameConfig(rules, seed))


def create_staged_game(*fruit_rows, rules=CLASSIC, is_merging_enabled=True):
    """Return a running game with a preset pile. Each of `fruit_rows` is (tier, *BodyState fields)."""
    fruit = tuple(
        FruitState(fruit_id, tier, BodyState(*body_fields))
        for fruit_id, (tier, *body_fields) in enumerate(fruit_rows, start=1)
    )
    return Game(
        create_initial_snapshot(
            GameConfig(rules, 1, level=Level(is_merging_enabled=is_merging_enabled))
        )._replace(fruit=fruit, is_at_rest=False)
    )


def run_ticks(game, tick_count):
    for _ in range(tick_count):
        game.step()
    return game.drain_events()


def run_until_rest(game):
    events = []
    for _ in range(900):
        events += run_ticks(game, 1)
        if game.is_at_rest:  # a time limit would keep the ticks running
            break
    assert game.is_at_rest or game.is_over
    return events


def drop_at(game, x):
    game.request_aim(x)
    game.request_drop()


def filter_events(event_class, events):
    return [event for event in events if isinstance(event, event_class)]


def round_trip_json(record):
    """Return `record` serialized to JSON and parsed back, without schema validation."""
    return json.loads(json.dumps(serialize_record(record)))


def reload_game(game):
    saved_game = create_save(game.create_snapshot())
    return Game.from_save(parse_record(get_save_key(game), round_trip_json(saved_game)).record.snapshot)


def get_save_key(game):
    """Return the storage key of a save slot that accepts the config of `game`."""
    if find_daily_date(game.config):
        return "game:daily"
    return "game:friend" if game.rules.player_count == 2 else "game:challenge"
