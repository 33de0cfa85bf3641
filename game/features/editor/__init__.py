"""The level editor. It builds on `game.features.puzzles`."""

from game.features.editor.drafts_dialog import DraftsDialog
from game.features.editor.panel import FruitPickerDialog, render_editor_panel
from game.features.editor.settings_dialog import LevelSettingsDialog
from game.features.editor.workspace import Workspace
from game.ui.user_interface import UserInterface


def install_feature(ui: UserInterface) -> None:
    workspace = Workspace(ui)
    for dialog in (DraftsDialog(ui.session, workspace), LevelSettingsDialog(workspace.get_editor)):
        dialog.register_actions(ui.actions)
        ui.add_dialog(dialog)
    ui.add_dialog(FruitPickerDialog(workspace.get_editor))
    ui.actions.add_handler("editor-command", workspace.run_command, str)
    ui.actions.add_handler("select-editor-fruit", workspace.select_fruit, int)
    ui.actions.add_handler("select-editor-tool", workspace.select_tool, str)
    ui.features.route_handlers["editor"] = workspace.open_draft
    ui.features.route_handlers["editor-position"] = workspace.edit_displayed_position
    ui.feature_panels.append(lambda dom, _: render_editor_panel(dom, workspace.displayed_activity))
