"""Versus: two bowls, live at the same time."""

from game.features.versus.launcher import MatchLauncher
from game.features.versus.panel import install_panel
from game.features.versus.replay_activity import install_match_replay
from game.features.versus.setup_dialog import SetupDialog
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    install_panel(ui)
    install_match_replay(ui)
    launcher = MatchLauncher(ui)
    setup_dialog = SetupDialog(ui.session, launcher)
    setup_dialog.register_actions(ui.actions)
    ui.add_dialog(setup_dialog)
    ui.features.route_handlers["versus"] = launcher.open_route
