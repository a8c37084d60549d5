"""Finds the mistakes in a model's members, as bt-run check does."""

from dataclasses import dataclass
from typing import Any, Optional

from ._inputs import Source, Text, whole_input
from ._options import flattened_keywords
from ._search import Problem, Search


@dataclass
class ModelCheck:
    """How far one model was tested. `tests` counts the cases for each promise that it makes."""

    model: str
    goal: str
    whole_tree: bool
    complete_states: int
    tests: dict[str, int]

    def __str__(self) -> str:
        covered = "the whole tree" if self.whole_tree else "a sample"
        return "\n".join([f"model {self.model}, goal {self.goal}: {covered}", *(
            f"  {promise:<15}" + (f"held in {count:,} cases" if count else "not covered")
            for promise, count in self.tests.items())])


@dataclass(repr=False)
class Check:
    """What `check` found. It is true if it passed and was conclusive.

    Each fault names its member, and a path.
    """

    faults: list[str]
    models: list[ModelCheck]
    instances: int

    @property
    def passed(self) -> bool:
        """No fault was found."""
        return not self.faults

    @property
    def conclusive(self) -> bool:
        """False if it passed without ever seeing a complete state, which tests little."""
        return not self.passed or all(model.complete_states for model in self.models)

    def __bool__(self) -> bool:
        return self.passed and self.conclusive

    def __repr__(self) -> str:
        if not self.passed:
            return "\n".join([*(f"fault in {fault}" for fault in self.faults), "check failed"])
        verdict = ("check passed: no fault found; other instances may show one" if self.conclusive
                   else "check inconclusive: no fault found, but complete was never true; check a "
                   "small instance that has a solution")
        return "\n".join([*map(str, self.models), verdict])


def check(problem: Problem, input: Optional[Source] = None, *, text: Optional[Text] = None,
          **options: Any) -> Check:
    """Tests the promises of a model's members, such as `bound` and `key`, against plain search.

    The arguments are those of `solve`. It takes at most `time_limit`, which is 8 s by default.
    """
    search = Search(problem, whole_input(input, text), flattened_keywords(options), is_check=True)
    instances, reports = search.check()
    faults: list[str] = []
    models: dict[tuple[str, str], ModelCheck] = {}
    for its_faults, name, goal, whole_tree, complete_states, tests in reports:
        faults += its_faults
        total = models.setdefault((name, goal), ModelCheck(name, goal, True, 0, {}))
        total.whole_tree &= whole_tree
        total.complete_states += complete_states
        for promise, count in tests.items():
            total.tests[promise] = total.tests.get(promise, 0) + count
    return Check(faults, list(models.values()), instances)
