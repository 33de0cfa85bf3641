"""Displays a trial game: the controller that ends it where the analysis did, and the marker of its aim."""

from collections.abc import Callable

from game.features.review.trial import is_trial_finished
from game.rendering.sprite_batch import WHITE, SpriteBatch
from game.rendering.view_geometry import Colour
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import Event
from game.simulation.game import Game
from game.simulation.match import Controller, PlayerSlot
from game.ui.player_context import PlayerContext

# In world units. The marker is heavier than the aim guide, because a bowl can be half of a phone's width.
_DOT_RADIUS, _DOT_OUTLINE_WIDTH, _DOT_SPACING = 5, 2.5, 22


class TrialController(Controller):
    """Waits for `delay_ticks`, and then lets the game run until `is_trial_finished`."""

    def __init__(self, delay_ticks: int) -> None:
        self._delay_ticks = delay_ticks

    @property
    def is_aiming(self) -> bool:
        return self._delay_ticks > 0

    def update_game(self, game: Game) -> None:
        self._delay_ticks = max(0, self._delay_ticks - 1)

    def is_blocking_tick(self, game: Game) -> bool:
        return self._delay_ticks > 0

    def is_exhausted(self, game: Game) -> bool:
        return is_trial_finished(game)


class StillController(Controller):
    """Keeps the game on its current tick."""

    def update_game(self, game: Game) -> None:
        pass

    def is_blocking_tick(self, game: Game) -> bool:
        return True


class AimMarker:
    """A faded copy of the dropped fruit where it was released, and a dotted line down to the pile."""

    def __init__(self, game: Game, tier: int, x: int, colour: Colour) -> None:
        """`game` must be on the tick on which its fruit of `tier` was dropped at `x`."""
        rules, geometry = game.rules, game.geometry
        aim_x, radius = geometry.constrain_aim(tier, x), rules.radii[tier]
        landing_y = game.pile.find_landing_y(aim_x, radius, is_falling_fruit_ignored=True)
        heights = range(
            round(rules.spawn_y - radius) - _DOT_SPACING, round(landing_y - radius), -_DOT_SPACING
        )
        self._dot_points = [geometry.get_point(aim_x, height) for height in heights]
        self._release_point = geometry.get_point(aim_x, rules.spawn_y)
        self._tier, self._radius, self._colour = tier, radius, colour

    def draw(self, batch: SpriteBatch) -> None:
        for colour, radius in ((WHITE, _DOT_RADIUS + _DOT_OUTLINE_WIDTH), (self._colour, _DOT_RADIUS)):
            batch.set_tint(colour)
            for x, y in self._dot_points:
                batch.draw_sprite("disc", x, y, radius)
        batch.draw_sprite("ring", *self._release_point, self._radius + 6)
        batch.set_tint(WHITE, 0.55)
        batch.draw_fruit(self._tier, *self._release_point)
        batch.set_tint()


def create_player(
    game: Game, controller: Controller, *listeners: Callable[[Event], None], marker: AimMarker | None = None
) -> PlayerContext:
    """Return a player whose bird is already in position. With a `marker`, the bird holds no fruit."""
    player = PlayerContext(PlayerSlot(game, controller, *listeners), controller)
    scene = player.scene
    while scene.is_animating:
        scene.advance_ticks(TICKS_PER_SECOND)
    if marker:
        scene.has_fruit_to_drop = False
        scene.overlays.append(marker.draw)
    return player
