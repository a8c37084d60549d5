"""Backtracking and constraint solving that says only what it has proved.

`solve` searches a plugin, an object with a model's members, or a `Model` made of constraints.
"""

from ._arrays import Array, array
from ._check import Check, ModelCheck, check
from ._conflicts import Conflict
from ._expressions import (all_of, any_of, at_most_one, element, exactly_one, implies, maximum,
                           member, minimum, odd_number_of)
from ._globals import (GlobalConstraint, all_different, alternative, bin_packing_load, circuit,
                       cumulative, disjunctive, global_cardinality, inverse, lex_less,
                       lex_less_equal, no_overlap, regular, subcircuit, table)
from ._members import Data, Members, Sense
from ._model import Model, load
from ._native import Expression, KeywordError, PluginError, should_stop
from ._native import version as __version__
from ._pictures import Picture
from ._results import Result, Solution, Statistics
from ._scheduling import Interval, Routes
from ._solutions import Solutions, solutions
from ._solve import solve, solve_each

__all__ = [
    "Array", "Check", "Conflict", "Data", "Expression", "GlobalConstraint", "Interval",
    "KeywordError", "Members", "Model", "ModelCheck", "Picture", "PluginError", "Result", "Routes",
    "Sense", "Solution", "Solutions", "Statistics", "__version__", "all_different", "all_of",
    "alternative", "any_of", "array", "at_most_one", "bin_packing_load", "check", "circuit",
    "cumulative", "disjunctive", "element", "exactly_one", "global_cardinality", "implies",
    "inverse", "lex_less", "lex_less_equal", "load", "maximum", "member", "minimum", "no_overlap",
    "odd_number_of", "regular", "should_stop", "solutions", "solve", "solve_each", "subcircuit",
    "table",
]
