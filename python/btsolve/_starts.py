"""The keyword `start`: earlier solutions to begin from."""

import json
import operator
import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Optional

from ._expressions import flattened, is_collection
from ._model import Model
from ._results import Result, Solution
from ._scheduling import Routes, successors_of

# bt::StartingPoint
Point = tuple[list[int], list[Any], list[tuple[str, list[int], list[int]]], bool]


class _Start(NamedTuple):
    point: Point
    input: Optional[str] = None
    instance: Optional[int] = None  # None is for every instance


class Starts:
    """Of a result, a solution, a dict of values by name, a JSON Lines file, or a list of them."""

    def __init__(self, given: Any, problem: object) -> None:
        self._by_instance: dict[Optional[int], list[_Start]] = {}
        for start in _starts_in(given, problem._fleets if isinstance(problem, Model) else {}):
            self._by_instance.setdefault(start.instance, []).append(start)

    def all(self) -> list[Point]:
        return [start.point for starts in self._by_instance.values() for start in starts]

    def of_instance(self, input: Optional[str], instance: int) -> list[Point]:
        """Those of this file, if there are some; otherwise the input may have been renamed."""
        numbered = self._by_instance.get(instance, [])
        own = [start for start in numbered if start.input == input]
        return [start.point for start in (own or numbered) + self._by_instance.get(None, [])]


def _starts_in(given: Any, fleets: Mapping[str, Routes]) -> Iterator[_Start]:
    if isinstance(given, Solution):
        yield _Start(_point_of(given))
    elif isinstance(given, Result):
        for solution in given.kept or ([given.solution] if given.solution else given.solutions):
            yield _Start(_point_of(solution), given.input, given.instance)
    elif isinstance(given, Mapping):
        values = dict(given)
        for name in fleets.keys() & values.keys():
            values[f"{name}.successors"] = successors_of(fleets[name], values.pop(name))
        yield _Start(([], [], _named_values(values), False))
    elif isinstance(given, (str, os.PathLike)):
        yield from reversed(list(_starts_in_file(os.fsdecode(given))))  # the best comes last
    elif is_collection(given):
        for item in given:
            yield from _starts_in(item, fleets)
    elif given is not None:
        raise TypeError("start must be a result, a solution, a dict of values by name, or the path "
                        f"of a file that bt-run wrote; not {given!r}")


def _point_of(solution: Solution) -> Point:
    return solution.path or [], solution.choice_ids or [], solution._named_values, True


def _named_values(values: Mapping[Any, Any]) -> list[tuple[str, list[int], list[int]]]:
    named = []
    for name, value in values.items():
        if not isinstance(name, str):
            raise TypeError("the keys of a start are the names of variables; for a variable "
                            "itself, use Model.hint")
        lengths, part = [], value
        while is_collection(part):
            lengths.append(len(part))
            part = next(iter(part), None)
        named.append((name, [int(number) for number in flattened([value])], lengths))
    return named


def _whole_numbers_in(data: dict[str, Any]) -> dict[str, Any]:
    """The fields that could be variables. Only a model made of constraints looks at them."""
    def is_whole(value: Any) -> bool:
        if isinstance(value, list):
            return all(map(is_whole, value))
        return isinstance(value, int) and abs(value) < 2**63

    return {name: value for name, value in data.items() if is_whole(value)}


def _starts_in_file(name: str) -> Iterator[_Start]:
    with open(name, "rb") as file:
        lines = file.read()
    text = lines.decode(json.detect_encoding(lines), errors="replace")
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            if solution := fields.get("solution"):
                variables = solution.get("variables", solution.get("data", {}))
                point = ([operator.index(position) for position in solution["path"] or []],
                         list(solution.get("choices") or []),
                         _named_values(_whole_numbers_in(variables)), True)
                yield _Start(point, fields.get("input"), fields.get("instance", 1))
        except (ValueError, TypeError, KeyError, AttributeError):
            raise ValueError(f"{name}:{number}: this is not a result; a start is what "
                             "bt-run --format json prints") from None
