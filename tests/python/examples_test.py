"""The programs in examples/python."""

import subprocess
import sys

from example_models import ROOT


def lines_of(name: str) -> list[str]:
    ran = subprocess.run([sys.executable, "-B", ROOT / f"examples/python/{name}.py"],
                         capture_output=True, text=True, check=True)
    assert ran.stderr == ""
    return ran.stdout.splitlines()


# CP-SAT gives these two optima for the same problems.
def test_the_factory() -> None:
    assert lines_of("factory")[-1] == "optimal: 45 minutes late, done after 245"


def test_the_deliveries() -> None:
    assert lines_of("deliveries")[-1] == "optimal: 102 km"


# Thursday needs three people and has two. Without any one of these rules it can be filled.
def test_the_roster() -> None:
    status, *rules = lines_of("roster")
    assert status == "infeasible" and sorted(rules) == [
        "- Cleo is on a course on Thursday", "- Dev is away on Thursday",
        "- one on Thursday night", "- one shift a day", "- two on Thursday"]
