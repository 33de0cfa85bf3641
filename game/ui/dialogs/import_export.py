"""The data dialog's export and import, by file or by the clipboard."""

from game.progress.backup_import import ImportPlan, apply_import, plan_import
from game.progress.merge_rules import RecordChange
from game.progress.tab_conflicts import SlotOwnership
from game.storage.backup import (
    Backup,
    BackupError,
    check_file_size,
    format_backup,
    parse_backup_file,
    parse_pasted_backup,
)
from game.tasks import Steps
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dialogs.import_review import ImportReviewDialog, list_remarks
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_text
from game.ui.navigation.game_selector import GameSelector
from game.ui.rival_tracker import RivalTracker
from game.ui.session import Session
from game.ui.storage_sync import StorageSync


class ImportExportSection:
    def __init__(
        self,
        session: Session,
        dom: DomCommandBuffer,
        storage_sync: StorageSync,
        selector: GameSelector,
        rivals: RivalTracker,
    ) -> None:
        self._session = session
        self._dom = dom
        self._storage_sync = storage_sync
        self._selector = selector
        self._rivals = rivals
        self._copy_status: Content = ""

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("export", self._download_export)
        actions.add_handler("copy-data", self._copy_export)
        actions.add_handler("copied-data", self._report_copied, bool)
        actions.add_handler("paste-data", self._import_pasted_text, str)
        actions.add_handler("set-import-option", self._set_import_option, str, bool)

    def reset_state(self) -> None:
        self._copy_status = ""

    def render_section(self, dom: DomCommandBuffer) -> None:
        dom.set_text("copy-status", self._copy_status)

    def handle_selected_file(self, byte_count: int) -> None:
        """Request the file's content from the page, or report an error if it exceeds MAX_FILE_BYTES."""
        try:
            check_file_size(byte_count)
        except BackupError as error:
            self._report_error(error)
        else:
            self._dom.read_selected_file()

    def import_file(self, content: bytes) -> None:
        self._start_task(self._review_backup(parse_backup_file(content)))

    def _import_pasted_text(self, pasted_text: str) -> None:
        self._start_task(self._review_backup(parse_pasted_backup(pasted_text)))

    def _format_export(self) -> str:
        self._session.save_game()
        self._storage_sync.finish_migration()
        return format_backup(self._session.store)

    def _download_export(self) -> None:
        self._dom.download_file(f"melon-drop-{self._session.get_today()}.json", self._format_export())

    def _copy_export(self) -> None:
        self._dom.copy_export(self._format_export())

    def _report_copied(self, is_copied: bool) -> None:
        self._copy_status = localize_text("move.copied" if is_copied else "move.copy_by_hand")

    def _start_task(self, steps: Steps[None]) -> None:
        self._session.tasks.start_task(steps, shows_progress=True)

    def _review_backup(self, parsing_steps: Steps[Backup]) -> Steps[None]:
        try:
            backup = yield from parsing_steps
        except BackupError as error:
            self._report_error(error)
            return
        self._session.save_game()
        plan = yield from plan_import(self._session.store, backup, self._session.get_today())
        if plan.changes:
            review = ImportReviewDialog(
                plan, lambda accepted: self._start_task(self._apply_plan(plan, accepted))
            )
            self._session.dialogs.queue_prompt(review)
        else:
            self._show_message(
                localize_text("import.refused"), localize_text("import.nothing_new"), *list_remarks(plan)
            )

    def _set_import_option(self, name: str, is_accepted: bool) -> None:
        if isinstance(review := self._session.dialogs.top, ImportReviewDialog):
            review.set_option(name, is_accepted=is_accepted)

    def _apply_plan(self, plan: ImportPlan, accepted_changes: list[RecordChange]) -> Steps[None]:
        outcome = yield from apply_import(
            self._session.store, plan, accepted_changes, self._session.get_today
        )
        if not outcome.applied_changes:
            self._show_message(localize_text("import.refused"), localize_text("import.unchanged"))
            return
        self._storage_sync.sync_storage()
        self._rivals.start_verification()
        self._dom.request_persistent_storage()
        self._close_replaced_games()
        body = localize_text("import.done" if outcome.is_persisted else "import.unsaved")
        self._show_message(localize_text("import.done_title"), body)

    def _close_replaced_games(self) -> None:
        """An unstarted game whose seed the player chose stays, even if the import has filled its slot."""
        session = self._session
        suspended = session.suspended_activity and session.suspended_activity.autosave
        if suspended and suspended.get_ownership() is not SlotOwnership.OWNED:
            session.suspended_activity = None
        if autosave := session.autosave:
            ownership = autosave.get_ownership()
            is_chosen_seed = ownership is SlotOwnership.TAKEN and autosave.slot.has_known_seed
            if ownership is not SlotOwnership.OWNED and not is_chosen_seed:
                self._selector.open_slot(autosave.slot)

    def _report_error(self, error: BackupError) -> None:
        self._show_message(
            localize_text("import.refused"), localize_text(error.message_key, place=error.location)
        )

    def _show_message(self, title: LocalizedText, body: LocalizedText, *remarks: LocalizedText) -> None:
        for remark in remarks:
            body = localize_text("paragraphs", first=body, second=remark)
        self._session.dialogs.queue_prompt(PromptDialog(title, body, DialogButton(localize_text("ok"))))
