"""CP-SAT's parameters, as the options of bt."""

import re
from typing import Any

from ortools.sat.python import cp_model as ortools

_HONOURED = frozenset("""
    absolute_gap_limit catch_sigint_signal enumerate_all_solutions
    fill_additional_solutions_in_response fix_variables_to_their_hinted_value
    instantiate_all_variables keep_all_feasible_solutions_in_presolve log_prefix log_search_progress
    log_to_response log_to_stdout max_memory_in_mb max_time_in_seconds name num_search_workers
    num_workers random_seed relative_gap_limit solution_pool_size stop_after_first_solution
    """.split())

_IN_OTHER_UNITS = "bt counts its work in other units; set max_time_in_seconds"
_NO_SUCH_STAGE = "bt cannot stop at that stage; set max_time_in_seconds"
_NO_PROOF = "bt writes no such proof"
_REFUSED = {
    "max_deterministic_time": _IN_OTHER_UNITS,
    "max_num_deterministic_batches": _IN_OTHER_UNITS,
    "max_number_of_conflicts": _IN_OTHER_UNITS,
    "stop_after_presolve": _NO_SUCH_STAGE,
    "stop_after_root_propagation": _NO_SUCH_STAGE,
    "fill_tightened_domains_in_response": "bt does not give tightened domains",
    "check_drat_proof": _NO_PROOF,
    "check_lrat_proof": _NO_PROOF,
    "check_merged_lrat_proof": _NO_PROOF,
    "output_drat_proof": _NO_PROOF,
    "output_lrat_proof": _NO_PROOF,
}
_DEFAULTS = ortools.SatParameters()


def ignored_names(parameters: Any) -> list[str]:
    """Those that tune CP-SAT's own search. It raises ValueError for one that bt cannot honour."""
    given = set(re.findall(r"^\w+", str(parameters), re.MULTILINE))
    changed = [name for name in sorted(given)
               if getattr(parameters, name) != getattr(_DEFAULTS, name)]
    for name in changed:
        if name in _REFUSED:
            raise ValueError(f"the parameter {name} is not supported: {_REFUSED[name]}")
    if parameters.search_branching == ortools.FIXED_SEARCH:
        changed.remove("search_branching")
    return [name for name in changed if name not in _HONOURED]


def fault_in(parameters: Any) -> str:
    for name in ("max_time_in_seconds", "absolute_gap_limit", "relative_gap_limit", "num_workers",
                 "num_search_workers", "max_memory_in_mb"):
        if not getattr(parameters, name) >= 0:
            return f"parameter '{name}' must be at least 0, not {getattr(parameters, name)}"
    return ""


def allowed_gap(parameters: Any, objective: float) -> float:
    """The default absolute gap allows for CP-SAT's rounding, and is no wish to stop early."""
    absolute = parameters.absolute_gap_limit
    return float(max(0 if absolute == _DEFAULTS.absolute_gap_limit else absolute,
                     parameters.relative_gap_limit * max(1, abs(objective))))


def options_of(parameters: Any, has_objective: bool, seconds_spent: float) -> dict[str, Any]:
    goal = "best" if has_objective else "all" if parameters.enumerate_all_solutions else "first"
    is_fixed = parameters.search_branching == ortools.FIXED_SEARCH
    options: dict[str, Any] = {"goal": goal, "seed": parameters.random_seed % 2**32,
                               "params_fixed_search": is_fixed}
    if workers := parameters.num_workers or parameters.num_search_workers:
        options["threads"] = min(workers, 4096)
    elif goal == "all" or is_fixed:
        options["threads"] = 1  # so that solutions come in the same order each time
    if parameters.max_time_in_seconds < 1e9:
        options["time_limit"] = max(parameters.max_time_in_seconds - seconds_spent, 1e-6)
    if parameters.max_memory_in_mb != _DEFAULTS.max_memory_in_mb:
        options["memory_limit"] = f"{parameters.max_memory_in_mb}MiB"
    if parameters.stop_after_first_solution and goal != "first":
        options["solution_limit"] = 1
    return options
