"""Puzzles: the campaign, and levels from links."""

from functools import partial

from game.features.puzzles.campaign_source import open_campaign_route
from game.features.puzzles.map_dialog import MapDialog
from game.features.puzzles.panel import install_panel
from game.features.puzzles.shared_dialog import install_shared_levels
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    install_panel(ui)
    install_shared_levels(ui)
    map_dialog = MapDialog(ui)
    map_dialog.register_actions(ui.actions)
    ui.add_dialog(map_dialog)
    ui.features.route_handlers["puzzle"] = partial(open_campaign_route, ui)
