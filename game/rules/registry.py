"""Every released rule set.

Links, saves and results refer to an entry by mode and version, so none may be changed or removed. To change a
mode, append an entry with its next version. docs/architecture.md explains how to add a mode.
"""

from game.rules.daily_layouts import create_daily_layouts
from game.rules.daily_variants import create_daily_variants
from game.rules.parameters import (
    TICKS_PER_SECOND,
    ComboParameters,
    DropParameters,
    MergeImpulse,
    MergeParameters,
    OverflowLimits,
    OverflowParameters,
    PhysicsParameters,
    PlanetParameters,
    RestParameters,
    Rules,
    TurnParameters,
)

_CLASSIC_1 = Rules(
    mode="classic",
    version=1,
    link_id=0,
    icon_name="watermelon",
    fruit_names=(
        *("cherry", "strawberry", "grape", "orange", "lemon", "apple"),
        *("pear", "peach", "pineapple", "melon", "watermelon"),
    ),
    radii=(16, 19, 24, 29, 35, 42, 51, 62, 76, 92, 112),
    points_by_tier=(1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66),
    width=440,
    danger_line_y=560,
    rim_y=590,
    limits=OverflowLimits(above_ticks=180, still_ticks=91),
    drop_parameters=DropParameters(
        tier_count=5, jitter_range=1.0, spawn_offset_y=60, cooldown_ticks=30, input_buffer_ticks=9
    ),
    physics_parameters=PhysicsParameters(
        gravity=1400,
        substep_count=2,
        iteration_count=20,
        precise_iteration_count=60,
        collision_slop=0.05,
        collision_bias=0.75**60,
        friction=0.548,
        elasticity=0.447,
        rolling_resistance=0.03,
        density=0.001,
        density_per_tier=0.1,
        mass_exponent=2,
        wall_radius=100,
        wall_height=2000,
    ),
    merge_parameters=MergeParameters(
        contact_tolerance=1.0,
        pop_speed=60,
        pop_doubling_tier=10,
        growth_ticks=8,
        merge_delay_ticks=12,
        chain_window_ticks=60,
    ),
    rest_parameters=RestParameters(
        check_interval_ticks=12,
        max_displacement=0.3,
        max_rotation=0.02,
        precise_solver_displacement=1.0,
        precise_solver_delay_ticks=240,
        resistance_ramp_delay_ticks=120,
        resistance_ramp_per_tick=0.15,
    ),
    overflow_parameters=OverflowParameters(
        still_speed_threshold=15, warning_above_ticks=30, warning_still_ticks=10, max_fruit_count=300
    ),
)

_CLASSIC_2 = _CLASSIC_1._replace(
    version=2,
    radii=(16, 21, 25, *_CLASSIC_1.radii[3:]),
    drop_parameters=_CLASSIC_1.drop_parameters._replace(release_speed=340),
    physics_parameters=_CLASSIC_1.physics_parameters._replace(
        gravity=1800, iteration_count=16, rolling_resistance=0.02, density_per_tier=0, mass_exponent=1
    ),
    merge_impulse=MergeImpulse(speed=160, max_gap=8, full_speed_headroom=100, min_headroom=30),
)

DAILY_VARIANTS = create_daily_variants(_CLASSIC_2)
DAILY_LAYOUTS = create_daily_layouts(DAILY_VARIANTS)

RELEASED_RULES = (
    _CLASSIC_1,
    _CLASSIC_1._replace(
        mode="doubler",
        link_id=1,
        icon_name="pineapple",
        fruit_names=(
            *("cherry", "grape", "strawberry", "orange", "lemon"),
            *("apple", "pear", "peach", "pineapple", "watermelon"),
        ),
        radii=(16, 20, 25, 31, 38, 47, 59, 73, 90, 112),
        points_by_tier=(2, 4, 8, 16, 32, 64, 128, 256, 512, 2048),
        limits=OverflowLimits(above_ticks=120),
    ),
    _CLASSIC_1._replace(
        mode="marathon",
        link_id=2,
        icon_name="persimmon",
        fruit_names=(*_CLASSIC_1.fruit_names[:3], "dekopon", "persimmon", *_CLASSIC_1.fruit_names[5:]),
        radii=(12, 16, 20, 26, 32, 36, 42, 48, 57, 64, 77),
        width=400,
        danger_line_y=550,
        rim_y=600,
        limits=OverflowLimits(above_ticks=180, still_ticks=30, min_age_ticks=61),
    ),
    _CLASSIC_2,
    *DAILY_VARIANTS,
    *DAILY_LAYOUTS,
    _CLASSIC_2._replace(
        mode="arcade",
        version=1,
        link_id=4,
        icon_name="strawberry",
        drop_parameters=_CLASSIC_2.drop_parameters._replace(preview_count=3),
        has_pocket=True,
        combo_parameters=ComboParameters(
            max_multiplier=5, meter_capacity=50, fever_drop_count=8, fever_multiplier=2
        ),
    ),
    _CLASSIC_2._replace(
        mode="duel",
        version=1,
        link_id=5,
        icon_name="apple",
        width=280,
        danger_line_y=300,
        rim_y=330,
        drop_parameters=_CLASSIC_2.drop_parameters._replace(input_buffer_ticks=0),
        # A duel turn ends only at rest, so these values bring the pile to rest sooner.
        rest_parameters=_CLASSIC_2.rest_parameters._replace(
            check_interval_ticks=8, resistance_ramp_delay_ticks=48, resistance_ramp_per_tick=0.5
        ),
        turns=TurnParameters(forfeit_points=50),
    ),
    _CLASSIC_2._replace(
        mode="timed", version=1, link_id=6, icon_name="grape", time_limit_ticks=180 * TICKS_PER_SECOND
    ),
    _CLASSIC_2._replace(
        mode="planet",
        version=1,
        link_id=7,
        icon_name="melon",
        width=480,
        danger_line_y=290,
        rim_y=290,
        drop_parameters=_CLASSIC_2.drop_parameters._replace(release_speed=200),
        # A pile has no walls to lean on, so these values stop it from rolling round the core sooner.
        rest_parameters=_CLASSIC_2.rest_parameters._replace(
            check_interval_ticks=8,
            precise_solver_delay_ticks=150,
            resistance_ramp_delay_ticks=90,
            resistance_ramp_per_tick=0.5,
        ),
        planet=PlanetParameters(core_radius=20, nudge_distance=6, terminal_speed=1200),
    ),
)

LATEST_RULES = {rules.mode: rules for rules in RELEASED_RULES if rules not in DAILY_LAYOUTS}
"""The rules for a new game, by mode name: the mode's last entry in `RELEASED_RULES` that is not a layout.

A daily's rules depend on its date, so take them from `get_daily_config`.
"""

SELECTABLE_MODES = {mode: rules for mode, rules in LATEST_RULES.items() if not rules.medal_scores}
"""`LATEST_RULES` without the daily variants, which are the entries with `medal_scores`."""

CLASSIC, DOUBLER, MARATHON = (
    SELECTABLE_MODES["classic"],
    SELECTABLE_MODES["doubler"],
    SELECTABLE_MODES["marathon"],
)


def find_rules(mode: str, version: int) -> Rules | None:
    return next((rules for rules in RELEASED_RULES if (rules.mode, rules.version) == (mode, version)), None)
