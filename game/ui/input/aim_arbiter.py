"""Gives the aim to the input device that was last used deliberately."""

from game.ui.activities.base import Screen
from game.ui.input.human_controller import HumanController
from game.ui.input.pointer import PointerHandler
from game.ui.session import Session


class AimArbiter:
    def __init__(self, session: Session, controller: HumanController, pointer: PointerHandler) -> None:
        self._session = session
        self._controller = controller
        self._pointer = pointer

    def handle_direction(self, direction: int, *, is_down: bool) -> None:
        """Handle an arrow key, an on-screen arrow or a D-pad button. `direction` is -1 or 1."""
        if not is_down:
            self._controller.release_direction(direction)
        elif self._session.screen == Screen.PLAYING:
            self._pointer.release_aim()
            self._session.game.nudge_aim(self._controller.press_direction(direction))

    def release_directions(self) -> None:
        self._controller.release_directions()

    def handle_tilt(self, gamepad_index: int, tilt: float, vertical_tilt: float) -> None:
        """In a box the stick sets the aim's speed. On a radial playfield its direction is the aim."""
        session = self._session
        if not session.activity.player.scene.view.is_radial:
            is_aiming = self._controller.set_tilt(gamepad_index, tilt)
        else:
            is_aiming = self._controller.set_stick_vector(gamepad_index, (tilt, vertical_tilt))
            if is_aiming and session.screen == Screen.PLAYING:
                session.game.request_aim(session.game.geometry.get_aim(tilt, vertical_tilt))
        if is_aiming:
            self._controller.release_directions()
            self._pointer.release_aim()

    def reset_input(self) -> None:
        """Forget held and buffered input, whose release may never arrive or would now mean something else."""
        self._pointer.reset_input()
        self._controller.reset_input()
        self._session.game.cancel_buffered_drop()
