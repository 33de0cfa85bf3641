"""The schedule of daily layouts, and Windfall's seeded piles."""

from datetime import timedelta
from itertools import combinations
from math import dist
from zlib import crc32

from game.rules.arena import Arena
from game.rules.daily import FIRST_LAYOUT_DATE, find_daily_date, get_daily_config
from game.rules.registry import DAILY_LAYOUTS, DAILY_VARIANTS
from game.simulation.game import Game
from game.simulation.snapshot import create_initial_snapshot

DATES = [FIRST_LAYOUT_DATE + timedelta(day_offset) for day_offset in range(104 * 7)]
MONDAY_CONFIGS = [get_daily_config(day) for day in DATES[::7]]


def test_every_date_before_february_2027_keeps_version_1_of_its_variant():
    for day_offset in range(1, 400):
        day = FIRST_LAYOUT_DATE - timedelta(day_offset)
        assert get_daily_config(day).rules is DAILY_VARIANTS[day.weekday()]
    assert get_daily_config(FIRST_LAYOUT_DATE).rules.has_seeded_pile


def test_each_week_has_two_or_three_arenas_and_the_schedule_uses_every_layout():
    daily_rules = [get_daily_config(day).rules for day in DATES]
    has_arena = [rules.arena != Arena() for rules in daily_rules]
    assert {sum(has_arena[start : start + 7]) for start in range(0, len(DATES), 7)} == {2, 3}
    assert set(daily_rules) == {*DAILY_VARIANTS[1:], *DAILY_LAYOUTS}


def test_a_dates_seed_with_another_layout_is_not_that_dates_daily():
    config = get_daily_config(FIRST_LAYOUT_DATE)
    assert find_daily_date(config) == FIRST_LAYOUT_DATE
    assert find_daily_date(config._replace(rules=DAILY_VARIANTS[0])) is None


def test_two_years_of_mondays_have_different_piles():
    assert len({frozenset(config.initial_fruit) for config in MONDAY_CONFIGS}) == len(MONDAY_CONFIGS)


def test_a_seeded_pile_has_no_overlap_and_stays_in_position_without_merging():
    for config in MONDAY_CONFIGS:
        pile, radii = config.initial_fruit, config.rules.radii
        for first, second in combinations(pile, 2):
            gap = dist(first[1:3], second[1:3]) - radii[first.tier] - radii[second.tier]
            assert gap >= (12 if first.tier == second.tier else 0)
        game = Game(create_initial_snapshot(config)._replace(is_at_rest=False))
        while not game.is_at_rest:
            game.step()
        positions = zip(pile, game.world.xs, game.world.ys, strict=True)
        assert max(dist((fruit.x, fruit.y), (x, y)) for fruit, x, y in positions) < 5


def test_the_released_schedule_arenas_medals_and_piles_are_unchanged():
    rows = [
        (
            config.rules.version,
            config.rules.medal_scores,
            int(config.rules.arena.floor),
            [tuple(map(int, obstacle)) for obstacle in config.rules.arena.obstacles],
            [fruit[:3] for fruit in config.initial_fruit],
        )
        for config in map(get_daily_config, DATES)
    ]
    assert crc32(repr(rows).encode()) == 1720688116, "Stored dailies and links depend on these values."
