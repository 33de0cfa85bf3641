"""The daily's layouts: later versions of its variants, each with a seeded pile or an arena.

They are released, so their values must not change. docs/rules.md explains how `medal_scores` is chosen.
"""

from collections.abc import Sequence

from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind
from game.rules.parameters import Rules

_PEG, _BUMPER = ObstacleKind.PEG, ObstacleKind.BUMPER

# (mode, version, medal scores, floor, obstacles)
_ARENA_ROWS = (
    ("narrow", 2, (300, 460, 620), FloorShape.FUNNEL, ()),
    ("narrow", 3, (350, 490, 630), FloorShape.RIGHT_SLOPE, ()),
    ("bouncy", 2, (360, 550, 740), FloorShape.ROUND, ()),
    (
        "bouncy",
        3,
        (370, 510, 650),
        FloorShape.FLAT,
        ((_PEG, 12, 250, 12), (_PEG, 288, 250, 12), (_PEG, 150, 300, 8)),
    ),
    ("wide", 2, (160, 330, 500), FloorShape.LEFT_SLOPE, ()),
    ("wide", 3, (170, 360, 540), FloorShape.FUNNEL, ()),
    ("moon", 2, (260, 460, 660), FloorShape.FLAT, ((_BUMPER, 6, 170, 22), (_BUMPER, 294, 240, 22))),
    ("moon", 3, (260, 430, 610), FloorShape.FUNNEL, ()),
    ("berries", 2, (210, 350, 490), FloorShape.LEFT_SLOPE, ()),
    ("berries", 3, (270, 380, 480), FloorShape.FUNNEL, ()),
    ("giants", 2, (590, 940, 1290), FloorShape.ROUND, ((_BUMPER, 18, 340, 18), (_BUMPER, 422, 340, 18))),
    ("giants", 3, (550, 1000, 1440), FloorShape.RIGHT_SLOPE, ()),
)


def create_daily_layouts(variants: Sequence[Rules]) -> tuple[Rules, ...]:
    """Return the layouts that derive from `variants`, the result of `create_daily_variants`."""
    rules_by_mode = {rules.mode: rules for rules in variants}
    seeded_orchard = rules_by_mode["orchard"]._replace(
        version=2, medal_scores=(300, 460, 620), initial_fruit=(), has_seeded_pile=True
    )
    # Fruit rolls for longer in an arena, so these values bring the pile to rest sooner.
    rest_parameters = rules_by_mode["moon"].rest_parameters._replace(
        resistance_ramp_per_tick=1.25, precise_solver_delay_ticks=150
    )
    return seeded_orchard, *(
        rules_by_mode[mode]._replace(
            version=version,
            medal_scores=medal_scores,
            rest_parameters=rest_parameters,
            arena=Arena(floor, tuple(Obstacle(*fields) for fields in obstacles)),
        )
        for mode, version, medal_scores, floor, obstacles in _ARENA_ROWS
    )
