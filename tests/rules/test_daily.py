"""Conversions between dates, daily seeds and configs, and the streak calculation."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.daily import (
    compute_streak,
    find_daily_date,
    get_daily_config,
    get_daily_seed,
    parse_daily_seed,
)
from game.rules.registry import CLASSIC

TODAY = date(2027, 1, 2)


def test_daily_seed_is_the_date_as_yyyymmdd():
    assert get_daily_seed(date(2027, 1, 4)) == 20270104


@given(st.dates())
def test_daily_seed_round_trips_to_its_date(day):
    assert parse_daily_seed(get_daily_seed(day)) == day


@pytest.mark.parametrize("seed", [0, 104, 20270229, 20271301, 2027010412, 2**53 - 1])
def test_seed_that_is_not_a_valid_date_parses_to_none(seed):
    assert parse_daily_seed(seed) is None


def test_config_is_a_daily_only_with_the_variant_of_its_weekday():
    monday_config = get_daily_config(date(2027, 1, 4))
    assert find_daily_date(monday_config) == date(2027, 1, 4)
    assert [
        find_daily_date(monday_config._replace(**change))
        for change in ({"seed": 20270105}, {"rules": CLASSIC})
    ] == [None, None]


@pytest.mark.parametrize(
    ("history", "length", "forgiven_count"),
    [
        pytest.param("-", 0, 0, id="never played"),
        pytest.param("x", 1, 0, id="today only"),
        pytest.param("xxxx", 4, 0, id="over the new year"),
        pytest.param("xx-", 2, 0, id="today not yet played"),
        pytest.param("xx--", 2, 1, id="missed yesterday"),
        pytest.param("xx-x", 3, 1, id="a date skipped by a time zone change"),
        pytest.param("xx---", 0, 0, id="missed two days"),
        pytest.param("x--x", 1, 0, id="restarted after two missed days"),
        pytest.param("x-xxxxx-x", 1, 1, id="a second miss within seven days"),
        pytest.param("x-xxxxxx-x", 8, 2, id="a second miss after seven days"),
    ],
)
def test_streak_forgives_one_missed_day_in_seven(history, length, forgiven_count):
    """`history` has one character per date, ending at `TODAY`: "x" if it was played, otherwise "-"."""
    played_dates = [TODAY - timedelta(age) for age, symbol in enumerate(reversed(history)) if symbol == "x"]
    streak = compute_streak(played_dates, TODAY)
    assert (streak.current_length, len(streak.forgiven_dates)) == (length, forgiven_count)


def test_streak_ignores_dates_after_today():
    assert compute_streak([TODAY + timedelta(offset) for offset in (-1, 0, 1)], TODAY).current_length == 2


@given(st.sets(st.integers(0, 40)))
def test_forgiven_dates_are_seven_days_apart_and_never_change_later(ages):
    played_dates = [TODAY - timedelta(age) for age in ages]
    forgiven_dates = compute_streak(played_dates, TODAY).forgiven_dates
    assert all((later - earlier).days >= 7 for earlier, later in pairwise(forgiven_dates))
    last_played_date = max(played_dates, default=TODAY)
    assert set(compute_streak(played_dates, last_played_date).forgiven_dates) <= set(forgiven_dates)
