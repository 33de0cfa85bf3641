"""Types of the parameters that determine a simulation. registry.py defines the values.

Lengths are in bowl pixels and speeds in pixels per second.
"""

from typing import NamedTuple

from game.rules.arena import Arena

TICKS_PER_SECOND = 60
MAX_SCORE = 999_999_999  # upper bound on a score read from a file or link; unreachable in play


class DropParameters(NamedTuple):
    tier_count: int  # the fruit sequence uses tiers 0 to tier_count - 1
    jitter_range: float  # width of the seeded x offset that stops drops at one x from stacking
    spawn_offset_y: int  # height of the held fruit's center above the danger line
    cooldown_ticks: int
    input_buffer_ticks: int  # a drop requested with at most this many cooldown ticks left is buffered
    # Initial downward speed. Shortening the fall with more gravity instead would compress the pile.
    release_speed: float = 0.0
    preview_count: int = 1  # number of upcoming fruit displayed after the held fruit
    is_rest_required: bool = False  # the next drop waits until the pile is at rest, and starts a new chain


class PhysicsParameters(NamedTuple):
    gravity: float
    substep_count: int
    iteration_count: int
    precise_iteration_count: int  # solver iterations while `PhysicsWorld.is_solver_precise` is set
    collision_slop: float
    collision_bias: float
    friction: float  # per shape, as is `elasticity`; a contact uses the product of both shapes' values
    elasticity: float
    rolling_resistance: float  # torque coefficient; at 0 a circle never stops rolling
    density: float
    density_per_tier: float  # increase per tier, as a fraction of `density`
    mass_exponent: int  # mass is proportional to radius ** mass_exponent
    wall_radius: int  # walls are thick because a merge can push a fruit through a thin one
    wall_height: int


class MergeParameters(NamedTuple):
    contact_tolerance: float  # same-tier fruit with a smaller gap appear to touch, so they merge
    pop_speed: float  # initial upward speed of the fruit merged from two fruit of tier 0
    pop_doubling_tier: int  # tier at which the pop speed is 2 * pop_speed
    growth_ticks: int  # a merged fruit spawned at full radius could displace a neighbor 30 px in one tick
    merge_delay_ticks: int  # a merged fruit cannot merge before this age, so each chain step is visible
    chain_window_ticks: int  # a merged fruit that merges again by this age extends its chain


class MergeImpulse(NamedTuple):
    """Parameters of the outward velocity that a merge adds to neighboring fruit."""

    speed: float = 0.0  # added to a neighbor no larger than the merging fruit; larger ones get less
    max_gap: float = 0.0  # maximum distance between the surfaces of a neighbor and either merging fruit
    # Headroom is the distance from the top of the pile to the danger line. The speed falls linearly to 0
    # between `full_speed_headroom` and `min_headroom`, so that an impulse cannot cause an overflow.
    full_speed_headroom: float = 1.0
    min_headroom: float = 0.0


class RestParameters(NamedTuple):
    check_interval_ticks: int  # period of the checks for touching pairs, escaped fruit and rest
    max_displacement: float  # at rest, every fruit moves less than this along each axis between two checks
    max_rotation: float  # at rest, every fruit rotates less than this many radians between two checks
    # The precise solver, which must run before rest is declared, is enabled when the displacement between two
    # checks is below `precise_solver_displacement`. It is also enabled `precise_solver_delay_ticks` after a
    # drop, which lets a slow pile reach rest one check earlier.
    precise_solver_displacement: float
    precise_solver_delay_ticks: int
    # From `resistance_ramp_delay_ticks` after a drop, the rolling resistance scale rises by
    # `resistance_ramp_per_tick`, so that every pile reaches rest. Linear damping would prolong the motion
    # instead.
    resistance_ramp_delay_ticks: int
    resistance_ramp_per_tick: float
    timeout_ticks: int | None = None  # this long after a drop, the pile counts as at rest even if it moves


class OverflowLimits(NamedTuple):
    """Timeouts for a fruit above the danger line. The game ends on the tick that a timer reaches one."""

    above_ticks: int
    still_ticks: int | None = None
    min_age_ticks: int = 0  # `still_ticks` does not apply to a fruit younger than this


