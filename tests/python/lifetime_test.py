"""A search ends within its limits, and leaves nothing behind at exit, at a fork or on an error."""

import gc
import subprocess
import sys
import weakref
from typing import Any

import btsolve
import numpy
import pytest
from example_models import Board, Queens

PEAK = '(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) >> 10)'


def output_of(program: str) -> str:
    ran = subprocess.run([sys.executable, "-Bc", "import btsolve, os, threading, time\n" + program],
                         capture_output=True, text=True, timeout=60)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.strip()


@pytest.mark.parametrize("work", [
    'btsolve.solve("nqueens", params={"n": 12}, goal="all", callback=lambda solution: None)',
    'btsolve.solve("nqueens", params={"n": 6})',
    'list(btsolve.solutions("nqueens", params={"n": 9}))'])
def test_a_program_may_end_while_a_daemon_thread_solves(work: str) -> None:
    assert output_of(f"""def work():
    while True: {work}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
print("ended")""") == "ended"


def test_a_child_of_fork_is_not_harmed_by_an_open_iterator() -> None:
    assert output_of("""import sys
boards = btsolve.solutions("nqueens", params={"n": 8})
next(boards)
if os.fork() == 0:
    try:
        next(boards)
    except RuntimeError:
        print(btsolve.solve("nqueens", goal="count").count)
    del boards
    sys.exit(0)
print(os.wait()[1], 1 + len(list(boards)))""").split() == ["92", "0", "92"]


def test_a_solve_that_raises_frees_its_model() -> None:
    class Broken(Queens):
        def complete(self, s: Board) -> bool:
            raise KeyError("broken")

    model = Broken(4)
    alive = weakref.ref(model)
    with pytest.raises(KeyError):
        btsolve.solve(model)
    del model
    gc.collect()
    assert alive() is None


def test_keys_count_towards_the_memory_limit() -> None:
    growth = output_of(f"""class Wide:
    def root(self): return (0, 0)
    def choices(self, s): return range(2)
    def promising(self, s, c): return True
    def apply(self, s, c): return (s[0] + 1, 2 * s[1] + c)
    def complete(self, s): return s[0] == 15
    def key(self, s): return frozenset([str(s) * 1000])
before = {PEAK}
assert btsolve.solve(Wide(), goal="count", strategy="memoized", memory_limit="40MiB").count == 2**15
print({PEAK} - before)""")
    assert int(growth) < 60  # the keys come to 270 MiB


def test_a_false_of_numpys_stops_the_search() -> None:
    seen: list[Any] = []

    def stop(solution: Any) -> Any:
        seen.append(solution)
        return numpy.False_

    btsolve.solve("nqueens", goal="all", threads=1, callback=stop)
    assert len(seen) == 1


def test_a_large_global_is_set_up_within_the_limits() -> None:
    assert int(output_of(f"""m, n = btsolve.Model(), 2000
m.add(btsolve.no_overlap(m.integers(n, 0, n), m.integers(n, 0, n), [2] * n, [3] * n))
btsolve.solve(m, threads=1, time_limit=0.3, memory_limit="200MiB")
print({PEAK})""")) <= 250


def test_a_limit_cuts_an_explanation_short_and_leaves_the_proof() -> None:
    model = btsolve.Model()
    works = model.booleans((200, 2))
    model.add([early + late <= 1 for early, late in works], "one shift each")
    for shift in 0, 1:
        model.add(sum(works[:, shift]) >= 101, f"cover {shift}")
    model.explain_infeasibility()
    result = btsolve.solve(model, threads=1, time_limit=0.5)
    assert result.status == "infeasible"
    assert all(label in str(result.reason) for label in ("one shift each", "cover 0", "cover 1"))
