"""The list of drafts, and the ways to start a new one."""

from functools import partial

from game.features.editor.starting_points import BLANK_PUZZLE
from game.features.editor.workspace import Workspace
from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.drafts import Draft, delete_draft, list_drafts
from game.features.puzzles.objective_text import describe_objective
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog, DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text
from game.ui.session import Session


class DraftsDialog(Dialog):
    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__("drafts")
        self._session = session
        self._workspace = workspace
        self._drafts: list[Draft] = []
        self._campaign_index = 0

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("create-draft", partial(self._workspace.create_draft, BLANK_PUZZLE))
        actions.add_handler("select-campaign-copy", self._select_campaign_level, int)
        actions.add_handler("copy-campaign-level", self._copy_campaign_level)
        actions.add_handler("open-draft", self._open_draft, int)
        actions.add_handler("delete-draft", self._prompt_to_delete, int)

    def reset_state(self) -> None:
        self._drafts = list_drafts(self._session.store)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        dom.render_component(_render_campaign_options)
        dom.set_list_items("draft-row", range(len(self._drafts)))
        for index, draft in enumerate(self._drafts):
            puzzle, title = draft.puzzle, _get_title(draft)
            status = (
                localize_text("editor.solved", count=len(puzzle.solution))
                if puzzle.solution
                else localize_text("editor.unsolved")
            )
            is_open = draft.draft_id == self._workspace.get_editor().document.draft_id
            dom.set_attribute(f"draft-open-{index}", "aria-current", is_open and "true")
            dom.set_text(f"draft-title-{index}", title)
            dom.set_text(f"draft-details-{index}", [describe_objective(puzzle), status])
            dom.set_aria_label(f"draft-delete-{index}", localize_text("editor.delete_draft", title=title))

    def _select_campaign_level(self, index: int) -> None:
        self._campaign_index = index

    def _copy_campaign_level(self) -> None:
        """The copy is unsolved, because its maker has yet to solve it."""
        self._workspace.create_draft(LEVELS[self._campaign_index].puzzle._replace(solution=()))

    def _open_draft(self, index: int) -> None:
        self._workspace.open_draft(self._drafts[index].draft_id)

    def _prompt_to_delete(self, index: int) -> None:
        draft = self._drafts[index]
        self._session.dialogs.queue_prompt(
            PromptDialog(
                localize_text("editor.delete_draft", title=_get_title(draft)),
                localize_text("editor.delete_warning"),
                DialogButton(localize_text("cancel")),
                other=DialogButton(localize_text("delete"), partial(self._delete_draft, draft.draft_id)),
            )
        )

    def _delete_draft(self, draft_id: str) -> None:
        delete_draft(self._session.store, draft_id)
        if draft_id == self._workspace.get_editor().document.draft_id:
            self._workspace.open_draft("")
        self._session.open_dialog(self)


def _get_title(draft: Draft) -> Content:
    return draft.puzzle.title or localize_text("editor.untitled")


def _render_campaign_options(dom: DomCommandBuffer) -> None:
    dom.set_list_items("campaign-copy-option", range(len(LEVELS)))
    for index, level in enumerate(LEVELS):
        dom.set_text(f"campaign-copy-option-{index}", [index + 1, localize_text(f"level.{level.level_id}")])
