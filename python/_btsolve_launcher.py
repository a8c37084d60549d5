"""The commands that pip puts on the PATH, each of which becomes the program in the package.

The programs find their files from where they stand, so they cannot be moved to the PATH. This
module is outside the package, since importing that takes longer than a short run does.
"""

import os
import sys
from typing import NoReturn


def _become(name: str) -> NoReturn:
    program = os.path.join(os.path.dirname(__file__), "btsolve", "bin", name)
    os.execv(program, [program, *sys.argv[1:]])


def bt_run() -> NoReturn:
    _become("bt-run")


def fzn_bt() -> NoReturn:
    _become("fzn-bt")
