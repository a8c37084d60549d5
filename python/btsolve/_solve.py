"""Solving one instance, or a batch."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Optional, Union

from ._expressions import is_collection
from ._inputs import Input, Source, Text, sources_of, whole_input
from ._options import flattened_keywords, keyword_of
from ._results import Result
from ._search import Callback, Problem, Search
from ._starts import Starts


def solve(problem: Problem, input: Optional[Source] = None, *, text: Optional[Text] = None,
          callback: Optional[Callback] = None, start: Any = None, **options: Any) -> Result:
    """Searches a plugin, a `Model`, or an object that has a model's members.

    problem   For a plugin, its name or the path of its library.
    input     For a plugin, a path or an open file. `text` is what such a file would hold.
    callback  It gets each solution under the goal "all", and each improvement under "best".
              Returning False stops the search.
    start     A result or a solution to begin from, or a list of them.
    assume    For a `Model`: conditions that must hold in this search only. If they cannot,
              `result.conflict` has those that are to blame.
    progress  True prints a line on standard error for each better solution or bound.
    options   The keys of a config, such as goal, strategy, threads, seed, time_limit, node_limit,
              keep, cutoff and params. Each is its flag's name with underscores, or else its dotted
              key's: limits_gap, strategy_width.

    Bad input raises ValueError. Ctrl-C raises KeyboardInterrupt, whose attribute `result` holds
    what had been found, or None if no search had begun.
    """
    try:
        search = Search(problem, whole_input(input, text), flattened_keywords(options))
        starts = [] if start is None else Starts(start, problem).all()
        result = search.solve_next(callback, starts, True)
    except KeyboardInterrupt as interrupt:
        vars(interrupt).setdefault("result", None)
        raise
    assert result is not None  # an input with no instance is an error
    return result


def solve_each(problem: Problem, input: Union[Source, Iterable[Source], None] = None, *,
               text: Optional[Text] = None, callback: Optional[Callback] = None, start: Any = None,
               sweep: Optional[Mapping[str, Iterable[Any]]] = None,
               **options: Any) -> Iterator[Result]:
    """Yields the result of each instance, solving it when it is asked for.

    The arguments are those of `solve`, and the limits are for each instance. `input` may also be a
    folder or a list. `sweep`, such as {"strategy": ["dfs", "beam"], "params.n": [8, 9]}, runs the
    batch for each combination. Earlier results given as `start` pair with their own instances.
    """
    starts = Starts(start, problem)
    keywords = flattened_keywords(options)
    combinations = _combinations(sweep or {})
    # A file is read a piece at a time. Anything else can be read only once, so it is kept.
    inputs = [os.fsdecode(source)
              if isinstance(source, (str, os.PathLike)) and text is None and source != "-"
              else whole_input(source, text) for source in sources_of(input)]

    def results() -> Iterator[Result]:
        for values, given in itertools.product(combinations, inputs):
            swept = flattened_keywords({keyword_of(key): value for key, value in values.items()})
            with _opened(given) as opened:
                search = Search(problem, opened, {**keywords, **swept})
                for instance in itertools.count(1):
                    result = search.solve_next(callback, starts.of_instance(opened.name, instance),
                                               False)
                    if result is None:
                        break
                    result.sweep = dict(values)
                    yield result

    return _with_result_on_interrupt(results())


def _with_result_on_interrupt(results: Iterator[Result]) -> Iterator[Result]:
    try:
        yield from results
    except KeyboardInterrupt as interrupt:
        vars(interrupt).setdefault("result", None)
        raise


def _combinations(sweep: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    lists = []
    for key, values in sweep.items():
        lists.append(list(values) if is_collection(values) else [])
        if not lists[-1]:
            raise ValueError(f"the sweep of {key} is {values!r}; expected a list of values")
    return [dict(zip(sweep, values)) for values in itertools.product(*lists)]


@contextlib.contextmanager
def _opened(given: Union[str, Input]) -> Iterator[Input]:
    if isinstance(given, Input):
        yield given
    else:
        with open(given, "rb", buffering=0) as file:
            yield Input(given, file.read)
