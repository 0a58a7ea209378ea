"""Tasks, and the budget that they share."""

import threading
from itertools import count

import pytest

from game import BadInput, work
from game.engine import progress
from game.work import FrameBudget, Task, Urgency, threaded


def pieces(done, total):
    for number in range(total):
        done.append(number)
        progress.report(len(done), total)
        yield
    return "all"


def test_tasks_share_one_budget_and_none_starves(monkeypatch):
    first, second, third = [], [], []
    monkeypatch.setattr(work, "perf_counter", lambda: len(first + second + third) / 1000)
    budget, tasks = FrameBudget(), [Task(pieces(done, 100)) for done in (first, second, third)]
    for task in tasks:
        task.run(budget.seconds(Urgency.NOW))
    assert [len(done) for done in (first, second, third)] == [9, 2, 1]
    assert budget.overrun and tasks[0].share == 0.09
    budget.renew()
    assert not budget.overrun and tasks[0].result == "all"


@pytest.mark.parametrize(("error", "cause"), [(BadInput("bad"), "bad"), (MemoryError(), "memory")])
def test_what_a_thread_cannot_do_is_raised_with_its_result(error, cause):
    def call():
        raise error

    task = Task(threaded(call))
    assert task.run(30)
    with pytest.raises(BadInput, match=cause):
        _ = task.result


def test_a_cancelled_thread_stops_at_its_next_report():
    stopped = threading.Event()

    def call():
        try:
            for _ in count():
                progress.report(1, 2)
        finally:
            stopped.set()

    task = Task(threaded(call))
    assert not task.run(0)
    task.cancel()
    assert stopped.wait(30)
