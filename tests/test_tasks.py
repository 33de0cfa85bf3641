"""`TaskQueue`: execution order, time budget, completion and cancellation."""

from game.tasks import TaskQueue


def append_steps(log, name, count):
    for index in range(count):
        log.append(f"{name}{index}")
        yield


def test_the_latest_task_runs_first_and_its_completion_is_reported():
    log, queue = [], TaskQueue()
    queue.start_task(append_steps(log, "a", 2), changes_page=False)
    queue.start_task(append_steps(log, "b", 2))
    assert [queue.run_slices(lambda: False) for _ in range(2)] == [True, False]
    assert (log, queue.is_busy) == (["a0", "b0", "b1", "a1"], False)


def test_a_queue_with_no_time_budget_left_still_runs_one_slice():
    log, queue = [], TaskQueue()
    queue.start_task(append_steps(log, "a", 5))
    queue.run_slices(lambda: True)
    assert log == ["a0", "a1"]


def test_cancelling_foreground_tasks_hides_progress_immediately_and_keeps_background_tasks():
    log, queue = [], TaskQueue()
    queue.start_task(append_steps(log, "a", 2))
    queue.start_task(append_steps(log, "b", 2), shows_progress=True)
    assert queue.shows_progress
    queue.cancel_foreground_tasks()
    assert not queue.shows_progress
    while queue.is_busy:
        queue.run_slices(lambda: False)
    assert log == ["a0", "b0", "a1"]