class OverflowParameters(NamedTuple):
    still_speed_threshold: float  # a slower fruit counts as still
    # Every dropped fruit spawns above the danger line and passes below it within 25 ticks, which must not
    # trigger a warning.
    warning_above_ticks: int
    warning_still_ticks: int
    max_fruit_count: int


class ComboParameters(NamedTuple):
    """Parameters of combo scoring: chains multiply points, and merges fill a meter that starts a fever."""

    max_multiplier: int  # a merge's multiplier is its chain length, capped at this value
    meter_capacity: int  # each merge adds its chain length to the meter; a fever starts at this value
    fever_drop_count: int
    fever_multiplier: int


class TurnParameters(NamedTuple):
    """Parameters of a game in which two players alternate drops."""

    forfeit_points: int  # awarded to the opponent of the player who causes an overflow


class PlanetParameters(NamedTuple):
    """Parameters of a playfield with radial gravity. See `PlanetGeometry`."""

    core_radius: int
    nudge_distance: int  # the change of the aim x for one arrow press
    # Gravity accelerates a fruit towards this inward velocity, so it also damps tangential motion, at a rate
    # of gravity / terminal speed. It must exceed the speed of any fall, or a landing is detected early.
    terminal_speed: float


class InitialFruit(NamedTuple):
    """A fruit that is in the bowl from the start."""

    tier: int
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0


class Rules(NamedTuple):
    """All parameters of one version of one mode."""

    mode: str
    version: int
    link_id: int  # identifies the mode in an encoded link
    icon_name: str  # the sprite that represents the mode in the menu
    fruit_names: tuple[str, ...]
    radii: tuple[int, ...]  # by tier. Any tier beyond `fruit_names` is a stone, which never merges
    points_by_tier: tuple[int, ...]  # indexed by the tier of the merging pair
    width: int  # at most 500, because the link codec reserves larger x values for other move types
    danger_line_y: int
    rim_y: int
    limits: OverflowLimits
    drop_parameters: DropParameters
    physics_parameters: PhysicsParameters
    merge_parameters: MergeParameters
    rest_parameters: RestParameters
    overflow_parameters: OverflowParameters
    merge_impulse: MergeImpulse = MergeImpulse()
    has_pocket: bool = False
    combo_parameters: ComboParameters | None = None
    turns: TurnParameters | None = None
    initial_fruit: tuple[InitialFruit, ...] = ()  # not simulated until the first drop
    medal_scores: tuple[int, ...] = ()  # minimum scores for bronze, silver and gold; daily variants only
    time_limit_ticks: int | None = None  # if set, ticks run from the first drop, even at rest
    stone_break_gap: float | None = None  # if set, a merge removes each stone this close to either parent
    arena: Arena = Arena()
    has_seeded_pile: bool = False  # the seed determines the initial fruit, instead of `initial_fruit`
    vanishing_tier: int | None = None  # if set, the tier whose pairs vanish, instead of the last fruit's
    planet: PlanetParameters | None = None  # if set, the playfield is a planet instead of a box

    @property
    def player_count(self) -> int:
        """The number of players who drop into the bowl. A race's ghost has its own bowl."""
        return 1 if self.turns is None else 2

    @property
    def max_tier(self) -> int:
        return len(self.fruit_names) - 1 if self.vanishing_tier is None else self.vanishing_tier

    def is_stone(self, tier: int) -> bool:
        return tier >= len(self.fruit_names)

    def get_medal(self, score: int) -> int:
        """Return the medal for `score`: 0 for none, 1 for bronze, 2 for silver, 3 for gold."""
        return sum(score >= min_score for min_score in self.medal_scores)

    @property
    def stone_spawn_y(self) -> int:
        """The center y of a new stone. Its top is below the largest held fruit, at any aim."""
        return self.spawn_y - self.radii[self.drop_parameters.tier_count - 1] - self.radii[-1]

    @property
    def spawn_y(self) -> int:
        return self.danger_line_y + self.drop_parameters.spawn_offset_y
