"""An Array works element by element, and nothing becomes a plain True or False unnoticed."""

import copy
import os
from collections.abc import Callable
from typing import Any

import btsolve
import numpy
import pytest
from random_expressions import fault_in_seed


def count(rule: Callable[[Any], Any]) -> Any:
    model = btsolve.Model()
    model.add(rule(model.integers(3, 0, 2, "dial")))
    return btsolve.solve(model, goal="count", threads=1).count


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
def test_seeded_texts_mean_what_they_do_on_plain_numbers() -> None:
    outcomes = [fault_in_seed(seed) for seed in range(int(os.environ.get("BT_MODELS", 300)))]
    assert not "\n".join(fault for fault, _ in outcomes if fault)
    assert sum(is_constraint for _, is_constraint in outcomes) > len(outcomes) / 2


def test_an_array_is_compared_item_by_item() -> None:
    assert count(lambda dials: dials != 1) == 8
    assert count(lambda dials: dials == 1) == 1
    assert count(lambda dials: dials[:2] == 0) == 3


@pytest.mark.parametrize("minutes", [[3, 4], numpy.array([3, 4])])
def test_a_list_is_added_and_not_appended(minutes: Any) -> None:
    model = btsolve.Model()
    starts = model.integers(2, 0, 20)
    model.add(btsolve.disjunctive(starts, minutes))
    model.minimize(btsolve.maximum(starts + minutes))
    result = btsolve.solve(model)
    assert (result.status, result.objective) == ("optimal", 7)


@pytest.mark.parametrize("rule, error, advice", [
    (lambda dials: dials[0] in {1, 2}, TypeError, "member"),
    (lambda dials: dials[0] in [1, 2], TypeError, "member"),
    (lambda dials: dials + dials == 1, TypeError, r"\[\*a, \*b\].*zip"),
    (lambda dials: dials + [1] == 1, ValueError, "shapes"),
    (lambda dials: dials == [1, 2], ValueError, "shapes"),
    (lambda dials: dials == {0, 1, 2}, TypeError, "member"),
    (lambda dials: btsolve.disjunctive(dials, {5, 3, 1}), TypeError, "no order"),
    (lambda dials: btsolve.element({5, 3, 1}, dials[0]) == 5, TypeError, "no order"),
    (lambda dials: 0 < dials < 2, TypeError, "&")])
def test_what_cannot_be_a_constraint_says_what_to_write(
        rule: Callable[[Any], Any], error: type[Exception], advice: str) -> None:
    with pytest.raises(error, match=advice):
        count(rule)


def test_an_empty_sum_is_compared_as_any_other() -> None:
    assert count(lambda dials: sum(dials[:0]) <= 1) == 27
    assert count(lambda dials: sum(dials[:0]) >= 1) == 0


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
def test_numpy_never_turns_a_comparison_into_false() -> None:
    model = btsolve.Model()
    grid = numpy.array(model.booleans((3, 3)))
    with pytest.raises(TypeError, match="btsolve.array"):
        model.add(grid.sum(axis=0) == 1)
    model.add(btsolve.array(grid.sum(axis=0)) == 1)
    assert btsolve.solve(model, goal="count").count == 27


@pytest.mark.parametrize("is_unlit", [lambda lamp: lamp == 0, lambda lamp: ~lamp])
def test_a_position_stays_inside_a_list_of_booleans(is_unlit: Callable[[Any], Any]) -> None:
    model = btsolve.Model()
    lit, position = model.booleans(2), model.integer(0, 5)
    model.add(is_unlit(lit[position]))
    model.maximize(position)
    assert btsolve.solve(model).objective == 1


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_model_of_its_own(duplicate: Callable[[btsolve.Model], btsolve.Model]) -> None:
    model = btsolve.Model()
    x = model.integer(0, 9)
    model.add(x > 1)
    other = duplicate(model)
    other.add(x < 5)
    other.boolean()
    model.add(x != 9)
    assert [btsolve.solve(each, goal="count").count for each in (model, other)] == [7, 6]
