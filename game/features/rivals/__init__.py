"""Rivals: the table built from friends' links, and the computer's ghost for each daily."""

from game.features.rivals.dialog import RivalsDialog
from game.features.rivals.ghost_race import GhostRaceDialog
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    dialog = RivalsDialog(ui.session, ui.router, ui.rivals)
    dialog.register_actions(ui.actions)
    ui.add_dialog(dialog)
    ghost_dialog = GhostRaceDialog(ui.session, ui.router, ui.actions)
    dialog.section_renderers.append(ghost_dialog.render_section)
    ui.actions.add_handler("race-rival-ghost", ghost_dialog.start_race)
    ui.features.route_handlers["computer-race"] = lambda _: ghost_dialog.race_displayed_daily()
