"""Libraries that import OR-Tools themselves give the same answers through bt."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

# It runs the file that follows it, and fails if that reaches CP-SAT's search.
WITHOUT_CP_SAT = """
import runpy, sys
from ortools.sat.python import cp_model_helper
del cp_model_helper.SolveWrapper
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def answers(*arguments: Any) -> Any:
    return json.loads(subprocess.check_output([sys.executable, "-B", *arguments]))


@pytest.mark.parametrize("name", ["pyjobshop_models.py", "cpmpy_models.py"])
def test_each_kind_of_model_has_cp_sats_answer(name: str, tmp_path: Path) -> None:
    program, guard = Path(__file__).with_name(name), tmp_path / "guard.py"
    guard.write_text(WITHOUT_CP_SAT)
    expected = answers(program)
    assert len(expected) > 20
    assert answers("-m", "btsolve.cp_model", guard, program) == expected
