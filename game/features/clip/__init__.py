"""Clips: a video of a game's best moment, or of the whole game as a time-lapse."""

from game.features.clip.dialog import ClipDialog
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    dialog = ClipDialog(ui)
    dialog.register_actions(ui.actions)
    ui.add_dialog(dialog)
    ui.feature_updates.append(dialog.stop_if_left)
