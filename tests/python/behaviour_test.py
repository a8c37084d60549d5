"""It behaves as Python does: exceptions, Ctrl-C, threads and iterators."""

import gc
import itertools
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from typing import Any

import btsolve
import pytest
from example_models import Board, Queens

ENDLESS: dict[str, Any] = {"params": {"n": 27}, "goal": "count", "threads": 1}


class Costly(Queens):
    sense = "maximize"

    def value(self, s: Board, c: int) -> int:
        return (c * 7 + len(s)) ** 2 % 11


@pytest.mark.parametrize("member", ["root", "choices", "promising", "apply", "complete", "value"])
@pytest.mark.parametrize("options", [{}, {"threads": 2}, {"strategy": "beam"}])
def test_an_exception_in_a_member_keeps_its_traceback(member: str, options: Any) -> None:
    error = KeyError("mine")

    def broken(*_: object) -> None:
        raise error

    model = Costly()
    setattr(model, member, broken)
    calls: list[Any] = [btsolve.solve, btsolve.check]
    for call in calls:
        with pytest.raises(KeyError) as caught:
            call(model, **options)
        assert caught.value is error
        assert traceback.extract_tb(caught.tb)[-1].name == "broken"


@pytest.mark.parametrize("problem", ["nqueens", Queens()])
def test_a_callback_may_stop_the_search_or_raise(problem: Any) -> None:
    seen: list[btsolve.Solution] = []

    def wants_more(solution: btsolve.Solution) -> bool:
        seen.append(solution)
        return len(seen) < 3

    result = btsolve.solve(problem, goal="all", callback=wants_more, threads=2)
    assert (len(seen), result.count, result.status) == (3, 3, "feasible")
    with pytest.raises(ZeroDivisionError) as caught:
        btsolve.solve(problem, goal="all", callback=lambda solution: 1 / 0)
    assert traceback.extract_tb(caught.tb)[-1].name == "<lambda>"


def hard_clique() -> dict[str, Any]:
    draw = random.Random(1)
    edges = (f"{a} {b}" for a, b in itertools.combinations(range(400), 2) if draw.random() < 0.9)
    return {"problem": "clique", "text": "\n".join(edges)}


def golomb_ruler() -> dict[str, Any]:
    model = btsolve.Model()
    marks = model.integers(16, 0, 600)
    model.add(a < b for a, b in zip(marks, marks[1:]))
    model.add(btsolve.all_different(b - a for a, b in itertools.combinations(marks, 2)))
    model.minimize(marks[-1])
    return {"problem": model}


@pytest.mark.parametrize("make", [
    hard_clique, golomb_ruler, lambda: {"problem": Costly(15)},
    lambda: {"problem": Costly(15), "threads": 2}])
def test_ctrl_c_raises_with_the_best_result(make: Any) -> None:
    seen: list[btsolve.Solution] = []
    timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))

    def press_soon(solution: btsolve.Solution) -> None:
        seen.append(solution)
        if len(seen) == 1:
            timer.start()

    with pytest.raises(KeyboardInterrupt) as caught:
        btsolve.solve(callback=press_soon, time_limit=60, **make())
    result = getattr(caught.value, "result")
    assert (result.status, result.stopped_by) == ("feasible", "signal")
    assert result.solution.objective == result.objective
    assert result.objective not in [solution.objective for solution in seen[:-1]]


def test_other_threads_run_during_a_native_search() -> None:
    # The timer can send its signal only if the search has released the interpreter lock.
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        next(btsolve.solutions("nqueens", params={"n": 32}, strategy="dfs", goal="all",
                               time_limit=60, threads=1))
    assert getattr(caught.value, "result").stopped_by == "signal"
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        btsolve.solve("nqueens", time_limit=60, **ENDLESS)
    assert getattr(caught.value, "result").stopped_by == "signal"


def test_searches_run_side_by_side_and_inside_each_other() -> None:
    counts: list[Any] = []

    def count_both(_: object = None) -> None:
        counts.append(btsolve.solve(Queens(6), goal="count").count)
        counts.append(btsolve.solve("nqueens", params={"n": 6}, goal="count").count)

    threads = [threading.Thread(target=count_both) for _ in range(3)]
    for thread in threads:
        thread.start()
    btsolve.solve("nqueens", params={"n": 4}, goal="all", callback=count_both)
    btsolve.solve(Queens(4), goal="all", callback=count_both)
    for thread in threads:
        thread.join()
    assert counts == [4] * 14


def count_queens(size: int) -> btsolve.Result:
    return btsolve.solve("nqueens", params={"n": size}, goal="count")


def test_a_process_that_is_forked_just_after_a_search_can_search() -> None:
    for _ in range(5):
        count_queens(4)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(count_queens, [6]).get(timeout=60).count == 4


def test_solutions_is_lazy_and_stops_when_it_is_dropped() -> None:
    completed: list[Board] = []

    class Watched(Queens):
        def apply(self, s: Board, c: int) -> Board:
            completed.extend([(*s, c)] * (len(s) == 7))
            return (*s, c)

    threads = threading.active_count()
    iterator = btsolve.solutions(Watched())
    assert not completed
    first = next(iterator)
    assert set(completed) == {first.state} and iterator.result is None
    del iterator
    assert threading.active_count() == threads and set(completed) == {first.state}
    for _ in btsolve.solutions("nqueens", params={"n": 18}, threads=2):
        break
    assert threading.active_count() == threads


def test_an_iterator_says_whether_its_list_was_complete() -> None:
    for limit, length, status in ((None, 92, "complete"), (5, 5, "feasible")):
        iterator = btsolve.solutions(Queens(), solution_limit=limit)
        assert len({solution.state for solution in iterator}) == length
        assert iterator.result and iterator.result.status == status


def test_python_exits_cleanly_with_an_open_iterator() -> None:
    script = "import btsolve; it = btsolve.solutions('nqueens', params={'n': 18}); next(it)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize("strategy", ["auto", "beam", "best-first", "improve"])
def test_no_state_outlives_its_search(strategy: str) -> None:
    class State(list[int]):
        pass

    states = []

    class Tracked(Costly):
        def apply(self, s: Board, c: int) -> Any:
            states.append(weakref.ref(state := State([*s, c])))
            return state

    btsolve.solve(Tracked(6), strategy=strategy, node_limit=2000)
    gc.collect()
    assert states and all(state() is None for state in states)
