"""CP-SAT's solver class. Its accessors all read one response, which a search of bt's fills."""

from typing import Any, Optional

from ortools.sat.python import cp_model as ortools

from ._cp_sat_callback import CpSolverSolutionCallback, attached
from ._cp_sat_search import CpSatSearch

_OrToolsSolver = ortools.CpSolver


class CpSolver(_OrToolsSolver):  # type: ignore[misc, valid-type]
    """OR-Tools' `CpSolver`, but bt does the search."""

    _bt_search: Optional[CpSatSearch] = None

    def solve(self, model: Any, solution_callback: Any = None) -> Any:
        """Returns the status. A parameter that bt cannot honour raises ValueError."""
        search = self._bt_search = CpSatSearch(model, self.parameters, solution_callback,
                                               self.log_callback, self.best_bound_callback)
        try:
            with attached(solution_callback, search.stop):
                search.run()
        finally:
            self._bt_search = None
            # This class has the name of OR-Tools' own, and so shares its private attributes.
            self.__response = search.response
        return search.response.status

    def stop_search(self) -> None:
        """Ends the search that is under way, from any thread."""
        if (search := self._bt_search) is not None:
            search.stop()

    # In OR-Tools 9.15 these two raise an error.
    def status_name(self, status: Any = None) -> Any:
        return (self.response_proto.status if status is None else status).name

    @property
    def solve_info(self) -> Any:
        return self.solution_info()


def install() -> None:
    """Makes OR-Tools' own `CpSolver` search with bt, even for those who have imported it."""
    for name, member in vars(CpSolver).items():
        if not name.startswith("__"):
            setattr(_OrToolsSolver, name, member)
    ortools.CpSolver = CpSolver
    ortools.CpSolverSolutionCallback = CpSolverSolutionCallback
