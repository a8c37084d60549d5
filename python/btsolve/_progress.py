"""The keyword `progress`."""

import sys
from typing import Any


def print_progress(improvement: tuple[Any, ...]) -> None:
    """Of the fields of a bt::Improvement."""
    priority, count, objective, bound, seconds = improvement
    parts = ["no solution yet" if objective is None else f"objective {objective}"]
    if bound is not None:
        parts.append(f"bound {bound}")
        if objective:
            parts.append(f"gap {abs(bound - objective) / abs(objective):.2%}")
    stage = f"priority {priority + 1} of {count}: " if count > 1 else ""
    print(f"{seconds:.2f} s: {stage}{', '.join(parts)}", file=sys.stderr, flush=True)
