"""Sends one game's events to its scene, the HUD and the feedback."""

from game.progress.milestones import MilestoneDetector
from game.rendering.scene import Scene
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import Event, FruitDropped, FruitMerged, GameEnded
from game.ui.activities.base import Screen
from game.ui.feedback.dispatcher import FeedbackDispatcher
from game.ui.hud.game_messages import GameMessages
from game.ui.user_interface import UserInterface

_MAX_SPEED_WITH_EFFECTS = 4


class GamePresenter:
    """A new one is created whenever the displayed player changes."""

    def __init__(self, ui: UserInterface, *, has_touch_screen: bool) -> None:
        self._ui = ui
        self._activity = activity = ui.session.activity
        self.player = activity.player
        self.scene = activity.player.scene
        self.opponent = opponent = activity.opponent_view
        self.scenes = (self.scene, opponent.scene) if opponent else (self.scene,)
        self.interpolators = [interpolator for scene in self.scenes for interpolator in scene.interpolators]
        self.scene.score_popup.shows_points = activity.has_score
        activity.prepare_scene()
        autosave, game = activity.autosave, activity.game
        score_to_beat = (
            autosave.best_score if autosave and autosave.is_ranked and not autosave.has_beaten_best else 0
        )
        self._milestones = MilestoneDetector(
            game, score_to_beat, game.rules.medal_scores if activity.can_win_medal else ()
        )
        self._feedback = FeedbackDispatcher(activity, ui.dom, ui.audio, ui.preferences)
        self._messages = GameMessages(activity, ui.messages)
        self._feedback.announce_start()
        self._messages.show_initial_messages(ui.session.store, has_touch_screen=has_touch_screen)
        ui.banner.hide_offer()
        ui.game_over.reset_for_new_game()
        ui.aim.reset_input()
        self._award_crown()

    @property
    def is_animating(self) -> bool:
        opponent = self.opponent
        return self.scene.is_animating or (
            opponent is not None and (opponent.scene.is_animating or bool(opponent.effects.active_effects))
        )

    def advance_animations(self, tick_count: float) -> None:
        self.scene.advance_ticks(tick_count)
        if self.opponent:
            self.opponent.scene.advance_ticks(tick_count)
            self.opponent.effects.advance_ticks(tick_count)

    def handle_opponent_event(self, event: Event) -> None:
        """Animate `event` in the opponent's scene, if there is one. The activity plays its sound."""
        if self.opponent and self._activity.match.speed <= _MAX_SPEED_WITH_EFFECTS:
            self.opponent.scene.handle_event(event)

    def handle_event(self, event: Event) -> None:
        """A replay at more than normal speed has no sound or messages."""
        ui, scene, speed = self._ui, self.scene, self._activity.match.speed
        if isinstance(event, GameEnded):
            self._award_crown()
        if self._activity.autosave:
            ui.game_over.handle_event(event, reduced_motion=scene.reduced_motion)
        if speed <= _MAX_SPEED_WITH_EFFECTS:
            scene.handle_event(event)
        if speed == 1:
            self._feedback.handle_event(event)
            self._messages.handle_event(event)
            ui.device.handle_event(event)
            ui.album_notifier.handle_event(event)
            if isinstance(event, FruitDropped):
                ui.banner.hide_offer()
        if (
            isinstance(event, FruitMerged)
            and self._activity.has_score
            and (milestones := self._milestones.detect_milestones(event))
            and speed == 1
        ):
            self._messages.handle_milestones(milestones)
            for milestone in milestones:
                scene.handle_milestone(milestone, event)
                self._feedback.handle_milestone(milestone)

    def get_final_scene(self) -> Scene:
        """Return the scene for the shared picture, which in a replay is not the one displayed."""
        final_game = self._activity.get_final_game()
        if final_game is None or final_game is self.scene.game:
            return self.scene
        scene = Scene(final_game)
        scene.bird.hat_name = self.scene.bird.hat_name
        while scene.is_animating:  # until the bird has reached the aim
            scene.advance_ticks(TICKS_PER_SECOND)
        return scene

    def reset_idle_timer(self) -> None:
        if not self.scene.reduced_motion and (delay_ms := self.scene.idle_animation.reset_idle_timer()):
            self._ui.dom.schedule_action(delay_ms, "blink")

    def advance_idle_animation(self) -> bool:
        """Return whether the scene has changed."""
        game, animation = self.player.game, self.scene.idle_animation
        if self.scene.reduced_motion or self._ui.session.screen != Screen.PLAYING:
            return animation.stop_blinking()
        if delay_ms := animation.handle_timer(game.world.ids, is_pile_at_rest=game.is_at_rest):
            self._ui.dom.schedule_action(delay_ms, "blink")
        return True

    def _award_crown(self) -> None:
        """The bird gets a crown for a new best score, or when a person has won a duel."""
        activity = self._activity
        result = activity.get_result() if activity.game.is_over else None
        has_human_won = result is not None and activity.presentation.has_human_winner(activity.record, result)
        if has_human_won or (activity.autosave and activity.autosave.has_beaten_best):
            self.scene.bird.has_crown = True
