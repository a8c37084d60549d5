"""The search of one input, which `solve`, `solve_each`, `solutions` and `check` share."""

import functools
import os
import threading
from collections.abc import Callable
from typing import Any, Optional, Union

from . import _native, _running
from ._conflicts import Conflict
from ._inputs import FilePath, Input
from ._log import Log
from ._members import Members, describe, members_by_goal
from ._model import Model
from ._options import option_text
from ._progress import print_progress
from ._results import Result, Solution, Statistics
from ._starts import Point

Problem = Union[FilePath, Model, Members]
Ending = tuple[Optional[tuple[Any, ...]], Optional[BaseException]]
Callback = Callable[[Solution], object]

_PREFIX = os.path.normpath(os.path.join(os.path.dirname(_native.__file__), _native.prefix))


class Search:
    """`keywords` have been flattened."""

    def __init__(self, problem: Problem, input: Input, keywords: dict[str, Any],
                 is_check: bool = False) -> None:
        keywords = dict(keywords)
        log = Log(keywords.pop("log_level", "info"), keywords.pop("log_file", None),
                  input.name or "")
        improvements = keywords.pop("output_improvements", False)
        if improvements not in (True, False):
            raise ValueError(f"output_improvements is {improvements!r}; expected True or False")
        progress = keywords.pop("progress", False)
        if progress not in (True, False):
            raise ValueError(f"progress is {progress!r}; expected True or False")
        self._assumptions = keywords.pop("assume", [])
        if self._assumptions and not isinstance(problem, Model):
            raise _native.KeywordError("assume is for a btsolve.Model")
        folders = keywords.pop("plugin_path", ())
        if input.is_decoded:
            keywords.pop("encoding", None)
        texts = {name: option_text(value) for name, value in keywords.items()}

        self._input_name = input.name
        self._instances = 0
        self._collects = improvements or texts.get("goal", "").lower() == "all"
        self._model_identity = 0
        searched: Union[_native.Plugin, _native.ConstraintModel, list[dict[str, Any]]]
        if isinstance(problem, (str, os.PathLike)):
            searched = _plugin(problem, folders)
        elif isinstance(problem, Model):
            searched, self._model_identity = problem._native, problem._identity
            if self._assumptions:
                problem._refuse_silenced_comparison()
                searched = searched.copy()
                searched.assume(self._assumptions)
        else:
            searched = members_by_goal(problem, texts.get("model", ""))
        if input.content is not None and not isinstance(searched, _native.Plugin):
            raise _native.KeywordError("input and text are for a plugin")
        self.native = _native.Search(searched, texts, input.content, input.name or "", log,
                                     log.wants_notes(), is_check)
        if progress:
            self.native.report_progress_to(print_progress)

    def solve_next(self, callback: Optional[Callback], starts: list[Point],
                   is_only: bool) -> Optional[Result]:
        """None at the end of the input."""
        collected: list[Solution] = []
        if callback is None and self._collects:
            callback = collected.append
        found, error = self._run(
            self.native.solve_next,
            None if callback is None else functools.partial(self._give, callback), starts, is_only,
            threading.current_thread() is threading.main_thread())
        result = None
        if found is not None:
            self._instances += 1
            solutions = [self._solution(fields) for fields in found[0]]
            *figures, objectives, bounds, conflict = found[2:]
            fields = (Statistics(found[1]), *figures, solutions[0] if solutions else None,
                      collected, solutions[1:], self._input_name, self._instances)
            result = Result(*fields)
            result.objectives, result.bounds = objectives, bounds
            if conflict is not None:
                positions, labels, unlabelled, is_minimal = conflict
                result.conflict = Conflict(positions, labels, unlabelled, is_minimal,
                                           self._assumptions)
        if isinstance(error, KeyboardInterrupt):
            setattr(error, "result", result)
        try:
            if error is not None:
                raise error
        finally:
            del error  # its traceback has this frame, and a cycle would keep the model for a while
        return result

    def check(self) -> tuple[Any, ...]:
        found, error = self._run(self.native.check)
        if error is not None:
            raise error
        assert found is not None
        return found

    def _run(self, method: Callable[..., Ending], *arguments: Any) -> Ending:
        _running.searches[self.native] = threading.get_ident()
        try:
            _running.leave_if_exiting()
            ending = method(*arguments)
        finally:
            del _running.searches[self.native]
        _running.leave_if_exiting()
        return ending

    def _give(self, callback: Callback, fields: tuple[Any, ...]) -> object:
        return callback(self._solution(fields))

    def _solution(self, fields: tuple[Any, ...]) -> Solution:
        *own, members, objectives, bound, seconds = fields
        own += self._model_identity, objectives, bound, seconds
        solution = Solution(*own)
        if members is not None:
            describe(solution, members)
        return solution


def _plugin(problem: FilePath, folders: Any) -> _native.Plugin:
    name = os.fsdecode(problem)
    if isinstance(folders, (str, os.PathLike)):
        folders = [folders]
    path = ":".join(map(os.fsdecode, folders))
    return _loaded(name, path, os.environ.get("BT_PLUGIN_PATH"), os.getcwd())


@functools.lru_cache(maxsize=None)
def _loaded(name: str, path: str, *_what_else_decides_the_file: object) -> _native.Plugin:
    return _native.Plugin(os.fsencode(name), os.fsencode(path), os.fsencode(_PREFIX))
