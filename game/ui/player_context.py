"""One displayed player."""

from game.rendering.scene import Scene
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot


class PlayerContext:
    """A player's game, the controller that makes its moves, and the scene that draws it."""

    def __init__(self, slot: PlayerSlot, controller: Controller, ghost_game: Game | None = None) -> None:
        """`slot` steps the game with `controller`. `ghost_game` is drawn in a small bowl beside it."""
        self.slot = slot
        self.game = slot.game
        self.controller = controller
        self.scene = Scene(slot.game)
        self.scene.ghost_game = ghost_game

    def copy_with_new_scene(self) -> "PlayerContext":
        """Return the same player with no animation in progress."""
        return PlayerContext(self.slot, self.controller, self.scene.ghost_game)
