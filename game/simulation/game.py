"""The state machine of one game, advanced in whole ticks."""

from collections import deque
from collections.abc import Callable
from itertools import filterfalse, starmap

from game.physics.arena_bodies import WheelState
from game.rules.combo import ComboState
from game.rules.fruit_sequence import get_jitter_at_index
from game.rules.game_config import GameConfig
from game.rules.geometry import create_geometry
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import (
    BumperHit,
    ClockChanged,
    CooldownEnded,
    DangerChanged,
    DropRefused,
    Event,
    FeverChanged,
    FruitDropped,
    FruitMerged,
    GameEnded,
    PileSettled,
    PocketSwapped,
)
from game.simulation.fruit_queue import FruitQueue
from game.simulation.mode_components import create_mode_components
from game.simulation.moves import Move, MoveLog, MoveType
from game.simulation.pile import MergeResult, Pile
from game.simulation.rest_detector import RestDetector
from game.simulation.snapshot import FruitState, Snapshot, compute_player_scores, create_initial_snapshot


class Game:
    """A game whose state is determined by its config, its moves and its tick count.

    Every move goes through `apply_move`; the aim only supplies the x of a drop. Events accumulate until
    `drain_events`. The `request_*` methods handle human input.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.config = snapshot.config
        self.rules = snapshot.config.rules
        self.geometry = create_geometry(self.rules)
        self.turn_order, self._scoring, self._end_condition = create_mode_components(
            self.rules, self.config.first_player_index
        )
        self.move_log = MoveLog(self.rules, snapshot.moves)
        self.tick = snapshot.tick
        self.score = snapshot.score
        self.biggest_tier = snapshot.biggest_tier
        self.longest_chain = snapshot.longest_chain
        self.is_at_rest = snapshot.is_at_rest
        self.is_over = snapshot.is_over
        self.escape_count = 0
        # If true, `request_aim` and `request_drop` are ignored during the second player's turn.
        self.has_computer_opponent = False
        self.snapshot_history: deque[Snapshot] | None = None  # if set, receives a snapshot before each drop
        self.on_merge: Callable[[FruitMerged], None] | None = None  # if set, called during `step`
        self.combo_state = snapshot.combo_state
        self._second_player_score = snapshot.second_player_score
        self._fruit_queue = FruitQueue(snapshot.config, snapshot.moves)
        self.current_tier = self._fruit_queue.current_tier  # the tier that the next drop releases
        self._requested_aim_x = snapshot.aim_x
        self._buffered_drop_x: float | None = None
        self._events: list[Event] = []
        self._build_pile(snapshot.fruit, snapshot.wheel_states)

    @classmethod
    def from_config(cls, config: GameConfig) -> "Game":
        return cls(create_initial_snapshot(config))

    @classmethod
    def from_save(cls, snapshot: Snapshot) -> "Game":
        """Resume a saved game, and log a RESTORE move so that its replay also rebuilds the pile here."""
        game = cls(snapshot)
        if (game.drop_count or game.tick) and not game.is_over:
            game.move_log.try_append(Move(game.tick, MoveType.RESTORE))
        return game

    @property
    def drop_count(self) -> int:
        return self.move_log.drop_count

    @property
    def is_started(self) -> bool:
        """Whether the simulation has run or is running."""
        return self.tick > 0 or not self.is_at_rest

    @property
    def needs_ticks(self) -> bool:
        """Whether the pile is moving or a time limit is running. Otherwise time stops until the next drop."""
        return not self.is_at_rest or (self.rules.time_limit_ticks is not None and self.tick > 0)

    @property
    def is_time_up(self) -> bool:
        return self.tick == self.rules.time_limit_ticks

    @property
    def remaining_seconds(self) -> int | None:
        """The time until `time_limit_ticks`, rounded up, or None if there is no limit."""
        limit_ticks = self.rules.time_limit_ticks
        return None if limit_ticks is None else -((self.tick - limit_ticks) // TICKS_PER_SECOND)

    @property
    def cooldown_ticks(self) -> int:
        if self.turn_order.is_rest_required and not self.is_at_rest:
            return self.rules.drop_parameters.cooldown_ticks
        return max(0, self.move_log.cooldown_end_tick - self.tick)

    @property
    def next_tier(self) -> int:
        return self._fruit_queue.peek_tier(1)

    @property
    def upcoming_tiers(self) -> tuple[int, ...]:
        return self._fruit_queue.upcoming_tiers

    @property
    def pocket_tier(self) -> int | None:
        return self._fruit_queue.pocket_tier

    @property
    def can_swap(self) -> bool:
        return self.move_log.can_swap and not self.is_over

    @property
    def meter_fraction(self) -> float:
        return self._scoring.get_meter_fraction(self.combo_state)

    @property
    def is_fever_active(self) -> bool:
        return self.combo_state.remaining_fever_drops is not None

    @property
    def remaining_fever_drops(self) -> int:
        return self.combo_state.remaining_fever_drops or 0

    @property
    def current_player_index(self) -> int:
        """The index of the player whose turn it is."""
        return self.turn_order.get_player_index(self._turn_index)

    @property
    def is_computer_turn(self) -> bool:
        return self.has_computer_opponent and self.current_player_index == 1

    @property
    def scores(self) -> tuple[int, ...]:
        return compute_player_scores(self.rules, self.score, self._second_player_score)

    @property
    def overflow_warnings(self) -> dict[int, float]:
        return self._end_condition.warnings

    @property
    def aim_x(self) -> float:
        return self.geometry.constrain_aim(self.current_tier, self._requested_aim_x)

    @property
    def _turn_index(self) -> int:
        """The index of the drop that is still in motion or, at rest, of the next drop."""
        return max(0, self.drop_count - (not self.is_at_rest))

    def request_aim(self, x: float) -> None:
        """Set the aim to `x`, unless it is the computer's turn."""
        if not self.is_computer_turn:
            self.set_aim(x)

    def set_aim(self, x: float) -> None:
        self._requested_aim_x = self.geometry.normalize_aim(x)

    def nudge_aim(self, step_count: float) -> None:
        self.request_aim(self.aim_x + step_count * self.geometry.nudge_distance)

    def request_drop(self) -> None:
        """Drop at `aim_x`, or buffer the drop if at most `input_buffer_ticks` of cooldown remain."""
        if self.is_over or self.is_computer_turn or self._try_drop_at(self.aim_x):
            return
        if self.cooldown_ticks <= self.rules.drop_parameters.input_buffer_ticks:
            self._buffered_drop_x = self.aim_x
        else:
            self._events.append(DropRefused(self.cooldown_ticks))

    def cancel_buffered_drop(self) -> None:
        self._buffered_drop_x = None

    def request_swap(self) -> None:
        # Swapping while a drop is buffered would change which fruit that drop releases.
        if self._buffered_drop_x is None:
            self.apply_move(Move(self.tick, MoveType.SWAP))

    def apply_move(self, move: Move) -> bool:
        """Log and execute `move` if it is legal on the current tick, and return whether it was."""
        if self.is_over or move.tick != self.tick or not self.move_log.is_legal(move):
            return False
        if move.type is MoveType.DROP:
            if self.cooldown_ticks:
                return False
            if self.snapshot_history is not None:
                self.snapshot_history.append(self.create_snapshot())
        self.move_log.try_append(move)
        self._fruit_queue.apply_move(move.type)
        match move.type:
            case MoveType.DROP:
                self._release_fruit(move.x)
            case MoveType.SWAP:
                self.current_tier = self._fruit_queue.current_tier
                self._events.append(PocketSwapped(self.current_tier, self.pocket_tier))
            case MoveType.RESTORE:
                fruit = self.pile.get_fruit_states(self._end_condition.timers)
                self._build_pile(fruit, self.world.arena_bodies.get_wheel_states())
            case MoveType.STONE:
                self._release_stone(move.x)
            case MoveType.FINISH:
                self.is_over = True
                self._events.append(GameEnded(self.score))
        return True

    def step(self, *, is_clock_forced: bool = False) -> None:
        """Advance one tick if `needs_ticks`, or if `is_clock_forced` and the game is not over."""
        if self.is_over or not (is_clock_forced or self.needs_ticks):
            return
        self.tick += 1
        if is_time_up := self.tick == self.rules.time_limit_ticks:
            self.cancel_buffered_drop()  # a replay ends before it could apply a move on this tick
        if not self.is_at_rest:
            self._step_pile()
        if self.rules.time_limit_ticks is None or self.is_over:
            return
        if is_time_up:
            self.is_over = True
            self._events.append(GameEnded(self.score))
        elif self.tick % TICKS_PER_SECOND == 0:
            self._events.append(ClockChanged((self.rules.time_limit_ticks - self.tick) // TICKS_PER_SECOND))

    def _step_pile(self) -> None:
        move_log, pile, end_condition = self.move_log, self.pile, self._end_condition
        is_check_tick = self.tick % self.rules.rest_parameters.check_interval_ticks == 0
        if pile.merge_locked_tiers:
            pile.grow_merged_fruit(self.tick)
        if is_check_tick:
            self._rest_detector.ramp_resistance(self.tick - move_log.last_release_tick)
        touching_pairs = self.world.step()
        if pile.falling_velocities:
            self._events += pile.detect_landings()
        if bumper_hits := self.world.arena_bodies.bumper_hits:
            self._events += starmap(BumperHit, bumper_hits)
            bumper_hits.clear()
        if is_check_tick:
            pile.nudge_balanced_fruit()
            self.escape_count += pile.remove_escaped_fruit()
            touching_pairs.update(pile.find_touching_pairs())
        if touching_pairs:
            is_chain_per_drop = self.rules.drop_parameters.is_rest_required
            min_chain_tick = move_log.last_drop_tick if is_chain_per_drop else 0
            for merge in pile.merge_pairs(touching_pairs, self.tick, min_chain_tick):
                self._score_merge(merge)
                if self.rules.stone_break_gap is not None:
                    self._events += pile.break_stones(merge, self.rules.stone_break_gap)
        had_warning = bool(end_condition.warnings)
        self.is_over = end_condition.check_overflow(self.rules, pile, self.tick)
        if bool(end_condition.warnings) != had_warning:
            self._events.append(DangerChanged(not had_warning))
        if self.is_over:
            self._award_points(self.turn_order.forfeit_points, self._turn_index + 1)
            self._events.append(GameEnded(self.score))
        elif self.tick <= move_log.cooldown_end_tick:
            if self.tick == move_log.cooldown_end_tick and not self.turn_order.is_rest_required:
                self._end_cooldown()
        elif is_check_tick and self._rest_detector.check_rest(
            self.tick - move_log.last_release_tick,
            has_active_timer=bool(end_condition.timers or pile.merge_locked_tiers),
        ):
            self.is_at_rest = True
            self._set_combo_state(self._scoring.apply_rest(self.combo_state))
            if self.turn_order.is_rest_required:
                self._end_cooldown()
            self._events.append(PileSettled(self.tick))

    def drain_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def create_snapshot(self) -> Snapshot:
        return Snapshot(
            config=self.config,
            aim_x=self._requested_aim_x,
            fruit=self.pile.get_fruit_states(self._end_condition.timers),
            moves=tuple(self.move_log.moves),
            tick=self.tick,
            score=self.score,
            biggest_tier=self.biggest_tier,
            is_at_rest=self.is_at_rest,
            is_over=self.is_over,
            longest_chain=self.longest_chain,
            combo_state=self.combo_state,
            second_player_score=self._second_player_score,
            wheel_states=self.world.arena_bodies.get_wheel_states(),
        )

    def _award_points(self, points: int, turn_index: int) -> None:
        self.score += points
        self._second_player_score += points * self.turn_order.get_player_index(turn_index)

    def _set_combo_state(self, combo_state: ComboState) -> None:
        was_fever_active, self.combo_state = self.is_fever_active, combo_state
        if self.is_fever_active != was_fever_active:
            self._events.append(FeverChanged(self.is_fever_active))

    def _build_pile(self, fruit: tuple[FruitState, ...], wheel_states: tuple[WheelState, ...]) -> None:
        self.pile = Pile(
            self.rules, fruit, self.tick, wheel_states, is_merging_enabled=self.config.is_merging_enabled
        )
        self.world = self.pile.world
        self.biggest_tier = max([self.biggest_tier, *filterfalse(self.rules.is_stone, self.world.tiers)])
        self._rest_detector = RestDetector(self.world, self.rules.rest_parameters)
        self._end_condition.load_timers(self.rules, self.pile, self.tick, fruit)

    def _try_drop_at(self, x: float) -> bool:
        return self.apply_move(Move(self.tick, MoveType.DROP, round(x)))  # an integer x keeps links short

    def _release_fruit(self, x: int) -> None:
        rules, tier = self.rules, self.current_tier
        jitter = rules.drop_parameters.jitter_range * get_jitter_at_index(
            self.config.seed, self.drop_count - 1
        )
        aim_x = self.geometry.constrain_aim(tier, x) + jitter
        fruit_id = self._spawn_at_aim(tier, aim_x, rules.spawn_y)
        self.biggest_tier = max(self.biggest_tier, tier)
        self.current_tier = self._fruit_queue.current_tier
        self.is_at_rest = False
        self.world.is_solver_precise = False
        if not self.world.arena_bodies.is_plain_bowl:
            self.world.set_resistance_scale(1)  # the previous drop's damping would slow this fruit's fall
        self._events.append(FruitDropped(fruit_id, tier))
        self._set_combo_state(self._scoring.apply_drop(self.combo_state))

    def _release_stone(self, x: int) -> None:
        rules, tier = self.rules, len(self.rules.fruit_names)
        self._spawn_at_aim(tier, x, rules.stone_spawn_y)
        self.is_at_rest = self.world.is_solver_precise = False

    def _spawn_at_aim(self, tier: int, aim_x: float, height: float) -> int:
        x, y = self.geometry.get_point(self.geometry.constrain_aim(tier, aim_x), height)
        body_state = self.pile.create_body_state(x, y, -self.rules.drop_parameters.release_speed)
        return self.pile.drop_fruit(tier, body_state, self.tick)

    def _end_cooldown(self) -> None:
        buffered_x, self._buffered_drop_x = self._buffered_drop_x, None
        if buffered_x is None:
            self._events.append(CooldownEnded(self.current_tier))
        else:
            self._try_drop_at(buffered_x)

    def _score_merge(self, merge: MergeResult) -> None:
        tier, parents, merged_fruit_id, x, y, chain_length = merge
        rules = self.rules
        is_first_watermelon = self.biggest_tier < tier + 1 == rules.max_tier
        multiplier = self._scoring.get_multiplier(self.combo_state, chain_length)
        points = rules.points_by_tier[tier] * multiplier
        self._award_points(points, self._turn_index)
        self.biggest_tier = max(self.biggest_tier, min(tier + 1, rules.max_tier))
        self.longest_chain = max(self.longest_chain, chain_length)
        poses = tuple((parent.x, parent.y, parent.angle) for parent in parents)
        event = FruitMerged(
            tier, merged_fruit_id, x, y, poses, points, chain_length, is_first_watermelon, multiplier
        )
        self._events.append(event)
        if self.on_merge:
            self.on_merge(event)
        self._set_combo_state(self._scoring.apply_merge(self.combo_state, chain_length))
