"""Review: a finished game's missed chances and best drop."""

from game.features.review.launcher import ReviewLauncher
from game.features.review.panel import install_panel
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    install_panel(ui)
    ReviewLauncher(ui).register_routes()
