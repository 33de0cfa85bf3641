"""The dialog that lists all that an import would add, replace or leave out."""

from collections.abc import Callable

from game.progress.backup_import import ImportPlan, SlotGame
from game.progress.merge_rules import RecordChange
from game.storage.keys import DRAFT_PREFIX, KEPT_LEVEL_PREFIX, RIVAL_PREFIX, get_key_suffix
from game.storage.record_types import (
    BestScore,
    DailyTry,
    LeaderboardEntry,
    LevelStars,
    LogShard,
    Marker,
    SavedMatch,
    Settings,
    StatisticsRecord,
)
from game.storage.saved_game import SavedGame
from game.ui.dialog_stack import BlockingDialog, DialogButton
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, LocalizedText, localize_text
from game.ui.result_text import describe_save, format_scores

_RESULTS_OPTION = "results"
_MAX_LISTED_SCORES = 10


class ImportReviewDialog(BlockingDialog):
    """Each destructive change is under a checkbox. Only that for higher results starts checked."""

    def __init__(self, plan: ImportPlan, apply_changes: Callable[[list[RecordChange]], None]) -> None:
        confirm = DialogButton(
            localize_text("settings.import"), lambda: apply_changes(self._list_accepted_changes())
        )
        super().__init__("import-review", {"safe": DialogButton(localize_text("cancel")), "other": confirm})
        self._plan = plan
        self._options: dict[str, list[RecordChange]] = {}
        for change in plan.changes:
            if change.is_destructive:
                name = (
                    _RESULTS_OPTION if isinstance(change.new_record, LeaderboardEntry) else change.source_key
                )
                self._options.setdefault(name, []).append(change)
        self.accepted_options = {_RESULTS_OPTION} & self._options.keys()

    def set_option(self, name: str, *, is_accepted: bool) -> None:
        self.accepted_options = self.accepted_options - {name} | ({name} if is_accepted else set())

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        lines = [*self._list_additions(), *list_remarks(self._plan)]
        dom.set_list_items("addition", range(len(lines)))
        for index, line in enumerate(lines):
            dom.set_text(f"addition-{index}", line)
        dom.set_list_items("option", self._options)
        for name, changes in self._options.items():
            label, detail = self._describe_option(changes)
            dom.set_text(f"option-{name}-offer", label)
            dom.set_text(f"option-{name}-detail", detail)
            dom.set_field_value(f"option-{name}-box", name in self.accepted_options)

    def _list_accepted_changes(self) -> list[RecordChange]:
        return [change for name in self.accepted_options for change in self._options[name]]

    def _list_additions(self) -> list[LocalizedText]:
        changes = [change for change in self._plan.changes if not change.is_destructive]
        records = [change.new_record for change in changes]
        counts = {
            "import.bests": sum(isinstance(record, BestScore | DailyTry) for record in records),
            "import.results": sum(isinstance(record, LeaderboardEntry) for record in records),
            "import.aside": sum(change.is_set_aside for change in changes),
            "import.stars": sum(isinstance(record, LevelStars) for record in records),
            "import.levels": sum(change.target_key.startswith(KEPT_LEVEL_PREFIX) for change in changes),
            "import.drafts": sum(change.target_key.startswith(DRAFT_PREFIX) for change in changes),
            "import.rivals": sum(change.target_key.startswith(RIVAL_PREFIX) for change in changes),
        }
        additions = [localize_text(key, count=count) for key, count in counts.items() if count]
        games = [
            describe_save(change.slot, change.new_record)
            for change in changes
            if change.slot and isinstance(change.new_record, SavedGame) and not change.is_set_aside
        ]
        games += [_describe_match(change) for change in changes if isinstance(change.new_record, SavedMatch)]
        has_album_change = any(isinstance(record, StatisticsRecord | LogShard | Marker) for record in records)
        return (
            additions
            + [localize_text("import.album")] * has_album_change
            + [localize_text("import.games", games=games)] * bool(games)
        )

    def _describe_option(self, changes: list[RecordChange]) -> tuple[LocalizedText, Content]:
        slot, old_record, new_record = changes[0].slot, changes[0].old_record, changes[0].new_record
        if slot and isinstance(old_record, SavedGame) and isinstance(new_record, SavedGame):
            scores = localize_text(
                "import.scores",
                ours=format_scores(old_record.snapshot.scores),
                theirs=format_scores(new_record.snapshot.scores),
            )
            return localize_text("import.replace", game=localize_text(f"slot.{slot.name}")), scores
        if isinstance(new_record, SavedMatch):
            return localize_text("import.replace_match"), _describe_match(changes[0])
        if isinstance(new_record, Settings):
            fields = zip(Settings._fields, old_record or Settings(), new_record, strict=True)
            return localize_text("import.settings"), [
                localize_text(f"settings.{name}") for name, old, new in fields if old != new
            ]
        displaced_scores: list[Content] = [entry.score for entry in self._plan.displaced_entries]
        listed_scores = displaced_scores[:_MAX_LISTED_SCORES] + ["…"] * (
            len(displaced_scores) > _MAX_LISTED_SCORES
        )
        return localize_text("import.higher_results", count=len(changes)), localize_text(
            "import.displaced", count=len(displaced_scores), scores=listed_scores
        )


def _describe_match(change: RecordChange) -> LocalizedText:
    return localize_text(f"import.match.{get_key_suffix(change.target_key)}")


def list_remarks(plan: ImportPlan) -> list[LocalizedText]:
    """Return what the import leaves out, and which games it ends."""

    def describe_games(key: str, games: list[SlotGame]) -> list[LocalizedText]:
        return [localize_text(key, games=[describe_save(*game) for game in games])] * bool(games)

    return [
        *describe_games("import.finished_here", plan.games_finished_locally),
        *describe_games("import.finished_in_file", plan.games_finished_in_file),
        *[localize_text("import.newer_records", count=plan.backup.newer_record_count)]
        * bool(plan.backup.newer_record_count),
    ]
