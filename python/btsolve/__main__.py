"""Prints the shell commands that let MiniZinc, CMake and pkg-config find this install of bt.

To run them: eval "$(python -m btsolve)"
"""

import argparse
import shlex
from pathlib import Path

from ._search import _PREFIX

_SEARCH_PATHS = (
    ("MZN_SOLVER_PATH", "share/minizinc/solvers", "minizinc --solver bt"),
    ("CMAKE_PREFIX_PATH", ".", "find_package(bt)"),
    ("PKG_CONFIG_PATH", "lib/pkgconfig", "pkg-config bt"),
)

if __name__ == "__main__":
    argparse.ArgumentParser("python -m btsolve", description=__doc__).parse_args()
    for variable, folder, use in _SEARCH_PATHS:
        path = shlex.quote(str(Path(_PREFIX, folder)))
        print(f'# For {use}\nexport {variable}={path}"${{{variable}:+:${variable}}}"')
