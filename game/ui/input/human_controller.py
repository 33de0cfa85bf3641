"""Aiming with an input that is held: an arrow key, an on-screen arrow, a D-pad or a stick."""

from math import dist, hypot

from game.simulation.game import Game
from game.simulation.match import Controller

REPEAT_DELAY_TICKS = 14
REPEAT_INTERVAL_TICKS = 2
STICK_DEAD_ZONE = 0.25
MIN_STICK_CHANGE = 0.15  # a stick whose value changes by less is drifting, or stuck
_STICK_STEPS_PER_TICK = 0.6
MIN_POINTING_TILT = 0.6  # the direction of a stick with less tilt, as when it springs back, is imprecise


class HumanController(Controller):
    """Converts presses and ticks to aim steps. A direction or a step is negative to the left."""

    def __init__(self) -> None:
        self._held_directions: list[int] = []  # the last one takes effect
        self._held_ticks = 0
        self._stick_speed = 0.0
        self._aiming_gamepad_index: int | None = None
        self._last_tilt_by_gamepad: dict[int, float] = {}
        self._last_vector_by_gamepad: dict[int, tuple[float, float]] = {}

    @property
    def needs_ticks(self) -> bool:
        return bool(self._held_directions or self._stick_speed)

    def press_direction(self, direction: int) -> int:
        """Return the step to take at once. The system's key repeat counts only until REPEAT_DELAY_TICKS."""
        if self._held_directions[-1:] == [direction]:
            return direction if self._held_ticks < REPEAT_DELAY_TICKS else 0
        self.release_stick()
        self.release_direction(direction)
        self._held_directions.append(direction)
        return direction

    def release_direction(self, direction: int) -> None:
        if direction in self._held_directions:
            self._held_directions.remove(direction)
        self._held_ticks = 0

    def release_directions(self) -> None:
        self._held_directions.clear()

    def set_tilt(self, gamepad_index: int, tilt: float) -> bool:
        """Return whether that gamepad's stick is aiming. It takes over only when `tilt` changes."""
        is_tilted, is_aiming = abs(tilt) > STICK_DEAD_ZONE, gamepad_index == self._aiming_gamepad_index
        if is_aiming or abs(tilt - self._last_tilt_by_gamepad.get(gamepad_index, 0)) > MIN_STICK_CHANGE:
            self._last_tilt_by_gamepad[gamepad_index] = tilt
            if is_tilted or is_aiming:
                self._aiming_gamepad_index, self._stick_speed = gamepad_index, tilt * abs(tilt) * is_tilted
        return is_tilted and gamepad_index == self._aiming_gamepad_index

    def set_stick_vector(self, gamepad_index: int, vector: tuple[float, float]) -> bool:
        """Return whether that gamepad's stick is pointing. It takes over only when `vector` changes."""
        is_aiming, is_tilted = (
            gamepad_index == self._aiming_gamepad_index,
            hypot(*vector) >= MIN_POINTING_TILT,
        )
        last_vector = self._last_vector_by_gamepad.get(gamepad_index, (0, 0))
        if is_aiming or dist(vector, last_vector) > MIN_STICK_CHANGE:
            self._last_vector_by_gamepad[gamepad_index] = vector
            if is_tilted:
                self._aiming_gamepad_index = gamepad_index
        return is_tilted and gamepad_index == self._aiming_gamepad_index

    def release_stick(self) -> None:
        self._aiming_gamepad_index, self._stick_speed = None, 0

    def reset_input(self) -> None:
        self.release_directions()
        self.release_stick()

    def update_game(self, game: Game) -> None:
        if steps := self.advance_tick():
            previous_x = game.aim_x
            game.nudge_aim(steps)
            # At the wall the stick is released, or a stuck one would keep requesting frames.
            if self._stick_speed and game.aim_x == previous_x:
                game.request_aim(game.rules.width * (self._stick_speed > 0))
                self._stick_speed = 0

    def advance_tick(self) -> float:
        """Return the number of aim steps for this tick."""
        steps = self._stick_speed * _STICK_STEPS_PER_TICK
        if self._held_directions:
            self._held_ticks += 1
            if self._held_ticks >= REPEAT_DELAY_TICKS and self._held_ticks % REPEAT_INTERVAL_TICKS == 0:
                steps += self._held_directions[-1]
        return steps
