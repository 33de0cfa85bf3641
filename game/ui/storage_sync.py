"""Reloads the settings that other tabs have stored, and migrates records written by earlier releases."""

from game.progress.legacy_sync import LegacySync
from game.tasks import Task, TaskQueue
from game.ui.preferences import Preferences


class StorageSync:
    def __init__(self, legacy_sync: LegacySync, preferences: Preferences, tasks: TaskQueue) -> None:
        self._legacy_sync = legacy_sync
        self._preferences = preferences
        self._tasks = tasks
        self._migration_task: Task | None = None

    def sync_storage(self) -> None:
        """Set-aside games can be many, so they are migrated by a background task."""
        has_set_aside_games = self._legacy_sync.migrate_records()
        if has_set_aside_games and not (self._migration_task and self._migration_task.is_pending):
            self._migration_task = self._tasks.start_task(self._legacy_sync.migrate_set_aside_records())
        self._preferences.reload_settings()

    def finish_migration(self) -> None:
        while self._migration_task and self._migration_task.is_pending:
            self._migration_task.run_slice()
