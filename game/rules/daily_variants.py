"""The daily game's rule variants: one for each weekday, derived from Classic with a smaller bowl."""

from game.rules.parameters import InitialFruit, Rules


def create_daily_variants(classic_rules: Rules) -> tuple[Rules, ...]:
    """Return seven rule sets, indexed by `date.weekday()`.

    They are released, so their values must not change. docs/rules.md explains how `medal_scores` is chosen.
    """
    base = classic_rules._replace(version=1, width=300, danger_line_y=360, rim_y=390)
    physics, dropping = base.physics_parameters, base.drop_parameters
    return (
        base._replace(
            mode="orchard",
            link_id=10,
            icon_name="pear",
            medal_scores=(250, 460, 670),
            danger_line_y=400,
            rim_y=430,
            initial_fruit=(
                InitialFruit(7, 62, 62),
                InitialFruit(6, 175, 51),
                InitialFruit(4, 262, 35),
                InitialFruit(5, 256, 112),
            ),
        ),
        base._replace(
            mode="narrow",
            link_id=11,
            icon_name="lemon",
            medal_scores=(370, 540, 710),
            width=220,
            danger_line_y=540,
            rim_y=570,
        ),
        base._replace(
            mode="bouncy",
            link_id=12,
            icon_name="orange",
            medal_scores=(450, 620, 790),
            physics_parameters=physics._replace(elasticity=0.8),
        ),
        base._replace(
            mode="wide",
            link_id=13,
            icon_name="melon",
            medal_scores=(270, 580, 890),
            width=440,
            danger_line_y=250,
            rim_y=280,
        ),
        base._replace(
            mode="moon",
            link_id=14,
            icon_name="peach",
            medal_scores=(280, 510, 750),
            physics_parameters=physics._replace(gravity=600, rolling_resistance=0.06, elasticity=0.3),
            rest_parameters=base.rest_parameters._replace(
                check_interval_ticks=8,
                resistance_ramp_delay_ticks=90,
                resistance_ramp_per_tick=0.5,
                precise_solver_delay_ticks=180,
            ),
            drop_parameters=dropping._replace(release_speed=120),
        ),
        base._replace(
            mode="berries",
            link_id=15,
            icon_name="strawberry",
            medal_scores=(250, 430, 610),
            width=230,
            danger_line_y=250,
            rim_y=280,
            drop_parameters=dropping._replace(tier_count=3),
        ),
        base._replace(
            mode="giants",
            link_id=16,
            icon_name="pineapple",
            medal_scores=(700, 1170, 1640),
            fruit_names=base.fruit_names[3:],
            radii=base.radii[3:],
            points_by_tier=base.points_by_tier[3:],
            width=440,
            danger_line_y=480,
            rim_y=510,
            drop_parameters=dropping._replace(tier_count=4),
        ),
    )
