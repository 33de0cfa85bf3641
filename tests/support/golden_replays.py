"""Read and record golden replays: a link and its expected final state for each released rule set."""

import json
from pathlib import Path

from game.rules.registry import DAILY_LAYOUTS, LATEST_RULES
from tests.support.browser_recordings import record_rules_game

FIRST_RELEASE_PATH = Path(__file__).parents[1] / "browser" / "golden_replays.json"
LATER_RELEASES_PATH = Path(__file__).parents[1] / "browser" / "golden_replays_later.json"
_SEEDS = range(1, 41)
_LAYOUT_DROP_COUNT = 30


def read_golden_replay(rules):
    """Return the stored game for `rules`, or None if there is none."""
    first_release_games = {
        f"{mode} 1": game for mode, game in json.loads(FIRST_RELEASE_PATH.read_text())["games"].items()
    }
    return (json.loads(LATER_RELEASES_PATH.read_text()) | first_release_games).get(_format_replay_key(rules))


def _format_replay_key(rules):
    return f"{rules.mode} {rules.version}"


def describe_simulation_parameters(rules):
    """Return the `repr` of each parameter in `rules` that one replay cannot fully exercise."""
    # The keys and the type name `Limits` are those stored in the golden files, which are never rewritten.
    return {
        "radii": repr(rules.radii),
        "points": repr(rules.points_by_tier),
        "width": repr(rules.width),
        "line": repr(rules.danger_line_y),
        "limits": "Limits" + repr(rules.limits).removeprefix(type(rules.limits).__name__),
    }


def record_missing_replays(driver, site_url):
    """Record a game for each mode's latest rules and each layout that has none, and return their keys."""
    missing_rules = [
        rules for rules in (*LATEST_RULES.values(), *DAILY_LAYOUTS) if not read_golden_replay(rules)
    ]
    for rules in missing_rules:
        games = json.loads(LATER_RELEASES_PATH.read_text())
        game = _record_representative_game(driver, site_url, rules)
        games[_format_replay_key(rules)] = game | {"table": describe_simulation_parameters(rules)}
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(game)}" for name, game in games.items())
        LATER_RELEASES_PATH.write_text(f"{{\n{lines}\n}}\n")
    return [_format_replay_key(rules) for rules in missing_rules]


def _record_representative_game(driver, site_url, rules):
    """Return the first seeded game with a reload in motion and a reload at rest.

    Unless it is a daily variant, a duel or timed, it must also end with a fruit of the top two tiers.
    """
    is_short_game = bool(rules.medal_scores or rules.turns or rules.time_limit_ticks)
    max_drops = _LAYOUT_DROP_COUNT if rules in DAILY_LAYOUTS else None
    for seed in _SEEDS:
        game = record_rules_game(
            driver,
            site_url,
            rules,
            "seeker",
            seed,
            reload_every=12 if is_short_game and not rules.time_limit_ticks else 70,
            max_drops=max_drops,
        )
        biggest_tier = max(tier for tier, _, _ in game["end"]["pile"])
        if (is_short_game or biggest_tier >= rules.max_tier - 1) and len(game["reloads"]) >= 2:
            return game
    raise AssertionError(
        f"No {rules.mode} game in {len(_SEEDS)} seeds had two reloads and a high enough tier."
    )
