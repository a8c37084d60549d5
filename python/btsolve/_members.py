"""Finds the members of a model that is written in Python."""

import enum
import gc
import inspect
import sys
from collections.abc import Callable, Iterable
from typing import Any, Optional, Protocol

from ._pictures import Picture
from ._results import Solution

_GOALS = ("first", "all", "count", "best")  # in the order of the ABI
_REQUIRED = ("root", "choices", "promising", "apply", "complete")
_OPTIONAL = ("value", "objective", "bound", "guide", "key", "group", "dominates", "bt_heap_bytes",
             "bt_choice_id", "bt_move", "bt_hint", "symmetry_starts", "symmetry_weight",
             "print_choice", "print_solution", "solution_data", "draw", "why_infeasible")
_NEEDS = (("group", "dominates"), ("dominates", "group"), ("bt_move", "bt_choice_id"),
          ("bt_hint", "bt_choice_id"))
_WORST = {"maximize": -2**63, "minimize": 2**63 - 1}


class Sense(str, enum.Enum):
    """What a model's `sense` may be. The plain words will do too."""

    maximize = "maximize"
    minimize = "minimize"


class Members(Protocol):
    """The five members of a model that is written in Python. It need not derive from this."""

    def root(self) -> Any:
        """The first state."""

    def choices(self, state: Any, /) -> Iterable[Any]:
        """What may be done next, in the same order every time."""

    def promising(self, state: Any, choice: Any, /) -> object:
        """False refuses the choice."""

    def apply(self, state: Any, choice: Any, /) -> Any:
        """The next state. It leaves the old one as it is."""

    def complete(self, state: Any, /) -> object:
        """True for a solution."""


class Data(dict[str, Any]):
    """What `solution_data(solution, data)` fills in."""

    def set(self, name: str, value: Any) -> None:
        """The same as `data[name] = value`."""
        self[name] = value


def members_by_goal(problem: Any, model_name: str) -> list[dict[str, Any]]:
    """For each goal, the members as native/search/member_model.cpp reads them."""
    if isinstance(problem, type):
        raise TypeError(f"give an object and not its class: {problem.__name__}()")
    models = [_model_for(problem, goal, model_name) for goal in _GOALS]
    distinct = {id(model): model for model in models}
    members = {identity: _members_of(model) for identity, model in distinct.items()}
    return [members[id(model)] for model in models]


def describe(solution: Solution, members: dict[str, Any]) -> None:
    """Fills in what the model's printing members say of a solution."""
    solution.text = solution.text or repr(solution.state)
    if "solution_data" in members:
        solution.data = members["solution_data"](solution)
    if "print_solution" in members:
        solution.text = str(members["print_solution"](solution))
    if "draw" in members:
        picture = Picture()
        members["draw"](solution, picture)
        solution._picture = bytes(picture._packed)


def _model_for(problem: Any, goal: str, name: str) -> Any:
    if name and hasattr(problem, "bt_named_model"):
        if (named := problem.bt_named_model(name, goal)) is not None:
            return named
    return problem.choose_model(goal) if hasattr(problem, "choose_model") else problem


def _members_of(model: Any) -> dict[str, Any]:
    owner = type(model).__name__
    members = {name: member for name in (*_REQUIRED, *_OPTIONAL)
               if (member := getattr(model, name, None)) is not None}
    sense = getattr(model, "sense", None)
    if sense is None or "value" in members:
        members.pop("objective", None)  # then it is an ordinary name
    _require_sound(model, members, sense)

    if getattr(model, "state_is_key", False):
        members.setdefault("key", lambda state: state)
    members.setdefault("bt_heap_bytes", sys.getsizeof)
    if "symmetry_starts" in members:
        members["symmetry_starts"] = [tuple(start) for start in members["symmetry_starts"]()]
    if "solution_data" in members:
        members["solution_data"] = _returning_data(members["solution_data"])
    _add_to_beat(members, sense)
    places = getattr(model, "decimal_places", 0)
    places = places() if callable(places) else places
    if places not in range(19):
        raise ValueError(f"{owner}.decimal_places is {places!r}; expected from 0 to 18")
    return {**members, "sense": (None, *Sense).index(sense), "decimal_places": places,
            "model_name": getattr(model, "model_name", owner)}


def _require_sound(model: Any, members: dict[str, Any], sense: Any) -> None:
    owner = type(model).__name__
    missing = [name for name in _REQUIRED
               if name not in members and not (name == "root" and "symmetry_starts" in members)]
    if len(missing) == len(_REQUIRED):
        raise TypeError(f"expected a plugin's name, a btsolve.Model, or an object with the members "
                        f"{', '.join(_REQUIRED)}; not this {owner}")
    if missing:
        raise TypeError(f"{owner} needs a member {' and a member '.join(missing)}")
    for name, member in members.items():
        if not callable(member):
            raise TypeError(f"{owner}.{name} must be a method, since bt gives that name a meaning; "
                            "if it is your own data, rename it")
    if callable(getattr(model, "undo", None)):
        raise TypeError(f"{owner} has undo, but in Python apply returns a new state; remove undo")
    if sense not in (None, *Sense):
        raise ValueError(f'{owner}.sense is {sense!r}; expected "maximize" or "minimize"')
    if sense is not None and "value" not in members and "objective" not in members:
        raise TypeError(f"{owner} has sense, so it needs value or objective")
    for name in ("value", "bound"):
        if sense is None and name in members:
            raise TypeError(f'{owner} has {name}, so it needs sense = "maximize" or "minimize"')
    for name, needed in _NEEDS:
        if name in members and needed not in members:
            raise TypeError(f"{owner} has {name}, so it needs {needed}")


def _second_parameter(member: Callable[..., Any]) -> Optional[inspect.Parameter]:
    try:
        parameters = inspect.signature(member).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return None
    positional = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    return positional[1] if len(positional) > 1 else None


def _add_to_beat(members: dict[str, Any], sense: Any) -> None:
    choices = members["choices"]
    second = _second_parameter(choices)
    if second is None or (second.default is not second.empty and second.name != "to_beat"):
        return
    if sense is None:
        raise TypeError("choices takes to_beat, so the model needs sense")
    members["choices_to_beat"] = choices
    worst = _WORST[Sense(sense).value]
    members["choices"] = lambda state: choices(state, worst)


def _returning_data(member: Callable[..., Any]) -> Callable[[Solution], dict[str, Any]]:
    if _second_parameter(member) is None:
        return lambda solution: dict(member(solution))

    def filled(solution: Solution) -> dict[str, Any]:
        member(solution, data := Data())
        return dict(data)

    return filled


def bytes_held_by(key: object) -> int:
    """With what it refers to, as far as a thousand objects."""
    seen = {id(key)}
    found = [key]
    for thing in found:
        for part in gc.get_referents(thing):
            if id(part) not in seen and not callable(part) and len(found) < 1000:
                seen.add(id(part))
                found.append(part)
    return sum(map(sys.getsizeof, found))
