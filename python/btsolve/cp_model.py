"""A stand-in for `ortools.sat.python.cp_model` that solves with bt.

    from btsolve import cp_model

`CpSolver` and `CpSolverSolutionCallback` are bt's, and every other name is OR-Tools' own. To run a
program or a library that imports OR-Tools itself, call `install`, or use

    python -m btsolve.cp_model program.py [ARGUMENTS]
    python -m btsolve.cp_model -m module [ARGUMENTS]
"""

# flake8: noqa: E402, F401, F403

import os as _os
import runpy as _runpy
import sys as _sys

from ._cp_sat_version import check_ortools as _check_ortools

_check_ortools()

from ortools.sat.python.cp_model import *

from ._cp_sat_callback import CpSolverSolutionCallback as CpSolverSolutionCallback
from ._cp_sat_solver import CpSolver as CpSolver, install as install


def _run(arguments: list[str]) -> None:
    is_module = arguments[:1] == ["-m"]
    _sys.argv = arguments[1:] if is_module else arguments
    if not _sys.argv or _sys.argv[0].startswith("-"):
        _sys.exit("usage: python -m btsolve.cp_model (PROGRAM.py | -m MODULE) [ARGUMENTS]")
    install()
    if is_module:
        _runpy.run_module(_sys.argv[0], run_name="__main__", alter_sys=True)
    elif _os.path.exists(_sys.argv[0]):
        # As Python would have it: the program's folder, and not the working one.
        if not getattr(_sys.flags, "safe_path", False):
            _sys.path[0] = _os.path.dirname(_os.path.realpath(_sys.argv[0]))
        _runpy.run_path(_sys.argv[0], run_name="__main__")
    else:
        _sys.exit(f"error: {_sys.argv[0]}: there is no such file")


if __name__ == "__main__":
    _run(_sys.argv[1:])
