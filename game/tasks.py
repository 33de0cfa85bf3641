"""Time-sliced work that can be cancelled, so that no long operation blocks a frame."""

from collections.abc import Callable, Generator

RECORDS_PER_SLICE = 250

type Steps[T] = Generator[None, None, T]
"""Yields after each slice of a few milliseconds, and returns its result."""


class SliceBudget:
    """Ends a slice once it has done the work of RECORDS_PER_SLICE small records."""

    def __init__(self) -> None:
        self._record_count = 0

    def spend_work(self, record_count: int = 1) -> Steps[None]:
        self._record_count += record_count
        if self._record_count >= RECORDS_PER_SLICE:
            self._record_count = 0
            yield


def run_to_completion[T](steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        result: T = stop.value
        return result


class Task:
    def __init__(self, steps: Steps[object], *, changes_page: bool, shows_progress: bool) -> None:
        self._steps = steps
        self.changes_page = changes_page  # the page must be rendered again when the task completes
        self.shows_progress = shows_progress  # the player is waiting for it
        self.is_pending = True

    def run_slice(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self.is_pending = False

    def cancel(self) -> None:
        """Run no further slice. A task may cancel itself."""
        self.is_pending = False


class TaskQueue:
    """Runs the latest task first, because that is the one that the player is waiting for."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    @property
    def shows_progress(self) -> bool:
        return any(task.is_pending and task.shows_progress for task in self._tasks)

    def start_task(
        self, steps: Steps[object], *, changes_page: bool = True, shows_progress: bool = False
    ) -> Task:
        """The first slice runs at once, so a small task is complete on return."""
        task = Task(steps, changes_page=changes_page, shows_progress=shows_progress)
        task.run_slice()
        if task.is_pending:
            self._tasks.append(task)
        return task

    def cancel_foreground_tasks(self) -> None:
        """Cancel the tasks that the player is waiting for."""
        for task in self._tasks:
            if task.shows_progress:
                task.cancel()

    def run_slices(self, is_time_up: Callable[[], bool]) -> bool:
        """Return whether a task that changes the page has completed."""
        while self._tasks:
            task = self._tasks[-1]
            if task.is_pending:
                task.run_slice()
            if not task.is_pending:
                self._tasks.remove(task)
                if task.changes_page:
                    return True
            if is_time_up():
                break
        return False
