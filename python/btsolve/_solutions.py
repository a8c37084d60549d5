"""Solutions one at a time. The search has a thread of its own, and waits there after each."""

import os
import queue
import threading
import weakref
from collections.abc import Iterator
from typing import Any, Optional, Union

from . import _running
from ._inputs import Source, Text, whole_input
from ._options import flattened_keywords
from ._results import Result, Solution
from ._search import Problem, Search
from ._starts import Point, Starts


class _SearchThread:
    """It does not refer to its iterator, so that dropping the iterator frees it at once."""

    def __init__(self, search: Search, starts: list[Point]) -> None:
        self._search, self._starts = search, starts
        self._wants_more: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Union[Solution, BaseException, None]] = queue.SimpleQueue()
        self._thread: Optional[threading.Thread] = None
        self._process = 0  # that has the thread
        # Python 3.11 may crash if it exits while a thread is starting, so `end` waits for that.
        self._starting = threading.RLock()
        self.result: Optional[Result] = None

    def _run(self) -> None:
        try:
            self.result = self._search.solve_next(self._hand_over, self._starts, True)
            self._answers.put(None)
        except BaseException as error:
            self._answers.put(error)

    def next_answer(self) -> Union[Solution, BaseException, None]:
        if self._thread is None:
            with self._starting:
                self._process = os.getpid()
                _running.leave_if_exiting()
                self._thread = threading.Thread(target=self._run, name="btsolve.solutions",
                                                daemon=True)
                self._thread.start()
        elif self._process != os.getpid():
            raise RuntimeError("this iterator was begun before a fork, and its search has stayed "
                               "in the parent; call btsolve.solutions again in the child")
        else:
            self._wants_more.put(True)
        return self._answers.get()

    def end(self) -> None:
        if self._process != os.getpid():
            return
        with self._starting:
            if self._thread is None:
                return
        self._search.native.stop()
        self._wants_more.put(False)
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join()

    def _hand_over(self, solution: Solution) -> bool:
        self._answers.put(solution)
        return self._wants_more.get()


class Solutions(Iterator[Solution]):
    """The iterator that `solutions` returns. Closing it or dropping it stops its search."""

    def __init__(self, thread: _SearchThread) -> None:
        self._thread = thread
        self._end = weakref.finalize(self, thread.end)
        _running.iterators.add(self)

    @property
    def result(self) -> Optional[Result]:
        """None until the search has ended. Its status says whether the list was complete."""
        return self._thread.result

    def __next__(self) -> Solution:
        if not self._end.alive:
            raise StopIteration
        try:
            answer = self._thread.next_answer()
        except BaseException as error:
            self.close()
            if isinstance(error, KeyboardInterrupt):
                setattr(error, "result", self.result)
            raise
        if isinstance(answer, Solution):
            return answer
        self.close()
        raise answer or StopIteration

    def close(self) -> None:
        """Stops the search, and waits for it to end."""
        self._end()

    def __enter__(self) -> "Solutions":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def solutions(problem: Problem, input: Optional[Source] = None, *, text: Optional[Text] = None,
              start: Any = None, **options: Any) -> Solutions:
    """Yields each solution, and searches for the next only when it is asked for.

    The arguments are those of `solve`. The goal is "all" unless it is given; under "best" it yields
    each improvement. A time limit includes the time between solutions.
    """
    keywords = {"goal": "all", **flattened_keywords(options)}
    if str(keywords["goal"]).lower() == "count":
        raise ValueError('the goal "count" lists no solutions; use solve(..., goal="count").count')
    search = Search(problem, whole_input(input, text), keywords)
    return Solutions(_SearchThread(search, Starts(start, problem).all()))
