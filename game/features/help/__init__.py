"""How to play."""

from game.features.help.dialog import HelpDialog
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    dialog = HelpDialog(ui.session)
    dialog.register_actions(ui.actions)
    ui.add_dialog(dialog)
