"""One search of a CP-SAT model by the cp-model plugin, told as CP-SAT's responses and log."""

import collections
import functools
import math
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Optional, Union

from ortools.sat.python import cp_model as ortools

from . import _cp_sat_parameters
from ._inputs import Input
from ._log import LOGGER
from ._native import version
from ._results import Number, Result, Solution
from ._search import Search


class CpSatSearch:
    def __init__(self, model: Any, parameters: Any, callback: Any,
                 log_callback: Optional[Callable[[str], None]],
                 bound_callback: Optional[Callable[[float], None]]) -> None:
        self.response = ortools.CpSolverResponse()
        self._model, self._parameters, self._callback = model, parameters, callback
        self._log_callback, self._bound_callback = log_callback, bound_callback
        self._start, self._cpu_start = time.perf_counter(), time.process_time()
        self._search: Optional[Search] = None
        self._is_stopped = False
        self._callback_error: Optional[BaseException] = None
        self._log_lines: list[str] = []

        proto = model.proto
        self._weights: Optional[list[tuple[int, float]]] = None
        self._has_objective = proto.has_objective() or proto.has_floating_point_objective()
        maximizes = proto.has_objective() and proto.objective.scaling_factor < 0
        if proto.has_floating_point_objective():
            objective = proto.floating_point_objective
            self._weights = list(zip(objective.vars, objective.coeffs))
            maximizes = objective.maximize

        self._solutions = 0
        self._latest: collections.deque[list[int]] = collections.deque(
            maxlen=max(parameters.solution_pool_size, 1))
        self._objective = 0.0
        self._bound = 0.0 if not self._has_objective else math.inf if maximizes else -math.inf

    def stop(self) -> None:
        self._is_stopped = True
        if (search := self._search) is not None:
            search.native.stop()

    def run(self) -> None:
        ignored = _cp_sat_parameters.ignored_names(self._parameters)
        self._log(f"Starting bt {version}, in place of CP-SAT")
        if ignored:
            line = f"bt ignores these parameters, which tune CP-SAT's search: {', '.join(ignored)}"
            self._log(line)
            if not self._parameters.log_search_progress:
                _warn_once(line)
        fault = _cp_sat_parameters.fault_in(self._parameters) or self._model.validate()
        result = None
        try:
            result = None if fault else self._solve()
        except KeyboardInterrupt as interrupt:
            if not self._parameters.catch_sigint_signal:
                raise
            result = getattr(interrupt, "result", None)
        except ValueError as error:
            if error is self._callback_error:
                raise
            fault = str(error)
            LOGGER.warning("bt cannot solve this model: %s", fault)
        finally:
            self._search = None  # it refers to this object, out of the garbage collector's sight
        self._conclude(result, fault)

    def _solve(self) -> Optional[Result]:
        content = _exported(self._model, self._parameters.fix_variables_to_their_hinted_value)
        options = _cp_sat_parameters.options_of(self._parameters, self._has_objective,
                                                time.perf_counter() - self._start)
        self._search = Search("cp-model", Input(None, content), options)
        if self._has_objective:
            self._search.native.report_progress_to(self._take_progress)
        if self._is_stopped:
            return None
        result = self._search.solve_next(self._take_solution, [], True)
        if result is not None and result.solution is not None and not self._solutions:
            self._take_solution(result.solution)
        return result

    def _take_solution(self, solution: Solution) -> bool:
        if self._is_stopped:
            return False
        self._solutions += 1
        self._record(solution)
        self._take_bound(solution.bound)
        if self._parameters.log_search_progress:
            self._log_progress(str(self._solutions))
        if self._callback is not None:
            self._callback._bt_response = self._response(ortools.FEASIBLE)
            self._call(self._callback.OnSolutionCallback)
        self._stop_if_near_enough()
        return not self._is_stopped

    def _take_progress(self, improvement: tuple[Any, ...]) -> None:
        _priority, _priorities, _objective, bound, _seconds = improvement
        self._take_bound(bound)
        self._stop_if_near_enough()

    def _record(self, solution: Solution) -> None:
        values = solution.data["values"]
        if not self._latest or values != self._latest[-1]:
            self._latest.append(values)
        self._objective = float(solution.objective or 0)
        if self._weights is not None:  # bt may have rounded them
            self._objective = self._model.proto.floating_point_objective.offset + math.fsum(
                weight * values[index] for index, weight in self._weights)

    def _take_bound(self, bound: Union[Number, float, None]) -> None:
        if bound is None or float(bound) == self._bound:
            return
        self._bound = float(bound)
        self._log_progress("Bound")
        if self._bound_callback is not None:
            self._call(functools.partial(self._bound_callback, self._bound))

    def _stop_if_near_enough(self) -> None:
        if self._has_objective and self._solutions:
            allowed = _cp_sat_parameters.allowed_gap(self._parameters, self._objective)
            # With no gap left, the search is about to end with its proof.
            if 0 < abs(self._objective - self._bound) <= allowed:
                self.stop()

    def _call(self, function: Callable[[], object]) -> None:
        try:
            function()
        except ValueError as error:
            self._callback_error = error
            raise

    def _response(self, status: Any) -> Any:
        response = ortools.CpSolverResponse()
        response.status = status
        if self._latest:
            response.solution.extend(self._latest[-1])
            response.objective_value = self._objective
        if status not in (ortools.INFEASIBLE, ortools.MODEL_INVALID):
            response.best_objective_bound = self._bound
        response.wall_time = time.perf_counter() - self._start
        response.user_time = time.process_time() - self._cpu_start
        return response

    def _conclude(self, result: Optional[Result], fault: str) -> None:
        if result is not None:
            if result.solution is not None:
                self._record(result.solution)
            self._take_bound(self._objective if result.status == "optimal" else result.bound)
        response = self.response = self._response(
            ortools.MODEL_INVALID if fault else self._status_of(result))
        response.solution_info = fault or ("bt" if result is None else result.reason or "bt")
        if result is not None:
            response.num_branches = result.stats.nodes
            response.num_conflicts = result.stats.conflicts
            response.num_restarts = result.stats.restarts
            response.num_integer_propagations = result.stats.propagations
            assumptions = self._model.proto.assumptions
            response.sufficient_assumptions_for_infeasibility.extend(
                [assumptions[position] for position in result.conflict.positions])
        if self._parameters.fill_additional_solutions_in_response:
            for values in reversed(self._latest):
                response.additional_solutions.add().values.extend(values)
        if self._parameters.log_search_progress:
            self._log(response.solution_info if fault or result is None else result._verdict())
            self._log(ortools.cmh.CpSatHelper.solver_response_stats(response))
        response.solve_log = "".join(self._log_lines)

    def _status_of(self, result: Optional[Result]) -> Any:
        if result is not None and not self._latest:
            is_refuted = result.status == "infeasible" or (result.status, result.count) == (
                "complete", 0)
            return ortools.INFEASIBLE if is_refuted else ortools.UNKNOWN
        # With no objective, CP-SAT calls any solution optimal. A list must have been given in full.
        if result is not None and (result.status == "optimal" or result.goal == "first" or (
                result.status == "complete" and result.count == self._solutions)):
            return ortools.OPTIMAL
        return ortools.FEASIBLE if self._latest else ortools.UNKNOWN

    def _log_progress(self, tag: str) -> None:
        line = f"#{tag:<6}{time.perf_counter() - self._start:7.2f}s"
        if self._has_objective:
            best = f"{self._objective:.15g}" if self._latest else "none"
            line += f" best:{best} bound:{self._bound:.15g}"
        self._log(line)

    def _log(self, text: str) -> None:
        if not self._parameters.log_search_progress:
            return
        if self._parameters.log_to_stdout:
            print(self._parameters.log_prefix + text, flush=True)
        if self._parameters.log_to_response:
            self._log_lines.append(text + "\n")
        if self._log_callback is not None:
            self._call(functools.partial(self._log_callback, text))


@functools.lru_cache(maxsize=None)
def _warn_once(line: str) -> None:
    LOGGER.warning("%s", line)


def _exported(model: Any, fixes_hints: bool) -> bytes:
    if fixes_hints and model.proto.has_solution_hint():
        hint = model.proto.solution_hint
        model = model.clone()
        for index, value in zip(hint.vars, hint.values):
            model.add(model.get_int_var_from_proto_index(index) == value)
    # OR-Tools gives the binary form only as a file.
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "model.pb")
        if not model.export_to_file(file):
            raise OSError(f"the model could not be written to {file}")
        return Path(file).read_bytes() or b'name: ""'  # bt warns of an empty input
